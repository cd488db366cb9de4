// Playing with keys and buttons, in Chromium.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  attempts,
  boxwright,
  click,
  gamesIn,
  HALL,
  messageOn,
  open,
  PHONE,
  press,
  publish,
  ROOM,
  saved,
  scoreOn,
  square,
} from "./support.js";

test("keys play it from a disk, and the attempts come back as the library reads them", async () => {
  const page = await open(publish("keys", { title: "Keys", levels: [ROOM, HALL] }), {
    permissions: ["clipboard-read", "clipboard-write"],
  });
  await click(page, "Save my attempts");
  assert.match(await messageOn(page), /nothing to send/);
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
  const lines = attempts("keys.json -", text);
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
    boxwright("attempts keys.json - --json", `Here you are!\n${copied}\nLulu`),
    boxwright("attempts keys.json - --json", text),
  );
  assert.equal(await page.getByRole("button", { name: "1. Room, solved in 3 moves" }).count(), 1);
  assert.match(await page.locator("#status").innerText(), /right box/);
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

test("the colours follow the system and the button", async () => {
  const page = await open(publish("shown", { levels: [ROOM] }, "--solutions"), {
    colorScheme: "dark",
  });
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
        ?.getImageData(canvas.width / 2, canvas.height / 2 - 224, 1, 1)
        .data.join() === "127,139,166,255"
    );
  });
});

test("whatever stops a solution does nothing else", async () => {
  const page = await open(publish("stop", { levels: [ROOM, HALL] }, "--solutions"), PHONE);
  await press(page, "u");
  const floor = await square(page, 3, 4);
  const stops = [
    ...["Escape", "ArrowRight", "r", "n", "Enter", "Space"].map(
      (key) => () => page.keyboard.press(key),
    ),
    ...["Stop", "Undo", "Restart", "Next level"].map((name) => () => click(page, name)),
    () => page.touchscreen.tap(floor.x, floor.y),
    async () => {
      for (let repeat = 0; repeat < 3; repeat++) await page.keyboard.down("ArrowRight");
      await page.keyboard.up("ArrowRight");
    },
  ];
  for (const stop of stops) {
    await click(page, "Show solution");
    assert.match(await messageOn(page), /This is a solution/);
    await stop();
    assert.deepEqual([await scoreOn(page), await messageOn(page)], ["1 move, 0 pushes", ""]);
  }
  assert.deepEqual(gamesIn(await saved(page)), ["u"]);
});

test("WASD are places, Enter goes on after a win, and the open list takes no moves", async () => {
  const page = await open(publish("layout", { levels: [ROOM, HALL] }), PHONE);
  const session = await page.context().newCDPSession(page);
  // French, then Russian.
  for (const [code, key] of [
    ["KeyW", "z"],
    ["KeyS", "ы"],
    ["KeyD", "в"],
    ["KeyD", "в"],
    ["KeyZ", "я"],
  ])
    await session.send("Input.dispatchKeyEvent", { type: "keyDown", code, key });
  assert.equal(await scoreOn(page), "3 moves, 1 push");
  await click(page, "Levels");
  await press(page, "rZRN");
  await page.keyboard.press("Escape");
  assert.equal(await scoreOn(page), "3 moves, 1 push");
  await page.getByRole("button", { name: "Restart" }).press("Enter");
  await press(page, "rrr");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Enter");
  assert.equal(await page.locator("h1").innerText(), "2. Hall");
  assert.equal(await messageOn(page), "");
  await press(page, "rr");
  assert.match(await messageOn(page), /solved every level.*send them/);
  await click(page, "Undo");
  assert.equal(await messageOn(page), "");
});

test("it speaks the browser's language, and sends the same in each", async () => {
  const address = publish("languages", { title: "Words", levels: [ROOM] });
  const scores = {
    "en-GB": "Solved in 5 moves, 3 pushes",
    "de-AT": "Gelöst: 5 Züge, 3 Schübe",
    es: "Resuelto en 5 pasos, 3 empujones",
    fr: "Résolu en 5 pas, 3 poussées",
    "pt-BR": "Resolvido em 5 passos, 3 empurrões",
    ru: "Решено за 5 ходов, 3 толчка",
    "zh-CN": "过关：5 步, 推 3 次",
    ja: "クリア：5 歩, 押し 3 回",
    fi: "Solved in 5 moves, 3 pushes",
  };
  const texts = new Set();
  for (const [locale, expected] of Object.entries(scores)) {
    const page = await open(address, { locale }, `localStorage["boxwright player"] = "a1";`);
    await press(page, "udrrr");
    assert.equal(await scoreOn(page), expected);
    texts.add(await saved(page));
    await page.close();
  }
  assert.equal(texts.size, 1);
});

test("a page that cannot start says so", async () => {
  const address = publish("failed", { levels: [ROOM] });
  const words = "This puzzle has not started";
  assert.equal(await (await open(address)).getByText(words).count(), 0);
  const page = await open(address, { javaScriptEnabled: false });
  assert.match(await page.locator("body").innerText(), new RegExp(`^${words}.*link.$`));
});
