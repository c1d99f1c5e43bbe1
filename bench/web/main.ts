// The measures that need a browser. The arguments are the folder of generated plans, and then each size.
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

import { type Page, chromium } from "playwright-core";

import { measureArrival } from "./arrival.js";
import { median, verdict } from "./figures.js";
import { mediaTypeOf } from "./host.js";
import { measureOpening } from "./opening.js";
import { measureTyping } from "./typing.js";

const [folder = "", ...sizes] = process.argv.slice(2);

const server = createServer((request, response) => {
  try {
    const path = decodeURIComponent(new URL(request.url ?? "", "http://host").pathname);
    const body = readFileSync(`.${path}`);
    // Isolation makes the page's clock fine enough for the smallest plan.
    const isolated = { "cross-origin-opener-policy": "same-origin", "cross-origin-embedder-policy": "require-corp" };
    response.writeHead(200, { "content-type": mediaTypeOf(path), ...isolated }).end(body);
  } catch {
    response.writeHead(404).end();
  }
});

/** Milliseconds for each of many turns: `JSON.parse`, and the package's `review` of the JSON and of the Markdown. */
function timeReviews(page: Page, size: string): Promise<number[][]> {
  return page.evaluate(async ([library, plan]) => {
    const { review } = (await import(library)) as { review(plan: string): Promise<unknown> };
    const text = async (extension: string): Promise<string> => (await fetch(`${plan}.${extension}`)).text();
    const [json, markdown] = [await text("json"), await text("md")];
    const jobs = [(): unknown => JSON.parse(json), (): unknown => review(json), (): unknown => review(markdown)];
    const times = jobs.map((): number[] => []);
    for (let turn = 0, began = performance.now(); turn < 7 || performance.now() - began < 3000; turn++) {
      for (const [index, job] of jobs.entries()) {
        const start = performance.now();
        await job();
        times[index]?.push(performance.now() - start);
      }
    }
    return times;
  }, ["/build/package/index.js", `/${folder}/${size}`] as const);
}

await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
const site = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-background-networking", "--disable-gpu"] });
try {
  const page = await browser.newPage();
  await page.goto(`${site}/README.md`);
  console.log("\nWasm review against JSON.parse, from a string to plain objects");
  for (const size of sizes) {
    const [parse = 0, json = 0, markdown = 0] = (await timeReviews(page, size)).map(median);
    const figures = `${json.toFixed(2)} ms against ${parse.toFixed(3)} ms  ${(json / parse).toFixed(1)} times`;
    console.log(`  ${size.padStart(7)}  ${figures}  ${verdict(json / parse <= 20)}  (Markdown ${markdown.toFixed(1)} ms)`);
  }
  await page.close();
  await measureTyping(browser, `${site}/dist/index.html`, folder);
  await measureOpening(browser, `${site}/dist/index.html`, folder);
  await measureArrival(browser, folder, process.env.EARLIER_SITE);
} finally {
  await browser.close();
  server.close();
}
