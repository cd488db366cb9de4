// The rules of the game. A cell is its index, row by row, and moves are LURD text.

export const DIRECTIONS = "lurd";

/** A position. Its rows have the signs of XSB, and a wall all round the player. */
export class Board {
  /** @param {string[]} rows */
  constructor(rows) {
    this.height = rows.length;
    this.width = Math.max(...rows.map((row) => row.length));
    const signs = [...rows.map((row) => row.padEnd(this.width)).join("")];
    this.walls = signs.map((sign) => sign === "#");
    this.targets = signs.map((sign) => ".*+".includes(sign));
    this.boxes = signs.map((sign) => "$*".includes(sign));
    this.player = signs.findIndex((sign) => "@+".includes(sign));
    /** What a step in each of `DIRECTIONS` adds to a cell. */
    this.offsets = [-1, -this.width, 1, this.width];
  }

  /** @param {string} letter @returns {number} */
  offset(letter) {
    return this.offsets[DIRECTIONS.indexOf(letter.toLowerCase())];
  }

  /** @param {number} cell @returns {boolean} */
  isFree(cell) {
    return this.walls[cell] === false && !this.boxes[cell];
  }

  /** @returns {number} */
  unplaced() {
    return this.boxes.filter((hasBox, cell) => hasBox && !this.targets[cell]).length;
  }

  /**
   * Gives the move's letter, which is a capital if it pushed, or "" if the step is blocked.
   * @param {string} letter @returns {string}
   */
  step(letter) {
    const ahead = this.player + this.offset(letter);
    const beyond = ahead + this.offset(letter);
    const pushes = this.boxes[ahead];
    if (!this.isFree(pushes ? beyond : ahead)) return "";
    if (pushes) [this.boxes[ahead], this.boxes[beyond]] = [false, true];
    this.player = ahead;
    return pushes ? letter.toUpperCase() : letter.toLowerCase();
  }

  /** @param {string} move @returns {void} */
  takeBack(move) {
    const ahead = this.player + this.offset(move);
    if (countPushes(move)) [this.boxes[ahead], this.boxes[this.player]] = [false, true];
    this.player -= this.offset(move);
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

/** A board being played. A turn is what one key, tap or drag did, and is undone as a whole. */
export class Game {
  /** @param {string[]} rows */
  constructor(rows) {
    this.board = new Board(rows);
    /** @type {string[]} */
    this.done = [];
    /** The next turn to redo is the last. @type {string[]} */
    this.undone = [];
    /** A level that starts solved is won only after a push. */
    this.isWon = false;
    /** How many turns the last thing that was done, if it was a restart, took back. */
    this.restarted = 0;
  }

  /** @returns {string} */
  moves() {
    return this.done.join("");
  }

  /**
   * Takes these steps as one turn, until one is blocked or wins. Gives the moves that were made.
   * @param {string} steps @returns {string}
   */
  play(steps) {
    let turn = "";
    for (const letter of steps) {
      const move = this.isWon ? "" : this.board.step(letter);
      if (!move) break;
      turn += move;
      const box = this.board.player + this.board.offset(move);
      this.isWon = countPushes(move) > 0 && this.board.targets[box] && !this.board.unplaced();
    }
    if (!turn) return "";
    this.done.push(turn);
    this.restarted = 0;
    if (this.undone.pop() !== turn) this.undone = [];
    return turn;
  }

  /** Makes the last two turns one. @returns {void} */
  joinTurns() {
    this.done.push(this.done.splice(-2).join(""));
  }

  /** Gives the moves that were taken back. @returns {string} */
  undo() {
    const turn = this.done.pop() ?? "";
    for (const move of [...turn].reverse()) this.board.takeBack(move);
    if (turn) this.undone.push(turn);
    this.isWon = false;
    return turn;
  }

  /** The turns that a restart has just taken back, in their order. @returns {string[]} */
  restartedTurns() {
    return this.undone.slice(this.undone.length - this.restarted).reverse();
  }

  /** Takes back a restart that has just been made. @returns {void} */
  undoRestart() {
    for (const turn of this.restartedTurns()) this.play(turn);
  }

  /** @returns {void} */
  restart() {
    this.restarted = this.done.length || this.restarted;
    while (this.done.length) this.undo();
  }
}
