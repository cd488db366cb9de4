// Plays the library's random games by the page's rules. `tests/suite/browser.rs` sends them as JSON.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { pushingRange, walkingRange } from "../../assets/page/routes.js";
import { Game } from "../../assets/page/rules.js";

/**
 * @typedef {object} Case
 * @property {string[]} rows
 * @property {{key: string, moves: string, isWon: boolean}[]} turns Each key is a step, or z for undo.
 * @property {number[]} boxes The cells at the end.
 * @property {[number, number, number][]} carries A box, a cell that it can get to, and the fewest moves.
 */
/** @type {Case[]} */
const cases = JSON.parse(readFileSync(0, "utf8"));
for (const { rows, turns, boxes, carries } of cases) {
  const game = new Game(rows);
  const { board } = game;
  const found = [...board.boxes.keys()]
    .filter((cell) => board.boxes[cell])
    .flatMap((box) =>
      [...pushingRange(board, box)]
        .sort((a, b) => a[0] - b[0])
        .map(([cell, moves]) => {
          const trial = new Game(rows).board;
          assert.equal([...moves].map((move) => trial.step(move)).join(""), moves);
          assert(trial.boxes[cell]);
          return [box, cell, moves.length];
        }),
    );
  assert.deepEqual(found, carries, rows.join("\n"));
  for (const [cell, steps] of walkingRange(board)) {
    const trial = new Game(rows);
    assert.deepEqual([trial.play(steps), trial.board.player], [steps, cell]);
  }
  for (const { key, moves, isWon } of turns) {
    if (key === "z") game.undo();
    else game.play(key);
    assert.deepEqual([game.moves(), game.isWon], [moves, isWon], rows.join("\n"));
  }
  assert.deepEqual(
    [...board.boxes.keys()].filter((cell) => board.boxes[cell]),
    boxes,
  );
}
console.log(`${cases.length} games agree`);
