// The level on show: its game, its solution, and the words round its board.

import { element, elementOf, setText, tell } from "./elements.js";
import { say, scoreInWords } from "./language.js";
import { Playback } from "./playback.js";
import { describeRules } from "./rule_speech.js";
import { countPushes, score } from "./rules.js";
import { describeRows, describeTurn } from "./speech.js";
import { unkept } from "./storage.js";
import { View } from "./view.js";

/** @typedef {import("./progress.js").Progress} Progress */

/** In moves a second. */
const SOLUTION_SPEED = 8;

export class Table {
  /** @param {Progress} progress @param {() => void} onChange It is called when the game has changed. */
  constructor(progress, onChange) {
    this.progress = progress;
    this.onChange = onChange;
    this.game = progress.resume();
    this.view = new View(elementOf("board", HTMLCanvasElement), this.game.board);
    this.playback = new Playback(this.view);
    this.isShowingSolution = false;
  }

  /** @param {Progress} progress @param {string} title @returns {void} */
  show(progress, title) {
    const { author, notes, solution } = progress.level;
    [this.progress, this.game, this.isShowingSolution] = [progress, progress.resume(), false];
    setText("title", title);
    setText("author", author && say("by", author));
    setText("notes", notes);
    setText("rules", this.game.board.isClassic ? "" : describeRules(this.game.board));
    for (const id of ["heading", "words"]) element(id).scrollTop = 0;
    element("solution").hidden = !solution;
    const { width, height } = this.game.board;
    element("app").style.setProperty("--aspect", String(width / height));
    this.view.show(this.game.board);
    this.settle(true);
    this.changed(`${title}. ${describeTurn(this.game.board, "")}`);
  }

  /** Shows the game's position at once. @param {boolean} follows @returns {void} */
  settle(follows) {
    this.playback.jump(this.progress.level, this.game.moves(), follows);
  }

  /** @param {string} status What a screen reader is to say. @returns {void} */
  changed(status) {
    tell("");
    this.update();
    setText("status", this.game.isWon ? `${element("score").textContent}.` : status);
    setText("rows", describeRows(this.game.board).join("\n"));
    this.onChange();
  }

  /** @returns {void} */
  update() {
    const { game, progress, isShowingSolution } = this;
    const [counts, best] = [scoreInWords(game.moves()), progress.best()];
    const standing = counts + (best && ` · ${say("best", score(best))}`);
    const own = game.isWon ? say("solvedIn", counts) : standing;
    const words = isShowingSolution ? scoreInWords(progress.level.solution) : own;
    // A line breaks between the counts, and not inside one.
    const parts = words
      .replace(/([,·]) /g, "$1\n")
      .split("\n")
      .flatMap((part, at) => {
        const span = Object.assign(document.createElement("span"), { textContent: part });
        return at ? [" ", span] : [span];
      });
    element("score").replaceChildren(...parts);
    setText("solution", say(isShowingSolution ? "stop" : "solution"));
    document.body.classList.toggle("won", game.isWon && !isShowingSolution);
    element("undo").classList.toggle("idle", !game.done.length && !game.restarted);
    element("restart").classList.toggle("idle", !game.done.length);
    element("redo").classList.toggle("idle", !game.undone.length);
    element("unkept").hidden = !unkept.size;
  }

  /** Takes the steps as one turn, or as more of the last. @param {string} steps @param {boolean} goesOn @returns {void} */
  play(steps, goesOn = false) {
    const turn = this.game.play(steps);
    if (turn && goesOn) this.game.joinTurns();
    this.view.held = null;
    if (turn) this.progress.keepGame(this.game);
    this.playback.add(turn);
    this.changed(turn ? describeTurn(this.game.board, turn) : say("blocked"));
  }

  /** @returns {void} */
  redo() {
    this.play(this.game.undone[this.game.undone.length - 1] ?? "");
  }

  /** @returns {void} */
  undo() {
    const { game } = this;
    const isAttempt = countPushes(game.done[game.done.length - 1] ?? "") > 0;
    this.takeBack(isAttempt, () => (game.restarted ? game.undoRestart() : game.undo()));
  }

  /** @returns {void} */
  restart() {
    this.takeBack(true, () => this.game.restart());
  }

  /** The line of play counts as an attempt if `isAttempt`. @param {boolean} isAttempt @param {() => unknown} goBack @returns {void} */
  takeBack(isAttempt, goBack) {
    if (isAttempt) this.progress.keepAttempt(this.game.moves());
    goBack();
    this.progress.keepGame(this.game);
    this.view.held = null;
    this.settle(true);
    this.changed(describeTurn(this.game.board, ""));
  }

  /** It stays on its last position until it is stopped, so no key for that can come too late. @returns {void} */
  showSolution() {
    const { level } = this.progress;
    [this.isShowingSolution, this.view.held] = [true, null];
    this.playback.jump(level, "", true);
    this.playback.add(level.solution, SOLUTION_SPEED);
    this.update();
    tell(say("showing"));
  }

  /** Says whether there was one to stop. @returns {boolean} */
  stopSolution() {
    if (!this.isShowingSolution) return false;
    this.isShowingSolution = false;
    this.settle(true);
    this.changed(describeTurn(this.game.board, ""));
    return true;
  }
}
