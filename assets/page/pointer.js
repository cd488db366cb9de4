// Mouse and touch: tap to walk, swipe, tap or drag a box, and pinch.

import { pushingRange, walkingRange } from "./routes.js";
import { FINGER } from "./view.js";

/** @typedef {import("./view.js").View} View */
/** @typedef {import("./view.js").Point} Point */
/** @typedef {import("./rules.js").Board} Board */

/** In CSS pixels: a press that moves less is a tap, and one that moves more than `SWIPE` a swipe. */
const TAP = 8;
const SWIPE = 24;
/** A touch that is over in so many milliseconds is a swipe even on a box, unless it plainly aims far. */
const FLICK = 200;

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
  /**
   * @param {View} view
   * @param {() => Board} begin Brings the view up to date with the game, and gives its position.
   * @param {(steps: string) => void} play It gets no steps if a box cannot go where it was let go.
   */
  constructor(view, begin, play) {
    this.view = view;
    this.begin = begin;
    this.play = play;
    /** @type {Map<number, Point>} */
    this.down = new Map();
    /** `box` is the one that was pressed, or -1. @type {{start: Point, time: number, box: number, wasHeld: boolean} | null} */
    this.press = null;
    const { canvas } = view;
    canvas.addEventListener("pointerdown", (event) => this.onDown(event));
    canvas.addEventListener("pointermove", (event) => this.onMove(event));
    canvas.addEventListener("pointerup", (event) => this.onUp(event));
    canvas.addEventListener("pointercancel", (event) => {
      this.down.delete(event.pointerId);
      this.press = null;
    });
  }

  /** @param {PointerEvent} event @returns {Point} */
  pointOf(event) {
    const { left, top } = this.view.canvas.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  }

  /** @param {PointerEvent} event @param {(cell: number) => boolean} suits @returns {number} */
  cellOf(event, suits) {
    return this.view.cellNear(
      this.pointOf(event),
      event.pointerType === "touch" ? FINGER / 2 : 0,
      suits,
    );
  }

  /** @param {PointerEvent} event @returns {void} */
  onDown(event) {
    if (event.button !== 0) return;
    const [start, { view }, board] = [this.pointOf(event), this, this.begin()];
    this.down.set(event.pointerId, start);
    if (event.isTrusted) view.canvas.setPointerCapture(event.pointerId);
    const cell = this.cellOf(event, (it) => view.isInside[it] && !board.walls[it]);
    const box = board.boxes[cell] ? cell : -1;
    const wasHeld = view.held?.box === box;
    this.press = this.down.size === 1 ? { start, time: event.timeStamp, box, wasHeld } : null;
    if (box >= 0 && this.press) view.held = { box, range: pushingRange(board, box), over: -1 };
    view.draw();
  }

  /** @param {PointerEvent} event @returns {void} */
  onMove(event) {
    const [point, { view, press }, last] = [
      this.pointOf(event),
      this,
      this.down.get(event.pointerId),
    ];
    const other = [...this.down].find(([id]) => id !== event.pointerId)?.[1];
    if (last) this.down.set(event.pointerId, point);
    if (last && other) {
      /** @type {(one: Point) => Point} */
      const middle = (one) => ({ x: (one.x + other.x) / 2, y: (one.y + other.y) / 2 });
      view.pinch(
        distance(point, other) / (distance(last, other) || 1),
        middle(last),
        middle(point),
      );
      view.draw();
    } else if (press && press.box < 0 && distance(press.start, point) > SWIPE) {
      this.press = null;
      this.play(directionOf(press.start, point));
    } else if (view.held) {
      const { box, range } = view.held;
      view.held.over = this.cellOf(event, (cell) => cell === box || range.has(cell));
      view.draw();
    }
  }

  /** @param {PointerEvent} event @returns {void} */
  onUp(event) {
    const [point, { view, press }] = [this.pointOf(event), this];
    this.down.delete(event.pointerId);
    this.press = null;
    if (!press) return;
    const [moved, held, isTouch] = [
      distance(press.start, point),
      view.held,
      event.pointerType === "touch",
    ];
    const end = this.cellOf(event, (cell) => cell === held?.box || Boolean(held?.range.has(cell)));
    const carry = held?.range.get(end);
    const tile = view.zoom || view.fittingTile();
    const isQuick = isTouch && event.timeStamp - press.time < FLICK;
    const isFlick = isQuick && (tile < FINGER || moved < 1.5 * tile || !carry);
    if (press.box >= 0 && (moved < TAP || end === press.box)) {
      view.held = press.wasHeld ? null : held;
      view.draw();
    } else if (moved > SWIPE && (press.box < 0 || isFlick)) {
      this.play(directionOf(press.start, point));
    } else if (held) {
      this.play(carry ?? "");
    } else {
      const range = walkingRange(view.board);
      const steps = range.get(this.cellOf(event, (cell) => range.has(cell)));
      if (steps) this.play(steps);
    }
  }
}
