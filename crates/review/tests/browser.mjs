// Drives a report in Chromium, and leaves screenshots beside it. `cargo xtask e2e report` starts it on games.pgn.
// Usage: node browser.mjs CHROMIUM REPORT.html

import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const NAME = "</script><b>x";
const [executablePath, report] = process.argv.slice(2);
assert(executablePath && report, "usage: node browser.mjs CHROMIUM REPORT.html");
const address = pathToFileURL(report).href;

const browser = await chromium.launch({ executablePath, timeout: 180_000 });
const page = await browser.newPage({ viewport: { width: 1200, height: 800 }, reducedMotion: "reduce" });
page.setDefaultTimeout(60_000);
/** @type {string[]} */
const complaints = [];
page.on("console", (message) => complaints.push(`console: ${message.text()}`));
page.on("pageerror", (error) => complaints.push(`error: ${error.message}`));
page.on("request", (request) => request.url() !== address && complaints.push(`request: ${request.url()}`));

const game = page.locator(".game:visible");
const heading = () => game.locator(".note:visible h2").innerText();
const manOn = (/** @type {string} */ square) =>
  game
    .locator(`.board .man[data-square="${square}"]`)
    .evaluateAll((men) => men.map((man) => `${man.classList[1]} ${man.getAttribute("href")}`).join());
const shoot = (/** @type {string} */ name) => page.screenshot({ path: join(dirname(report), name), fullPage: true });

/** @param {string[]} keys */
async function press(...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

async function namesAndCommentsAreText() {
  assert.equal(await game.locator("h1 bdi").first().innerText(), NAME);
  assert((await page.title()).startsWith(NAME));
  assert((await page.locator("#games option").first().textContent())?.includes(NAME));
  assert.match(await game.locator(".note:visible blockquote").innerText(), /<img src=x onerror=alert\(1\)>/);
  assert.equal(await page.locator("img, h1 b, h2 b").count(), 0);
}

async function keysAndClicksStep() {
  assert.equal(await game.locator(".board .man").count(), 32);
  await press("ArrowRight", "ArrowRight", "ArrowLeft");
  assert.deepEqual([await manOn("e2"), await manOn("e4"), await manOn("e5")], ["", "white #p", ""]);
  await game.getByLabel("Next move").click();
  assert.equal(await manOn("e5"), "black #p");
  await press("End", "ArrowRight");
  assert.match(await heading(), /^7\. Nd5#/);
  await game.locator(".moves .step", { hasText: "Bxf7+" }).click();
  assert.equal(await manOn("f7"), "white #b");
}

async function theGraphIsClicked() {
  const graph = game.locator(".graph");
  const { width } = (await graph.boundingBox()) ?? assert.fail("the graph is hidden");
  await graph.click({ position: { x: (width * 3) / 13, y: 10 } });
  assert.match(await heading(), /^2\. Nf3/);
  await graph.locator("circle").last().click();
  assert.match(await heading(), /^5\.\.\. Bxd1/);
}

async function anErrorIsExplained() {
  assert.match(await game.locator(".note:visible .lesson").innerText(), /allows mate in 2/);
  assert.equal(await game.locator(".arrow.played").getAttribute("data-move"), "g4d1");
  assert.equal(await game.locator(".arrow.better").count(), 1);
  assert.equal(await game.locator('.board .mark.hangs[data-square="e5"]').count(), 1);
  await game.locator(".note:visible .better .step").first().click();
  assert.equal(await manOn("d1"), "white #q");
  await press("ArrowRight", "ArrowLeft", "ArrowLeft");
  assert.equal(await manOn("d1"), "black #b");
}

async function theBoardTurns() {
  const left = () => game.locator('.man[data-square="a1"]').getAttribute("x");
  await press("f");
  assert.equal(await left(), "700");
  await press("f");
  assert.equal(await left(), "0");
}

async function itSuitsAPhoneInTheDark() {
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await shoot("desktop.png");
  await page.setViewportSize({ width: 360, height: 740 });
  await page.emulateMedia({ colorScheme: "dark" });
  assert.notEqual(await background(), light);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  assert(((await game.locator(".board").boundingBox())?.width ?? 0) > 320);
  await shoot("phone.png");
}

async function anotherGameIsChosen() {
  await page.locator("#games").selectOption({ index: 1 });
  await game.getByLabel("End", { exact: true }).click();
  assert.equal(await game.locator('.board .mark.pinned[data-square="c6"]').count(), 1);
  assert.equal(await game.locator('.board .mark.trapped[data-square="b3"]').count(), 1);
}

try {
  await page.goto(address);
  for (const step of [
    namesAndCommentsAreText,
    keysAndClicksStep,
    theGraphIsClicked,
    anErrorIsExplained,
    theBoardTurns,
    itSuitsAPhoneInTheDark,
    anotherGameIsChosen,
  ]) {
    await step();
    console.log(step.name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`));
  }
  assert.deepEqual(complaints, []);
} finally {
  await browser.close();
}
