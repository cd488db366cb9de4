// What the tests of the page share: making pages, opening them in Chromium, and playing.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {{rows: string[], title?: string, author?: string, notes?: string, solution?: string}} Level */

export const ROOM = {
  title: "Room",
  rows: ["#######", "#-----#", "#@$--.#", "#-----#", "#######"],
  solution: "RRR",
};
export const HALL = { title: "Hall", rows: ["@-$."] };
export const PHONE = {
  viewport: { width: 360, height: 640 },
  hasTouch: true,
  isMobile: true,
  deviceScaleFactor: 2,
};

export const folder = mkdtempSync(join(tmpdir(), "page-"));
const executablePath =
  process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
const server = createServer((request, response) => {
  const path = join(folder, basename(request.url ?? ""));
  response.writeHead(200, { "content-type": "text/html" });
  response.end(existsSync(path) ? readFileSync(path) : "");
});
await new Promise((listening) => server.listen(0, "127.0.0.1", () => listening(null)));
export const host = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}`;
/** @type {string[]} */
const faults = [];
after(async () => {
  await browser.close();
  server.close();
  rmSync(folder, { recursive: true });
  assert.deepEqual(faults, []);
});

/** @param {string} command @param {string} input @returns {string} */
export function boxwright(command, input = "") {
  return execFileSync(
    resolve(process.env.INIT_CWD ?? "", process.env.BOXWRIGHT ?? ""),
    command.split(" "),
    {
      cwd: folder,
      input,
      encoding: "utf8",
    },
  );
}

/** Gives the page's address on disk. @param {string} name @param {{levels: Level[], [field: string]: unknown}} pack @param {string} flags @returns {string} */
export function publish(name, pack, flags = "") {
  writeFileSync(join(folder, `${name}.json`), JSON.stringify({ version: 1, ...pack }));
  boxwright(`page ${name}.json ${name}.html ${flags}`.trim());
  return pathToFileURL(join(folder, `${name}.html`)).href;
}

/** Notes where the player was last drawn, so that tests find squares as an eye does. */
const WATCH_PLAYER = `{
  const { drawImage } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.drawImage = function (...all) {
    if (all.length === 9 && all[2] === 3 * all[3]) window.drawnPlayer = [...all.slice(5, 8), performance.now()];
    drawImage.apply(this, all);
  };
}`;

/** Any error on the page, and any request but for the page itself, is a fault. @param {string} address @param {import("playwright-core").BrowserContextOptions} options @param {string} script @returns {Promise<Page>} */
export async function open(address, options = {}, script = "") {
  const page = await (await browser.newContext(options)).newPage();
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on(
    "request",
    (it) => it.isNavigationRequest() || /^(data|blob):/.test(it.url()) || faults.push(it.url()),
  );
  await page.addInitScript(WATCH_PLAYER + script);
  await page.goto(address);
  return page;
}

/** @param {Page} page @param {string} steps l, u, r and d are arrow keys, and a capital is that letter's key. @returns {Promise<void>} */
export async function press(page, steps) {
  for (const step of steps) {
    await page.keyboard.press(
      { l: "ArrowLeft", u: "ArrowUp", r: "ArrowRight", d: "ArrowDown" }[step] ?? step.toLowerCase(),
    );
  }
}

/** @param {Page} page @param {string} name @returns {Promise<void>} */
export function click(page, name) {
  return page.getByRole("button", { name }).click();
}

/** @param {Page} page @returns {Promise<string>} */
export function scoreOn(page) {
  return page.locator("#score").innerText();
}

/** @param {Page} page @returns {Promise<string>} */
export async function saved(page) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.locator("#save").click(),
  ]);
  assert.match(download.suggestedFilename(), /\.sok$/);
  return readFileSync(await download.path(), "utf8");
}

/** @param {string} text @returns {string[]} */
export function gamesIn(text) {
  return text.match(/^[lurd]+$/gim) ?? [];
}

/** @param {Page} page @returns {Promise<string>} */
export function messageOn(page) {
  return page.locator("#message").innerText();
}

/** The player's row and column, from 0, as a screen reader is told them. @param {Page} page @returns {Promise<number[]>} */
export async function playerOn(page) {
  const rows = ((await page.locator("#rows").textContent()) ?? "").split("\n");
  const row = rows.findIndex((it) => it.includes("you"));
  const runs = rows[row].split(": ")[1].split("you")[0].split(", ").slice(0, -1);
  return [row, runs.reduce((sum, run) => sum + (Number.parseInt(run, 10) || 1), 0)];
}

/** Where the middle of a square is on the screen, once the board is still. @param {Page} page @param {number} row @param {number} column @returns {Promise<Point & {tile: number}>} */
export async function square(page, row, column) {
  await page.waitForFunction(() => "drawnPlayer" in window);
  let [drawn, before] = [[0], [1]];
  while (drawn.join() !== before.join()) {
    await page.waitForTimeout(150);
    [drawn, before] = [
      await page.evaluate("drawnPlayer.map((it) => it / devicePixelRatio)"),
      drawn,
    ];
  }
  const [[left, top, tile], [ownRow, ownColumn]] = [drawn, await playerOn(page)];
  const { x, y } = await canvasOn(page);
  return {
    x: x + left + (column - ownColumn + 0.5) * tile,
    y: y + top + (row - ownRow + 0.5) * tile,
    tile,
  };
}

/** @param {Page} page @returns {Promise<Point & {width: number, height: number}>} */
export async function canvasOn(page) {
  const box = await page.locator("canvas").boundingBox();
  assert(box);
  return box;
}

/** Moves fingers along these ways, each a list of points. @param {Page} page @param {Point[][]} ways @param {() => Promise<unknown>} beforeLifting @returns {Promise<void>} */
export async function touch(page, ways, beforeLifting = async () => {}) {
  const session = await page.context().newCDPSession(page);
  const sent = [...ways[0].keys()].map((step) =>
    session.send("Input.dispatchTouchEvent", {
      type: step ? "touchMove" : "touchStart",
      touchPoints: ways.map((way, id) => ({ x: way[step].x, y: way[step].y, id })),
    }),
  );
  await Promise.all(sent);
  await beforeLifting();
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

/** A room of 30 by 18, with these rows at its top. @param {string[]} rows @returns {Level} */
export function largeLevel(rows) {
  const inner = Array.from({ length: 16 }, (_, row) => `#${(rows[row] ?? "").padEnd(28, "-")}#`);
  return { rows: ["#".repeat(30), ...inner, "#".repeat(30)] };
}

/** What `attempts --json` says of a text or of files. @param {string} line @param {string} input @returns {Record<string, unknown>[]} */
export function attempts(line, input = "") {
  return boxwright(`attempts ${line} --json`, input)
    .trim()
    .split("\n")
    .map((it) => JSON.parse(it));
}

/** @returns {Promise<number>} */
export async function freePort() {
  const probe = createServer();
  await new Promise((listening) => probe.listen(0, "127.0.0.1", () => listening(null)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (probe.address());
  await new Promise((closed) => probe.close(closed));
  return port;
}
