// The page: its buttons and keys, the list of levels, and sending attempts.

import { Playback } from "./playback.js";
import { Pointers } from "./pointer.js";
import { attemptsAsText, Progress } from "./progress.js";
import { countPushes, score } from "./rules.js";
import { describeRows, describeTurn } from "./speech.js";
import { Store } from "./storage.js";
import { FINGER, View } from "./view.js";

/** @template {HTMLElement} T @param {string} id @param {new () => T} type @returns {T} */
function element(id, type) {
  const found = document.getElementById(id);
  if (found instanceof type) return found;
  throw new Error(`The page has no ${id}.`);
}

/** Users' texts only ever go in as text. @param {string} id @param {string} text @returns {void} */
function setText(id, text) {
  element(id, HTMLElement).textContent = text;
}

/** @type {{pack: import("./progress.js").Pack, art: {tiles: string, light: string, dark: string}}} */
const { pack, art } = JSON.parse(element("data", HTMLScriptElement).text);
// A pack is known by its name, so that a new version finds the old one's progress under any address.
const store = new Store(
  `boxwright ${JSON.stringify(pack.title ? [pack.title, pack.author] : location.pathname)} `,
);
const settings = new Store("boxwright ");
const nameBox = element("name", HTMLInputElement);
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

let index = Math.max(0, pack.levels.map((level) => level.key).indexOf(store.get("level")));
let progress = new Progress(store, pack.levels[index]);
let game = progress.resume();
let isShowingSolution = false;
const view = new View(element("board", HTMLCanvasElement), game.board);
const playback = new Playback(view);

/** @param {number} at @returns {string} */
function titleOf(at) {
  const { title } = pack.levels[at];
  return !title || title === String(at + 1) ? `Level ${at + 1}` : `${at + 1}. ${title}`;
}

/** @param {number} at @returns {void} */
function updateRow(at) {
  const [row, best] = [
    element("levels", HTMLElement).children[at].children[0],
    new Progress(store, pack.levels[at]).best(),
  ];
  row.lastElementChild?.replaceChildren(best && `✓ ${score(best)}`);
  row.setAttribute("aria-label", titleOf(at) + (best && `, solved in ${best.length} moves`));
  row.setAttribute("aria-current", String(at === index));
}

/** @param {string} status What a screen reader is to say. @returns {void} */
function update(status) {
  const [moves, pushes, best] = [game.moves().length, countPushes(game.moves()), progress.best()];
  const counts = `${moves} move${moves === 1 ? "" : "s"}, ${pushes} push${pushes === 1 ? "" : "es"}`;
  const standing = counts + (best && ` · best ${score(best)}`);
  setText("score", game.isWon ? `Solved in ${counts}` : standing);
  setText("status", game.isWon ? `Solved in ${counts}.` : status);
  setText("rows", describeRows(game.board).join("\n"));
  document.body.classList.toggle("won", game.isWon);
  element("undo", HTMLElement).classList.toggle("idle", !moves && !game.restarted);
  element("restart", HTMLElement).classList.toggle("idle", !moves);
  element("redo", HTMLElement).classList.toggle("idle", !game.undone.length);
  element("unkept", HTMLElement).hidden = !store.hasFailed;
  updateRow(index);
}

/** Shows the game's position at once. @returns {import("./rules.js").Board} */
function settle() {
  isShowingSolution = false;
  playback.jump(progress.level.rows, game.moves());
  return game.board;
}

/** @param {() => string} makeTurn @returns {void} */
function goOn(makeTurn) {
  view.held = null;
  if (isShowingSolution) settle();
  const turn = makeTurn();
  progress.keepGame(game);
  playback.add(turn);
  setText("message", "");
  update(turn ? describeTurn(game.board, turn) : "Blocked.");
}

/** The line of play counts as an attempt if `isAttempt`. @param {boolean} isAttempt @param {() => unknown} goBack @returns {void} */
function takeBack(isAttempt, goBack) {
  if (isAttempt) progress.keepAttempt(game.moves());
  goBack();
  progress.keepGame(game);
  view.held = null;
  update(describeTurn(settle(), ""));
}

/** @param {number} wanted @returns {void} */
function showLevel(wanted) {
  const before = index;
  index = (wanted + pack.levels.length) % pack.levels.length;
  progress = new Progress(store, pack.levels[index]);
  game = progress.resume();
  const { key, author, notes, solution } = progress.level;
  store.set("level", key);
  setText("title", titleOf(index));
  setText("author", author && `by ${author}`);
  setText("notes", notes);
  setText("message", "");
  element("solution", HTMLElement).hidden = !solution;
  element("levels", HTMLElement).children[index].scrollIntoView({ block: "nearest" });
  showList(false);
  view.show(game.board);
  updateRow(before);
  element("help", HTMLElement).hidden ||= before !== index;
  update(`${titleOf(index)}. ${describeTurn(settle(), "")}`);
  fit();
}

/** @param {boolean} isShown @returns {void} */
function showList(isShown) {
  document.body.classList.toggle("listing", isShown);
  element("list", HTMLElement).setAttribute("aria-expanded", String(isShown));
}

/** @returns {void} */
function fit() {
  element("zoom", HTMLElement).hidden = view.fittingTile() >= FINGER;
  setText("zoom", view.zoom ? "Zoom out" : "Zoom in");
  view.draw();
}

/** @returns {boolean} */
function isDark() {
  return settings.get("theme") ? settings.get("theme") === "dark" : prefersDark.matches;
}

/** @returns {void} */
function applyTheme() {
  document.documentElement.classList.toggle("dark", isDark());
  element("theme", HTMLElement).setAttribute("aria-pressed", String(isDark()));
  view.art = art.tiles.replace("<defs>", `<style>${isDark() ? art.dark : art.light}</style><defs>`);
  view.draw();
}

/** @param {(text: string) => void} send @returns {void} */
function sendAttempts(send) {
  // The author has to be able to tell nameless friends apart.
  if (!settings.get("guest"))
    settings.set("guest", `Guest ${1000 + Math.floor(Math.random() * 9000)}`);
  const text = attemptsAsText(pack, store, nameBox.value.trim() || settings.get("guest"));
  if (text) send(text);
  else setText("message", "There is nothing to send yet. Make a few moves first.");
}

/** @param {string} text @returns {void} */
function download(text) {
  const link = document.createElement("a");
  const name =
    [pack.title.slice(0, 60), "attempts", nameBox.value].join(" ").match(/[\p{L}\p{N}]+/gu) ?? [];
  link.download = `${name.join("-")}.sok`;
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.click();
  setText("message", `Saved as ${link.download}. Send that file to the author.`);
}

/** Where the browser forbids copying, the text is shown to be copied by hand. @param {string} text @returns {Promise<void>} */
async function copy(text) {
  const [fence, box] = ["```", element("text", HTMLTextAreaElement)];
  box.value = `${fence}\n${text}${fence}\n`;
  try {
    await navigator.clipboard.writeText(box.value);
    setText("message", "Copied. Paste it into a message to the author.");
  } catch {
    element("by-hand", HTMLDialogElement).showModal();
    box.select();
  }
}

/** What each button does, by its id. @type {Record<string, () => void>} */
const actions = {
  undo: () =>
    takeBack(countPushes(game.done.at(-1) ?? "") > 0, () =>
      game.restarted ? game.undoRestart() : game.undo(),
    ),
  redo: () => goOn(() => game.redo()),
  restart: () => takeBack(true, () => game.restart()),
  next: () => showLevel(index + 1),
  list: () => showList(!document.body.classList.contains("listing")),
  save: () => sendAttempts(download),
  copy: () => sendAttempts(copy),
  theme: () => {
    settings.set("theme", isDark() ? "light" : "dark");
    applyTheme();
  },
  zoom: () => {
    [view.zoom, view.centre] = [view.zoom ? 0 : FINGER + 6, view.middleOf(game.board.player)];
    fit();
  },
  solution: () => {
    playback.jump(progress.level.rows, "");
    playback.add(progress.level.solution, 8);
    isShowingSolution = true;
    setText(
      "message",
      `Showing a solution, ${score(progress.level.solution)}. Any move goes back to your game.`,
    );
  },
};

/** @param {KeyboardEvent} event @returns {(() => void) | undefined} */
function actionFor(event) {
  const key = event.key.toLowerCase();
  if (event.altKey || (event.target instanceof Element && event.target.matches("input, textarea")))
    return undefined;
  if (event.ctrlKey || event.metaKey)
    return { z: event.shiftKey ? actions.redo : actions.undo, y: actions.redo }[key];
  const step = {
    arrowleft: "l",
    arrowup: "u",
    arrowright: "r",
    arrowdown: "d",
    a: "l",
    w: "u",
    d: "r",
    s: "d",
  }[key];
  if (step) return () => goOn(() => game.play(step));
  const { undo, redo, restart, next } = actions;
  const close = () => showList(false);
  return {
    z: undo,
    u: undo,
    backspace: undo,
    y: redo,
    r: restart,
    n: next,
    pagedown: next,
    pageup: () => showLevel(index - 1),
    escape: close,
  }[key];
}

for (const at of pack.levels.keys()) {
  const button = element("levels", HTMLElement)
    .appendChild(document.createElement("li"))
    .appendChild(document.createElement("button"));
  button.appendChild(document.createElement("bdi")).textContent = titleOf(at);
  button.append(document.createElement("span"));
  button.addEventListener("click", () => showLevel(at));
  updateRow(at);
}
for (const [id, action] of Object.entries(actions))
  element(id, HTMLElement).addEventListener("click", action);
addEventListener("keydown", (event) => {
  const action = element("by-hand", HTMLDialogElement).open ? undefined : actionFor(event);
  if (action) event.preventDefault();
  action?.();
});
new Pointers(view, settle, (steps) => {
  goOn(() => game.play(steps));
  if (!steps) setText("message", "There is no way to get there.");
});
view.canvas.addEventListener("pointerup", fit);
new ResizeObserver(fit).observe(view.canvas);
prefersDark.addEventListener("change", applyTheme);
nameBox.value = settings.get("name");
nameBox.addEventListener("input", () => settings.set("name", nameBox.value));
nameBox.addEventListener("keydown", (event) => event.key === "Enter" && nameBox.blur());
setText("pack-title", pack.title || "Levels");
setText("pack-author", pack.author && `by ${pack.author}`);
setText("pack-notes", pack.notes);
element("help", HTMLElement).hidden = Boolean(store.get("level"));
applyTheme();
showLevel(index);
