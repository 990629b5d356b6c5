// Times the viewer on a page, and prints JSON. Usage: node bench/viewer.mjs PAGE.html
// Each time, in milliseconds, runs from navigation or an input event until its frame is painted.
import { statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { launchChromium } from "../tests/support/chromium.mjs";

const [LOADS, ROUNDS] = [3, 9];

/** @typedef {import("playwright-core").Page} Page */

/** Runs in the page: after each render and the paint that follows, measures from its cause. */
function watchPaints() {
  let cause = 0;
  for (const type of ["pointermove", "dblclick"])
    addEventListener(type, () => (cause = performance.now()), true);
  new PerformanceObserver((entries) => {
    if (!entries.getEntriesByName("render").length) return;
    const start = cause;
    const painted = () => performance.measure("painted", { start });
    // The first render is outside a frame, so its paint comes with the next one.
    if (start) setTimeout(painted);
    else requestAnimationFrame(() => setTimeout(painted));
  }).observe({ type: "measure" });
}

/**
 * @param {Page} page
 * @param {() => Promise<unknown>} action
 */
async function timePaint(page, action) {
  await page.waitForTimeout(150);
  await page.evaluate(() => performance.clearMeasures());
  await action();
  const found = await page.waitForFunction(
    () => performance.getEntriesByName("painted").at(-1)?.duration,
  );
  return Number(await found.jsonValue());
}

/**
 * @param {number} count
 * @param {(round: number) => Promise<number>} measure
 */
async function median(count, measure) {
  const times = [];
  for (let round = 0; round < count; round++) times.push(await measure(round));
  return Math.round(times.sort((a, b) => a - b)[count >> 1] * 10) / 10;
}

/**
 * @param {Page} page
 * @param {string} selector
 */
async function placeOf(page, selector) {
  const box = await page.locator(selector).boundingBox();
  if (!box) throw new Error(`${selector} is not shown`);
  return box;
}

/**
 * Zooms to one of the widest frames and back out, in turn.
 * @param {Page} page
 */
async function timeZoom(page) {
  const { x, y } = await placeOf(page, "#flame");
  return median(ROUNDS, async (round) => {
    const point = { clientX: x + 12, clientY: y + (round % 2 ? 20 : 83) };
    return timePaint(page, () => page.dispatchEvent("#flame canvas", "dblclick", point));
  });
}

/**
 * Drags over most of the timeline, where a range costs most.
 * @param {Page} page
 */
async function timeRange(page) {
  const { x, y, width } = await placeOf(page, "#timeline");
  await page.keyboard.press("0");
  await page.mouse.move(x + 210, y + 40);
  await page.mouse.down();
  return median(ROUNDS, (round) =>
    timePaint(page, () => page.mouse.move(x + width - 30 - 20 * round, y + 40)),
  );
}

const path = process.argv[2];
const browser = await launchChromium();
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.addInitScript(watchPaints);
  const firstPaint = await median(LOADS, async () => {
    await page.goto("about:blank");
    return timePaint(page, () => page.goto(pathToFileURL(path).href));
  });
  const figures = {
    page_bytes: statSync(path).size,
    first_paint_ms: firstPaint,
    zoom_ms: await timeZoom(page),
    range_ms: await timeRange(page),
  };
  console.log(JSON.stringify(figures));
} finally {
  await browser.close();
}
