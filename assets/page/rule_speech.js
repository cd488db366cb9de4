// Floors, colours and the way to win in words. A page of classic levels leaves this module out.

import { say } from "./language.js";
import { ARROWS } from "./rules.js";

/** @typedef {import("./rules.js").Board} Board */

/** @param {Board} board @param {number} cell @returns {string} */
function floorOn(board, cell) {
  const sign = board.floors[cell];
  if (!sign || board.filled.has(cell)) return "";
  const [ice, hole, arrow, plate, shut, open] = say("floors").split("|");
  if (ARROWS.includes(sign))
    return `${arrow} ${say("directions").split("|")[ARROWS.indexOf(sign)]}`;
  const door = board.isShutDoor(cell, board.player) ? shut : open;
  return { "~": ice, o: hole }[sign] ?? `${sign < "a" ? door : plate} ${sign.toUpperCase()}`;
}

/** Such as "box 2 (target 1) (ice)". @param {Board} board @param {number} cell @param {string} plain Its name without rules. @returns {string} */
export function nameWithRules(board, cell, plain) {
  const [, bare, box, , goal] = say("cells").split("|");
  const [own, target] = [board.boxColours[cell] || "", board.targetColours[cell] || ""];
  const isMisplaced = board.boxes[cell] && board.targets[cell] && own !== target;
  const piece = isMisplaced
    ? `${`${box} ${own}`.trim()} (${`${goal} ${target}`.trim()})`
    : `${plain} ${board.boxes[cell] ? own : target}`.trim();
  const floor = floorOn(board, cell);
  return floor && piece !== bare ? `${piece} (${floor})` : floor || piece;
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
