// A game: its turns, and taking them back.

import { Board, countPushes } from "./rules.js";

/** @typedef {import("./rules.js").Start} Start */

/** A board being played. A turn is what one key, tap or drag did, and is undone as a whole. */
export class Game {
  /** @param {Start} start */
  constructor(start) {
    this.board = new Board(start);
    /** @type {string[]} */
    this.done = [];
    /** The next turn to redo is the last. @type {string[]} */
    this.undone = [];
    /** A level that starts solved is won only after a push. */
    this.isWon = false;
    /** How many turns the last thing that was done, if it was a restart, took back. */
    this.restarted = 0;
  }

  /** @returns {string} */
  moves() {
    return this.done.join("");
  }

  /**
   * Takes these steps as one turn, until one is blocked or wins. Gives the moves that were made.
   * @param {string} steps @returns {string}
   */
  play(steps) {
    let turn = "";
    for (const letter of steps) {
      const move = this.isWon ? "" : this.board.step(letter);
      if (!move) break;
      turn += move;
      this.isWon = countPushes(move) > 0 && !this.board.amiss.size;
    }
    if (!turn) return "";
    this.done.push(turn);
    this.restarted = 0;
    if (this.undone.pop() !== turn) this.undone = [];
    return turn;
  }

  /** Makes the last two turns one. @returns {void} */
  joinTurns() {
    this.done.push(this.done.splice(-2).join(""));
  }

  /** Gives the moves that were taken back. @returns {string} */
  undo() {
    const turn = this.done.pop() ?? "";
    for (const _ of turn) this.board.takeBack();
    if (turn) this.undone.push(turn);
    this.isWon = false;
    return turn;
  }

  /** The turns that a restart has just taken back, in their order. @returns {string[]} */
  restartedTurns() {
    return this.undone.slice(this.undone.length - this.restarted).reverse();
  }

  /** Takes back a restart that has just been made. @returns {void} */
  undoRestart() {
    for (const turn of this.restartedTurns()) this.play(turn);
  }

  /** @returns {void} */
  restart() {
    this.restarted = this.done.length || this.restarted;
    while (this.done.length) this.undo();
  }
}
