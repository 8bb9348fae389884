// Typing in a puzzle of one's own, and mending it.

import assert from "node:assert/strict";
import { FOUR, cell, click, hold, idle, onBuilds, paste, press, reload, see, tabTo, type, values } from "./harness.js";

async function emptyFour(page) {
  await click(page, "Type in");
  await page.selectOption("#enter-box", "2x2");
  await click(page, "Start");
}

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
  await emptyFour(page);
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

onBuilds("a blank after the last cell erases nothing", async (visit) => {
  const page = await visit();
  await emptyFour(page);
  await type(page, `${FOUR} .0`);
  assert.equal(await values(page), FOUR);
  await press(page, "Backspace", 2);
  assert.equal(await values(page), ".4.22........2..");
  await type(page, "3  ");
  await press(page, "Backspace");
  assert.equal(await values(page), ".4.22........23.");
}, ["served"]);

onBuilds("a draft with no solution, or several, is played only after a warning", async (visit) => {
  const page = await visit();
  await emptyFour(page);
  await type(page, "1");
  await click(page, "Play it");
  await see(page, "dialog", "more than one solution");
  await press(page, "Escape");
  await type(page, "2     3       4");
  await click(page, "Play it");
  await see(page, "dialog", "no solution");
  await click(page, "Check the clues");
  await click(page, "Play it");
  await click(page, "Play it anyway");
  await see(page, "#facts", "12 to go");
}, ["served"]);

onBuilds("a game whose clues are mended keeps its entries, marks, history, name and help", async (visit) => {
  const page = await visit();
  await paste(page, JSON.stringify({ title: "Monday", puzzle: FOUR }));
  await type(page, "3ll4jp34pi");
  await click(page, "Type in");
  await page.check("#enter-from");
  await click(page, "Start");
  await page.locator("#grid .cell").nth(2).click();
  await type(page, "1");
  await reload(page);
  await click(page, "Play it");
  assert.equal(await values(page), "34122........231");
  await cell(page, "Row 1, column 1: 3, your entry");
  await cell(page, "Row 1, column 3: 1, clue");
  await cell(page, "Row 2, column 3: blank, marks 3 4");
  await see(page, ".heading", /Monday[^]*1 hint/);
  await type(page, "uuu");
  assert.equal(await values(page), ".4122........231");
}, ["served"]);
