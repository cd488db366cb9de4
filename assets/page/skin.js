// The author's own art. A page with the built-in art leaves this module out.

/** @typedef {import("./rules.js").Board} Board */
/**
 * The sheet that the editor draws from, with its floors left empty.
 * @typedef {object} Skin
 * @property {string} url
 * @property {boolean} isPixelArt
 * @property {number[]} walls The forms of `src/picture/wall.rs`, in the order of their tiles.
 * @property {number} firstWall
 * @property {number} playerOnTarget
 */

/** @param {Skin} skin @param {Board} board @param {number} cell @returns {number} */
export function skinWallOf(skin, { walls, width, offsets }, cell) {
  /** @type {(offset: number) => number} */
  const wallAt = (offset) =>
    Number(
      walls[cell + offset] === true && Math.abs(((cell + offset) % width) - (cell % width)) < 2,
    );
  let form = 0;
  offsets.forEach((offset, side) => {
    const next = offsets[(side + 1) % 4];
    const corner = wallAt(offset) & wallAt(next) & wallAt(offset + next);
    form |= (wallAt(offset) << side) | (corner << (4 + side));
  });
  return skin.firstWall + skin.walls.indexOf(form);
}

/** @type {HTMLImageElement | undefined} */
let skinImage;

/** Gives what paints the skin on a sheet of any size. @param {Skin} skin @returns {Promise<(sheet: HTMLCanvasElement) => void>} */
export async function loadSkin(skin) {
  skinImage ??= Object.assign(new Image(), { src: skin.url });
  const image = skinImage;
  await image.decode();
  return (sheet) => {
    const [own, side] = [image.width / 4, sheet.width / 4];
    const tile = Object.assign(document.createElement("canvas"), { width: own, height: own });
    const [one, all] = [tile.getContext("2d"), sheet.getContext("2d")];
    if (!one || !all) return;
    all.imageSmoothingEnabled = !skin.isPixelArt || side < own;
    all.imageSmoothingQuality = "high";
    // Each is scaled by itself, or its neighbours would bleed into it.
    for (let place = 0; place < (4 * image.height) / own; place++) {
      const [column, row] = [place % 4, place >> 2];
      one.clearRect(0, 0, own, own);
      one.drawImage(image, -column * own, -row * own);
      all.drawImage(tile, column * side, row * side, side, side);
    }
  };
}
