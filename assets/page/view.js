// The board on a canvas, with the tiles of the editor.

import { Camera } from "./camera.js";

/** @typedef {import("./rules.js").Board} Board */
/** @typedef {{box: number, range: Map<number, string>, over: number}} Held */

/** The places of the tiles in the sheet, which is four tiles wide. */
const SPRITE = {
  floor: 0,
  wall: 2,
  face: 3,
  top: 4,
  left: 5,
  right: 6,
  shadow: 7,
  target: 8,
  box: 9,
  player: 12,
};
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
    /** The last move, and the part of it that is still to be shown. */
    this.slide = { offset: 0, pushes: false, left: 0 };
    /** @type {Held | null} */
    this.held = null;
    /** The sheet as SVG text, and as pixels for one size of tile. */
    this.art = "";
    this.sheet = { side: 0, pixels: document.createElement("canvas") };
    this.wanted = "";
    this.show(board);
  }

  /** @param {Board} board @returns {void} */
  show(board) {
    [this.board, this.held, this.mark, this.facing] = [board, null, null, 3];
    this.camera = new Camera(this.canvas, board);
    const pieces = [...board.walls.keys()].filter(
      (cell) => board.boxes[cell] || board.targets[cell],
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
    const { camera, board, slide } = this;
    const [to, from] = [
      camera.middleOf(board.player),
      camera.middleOf(board.player - slide.offset),
    ];
    camera.follow({
      x: to.x + (from.x - to.x) * slide.left,
      y: to.y + (from.y - to.y) * slide.left,
    });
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

  /** The sheet is drawn afresh for each size, so that it is crisp. The old one serves meanwhile. @param {number} side @returns {void} */
  prepareSheet(side) {
    const svg = this.art.replace(
      'width="256" height="256"',
      `width="${4 * side}" height="${4 * side}"`,
    );
    if (this.wanted === svg) return;
    this.wanted = svg;
    const image = new Image();
    image.onload = () => {
      if (this.wanted !== svg) return;
      const { pixels } = this.sheet;
      [pixels.width, pixels.height, this.sheet.side] = [4 * side, 4 * side, side];
      pixels.getContext("2d")?.drawImage(image, 0, 0);
      this.draw();
    };
    image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  }

  /** @param {number} cell @returns {number[]} */
  groundOf(cell) {
    const { walls, targets, width } = this.board;
    const [column, row] = [cell % width, Math.floor(cell / width)];
    if (!walls[cell]) {
      const shadow = walls[cell - width] ? [SPRITE.shadow] : [];
      return [
        SPRITE.floor + ((row + column) % 2),
        ...shadow,
        ...(targets[cell] ? [SPRITE.target] : []),
      ];
    }
    const sprites = [walls[cell + width] ? SPRITE.wall : SPRITE.face];
    if (column === 0 || !walls[cell - 1]) sprites.push(SPRITE.left);
    if (!walls[cell - width]) sprites.push(SPRITE.top);
    if (column === width - 1 || !walls[cell + 1]) sprites.push(SPRITE.right);
    return sprites;
  }

  /** @returns {void} */
  draw() {
    const { canvas, camera, board, held, mark, slide } = this;
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
    const [context, start] = [canvas.getContext("2d"), camera.corner()];
    const [side, x, y] = [camera.tile(), start.x, start.y].map((it) =>
      Math.round(it * devicePixelRatio),
    );
    this.prepareSheet(side);
    if (!context || !this.sheet.side) return;
    /** @type {(cell: number) => [number, number]} */
    const corner = (cell) => [
      x + (cell % board.width) * side,
      y + Math.floor(cell / board.width) * side,
    ];
    /** @type {(sprite: number, cell: number, lag?: number) => void} */
    const put = (sprite, cell, lag = 0) => {
      const [[left, top], [fromLeft, fromTop], size] = [
        corner(cell),
        corner(cell - slide.offset),
        this.sheet.side,
      ];
      const place = [
        Math.round(left + (fromLeft - left) * lag),
        Math.round(top + (fromTop - top) * lag),
      ];
      context.drawImage(
        this.sheet.pixels,
        (sprite % 4) * size,
        (sprite >> 2) * size,
        size,
        size,
        place[0],
        place[1],
        side,
        side,
      );
    };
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
    for (const cell of cells) for (const sprite of this.groundOf(cell)) put(sprite, cell);
    context.fillStyle = "#3d8bef59";
    for (const cell of held?.range.keys() ?? []) context.fillRect(...corner(cell), side, side);
    for (const cell of cells.filter((it) => board.boxes[it])) {
      const lag = slide.pushes && cell === board.player + slide.offset ? slide.left : 0;
      put(SPRITE.box + Number(board.targets[cell] && !lag), cell, lag);
    }
    put(SPRITE.player + this.facing, board.player, slide.left);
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
    if (held.range.has(held.over)) put(SPRITE.box + Number(board.targets[held.over]), held.over);
  }
}
