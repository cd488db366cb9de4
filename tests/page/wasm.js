// Runs levels through the library as WebAssembly. `tests/wasm/run.sh` builds the module.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

const module = new WebAssembly.Module(readFileSync(process.argv[2]));
assert.deepEqual(
  WebAssembly.Module.imports(module).map((it) => it.module),
  ["host"],
  "the library needs no glue",
);

/** @param {string} command @param {string} input @returns {string} */
function boxwright(command, input = "") {
  return execFileSync(process.env.BOXWRIGHT ?? "", command.split(" "), { input, encoding: "utf8" });
}

/** @typedef {{rows: string[]}} Level */
/** @type {(name: string) => Level[]} */
const examples = (name) =>
  JSON.parse(boxwright(`convert levels/${name}.ron - --to json --no-solutions`)).levels;
const wide = ["@$", "-$", "", ".."].map((row) => `-${row}`.padEnd(200, "-"));
const wideWithOneBox = [wide[1].replace("$", "@"), wide[1], wide[3].replace(".", "-")];
const levels = [
  ...["classic", "first-steps", "several-boxes", "rules"].flatMap(examples),
  ...[["@$-", "--#", "#.#"], ["@*-", "---"], wide, wideWithOneBox].map((rows) => ({ rows })),
];
const unprovable = [
  "@",
  "-$-$-$-$",
  "",
  "-$-$-$-$",
  "",
  "-$-$-$-$",
  "",
  "-$-$-$-$",
  ...Array(4).fill("--------...."),
].map((row) => row.padEnd(12, "-"));

for (const lendsClock of [false, true]) {
  // Each look at this clock takes a millisecond, so that the test counts and does not time.
  let looks = 0;
  const { exports } = new WebAssembly.Instance(module, { host: { milliseconds: () => looks++ } });
  const game = /** @type {Record<string, (...numbers: number[]) => number>} */ (exports);
  /** @type {(level: Level) => string} */
  const load = (level) => {
    const file = JSON.stringify({ version: 4, levels: [level] });
    for (const byte of Buffer.from(`\0${file}`)) game.write(byte);
    return file;
  };
  if (lendsClock) game.use_the_hosts_clock();
  for (const level of levels) {
    const file = load(level);
    assert.equal(game.solve(1e8, 0), Number(boxwright("solve", file)), file);
    assert.equal(game.solve(1e8, 1), Number(boxwright("solve --goal pushes", file)), file);
  }
  load(levels[1]);
  assert.equal(game.follow_hints(1000), 11);
  load(levels[9]);
  assert.equal(game.follow_hints(1e8), game.solve(1e8, 0));
  load(examples("rules")[9]);
  assert.equal(game.follow_hints(1e8), 41);
  load({ rows: unprovable });
  looks = 0;
  assert.equal(game.solve(500, 0), -2, "the search ends with its budget");
  assert(lendsClock ? looks >= 500 && looks < 700 : looks === 0, `${looks} looks at the clock`);
}
console.log(`${levels.length} levels have the same answers as WebAssembly`);
