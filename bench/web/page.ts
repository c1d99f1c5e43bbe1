// Opens things on the built page, as a user would.
import { resolve } from "node:path";

import type { Browser, Page } from "playwright-core";

export const CURRENT = ".review:not(.stale)";

export async function openPage(browser: Browser, address: string): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 1360, height: 860 }, serviceWorkers: "block" });
  page.setDefaultTimeout(180_000);
  await page.goto(address);
  await page.locator(".cm-content").waitFor();
  return page;
}

export async function openPlan(page: Page, files: string[]): Promise<void> {
  await page.locator("#file-input").setInputFiles(files);
  await page.locator(CURRENT).waitFor();
}

/** By a drop, since no program can answer the browser's picker of folders. */
export async function openProject(page: Page, folder: string): Promise<void> {
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files: [resolve(folder, "project-20000")], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) await browser.send("Input.dispatchDragEvent", { type, x: 900, y: 400, data });
  await page.locator(CURRENT).getByText("Looked up").waitFor();
}
