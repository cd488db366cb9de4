// The board on a canvas, with the tiles of the editor.

/** @typedef {import("./rules.js").Board} Board */
/** @typedef {{x: number, y: number}} Point */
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
const LARGEST_TILE = 72;
/** A finger can pick out a tile of this many CSS pixels. */
export const FINGER = 30;

export class View {
  /** @param {HTMLCanvasElement} canvas @param {Board} board */
  constructor(canvas, board) {
    this.canvas = canvas;
    this.board = board;
    /** For each cell, whether it is drawn. Floor that is walled off from every piece is not. @type {boolean[]} */
    this.isInside = [];
    /** The tile's side in CSS pixels if the player has zoomed in, and else 0. */
    this.zoom = 0;
    /** The point of the board, in cells, that is at the middle of the canvas while zoomed in. */
    this.centre = { x: 0, y: 0 };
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
    [this.board, this.held, this.zoom, this.facing] = [board, null, 0, 3];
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

  /** The tile with which all of the board fits. @returns {number} */
  fittingTile() {
    const { clientWidth, clientHeight } = this.canvas;
    return Math.min(clientWidth / this.board.width, clientHeight / this.board.height, LARGEST_TILE);
  }

  /** The tile's side and the board's corner, in the canvas's own pixels. @returns {{side: number} & Point} */
  placement() {
    const side = Math.max(1, Math.floor((this.zoom || this.fittingTile()) * devicePixelRatio));
    /** @type {(room: number, cells: number, centre: number) => number} */
    const start = (room, cells, centre) => {
      const spare = room * devicePixelRatio - cells * side;
      const wanted = (room * devicePixelRatio) / 2 - centre * side;
      return Math.round(spare >= 0 ? spare / 2 : Math.min(0, Math.max(spare, wanted)));
    };
    const x = start(this.canvas.clientWidth, this.board.width, this.centre.x);
    return { side, x, y: start(this.canvas.clientHeight, this.board.height, this.centre.y) };
  }

  /** A point of the canvas, in cells from the board's corner. @param {Point} point @returns {Point} */
  onBoard(point) {
    const { side, x, y } = this.placement();
    return {
      x: (point.x * devicePixelRatio - x) / side,
      y: (point.y * devicePixelRatio - y) / side,
    };
  }

  /** The middle of a cell, in cells. @param {number} cell @returns {Point} */
  middleOf(cell) {
    return { x: (cell % this.board.width) + 0.5, y: Math.floor(cell / this.board.width) + 0.5 };
  }

  /**
   * The cell at a point if it `suits`, or else the nearest that does within `reach` pixels, or else -1.
   * @param {Point} point @param {number} reach @param {(cell: number) => boolean} suits @returns {number}
   */
  cellNear(point, reach, suits) {
    const at = this.onBoard(point);
    const cells = (reach * devicePixelRatio) / this.placement().side;
    /** @type {(cell: number) => number} */
    const distance = (cell) =>
      Math.max(Math.abs(this.middleOf(cell).x - at.x), Math.abs(this.middleOf(cell).y - at.y));
    const near = [...this.board.walls.keys()].filter(
      (cell) => suits(cell) && distance(cell) <= Math.max(0.5, cells),
    );
    return near.sort((a, b) => distance(a) - distance(b))[0] ?? -1;
  }

  /**
   * Zooms by `factor`, and brings the point of the board that was at `from` to `to`.
   * @param {number} factor @param {Point} from @param {Point} to @returns {void}
   */
  pinch(factor, from, to) {
    const grip = this.onBoard(from);
    const tile = Math.min((this.zoom || this.fittingTile()) * factor, LARGEST_TILE);
    this.zoom = tile > this.fittingTile() ? tile : 0;
    const side = this.placement().side / devicePixelRatio;
    const { clientWidth, clientHeight } = this.canvas;
    this.centre = {
      x: grip.x + (clientWidth / 2 - to.x) / side,
      y: grip.y + (clientHeight / 2 - to.y) / side,
    };
  }

  /** Scrolls so that the player is not near an edge of the canvas. @returns {void} */
  follow() {
    const player = this.middleOf(this.board.player);
    /** @type {(centre: number, wanted: number, room: number) => number} */
    const near = (centre, wanted, room) => {
      const slack = Math.max(0, room / 2 / (this.zoom || 1) - 3);
      return Math.min(wanted + slack, Math.max(wanted - slack, centre));
    };
    const x = near(this.centre.x, player.x, this.canvas.clientWidth);
    this.centre = { x, y: near(this.centre.y, player.y, this.canvas.clientHeight) };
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
    const { canvas, board, held, slide } = this;
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
    const [context, { side, x, y }] = [canvas.getContext("2d"), this.placement()];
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
    if (!held) return;
    [context.strokeStyle, context.lineWidth] = ["#3d8bef", Math.max(2, side / 14)];
    context.strokeRect(...corner(held.box), side, side);
    context.globalAlpha = 0.65;
    if (held.range.has(held.over)) put(SPRITE.box + Number(board.targets[held.over]), held.over);
  }
}
