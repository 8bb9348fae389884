// The page in headless Chromium, served by the real program, which QUADRILLE names.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";

const FOUR = ".4.22........231";
const puzzle = (name) => readFileSync(new URL(`../../../puzzles/${name}.txt`, import.meta.url), "utf8");

let server, browser, address;

before(async () => {
  assert.ok(process.env.QUADRILLE, "set QUADRILLE to the path of the program");
  const paths = process.env.PATH.split(delimiter).flatMap((folder) =>
    ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)));
  const executablePath = paths.find((path) => existsSync(path));
  assert.ok(executablePath, "there is no chromium on PATH");
  server = spawn(process.env.QUADRILLE, ["serve", "--port", "0"], { stdio: ["ignore", "pipe", "ignore"] });
  [address] = String(await once(server.stdout, "data")).match(/http\S+/);
  browser = await chromium.launch({ executablePath });
});

after(async () => {
  server?.kill();
  await browser?.close();
});

/** Opens the page for a new visitor. The test fails if it throws, or asks anything of another server. */
async function visit(t, url = address) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));
  page.on("request", (request) => /^(blob:)?(.*)/.exec(request.url())[2].startsWith(address) || faults.push(request.url()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  await idle(page);
  return page;
}

const idle = (page) => page.waitForSelector("main[aria-busy=false]:not([hidden])");
const see = (page, selector, text) => page.locator(selector).filter({ hasText: text }).first().waitFor();

/** The values in a grid, with a dot for a blank. */
const values = (page, id = "board") => page.$$eval(`#${id} .cell`, (cells) =>
  cells.map((cell) => (cell.firstChild?.nodeType === Node.TEXT_NODE ? cell.firstChild.data : ".")).join(""));

async function paste(page, text) {
  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);
  await idle(page);
}

async function type(page, keys) {
  await page.keyboard.type(keys);
  await idle(page);
}

test("a whole game is played by keyboard, and survives a reload", async (t) => {
  const page = await visit(t);
  await paste(page, FOUR);
  await type(page, "4");
  await page.getByRole("gridcell", { name: "Row 1, column 1: 4, your entry, in conflict" }).waitFor();
  await type(page, "up13p");
  await page.getByRole("gridcell", { name: "Row 1, column 1: blank, marks 1 3" }).waitFor();
  await type(page, "3ll1j4h1");
  await page.reload();
  await idle(page);
  assert.equal(await values(page), "3412214......231");
  await type(page, "u");
  assert.equal(await values(page), "34122.4......231");
  await type(page, "r3jl1l3l2l4i");
  await see(page, "#notice", "r4c1");
  await type(page, "i");
  await see(page, "#notice", "Solved in");
  assert.equal(await values(page), "3412214313244231");
});

test("a link carries the game to another browser", async (t) => {
  const page = await visit(t);
  await paste(page, FOUR);
  await page.click("#pad button:nth-child(3)");
  await page.click("#share");
  await idle(page);
  const link = await page.inputValue("#link");
  assert.equal(await values(await visit(t, link)), `3${FOUR.slice(1)}`);
  await see(await visit(t, link.slice(0, -9)), "#notice", "This link is damaged");
});

test("the solver's entries stand apart, and so do the differences of two solutions", async (t) => {
  const page = await visit(t);
  await paste(page, puzzle("4x4-multiple"));
  await type(page, "3s");
  await see(page, "#notice", "Multiple solutions");
  const count = (name) => page.locator(`#board .${name}`).count();
  assert.deepEqual([await count("clue"), await count("player"), await count("solver")], [6, 1, 9]);
  assert.ok((await count("other")) >= 4);
  await paste(page, puzzle("9x9-bad"));
  await see(page, "#notice", /Line \d+/);
  assert.equal(await count("cell"), 16);
});

test("a new 16×16 takes two-digit symbols", async (t) => {
  const page = await visit(t);
  await page.click("#new");
  await page.selectOption("#size", "16");
  await page.click("#new-form .primary");
  await see(page, "#facts", "16×16");
  await type(page, "12");
  await see(page, "#board .player", /^12$/);
  await type(page, "1\n");
  await see(page, "#board .player", /^1$/);
});

test("markup in a dropped file's name and symbols stays text", async (t) => {
  const page = await visit(t);
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    const text = "4\n<script> <b> <img> &lt;\n- <script> <b> <img>\n- - - -\n- - - -\n- - - -\n";
    dataTransfer.items.add(new File([text], "<script>alert(1)</script>"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  });
  await idle(page);
  await type(page, "i");
  await see(page, "#notice", "&lt;");
  assert.equal(await page.textContent("#title"), "<script>alert(1)</script>");
  assert.match(await values(page), /^\.<script><b><img>/);
  await page.click("#to-learn");
  await page.selectOption("#lesson", "mine");
  await see(page, "#learn-board", "<script>");
  assert.equal(await page.locator("main script, main img, .cell b, #notice b").count(), 0);
});

test("a trace steps forward and back, runs to its end, and changes with the rule", async (t) => {
  const page = await visit(t, `${address}#learn`);
  const picture = () => page.$eval("#matrix", (canvas) => canvas.toDataURL());
  await see(page, "#position", /^0 \//);
  const start = await picture();
  for (const words of ["Choose", "Cover", "Hide", "Unlink"]) {
    await page.keyboard.press("ArrowRight");
    await see(page, "#narration", words);
  }
  assert.notEqual(await picture(), start);
  await page.click("#back");
  await see(page, "#narration", "Hide");

  await page.selectOption("#stride", "2");
  await page.fill("#speed", "10");
  await page.click("#run");
  await see(page, "#narration", "Unique: the whole tree of 13 nodes");
  await see(page, "#rules label:has(:checked)", "13 nodes");
  await page.click("#first");
  await see(page, "#position", /^0 \//);
  assert.equal(await picture(), start);

  await page.hover("#learn-board .cell");
  await see(page, "#pointed", "r1c1=1, r1c1=3");
  assert.notEqual(await picture(), start);

  await page.check("[name=rule][value=first]");
  await idle(page);
  await page.click("#last");
  await see(page, "#narration", "Unique: the whole tree of 47 nodes");
});

test("every link that a replay holds is the one that the search had", async (t) => {
  const page = await visit(t);
  const { checked, solved } = await page.evaluate(async (text) => {
    const [{ Replay }, { ask }] = await Promise.all([import("/replay.js"), import("/server.js")]);
    const { game } = await ask("open?title=", new Blob([text]));
    const replay = new Replay(await ask("trace", { game, rule: "cell" }));
    const result = { checked: 0, solved: "" };
    replay.events.forEach(({ event, item, option, above, below }, at) => {
      replay.seek(at + 1);
      if (event === "solution") result.solved = replay.grid().map((cell) => cell.value).join("");
      if (event !== "relink") return;
      const list = replay.items[item].options.filter((each) => !replay.unlinked.has(replay.node(each, item)));
      const place = list.indexOf(option);
      if ((list[place - 1] ?? null) !== above || (list[place + 1] ?? null) !== below) throw new Error(`event ${at}`);
      result.checked += 1;
    });
    return result;
  }, puzzle("9x9-unique"));
  assert.ok(checked > 100);
  assert.equal(solved, puzzle("answers/9x9-unique").split("\n").slice(2).join("").replace(/\D/g, ""));
});
