// A level is won and sent back in Firefox and in WebKit. WebKit needs a display, as `xvfb-run` gives.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { attempts, folder, freePort, host, publish, ROOM } from "./support.js";

/** @typedef {(command: "Navigate" | "PerformActions" | "ExecuteScript", body: object) => Promise<any>} Driver */

publish("engines", { levels: [ROOM] });

/** Tries for half a minute. @template T @param {() => T | Promise<T>} attempt @returns {Promise<T>} */
async function patiently(attempt) {
  for (let tries = 0; ; tries++) {
    try {
      return await attempt();
    } catch (error) {
      if (tries === 300) throw error;
      await sleep(100);
    }
  }
}

/** Wins by a key, a reload and a drag, gives a name, and presses a button. @param {Driver} drive @param {string} button @returns {Promise<void>} */
async function playAndPress(drive, button) {
  /** @type {(text: string) => Promise<void>} */
  const type = (text) => {
    const actions = [...text].flatMap((value) =>
      ["keyDown", "keyUp"].map((type) => ({ type, value })),
    );
    return drive("PerformActions", { actions: [{ type: "key", id: "keys", actions }] });
  };
  /** @type {(id: string, squares: number) => Promise<void>} */
  const dragFromMiddle = async (id, squares) => {
    const script = `return document.getElementById("${id}").getBoundingClientRect().toJSON()`;
    const { x, y, width, height } = await drive("ExecuteScript", { script, args: [] });
    const [from, to] = [0, squares * Math.min(96, height / 5, width / 7)].map((right) => ({
      type: "pointerMove",
      x: Math.round(x + width / 2 + right),
      y: Math.round(y + height / 2),
    }));
    const actions = [
      from,
      { type: "pointerDown", button: 0 },
      to,
      { type: "pointerUp", button: 0 },
    ];
    await drive("PerformActions", { actions: [{ type: "pointer", id: "mouse", actions }] });
  };
  await drive("Navigate", { url: `${host}/engines.html` });
  await type("d");
  await drive("Navigate", { url: `${host}/engines.html` });
  await dragFromMiddle("board", 2);
  await dragFromMiddle("name", 0);
  await type("bo");
  await dragFromMiddle(button, 0);
}

/** @param {string} text @returns {void} */
function checkWin(text) {
  const lines = attempts("engines.json -", text).map((it) => [it.player, it.result, it.moves]);
  assert.deepEqual(lines, [["bo", "won", 3]]);
}

test("Firefox saves a win", async (context) => {
  const [port, profile] = [await freePort(), join(folder, "profile")];
  const settings = {
    "marionette.port": port,
    "browser.download.folderList": 2,
    "browser.download.dir": folder,
  };
  const lines = Object.entries(settings).map(
    (it) => `user_pref(${JSON.stringify(it).slice(1, -1)});`,
  );
  mkdirSync(profile);
  writeFileSync(join(profile, "user.js"), lines.join("\n"));
  const firefox = spawn("firefox-esr", ["--marionette", "--headless", "--profile", profile], {
    stdio: "ignore",
  });
  context.after(() => firefox.kill() && once(firefox, "exit"));
  const socket = await patiently(async () => {
    const attempt = connect(port, "127.0.0.1");
    await once(attempt, "data");
    return attempt;
  });
  // Marionette is Firefox's own WebDriver. A message is its length, a colon and JSON.
  /** @type {(command: string, body: object) => Promise<any>} */
  const drive = async (command, body) => {
    const message = JSON.stringify([0, 1, `WebDriver:${command}`, body]);
    socket.write(`${message.length}:${message}`);
    const reply = String(await once(socket, "data"));
    const [, , error, result] = JSON.parse(reply.slice(reply.indexOf(":") + 1));
    assert.equal(error, null);
    return result?.value;
  };
  await drive("NewSession", {});
  await playAndPress(drive, "save");
  await patiently(() => checkWin(readFileSync(join(folder, "attempts-bo.sok"), "utf8")));
  socket.destroy();
});

test("WebKit copies a win", async (context) => {
  const port = await freePort();
  const driver = spawn("WebKitWebDriver", [`--port=${port}`], { stdio: "ignore" });
  /** @type {(method: string, path: string, body?: object) => Promise<any>} */
  const call = async (method, path, body) => {
    const reply = await fetch(`http://127.0.0.1:${port}/${path}`, {
      method,
      body: JSON.stringify(body),
    });
    const { value } = await reply.json();
    assert(reply.ok, JSON.stringify(value));
    return value;
  };
  let session = "session/none";
  context.after(() => call("DELETE", session).finally(() => driver.kill()));
  await patiently(() => call("GET", "status"));
  session = `session/${(await call("POST", "session", { capabilities: {} })).sessionId}`;
  const paths = { Navigate: "url", PerformActions: "actions", ExecuteScript: "execute/sync" };
  /** @type {Driver} */
  const drive = (command, body) => call("POST", `${session}/${paths[command]}`, body);
  await playAndPress(drive, "copy");
  checkWin(
    await drive("ExecuteScript", {
      script: `return document.getElementById("text").value`,
      args: [],
    }),
  );
});
