// The examples of the other rules, played by touch in Chromium.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import {
  attempts,
  boxwright,
  canvasOn,
  click,
  folder,
  messageOn,
  open,
  PHONE,
  playerOn,
  press,
  publish,
  saved,
  scoreOn,
  square,
  touch,
} from "./support.js";

/** @typedef {import("playwright-core").Page} Page */

const source = fileURLToPath(new URL("../../levels/rules.ron", import.meta.url));
const PACK = JSON.parse(boxwright(`convert ${source} - --to json`));
const address = publish("rules", PACK);

/** @param {Page} page @param {string} moves @returns {Promise<void>} */
async function swipe(page, moves) {
  const { x, y } = await canvasOn(page);
  // In the corner there is no box to be dragged.
  const from = { x: x + 40, y: y + 40 };
  for (const move of moves.toLowerCase()) {
    const [right, down] = { l: [-30, 0], u: [0, -30], r: [30, 0] }[move] ?? [0, 30];
    await touch(page, [[from, { x: from.x + right, y: from.y + down }]]);
  }
}

test("each example is won by swipes, and says what its rules are", async () => {
  const page = await open(address, PHONE);
  const lines = [];
  for (const { solution, title } of PACK.levels) {
    lines.push(await page.locator("#rules").innerText());
    await swipe(page, solution);
    assert.match(await scoreOn(page), new RegExp(`^Solved in ${solution.length} moves`), title);
    await click(page, "Next level");
  }
  assert.equal(lines[3], "You and the boxes slide on ice.");
  assert.equal(lines[11].split(". ").length, 6);
  const results = attempts("rules.json -", await saved(page)).map((it) => it.result);
  assert.deepEqual(results, Array(12).fill("won"));
});

test("taps and drags obey the rules, and attempts come back with their losing moves", async () => {
  const page = await open(address, PHONE);
  /** @type {(row: number, column: number) => Promise<void>} */
  const tap = async (row, column) => {
    const { x, y } = await square(page, row, column);
    await page.touchscreen.tap(x, y);
  };
  await press(page, "NNN");
  await touch(page, [[await square(page, 2, 2), await square(page, 4, 5)]]);
  assert.equal(await scoreOn(page), "Solved in 6 moves, 3 pushes");
  await press(page, "NN");
  await tap(3, 5);
  assert.notEqual(await messageOn(page), "");
  await touch(page, [[await square(page, 3, 2), await square(page, 3, 4)]]);
  await click(page, "Undo");
  assert.match((await page.locator("#rows").textContent()) ?? "", /you, box, floor, hole, target/);
  await click(page, "Redo");
  await swipe(page, "lU");
  await press(page, "NN");
  await tap(5, 1);
  assert.deepEqual(await playerOn(page), [5, 1]);
  assert.match((await page.locator("#rows").textContent()) ?? "", /open door A/);
  const text = await saved(page);
  writeFileSync(join(folder, "sent.sok"), text);
  const results = attempts("rules.json sent.sok").map((it) => [it.level, it.result, it.lost_at]);
  assert.deepEqual(results, [
    [4, "won", undefined],
    [6, "lost", 4],
    [8, "open", undefined],
  ]);
  const other = await open(address, PHONE);
  await other.locator("#file").setInputFiles(join(folder, "sent.sok"));
  await other.waitForFunction(() => document.getElementById("message")?.textContent?.includes("3"));
  assert.equal(await saved(other), text);
});
