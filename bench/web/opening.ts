// What opening a large plan or project costs the main thread, and how often it is reviewed.
import type { Browser, Page } from "playwright-core";

import { verdict } from "./figures.js";
import { openPage, openPlan, openProject } from "./page.js";

interface Costs {
  /** Of the main thread, in milliseconds. The browser reports none under 50. */
  tasks: number[];
  reviews: number;
}

declare const costs: Costs;

function watch(): void {
  const costs: Costs = { tasks: [], reviews: 0 };
  Object.assign(globalThis, { costs });
  new PerformanceObserver((tasks) => costs.tasks.push(...tasks.getEntries().map((task) => Math.round(task.duration)))).observe({ type: "longtask" });
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (this: Worker, message: { request?: Uint8Array }, ...rest: []): void {
    if (new TextDecoder().decode(message.request?.subarray(0, 20)).includes('"job":"Review"')) costs.reviews++;
    postMessage.call(this, message, ...rest);
  };
}

async function measure(page: Page, what: string, open: () => Promise<void>): Promise<void> {
  await page.evaluate(watch);
  await open();
  await page.waitForTimeout(3000);
  const { tasks, reviews } = await page.evaluate(() => costs);
  const isMet = reviews === 1 && tasks.every((task) => task <= 100);
  const longest = tasks.toSorted((a, b) => b - a).slice(0, 5).join(", ") || "under 50";
  console.log(`  ${what}: ${reviews} review, and the longest tasks take ${longest} ms  ${verdict(isMet)}`);
  await page.close();
}

export async function measureOpening(browser: Browser, address: string, folder: string): Promise<void> {
  console.log("\nOpening");
  for (const plan of ["10 MB.json", "10 MB.code.md"]) {
    const page = await openPage(browser, address);
    await measure(page, plan, () => openPlan(page, [`${folder}/${plan}`]));
  }
  const page = await openPage(browser, address);
  await openPlan(page, [`${folder}/80 KB.code.md`]);
  await measure(page, "A project of 20,000 files", () => openProject(page, folder));
}
