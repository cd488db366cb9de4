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
import { colouredBoxOf, floorOf, marksOnBox, marksOnTarget, spotOf } from "./rule_scene.js";
import { skinWallOf } from "./skin.js";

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
};

/** What lies under the pieces. @param {Board} board @param {number} cell @param {boolean} isFalling @returns {Stamp[]} */
export function groundOf(board, cell, isFalling) {
  const { walls, targets, width } = board;
  const [column, row] = [cell % width, Math.floor(cell / width)];
  if (walls[cell]) {
    if (art.skin) return [{ tile: skinWallOf(art.skin, board, cell) }];
    const tiles = [walls[cell + width] ? TILE.wall : TILE.face];
    if (column === 0 || !walls[cell - 1]) tiles.push(TILE.left);
    if (!walls[cell - width]) tiles.push(TILE.top);
    if (column === width - 1 || !walls[cell + 1]) tiles.push(TILE.right);
    return tiles.map((tile) => ({ tile }));
  }
  /** @type {Stamp[]} */
  const stamps = [{ tile: TILE.floor + ((row + column) % 2) }];
  const isInBadge = targets[cell] && /[<^>va-d]/.test(board.floors[cell]);
  if (board.floors[cell] && !isInBadge) stamps.push(floorOf(board, cell, isFalling));
  if (walls[cell - width] && !art.skin) stamps.push({ tile: TILE.shadow });
  if (targets[cell] && (art.skin || !board.targetColours[cell])) stamps.push({ tile: TILE.target });
  if (targets[cell] && !board.isClassic) stamps.push(...marksOnTarget(board, cell));
  return stamps;
}

/** A box that stands on a cell, or on none while it moves. @param {Board} board @param {number} colour @param {number} cell @returns {Stamp[]} */
export function boxOf(board, colour, cell) {
  const isPlaced = board.targets[cell] && board.targetColours[cell] === colour;
  const plain = [{ tile: TILE.box + (isPlaced ? 1 : 0) }];
  const own = !colour ? plain : art.skin ? [...plain, ...spotOf(colour)] : colouredBoxOf(colour);
  return board.isClassic || cell < 0 ? own : [...own, ...marksOnBox(board, colour, cell)];
}

/** @param {number} facing @param {boolean} isOnTarget @returns {Stamp[]} */
export function playerOf(facing, isOnTarget) {
  return [{ tile: art.skin && isOnTarget ? art.skin.playerOnTarget : TILE.player + facing }];
}
