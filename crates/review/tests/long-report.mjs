// Opens a report of 600 games in Chromium. `cargo xtask e2e long-report` makes it.
// Usage: node long-report.mjs CHROMIUM REPORT.html

import assert from "node:assert/strict";
import { DESKTOP, open, page, press, run, shown } from "./driver.mjs";

const MOST_SECONDS = 2;

/** By the processor time of all the threads that show the page, so that the figure holds on a busy machine. */
async function theLastGameOpensInTime() {
  const session = await (page.context().browser() ?? assert.fail()).newBrowserCDPSession();
  const spent = async () => {
    const { processInfo } = await session.send("SystemInfo.getProcessInfo");
    return processInfo.filter(({ type }) => type === "renderer").reduce((sum, { cpuTime }) => sum + cpuTime, 0);
  };
  const before = await spent();
  await open("game=600");
  await shown(".board .man").first().waitFor();
  const seconds = (await spent()) - before;
  console.log(`${seconds.toFixed(2)} s of processor time`);
  assert(seconds > 0 && seconds < MOST_SECONDS);
  assert.match(await page.locator("#games").inputValue(), /^600\./);
  await press("ArrowDown", "t");
  await shown(".feedback").waitFor();
}

await run([[DESKTOP], [theLastGameOpensInTime]]);
