// The board on a canvas, with the tiles of the editor.

import { Camera } from "./camera.js";
import { boxOf, groundOf, playerOf } from "./scene.js";
import { Sheet } from "./sheet.js";

/** @typedef {import("./scene.js").Stamp} Stamp */
/** @typedef {import("./rules.js").Board} Board */
/** @typedef {{box: number, range: Map<number, string>, over: number}} Held */

/** How long a cell is marked after a tap that did nothing, in milliseconds. */
const FLASH = 600;

export class View {
  /** @param {HTMLCanvasElement} canvas @param {Board} board */
  constructor(canvas, board) {
    this.canvas = canvas;
    this.board = board;
    /** For each cell, whether it is drawn. Floor that is walled off from every piece is not. @type {boolean[]} */
    this.isInside = [];
    this.camera = new Camera(canvas, board);
    /** Whether the camera goes with the moves that are being shown. Looking around ends that. */
    this.isFollowing = true;
    /** @type {{cell: number, isPlayer: boolean} | null} */
    this.mark = null;
    this.facing = 3;
    /** The part of the board's last move that is still to be shown. */
    this.lag = 0;
    /** @type {Held | null} */
    this.held = null;
    this.sheet = new Sheet(() => this.draw());
    this.show(board);
  }

  /** @param {Board} board @returns {void} */
  show(board) {
    [this.board, this.held, this.mark, this.facing] = [board, null, null, 3];
    this.camera = new Camera(this.canvas, board);
    const pieces = [...board.walls.keys()].filter(
      (cell) => board.boxes[cell] || board.targets[cell] || board.floors[cell],
    );
    const inside = new Set([board.player, ...pieces]);
    for (const cell of inside) {
      for (const next of board.offsets.map((offset) => cell + offset)) {
        const wraps = Math.abs((next % board.width) - (cell % board.width)) > 1;
        if (board.walls[next] === false && !wraps) inside.add(next);
      }
    }
    this.isInside = board.walls.map((isWall, cell) => isWall || inside.has(cell));
  }

  /** Brings the player, as they are drawn, into view. @returns {void} */
  follow() {
    const { camera, board, lag } = this;
    const to = camera.middleOf(board.player);
    const from = camera.middleOf(board.past.at(-1)?.from ?? board.player);
    camera.follow({ x: to.x + (from.x - to.x) * lag, y: to.y + (from.y - to.y) * lag });
  }

  /** Shows for a moment where a tap that did nothing fell. @param {number} cell @param {boolean} isPlayer @returns {void} */
  flash(cell, isPlayer) {
    const mark = { cell, isPlayer };
    this.mark = cell < 0 ? null : mark;
    setTimeout(() => {
      if (this.mark === mark) this.mark = null;
      this.draw();
    }, FLASH);
  }

  /** @returns {void} */
  draw() {
    const { canvas, camera, board, held, mark, lag } = this;
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
    const [context, start] = [canvas.getContext("2d"), camera.corner()];
    const [side, x, y] = [camera.tile(), start.x, start.y].map((it) =>
      Math.round(it * devicePixelRatio),
    );
    this.sheet.prepare(side);
    if (!context || !this.sheet.side) return;
    /** @type {(cell: number) => [number, number]} */
    const corner = (cell) => [
      x + (cell % board.width) * side,
      y + Math.floor(cell / board.width) * side,
    ];
    /** @type {(stamps: Stamp[], cell: number, from?: number, lag?: number, scale?: number) => void} */
    const put = (stamps, cell, from = cell, lag = 0, scale = 1) => {
      const [to, start] = [corner(cell), corner(from)];
      for (const stamp of stamps) {
        const size = (stamp.side ?? 1) * scale;
        const [left, top] = [stamp.right ?? 0, stamp.down ?? 0].map((shift, axis) => {
          const within = shift * scale + (1 - size) / 2;
          return Math.round(to[axis] + (start[axis] - to[axis]) * lag + within * side);
        });
        this.sheet.draw(context, stamp, left, top, size * side);
      }
    };
    const made = lag ? board.past.at(-1) : undefined;
    const moving = made?.pushes ? made.end : -1;
    const cells = [...board.walls.keys()].filter((cell) => {
      const [left, top] = corner(cell);
      return (
        this.isInside[cell] &&
        left > -side &&
        top > -side &&
        left < canvas.width &&
        top < canvas.height
      );
    });
    for (const cell of cells)
      put(groundOf(board, cell, made?.falls === true && cell === moving), cell);
    context.fillStyle = "#3d8bef59";
    for (const cell of held?.range.keys() ?? []) context.fillRect(...corner(cell), side, side);
    for (const cell of cells.filter((it) => board.boxes[it] && it !== moving))
      put(boxOf(board, board.boxColours[cell], cell), cell);
    if (made?.falls) {
      // It gets to the hole in the first half of the move, and sinks in the second.
      const stamps = boxOf(board, board.filled.get(moving) ?? 0, -1);
      put(stamps, moving, board.player, Math.max(0, 2 * lag - 1), Math.min(1, 0.4 + 1.2 * lag));
    } else if (made?.pushes)
      put(boxOf(board, board.boxColours[moving], -1), moving, board.player, lag);
    put(playerOf(this.facing, board.targets[board.player] && !lag), board.player, made?.from, lag);
    context.lineWidth = Math.max(2 * devicePixelRatio, side / 14);
    if (mark) {
      // It is wide enough to be seen round a finger.
      const [left, top] = corner(mark.cell);
      context.strokeStyle = mark.isPlayer ? "#3d8bef" : "#e5484d";
      context.strokeRect(left, top, side, side);
      context.arc(
        left + side / 2,
        top + side / 2,
        Math.max(0.8 * side, 26 * devicePixelRatio),
        0,
        7,
      );
      context.stroke();
    }
    if (!held) return;
    context.strokeStyle = "#3d8bef";
    context.strokeRect(...corner(held.box), side, side);
    context.globalAlpha = 0.65;
    if (held.range.has(held.over))
      put(boxOf(board, board.boxColours[held.box], held.over), held.over);
  }
}
