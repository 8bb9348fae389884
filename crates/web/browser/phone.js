// Playing on a phone, upright and on its side.

import assert from "node:assert/strict";
import { HAS_TOUCH, PHONE, click, control, idle, onBuilds, paste, puzzle, stopClock, tap, values } from "./harness.js";

const UPRIGHT = { ...PHONE, viewport: { width: 390, height: 664 } };
const SIDEWAYS = { ...PHONE, viewport: { width: 667, height: 375 } };
const CURRENT = "#grid [aria-selected=true]";

/** Whether a finger could reach the middle of each of these, with no scrolling. */
const areInSight = (page, selector) => page.$$eval(selector, (all) => all.length > 0 && all.every((each) => {
  const { x, y, width, height } = each.getBoundingClientRect();
  return each.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}));

onBuilds("the second of two quick taps presses nothing that has come under the finger", async (visit) => {
  const page = await visit("", UPRIGHT);
  await paste(page, puzzle("9x9-unique.txt"));
  await stopClock(page);
  const tapTwice = async (name) => {
    const { x, y, width, height } = await control(page, name).boundingBox();
    for (let taps = 0; taps < 2; taps += 1) {
      await page.touchscreen.tap(x + width / 3, y + height / 2);
      await idle(page);
    }
    await page.clock.runFor(1000);
  };
  const blanks = async () => (await values(page)).split(".").length - 1;
  const before = await blanks();
  await tapTwice("Hint");
  assert.equal(await blanks(), before);
  await tapTwice("Do it");
  assert.equal(await blanks(), before - 1);
  assert.deepEqual([await page.locator("dialog[open]").count(), await page.textContent("#notice")], [0, ""]);
  // A control that stays takes both taps.
  await tapTwice("Pencil");
  assert.equal(await page.getAttribute("#pencil", "aria-pressed"), "false");
}, HAS_TOUCH ? ["served"] : []);

for (const [way, device] of [["upright", UPRIGHT], ["on its side", SIDEWAYS]]) {
  onBuilds(`a phone ${way} shows the grid with the pad, and keeps the current cell in sight`, async (visit) => {
    const page = await visit("", device);
    for (const name of ["9x9-unique.txt", "16x16-unique.txt"]) {
      await paste(page, puzzle(name));
      assert.ok(await areInSight(page, "#grid .cell, #pad button, #pencil, #undo"), name);
    }
    await tap(page.locator("#grid .cell").nth((await values(page)).lastIndexOf(".")));
    await tap(control(page, "Pencil"));
    await tap(page.locator("#pad button").first());
    assert.ok(await areInSight(page, `${CURRENT}:has(.marks), #pad button`));
    await tap(control(page, "Hint"));
    assert.ok(await areInSight(page, `${CURRENT}, #notice button`));
  }, ["served"]);

  onBuilds(`a phone ${way} shows all nine marks of a killer's cell, below its sum`, async (visit) => {
    const page = await visit("", device);
    const cells = Array.from({ length: 9 }, (_, at) => `r1c${at + 1}`);
    await paste(page, JSON.stringify({ puzzle: ".".repeat(81), rules: [{ rule: "cage", cells, sum: 45 }] }));
    await click(page, "Mark all");
    const marks = await page.$eval("#grid .cell", (cell) => {
      const outer = cell.getBoundingClientRect();
      return [...cell.querySelectorAll(".marks > *")].map((mark) => {
        const { top, left, right, bottom } = mark.getBoundingClientRect();
        const isClear = top - outer.top >= 0.29 * outer.height && Math.min(left - outer.left, outer.right - right, outer.bottom - bottom) >= 0.07 * outer.width;
        return isClear && parseFloat(getComputedStyle(mark).fontSize) >= 10 ? mark.textContent : "?";
      }).join("");
    });
    assert.equal(marks, "123456789");
  }, ["served"]);
}
