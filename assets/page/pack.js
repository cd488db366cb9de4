// What Boxwright has written into the page.

import { elementOf } from "./elements.js";

/**
 * @typedef {object} Level
 * @property {string} key Stays the same for as long as the board does.
 * @property {string} title
 * @property {string} author
 * @property {string} notes
 * @property {string[]} rows
 * @property {string[]} rules The lines of text with its floors, colours and way to win, if it has any.
 * @property {string} solution Empty unless the author has asked for solutions.
 */

/**
 * @type {{
 * pack: {title: string, author: string, notes: string, firstLine: string, lastLine: string},
 * levels: (Partial<Level> & {key: string, board: string})[],
 * art: {tiles: string, rows: number, colours: string[], skin: import("./skin.js").Skin | null, light: string, dark: string},
 * words: Record<string, string[]>,
 * }}
 */
const data = JSON.parse(elementOf("data", HTMLScriptElement).text);
export const { pack, art, words } = data;

/** A capital is a run of walls and a small letter one of floor, as long as its place in the alphabet. @param {string} board @returns {string[]} */
function rowsOf(board) {
  return board
    .replace(/[a-z]/gi, (run) => (run < "a" ? "#" : " ").repeat(run.charCodeAt(0) % 32))
    .split("|");
}

/** @type {Level[]} */
export const levels = data.levels.map((level) => ({
  title: "",
  author: pack.author,
  notes: "",
  solution: "",
  rows: rowsOf(level.board),
  rules: [],
  ...level,
}));
