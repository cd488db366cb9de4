// The tiles as pixels. They are drawn afresh for each size, so that they are crisp.

import { art } from "./pack.js";
import { tintedCopy } from "./rule_scene.js";
import { loadSkin } from "./skin.js";

/** @typedef {import("./scene.js").Stamp} Stamp */

export class Sheet {
  /** @param {() => void} onReady It is called when there are new pixels. */
  constructor(onReady) {
    this.onReady = onReady;
    /** The style sheet of the theme. */
    this.style = "";
    /** That of a tile in `pixels`, which is four tiles wide. 0 until there are any. */
    this.side = 0;
    this.pixels = document.createElement("canvas");
    /** Single tiles, by their place and tint. @type {Map<string, HTMLCanvasElement>} */
    this.tinted = new Map();
    this.wanted = "";
  }

  /** The old pixels serve until these are ready. @param {number} side @returns {void} */
  prepare(side) {
    const [width, height] = [4 * side, art.rows * side];
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 256 ${64 * art.rows}" width="${width}" height="${height}"><style>${this.style}</style>${art.tiles}</svg>`;
    if (this.wanted === svg) return;
    this.wanted = svg;
    const image = new Image();
    image.onload = async () => {
      const paintSkin = art.skin && (await loadSkin(art.skin));
      if (this.wanted !== svg) return;
      [this.pixels.width, this.pixels.height, this.side] = [width, height, side];
      this.pixels.getContext("2d")?.drawImage(image, 0, 0);
      paintSkin?.(this.pixels);
      this.tinted.clear();
      this.onReady();
    };
    image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  }

  /** @param {CanvasRenderingContext2D} context @param {Stamp} stamp @param {number} left @param {number} top @param {number} side @returns {void} */
  draw(context, { tile, tint }, left, top, side) {
    const size = this.side;
    const [x, y] = [(tile % 4) * size, (tile >> 2) * size];
    if (tint) context.drawImage(this.tintedTile(tile, tint), left, top, side, side);
    else context.drawImage(this.pixels, x, y, size, size, left, top, side, side);
  }

  /** @param {number} tile @param {string} tint @returns {HTMLCanvasElement} */
  tintedTile(tile, tint) {
    const { side, tinted } = this;
    const canvas =
      tinted.get(tile + tint) ??
      tintedCopy(side, tint, (it) => this.draw(it, { tile }, 0, 0, side));
    tinted.set(tile + tint, canvas);
    return canvas;
  }
}
