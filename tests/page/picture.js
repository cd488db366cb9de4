// A picture of a page's eighth level, for the manual: node picture.js PAGE WIDTH,HEIGHT PNG

import { execFileSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const [file, size, path] = process.argv.slice(2);
const [width, height] = size.split(",").map(Number);
const executablePath =
  process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
const page = await browser.newPage({
  viewport: { width, height },
  colorScheme: width < 500 ? "dark" : "light",
});
await page.goto(pathToFileURL(file).href);
for (let level = 1; level < 8; level++) await page.keyboard.press("n");
await page.waitForTimeout(500);
await page.screenshot({ path });
await browser.close();
