// Plays exported pages in Chromium: BOXWRIGHT=path/to/boxwright node tests/page/play.js

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {{rows: string[], title?: string, author?: string, notes?: string, solution?: string}} Level */

const ROOM = {
  title: "Room",
  rows: ["#######", "#-----#", "#@$--.#", "#-----#", "#######"],
  solution: "RRR",
};
const HALL = { title: "Hall", rows: ["@-$."] };
const PHONE = {
  viewport: { width: 360, height: 640 },
  hasTouch: true,
  isMobile: true,
  deviceScaleFactor: 2,
};

const folder = mkdtempSync(join(tmpdir(), "page-"));
const executablePath =
  process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
const server = createServer((request, response) => {
  response
    .writeHead(200, { "content-type": "text/html" })
    .end(readFileSync(join(folder, basename(request.url ?? ""))));
});
await new Promise((listening) => server.listen(0, "127.0.0.1", () => listening(null)));
const host = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}`;
/** @type {string[]} */
const faults = [];
after(async () => {
  await browser.close();
  server.close();
  rmSync(folder, { recursive: true });
  assert.deepEqual(faults, []);
});

/** @param {string} command @param {string} input @returns {string} */
function boxwright(command, input = "") {
  return execFileSync(resolve(process.env.BOXWRIGHT ?? ""), command.split(" "), {
    cwd: folder,
    input,
    encoding: "utf8",
  });
}

/** Gives the page's address on disk. @param {string} name @param {{levels: Level[], [field: string]: unknown}} pack @param {string} flags @returns {string} */
function publish(name, pack, flags = "") {
  writeFileSync(join(folder, `${name}.json`), JSON.stringify({ version: 1, ...pack }));
  boxwright(`page ${name}.json ${name}.html ${flags}`.trim());
  return pathToFileURL(join(folder, `${name}.html`)).href;
}

/** Any error on the page, and any request but for the page itself, is a fault. @param {string} address @param {import("playwright-core").BrowserContextOptions} options @param {string} script @returns {Promise<Page>} */
async function open(address, options = {}, script = "") {
  const page = await (await browser.newContext(options)).newPage();
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on(
    "request",
    (it) => it.isNavigationRequest() || /^(data|blob):/.test(it.url()) || faults.push(it.url()),
  );
  await page.addInitScript(script);
  await page.goto(address);
  return page;
}

/** @param {Page} page @param {string} steps l, u, r and d are arrow keys, and a capital is that letter's key. @returns {Promise<void>} */
async function press(page, steps) {
  for (const step of steps) {
    await page.keyboard.press(
      { l: "ArrowLeft", u: "ArrowUp", r: "ArrowRight", d: "ArrowDown" }[step] ?? step.toLowerCase(),
    );
  }
}

/** @param {Page} page @param {string} name @returns {Promise<void>} */
function click(page, name) {
  return page.getByRole("button", { name }).click();
}

/** @param {Page} page @returns {Promise<string>} */
function scoreOn(page) {
  return page.locator("#score").innerText();
}

/** @param {Page} page @returns {Promise<string>} */
async function saved(page) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    click(page, "Save my attempts"),
  ]);
  assert.match(download.suggestedFilename(), /\.sok$/);
  return readFileSync(await download.path(), "utf8");
}

/** @param {string} text @returns {string[]} */
function gamesIn(text) {
  return text.match(/^[lurd]+$/gim) ?? [];
}

/** Where a cell is while all the board is in view. @param {Page} page @param {Level} level @param {number} row @param {number} column @returns {Promise<{x: number, y: number}>} */
async function cell(page, { rows }, row, column) {
  const room = await page.locator("canvas").boundingBox();
  assert(room);
  const scale = await page.evaluate(() => devicePixelRatio);
  const tile =
    Math.floor(Math.min(room.width / rows[0].length, room.height / rows.length, 72) * scale) /
    scale;
  const x = room.x + room.width / 2 + (column + 0.5 - rows[0].length / 2) * tile;
  return { x, y: room.y + room.height / 2 + (row + 0.5 - rows.length / 2) * tile };
}

/** Moves fingers along these ways, each a list of points. @param {Page} page @param {{x: number, y: number}[][]} ways @param {number} rest Milliseconds before they lift. @returns {Promise<void>} */
async function touch(page, ways, rest = 0) {
  const session = await page.context().newCDPSession(page);
  const timestamp = Date.now() / 1000;
  for (const step of ways[0].keys()) {
    const touchPoints = ways.map((way, id) => ({ ...way[step], id }));
    await session.send("Input.dispatchTouchEvent", {
      type: step ? "touchMove" : "touchStart",
      touchPoints,
      timestamp,
    });
  }
  await session.send("Input.dispatchTouchEvent", {
    type: "touchEnd",
    touchPoints: [],
    timestamp: timestamp + rest / 1000,
  });
}

test("keys play it from a disk, and the attempts come back as the library reads them", async () => {
  const page = await open(publish("keys", { title: "Keys", levels: [ROOM, HALL] }), {
    permissions: ["clipboard-read", "clipboard-write"],
  });
  await click(page, "Save my attempts");
  assert.match(await page.locator("#message").innerText(), /nothing to send/);
  await press(page, "uZ" + "urd" + "Z" + "R" + "r" + "R" + "rr");
  await click(page, "Undo");
  await click(page, "Redo");
  assert.equal(await scoreOn(page), "2 moves, 2 pushes");
  await press(page, "rr");
  assert.equal(await scoreOn(page), "Solved in 3 moves, 3 pushes");
  await click(page, "Restart");
  await click(page, "Undo");
  assert.equal(await scoreOn(page), "Solved in 3 moves, 3 pushes");
  await click(page, "Restart");
  await click(page, "Next level");
  await press(page, "lr");
  await page.getByRole("textbox", { name: "Your name" }).fill("Bo: wasd");
  const text = await saved(page);
  assert.deepEqual(gamesIn(text), ["urD", "RRR", "r"]);
  const lines = boxwright("attempts keys.json - --json", text)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  assert.deepEqual(
    lines.map((it) => [it.level, it.result, it.lost_at]),
    [
      [1, "lost", 3],
      [1, "won", undefined],
      [2, "open", undefined],
    ],
  );
  await click(page, "Copy");
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  assert.equal(
    boxwright("attempts keys.json - --json", `Here you are!\n${copied}Too hard.`),
    boxwright("attempts keys.json - --json", text),
  );
  assert.equal(await page.getByRole("button", { name: "1. Room, solved in 3 moves" }).count(), 1);
  assert.match(await page.locator("#status").innerText(), /right box/);
});

test("a mouse walks, drags a box, and clicks it and then its place", async () => {
  const page = await open(publish("mouse", { levels: [ROOM] }));
  const [top, box, next, target] = await Promise.all(
    [
      [1, 3],
      [2, 2],
      [2, 3],
      [2, 5],
    ].map(([row, column]) => cell(page, ROOM, row, column)),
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

test("a level of 30 by 20 is played by touch on a phone", async () => {
  const inner = ["", "", "-@-$-----."]
    .concat(Array(15).fill(""))
    .map((row) => `#${row.padEnd(28, "-")}#`);
  const level = {
    rows: ["#".repeat(30), ...inner, "#".repeat(30)],
    title: "A very long title ".repeat(9),
    notes: "Notes\n".repeat(30),
  };
  const page = await open(publish("phone", { levels: [level] }), PHONE);
  for (const control of await page.locator("main button:visible, input, canvas").all()) {
    const box = await control.boundingBox();
    assert(
      box &&
        box.x >= 0 &&
        box.x + box.width <= 360 &&
        box.y + box.height <= 640 &&
        box.height >= 32,
      await control.innerText(),
    );
  }
  const [middle, box, next, last] = await Promise.all(
    [
      [10, 15],
      [3, 4],
      [3, 8],
      [3, 10],
    ].map(([row, column]) => cell(page, level, row, column)),
  );
  await touch(page, [
    [middle, { x: middle.x + 40, y: middle.y }, { x: middle.x + 90, y: middle.y }],
  ]);
  assert.equal(await scoreOn(page), "1 move, 0 pushes");
  await touch(page, [[box, { x: box.x, y: box.y - 70 }]], 400);
  assert.equal(await scoreOn(page), "1 move, 0 pushes", "a box that cannot go there stays");
  await touch(page, [[box, next]], 400);
  assert.equal(await scoreOn(page), "5 moves, 4 pushes");
  await page.touchscreen.tap(middle.x, middle.y);
  assert.equal(await scoreOn(page), "20 moves, 4 pushes");
  await click(page, "Undo");
  const pixels = () => page.locator("canvas").screenshot();
  const whole = await pixels();
  await touch(
    page,
    [-1, 1].map((side) => [20, 40, 60].map((far) => ({ x: middle.x + side * far, y: middle.y }))),
  );
  assert(!whole.equals(await pixels()), "a pinch zooms");
  await click(page, "Zoom");
  await page.touchscreen.tap(next.x, next.y);
  await page.touchscreen.tap(last.x, last.y);
  assert.equal(await scoreOn(page), "Solved in 7 moves, 6 pushes");
});

test("progress outlasts a reload and a new version, and stays with its own pack", async () => {
  publish("one", { title: "One", levels: [ROOM, HALL] });
  const page = await open(`${host}/one.html`);
  await press(page, "urdR" + "rrrN" + "r");
  await page.reload();
  assert.equal(await scoreOn(page), "1 move, 0 pushes");
  for (const [name, title] of [
    ["two", "Two"],
    ["bare", ""],
    ["other", ""],
  ]) {
    publish(name, { title, levels: [ROOM, HALL] });
    await page.goto(`${host}/${name}.html`);
    assert.equal(await scoreOn(page), "0 moves, 0 pushes", name);
    await press(page, "rrr");
  }
  publish("one-again", {
    title: "One",
    levels: [
      { ...HALL, rows: ["@--$."] },
      { ...ROOM, title: "Renamed" },
    ],
  });
  await page.goto(`${host}/one-again.html`);
  assert.equal(await scoreOn(page), "0 moves, 0 pushes");
  assert.equal(await page.getByRole("button", { name: "2. Renamed, solved" }).count(), 1);
  assert.deepEqual(gamesIn(await saved(page)), ["urD", "RRR"]);
});

test("two tabs of one page lose none of each other's attempts", async () => {
  publish("tabs", { title: "Tabs", levels: [ROOM] });
  const first = await open(`${host}/tabs.html`);
  const second = await first.context().newPage();
  await second.goto(first.url());
  await press(first, "urd");
  await press(second, "d");
  const text = await saved(first);
  assert.deepEqual(gamesIn(text), ["urD", "d"]);
  assert.match(text, /^Player: Guest \d{4}$/m);
});

test("it plays where the browser forbids storage and the clipboard", async () => {
  const forbid = `for (const [owner, name] of [[window, "localStorage"], [navigator, "clipboard"]])
    Object.defineProperty(owner, name, { get() { throw new DOMException("", "SecurityError"); } });`;
  const page = await open(publish("forbidden", { levels: [ROOM, HALL] }), {}, forbid);
  await press(page, "urdR" + "rrrN");
  assert(await page.getByText("This browser keeps nothing").isVisible());
  assert.deepEqual(gamesIn(await saved(page)), ["urD", "RRR"]);
  await click(page, "Copy");
  assert.deepEqual(gamesIn(await page.locator("textarea").inputValue()), ["urD", "RRR"]);
});

test("texts stay text", async () => {
  const odd = `</script></title><img src=x onerror="alert(1)"><!-- %data% $& 箱`;
  const level = { ...ROOM, title: `${odd}\n#####\nRRR`, author: odd, notes: odd };
  const page = await open(publish("odd", { title: odd, author: odd, notes: odd, levels: [level] }));
  assert.equal(await page.title(), odd);
  for (const id of ["title", "author", "notes", "pack-title", "pack-author", "pack-notes"]) {
    assert((await page.locator(`#${id}`).textContent())?.includes(odd), id);
  }
  assert.equal(await page.locator("img").count(), 0);
  await press(page, "r");
  assert.equal(JSON.parse(boxwright("attempts odd.json - --json", await saved(page))).moves, 1);
});

test("watching a solution is no attempt, and the colours follow the system and the button", async () => {
  const page = await open(publish("shown", { levels: [ROOM] }, "--solutions"), {
    colorScheme: "dark",
  });
  await click(page, "Show solution");
  await press(page, "u");
  assert.deepEqual(gamesIn(await saved(page)), ["u"]);
  const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  assert.equal(await paper(), "rgb(33, 36, 46)");
  await click(page, "Dark colours");
  assert.equal(await paper(), "rgb(246, 247, 250)");
  // The wall in the middle of the top row has the light theme's brick.
  await page.waitForFunction(() => {
    const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
    return (
      canvas
        .getContext("2d")
        ?.getImageData(canvas.width / 2, canvas.height / 2 - 168, 1, 1)
        .data.join() === "127,139,166,255"
    );
  });
});
