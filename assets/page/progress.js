// What is remembered of each level: the game in progress, the best win, and every attempt.

import { Game, score } from "./rules.js";

/** @typedef {import("./storage.js").Store} Store */
/**
 * @typedef {object} Level
 * @property {string} key Stays the same for as long as the board does.
 * @property {string} title
 * @property {string} author
 * @property {string} notes
 * @property {string[]} rows
 * @property {string} solution Empty unless the author has asked for solutions.
 */
/** @typedef {{title: string, author: string, notes: string, mark: string, levels: Level[]}} Pack */

const MOVES_PER_LINE = 70;

/** @param {string} text @returns {string[]} */
function lurdWords(text) {
  return text.split(" ").filter((word) => /^[lurd]+$/i.test(word));
}

export class Progress {
  /** @param {Store} store @param {Level} level */
  constructor(store, level) {
    this.store = store;
    this.level = level;
    /** The game as this tab last read or stored it. */
    this.stored = store.get(`${level.key}:game`);
  }

  /** @returns {Game} */
  resume() {
    const game = new Game(this.level.rows);
    for (const turn of lurdWords(this.stored)) game.play(turn);
    return game;
  }

  /** @param {Game} game @returns {void} */
  keepGame(game) {
    // Another tab's game must not be lost under this one's.
    const other = this.store.get(`${this.level.key}:game`);
    if (other !== this.stored) this.keepAttempt(lurdWords(other).join(""));
    this.stored = game.done.join(" ");
    this.store.set(`${this.level.key}:game`, this.stored);
    if (!game.isWon) return;
    const [moves, best] = [game.moves(), this.best()];
    this.keepAttempt(moves);
    if (!best || moves.length < best.length) this.store.set(`${this.level.key}:best`, moves);
  }

  /** The shortest win, or "". @returns {string} */
  best() {
    return lurdWords(this.store.get(`${this.level.key}:best`)).join("");
  }

  /** @returns {string[]} */
  attempts() {
    return lurdWords(this.store.get(`${this.level.key}:attempts`));
  }

  /** One that is only the beginning of another is left out. @param {string} moves @returns {void} */
  keepAttempt(moves) {
    const attempts = this.attempts();
    if (!moves || attempts.some((other) => other.startsWith(moves))) return;
    const others = attempts.filter((other) => !moves.startsWith(other));
    this.store.set(`${this.level.key}:attempts`, [...others, moves].join(" "));
  }
}

/** A field of the SOK format. Its value stays on its line. @param {string} key @param {string} value @returns {string[]} */
function field(key, value) {
  const line = value.replace(/[\s\p{Cc}`]+/gu, " ").trim();
  return line ? [`${key}: ${line}`] : [];
}

/**
 * Each level that was tried, with a saved game for each attempt, as SOK text. "" if there is none.
 * @param {Pack} pack @param {Store} store @param {string} player @returns {string}
 */
export function attemptsAsText(pack, store, player) {
  const lines = pack.levels.flatMap((level, index) => {
    const progress = new Progress(store, level);
    progress.keepAttempt(lurdWords(progress.stored).join(""));
    const games = progress.attempts().flatMap((moves) => {
      const game = new Game(level.rows);
      game.play(moves);
      // Other programs take moves for a game only below one of these two words.
      const title = `${game.isWon ? "Solution" : "Snapshot"} ${score(moves)}`;
      const wrapped = moves.match(new RegExp(`.{1,${MOVES_PER_LINE}}`, "g")) ?? [];
      return ["", title, ...wrapped, ...field("Player", player)];
    });
    // A chat would run spaces together.
    const rows = level.rows.map((row) => row.replaceAll(" ", "-"));
    const texts = [...field("Title", level.title), ...field("Author", level.author)];
    return games.length ? ["", `; ${index + 1}`, ...rows, ...texts, ...games] : [];
  });
  const header = [...field("Collection", pack.title), pack.mark];
  return lines.length ? [...header, ...lines, ""].join("\n") : "";
}
