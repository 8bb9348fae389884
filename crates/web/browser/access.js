// Every screen can be read and used: by the rules of WCAG, across a room, and on a phone.

import assert from "node:assert/strict";
import axe from "axe-core";
import { PHONE, PROJECTOR, click, control, go, onBuilds, paste, press, puzzle, tap, type, values } from "./harness.js";

/** Holds a screen to the checker, to the width of the window, and to a least size of type. */
async function check(page, name, least) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  const faults = violations.flatMap(({ id, nodes }) => nodes.slice(0, 3).map((node) => `${id}: ${node.html} ${node.failureSummary}`));
  assert.deepEqual(faults, [], name);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= visualViewport.width), `${name} is too wide`);
  assert.deepEqual(await smallText(page, least), [], name);
}

const smallText = (page, least, within = "main") => page.$$eval(`${within} *`, (all, least) => all
  .filter((each) => each.checkVisibility() && [...each.childNodes].some((node) => node.data?.trim()))
  .filter((each) => parseFloat(getComputedStyle(each).fontSize) < least)
  .slice(0, 3).map((each) => `${each.textContent} at ${getComputedStyle(each).fontSize}`), least);

// The builds share every screen, so each takes one device and one theme.
for (const [build, device, least] of [["served", PROJECTOR, 14], ["site", { ...PHONE, colorScheme: "dark" }, 11]]) {
  onBuilds("every screen of Learn and Explore is accessible and legible", async (visit) => {
    const page = await visit("#learn", device);
    for (const id of await page.locator("#contents option").evaluateAll((all) => all.map(({ value }) => value))) {
      await press(await go(page, `#learn?step=${id}`), "ArrowRight", 5);
      await check(page, id, least);
      if (!device.isMobile) assert.ok(await page.evaluate(() => document.documentElement.scrollHeight <= innerHeight), `${id} is too tall`);
    }
    for (const picture of ["matrix", "whole", "links"]) {
      await check(await go(page, `#explore?example=four&picture=${picture}&at=2.30`), picture, least);
    }
  }, [build]);

  onBuilds("every screen of Play is accessible", async (visit) => {
    const page = await visit("", device);
    await paste(page, puzzle("variants/killer-unique.txt"));
    await type(page, "1l1i");
    await check(page, "a hint", 10);
    for (const name of ["New", "Open", "Games", "Share", "Type in"]) {
      await click(page, name);
      await check(page, name, 10);
      await (name === "Type in" ? click(page, "Start") : press(page, "Escape"));
    }
    await check(page, "a draft", 10);
  }, [build]);
}

onBuilds("a phone plays by touch, sees a hint with its cell, and can read any pencil mark", async (visit) => {
  const page = await visit("", PHONE);
  await paste(page, puzzle("9x9-unique.txt"));
  const blank = (await values(page)).lastIndexOf(".");
  await tap(page.locator("#grid .cell").nth(blank));
  await tap(control(page, "5"));
  assert.equal((await values(page))[blank], "5");

  await tap(control(page, "Hint"));
  const [hint, cell] = await Promise.all(["#notice", "#grid [aria-selected=true]"].map((part) => page.locator(part).boundingBox()));
  assert.ok(cell.y >= 0 && cell.y + cell.height <= hint.y && hint.y + hint.height <= PHONE.viewport.height);

  for (const name of ["9x9-multiple", "12x12-unique", "25x25-unique"]) {
    await paste(page, puzzle(`${name}.txt`));
    await tap(control(page, "Mark all"));
    assert.ok((await page.locator("#grid .marks").count()) > 0);
    assert.deepEqual(await smallText(page, 10, "#grid"), [], name);
  }
});
