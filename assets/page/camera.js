// Which part of the board is on the canvas, and how large.

/** @typedef {{x: number, y: number}} Point */

const LARGEST_TILE = 96;
/** A zoom that comes back to where it began may be off by so much. */
const ROUNDING = 1e-6;
/** A finger can pick out a tile of this many CSS pixels. */
export const FINGER = 30;

export class Camera {
  /** @param {HTMLCanvasElement} canvas @param {{width: number, height: number}} size The board's, in cells. */
  constructor(canvas, { width, height }) {
    this.canvas = canvas;
    this.width = width;
    this.height = height;
    /** The tile's side in CSS pixels that the player has asked for. The whole board may need no less. */
    this.zoom = 0;
    /** The point of the board, in cells, that is to be at the middle of the canvas. */
    this.centre = { x: 0, y: 0 };
  }

  /** The tile with which all of the board fits. @returns {number} */
  fittingTile() {
    const { clientWidth, clientHeight } = this.canvas;
    return Math.min(clientWidth / this.width, clientHeight / this.height, LARGEST_TILE);
  }

  /** @returns {boolean} */
  isZoomed() {
    return this.zoom > this.fittingTile() + ROUNDING;
  }

  /** The tile's side before it is rounded. @returns {number} */
  wantedTile() {
    return Math.max(this.zoom, this.fittingTile());
  }

  /** In CSS pixels. It is a whole number of the screen's own, so that tiles meet. @returns {number} */
  tile() {
    return (
      Math.max(1, Math.floor(this.wantedTile() * devicePixelRatio + ROUNDING)) / devicePixelRatio
    );
  }

  /** Where the board's corner is on the canvas, in CSS pixels. @returns {Point} */
  corner() {
    const tile = this.tile();
    /** @type {(room: number, cells: number, centre: number) => number} */
    const start = (room, cells, centre) => {
      const spare = room - cells * tile;
      return spare >= 0 ? spare / 2 : Math.min(0, Math.max(spare, room / 2 - centre * tile));
    };
    const x = start(this.canvas.clientWidth, this.width, this.centre.x);
    return { x, y: start(this.canvas.clientHeight, this.height, this.centre.y) };
  }

  /** A point of the canvas, in cells from the board's corner. @param {Point} point @returns {Point} */
  onBoard(point) {
    const { x, y } = this.corner();
    return { x: (point.x - x) / this.tile(), y: (point.y - y) / this.tile() };
  }

  /** The cell under a point of the canvas, or -1. @param {Point} point @returns {number} */
  cellAt(point) {
    const { x, y } = this.onBoard(point);
    const isOnBoard = x >= 0 && y >= 0 && x < this.width && y < this.height;
    return isOnBoard ? Math.floor(y) * this.width + Math.floor(x) : -1;
  }

  /** The middle of a cell, in cells. @param {number} cell @returns {Point} */
  middleOf(cell) {
    return { x: (cell % this.width) + 0.5, y: Math.floor(cell / this.width) + 0.5 };
  }

  /** @param {number} cell @returns {boolean} */
  shows(cell) {
    const [{ x, y }, first] = [this.middleOf(cell), this.onBoard({ x: 0, y: 0 })];
    const last = this.onBoard({ x: this.canvas.clientWidth, y: this.canvas.clientHeight });
    return x >= first.x && y >= first.y && x <= last.x && y <= last.y;
  }

  /**
   * Zooms by `factor`, and brings the point of the board that was at `from` to `to`.
   * @param {number} factor @param {Point} from @param {Point} to @returns {void}
   */
  pinch(factor, from, to) {
    const grip = this.onBoard(from);
    this.zoom = Math.min(this.wantedTile() * factor, LARGEST_TILE);
    if (!this.isZoomed()) this.zoom = 0;
    this.centre = {
      x: grip.x + (this.canvas.clientWidth / 2 - to.x) / this.tile(),
      y: grip.y + (this.canvas.clientHeight / 2 - to.y) / this.tile(),
    };
  }

  /** Scrolls so that a point of the board is not near an edge of the canvas. @param {Point} point @returns {void} */
  follow(point) {
    const { clientWidth, clientHeight } = this.canvas;
    const { x, y } = this.onBoard({ x: clientWidth / 2, y: clientHeight / 2 });
    /** @type {(centre: number, wanted: number, room: number) => number} */
    const near = (centre, wanted, room) => {
      const slack = Math.max(0, room / 2 / this.tile() - 3);
      return Math.min(wanted + slack, Math.max(wanted - slack, centre));
    };
    this.centre = { x: near(x, point.x, clientWidth), y: near(y, point.y, clientHeight) };
  }
}
