// Drives a report in Chromium, and leaves screenshots beside it. `cargo xtask e2e report` starts it on games.pgn.
// Usage: node browser.mjs CHROMIUM REPORT.html

import assert from "node:assert/strict";
import {
  assertContrast,
  assertInView,
  box,
  button,
  DESKTOP,
  drag,
  isFlipped,
  manOn,
  open,
  PHONE,
  page,
  press,
  run,
  SIDEWAYS,
  settle,
  shoot,
  shown,
  tap,
  text,
  type,
} from "./driver.mjs";

const NAME = "</script><b>x";
const heading = () => text(".note h2");
const bar = () => shown(".bar").evaluate((bar) => bar.firstElementChild?.getAttribute("style"));
const menu = page.locator("#games");

/**
 * Changes the address, which is quicker than to load the page.
 * @param {string} fields
 */
async function visit(fields) {
  await page.evaluate(async (fields) => {
    history.replaceState(null, "", "#");
    location.hash = fields;
    await new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
    scrollTo(0, 0);
  }, fields);
  await settle();
}

async function namesAndCommentsAreText() {
  await open("");
  assert.equal(await text("h1 bdi"), NAME);
  assert((await page.title()).startsWith(NAME));
  assert((await menu.locator("option").first().textContent())?.includes(NAME));
  assert.match(await text("blockquote"), /<img src=x onerror=alert\(1\)>/);
  await visit("game=7");
  assert.equal(await text("h1 bdi:last-child"), "</script><b>y");
  assert.equal(await page.locator("img, h1 b, h2 b").count(), 0);
}

async function keysAndClicksStep() {
  await visit("game=1");
  assert.equal(await shown(".board .man").count(), 32);
  await press("ArrowRight", "ArrowRight", "ArrowLeft");
  assert.deepEqual([await manOn("e2"), await manOn("e4"), await manOn("e5")], ["", "white #p", ""]);
  assert.match(await heading(), /^1\. e4/);
  await button("Next move").click();
  assert.equal(await manOn("e5"), "black #p");
  await press("End", "ArrowRight");
  assert.match(await heading(), /^7\. Nd5#/);
  await button("Previous error").click();
  assert.match(await heading(), /^5\.\.\. Bxd1\?\? Blunder/);
  await shown(".moves .step").filter({ hasText: "Bxf7+" }).click();
  assert.equal(await manOn("f7"), "white #b");
  assert.equal(await shown('.note[data-kind="praise"] .line').count(), 1);
}

async function theAnswerWaitsUntilItIsAskedFor() {
  await visit("game=1&ply=10");
  assert.match(await text(".lesson"), /mate in 2/);
  assert.doesNotMatch(await text(".note"), /Better|dxe5/);
  assert.equal(await shown(".arrow.played").getAttribute("data-move"), "g4d1");
  assert.equal(await shown(".arrow.better").count(), 0);
  assert.equal(await shown('.board .mark.hangs[data-square="e5"]').count(), 1);
  await shoot(`error-${page.viewportSize()?.width}`);
  await button("Show the answer").click();
  assert.match(await text(".note"), /Better/);
  assert.equal(await shown(".arrow.better").count(), 1);
}

async function theBarAndTheScoreFollowALine() {
  const [score, share] = [await text(".score"), await bar()];
  await shown(".better .step").first().click();
  assert.equal(await manOn("d1"), "white #q");
  await press("ArrowRight");
  assert.equal(await text(".score"), await text(".better small"));
  assert(score === "#2" && share !== (await bar()));
  assert.equal(await text(".moves [aria-current]"), "Bxd1??");
  await assertContrast();
  await shoot(`line-${page.viewportSize()?.width}`);
  const place = await text(".detour");
  await page.reload();
  assert.equal(await text(".detour"), place);
  await button("Back to the game").click();
  assert.deepEqual([await manOn("d1"), await text(".score"), await bar()], ["black #b", score, share]);
  await shown(".refutation .step").nth(1).click();
  assert.equal(await text(".score"), "#1");
  await press("Escape");
  assert.equal(await shown(".detour").count(), 0);
}

async function deeperVariationsArePlayed() {
  await visit("game=1&ply=4&answers=1");
  await shown(".run .run .run .step").click();
  assert.deepEqual([await manOn("c6"), await manOn("d4"), await manOn("d6")], ["black #n", "white #p", "black #p"]);
  await shown(".own .step").last().click();
  assert.deepEqual([await manOn("b5"), await manOn("d4"), await manOn("a6")], ["white #b", "", "black #p"]);
  await page.getByLabel("Show answers").uncheck();
}

async function anErrorIsTriedAgain() {
  await visit("game=3&ply=6");
  await button("Try again").click();
  assert.equal(await manOn("g8"), "black #n");
  await tap("d7", "d6");
  assert.match(await text(".feedback"), /^3\.\.\. d6 Not the best .*4\. Qxf7#/);
  await shown('.man.white[data-square="f7"]').waitFor();
  await shoot(`try-${page.viewportSize()?.width}`);
  await visit("game=6&ply=1");
  await press("t");
  await drag("e1", "g1");
  assert.match(await text(".feedback"), /^1\. O-O Not the best/);
  assert.equal(await manOn("f1"), "white #r");
  const verdicts = [];
  for (const mate of ["Ra8", "d1d8"]) {
    await button("Retry").click();
    await type(mate);
    verdicts.push(await text(".feedback .verdict"));
  }
  assert.deepEqual(verdicts.sort(), ["Just as good", "Solved"]);
  await button("Back to the game").click();
  assert.equal(await shown(".arrow.better").count(), 1);
}

async function backAndReloadKeepThePlace() {
  await visit("game=1");
  await menu.focus();
  await menu.selectOption({ index: 2 });
  await press("End", "ArrowLeft", "ArrowLeft", "ArrowDown", "f");
  await settle();
  const place = () => settle().then(async () => [await menu.inputValue(), await heading(), await isFlipped()]);
  const expected = ["3. Ann – Me · 1–0 · 2024.03.09", await heading(), false];
  assert.match(await heading(), /^3\.\.\. Nf6/);
  assert.deepEqual(await place(), expected);
  await page.goto("about:blank");
  await page.goBack();
  assert.deepEqual(await place(), expected);
  await page.reload();
  assert.deepEqual(await place(), expected);
  await press("ArrowRight");
  assert.match(await heading(), /^4\. Qxf7#/);
  await page.goBack();
  await shown("h1").filter({ hasText: NAME }).waitFor();
}

async function thePlayerOfMostGamesSitsAtTheBottom() {
  const sides = [];
  for (const game of [3, 7, 4]) {
    await visit(`game=${game}`);
    sides.push(await isFlipped());
  }
  assert.deepEqual(sides, [true, false, true]);
}

async function whatRecursLeadsToItsMoves() {
  await shown(".overall summary").filter({ hasText: "Mate allowed" }).click();
  await page.getByRole("link", { name: "Game 3, 3... Nf6" }).click();
  await shown("h1").filter({ hasText: "Ann" }).waitFor();
  assert.match(await heading(), /^3\.\.\. Nf6/);
  await assertInView(".board");
}

async function glyphsAreThoseOfTheAnnotatedGame() {
  const moves = await shown(".moves .step").allInnerTexts();
  assert.deepEqual([moves[0], moves[5]], ["e4 +=", "Nf6!! +-"]);
  await visit("game=6");
  assert.equal(await text(".moves .step"), "Rh2 ×");
  assert.match(await text(".counts"), /1 oversight ×/);
}

async function aGameWithNoMovesSaysSo() {
  await visit("game=5&ply=99");
  await press("End", "ArrowDown", "t");
  assert.equal(await shown(".graph").count(), 0);
  assert.equal(await text(".lesson"), "This game has no moves.");
}

async function aNoteOpensAtItsTop() {
  await visit("game=4&ply=6");
  assert((await shown(".notes").evaluate((notes) => Object.assign(notes, { scrollTop: 999 }).scrollTop)) > 0);
  await press("ArrowDown");
  assert.match(await heading(), /^4\. Qf3/);
  assert.equal(await shown(".notes").evaluate((notes) => notes.scrollTop), 0);
}

async function nothingMovesUnderAFingerOnTheGraph() {
  await visit("game=4");
  await shown(".graph").scrollIntoViewIfNeeded();
  const [graph, headings] = [await box(".graph"), new Set()];
  for (const dot of await shown(".graph circle").all()) {
    const { x, y, width } = (await dot.boundingBox()) ?? assert.fail("a dot is hidden");
    await page.touchscreen.tap(Math.min(x + width / 2, graph.x + graph.width - 2), Math.max(y, graph.y) + 5);
    assert.deepEqual(await box(".graph"), graph);
    headings.add(await heading());
  }
  assert(headings.size >= 2);
}

async function weakMenAreMarked() {
  await visit("game=2&ply=2");
  assert.equal(await shown('.board .mark.pinned[data-square="c6"]').count(), 1);
  assert.equal(await shown('.board .mark.trapped[data-square="b3"]').count(), 1);
}

async function fewTabsReachTheSummary() {
  await open("game=1&ply=10");
  for (let tabs = 0; (await shown(".summary :focus").count()) === 0; tabs++) {
    assert(tabs < 16, "the summary is too far");
    await press("Tab");
  }
}

async function theBoardAndItsButtonsFit() {
  await visit("game=1&ply=10");
  await assertInView(".board", ".controls", ".note h2");
  assert((await box(".board")).width > 300);
  await page.emulateMedia({ colorScheme: "dark" });
  await shoot(`dark-${page.viewportSize()?.width}`);
  await page.emulateMedia({ colorScheme: "light" });
}

await run(
  [
    [DESKTOP, PHONE],
    [
      namesAndCommentsAreText,
      keysAndClicksStep,
      theAnswerWaitsUntilItIsAskedFor,
      theBarAndTheScoreFollowALine,
      deeperVariationsArePlayed,
      anErrorIsTriedAgain,
      thePlayerOfMostGamesSitsAtTheBottom,
      whatRecursLeadsToItsMoves,
      glyphsAreThoseOfTheAnnotatedGame,
      backAndReloadKeepThePlace,
      aGameWithNoMovesSaysSo,
      aNoteOpensAtItsTop,
      nothingMovesUnderAFingerOnTheGraph,
      weakMenAreMarked,
      fewTabsReachTheSummary,
    ],
  ],
  [[DESKTOP, PHONE, SIDEWAYS], [theBoardAndItsButtonsFit]],
);
