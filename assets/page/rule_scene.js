// The tiles for floors and colours. A page of classic levels leaves this module out.

import { art } from "./pack.js";

/** @typedef {import("./rules.js").Board} Board */
/** @typedef {import("./scene.js").Stamp} Stamp */

const RULE_TILE = {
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
const EASILY_HIDDEN = /[^~o]/;

/** @param {number} tile @param {number} colour @param {string} plain @returns {Stamp} */
function tinted(tile, colour, plain = "#eeb060") {
  return { tile, tint: colour ? art.colours[(colour - 1) % art.colours.length] : plain };
}

/** A colour's number, so that it can be told without seeing colour. @param {number} colour @param {number} right @param {number} down @param {number} size @returns {Stamp[]} */
function numberOf(colour, right, down, size) {
  const digits = [...String(colour || "")];
  const side = size * Math.min(1, 2.4 / digits.length);
  return digits.map((digit, place) => ({
    tile: RULE_TILE.digits + Number(digit),
    right: right + ((place - (digits.length - 1) / 2) * side) / 4,
    down,
    side,
  }));
}

/** @param {Board} board @param {number} cell @param {boolean} isFalling A box is still on its way into this hole. @returns {Stamp} */
export function floorOf(board, cell, isFalling) {
  const [sign, colour] = [board.floors[cell], board.filled.get(cell)];
  if (colour !== undefined && !isFalling) return tinted(RULE_TILE.filledHole, colour);
  const isOpen = "ABCD".includes(sign) && !board.isShutDoor(cell, board.player);
  return {
    tile: isOpen
      ? RULE_TILE.openDoors + "ABCD".indexOf(sign)
      : RULE_TILE.floors + FLOOR_SIGNS.indexOf(sign),
  };
}

/** A floor that a piece hides is shown again in the corner. @param {Board} board @param {number} cell @returns {Stamp[]} */
function floorBadge(board, cell) {
  const place = { right: -0.3, down: -0.3 };
  return [
    { tile: RULE_TILE.disc, ...place, side: 0.56 },
    { ...floorOf(board, cell, false), ...place, side: 0.38 },
  ];
}

/** @param {Board} board @param {number} cell @returns {Stamp[]} */
export function marksOnTarget(board, cell) {
  const colour = board.targetColours[cell];
  const own = colour
    ? [tinted(RULE_TILE.colouredTarget, colour), ...numberOf(colour, 0, 0, 1)]
    : [];
  return EASILY_HIDDEN.test(board.floors[cell]) ? [...own, ...floorBadge(board, cell)] : own;
}

/** @param {number} colour @returns {Stamp[]} */
export function colouredBoxOf(colour) {
  return [tinted(RULE_TILE.colouredBox, colour), ...numberOf(colour, 0, -1 / 16, 1)];
}

/** A colour on a box of a skin. @param {number} colour @returns {Stamp[]} */
export function spotOf(colour) {
  return [{ ...tinted(RULE_TILE.disc, colour), side: 0.72 }, ...numberOf(colour, 0, 0, 0.72)];
}

/** What a box of this colour hides on a cell, or that it is placed. @param {Board} board @param {number} colour @param {number} cell @returns {Stamp[]} */
export function marksOnBox(board, colour, cell) {
  const stamps = /[^o]/.test(board.floors[cell]) ? floorBadge(board, cell) : [];
  const other = board.targetColours[cell];
  if (board.targets[cell] && other !== colour) {
    const badge = { ...tinted(RULE_TILE.disc, other, "#1b9e6a"), right: 0.3, down: 0.3, side: 0.5 };
    stamps.push(badge, ...numberOf(other, 0.3, 0.3, 0.5));
  } else if (board.targets[cell] && colour) stamps.push({ tile: RULE_TILE.tick });
  return stamps;
}

/** @param {number} side @param {string} tint @param {(context: CanvasRenderingContext2D) => void} drawTile @returns {HTMLCanvasElement} */
export function tintedCopy(side, tint, drawTile) {
  const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
  const context = canvas.getContext("2d");
  if (context) {
    context.fillStyle = tint;
    context.fillRect(0, 0, side, side);
    for (const blend of /** @type {const} */ (["multiply", "destination-in"])) {
      context.globalCompositeOperation = blend;
      drawTile(context);
    }
  }
  return canvas;
}
