// The page of insights in Chromium. Its games are real ones, and four in which the player falls for the scholar's mate.

import assert from "node:assert/strict";
import * as driver from "./driver.mjs";

const { DESKTOP, PHONE, SIDEWAYS, button, manOn, open, page, press, shoot, shown, text } = driver;
const scholars = () => shown("#positions tbody").filter({ hasText: "3... Nf6" }).locator("a");
const hash = () => new URL(page.url()).hash;
const hasMove = () => shown(".viewer h2").filter({ hasText: "3... Nf6??" }).waitFor();

async function aLinkShowsTheMoveAndItsLines() {
  await open("");
  await scholars().first().click();
  await hasMove();
  assert(await driver.isFlipped());
  assert.equal(await shown(".arrow.played").getAttribute("data-move"), "g8f6");
  assert.equal(await shown(".arrow.better").count(), 1);
  assert.match(await text(".viewer .occasion"), /<\/script><img src=x> – me, 1-0, 2099/);
  assert.equal(await page.locator("img").count(), 0);
  await driver.assertInView(".board", ".controls", ".viewer h2");
  await shoot(`move-${page.viewportSize()?.width}`);
  await press("ArrowRight", "ArrowRight");
  assert.deepEqual([await manOn("f6"), await manOn("f7")], ["black #n", "white #q"]);
  await shown(".better .step").first().click();
  assert.equal(await manOn("f7"), "black #p");
}

async function reloadAndBackKeepThePlace() {
  await open("");
  await scholars().first().click();
  await hasMove();
  const first = hash();
  await button("Next").click();
  const [second, occasion] = [hash(), await text(".viewer .occasion")];
  assert.notEqual(second, first);
  await page.reload();
  assert.deepEqual([hash(), await text(".viewer .occasion")], [second, occasion]);
  await page.goBack();
  await page.locator(".viewer:not(.open)").waitFor({ state: "attached" });
  await page.goForward();
  await page.locator(".viewer.open").waitFor();
  assert.equal(await text(".viewer .occasion"), occasion);
}

async function theTablesFitAndUnfold() {
  await open("game=0&ply=nonsense");
  await driver.assertInView("h1");
  const rows = await shown("#weaknesses tbody").count();
  assert.equal(await shown("#trend figure").count(), 4);
  await page.screenshot({
    path: new URL(`page-${page.viewportSize()?.width}.png`, driver.address).pathname,
    fullPage: true,
  });
  await shown("#weaknesses .all").click();
  assert((await shown("#weaknesses tbody").count()) > rows);
}

async function theKeysReachAMoveAndComeBack() {
  await open("");
  await scholars().first().focus();
  await press("Enter");
  await hasMove();
  await press("Escape");
  assert.equal(await shown(".viewer").count(), 0);
  assert(
    await scholars()
      .first()
      .evaluate((link) => link === document.activeElement),
  );
}

async function allTextHasContrast() {
  await open("");
  await driver.assertContrast();
}

await driver.run(
  [[DESKTOP, PHONE, SIDEWAYS], [aLinkShowsTheMoveAndItsLines]],
  [
    [DESKTOP, PHONE],
    [reloadAndBackKeepThePlace, theTablesFitAndUnfold],
  ],
  [[PHONE], [theKeysReachAMoveAndComeBack]],
  [[DESKTOP], [allTextHasContrast]],
);
