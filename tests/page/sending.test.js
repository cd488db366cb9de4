// What the page remembers, sends and loads, in Chromium.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  attempts,
  click,
  folder,
  gamesIn,
  HALL,
  host,
  messageOn,
  open,
  press,
  publish,
  ROOM,
  saved,
  scoreOn,
} from "./support.js";

/** @typedef {import("playwright-core").Page} Page */

/** @param {string} name @returns {string} */
function frozen(name) {
  return readFileSync(new URL(`../frozen/${name}`, import.meta.url), "utf8");
}

/** @param {Page} page @param {string} text @param {string} answer @returns {Promise<void>} */
async function load(page, text, answer = "Loaded") {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), click(page, "Load")]);
  await chooser.setFiles({ name: "a.sok", mimeType: "text/plain", buffer: Buffer.from(text) });
  await page.locator("#message").getByText(answer).waitFor();
}

test("a friend who sends, plays on, takes a name and sends again counts once", async () => {
  const page = await open(publish("again", { levels: [ROOM] }));
  /** @type {(name: string) => Promise<void>} */
  const send = async (name) => writeFileSync(join(folder, name), await saved(page));
  await press(page, "urdR" + "r");
  await send("a.sok");
  assert.doesNotMatch(await messageOn(page), /saved/i);
  await press(page, "rr");
  await page.locator("#name").fill("Bo");
  await send("b.sok");
  await click(page, "New player");
  assert.equal(await scoreOn(page), "0 moves, 0 pushes");
  await press(page, "r");
  await page.locator("#name").fill("Bo");
  await send("c.sok");
  for (const files of ["a.sok b.sok c.sok", "b.sok a.sok c.sok"]) {
    assert.deepEqual(
      attempts(`again.json ${files}`).map((it) => `${it.player}: ${it.result}`),
      ["Bo: lost", "Bo: won", "Bo (2): open"],
    );
  }
  await click(page, "Play as Bo");
  assert.equal(await scoreOn(page), "Solved in 3 moves, 3 pushes");
});

test("progress follows the board, and a restart can be undone after a reload", async () => {
  publish("one", { title: "One", levels: [ROOM, HALL] });
  const page = await open(`${host}/one.html`);
  await press(page, "urdR" + "rrrN" + "rlrR");
  await page.reload();
  assert.equal(await scoreOn(page), "0 moves, 0 pushes");
  await press(page, "ZZ");
  assert.equal(await scoreOn(page), "2 moves, 0 pushes");
  const levels = [
    { ...HALL, rows: ["@--$."] },
    { ...ROOM, title: "Renamed" },
  ];
  publish("two", { title: "One v2", author: "Al", levels });
  await page.goto(`${host}/two.html`);
  assert.equal(await scoreOn(page), "Solved in 3 moves, 3 pushes");
  assert.deepEqual(gamesIn(await saved(page)), ["urD", "RRR"]);
});

for (const version of [1, 2]) {
  test(`storage of version ${version} is kept, whatever the pack is called now`, async () => {
    publish("kept", { title: "Renamed", levels: [ROOM, HALL] });
    const page = await open(`${host}/nothing`);
    await page.evaluate(`Object.assign(localStorage, ${frozen(`page-storage-${version}.json`)})`);
    await page.goto(`${host}/kept.html`);
    assert.equal(await page.locator("h1").innerText(), "2. Hall");
    assert.equal(await scoreOn(page), "1 move, 0 pushes");
    assert.equal(await page.getByRole("button", { name: "Room, solved in 3 moves" }).count(), 1);
    assert.equal(await page.locator("#theme").getAttribute("aria-pressed"), "true");
    const text = await saved(page);
    assert.deepEqual(gamesIn(text).sort(), ["RRR", "r", "urD"]);
    assert.match(text, /^Player: Bo$/m);
    await press(page, "R");
    await page.reload();
    assert.equal(await scoreOn(page), "0 moves, 0 pushes");
    await click(page, "New player");
    await page.reload();
    assert.equal(await page.getByRole("button", { name: "solved" }).count(), 0);
  });

  test(`a saved text of version ${version} loads`, async () => {
    const room = { title: "Room", rows: ["------", "@$--.-", "------", "------"] };
    const page = await open(publish("text", { levels: [HALL, room] }));
    await press(page, "rrR");
    await page.locator("#name").fill("Al");
    await load(page, frozen(`page-text-${version}.sok`), "attempts of Bo");
    assert.deepEqual(gamesIn(await saved(page)), ["urD", "RR"]);
    await click(page, "Play as Al");
    await click(page, "Play as Bo");
  });
}

test("a saved file goes on in another browser, as the same player", async () => {
  const address = publish("carried", { levels: [ROOM, HALL, ROOM] });
  const [first, second] = [await open(address), await open(address)];
  await press(first, "rrrNN" + "urdZ");
  await first.locator("#name").fill("Zoë");
  const text = await saved(first);
  await load(second, "#####\n#@$.#\n#####\n", "no attempts on these levels");
  await load(second, `\uFEFF${text.replaceAll("\n", "\r\n")}Lulu`);
  assert.equal(await second.locator("h1").innerText(), "3. Room");
  assert.equal(await scoreOn(second), "2 moves, 0 pushes");
  assert.equal(await saved(second), text);
});

test("two tabs show each other's wins, and lose none of each other's attempts", async () => {
  publish("tabs", { title: "Tabs", levels: [ROOM, HALL] });
  const first = await open(`${host}/tabs.html`);
  const second = await first.context().newPage();
  await second.goto(first.url());
  await press(first, "urd");
  await second.waitForFunction(() => Object.values(localStorage).includes("u r D"));
  await press(second, "dNrr");
  await first.getByRole("button", { name: "2. Hall, solved" }).waitFor();
  const text = await saved(first);
  assert.deepEqual(gamesIn(text), ["urD", "d", "rR"]);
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

test("a frame that forbids downloads offers the text", async () => {
  publish("inner", { levels: [ROOM] });
  const frame = `<iframe src="inner.html" sandbox="allow-scripts" width="600" height="500"></iframe>`;
  writeFileSync(join(folder, "outer.html"), frame);
  const page = await open(`${host}/outer.html`);
  // The browser reports the download that it forbids.
  page.removeAllListeners("console");
  const inner = page.frameLocator("iframe");
  await inner.locator("canvas").press("ArrowUp");
  await inner.locator("#save").click();
  assert.deepEqual(gamesIn(await inner.locator("textarea").inputValue()), ["u"]);
  await inner.locator("dialog").getByRole("button", { name: "Copy" }).click();
  assert.match(await inner.locator("#message").innerText(), /^Copied/);
});

test("a name in any script gives a sound file name", async () => {
  const page = await open(publish("names", { title: "../箱".repeat(60), levels: [ROOM] }));
  await press(page, "u");
  const names = {
    प्रिया: "-प्रिया",
    "Zoe\u0308 / O'Neil": "-Zoë-O-Neil",
    "🙂❤️": "",
    ["𠮷".repeat(20)]: `-${"𠮷".repeat(20)}`,
  };
  for (const [name, expected] of Object.entries(names)) {
    await page.locator("#name").fill(name);
    await click(page, "Save my attempts");
    const file = (await messageOn(page)).split(" ").pop();
    assert.equal(file, `${"箱-".repeat(20)}attempts${expected}.sok`);
  }
});
