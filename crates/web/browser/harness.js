// The page in a headless browser, in both builds: served by the program that QUADRILLE names, and
// as the static site in the folder that SITE names. A build that is not named is not tested.
// The browser is Chromium, unless ENGINE is firefox.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium, firefox } from "playwright-core";

const { QUADRILLE, SITE, ENGINE = "chromium" } = process.env;
assert.ok(QUADRILLE || SITE, "set QUADRILLE to the path of the program, or SITE to the static site's folder");

/** Each browser's names on the PATH. A stock Firefox is driven over WebDriver BiDi, which is its channel here.
 * That needs Playwright 1.64: later ones send a command that Firefox 157 lacks. */
const ENGINES = {
  chromium: { driver: chromium, names: ["chromium", "chromium-browser", "google-chrome"] },
  firefox: { driver: firefox, names: ["firefox", "firefox-esr"], channel: "moz-firefox" },
};
assert.ok(Object.hasOwn(ENGINES, ENGINE), "ENGINE is chromium or firefox");

/** Playwright's touches do not reach Firefox, so there a tap is a click of the mouse. */
export const HAS_TOUCH = ENGINE === "chromium";
/** The hash of `body {}`, a style that Playwright adds to a page in Firefox before a screenshot. */
const SCREENSHOT_STYLE = "sha256-YjaKGiklmzC6wjXA513HAMmzus8VE61XCOT+SmwNZWA=";

export const PROJECTOR = { viewport: { width: 1280, height: 720 } };
export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };
export const FOUR = ".4.22........231";
export const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");
export const puzzle = (name) => read(`../../../puzzles/${name}`);

/** The address of each build. */
export const addresses = {};
let program, host, browser;

/** A host that knows nothing of the site: it has it deep in a path, and no type for WebAssembly. */
function staticHost(path) {
  const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
  return createServer(({ url }, response) => {
    const file = join(SITE, url.slice(path.length) || "index.html");
    if (!url.startsWith(path) || !existsSync(file)) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": types[extname(file)] ?? "application/octet-stream", "cache-control": "no-store" });
    response.end(readFileSync(file));
  });
}

before(async () => {
  const { driver, names, channel } = ENGINES[ENGINE];
  const paths = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const executablePath = paths.find((path) => existsSync(path));
  assert.ok(executablePath, `there is no ${ENGINE} on PATH`);
  if (QUADRILLE) {
    program = spawn(QUADRILLE, ["serve", "--port", "0", "--timeout", "600"], { stdio: ["ignore", "pipe", "ignore"] });
    [addresses.served] = String(await once(program.stdout, "data")).match(/http\S+/);
  }
  if (SITE) {
    await once((host = staticHost("/a/class/").listen(0, "127.0.0.1")), "listening");
    addresses.site = `http://127.0.0.1:${host.address().port}/a/class/`;
  }
  browser = await driver.launch({ executablePath, channel });
});

after(async () => {
  program?.kill();
  await browser?.close();
  host?.close();
});

/** Counts, in a tab, the events that come some time after their cause. */
function countEvents() {
  const counts = (window.counts = { unheardAddresses: 0, clicks: 0 });
  window.navigation.addEventListener("navigate", ({ hashChange }) => (counts.unheardAddresses += Number(hashChange)));
  addEventListener("hashchange", () => (counts.unheardAddresses -= 1));
  addEventListener("click", () => (counts.clicks += 1), { capture: true });
}

/** A new visitor, and their first tab. The test fails if a tab throws, breaks the page's policy, or
 * asks anything of another address. */
async function visit(t, address, link = "", { stored = {}, ...device } = PROJECTOR) {
  const localStorage = Object.entries(stored).map(([name, value]) => ({ name, value }));
  const storageState = { cookies: [], origins: [{ origin: new URL(address).origin, localStorage }] };
  const context = await browser.newContext({ ...PROJECTOR, ...device, storageState, reducedMotion: "reduce" });
  // No test is of speed, so a wait need only end if the page has hung.
  context.setDefaultTimeout(120_000);
  await context.addInitScript(countEvents);
  const faults = [];
  context.on("weberror", (error) => faults.push(error.error()));
  context.on("console", (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
  context.on("request", (request) => /^(blob|data):/.test(request.url()) || request.url().startsWith(address) || faults.push(request.url()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults.filter((fault) => !String(fault).includes(SCREENSHOT_STYLE)), []);
  });
  return load(await context.newPage(), address + link);
}

/** Declares a test for each build; or, if it is of code that they share, for one. Its body is given
 * `visit` and the address. */
export function onBuilds(name, body, builds = ["served", "site"]) {
  for (const build of builds.filter((each) => (each === "served" ? QUADRILLE : SITE))) {
    test(`${name} (${build})`, (t) => body((...rest) => visit(t, addresses[build], ...rest), addresses[build]));
  }
}

/** Waits until the page has heard of what was done to it, and has nothing left to do. */
export async function idle(page) {
  // A picture is filled in once it has been laid out, so a whole frame must pass too.
  await page.waitForFunction((run) => {
    run.frames = document.body.dataset.busy === "false" && window.counts.unheardAddresses === 0 ? run.frames + 1 : 0;
    return run.frames > 2;
  }, { frames: 0 });
  return page;
}

export async function load(page, url) {
  await page.goto(url);
  return idle(page);
}

/** Follows a link within the page. `goto` could take the page's own rewriting of its address for the arrival. */
export async function go(page, link) {
  await page.evaluate((link) => location.assign(link), link);
  return idle(page);
}

/** Holds up the next request whose address matches. Gives a function that waits for it, and gives its route.
 * The handler stays, since taking it away would race with the requests that follow. */
export async function hold(page, pattern) {
  let take;
  const held = new Promise((resolve) => (take = resolve));
  await page.route(pattern, (route) => {
    if (take) take(route);
    else route.fallback();
    take = undefined;
  });
  // A tab learns of a handler some time after it is set.
  await page.route("**/probe", (route) => route.fulfill({ status: 204 }));
  while ((await page.evaluate(async () => (await fetch("probe")).status)) !== 204);
  return () => held;
}

/** Stops the page's timers, until `page.clock.runFor`. */
export async function stopClock(page) {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
}

export async function reload(page) {
  await page.reload();
  await idle(page);
}

export const see = (page, selector, text) => page.locator(selector).filter({ hasText: text, visible: true }).first().waitFor();

export const cell = (page, name) => page.getByRole("gridcell", { name }).waitFor();

export const control = (page, name) => page.getByRole("button", { name, exact: true }).or(page.getByRole("link", { name, exact: true }));

export async function click(page, name) {
  await control(page, name).click();
  await idle(page);
}

let tapped = 0;

export async function tap(locator) {
  const page = locator.page();
  const clicks = await page.evaluate(() => window.counts.clicks);
  // Any sooner, it could be taken for the second of a double tap.
  await sleep(Math.max(0, tapped + 650 - Date.now()));
  await (HAS_TOUCH ? locator.tap() : locator.click());
  await page.waitForFunction((clicks) => window.counts.clicks > clicks, clicks);
  tapped = Date.now();
  await idle(page);
}

export async function type(page, keys) {
  await page.keyboard.type(keys);
  await idle(page);
}

export async function press(page, key, times = 1) {
  for (let pressed = 0; pressed < times; pressed += 1) await page.keyboard.press(key);
  await idle(page);
}

/** Reaches a control with Tab or Shift+Tab alone, and presses it. It never goes round by the browser's own
 * controls, which hand the focus back in their own time. */
export async function tabTo(page, name, key = "Enter") {
  const keyTowards = (name) => {
    const isNamed = (each) => each.checkVisibility() && (each.ariaLabel ?? (each.querySelector(".unseen") ?? each).textContent) === name;
    const [here, there] = [document.activeElement, [...document.querySelectorAll("a, button, .cell")].find(isNamed)];
    if (here === there) return undefined;
    return there && here.compareDocumentPosition(there) & Node.DOCUMENT_POSITION_PRECEDING ? "Shift+Tab" : "Tab";
  };
  for (let tabs = 0, tab; (tab = await page.evaluate(keyTowards, name)); tabs += 1) {
    assert.ok(tabs < 80, `Tab never reaches ${name}`);
    await page.keyboard.press(tab);
  }
  await press(page, key);
}

/** The values in the grid that is shown, with a dot for a blank. */
export const values = (page) => page.$$eval("main:not([hidden]) .cell", (cells) =>
  cells.map((cell) => cell.querySelector(".value")?.textContent ?? ".").join(""));

export async function paste(page, text) {
  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    // Firefox empties the data of a ClipboardEvent that a script makes.
    document.body.dispatchEvent(Object.assign(new Event("paste", { bubbles: true }), { clipboardData }));
  }, text);
  await idle(page);
}

export async function drop(page, name, text) {
  await page.evaluate(([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, [name, text]);
  await idle(page);
}
