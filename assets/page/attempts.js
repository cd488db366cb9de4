// A player's attempts as SOK text, and back. The text is the same in every language.

import { Game } from "./game.js";
import { levels, pack } from "./pack.js";
import { Player } from "./players.js";
import { lurdWords, Progress } from "./progress.js";
import { score } from "./rules.js";

/** @typedef {import("./pack.js").Level} Level */

/** A chat may break a longer line anywhere. */
const LINE_OF_MOVES = /.{1,70}/g;

/** Its moves, how many of them are on the board, the player's id and number of names, and their name. */
const SAVED_GAME =
  /^S\w+ \d+\/\d+\n([lurdLURD\n]+)\n(?:Now at move: (\d+)\n)?(?:Player id: ([\da-f]+)\/(\d+)\n)?Player: (.+)/gm;

/** A value stays on its line, and does not close a chat's code block. @param {string} value @returns {string} */
function oneLine(value) {
  return value.replace(/[\s\p{Cc}`]+/gu, " ").trim();
}

/** @param {string} key @param {string} value @returns {string[]} */
function field(key, value) {
  return oneLine(value) ? [`${key}: ${oneLine(value)}`] : [];
}

/** The rows, with no spaces for a chat to run together, and their rules. @param {Level} level @returns {string[]} */
function sentRows(level) {
  return [...level.rows.map((row) => row.replaceAll(" ", "-")), ...level.rules];
}

/** Each level that was tried, with a saved game for each attempt. "" if there is none. @param {Player} player @returns {string} */
export function attemptsAsText(player) {
  const lines = levels.flatMap((level, index) => {
    const progress = new Progress(player.store, level);
    const current = lurdWords(progress.stored).join("");
    progress.keepAttempt(current);
    const holder = progress.attempts().find((moves) => current && moves.startsWith(current));
    const games = progress.attempts().flatMap((moves) => {
      const game = new Game(level);
      game.play(moves);
      return [
        "",
        // Other programs take moves for a game only below one of these two words.
        `${game.isWon ? "Solution" : "Snapshot"} ${score(moves)}`,
        ...(moves.match(LINE_OF_MOVES) ?? []),
        ...field("Now at move", moves === holder ? String(current.length) : ""),
        // The name is last, so a game that has it has not been cut short.
        ...field("Player id", player.sign()),
        `Player: ${oneLine(player.name()) || "Guest"}`,
      ];
    });
    const texts = [...field("Title", level.title), ...field("Author", level.author)];
    return games.length ? ["", `; ${index + 1}`, ...sentRows(level), ...texts, ...games] : [];
  });
  const header = [pack.firstLine, ...field("Collection", pack.title)];
  return lines.length ? [...header, ...lines, "", pack.lastLine, ""].join("\n") : "";
}

/** Of twins, the one with the title, and then the one with the number. @param {string} section @returns {Level | undefined} */
function levelOf(section) {
  const rows = section.match(/^([-#@+$*.]+|boxwright_rules: .*)$/gm)?.join();
  const twins = levels.filter((level) => sentRows(level).join() === rows);
  const title = section.match(/^Title: (.*)/m)?.[1] ?? "";
  const titled = twins.filter((level) => oneLine(level.title) === title);
  const numbered = levels[Number.parseInt(section, 10) - 1];
  return titled.includes(numbered) ? numbered : (titled[0] ?? twins[0]);
}

/**
 * Adds the attempts of the first player in a saved text to those that this browser has of them.
 * @param {string} text @returns {{player: Player, loaded: Level[]} | undefined}
 */
export function loadAttempts(text) {
  const sections = text.replace(/[ \t\r]+$/gm, "").split(/^; (?=\d+$)/m);
  const games = sections.flatMap((section) => {
    const level = levelOf(section);
    return level
      ? [...section.matchAll(SAVED_GAME)].map(([, lines, now, id, naming, name]) => ({
          level,
          lines,
          now,
          id,
          naming,
          name,
        }))
      : [];
  });
  const [first] = games;
  if (!first) return undefined;
  const player = first.id ? new Player(first.id) : Player.called(first.name);
  const own = games.filter(({ id, name }) => id === first.id && (id || name === first.name));
  for (const { level, lines, now, id, naming, name } of own) {
    const [progress, moves] = [new Progress(player.store, level), lines.replaceAll("\n", "")];
    progress.takeIn([moves], false);
    if (now) progress.takeIn([...moves.slice(0, Number(now))], true);
    if (id && player.keepNaming(name, Number(naming)) && name !== player.name())
      player.store.set("name", name);
  }
  return { player, loaded: [...new Set(own.map(({ level }) => level))] };
}
