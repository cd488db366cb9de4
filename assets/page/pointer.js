// Mouse, wheel and touch: tap to walk, swipe, tap or drag a box, pinch and pan.

import { pushingRange, walkingRange } from "./routes.js";

/** @typedef {import("./view.js").View} View */
/** @typedef {import("./view.js").Held} Held */
/** @typedef {import("./camera.js").Point} Point */
/**
 * @typedef {object} Listener
 * @property {() => boolean} begin Brings the board up to date with the game. False if the press is to do nothing else.
 * @property {(steps: string, goesOn?: boolean) => void} play With `goesOn` they are more of the last turn.
 * @property {(why: string) => void} refuse It gets the key of the words.
 * @property {() => void} look The player has zoomed or panned.
 */
/**
 * One finger or button, from when it goes down.
 * @typedef {object} Press
 * @property {Point} start
 * @property {Point} rest Where it last came to rest.
 * @property {number} cell The one that it began on.
 * @property {boolean} hasLeft Whether it has gone too far for a tap.
 * @property {boolean} pans
 * @property {string} step The swipe that it has made, if any.
 * @property {Held | null} before The box that was held before it.
 */

/** In CSS pixels: a press that moves less is a tap, and any other is a swipe or a drag. */
const TAP = 12;
/** By this far the direction of a swipe is plain, so it need not wait for the finger to lift. */
const SWIPE = 20;
/** In milliseconds: how long a swipe rests before it walks on, and each step after that. */
const HOLD = 350;
const HELD_STEP = 120;

/** @param {Point} from @param {Point} to @returns {string} */
function directionOf(from, to) {
  const [right, down] = [to.x - from.x, to.y - from.y];
  if (Math.abs(right) > Math.abs(down)) return right > 0 ? "r" : "l";
  return down > 0 ? "d" : "u";
}

/** @param {Point} a @param {Point} b @returns {number} */
function distance(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

export class Pointers {
  /** @param {View} view @param {Listener} listener */
  constructor(view, listener) {
    this.view = view;
    this.listener = listener;
    /** @type {Map<number, Point>} */
    this.down = new Map();
    /** @type {Press | null} */
    this.press = null;
    this.timer = 0;
    /** How many tiles lay between two fingers when the second went down. */
    this.span = 0;
    const { canvas } = view;
    canvas.addEventListener("pointerdown", (event) => this.onDown(event));
    canvas.addEventListener("pointermove", (event) => this.onMove(event));
    canvas.addEventListener("pointerup", (event) => this.onUp(event));
    canvas.addEventListener("pointercancel", (event) => {
      this.down.delete(event.pointerId);
      this.cancel();
    });
    canvas.addEventListener("wheel", (event) => this.onWheel(event), { passive: false });
    // Chromium would start an unseen fling, and spend the next tap on stopping it.
    canvas.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
    // A held finger would open the menu, and the right button pans.
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  /** Ends the press that is going on, as if it had not begun. @returns {void} */
  cancel() {
    clearTimeout(this.timer);
    if (this.press && !this.press.step) this.view.held = this.press.before;
    this.press = null;
  }

  /** @param {MouseEvent} event @returns {Point} */
  pointOf(event) {
    const { left, top } = this.view.canvas.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  }

  /** @param {number} factor @param {Point} from @param {Point} to @returns {void} */
  look(factor, from, to) {
    this.view.camera.pinch(factor, from, to);
    this.view.isFollowing = false;
    this.listener.look();
  }

  /** A touchpad's pinch comes as a wheel with Ctrl. @param {WheelEvent} event @returns {void} */
  onWheel(event) {
    event.preventDefault();
    const [at, unit] = [this.pointOf(event), event.deltaMode ? 20 : 1];
    const [right, down] = [event.deltaX * unit, event.deltaY * unit];
    if (event.ctrlKey) this.look(1.01 ** Math.max(-25, Math.min(25, -down)), at, at);
    else if (event.shiftKey) this.look(1, at, { x: at.x - (right || down), y: at.y });
    else this.look(1, at, { x: at.x - right, y: at.y - down });
  }

  /** @param {PointerEvent} event @returns {void} */
  onDown(event) {
    const [start, { view }] = [this.pointOf(event), this];
    this.cancel();
    // The end of an earlier touch may never have been reported.
    if (event.isPrimary) this.down.clear();
    const [other = start] = this.down.values();
    this.span = distance(start, other) / view.camera.wantedTile();
    this.down.set(event.pointerId, start);
    if (event.isTrusted) view.canvas.setPointerCapture(event.pointerId);
    if (this.down.size > 1 || (!event.button && !this.listener.begin())) return;
    const [cell, before] = [event.button ? -1 : view.camera.cellAt(start), view.held];
    const isOnBox = view.board.boxes[cell];
    const pans =
      event.button > 0 || (event.pointerType === "mouse" && view.camera.isZoomed() && !isOnBox);
    this.press = { start, rest: start, cell, hasLeft: event.button > 0, pans, step: "", before };
    if (isOnBox) view.held = { box: cell, range: pushingRange(view.board, cell), over: -1 };
    view.draw();
  }

  /** @param {PointerEvent} event @returns {void} */
  onMove(event) {
    const [point, { view, press }] = [this.pointOf(event), this];
    const last = this.down.get(event.pointerId);
    const other = [...this.down].find(([id]) => id !== event.pointerId)?.[1];
    if (last) this.down.set(event.pointerId, point);
    const hadLeft = press?.hasLeft;
    if (press) press.hasLeft ||= distance(press.start, point) >= TAP;
    if (last && other) {
      /** @type {(one: Point) => Point} */
      const middle = (one) => ({ x: (one.x + other.x) / 2, y: (one.y + other.y) / 2 });
      // Fingers move one at a time. Steps that were cut off at a limit of the zoom would not add up.
      const factor = distance(point, other) / this.span / view.camera.wantedTile();
      this.look(factor > 0 && Number.isFinite(factor) ? factor : 1, middle(last), middle(point));
    } else if (last && press?.pans) {
      if (press.hasLeft) this.look(1, hadLeft ? last : press.start, point);
    } else if (press && (press.step || !view.board.boxes[press.cell])) {
      this.swipe(press, point);
    } else if (view.held) {
      view.held.over = view.camera.cellAt(point);
      view.draw();
    }
  }

  /** @param {Press} press @param {Point} point @returns {void} */
  swipe(press, point) {
    if (distance(press.rest, point) < (press.step ? TAP / 2 : SWIPE)) return;
    if (!press.step) {
      press.step = directionOf(press.start, point);
      this.listener.play(press.step);
    }
    press.rest = point;
    this.walkOn(press.step, HOLD);
  }

  /** Walks for as long as the press lasts, but never pushes. @param {string} step @param {number} delay @returns {void} */
  walkOn(step, delay) {
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => {
      if (!this.listener.begin()) return;
      const { board } = this.view;
      const offset = board.offset(step);
      if (board.boxes[board.player + offset] || !board.endOf(board.player, offset)) return;
      this.listener.play(step, true);
      this.walkOn(step, HELD_STEP);
    }, delay);
  }

  /** @param {PointerEvent} event @returns {void} */
  onUp(event) {
    const [point, { view, press }] = [this.pointOf(event), this];
    clearTimeout(this.timer);
    this.down.delete(event.pointerId);
    this.press = null;
    if (!press || press.step || (press.pans && press.hasLeft)) return;
    const [moved, end] = [distance(press.start, point), view.camera.cellAt(point)];
    const dragged = view.board.boxes[press.cell] ? view.held : null;
    const carry = dragged?.range.get(end);
    const step = directionOf(press.start, point);
    const ahead = view.board.player + view.board.offset(step);
    const mayPush = ahead === dragged?.box && moved < Math.max(3 * SWIPE, 1.5 * view.camera.tile());
    // On small tiles, a drag to the next square is shorter than a tap may be.
    if (carry && moved >= Math.min(TAP, 0.75 * view.camera.tile())) this.listener.play(carry);
    else if (moved < TAP && !press.hasLeft) this.tap(press);
    else if (moved < TAP) view.held = null;
    // A drag that misses its square must not push that box somewhere else, nor any other.
    else if (dragged && view.board.boxes[ahead] && !mayPush) this.refuse(end, "noCarry");
    else this.listener.play(step);
    view.draw();
  }

  /** @param {Press} press @returns {void} */
  tap({ cell, before }) {
    const { view } = this;
    if (view.board.boxes[cell]) {
      if (before?.box === cell) view.held = null;
      else if (!view.held?.range.size) this.refuse(cell, "noPush");
      return;
    }
    const steps = (view.held?.range ?? walkingRange(view.board)).get(cell);
    if (steps) this.listener.play(steps);
    else if (steps === "") view.flash(cell, true);
    else this.refuse(cell, view.held ? "noCarry" : "noWalk");
  }

  /** @param {number} cell @param {string} why @returns {void} */
  refuse(cell, why) {
    this.view.held = null;
    this.view.flash(cell, false);
    this.listener.refuse(why);
  }
}
