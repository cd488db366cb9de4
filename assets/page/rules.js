// The rules of the game, as `src/level/step.rs` has them. A cell is its index, row by row, and moves
// are LURD text.

export const DIRECTIONS = "lurd";
export const ARROWS = "<^>v";

/**
 * @typedef {object} Start
 * @property {string[]} rows They have the signs of XSB, and a wall all round the player.
 * @property {string[]} rules The lines of `src/level/rule_lines.rs`. A classic level has none.
 */
/**
 * What a move did.
 * @typedef {object} Made
 * @property {number} from Where the player was.
 * @property {number} end Where it left the box that it pushed, or else the player.
 * @property {boolean} pushes
 * @property {boolean} falls
 */

/** A position. */
export class Board {
  /** @param {Start} start */
  constructor({ rows, rules }) {
    this.isClassic = !rules.length;
    this.height = rows.length;
    this.width = Math.max(...rows.map((row) => row.length));
    const signs = [...rows.map((row) => row.padEnd(this.width)).join("")];
    this.walls = signs.map((sign) => sign === "#");
    this.targets = signs.map((sign) => ".*+".includes(sign));
    this.boxes = signs.map((sign) => "$*".includes(sign));
    this.player = signs.findIndex((sign) => "@+".includes(sign));
    /** What a step in each of `DIRECTIONS` adds to a cell. */
    this.offsets = [-1, -this.width, 1, this.width];
    /** The signs of a level file's tiles, and "" for plain floor. */
    this.floors = signs.map(() => "");
    this.boxColours = signs.map(() => 0);
    this.targetColours = signs.map(() => 0);
    /** The holes that have been filled, each with the colour of its box. @type {Map<number, number>} */
    this.filled = new Map();
    this.win = rules.join().match(/win=(\w+)/)?.[1] ?? "";
    for (const [, kind, row, column, value] of rules
      .join(" ")
      .matchAll(/(.)(\d+),(\d+)=([^ ;]+)/g)) {
      const cell = (Number(row) - 1) * this.width + Number(column) - 1;
      if (kind === "f") this.floors.splice(cell, value.length, ...value.replaceAll("i", "~"));
      else (kind === "b" ? this.boxColours : this.targetColours)[cell] = Number(value);
    }
    this.plates = [...signs.keys()].filter((cell) => /[a-d]/.test(this.floors[cell]));
    /** The cells that keep the level from being won. @type {Set<number>} */
    this.amiss = new Set();
    for (const cell of signs.keys()) this.review(cell);
    /** @type {Made[]} */
    this.past = [];
  }

  /** @param {string} letter @returns {number} */
  offset(letter) {
    return this.offsets[DIRECTIONS.indexOf(letter.toLowerCase())];
  }

  /** @param {number} cell @returns {boolean} */
  isPlaced(cell) {
    const isOwn = this.boxColours[cell] === this.targetColours[cell];
    return this.boxes[cell] && this.targets[cell] && isOwn;
  }

  /** @param {number} cell @returns {boolean} */
  isHole(cell) {
    return this.floors[cell] === "o" && !this.filled.has(cell);
  }

  /** @param {number} cell @param {number} player @returns {boolean} */
  isShutDoor(cell, player) {
    const sign = this.floors[cell];
    if (sign < "A" || sign > "D") return false;
    const own = this.plates.filter((plate) => this.floors[plate] === sign.toLowerCase());
    return own.some((plate) => !this.boxes[plate] && plate !== player);
  }

  /**
   * Where a step from a cell leaves the box that it pushes, or else the player. 0 if it is blocked.
   * @param {number} from @param {number} offset @returns {number}
   */
  endOf(from, offset) {
    /** @type {(cell: number, isBox: boolean) => boolean} */
    const admits = (cell, isBox) => {
      const sign = this.floors[cell];
      if (!sign) return this.walls[cell] === false;
      if (ARROWS.includes(sign)) return this.offsets[ARROWS.indexOf(sign)] === offset;
      // Doors stay as they were at the start of the move.
      return this.isHole(cell) ? isBox : !this.isShutDoor(cell, from);
    };
    let end = from + offset;
    const pushes = this.boxes[end];
    const goesOn = () => admits(end + offset, pushes) && !this.boxes[end + offset];
    if (!admits(end, false) || (pushes && !goesOn())) return 0;
    if (pushes) end += offset;
    while (this.floors[end] === "~" && goesOn()) end += offset;
    return end;
  }

  /**
   * Gives the move's letter, which is a capital if it pushed, or "" if the step is blocked.
   * @param {string} letter @returns {string}
   */
  step(letter) {
    const [from, offset] = [this.player, this.offset(letter)];
    const [end, pushes] = [this.endOf(from, offset), this.boxes[from + offset]];
    if (!end) return "";
    const falls = this.isHole(end);
    this.past.push({ from, end, pushes, falls });
    this.player = pushes ? from + offset : end;
    if (falls) this.filled.set(end, this.lift(this.player));
    else if (pushes) this.put(end, this.lift(this.player));
    return pushes ? letter.toUpperCase() : letter.toLowerCase();
  }

  /** Takes back the last move. @returns {void} */
  takeBack() {
    const made = this.past.pop();
    if (!made) return;
    if (made.falls) {
      this.put(this.player, this.filled.get(made.end) ?? 0);
      this.filled.delete(made.end);
    } else if (made.pushes) this.put(this.player, this.lift(made.end));
    this.player = made.from;
  }

  /** Takes a box off the board, and gives its colour. @param {number} cell @returns {number} */
  lift(cell) {
    this.boxes[cell] = false;
    this.review(cell);
    return this.boxColours[cell];
  }

  /** @param {number} cell @param {number} colour @returns {void} */
  put(cell, colour) {
    [this.boxes[cell], this.boxColours[cell]] = [true, colour];
    this.review(cell);
  }

  /** @param {number} cell @returns {void} */
  review(cell) {
    const counts = this.win === "boxes" ? this.boxes[cell] : this.targets[cell];
    if (counts && !this.isPlaced(cell)) this.amiss.add(cell);
    else this.amiss.delete(cell);
  }
}

/** @param {string} moves @returns {number} */
export function countPushes(moves) {
  return moves.replace(/[lurd]/g, "").length;
}

/** @param {string} moves @returns {string} */
export function score(moves) {
  return `${moves.length}/${countPushes(moves)}`;
}
