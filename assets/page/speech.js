// The board in words, for a screen reader.

import { countPushes, DIRECTIONS } from "./rules.js";

/** @typedef {import("./rules.js").Board} Board */

const DIRECTION_NAMES = ["left", "up", "right", "down"];

/** @param {Board} board @param {number} cell @returns {string} */
function nameOf(board, cell) {
  if (board.walls[cell]) return "wall";
  const piece = board.boxes[cell] ? "box" : cell === board.player ? "you" : "";
  if (board.targets[cell]) return piece ? `${piece} on target` : "target";
  return piece || "floor";
}

/** A sentence for each row, in which like cells are counted. @param {Board} board @returns {string[]} */
export function describeRows(board) {
  return Array.from({ length: board.height }, (_, row) => {
    /** @type {{name: string, count: number}[]} */
    const runs = [];
    for (let cell = row * board.width; cell < (row + 1) * board.width; cell++) {
      const [name, last] = [nameOf(board, cell), runs.at(-1)];
      if (last?.name === name) last.count++;
      else runs.push({ name, count: 1 });
    }
    return `Row ${row + 1}: ${runs.map(({ name, count }) => (count > 1 ? `${count} ${name}` : name)).join(", ")}.`;
  });
}

/** What a turn did, where the player is now, and what is beside them. @param {Board} board @param {string} turn @returns {string} */
export function describeTurn(board, turn) {
  const direction = DIRECTION_NAMES[DIRECTIONS.indexOf(turn.slice(-1).toLowerCase())];
  const push = countPushes(turn.slice(-1))
    ? `Pushed ${direction}, ${board.unplaced()} to place. `
    : "";
  const sides = board.offsets.map(
    (offset, side) => `${DIRECTION_NAMES[side]} ${nameOf(board, board.player + offset)}`,
  );
  const place = `Row ${Math.floor(board.player / board.width) + 1}, column ${(board.player % board.width) + 1}`;
  return `${push}${place}: ${sides.join(", ")}.`;
}
