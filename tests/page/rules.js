// Plays the library's random games by the page's rules. `tests/suite/browser.rs` sends them as JSON.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { Game } from "../../assets/page/game.js";
import { pushingRange, walkingRange } from "../../assets/page/routes.js";

/**
 * @typedef {object} Case
 * @property {import("../../assets/page/rules.js").Start} start
 * @property {{key: string, moves: string, isWon: boolean}[]} turns Each key is a step, or z for undo.
 * @property {[number, number][]} boxes The cells and the colours at the end.
 * @property {number} player
 * @property {[number, number, number][]} carries A box, a cell that it can get to, and the fewest moves.
 */
/** @type {Case[]} */
const cases = JSON.parse(readFileSync(0, "utf8"));
for (const { start, turns, boxes, player, carries } of cases) {
  const name = [...start.rows, ...start.rules].join("\n");
  const game = new Game(start);
  const { board } = game;
  const found = [...board.boxes.keys()]
    .filter((cell) => board.boxes[cell])
    .flatMap((box) =>
      [...pushingRange(board, box)]
        .sort((a, b) => a[0] - b[0])
        .map(([cell, moves]) => {
          const trial = new Game(start).board;
          assert.equal([...moves].map((move) => trial.step(move)).join(""), moves);
          assert(trial.boxes[cell] || trial.filled.has(cell));
          return [box, cell, moves.length];
        }),
    );
  assert.deepEqual(found, carries, name);
  for (const [cell, steps] of walkingRange(board)) {
    const trial = new Game(start);
    assert.deepEqual([trial.play(steps), trial.board.player], [steps, cell]);
  }
  for (const { key, moves, isWon } of turns) {
    if (key === "z") game.undo();
    else game.play(key);
    assert.deepEqual([game.moves(), game.isWon], [moves, isWon], name);
  }
  const cells = [...board.boxes.keys()].filter((cell) => board.boxes[cell]);
  const end = [cells.map((cell) => [cell, board.boxColours[cell]]), board.player];
  assert.deepEqual(end, [boxes, player], name);
}
console.log(`${cases.length} games agree`);
