// Serves browser.py: each line of input is Playwright code, and is answered by a line of JSON.
import { createInterface } from "node:readline";
import { launchChromium } from "./chromium.mjs";

const browser = await launchChromium();
const seen = { requests: [], errors: [] };
let page;

async function open(url, options) {
  await page?.close();
  page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
  page.setDefaultTimeout(60000);
  Object.assign(seen, { requests: [], errors: [] });
  page.on("request", (request) => seen.requests.push(request.url()));
  page.on("pageerror", (error) => seen.errors.push(String(error)));
  page.on("console", (message) => message.type() === "error" && seen.errors.push(message.text()));
  await page.goto(url);
}

for await (const line of createInterface({ input: process.stdin })) {
  try {
    const run = new Function(
      "page",
      "open",
      "seen",
      `return (async () => (${JSON.parse(line)}))()`,
    );
    console.log(JSON.stringify({ value: (await run(page, open, seen)) ?? null }));
  } catch (error) {
    console.log(JSON.stringify({ error: String(error) }));
  }
}
await browser.close();
