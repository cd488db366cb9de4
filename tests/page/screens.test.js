// Every control is in reach at every size, in Chromium. With SCREENSHOTS=FOLDER it leaves pictures.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { canvasOn, largeLevel, open, press, publish, ROOM, square } from "./support.js";

/** @typedef {import("playwright-core").Page} Page */

const SIZES = [
  [320, 568],
  [360, 740],
  [540, 300],
  [640, 300],
  [844, 390],
  [1280, 800],
];
const LARGE_TEXT = `addEventListener("DOMContentLoaded", () => { document.documentElement.style.fontSize = "150%"; });`;
const long = {
  title: "A title that goes on ".repeat(5),
  author: "Al",
  notes: "Credits. ".repeat(90),
};
const level = { ...largeLevel(["", "", "-@-$."]), ...long, solution: "rR" };
const address = publish("screens", { ...long, levels: [level, ROOM] }, "--solutions");

/** The controls that cannot be brought whole under a finger, and the texts that are cut. @param {Page} page @returns {Promise<string[]>} */
function outOfReach(page) {
  return page.evaluate(() =>
    [...document.querySelectorAll("button, input, #score, .text, #panel, nav")]
      .filter((it) => it.checkVisibility({ visibilityProperty: true }))
      .filter((it) => {
        const isCut = it.scrollWidth > it.clientWidth + 1;
        if (it.matches(".text, #panel, nav")) return isCut;
        it.scrollIntoView({ block: "nearest" });
        const { left, right, top, height } = it.getBoundingClientRect();
        const isHit = [left + 4, right - 4].every((x) =>
          it.contains(document.elementFromPoint(x, Math.min(top + height / 2, innerHeight))),
        );
        return isCut || !isHit || (height < 36 && it.id !== "score");
      })
      .map((it) => it.id || it.outerHTML),
  );
}

for (const [width, height] of SIZES) {
  test(`at ${width} by ${height} every control is in reach`, async () => {
    for (const [locale, script] of [
      ["en", ""],
      ["fr", ""],
      ["ru", LARGE_TEXT],
    ]) {
      const page = await open(
        address,
        { viewport: { width, height }, hasTouch: true, locale },
        script,
      );
      /** @type {(name: string) => Promise<void>} */
      const check = async (name) => {
        const { SCREENSHOTS } = process.env;
        if (SCREENSHOTS)
          await page.screenshot({ path: join(SCREENSHOTS, `${width}-${locale}-${name}.png`) });
        assert.deepEqual(await outOfReach(page), [], `${locale}, ${name}`);
      };
      const room = await canvasOn(page);
      assert(room.width * room.height > (script ? 0.35 : 0.5) * width * height, locale);
      await check("start");
      await press(page, "rr");
      await page.locator("#save").click();
      if (!script) assert.deepEqual(await canvasOn(page), room, "the board stays where it is");
      await check("won");
      if (await page.locator("#list").isVisible()) await page.locator("#list").click();
      await check("list");
      await page.close();
    }
  });
}

test("long credits and titles scroll by key, and the player stays", async () => {
  const page = await open(address, { viewport: { width: 320, height: 568 } });
  const before = await square(page, 3, 2);
  for (const id of ["heading", "words"]) {
    await page.locator(`#${id}`).press("ArrowDown");
    await page.waitForFunction((id) => document.getElementById(id)?.scrollTop, id);
  }
  assert.equal(await page.locator("#score").innerText(), "0 moves, 0 pushes");
  assert.deepEqual(await square(page, 3, 2), before);
});
