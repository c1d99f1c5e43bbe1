// Types into the built page, and watches its frames and its main thread.
import type { Browser, Page } from "playwright-core";

import { median, verdict } from "./figures.js";
import { CURRENT, openPage, openPlan, openProject } from "./page.js";

const TWO_FRAMES = 2000 / 60;
const TYPED = "and keep the totals for each day";

interface Watched {
  /** For each key, the milliseconds until the frame that shows its review. */
  waits: number[];
  /** The longest task of the main thread. The browser reports none under 50 ms. */
  longest: number;
}

declare const watched: Watched;

function watch(current: string): void {
  const watched: Watched = { waits: [], longest: 0 };
  Object.assign(globalThis, { watched });
  new PerformanceObserver((tasks) => {
    watched.longest = Math.max(watched.longest, ...tasks.getEntries().map((task) => task.duration));
  }).observe({ type: "longtask" });
  let stale = 0;
  const review = document.querySelector(current);
  if (review) new MutationObserver(() => stale++).observe(review, { attributeFilter: ["class"] });
  addEventListener("keydown", () => {
    const [start, before] = [performance.now(), stale];
    const look = (): void => {
      if (stale === before || !document.querySelector(current)) return void requestAnimationFrame(look);
      watched.waits.push(performance.now() - start);
    };
    requestAnimationFrame(look);
  }, true);
}

/** Types inside the first task, with `pause` milliseconds between keys. */
async function typeIn(page: Page, pause: number): Promise<Watched> {
  await page.locator(".cm-line", { hasText: "for each" }).first().click();
  for (const key of ["End", "ArrowLeft", "ArrowLeft", "Space"]) await page.keyboard.press(key);
  await page.waitForTimeout(1500);
  await page.evaluate(watch, CURRENT);
  for (const key of TYPED) {
    await page.keyboard.press(key);
    await page.waitForTimeout(pause);
  }
  await page.locator(CURRENT).waitFor();
  await page.waitForTimeout(1000);
  return page.evaluate(() => watched);
}

export async function measureTyping(browser: Browser, address: string, folder: string): Promise<void> {
  const typing = async (plan: string, pause: number, hasCompany = false): Promise<Watched> => {
    const [page, path] = [await openPage(browser, address), `${folder}/${plan}`];
    await openPlan(page, hasCompany ? [path, `${path}.planproof.json`] : [path]);
    if (hasCompany) await openProject(page, folder);
    return typeIn(page, pause).finally(() => page.close());
  };
  console.log(`\nTyping ${TYPED.length} keys in the page`);
  for (const [plan, hasCompany] of [["80 KB.json", false], ["80 KB.md", false], ["80 KB.code.md", true]] as const) {
    const { waits } = await typing(plan, 150, hasCompany);
    const inTime = waits.filter((wait) => wait <= TWO_FRAMES).length;
    const figures = `${inTime} of ${waits.length} reviews within two frames, the median after ${median(waits).toFixed(0)} ms`;
    const company = hasCompany ? ", with a project, 50 concerns and 50 comments" : "";
    console.log(`  ${plan}${company}: ${figures}  ${verdict(inTime >= 0.9 * TYPED.length)}`);
  }
  for (const plan of ["5,000 issues.json", "5,000 issues.md"]) {
    // Quickly, so that reviews are dropped, and slowly, so that each is drawn.
    const [quick, slow] = [await typing(plan, 80), await typing(plan, 600)];
    const longest = Math.max(quick.longest, slow.longest);
    const figures = `longest task ${longest ? longest.toFixed(0) : "under 50"} ms, review after ${median(slow.waits).toFixed(0)} ms`;
    console.log(`  ${plan}: ${figures}  ${verdict(longest <= 100)}`);
  }
}
