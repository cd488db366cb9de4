// Which tiles make up each cell, as `src/picture/scene.rs` has it.

/** @typedef {import("./rules.js").Board} Board */
/**
 * A tile as it is to be drawn in a cell.
 * @typedef {object} Stamp
 * @property {number} tile Its place in the sheet.
 * @property {string} [tint] Its colours are multiplied by this.
 * @property {number} [right] How far its middle is from the cell's, in cells.
 * @property {number} [down]
 * @property {number} [side] In cells.
 */

import { art } from "./pack.js";

const TILE = {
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
  floors: 16,
  openDoors: 30,
  filledHole: 34,
  colouredBox: 35,
  colouredTarget: 36,
  tick: 37,
  disc: 38,
  digits: 39,
};
const FLOOR_SIGNS = "~o<^>vabcdABCD";

/** @param {number} tile @param {number} colour @param {string} plain @returns {Stamp} */
function tinted(tile, colour, plain = "#eeb060") {
  return { tile, tint: colour ? art.colours[(colour - 1) % art.colours.length] : plain };
}

/** A colour's number, so that it can be told without seeing colour. @param {number} colour @param {number} right @param {number} down @param {number} size @returns {Stamp[]} */
function numberOf(colour, right, down, size) {
  const digits = [...String(colour || "")];
  const side = size * Math.min(1, 2.4 / digits.length);
  return digits.map((digit, place) => ({
    tile: TILE.digits + Number(digit),
    right: right + ((place - (digits.length - 1) / 2) * side) / 4,
    down,
    side,
  }));
}

/** @param {Board} board @param {number} cell @param {boolean} isFalling A box is still on its way into this hole. @returns {Stamp} */
function floorOf(board, cell, isFalling) {
  const [sign, colour] = [board.floors[cell], board.filled.get(cell)];
  if (colour !== undefined && !isFalling) return tinted(TILE.filledHole, colour);
  const isOpen = "ABCD".includes(sign) && !board.isShutDoor(cell, board.player);
  return {
    tile: isOpen ? TILE.openDoors + "ABCD".indexOf(sign) : TILE.floors + FLOOR_SIGNS.indexOf(sign),
  };
}

/** What lies under the pieces. @param {Board} board @param {number} cell @param {boolean} isFalling @returns {Stamp[]} */
export function groundOf(board, cell, isFalling) {
  const { walls, targets, width } = board;
  const [column, row] = [cell % width, Math.floor(cell / width)];
  if (walls[cell]) {
    const tiles = [walls[cell + width] ? TILE.wall : TILE.face];
    if (column === 0 || !walls[cell - 1]) tiles.push(TILE.left);
    if (!walls[cell - width]) tiles.push(TILE.top);
    if (column === width - 1 || !walls[cell + 1]) tiles.push(TILE.right);
    return tiles.map((tile) => ({ tile }));
  }
  /** @type {Stamp[]} */
  const stamps = [{ tile: TILE.floor + ((row + column) % 2) }];
  const colour = board.targetColours[cell];
  if (board.floors[cell]) stamps.push(floorOf(board, cell, isFalling));
  if (walls[cell - width]) stamps.push({ tile: TILE.shadow });
  if (colour) stamps.push(tinted(TILE.colouredTarget, colour), ...numberOf(colour, 0, 0, 1));
  else if (targets[cell]) stamps.push({ tile: TILE.target });
  return stamps;
}

/** A box that stands on a cell, or on none while it moves. @param {Board} board @param {number} colour @param {number} cell @returns {Stamp[]} */
export function boxOf(board, colour, cell) {
  const [isTarget, other] = [board.targets[cell], board.targetColours[cell]];
  const isPlaced = isTarget && other === colour;
  const stamps = colour
    ? [tinted(TILE.colouredBox, colour), ...numberOf(colour, 0, -1 / 16, 1)]
    : [{ tile: TILE.box + (isPlaced ? 1 : 0) }];
  if (colour && isPlaced) stamps.push({ tile: TILE.tick });
  // The box hides a target that is not its own.
  if (isTarget && !isPlaced) {
    const badge = { ...tinted(TILE.disc, other, "#1b9e6a"), right: 0.3, down: 0.3, side: 0.5 };
    stamps.push(badge, ...numberOf(other, 0.3, 0.3, 0.5));
  }
  return stamps;
}

/** @param {number} facing @returns {Stamp[]} */
export function playerOf(facing) {
  return [{ tile: TILE.player + facing }];
}
