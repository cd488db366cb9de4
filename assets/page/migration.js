// Pages once kept progress under a pack's title and author, for whoever used the browser.

import { levels } from "./pack.js";
import { Player } from "./players.js";
import { lurdWords, Progress } from "./progress.js";
import { settings } from "./storage.js";

/**
 * Gives what such pages have stored on these boards to the browser's first player. It stays where it
 * is, since those pages may still be played, and a text is taken in again only if it has changed.
 * @returns {void}
 */
export function migrateProgress() {
  if (!settings.get("first player")) {
    const { id, store } = Player.current();
    settings.set("first player", id);
    for (const key of ["name", "guest"]) if (settings.get(key)) store.set(key, settings.get(key));
  }
  const { store } = new Player(settings.get("first player"));
  const byKey = new Map(levels.map((level) => [level.key, level]));
  for (const key of settings.keys().filter((it) => /^["[]/.test(it))) {
    const [, board, part] = key.match(/ (\S+):(game|best|attempts)$/) ?? [];
    const [text, level] = [settings.get(key), byKey.get(board)];
    if (key.endsWith(" level") && byKey.has(text) && !store.get(`${text}:seen`))
      store.set(`${text}:seen`, "1");
    if (!level || text === store.get(`taken ${key}`)) continue;
    const progress = new Progress(store, level);
    if (part === "game") progress.takeIn(lurdWords(text), true);
    else for (const moves of lurdWords(text)) progress.takeIn([moves], false);
    store.set(`taken ${key}`, text);
  }
}
