// Who plays which level, and what the page's buttons and keys do.

import { attemptsAsText, loadAttempts } from "./attempts.js";
import { FINGER } from "./camera.js";
import { element, elementOf, tell } from "./elements.js";
import { actionOf, isForElement, stepOf } from "./keys.js";
import { say, translatePage } from "./language.js";
import { List, titleOf } from "./list.js";
import { migrateProgress } from "./migration.js";
import { art, levels } from "./pack.js";
import { Player } from "./players.js";
import { Pointers } from "./pointer.js";
import { Progress } from "./progress.js";
import { copy, dialog, download } from "./sending.js";
import { settings } from "./storage.js";
import { Table } from "./table.js";

/** No page has saved a larger file. */
const MAX_FILE_BYTES = 20e6;

const nameBox = elementOf("name", HTMLInputElement);
const fileBox = elementOf("file", HTMLInputElement);
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

migrateProgress();
let player = Player.current();
let index = 0;
/** A key that has stopped a solution or left a won level, for as long as it is held. */
let spentKey = "";
const list = new List(showLevel, (other) => playAs(other, say("switched", other.name())));
const table = new Table(new Progress(player.store, levels[index]), () => {
  list.updateRow(index, player);
  showFinish();
  // Enter must not press the last button again.
  if (table.game.isWon) leaveButton();
});
const { view } = table;
const pointers = new Pointers(view, {
  begin: () => {
    if (table.stopSolution()) return false;
    table.settle(false);
    if (!showFinish()) tell(table.game.isWon ? say("isSolved") : "");
    return true;
  },
  play: (steps, goesOn) => table.play(steps, goesOn),
  refuse: (why) => table.game.isWon || tell(say(why)),
  look: fit,
});

/** Says whether the pack has just been finished. @returns {boolean} */
function showFinish() {
  const isFinished = table.game.isWon && list.solved.size === levels.length;
  document.body.classList.toggle("finished", isFinished);
  if (isFinished) {
    tell(say("finished"));
    element("send").scrollIntoView({ block: "nearest" });
  }
  return isFinished;
}

/** @returns {void} */
function leaveButton() {
  if (document.activeElement instanceof HTMLButtonElement) document.activeElement.blur();
}

/** @param {number} wanted @returns {void} */
function showLevel(wanted) {
  index = (wanted + levels.length) % levels.length;
  const progress = new Progress(player.store, levels[index]);
  progress.set("seen", String(Date.now()));
  const { zoom } = view.camera;
  pointers.cancel();
  list.show(false);
  list.mark(index);
  table.show(progress, titleOf(index));
  // Whoever has zoomed in on one large level wants that on the next.
  if (view.camera.fittingTile() < FINGER) view.camera.zoom = zoom;
  view.follow();
  const isTiny = view.camera.tile() < 0.6 * FINGER;
  if (isTiny && !table.game.done.length) tell(say("small"));
  fit();
}

/** Shows the level that they saw last. @param {Player} next @param {string} message @returns {void} */
function playAs(next, message) {
  player = next.choose();
  nameBox.value = player.store.get("name");
  list.update(player);
  const times = levels.map((level) => Number(new Progress(player.store, level).get("seen")) || 0);
  showLevel(times.indexOf(Math.max(...times)));
  if (message) tell(message);
}

/** Takes in what another tab has done. @returns {void} */
function catchUp() {
  applyTheme();
  if (Player.current().id !== player.id) {
    playAs(Player.current(), say("switched", Player.current().name()));
    return;
  }
  if (nameBox.value !== player.store.get("name")) nameBox.value = player.store.get("name");
  list.update(player);
  table.update();
}

/** @returns {void} */
function fit() {
  const isZoomed = view.camera.isZoomed();
  element("zoom").hidden = !isZoomed && view.camera.fittingTile() >= FINGER;
  element("zoom").classList.toggle("zoomed", isZoomed);
  element("zoom").setAttribute("aria-label", say(isZoomed ? "zoomOut" : "zoomIn"));
  const message = element("message").textContent;
  if (message === say("pan") && !isZoomed) tell("");
  if (message === say("small") && view.camera.tile() >= FINGER) tell("");
  view.draw();
}

/** @returns {boolean} */
function isDark() {
  return settings.get("theme") ? settings.get("theme") === "dark" : prefersDark.matches;
}

/** @returns {void} */
function applyTheme() {
  document.documentElement.classList.toggle("dark", isDark());
  element("theme").setAttribute("aria-pressed", String(isDark()));
  view.sheet.style = isDark() ? art.dark : art.light;
  view.draw();
}

/** @param {(text: string, name: string) => void} send @returns {void} */
function sendAttempts(send) {
  table.stopSolution();
  const text = attemptsAsText(player);
  if (text) send(text, player.name());
  else tell(say("nothing"));
}

/** @returns {Promise<void>} */
async function loadFile() {
  const file = fileBox.files?.[0];
  if (!file) return;
  const text = file.size > MAX_FILE_BYTES ? "" : await file.text().catch(() => "");
  fileBox.value = "";
  const found = loadAttempts(text);
  list.show(false);
  table.stopSolution();
  if (!found) return tell(say("notLoaded"));
  const { player: owner, loaded } = found;
  const unsolved = loaded.filter((level) => !new Progress(owner.store, level).best());
  new Progress(owner.store, unsolved.pop() ?? loaded[loaded.length - 1]).set(
    "seen",
    `${Date.now()}`,
  );
  playAs(owner, say("loaded", owner.name(), loaded.length));
}

/** While a solution is on show, these only stop it. @type {Record<string, () => void>} */
const gameActions = {
  undo: () => table.undo(),
  redo: () => table.redo(),
  restart: () => table.restart(),
  next: () => showLevel(index + 1),
  previous: () => showLevel(index - 1),
  solution: () => table.showSolution(),
};

/** What each other button does, by its id. @type {Record<string, () => void>} */
const pageActions = {
  list: () => {
    list.update(player);
    list.show(!list.isOpen);
    list.mark(index);
  },
  save: () => sendAttempts(download),
  copy: () => sendAttempts(copy),
  load: () => fileBox.click(),
  afresh: () => {
    const next = Player.create();
    playAs(next, say("switched", next.name()));
  },
  theme: () => {
    settings.set("theme", isDark() ? "light" : "dark");
    applyTheme();
  },
  zoom: () => {
    const { camera } = view;
    camera.zoom = camera.isZoomed() ? 0 : FINGER + 6;
    [camera.centre, view.isFollowing] = [camera.middleOf(view.board.player), true];
    if (camera.zoom && !table.isShowingSolution && !table.game.isWon) tell(say("pan"));
    fit();
  },
};

/** @param {KeyboardEvent} event @returns {void} */
function onKey(event) {
  if (event.target === nameBox && !event.isComposing) {
    if (event.key === "Escape") table.stopSolution();
    if (event.key === "Enter") nameBox.blur();
  }
  if (event.key === "Escape" && list.isOpen) return list.show(false);
  if (dialog.open || list.isOpen || isForElement(event)) return;
  if (!event.repeat) spentKey = "";
  const [step, action] = [stepOf(event), actionOf(event)];
  const isOwn = action || /^(.|Arrow.*|Enter|Escape)$/u.test(event.key);
  const isBrowsers = !action && (event.ctrlKey || event.metaKey || event.altKey);
  if (!isOwn || isBrowsers) return;
  if (event.key === spentKey || table.stopSolution()) spentKey = event.key;
  else if (step) {
    leaveButton();
    table.play(step);
  } else if (action) {
    leaveButton();
    gameActions[action]();
  } else if (
    event.key === "Enter" &&
    table.game.isWon &&
    !(event.target instanceof HTMLButtonElement)
  ) {
    spentKey = event.key;
    gameActions.next();
  } else return;
  event.preventDefault();
}

addEventListener("keydown", onKey);
element("app").addEventListener("click", (event) => {
  const button = event.target instanceof Element && event.target.closest("button");
  if (!button) return;
  // A button that a finger or a mouse has pressed is not the keyboard's.
  if (event.detail) button.blur();
  if (!gameActions[button.id]) pageActions[button.id]?.();
  else if (!table.stopSolution()) gameActions[button.id]();
});
addEventListener("storage", catchUp);
addEventListener("pageshow", (event) => event.persisted && catchUp());
prefersDark.addEventListener("change", applyTheme);
nameBox.addEventListener("input", () => player.store.set("name", nameBox.value));
fileBox.addEventListener("change", loadFile);
new ResizeObserver(() => {
  // On a large screen the list is always there.
  if (!element("list").offsetWidth) list.show(false);
  view.isFollowing = true;
  view.follow();
  fit();
}).observe(view.canvas);

translatePage();
nameBox.placeholder = say("name");
element("app").hidden = false;
applyTheme();
// A level with another way to win says what its goal is.
const goal = table.game.board.win ? "" : `${say("goal")} `;
const isNew = !levels.some(({ key }) => player.store.get(`${key}:seen`));
playAs(player, isNew ? goal + say("controls") : "");
element("failed").remove();
