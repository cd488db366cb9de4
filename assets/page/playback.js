// Showing moves one after another. The game itself is always ahead, so no key has to wait.

import { Board, DIRECTIONS } from "./rules.js";

/** @typedef {import("./rules.js").Start} Start */
/** @typedef {import("./view.js").View} View */

/** Moves a second. However many are waiting, they are shown within `LONGEST_TURN` seconds. */
const SPEED = 14;
const LONGEST_TURN = 1.2;
/** How many moves' time a fall takes. A slide takes the root of its length. */
const FALL = 4;

export class Playback {
  /** @param {View} view */
  constructor(view) {
    this.view = view;
    this.waiting = "";
    this.speed = SPEED;
    this.frame = 0;
    /** How many moves' time the move on show takes. */
    this.length = 1;
  }

  /** Shows at once the position after `moves`. @param {Start} start @param {string} moves @param {boolean} follows @returns {void} */
  jump(start, moves, follows) {
    cancelAnimationFrame(this.frame);
    [this.waiting, this.frame, this.view.lag] = ["", 0, 0];
    this.view.board = new Board(start);
    for (const move of moves) this.view.board.step(move);
    this.view.facing = DIRECTIONS.indexOf(moves.slice(-1).toLowerCase() || "d");
    if (follows) this.view.follow();
    this.view.draw();
  }

  /** @param {string} moves @param {number} [speed] @returns {void} */
  add(moves, speed) {
    this.waiting += moves;
    const { board, camera } = this.view;
    // After a look at the far side, the player walks into view, and the view does not fetch them.
    this.view.isFollowing = Boolean(this.waiting) && camera.shows(board.player);
    if (moves && !this.view.isFollowing) {
      for (const move of this.waiting) board.step(move);
      camera.follow(camera.middleOf(board.player));
      for (const _ of this.waiting) board.takeBack();
    }
    const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.speed = speed ?? (isStill ? 1e6 : Math.max(SPEED, this.waiting.length / LONGEST_TURN));
    if (!this.frame) this.advance(performance.now(), performance.now());
  }

  /** @param {number} before @param {number} now @returns {void} */
  advance(before, now) {
    const { view } = this;
    let left = view.lag * this.length - (Math.max(0, now - before) / 1000) * this.speed;
    while (left <= 0 && this.waiting) {
      const { board } = view;
      const move = board.step(this.waiting[0]);
      this.waiting = this.waiting.slice(1);
      const { from, end, pushes, falls } = board.past[board.past.length - 1];
      const distance = (end - (pushes ? board.player : from)) / board.offset(move);
      this.length = Math.sqrt(distance) + (falls ? FALL - 1 : 0);
      left += this.length;
      view.facing = DIRECTIONS.indexOf(move.toLowerCase());
    }
    view.lag = Math.max(0, left) / this.length;
    if (view.isFollowing) view.follow();
    view.draw();
    this.frame = view.lag ? requestAnimationFrame((next) => this.advance(now, next)) : 0;
  }
}
