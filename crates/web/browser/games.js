// Nothing loses a game; and what each version stored, and its links, still open.

import assert from "node:assert/strict";
import { inflateSync } from "node:zlib";
import { FOUR, click, control, go, hold, idle, load, onBuilds, paste, press, read, reload, see, type, values } from "./harness.js";

const OTHER = "123434....2.....";
const BEGUN = `3${FOUR.slice(1)}`;

/** The grid of every game in the list, found by opening each. */
async function allGames(page) {
  const grids = [];
  do {
    await click(page, "Games");
    await page.locator("#games-list li:last-child button").first().click();
    grids.push(await values(await idle(page)));
  } while (grids.length < (await page.locator("#games-list li").count()));
  return grids;
}

async function linkOf(page) {
  await click(page, "Share");
  const link = await page.inputValue("#link");
  await press(page, "Escape");
  return link;
}

/** The game that the page would share. */
const shared = async (page) => unpacked(await linkOf(page));
const unpacked = (link) => JSON.parse(inflateSync(Buffer.from(link.split("#game=")[1], "base64url")));
const essence = ({ title, box, symbols, clues, allowed, board, rules = [], tags, unread, harmless, help }) =>
  ({ title, box, symbols, clues, allowed, board, rules, tags, unread, harmless, help });

onBuilds("a link, New and Open each leave the last game in the list", async (visit) => {
  const friend = await visit();
  await paste(friend, OTHER);
  await type(friend, "1");
  const link = await linkOf(friend);

  const page = await visit();
  const first = await values(page);
  await paste(page, FOUR);
  await type(page, "3");
  assert.equal(await values(await go(page, link)), "1234341...2.....");
  await paste(page, link.slice(0, -9));
  await see(page, "#refusal", "This link is damaged");
  await page.fill("#open-text", link);
  await page.click("#open-form .primary");
  await click(await idle(page), "New");
  await click(page, "Start");
  const last = await values(page);
  assert.deepEqual(await allGames(page), [first, BEGUN, "1234341...2.....", last]);

  await click(page, "Games");
  await control(page, "Delete").first().click();
  await control(page, "Delete").last().click();
  await control(page, "Put back").last().click();
  await reload(page);
  assert.deepEqual(await allGames(page), [first, BEGUN, last]);
}, ["served"]);

onBuilds("a second tab follows the first, and a race between them keeps both games", async (visit, address) => {
  const page = await visit();
  await paste(page, FOUR);
  const second = await load(await page.context().newPage(), address);
  await type(page, "3");
  await second.getByRole("gridcell", { name: "column 1: 3" }).waitFor();
  await type(second, "ll1");
  await page.getByRole("gridcell", { name: "Row 1, column 3: 1" }).waitFor();
  await reload(page);
  assert.equal(await values(page), "34122........231");

  const kept = await page.evaluate(async (address) => {
    const games = await import(`${address}play/games.js`);
    const [mine, stale] = [games.latest(), games.latest()];
    [mine.game.title, stale.game.title] = ["mine", "stale"];
    [mine, stale].forEach(games.save);
    return games.list().map(({ game }) => game.title).sort();
  }, address);
  assert.deepEqual(kept, ["Easy puzzle", "mine", "stale"]);
}, ["site"]);

onBuilds("Put back keeps the moves that another tab has made since the list was drawn", async (visit, address) => {
  const page = await visit();
  await paste(page, FOUR);
  const second = await load(await page.context().newPage(), address);
  await paste(page, OTHER);
  await click(page, "Games");
  await type(second, "3");
  await page.waitForFunction(() => Object.values(localStorage).some((value) => value.includes('"board":[[0,3,')));
  const toggle = page.locator("#games-list li", { hasText: "4×4 · 10 to go" }).getByRole("button").last();
  await toggle.click();
  await toggle.click();
  await second.close();
  await reload(page);
  assert.ok((await allGames(page)).includes(BEGUN));
}, ["site"]);

onBuilds("a game that fails to load is still there afterwards", async (visit) => {
  const page = await visit();
  await paste(page, FOUR);
  await type(page, "3");
  const request = await hold(page, /page\/move|\.wasm/);
  await page.reload();
  await (await request()).abort();
  await see(page, ".sign.bad", "Try again");
  await click(page, "Cancel");
  await reload(page);
  assert.equal(await values(page), BEGUN);
});

onBuilds("a game that the browser will not keep is still played, and always with a warning", async (visit) => {
  const page = await visit();
  const setItem = await page.evaluateHandle(() => Storage.prototype.setItem);
  await page.evaluate(() => (Storage.prototype.setItem = () => {
    throw new DOMException("full", "QuotaExceededError");
  }));
  await paste(page, FOUR);
  await type(page, "3");
  await see(page, "#unkept", "will not keep the game");
  await page.evaluate((setItem) => void (Storage.prototype.setItem = setItem), setItem);
  await paste(page, OTHER);
  assert.ok(await page.isHidden("#unkept"));
  await click(page, "Games");
  await page.locator("#games-list li:nth-child(2) button").first().click();
  assert.equal(await values(await idle(page)), BEGUN);
  assert.ok(await page.isVisible("#unkept"));
}, ["served"]);

onBuilds("a friend's link, opened again, offers the game in progress", async (visit) => {
  const friend = await visit();
  await paste(friend, FOUR);
  const link = await linkOf(friend);
  const page = await visit(new URL(link).hash);
  await type(page, "3");
  await paste(page, OTHER);
  assert.equal(await values(await go(page, link)), BEGUN);
  await click(page, "Keep my game");
  assert.deepEqual([await values(page), await page.textContent("#notice")], [BEGUN, ""]);
  await click(await go(page, link), "Start afresh");
  assert.equal(await values(page), FOUR);
  assert.deepEqual(await allGames(page), [OTHER, BEGUN, FOUR]);
}, ["served"]);

onBuilds("help is counted however it is used, and travels with the game", async (visit) => {
  const page = await visit();
  const arrives = async (words) => see(await visit(new URL(await linkOf(page)).hash), "#notice", words);
  await paste(page, ".412214313244231");
  // The same hint is asked for twice, and its move is made by hand.
  for (const key of ["i", "Escape", "i"]) await press(page, key);
  await reload(page);
  await type(page, "3");
  await see(page, "#notice", "Finished, with 1 hint");
  await arrives("Finished, with 1 hint");
  await paste(page, "3.12214313244231");
  await type(page, "su4");
  await arrives("Finished, with the solver’s help");
}, ["served"]);

onBuilds("the help that version 2 counted beside a game goes into it", async (visit) => {
  const { localStorage } = JSON.parse(read("kept/page-v2.json"));
  const stored = Object.fromEntries(Object.entries(localStorage).map(([key, value]) => [key, value.replace('"hints":0', '"hints":3')]));
  const page = await visit("", { stored });
  await type(page, "ui");
  assert.equal((await shared(page)).help.hints, 4);
}, ["served"]);

onBuilds("the first move asks the browser to keep its storage, and the list says whether it will", async (visit) => {
  const page = await visit();
  await page.evaluate(() => {
    window.asked = 0;
    Object.assign(navigator.storage, { persist: async () => ++window.asked > 0, persisted: async () => window.asked > 0 });
  });
  await paste(page, FOUR);
  await click(page, "Games");
  await see(page, "#keeping", "may clear these games");
  await press(page, "Escape");
  await type(page, "3ll1g");
  await see(page, "#keeping", "keeps every game");
  assert.equal(await page.evaluate(() => window.asked), 1);
}, ["served"]);

for (const version of [1, 2, 3]) {
  onBuilds(`the storage and the link of version ${version} open whole`, async (visit) => {
    const { localStorage: stored, link } = JSON.parse(read(`kept/page-v${version}.json`));
    const page = await visit("", { stored });
    await reload(page);
    const [game, linked] = [await shared(page), unpacked(link)];
    assert.deepEqual(essence(game), essence(linked));
    assert.ok(game.seconds >= linked.seconds && linked.seconds > 0);
    await type(page, "uuuu");
    assert.deepEqual((await shared(page)).board, []);
    assert.equal((await allGames(page)).length, version === 1 ? 1 : 2);
    assert.deepEqual(essence(await shared(await visit(link.slice(1)))), essence(linked));
  });
}

onBuilds("the links of version 2 to the lesson and to a search open", async (visit) => {
  for (const [link, words] of Object.entries(JSON.parse(read("kept/page-v2.json")).places)) {
    const page = await visit(link);
    await see(page, ".narration", words);
    await reload(page);
    await see(page, ".narration", words);
  }
});
