// The lesson from end to end, and free exploration.

import assert from "node:assert/strict";
import { PHONE, click, control, drop, go, hold, idle, onBuilds, paste, press, puzzle, read, reload, see, tabTo, tap, values } from "./harness.js";

const DONE = "#feedback.good";

/** Does every task, with `use` to press a control by its name. */
async function takeLesson(page, use, choose) {
  const all = async (...names) => {
    for (const name of names) await use(name);
  };
  const stepUntil = async (selector) => {
    for (let steps = 0; !(await page.locator(selector).count()); steps += 1) {
      assert.ok(steps < 60, `the search never comes to ${selector}`);
      await use("Step forward");
    }
  };
  const done = async (words) => {
    await see(page, DONE, words);
    await use("Next");
  };
  await all("{a b c}", "{d e}");
  await see(page, "#feedback.bad", "dead end");
  await all("{a b c}", "{d e}", "{a e}", "{b d g}", "{c f}");
  await done("exactly once");
  await all("{a e}", "{d e}", "{e f g}");
  await done("Those 3");
  await choose.cell();
  await use("4");
  await done("r2c3=4");
  assert.equal(await values(page), "1".repeat(16));
  await all("Add the row family", "Add the column family", "Add the box family");
  assert.equal(await values(page), "1234341221434321");
  await done("reduction");
  await use("r2c3=4");
  await see(page, "#feedback.bad", "stays");
  await all("r1c2=1", "r1c3=4", "r2c1=4", "r3c2=4");
  await done("rules out 10 options");
  await all(...Array(6).fill("Add a clue"));
  await done("18 options and 40 items");
  await stepUntil(DONE);
  await done("Column d");
  await stepUntil(DONE);
  await done("exact cover");
  await stepUntil(".narration.bad");
  await choose.rule();
  await use("On to the end");
  await done("Not one guess");
  await all("{d e}", "{d e}");
  await done("followed its own links");
  await all("{a e}", "{d e}", "{a e}");
  await see(page, "#feedback.bad", "Broken");
  await all("Start again", "{a e}", "{d e}", "{d e}", "{a e}");
  await done("sound at every moment");
  await stepUntil(DONE);
  await done("first one back");
  await use("On to the end");
  assert.equal(await page.locator("#stage .other").count(), 4);
  await done("It is not");
  await use("Add the diagonals");
  await done("72 columns, 8 of them new, the search finds exactly one");
  await all("One symbol in one cell", "Both would cover r1#3", "Its own links were never changed");
  await see(page, DONE, "That is all");
}

onBuilds("the lesson is taken by keyboard alone", async (visit) => {
  const page = await visit("#learn");
  await takeLesson(page, (name) => tabTo(page, name), {
    async cell() {
      await tabTo(page, "Row 1, column 2: 3, by the solver", "ArrowDown");
      await press(page, "ArrowRight");
    },
    async rule() {
      await press(page, "Shift+Tab", 3);
      await press(page, "ArrowDown");
    },
  });
}, ["served"]);

onBuilds("the lesson is taken by touch alone", async (visit) => {
  const page = await visit("#learn", PHONE);
  await takeLesson(page, (name) => tap(control(page, name)), {
    cell: () => tap(page.getByRole("gridcell", { name: "Row 2, column 3" })),
    rule: () => tap(page.locator("#stage").getByText("the item with the fewest options")),
  });
}, ["site"]);

onBuilds("arrows step whatever has the focus, and the place survives a reload", async (visit) => {
  const page = await visit("#explore?example=sparse&rule=first");
  await page.selectOption("#by", "2");
  await page.focus("#rule");
  for (const words of ["Choose r1c1", "Cover r1c1", "Hide", "Unlink"]) {
    await press(page, "ArrowRight");
    await see(page, ".narration", words);
  }
  await page.click("#explore .cell");
  await see(page, "#caption", "r1c1=1 and r1c1=3");
  await press(page, "ArrowLeft");
  await page.waitForURL(/rule=first.*at=0\.3$/);
  await reload(page);
  await see(page, ".narration", "Hide");
  await page.selectOption("#speed", "1000");
  await click(page, "Run");
  await see(page, ".narration", "Unique: the whole tree of 47 nodes");
  assert.match(await values(page), /^[1-4]4[1-4]2[1-4]{11}1$/);
}, ["served"]);

onBuilds("a long search is followed to its verdict, with the solution beside it", async (visit) => {
  const page = await visit("#explore?example=inkala");
  await press(page, "End");
  await see(page, ".narration", "Unique");
  assert.equal(await values(page), "812753649943682175675491283154237896369845721287169534521974368438526917796318452");
});

onBuilds("every stretch of a search takes up just where the last left off", async (visit, address) => {
  const page = await visit("#learn");
  const { stretches, relinks } = await page.evaluate(async (address) => {
    const [{ Replay }, { loadModel }, { example }, { linksOf }] =
      await Promise.all(["replay", "model", "examples", "lists"].map((name) => import(`${address}learn/${name}.js`)));
    const model = await loadModel(await example("inkala"));
    const replay = new Replay(model, "item");
    const state = () => JSON.stringify([replay.place, ...[replay.chosen, replay.hidden, replay.covered].map((set) => [...set].sort())]);
    const result = { stretches: 0, relinks: 0 };
    await replay.goTo([0, 0]);
    while (replay.latest()?.step !== 300) {
      await replay.forward(2);
      const { event, item, option, above, below, step } = replay.latest();
      if (event === "relink") {
        const [{ up, down }, list] = [linksOf(replay, item), [null, ...model.items[item].options]];
        if (list[up[list.indexOf(option)]] !== above || list[down[list.indexOf(option)]] !== below) throw new Error(`step ${step}`);
        result.relinks += 1;
      } else if (event === "try" && step % 98 === 0) {
        const there = state();
        await replay.back(2);
        if (replay.latest().step !== step - 1 || replay.chosen.has(option)) throw new Error(`back from step ${step}`);
        await replay.forward(2);
        if (state() !== there) throw new Error(`on to step ${step}`);
        result.stretches += 1;
      }
    }
    return result;
  }, address);
  assert.ok(stretches === 3 && relinks > 1000);
}, ["site"]);

onBuilds("problems in Knuth's format and variants are pasted, dropped or typed", async (visit) => {
  const page = await visit("#learn");
  await paste(page, puzzle("cover/stall.dlx"));
  await press(page, "End");
  await see(page, "#explore .narration", "Unsolvable");
  await drop(page, "queens.dlx", puzzle("cover/queens-8.dlx"));
  await reload(page);
  await see(page, "#extent", "64 options");

  await click(page, "Open");
  await page.fill("#open-text", "a b\na c\n");
  await page.click("#open-form .primary");
  await see(page, "#refusal", /exact-cover problem, line 2/);
  await page.fill("#open-text", "a 2:3|b | x\na b x:red\nb x:red\nb x:blue\n");
  await page.click("#open-form .primary");
  await (await idle(page)).selectOption("#picture", "links");
  await see(page, "#explore .lists", "{b x:red}");
  // Not every item here is to be covered exactly once.
  assert.doesNotMatch(await page.textContent("#explore"), /once\./);
  await press(page, "End");
  await see(page, "#explore .narration", "Unique");

  await paste(page, puzzle("variants/killer-unique.txt"));
  await press(page, "End");
  assert.match(await values(page), /^[1-4]{16}$/);
});

onBuilds("a redraw does not undo a move to another address", async (visit) => {
  const page = await visit("#explore?example=sparse");
  // After a pause, a redraw rewrites the address at once: before the page hears of the move.
  await page.waitForTimeout(1000);
  await page.evaluate(() => {
    location.hash = "explore?example=inkala";
    document.querySelector("#picture").dispatchEvent(new Event("change"));
  });
  await page.waitForFunction(() => document.querySelector("#example").value === "inkala");
}, ["site"]);

onBuilds("a slow link to a game does not disturb the view that has taken its place", async (visit) => {
  const page = await visit("#learn");
  const opening = await hold(page, "**/page/open");
  await page.evaluate((link) => location.assign(link), JSON.parse(read("kept/page-v2.json")).link);
  const request = await opening();
  await page.evaluate(() => location.assign("#learn?step=unlink"));
  await see(page, "#stage", "Going down");
  await request.continue();
  assert.equal(await (await idle(page)).inputValue("#contents"), "unlink");
}, ["served"]);

onBuilds("Explore shows what was asked for last, whatever the order of the replies", async (visit) => {
  const page = await visit("#explore");
  const reading = await hold(page, "**/page/trace");
  await click(page, "Open");
  await page.fill("#open-text", "a b\na b\n");
  await page.click("#open-form .primary");
  const stale = await reading();

  const loading = await hold(page, "**/page/matrix");
  await page.selectOption("#example", "seven");
  const matrix = await loading();
  await page.selectOption("#picture", "links");
  await matrix.continue();
  await see(page, "#extent", "6 options");
  assert.equal(await page.inputValue("#picture"), "links");
  await stale.continue();
  assert.equal(await (await idle(page)).inputValue("#example"), "seven");
}, ["served"]);

onBuilds("Explore says so if the game in Play does not come", async (visit) => {
  const page = await visit();
  await click(page, "Type in");
  await click(page, "Start");
  await go(page, "#explore");
  await hold(page, "**/page/finish");
  await page.selectOption("#example", "play");
  await see(page, ".sign", "Waiting");
  await press(page, "Escape");
  assert.match(await page.textContent("#explore .narration"), /It was cancelled/);
}, ["served"]);
