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
  await all(...Array(6).fill("Add a clue"), "Take away what is crossed out");
  await done("18 options and 40 items");
  await stepUntil(DONE);
  await done("Column f");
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
  await done("the whole method");
  await all("two squares side by side", "columns: exactly once");
  await see(page, "#feedback.bad", "left bare");
  await all("columns: no items", "squares: exactly once");
  await see(page, "#feedback.bad", "no option for the marked piece");
  await use("two squares, one above the other");
  await done("all 11 true tilings");
  await all("a queen on a square", "rows: exactly once", "columns: exactly once");
  await see(page, "#feedback.bad", "attack each other along a diagonal");
  await all("rising diagonals: exactly once", "falling diagonals: at most once");
  await see(page, "#feedback.bad", "no piece covers the marked item up1");
  await use("rising diagonals: at most once");
  await done("all 2 true arrangements");
  await all("Search the 6×6", "Search the 8×8");
  await see(page, "#stage", "8×8: no tiling, 959,561 steps");
  await use("Ask why");
  await see(page, DONE, "32 of the first kind and 30 of the second");
  assert.equal(await page.locator("#stage .square.heavy").count(), 32);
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
    rule: () => tap(page.locator("#stage").getByText("the leftmost item")),
  });
}, ["site"]);

/** Runs in the page. Steps a search to its end and back, and gives what is said and drawn at each stop. */
async function walkSearch() {
  const all = (selector, root = document.querySelector("#stage")) => [...root.querySelectorAll(selector)];
  const texts = (selector, root) => all(selector, root).map((each) => each.textContent);
  const look = () => ({
    narration: texts(".narration > *").join(" "),
    feedback: document.querySelector("#feedback").textContent,
    tone: document.querySelector("#feedback").className,
    columns: texts(".sheet .head:not(.out)"),
    rows: texts(".row:not(.out, .chosen) .name"),
    marked: [...new Set(texts(".row.chosen .name, .plate.chosen"))].sort(),
    items: texts(".items .plate.head:not(.covered)"),
    lists: Object.fromEntries(all(".lists > .list").map((list) =>
      [texts(".head", list)[0], { in: texts(".plate:not(.head, .out)", list), out: texts(".out", list), length: texts(".length", list)[0] }])),
    grid: texts(".cell .unseen"),
  });
  const use = async (label) => {
    document.querySelector(`#stage [aria-label="${label}"]`).click();
    do await new Promise((resolve) => setTimeout(resolve));
    while (document.body.dataset.busy === "true");
    return look();
  };
  const forwards = [await use("Back to the start")];
  while (!/^(Unique|Multiple)/.test(forwards.at(-1).narration)) forwards.push(await use("Step forward"));
  const backwards = [look()];
  while (backwards.length < forwards.length) backwards.unshift(await use("Step back"));
  return { forwards, backwards };
}

const SOLUTION = ["{a e}", "{b d g}", "{c f}"];
const rowsOf = (column, { rows }) => rows.filter((row) => row.includes(column));

/** Words that the lesson says of a search, and what must then be true of the picture. */
const CLAIMS = [
  [/Of the (\d) columns that are left/, (seen, number) => seen.columns.length === Number(number)],
  [/Every column is crossed out/, (seen) => seen.columns.length === 0],
  [/whole matrix is back/, (seen) => seen.columns.length === 7 && seen.rows.length === 6],
  [/as it was before that row was tried/, (seen, _, earlier) =>
    earlier.some((was) => was.narration.startsWith("Choose") && `${[was.rows, was.columns]}` === `${[seen.rows, seen.columns]}`)],
  [/Column (.) must still be covered/, (seen, column) => seen.columns.includes(column) && rowsOf(column, seen).length === 0],
  [/Only one row is left for (.)/, (seen, column) => rowsOf(column, seen).length === 1],
  [/^Choose (.), .*(?:forced|guess)\./, (seen, column) => column === seen.columns.toSorted((a, b) => rowsOf(a, seen).length - rowsOf(b, seen).length)[0]],
  [/is marked: |green rows are an exact cover/, (seen) => `${seen.marked}` === `${SOLUTION}`],
  [/(.) has left the list of items/, (seen, item) => !seen.items.includes(item)],
  [/(.) is back in the list of items/, (seen, item) => seen.items.includes(item)],
  [/({.*?} is out of the list of ., whose length is now \d)/, (seen, words) => {
    const [, node, item, length] = /({[^{]*}) is out of the list of (.).*(\d)/.exec(words);
    return seen.lists[item].out.includes(node) && seen.lists[item].in.length === Number(length) && seen.lists[item].length === `length ${length}`;
  }],
  [/Of the nodes out of list (., {.*?}) left last/, (seen, words, earlier) => {
    const [item, node] = words.split(", ");
    const wasOut = earlier.at(-1).lists[item].out;
    const leftAt = (each) => earlier.findLastIndex((was) => was.lists[item].in.includes(each));
    return seen.lists[item].in.includes(node) && wasOut.includes(node) && wasOut.every((each) => leftAt(each) <= leftAt(node));
  }],
  [/Its node in list (.) can wait/, (seen, item) => seen.lists[item].out.includes(/{.*?}/.exec(seen.feedback)[0])],
  [/This cell has no option left/, (seen) => seen.grid.some((cell) => cell.endsWith("blank, in conflict"))],
  [/Not one guess/, (_, __, earlier) => earlier.every((was) => !/guess/i.test(was.narration))],
  [/A second solution\./, (seen) => seen.narration.startsWith("Solution 2")],
  [/The grid shows the/, (seen) => seen.grid.length === 16 && seen.grid.every((cell) => !cell.includes("blank"))],
];

onBuilds("every word of a search in the lesson matches its picture, forwards and back", async (visit) => {
  const [page, unmade] = [await visit("#learn"), new Set(CLAIMS)];
  for (const step of ["search", "back", "dance", "choose&rule=first", "choose&rule=leftmost", "second"]) {
    const { forwards, backwards } = await (await go(page, `#learn?step=${step}`)).evaluate(walkSearch);
    assert.deepEqual(backwards, forwards, step);
    for (const [at, seen] of forwards.entries()) {
      for (const claim of CLAIMS) {
        const [words, holds] = claim;
        const said = words.exec(`${seen.narration} ${seen.feedback}`);
        if (!said) continue;
        unmade.delete(claim);
        assert.ok(holds(seen, said[1], forwards.slice(0, at)), `${step}: ${words} in ${JSON.stringify(seen)}`);
      }
    }
  }
  assert.deepEqual([...unmade], []);
}, ["served"]);

/** Runs in the page. Makes every run of six presses on the three nodes, and gives what is shown after each. */
function pressNodes() {
  const nodes = [...document.querySelectorAll("#stage button.plate")];
  return Array.from({ length: 3 ** 6 }, (_, run) => {
    document.querySelector("#stage .code button").click();
    return [...run.toString(3).padStart(6, "0")].map((node) => {
      nodes[node].click();
      const [down, up] = [...document.querySelectorAll("#stage .code p")].map((walk) => walk.textContent.match(/{.*?}/g) ?? []);
      const linked = nodes.filter((each) => each.ariaPressed === "false").map((each) => each.textContent);
      return { pressed: nodes[node].textContent, linked, down, up, said: document.querySelector("#feedback").textContent };
    });
  });
}

onBuilds("whatever is done to a list by hand, what is said of it is true", async (visit) => {
  const page = await visit("#learn");
  for (const step of ["unlink", "order"]) {
    for (const run of await (await go(page, `#learn?step=${step}`)).evaluate(pressNodes)) {
      let [out, wasBroken, wasInTurn] = [[], false, true];
      for (const { pressed, linked, said, ...walks } of run) {
        const isSound = `${walks.down}` === `${linked}` && `${walks.up.toReversed()}` === `${linked}`;
        const isInTurn = !out.includes(pressed) || out.at(-1) === pressed;
        out = out.includes(pressed) ? out.filter((each) => each !== pressed) : [...out, pressed];
        [wasBroken, wasInTurn] = [wasBroken || !isSound, wasInTurn && isInTurn];
        const fault = /({.*?}) (is out|should be in), but going (up|down)/.exec(said);
        assert.equal(fault === null, isSound, said);
        if (fault) assert.deepEqual([out.includes(fault[1]), walks[fault[3]].includes(fault[1])], Array(2).fill(fault[2] === "is out"), said);
        if (said.includes("broken on the way")) assert.ok(wasBroken, said);
        if (said.includes("did no harm")) assert.ok(!isInTurn && !wasBroken, said);
        if (said.includes("at every moment")) assert.ok(wasInTurn && !wasBroken && out.length === 0, said);
      }
    }
  }
}, ["served"]);

onBuilds("every model that a student can make gets a verdict that its picture bears out", async (visit, address) => {
  const page = await visit("#learn");
  const judged = await page.evaluate(async (address) => {
    const [{ judge, problemOf }, { DOMINOES, QUEENS }] = await Promise.all(["judge", "puzzles"].map((name) => import(`${address}learn/${name}.js`)));
    const drawn = (pieces) => pieces.filter(({ shape }) => shape !== "blank").map(({ squares }) => squares.flat().join("")).sort().join(" ");
    const results = [];
    for (const puzzle of [DOMINOES, QUEENS]) {
      let models = [{ kinds: [], uses: {} }];
      for (const kind of Object.keys(puzzle.kinds)) models = models.flatMap((model) => [model, { ...model, kinds: [...model.kinds, kind] }]);
      for (const family of puzzle.families) models = models.flatMap((model) => puzzle.uses.map((use) => ({ ...model, uses: { ...model.uses, [family]: use } })));
      for (const problem of models.map((model) => problemOf(puzzle, model)).filter(({ options }) => options.length)) {
        const { verdict, example, allowed, complete } = await judge(puzzle, problem);
        results.push({ isQueens: puzzle === QUEENS, verdict, complete, example: drawn(example), allowed: allowed.map(drawn) });
      }
    }
    return results;
  }, address);
  // A piece is written as the rows and columns of its squares.
  const isDomino = (piece) => piece.length === 4 && [1, 10].includes(piece.slice(2) - piece.slice(0, 2));
  const isTiling = (drawn) => drawn.split(" ").length === 6 && drawn.split(" ").every(isDomino) && new Set(drawn.match(/\d\d/g)).size === 12;
  const isArrangement = (drawn) => ["01 13 20 32", "02 10 23 31"].includes(drawn);
  for (const { isQueens, verdict, complete, example, allowed } of judged) {
    const [isTrue, trueOnes] = isQueens ? [isArrangement, 2] : [isTiling, 11];
    if (verdict === "allows too much") assert.ok(allowed.includes(example) && !isTrue(example), example);
    else if (verdict === "misses one") assert.ok(complete && !allowed.includes(example) && isTrue(example), example);
    else assert.ok(complete && allowed.every(isTrue) && allowed.length === trueOnes, `${allowed}`);
  }
  assert.equal(new Set(judged.map(({ isQueens, verdict }) => `${isQueens} ${verdict}`)).size, 6);
}, ["served"]);

onBuilds("the end of a search shows one solution, with its own rows and columns", async (visit) => {
  const page = await visit("#explore?example=seven&picture=links");
  const texts = (selector) => page.locator(`#explore ${selector}`).allTextContents();
  await press(page, "End");
  assert.deepEqual([...new Set(await texts(".plate.chosen"))].sort(), SOLUTION);
  await page.selectOption("#picture", "matrix");
  await paste(page, puzzle("cover/lunch.dlx"));
  await press(page, "End");
  assert.deepEqual(await texts(".row.chosen .name"), ["{soup salad |6}", "{fish rice cake |14}"]);
  assert.deepEqual(await texts(".sheet .head:not(.out)"), ["wine"]);
  await see(page, "#explore .narration", "second solution, which is marked: {soup salad |6} and {fish rice cake |14}");
}, ["served"]);

onBuilds("a click pins a cell and names its items, and one's own puzzle stays in the list", async (visit) => {
  const page = await visit("#explore?example=four&picture=links");
  await page.click("#explore .cell");
  await page.hover("#explore .cell >> nth=5");
  await click(page, "Step forward");
  await see(page, "#caption", "Options left for r1c1: r1c1=1 and r1c1=3. Their items: r1c1, r1#1, c1#1, b1#1, r1#3, c1#3 and b1#3.");
  const heads = await page.locator("#explore .lists > .list .head").allTextContents();
  assert.deepEqual([...new Set(heads)], ["r1c1", "r1#1", "c1#1", "b1#1", "r1#3", "c1#3", "b1#3"]);
  await page.click("#explore .cell");
  await page.hover("#caption");
  await see(page, "#caption", "The item r1c3");

  await drop(page, "lunch.dlx", puzzle("cover/lunch.dlx"));
  await see(page, "#caption", "A secondary item, such as wine");
  await page.selectOption("#example", "nine");
  await (await idle(page)).selectOption("#example", { label: "1. lunch.dlx" });
  await see(page, "#extent", "6 options × 6 items");
}, ["served"]);

onBuilds("arrows step whatever has the focus, and the place survives a reload", async (visit) => {
  const page = await visit("#explore?example=sparse&rule=first");
  await page.selectOption("#by", "2");
  await page.focus("#rule");
  for (const words of ["Choose r1c1", "Cover r1c1", "Hide", "Unlink"]) {
    await press(page, "ArrowRight");
    await see(page, ".narration", words);
  }
  await page.click("#explore .cell");
  await see(page, "#caption", "Options left for r1c1: r1c1=3.");
  await press(page, "ArrowLeft");
  await page.waitForURL(/rule=first.*at=0\.3$/);
  await reload(page);
  await see(page, ".narration", "Hide");
  await page.selectOption("#speed", "1000");
  await click(page, "Run");
  await see(page, ".narration", "Unique: the whole search, of 46 steps");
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
