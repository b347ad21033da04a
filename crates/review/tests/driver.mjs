// What the tests of the pages share: a browser, a board to read and to move on, and the checks that every page gets.

import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const DESKTOP = { width: 1200, height: 800 };
export const PHONE = { width: 390, height: 720 };
export const SIDEWAYS = { width: 667, height: 331 };

const [executablePath, file = ""] = process.argv.slice(2);
assert(executablePath && file, "usage: node TEST.mjs CHROMIUM PAGE.html");
export const address = pathToFileURL(file).href;

const browser = await chromium.launch({ executablePath, timeout: 180_000 });
export const page = await browser.newPage({ viewport: DESKTOP, reducedMotion: "reduce", hasTouch: true });
page.setDefaultTimeout(60_000);
/** @type {string[]} */
const complaints = [];
page.on("console", (message) => complaints.push(`console: ${message.text()}`));
page.on("pageerror", (error) => complaints.push(`error: ${error.message}`));
page.on("request", (request) => request.url().startsWith(address) || complaints.push(`request: ${request.url()}`));

/** @param {string} selector */
export const shown = (selector) => page.locator(selector).filter({ visible: true });
/** @param {string} selector */
export const text = async (selector) => (await shown(selector).first().innerText()).replace(/\s+/g, " ");
/** @param {string} selector */
export const box = async (selector) => (await shown(selector).first().boundingBox()) ?? assert.fail(selector);
/** @param {string} name */
export const button = (name) => page.getByRole("button", { name, exact: true }).first();
/** @param {string} name */
export const shoot = (name) => page.screenshot({ path: join(dirname(file), `${name}.png`) });
export const isFlipped = async () => (await shown(".board text").first().textContent()) === "a";

/** @param {string} square */
export function manOn(square) {
  const men = shown(".board").locator(`.man[data-square="${square}"]`);
  return men.evaluateAll((men) => men.map((man) => `${man.classList[1]} ${man.getAttribute("href")}`).join());
}

/** Waits for a game that is being unpacked. */
export const settle = () => page.locator("body:not([aria-busy])").waitFor({ state: "attached" });

/** @param {string[]} keys */
export async function press(...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/**
 * Loads the page anew.
 * @param {string} fields what follows the `#`
 */
export async function open(fields) {
  await page.goto("about:blank");
  await page.goto(`${address}#${fields}`);
  await settle();
}

/** @param {string} square */
async function centre(square) {
  const { x, y, width } = await box(".board");
  const [file, rank] = [square.charCodeAt(0) - 97, Number(square[1]) - 1];
  const [column, row] = (await isFlipped()) ? [7 - file, rank] : [file, 7 - rank];
  return /** @type {[number, number]} */ ([x + ((column + 0.5) * width) / 8, y + ((row + 0.5) * width) / 8]);
}

/** @param {string[]} squares */
export async function tap(...squares) {
  for (const square of squares) await page.touchscreen.tap(...(await centre(square)));
}

/**
 * @param {string} from
 * @param {string} to
 */
export async function drag(from, to) {
  await page.mouse.move(...(await centre(from)));
  await page.mouse.down();
  await page.mouse.move(...(await centre(to)), { steps: 2 });
  await page.mouse.up();
}

/** @param {string} move */
export async function type(move) {
  await shown(".entry input").fill(move);
  await press("Enter");
}

/** @param {string[]} selectors each must lie wholly in the window */
export async function assertInView(...selectors) {
  const size = page.viewportSize() ?? DESKTOP;
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), size.width);
  for (const selector of selectors) {
    const { x, y, width, height } = await box(selector);
    assert(x >= 0 && y >= 0 && x + width <= size.width && y + height <= size.height, `${selector} does not fit`);
  }
}

/** All text that shows has the contrast of 4.5 that WCAG asks for, in both schemes. */
export async function assertContrast() {
  const backgrounds = new Set();
  for (const colorScheme of /** @type {const} */ (["dark", "light"])) {
    await page.emulateMedia({ colorScheme });
    backgrounds.add(await page.evaluate(() => getComputedStyle(document.body).backgroundColor));
    const faint = await page.evaluate(() => {
      const luminance = (/** @type {string} */ colour) => {
        const parts = (colour.match(/[\d.]+/g) ?? []).map((part) => Number(part) / 255);
        const [r = 0, g = 0, b = 0] = parts.map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4));
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
      };
      /** @type {(element: Element) => string} */
      const behind = (element) => {
        const { backgroundColor } = getComputedStyle(element);
        const isClear = backgroundColor.startsWith("rgba");
        return isClear && element.parentElement ? behind(element.parentElement) : backgroundColor;
      };
      return [...document.querySelectorAll("body :not(svg *, :disabled)")]
        .filter((element) => element.checkVisibility())
        .filter(({ childNodes }) => [...childNodes].some((node) => node instanceof Text && node.data.trim()))
        .filter((element) => {
          const ratio = luminance(getComputedStyle(element).color) / luminance(behind(element));
          return Math.max(ratio, 1 / ratio) < 4.5;
        })
        .map((element) => element.textContent);
    });
    assert.deepEqual(faint, [], colorScheme);
  }
  assert.equal(backgrounds.size, 2);
}

/**
 * Runs the checks at each size of the window, prints their names, and closes the browser.
 * @param {[sizes: (typeof DESKTOP)[], checks: (() => Promise<void>)[]][]} groups
 */
export async function run(...groups) {
  try {
    for (const [sizes, checks] of groups) {
      for (const size of sizes) {
        await page.setViewportSize(size);
        for (const check of checks) await check();
      }
      for (const { name } of checks) console.log(name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`));
    }
    assert.deepEqual(complaints, []);
  } catch (error) {
    console.error(page.viewportSize(), complaints);
    await shoot("failure");
    throw error;
  } finally {
    await browser.close();
  }
}
