// What is remembered of each board: the game in progress, the best win, and every attempt.

import { Game } from "./game.js";

/** @typedef {import("./storage.js").Store} Store */
/** @typedef {import("./pack.js").Level} Level */

/** @param {string} text @returns {string[]} */
export function lurdWords(text) {
  return text.split(" ").filter((word) => /^[lurd]+$/i.test(word));
}

export class Progress {
  /** @param {Store} store @param {Level} level */
  constructor(store, level) {
    this.store = store;
    this.level = level;
    /** The game as this tab last read or stored it. */
    this.stored = this.get("game");
  }

  /** @param {string} part @returns {string} */
  get(part) {
    return this.store.get(`${this.level.key}:${part}`);
  }

  /** @param {string} part @param {string} value @returns {void} */
  set(part, value) {
    if (value !== this.get(part)) this.store.set(`${this.level.key}:${part}`, value);
  }

  /** @returns {Game} */
  resume() {
    const game = new Game(this.level);
    for (const turn of lurdWords(this.stored)) game.play(turn);
    if (game.done.length) return game;
    for (const turn of lurdWords(this.get("restarted"))) game.play(turn);
    game.restart();
    return game;
  }

  /** @param {Game} game @returns {void} */
  keepGame(game) {
    // Another tab's game must not be lost under this one's.
    if (this.get("game") !== this.stored) this.keepAttempt(lurdWords(this.get("game")).join(""));
    this.stored = game.done.join(" ");
    this.set("game", this.stored);
    this.set("restarted", game.restartedTurns().join(" "));
    if (game.isWon) this.keepWin(game.moves());
  }

  /** @param {string} moves @returns {void} */
  keepWin(moves) {
    this.keepAttempt(moves);
    if (!this.best() || moves.length < this.best().length) this.set("best", moves);
  }

  /** The shortest win, or "". @returns {string} */
  best() {
    return lurdWords(this.get("best")).join("");
  }

  /** @returns {string[]} */
  attempts() {
    return lurdWords(this.get("attempts"));
  }

  /** One that is only the beginning of another is left out. @param {string} moves @returns {void} */
  keepAttempt(moves) {
    const attempts = this.attempts();
    if (!moves || attempts.some((other) => other.startsWith(moves))) return;
    const others = attempts.filter((other) => !moves.startsWith(other));
    this.set("attempts", [...others, moves].join(" "));
  }

  /**
   * Adds an attempt that was made elsewhere, as far as it replays. With `isCurrent` it is also put
   * on the board, unless a game is there that it does not go on from.
   * @param {string[]} turns @param {boolean} isCurrent @returns {void}
   */
  takeIn(turns, isCurrent) {
    const game = new Game(this.level);
    turns.every((turn) => game.play(turn).length === turn.length);
    if (game.isWon) this.keepWin(game.moves());
    else this.keepAttempt(game.moves());
    if (isCurrent && game.moves().startsWith(lurdWords(this.stored).join(""))) this.keepGame(game);
  }
}
