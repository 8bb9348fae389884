// Playing: keys, hints, variants, and a puzzle of one's own.

import assert from "node:assert/strict";
import { FOUR, click, drop, hold, idle, onBuilds, paste, press, puzzle, read, reload, see, stopClock, tabTo, type, values } from "./harness.js";

const EMPTY_SIXTEEN = `16\n${Array.from({ length: 16 }, (_, at) => at + 1).join(" ")}\n${`${"- ".repeat(16)}\n`.repeat(16)}`;

const cell = (page, name) => page.getByRole("gridcell", { name }).waitFor();

onBuilds("a whole game is played by keyboard, and survives a reload", async (visit) => {
  const page = await visit();
  await paste(page, FOUR);
  await type(page, "4");
  await cell(page, "Row 1, column 1: 4, your entry, in conflict");
  await type(page, "up13p");
  await cell(page, "Row 1, column 1: blank, marks 1 3");
  await type(page, "3ll1j4h1");
  await reload(page);
  assert.equal(await values(page), "3412214......231");
  await type(page, "u");
  assert.equal(await values(page), "34122.4......231");
  await type(page, "r3jl1l3l2l4jl4");
  assert.equal(await values(page), "3412214313244231");
  await see(page, "#notice", "Solved in");
});

onBuilds("the solver's entries stand apart, and it gets the credit", async (visit) => {
  const page = await visit();
  await paste(page, puzzle("4x4-multiple.txt"));
  await type(page, "3s");
  await see(page, "#notice", "Multiple solutions");
  const count = (name) => page.locator(`#grid .${name}`).count();
  assert.deepEqual([await count("clue"), await count("player"), await count("solver")], [6, 1, 9]);
  assert.ok((await count("other")) >= 4);
  await paste(page, ".412214313244231");
  await type(page, "su3");
  await see(page, "#notice", "Finished, with the solver’s help");
  await paste(page, "3.12214313244231");
  await type(page, "ii");
  await see(page, "#notice", "Finished, with 1 hint");
  await paste(page, `1234341221434321\n${FOUR}\n`);
  assert.match(await page.textContent("#notice"), /came already full.*first of several/);
}, ["served"]);

onBuilds("keys go to the grid, and no symbol is lost or taken for a command", async (visit) => {
  const page = await visit();
  await paste(page, EMPTY_SIXTEEN);
  await stopClock(page);
  // The focus is not yet in the grid.
  await type(page, "12");
  assert.equal(await values(page), `12${".".repeat(255)}`);
  await type(page, "x");
  await click(page, "Pencil");
  await type(page, "1\n");
  assert.equal(await page.getAttribute("#pencil", "aria-pressed"), "true");
  await type(page, "1712");
  await cell(page, "Row 1, column 1: blank, marks 7 12");
  await type(page, "1");
  await page.clock.runFor(2000);
  await cell(page, "Row 1, column 1: blank, marks 1 7 12");

  await paste(page, "4\nS U D O\n- - - -\n- - - -\n- - - -\n- - - -\n");
  await type(page, "s");
  assert.equal(await values(page), `S${".".repeat(15)}`);
  await press(page, "Alt+u");
  assert.equal(await values(page), ".".repeat(16));
}, ["site"]);

onBuilds("a long hint comes a step at a time, and a conflict's can be followed", async (visit) => {
  const page = await visit();
  await paste(page, "6....1...6....2.1..1.2....4...3....5");
  while (!/Step 1 of/.test(await page.textContent("#notice"))) {
    assert.match(await values(page), /\./);
    await type(page, "i");
  }
  const [before, steps] = [await values(page), Number(/of (\d+)/.exec(await page.textContent("#notice h3"))[1])];
  for (let step = 1; step < steps; step += 1) {
    await see(page, "#notice h3", `Step ${step} of ${steps}`);
    assert.ok((await page.locator("#grid s").count()) > 0 && (await page.locator("#grid .look").count()) > 0);
    await click(page, "Next");
  }
  assert.equal(await values(page), before);
  await click(page, "Do it");
  assert.notEqual(await values(page), before);

  // The later of the two 1s is right.
  await paste(page, FOUR);
  await type(page, "1ll1i");
  await see(page, "#notice", "Conflict");
  await click(page, "Do it");
  assert.equal(await values(page), ".4122........231");
});

onBuilds("a newspaper's puzzle is typed in by keyboard, checked, and played or solved", async (visit) => {
  const page = await visit();
  await tabTo(page, "Type in");
  await press(page, "Home");
  await tabTo(page, "Start");
  await type(page, " 4 4");
  await see(page, "#notice", "No solution");
  await press(page, "Backspace");
  await see(page, "#notice", "More than one solution");
  await type(page, "22........231");
  await see(page, "#notice", "Exactly one solution");
  await reload(page);
  assert.equal(await values(page), FOUR);
  await tabTo(page, "Play it");
  await cell(page, "Row 1, column 2: 4, clue");

  await click(page, "Type in");
  await page.check("#enter-from");
  await click(page, "Start");
  await click(page, "Solve it");
  assert.equal(await values(page), "3412214313244231");
});

onBuilds("a draft is true to its keys while replies are slow, and is not solved in place", async (visit) => {
  const page = await visit();
  await click(page, "Type in");
  await page.selectOption("#enter-box", "2x2");
  await click(page, "Start");
  await type(page, "123");
  const erasing = await hold(page, "**/page/move");
  for (const key of ["Backspace", "Backspace", "4"]) await page.keyboard.press(key);
  await (await erasing()).continue();
  assert.equal(await values(await idle(page)), "14".padEnd(16, "."));

  await hold(page, "**/page/finish");
  await page.click("#solve-it");
  await see(page, ".sign", "Waiting");
  await press(page, "Escape");
  assert.equal(await values(page), "14".padEnd(16, "."));
}, ["served"]);

onBuilds("a chain is drawn with arrows, and its eliminations are pencilled in", async (visit) => {
  const page = await visit();
  await paste(page, "..38..91779.3.16...1..973..549738126867512493..1964..517.48.239..21.9.6.98...35.1");
  await type(page, "i");
  while (!/Skyscraper/.test(await page.textContent("#notice h3"))) await click(page, "Next");
  await see(page, "#notice", /=> r\dc\d<>\d/);
  assert.deepEqual([await page.locator(".arrows .strong").count(), await page.locator(".arrows .weak").count()], [2, 1]);
  while (await page.getByRole("button", { name: "Next" }).count()) await click(page, "Next");
  await click(page, "Do it");
  assert.equal(await page.locator(".arrows").count(), 0);
  assert.ok((await page.locator("#grid .marks").count()) > 0);
});

onBuilds("a hint that comes in the middle of a symbol does not carry it to another cell", async (visit) => {
  const page = await visit();
  await paste(page, EMPTY_SIXTEEN.replace(/- - \n$/, "2 2\n"));
  await stopClock(page);
  await page.click("#grid .cell");
  const thinking = await hold(page, "**/page/hint");
  await page.keyboard.type("i1");
  await (await thinking()).continue();
  await press(await idle(page), "Enter");
  assert.equal((await values(page))[0], "1");
}, ["served"]);

onBuilds("variants are drawn and their rules are kept", async (visit) => {
  const page = await visit();
  await paste(page, puzzle("variants/killer-unique.txt"));
  await see(page, "#statement", /cage/);
  assert.deepEqual(await page.$$eval("#grid img", (images) => Promise.all(images.map((image) => image.decode().then(() => true)))), [true, true]);
  await type(page, "1l3");
  await cell(page, /column 2: 3, your entry, in conflict, the cage of 3/);
  await type(page, "s");
  await see(page, "#notice", "One solution");

  await paste(page, puzzle("variants/jigsaw-unique.txt"));
  const edges = await page.$$eval("#grid .cell", (cells) => cells.slice(0, 10).map((each) => Number(each.matches(".right"))).join(""));
  assert.equal(edges, "0010101001");

  await click(page, "New");
  await page.selectOption("#new-size", "4");
  assert.deepEqual(await page.locator("#new-level option").evaluateAll((all) => all.map(({ value }) => value)), ["easy"]);
  await page.selectOption("#new-rules", "diagonal");
  await click(page, "Start");
  await see(page, "#title", "Easy diagonal puzzle");
});

onBuilds("a refused file stops at the dialog, which then forgets it", async (visit) => {
  const page = await visit();
  await paste(page, FOUR);
  await drop(page, "bad.txt", puzzle("9x9-bad.txt"));
  await see(page, "#refusal", /bad.txt did not open. Line \d+/);
  await page.fill("#open-box", "2x3");
  await type(page, "s");
  await click(page, "Cancel");
  assert.equal(await values(page), FOUR);
  await click(page, "Open");
  assert.deepEqual([await page.inputValue("#open-file"), await page.inputValue("#open-box"), await page.textContent("#refusal")], ["", "", ""]);
});

onBuilds("a puzzle that was half read opens only if one solution stands, or on the player's word", async (visit) => {
  const page = await visit();
  const file = (/** @type {string} */ puzzle) => JSON.stringify({ title: "First", rules: "Grey cells are odd.", puzzle });
  await drop(page, "one.json", file(FOUR));
  await see(page, "#statement", "Grey cells are odd.");
  assert.equal(await page.textContent("#title"), "First");
  await type(page, "s");
  await see(page, "#notice", "under the rules that were read");

  await drop(page, "many.json", file(".".repeat(16)));
  await see(page, "#refusal", /No verdict.*Grey cells are odd/);
  await click(page, "The rules that were read are all of them");
  assert.equal(await values(await idle(page)), ".".repeat(16));
  await type(page, "s");
  await see(page, "#notice", "Multiple solutions");
});

onBuilds("markup in a file's name and symbols stays text", async (visit) => {
  const page = await visit();
  await drop(page, "<script>alert(1)</script>", "4\n<script> <b> <img> &lt;\n- <script> <b> <img>\n- - - -\n- - - -\n- - - -\n");
  await type(page, "i");
  await see(page, "#notice", "&lt;");
  assert.equal(await page.textContent("#title"), "<script>alert(1)</script>");
  assert.match(await values(page), /^\.<script><b><img>/);
  await click(page, "Explore");
  await page.selectOption("#example", "play");
  await see(page, "#explore-picture", "<script>");
  assert.equal(await page.locator("main script, main img, .cell b, #notice b").count(), 0);
}, ["served"]);

onBuilds("a search that does not end has a sign, and can be cancelled", async (visit) => {
  const page = await visit();
  await paste(page, read("../examples/pigeonholes.txt"));
  await page.click("#solve");
  await see(page, ".sign", "Solving…");
  await press(page, "Escape");
  await see(page, "#notice", "Cancelled");
  await paste(page, FOUR);
  await type(page, "s");
  assert.equal(await values(page), "3412214313244231");
});

onBuilds("moves wait for a request that hangs or fails, and are made when it is tried again", async (visit) => {
  const page = await visit();
  await paste(page, FOUR);
  await hold(page, "**/page/move");
  await page.keyboard.type("3ll1");
  await see(page, ".sign", "Waiting");
  const retry = await hold(page, "**/page/move");
  await page.getByText("Try again").click();
  await (await retry()).abort();
  await see(page, ".sign", "The server does not answer");
  await page.getByText("Try again").click();
  assert.equal(await values(await idle(page)), "34122........231");
}, ["served"]);
