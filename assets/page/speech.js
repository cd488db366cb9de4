// The board in words, for a screen reader.

import { say } from "./language.js";
import { ARROWS, countPushes } from "./rules.js";

/** @typedef {import("./rules.js").Board} Board */

const DIRECTION_NAMES = say("directions").split("|");
const [WALL, FLOOR, BOX, YOU, TARGET, BOX_ON_TARGET, YOU_ON_TARGET] = say("cells").split("|");

/** @param {Board} board @param {number} cell @returns {string} */
function pieceOn(board, cell) {
  const isTarget = board.targets[cell];
  if (board.walls[cell]) return WALL;
  if (board.boxes[cell]) return isTarget ? BOX_ON_TARGET : BOX;
  if (cell === board.player) return isTarget ? YOU_ON_TARGET : YOU;
  return isTarget ? TARGET : FLOOR;
}

/** @param {Board} board @param {number} cell @returns {string} */
function floorOn(board, cell) {
  const sign = board.floors[cell];
  if (!sign || board.filled.has(cell)) return "";
  const [ice, hole, arrow, plate, shut, open] = say("floors").split("|");
  if (ARROWS.includes(sign)) return `${arrow} ${DIRECTION_NAMES[ARROWS.indexOf(sign)]}`;
  const door = board.isShutDoor(cell, board.player) ? shut : open;
  return { "~": ice, o: hole }[sign] ?? `${sign < "a" ? door : plate} ${sign.toUpperCase()}`;
}

/** Such as "box 2 (target 1) (ice)". @param {Board} board @param {number} cell @returns {string} */
function nameOf(board, cell) {
  const [own, target] = [board.boxColours[cell] || "", board.targetColours[cell] || ""];
  const isMisplaced = board.boxes[cell] && board.targets[cell] && own !== target;
  const piece = isMisplaced
    ? `${`${BOX} ${own}`.trim()} (${`${TARGET} ${target}`.trim()})`
    : `${pieceOn(board, cell)} ${board.boxes[cell] ? own : target}`.trim();
  const floor = floorOn(board, cell);
  return floor && piece !== FLOOR ? `${piece} (${floor})` : floor || piece;
}

/** A sentence for each rule that the board has beyond the classic ones. @param {Board} board @returns {string} */
export function describeRules(board) {
  const signs = board.floors.join("");
  const floors = Object.entries({ ice: /~/, hole: /o/, arrow: /[<^>v]/, door: /[A-D]/ });
  const keys = [
    board.win,
    [...board.boxColours, ...board.targetColours].some(Boolean) ? "colours" : "",
    ...floors.map(([key, own]) => (own.test(signs) ? key : "")),
  ];
  return keys.flatMap((key) => (key ? say(key) : [])).join(" ");
}

/** A sentence for each row, in which like cells are counted. @param {Board} board @returns {string[]} */
export function describeRows(board) {
  return Array.from({ length: board.height }, (_, row) => {
    /** @type {{name: string, count: number}[]} */
    const runs = [];
    for (let cell = row * board.width; cell < (row + 1) * board.width; cell++) {
      const [name, last] = [nameOf(board, cell), runs[runs.length - 1]];
      if (last?.name === name) last.count++;
      else runs.push({ name, count: 1 });
    }
    return `${say("row", row + 1)}: ${runs.map(({ name, count }) => (count > 1 ? `${count} ${name}` : name)).join(", ")}.`;
  });
}

/** What a turn did, where the player is now, and what is beside them. @param {Board} board @param {string} turn @returns {string} */
export function describeTurn(board, turn) {
  const push = countPushes(turn.slice(-1)) ? `${say("pushed", board.amiss.size)} ` : "";
  const sides = board.offsets.map(
    (offset, side) => `${DIRECTION_NAMES[side]} ${nameOf(board, board.player + offset)}`,
  );
  const place = `${say("row", Math.floor(board.player / board.width) + 1)}, ${say("column", (board.player % board.width) + 1)}`;
  return `${push}${place}: ${sides.join(", ")}.`;
}
