// The ways to a cell: for the player, and for one box while the others stand still.

import { DIRECTIONS } from "./rules.js";

/** @typedef {import("./rules.js").Board} Board */

/** On a huge board the search for a box's range ends after so many cells, or the page would hang. */
const MAX_VISITS = 3_000_000;

/**
 * The shortest walk from `start` to each cell, as far as it takes to find all the `goals`.
 * @param {Board} board @param {number} start @param {number[]} goals @returns {Map<number, string>}
 */
function walks(board, start, goals) {
  const found = new Map([[start, ""]]);
  for (const [cell, steps] of found) {
    if (goals.every((goal) => found.has(goal))) break;
    board.offsets.forEach((offset, direction) => {
      const next = !board.boxes[cell + offset] && board.endOf(cell, offset);
      if (next && !found.has(next)) found.set(next, steps + DIRECTIONS[direction]);
    });
  }
  return found;
}

/** The shortest walk to each cell that needs no push. @param {Board} board @returns {Map<number, string>} */
export function walkingRange(board) {
  return walks(board, board.player, [-1]);
}

/**
 * The fewest moves that take the box on `start` to each cell that it can get to.
 * @param {Board} board @param {number} start @returns {Map<number, string>}
 */
export function pushingRange(board, start) {
  /** @type {Map<number, string>} */
  const range = new Map();
  /** @type {Set<number>} */
  const seen = new Set();
  /** The positions that are waiting, by their number of moves. */
  const waiting = [[{ box: start, player: board.player, moves: "" }]];
  let visits = 0;
  board.boxes[start] = false;
  for (let length = 0; length < waiting.length && visits < MAX_VISITS; length++) {
    for (const { box, player, moves } of waiting[length] ?? []) {
      const key = box * board.walls.length + player;
      if (seen.has(key)) continue;
      seen.add(key);
      if (box !== start && !range.has(box)) range.set(box, moves);
      if (board.isHole(box)) continue;
      board.boxes[box] = true;
      const offsets = board.offsets.filter(
        (it) =>
          board.walls[box - it] === false && !board.boxes[box - it] && board.endOf(box - it, it),
      );
      const sides = offsets.map((offset) => box - offset);
      const found = walks(board, player, sides);
      visits += found.size;
      for (const offset of offsets.filter((it) => found.has(box - it))) {
        const push = DIRECTIONS[board.offsets.indexOf(offset)].toUpperCase();
        const longer = moves + found.get(box - offset) + push;
        waiting[longer.length] ??= [];
        waiting[longer.length].push({
          box: board.endOf(box - offset, offset),
          player: box,
          moves: longer,
        });
      }
      board.boxes[box] = false;
    }
  }
  board.boxes[start] = true;
  return range;
}
