// What only the static site must do.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { FOUR, addresses, click, onBuilds, paste, press, read, see, type, values } from "./harness.js";

const { QUADRILLE, SITE } = process.env;

test("the site is under 1.5 MB compressed", { skip: !SITE }, (t) => {
  const files = readdirSync(SITE, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const bytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(join(file.parentPath, file.name))).length, 0);
  t.diagnostic(`${bytes} bytes`);
  assert.ok(files.some(({ name }) => name.endsWith(".wasm")) && bytes < 1_500_000);
});

onBuilds("with the network gone, a search is cancelled and every view goes on", async (visit) => {
  const page = await visit();
  await page.context().setOffline(true);
  await paste(page, read("../examples/pigeonholes.txt"));
  await page.click("#solve");
  await see(page, ".sign", "Solving…");
  // The lesson needs a second worker while the first is still searching.
  await page.click("#to-learn");
  await see(page, "#stage", "{a b c}");
  await click(page, "Cancel");
  await click(page, "Explore");
  await press(page, "End");
  await see(page, "#explore .narration", "Unique");
  await click(page, "Play");
  await paste(page, FOUR);
  await type(page, "s");
  assert.equal(await values(page), "3412214313244231");
}, ["site"]);

onBuilds("WebAssembly makes the same puzzles from a seed as the program does", async (visit, address) => {
  const page = await visit("#learn");
  for (const [size, rules, difficulty] of [[9, "classic", "hard"], [6, "killer", "medium"], [16, "classic", "easy"]]) {
    const order = { size, rules, difficulty, seed: 4_000_000_000 };
    const served = await fetch(`${addresses.served}page/new`, { method: "POST", body: JSON.stringify(order) });
    const made = await page.evaluate(async ([address, order]) => (await import(`${address}ask.js`)).ask("new", order), [address, order]);
    assert.deepEqual(made.game, (await served.json()).game);
  }
}, QUADRILLE ? ["site"] : []);
