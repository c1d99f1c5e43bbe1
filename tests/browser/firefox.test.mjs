// The main job again, in Firefox.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import puppeteer from "puppeteer-core";

import { doTheMainJob } from "./main-job.mjs";
import { FLAWED, PATIENCE, folderWith, serve, until } from "./support.mjs";

async function open(t) {
  const site = await serve();
  const folder = folderWith();
  const extraPrefsFirefox = { "browser.download.folderList": 2, "browser.download.dir": folder };
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: process.env.FIREFOX, extraPrefsFirefox, timeout: 2 * PATIENCE });
  t.after(async () => {
    await browser.close();
    site.close();
  });

  const page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE);
  await page.setViewport({ width: 1360, height: 860 });
  return { page, site, folder };
}

test("in Firefox: a sample, a drop, an edit, a reload, a second draft and a report", async (t) => {
  const { page, site } = await open(t);
  const [goto, evaluate, click] = [page.goto, page.evaluate, page.click].map((method) => method.bind(page));
  await doTheMainJob({ goto, evaluate, click, type: (text) => page.keyboard.type(text) }, site);
});

test("in Firefox: paste, edit, see the score change, download, and open the report with the host gone", async (t) => {
  const { page, site, folder } = await open(t);
  const score = (expected) => page.waitForSelector(`.review:not(.stale) .dial[style*="--score:${expected}"], .review:not(.stale) .dial[style*="--score: ${expected}"]`);
  await page.goto(site.url);
  await (await page.waitForSelector(".cm-content")).click();
  await page.evaluate((text) => navigator.clipboard.writeText(text), FLAWED);
  await page.keyboard.down("Control");
  await page.keyboard.press("v");
  await page.keyboard.up("Control");
  await score(78);
  await page.click(".issue-text");
  await page.keyboard.type("DB-001");
  await score(88);

  await page.click(".toolbar .primary");
  const report = join(folder, "order-export-draft-review.html");
  await until(() => existsSync(report) && readFileSync(report, "utf8").endsWith("</html>"), "saving the report");
  site.close();
  await page.goto(pathToFileURL(report).href);
  assert.equal(await page.$eval(".dial", (dial) => dial.textContent), "88/100");
});
