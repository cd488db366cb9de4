// Fingers, the mouse and the wheel, in Chromium.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  canvasOn,
  click,
  largeLevel,
  messageOn,
  open,
  PHONE,
  playerOn,
  press,
  publish,
  ROOM,
  scoreOn,
  square,
  touch,
} from "./support.js";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("./support.js").Point} Point */

const LARGE = largeLevel(["", "", "-@-$-----."]);

/** @param {Point} from @param {number} right @param {number} down @returns {Point[]} */
function way(from, right, down) {
  return [0, 0.5, 1].map((part) => ({ x: from.x + part * right, y: from.y + part * down }));
}

/** Presses a square, which has to be in view, and checks that the player goes there. @param {Page} page @param {number} row @param {number} column @param {(x: number, y: number) => Promise<void>} tap @returns {Promise<void>} */
async function walkTo(page, row, column, tap = (x, y) => page.touchscreen.tap(x, y)) {
  const [{ x, y }, room] = [await square(page, row, column), await canvasOn(page)];
  assert(
    x > room.x && x < room.x + room.width && y > room.y && y < room.y + room.height,
    JSON.stringify([row, column, x, y, room]),
  );
  await tap(x, y);
  assert.deepEqual(await playerOn(page), [row, column]);
}

test("after a zoom, a pan or a turn, a tap means the square that is under it", async () => {
  const page = await open(publish("zoom", { levels: [LARGE] }), PHONE);
  await click(page, "Zoom in");
  await walkTo(page, 7, 5);
  for (let pan = 0; pan < 4; pan++)
    await touch(
      page,
      [200, 260].map((y) => way({ x: 330, y }, -280, -90)),
    );
  await walkTo(page, 16, 28);
  assert.equal((await square(page, 16, 28)).tile, 36, "a pan does not zoom");
  await page.setViewportSize({ width: 640, height: 360 });
  await walkTo(page, 13, 25);
  const quickPan = [150, 220].map((y) => way({ x: 20, y }, 380, 0));
  await touch(page, quickPan);
  assert.equal((await square(page, 13, 25)).tile, 36, "nor does a quick one");
  await page.setViewportSize(PHONE.viewport);
  await click(page, "Zoom out");
  const grip = await square(page, 8, 15);
  await touch(
    page,
    [-1, 1].map((side) => way({ x: grip.x + 20 * side, y: grip.y }, 50 * side, 0)),
  );
  assert((await square(page, 8, 15)).tile > 3 * grip.tile);
  await walkTo(page, 8, 15);
});

test("a mouse and a wheel pan too", async () => {
  const page = await open(publish("wheel", { levels: [LARGE] }), { viewport: PHONE.viewport });
  await click(page, "Zoom in");
  await page.mouse.move(300, 300);
  await page.mouse.wheel(2000, 2000);
  await walkTo(page, 16, 28, (x, y) => page.mouse.click(x, y));
  await square(page, 0, 0);
  await page.mouse.move(20, 200);
  await page.mouse.down();
  await page.mouse.move(340, 200, { steps: 4 });
  await page.mouse.up();
  await walkTo(page, 15, 13, (x, y) => page.mouse.click(x, y));
});

test("a drag is told from a swipe by where it starts and ends", async () => {
  const rows = ["#########", "#-----$-#", "#@$--..-#", "#--$--.-#", "#-------#", "#########"];
  const page = await open(publish("drag", { levels: [{ rows }] }), PHONE);
  const [floor, top, box, next, wall] = await Promise.all(
    [
      [4, 6],
      [1, 6],
      [3, 3],
      [3, 4],
      [0, 0],
    ].map(([row, column]) => square(page, row, column)),
  );
  /** @type {(points: Point[], expected: number[], score: string) => Promise<void>} */
  const check = async (points, expected, score) => {
    await touch(page, [points]);
    assert.deepEqual([await playerOn(page), await scoreOn(page)], [expected, score]);
    await press(page, "R");
  };
  await check([box, next], [3, 3], "3 moves, 1 push");
  for (const length of [13, 20, 90])
    await check(way(floor, 0, -length), [1, 1], "1 move, 0 pushes");
  await check(way(floor, 3, 5), [4, 6], "7 moves, 0 pushes");
  await check(way(top, 0, 70), [3, 1], "1 move, 0 pushes");
  await check(way(box, 0, 15), [3, 1], "1 move, 0 pushes");
  await check(way(top, 75, 0), [2, 1], "0 moves, 0 pushes");
  await check([box, next, box], [2, 1], "0 moves, 0 pushes");

  const before = await page.locator("canvas").screenshot();
  await page.touchscreen.tap(wall.x, wall.y);
  assert(!before.equals(await page.locator("canvas").screenshot()));
  assert.equal(await messageOn(page), "You cannot walk there.");
  await page.touchscreen.tap(box.x, box.y);
  assert.equal(await messageOn(page), "");
  await page.touchscreen.tap(next.x, next.y);
  assert.equal(await scoreOn(page), "3 moves, 1 push");
});

test("a drag that misses pushes nothing, and a brisk swipe costs no tap", async () => {
  const page = await open(publish("miss", { levels: [{ rows: ["@$-#---", "-----.-"] }] }), PHONE);
  await touch(page, [[await square(page, 1, 2), await square(page, 1, 4)]]);
  assert.deepEqual(
    [await scoreOn(page), await messageOn(page)],
    ["0 moves, 0 pushes", "That box cannot go there."],
  );
  const session = await page.context().newCDPSession(page);
  for (const x of [50, 110, 170, 230, 290]) {
    const type = x === 50 ? "touchStart" : "touchMove";
    await session.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x, y: 100 }] });
  }
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  assert.equal(await scoreOn(page), "1 move, 1 push");
  await page.getByRole("button", { name: "Undo" }).tap();
  await page.getByText("0 moves, 0 pushes").waitFor({ timeout: 3000 });
});

test("a swipe that is held keeps walking, and stops before a push", async () => {
  const page = await open(publish("held", { levels: [{ rows: ["@----$-."] }] }), PHONE);
  await touch(page, [way(await square(page, 1, 2), 40, 0)], async () => {
    await page.getByText("4 moves, 0 pushes").waitFor();
    await page.waitForTimeout(500);
  });
  assert.equal(await scoreOn(page), "4 moves, 0 pushes");
  await click(page, "Undo");
  assert.equal(await scoreOn(page), "0 moves, 0 pushes");
});

test("a mouse walks, drags a box, and clicks it and then its place", async () => {
  const page = await open(publish("mouse", { levels: [ROOM] }));
  const [top, box, next, target] = await Promise.all(
    [
      [1, 3],
      [2, 2],
      [2, 3],
      [2, 5],
    ].map(([row, column]) => square(page, row, column)),
  );
  await page.mouse.click(top.x, top.y);
  assert.equal(await scoreOn(page), "3 moves, 0 pushes");
  await page.mouse.move(box.x, box.y);
  await page.mouse.down();
  await page.mouse.move(next.x, next.y, { steps: 4 });
  await page.mouse.up();
  assert.equal(await scoreOn(page), "7 moves, 1 push");
  await page.mouse.click(next.x, next.y);
  await page.mouse.click(target.x, target.y);
  assert.equal(await scoreOn(page), "Solved in 9 moves, 3 pushes");
});
