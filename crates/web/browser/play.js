// Playing: keys, hints and variants.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { inflateSync } from "node:zlib";
import { FOUR, cell, click, drop, hold, idle, onBuilds, paste, press, puzzle, read, reload, see, stopClock, type, values } from "./harness.js";

const EMPTY_SIXTEEN = `16\n${Array.from({ length: 16 }, (_, at) => at + 1).join(" ")}\n${`${"- ".repeat(16)}\n`.repeat(16)}`;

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
  await click(page, "Show it");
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
  assert.deepEqual(await page.$$eval("#grid img", (images) => Promise.all(images.map((image) => image.decode().then(() => true)))), [true, true, true]);
  await type(page, "1l3");
  await cell(page, /column 2: 3, your entry, in conflict, the cage of 3/);
  await type(page, "s");
  await click(page, "Show it");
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

onBuilds("Solve asks first in a game with entries", async (visit) => {
  const page = await visit();
  await paste(page, FOUR);
  await type(page, "3s");
  await see(page, "dialog", "Show the solution?");
  await press(page, "Enter");
  assert.equal(await values(page), `3${FOUR.slice(1)}`);
  await type(page, "s");
  await click(page, "Show it");
  assert.equal(await values(page), "3412214313244231");
}, ["served"]);

onBuilds("a pause hides the grid, stops the clock and takes no move", async (visit) => {
  const page = await visit();
  await stopClock(page);
  await reload(page);
  await paste(page, FOUR);
  await page.clock.runFor(3000);
  await click(page, "Pause");
  assert.equal(await page.$eval("#grid", (grid) => getComputedStyle(grid).opacity), "0");
  await page.clock.runFor(60_000);
  await type(page, "3w");
  await page.clock.runFor(2000);
  assert.deepEqual([await page.textContent("#timer"), await values(page)], ["0:05", FOUR]);
}, ["served"]);

onBuilds("the chosen symbol is lit among the marks", async (visit) => {
  const page = await visit();
  const lit = () => page.locator("#grid .lit").allTextContents();
  await paste(page, FOUR);
  await type(page, "m");
  assert.deepEqual(await lit(), []);
  await type(page, "l");
  assert.deepEqual(await lit(), Array(6).fill("4"));
  await type(page, "lp2");
  assert.deepEqual(await lit(), ["2", "2"]);
}, ["served"]);

onBuilds("a setter's link keeps its title, its author and its rules", async (visit) => {
  const page = await visit();
  const grid = [0, 4, 8, 12].map((row) => [...FOUR.slice(row, row + 4)].map((clue) => (clue === "." ? {} : { value: Number(clue), given: true })));
  const setter = { size: 4, title: "Monday", author: "Ann", ruleset: "Grey circles are odd.", grid, odd: [{ cell: "R1C1" }] };
  await paste(page, execFileSync(process.env.QUADRILLE, ["convert", "--to", "link"], { input: JSON.stringify(setter), encoding: "utf8", stdio: "pipe" }));
  await type(page, "3");
  await reload(page);
  await see(page, "#title", /^Monday$/);
  await see(page, "#author", "by Ann");
  await see(page, "#statement", "Grey circles are odd.");
}, ["served"]);

/** The lightness, from 0 to 255, of the pixel that lies so many cells from the grid's top left corner. */
async function lightness(page, across, down) {
  const { x, y, width } = await page.locator("#grid .cell").first().boundingBox();
  const png = await page.screenshot({ clip: { x: Math.round(x + across * width), y: Math.round(y + down * width), width: 1, height: 1 } });
  const data = [];
  for (let at = 8; at < png.length; at += 12 + png.readUInt32BE(at)) {
    if (png.toString("latin1", at + 4, at + 8) === "IDAT") data.push(png.subarray(at + 8, at + 8 + png.readUInt32BE(at)));
  }
  // A lone pixel has no neighbours for its filter to use, so after the filter's byte comes its colour.
  const [, red, green, blue] = inflateSync(Buffer.concat(data));
  return (red + green + blue) / 3;
}

onBuilds("a variant follows the dark theme, but its black dots stay black and its white ones white", async (visit) => {
  const page = await visit();
  const rules = [
    { rule: "ratio", cells: ["r2c1", "r2c2"], ratio: 2 },
    { rule: "difference", cells: ["r2c3", "r2c4"], difference: 1 },
    { rule: "even", cell: "r4c4" },
  ];
  await paste(page, JSON.stringify({ puzzle: ".".repeat(16), rules }));
  for (const isDark of [false, true]) {
    const [black, white] = [await lightness(page, 1, 1.5), await lightness(page, 3, 1.5)];
    const [plain, shaded] = [await lightness(page, 2.5, 3.5), await lightness(page, 3.5, 3.5)];
    assert.ok(black < 20 && white > 235, `${black} and ${white}`);
    assert.ok(isDark ? plain < 60 && shaded > plain + 25 && shaded < 128 : plain > 235 && shaded < plain - 25, `${plain} and ${shaded}`);
    await click(page, "Switch between light and dark");
  }
}, ["served"]);

onBuilds("a grid with outside clues has its rows and columns numbered, clear of them", async (visit) => {
  const page = await visit();
  await paste(page, JSON.stringify({ puzzle: FOUR, rules: [{ rule: "little-killer", first: "r1c2", direction: "down-right", sum: 12 }] }));
  const [first, row, column] = await Promise.all(
    [page.locator("#grid .cell").first(), page.getByText("r1", { exact: true }), page.getByText("c1", { exact: true })].map((part) => part.boundingBox()));
  assert.ok(row.x + row.width <= first.x - first.width + 1 && Math.abs(row.y - first.y) < 1);
  assert.ok(column.y + column.height <= first.y - first.height + 1 && Math.abs(column.x - first.x) < 1);
}, ["served"]);
