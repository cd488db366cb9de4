// Showing moves one after another. The game itself is always ahead, so no key has to wait.

import { Board, countPushes, DIRECTIONS } from "./rules.js";

/** @typedef {import("./view.js").View} View */

/** Moves a second. However many are waiting, they are shown within `LONGEST_TURN` seconds. */
const SPEED = 14;
const LONGEST_TURN = 1.2;

export class Playback {
  /** @param {View} view */
  constructor(view) {
    this.view = view;
    this.waiting = "";
    this.speed = SPEED;
    this.frame = 0;
  }

  /** Shows at once the position after `moves`. @param {string[]} rows @param {string} moves @param {boolean} follows @returns {void} */
  jump(rows, moves, follows) {
    cancelAnimationFrame(this.frame);
    [this.waiting, this.frame, this.view.slide.left] = ["", 0, 0];
    this.view.board = new Board(rows);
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
    const end = [...this.waiting].reduce((cell, move) => cell + board.offset(move), board.player);
    if (moves && !this.view.isFollowing) camera.follow(camera.middleOf(end));
    const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.speed = speed ?? (isStill ? 1e6 : Math.max(SPEED, this.waiting.length / LONGEST_TURN));
    if (!this.frame) this.advance(performance.now(), performance.now());
  }

  /** @param {number} before @param {number} now @returns {void} */
  advance(before, now) {
    const { view } = this;
    view.slide.left -= (Math.max(0, now - before) / 1000) * this.speed;
    while (view.slide.left <= 0 && this.waiting) {
      const move = view.board.step(this.waiting[0]);
      this.waiting = this.waiting.slice(1);
      view.slide = {
        offset: view.board.offset(move),
        pushes: countPushes(move) > 0,
        left: view.slide.left + 1,
      };
      view.facing = DIRECTIONS.indexOf(move.toLowerCase());
    }
    view.slide.left = Math.max(0, view.slide.left);
    if (view.isFollowing) view.follow();
    view.draw();
    this.frame = view.slide.left ? requestAnimationFrame((next) => this.advance(now, next)) : 0;
  }
}
