// The board in words, for a screen reader.

import { say } from "./language.js";
import { nameWithRules } from "./rule_speech.js";
import { countPushes } from "./rules.js";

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
function nameOf(board, cell) {
  return board.isClassic ? pieceOn(board, cell) : nameWithRules(board, cell, pieceOn(board, cell));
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
