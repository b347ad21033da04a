// Solves puzzles in Chromium, and leaves screenshots beside their page. `cargo xtask e2e puzzles` makes it of games.pgn.
// Usage: node puzzles.mjs CHROMIUM PUZZLES.html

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
  shoot,
  shown,
  tap,
  text,
  type,
} from "./driver.mjs";

/**
 * Opens the first puzzle of a game, wherever its rating has put it.
 * @param {RegExp} occasion
 */
async function choose(occasion) {
  for (const link of await shown(".list a").all()) {
    await link.click();
    await link.and(shown("[aria-current]")).waitFor();
    if (occasion.test(await text(".occasion"))) break;
  }
  assert.match(await text(".occasion"), occasion);
  await page.evaluate(() => scrollTo(0, 0));
}

/** @param {string} words */
const told = (words) => shown(".feedback").filter({ hasText: words }).waitFor();

async function aMateIsSolvedTurnByTurn() {
  await open("");
  await choose(/^Dee.* rated \d+/);
  assert(await isFlipped());
  assert.match(await text(".feedback"), /^Black to move/);
  await drag("e7", "e1");
  await told("The reply is 31.");
  assert.equal(await manOn("e1"), "white #r");
  await tap("e8", "e1");
  assert.match(await text(".feedback"), /^30\.\.\. Re1\+ Solved/);
  assert.match(await text(".story"), /back-rank mate.*30\.\.\. h6/);
  assert.equal(await shown(".list [aria-current]").getAttribute("class"), "solved");
  await assertContrast();
  await shoot(`solved-${page.viewportSize()?.width}`);
}

async function aWrongTryIsRefuted() {
  await choose(/<\/script><b>y/);
  await tap("f7", "f8");
  await shoot(`promotion-${page.viewportSize()?.width}`);
  await button("rook").click();
  assert.match(await text(".feedback"), /^1\. f8=R Not the best .*Qd1#/);
  await shown('.man.black[data-square="d1"]').waitFor();
  await assertContrast();
  await shoot(`wrong-${page.viewportSize()?.width}`);
  await type("Nf3");
  await told("no legal move");
  assert.deepEqual([await manOn("f7"), await manOn("d7")], ["white #p", "black #q"]);
}

async function hintsComeByStepsAndKeysMove() {
  const drawn = [];
  for (let hint = 0; hint < 3; hint++) {
    await button("Hint").click();
    drawn.push([await shown('.hinted[data-square="f7"]').count(), await shown(".arrow.better").count()].join());
  }
  assert.deepEqual(drawn, ["0,0", "1,0", "0,1"]);
  await tap("f6");
  await shown(".board").focus();
  await press("ArrowUp", "Enter", "ArrowUp", "Enter", "n");
  await shown('.man.white[data-square="f8"][href="#n"]').waitFor();
  if (await button("Solution").isEnabled()) await press("a");
  assert.equal(await shown(".list [aria-current]").getAttribute("class"), "helped");
}

async function reloadAndBackKeepThePlaceAndTheResults() {
  const [heading, tally] = [await text("h1"), await text(".tally")];
  assert.equal(tally, "2 done, 1 at the first try");
  await press(heading.startsWith("Puzzle 1 ") ? "n" : "p");
  await shown("h1").filter({ hasNotText: heading }).waitFor();
  const occasion = await text(".occasion");
  await page.reload();
  assert.equal(await text(".occasion"), occasion);
  assert.equal(await text(".tally"), tally);
  await page.goBack();
  await shown("h1").filter({ hasText: heading }).waitFor();
}

async function aRefutationIsFoundWithTheOpponentsMen() {
  await choose(/^Ann – Me/);
  await told("You played 3...");
  assert.match(await text(".occasion"), /^Ann – Me/);
  assert.deepEqual([await isFlipped(), await manOn("f6")], [false, "black #n"]);
  await type("Qxf7");
  await told("Solved");
}

async function theBoardAndItsButtonsFit() {
  await open("");
  await assertInView(".board", ".controls", ".feedback");
  assert((await box(".board")).width > 300);
  await page.emulateMedia({ colorScheme: "dark" });
  await shoot(`dark-${page.viewportSize()?.width}`);
  await page.emulateMedia({ colorScheme: "light" });
}

await run(
  [
    [DESKTOP, PHONE],
    [aMateIsSolvedTurnByTurn, aWrongTryIsRefuted, hintsComeByStepsAndKeysMove, reloadAndBackKeepThePlaceAndTheResults],
  ],
  [[PHONE], [aRefutationIsFoundWithTheOpponentsMen]],
  [[DESKTOP, PHONE, SIDEWAYS], [theBoardAndItsButtonsFit]],
);
