// A page in the author's own art, beside the picture that `render` draws.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { boxwright, folder, open, PHONE, press, publish, scoreOn, square } from "./support.js";

const ROWS = ["#####", "#@$.#", "##--#", "##-##", "#####"];

/** Each tile is of its own colour. @returns {string} */
function flatSkin() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 32, height: 32 });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  for (let tile = 0; tile < 16; tile++) {
    context.fillStyle = `rgb(${tile * 16} 90 200)`;
    context.fillRect((tile % 4) * 8, (tile >> 2) * 8, 8, 8);
  }
  return canvas.toDataURL().split(",")[1];
}

/** @param {{png: Buffer, points: {x: number, y: number}[]}} picture @param {import("playwright-core").Page} page @returns {Promise<string[]>} */
function coloursAt({ png, points }, page) {
  return page.evaluate(
    async ([data, points]) => {
      const image = Object.assign(new Image(), { src: `data:image/png;base64,${data}` });
      await image.decode();
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context?.drawImage(image, 0, 0);
      return points.map(({ x, y }) => String(context?.getImageData(x, y, 1, 1).data));
    },
    /** @type {const} */ ([png.toString("base64"), points]),
  );
}

test("a page shows its skin as a picture does, quarter by quarter, and can be won", async () => {
  const blank = await open("about:blank");
  writeFileSync(join(folder, "skin.png"), await blank.evaluate(flatSkin), "base64");
  const page = await open(publish("skin", { levels: [{ rows: ROWS }] }, "--skin skin.png"), PHONE);
  boxwright("render skin.json level.png --skin skin.png --tile 8");
  const player = await square(page, 1, 1);
  const side = player.tile;
  const quarters = Array.from({ length: 100 }, (_, it) => [it % 10, Math.floor(it / 10)]);
  const shown = {
    png: await page.screenshot({ scale: "css" }),
    points: quarters.map(([x, y]) => ({
      x: player.x + (x / 2 - 1.25) * side,
      y: player.y + (y / 2 - 1.25) * side,
    })),
  };
  const drawn = {
    png: readFileSync(join(folder, "level.png")),
    points: quarters.map(([x, y]) => ({ x: 4 * x + 2, y: 4 * y + 2 })),
  };
  assert.deepEqual(await coloursAt(shown, blank), await coloursAt(drawn, blank));
  await press(page, "r");
  assert.match(await scoreOn(page), /^Solved/);
});
