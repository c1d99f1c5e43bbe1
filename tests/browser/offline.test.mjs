// The site without its host: offline, installed, redeployed, and as one file.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { chromium } from "playwright-core";

import { COMMAND, FAILING, FLAWED, Workbench, folderWith, journeys, pathOf, serve, until } from "./support.mjs";

const journey = journeys();

/** A copy of the site on a host of its own, open in a lasting profile: Chromium installs nothing from a private one. */
async function visit(t) {
  const deployed = folderWith();
  cpSync(pathOf("dist"), deployed, { recursive: true });
  const site = await serve(deployed);
  const args = ["--disable-background-networking", "--disable-gpu"];
  const context = await chromium.launchPersistentContext(folderWith(), { executablePath: process.env.CHROMIUM, args });
  const errors = [];
  t.after(async () => {
    await context.close();
    site.close();
    assert.deepEqual(errors, []);
  });
  const bench = await Workbench.open(context, site, folderWith(), errors);
  await bench.drop({ "plan.json": FLAWED });
  await bench.stored("order-export-draft");
  await bench.settled();
  await bench.page.waitForFunction(() => navigator.serviceWorker.controller);
  return { bench, site, context, deployed };
}

const cacheNames = (bench) => bench.page.evaluate(() => caches.keys());

test("after one visit the page can be installed, and works with its host gone", async (t) => {
  const { bench, site, context } = await visit(t);
  const browser = await context.newCDPSession(bench.page);
  assert.deepEqual((await browser.send("Page.getInstallabilityErrors")).installabilityErrors, []);

  site.close();
  await browser.send("Network.clearBrowserCache");
  const again = await bench.anotherTab(`${site.url}index.html?from=bookmark`);
  await again.score(78);
  await again.drop({ "other.json": FAILING });
  await again.score(26);
  assert.match((await again.report()).text, /<strong>26<\/strong>/);
});

test("a second visit waits for no host, and fetches nothing but the page", async (t) => {
  const { bench, site } = await visit(t);
  const before = site.requests.length;
  site.stall();
  await (await bench.anotherTab()).score(78);
  assert.deepEqual(site.requests.slice(before).filter((request) => !/planproof\/(sw\.js)?$/.test(request)), []);
});

test("a new deployment replaces the old one, and the work stays", async (t) => {
  const { bench, site, deployed } = await visit(t);
  const [version] = /(?<=\?v=)\w+/.exec(readFileSync(join(deployed, "index.html"), "utf8"));
  for (const path of ["index.html", "sw.js"].map((name) => join(deployed, name))) {
    writeFileSync(path, readFileSync(path, "utf8").replaceAll(version, "next").replace("<title>", "<title>Next "));
  }
  renameSync(...[version, "next"].map((name) => join(deployed, `planproof-later-${name}.wasm.xz`)));
  writeFileSync(join(deployed, "host.js"), `globalThis.isNext = true;${readFileSync(join(deployed, "host.js"), "utf8")}`);

  const next = await bench.anotherTab();
  await next.score(78);
  const hasOnlyTheNext = async () => String(await cacheNames(next)) === `planproof ${site.url} next`;
  await until(hasOnlyTheNext, async () => `the caches are still ${await cacheNames(next)}`);

  site.close();
  const offline = await bench.anotherTab();
  await offline.score(78);
  assert.ok(await offline.page.evaluate(() => globalThis.isNext));
  // The tab from before the deployment goes on working.
  await bench.drop({ "other.json": FAILING });
  await bench.score(26);
  assert.match((await bench.report()).text, /<strong>26<\/strong>/);
});

journey("the site offers itself as one file", async (bench, context) => {
  await bench.page.getByText("More", { exact: true }).click();
  const file = await bench.download(() => bench.page.getByRole("link", { name: "Download this page as one file" }).click());
  await context.setOffline(true);
  const fromDisk = await bench.anotherTab(file.url);
  await fromDisk.drop({ "plan.json": FLAWED });
  await fromDisk.score(78);
  assert.match((await fromDisk.report()).text, /<strong>78<\/strong>/);
});

journey(
  "offline, the one-file page is refused aloud",
  async (bench, context) => {
    await context.setOffline(true);
    await bench.page.getByText("More", { exact: true }).click();
    await bench.page.getByRole("link", { name: "Download this page as one file" }).click();
    await bench.sees("It is not kept for use offline");
  },
  { expectedErrors: /ERR_INTERNET_DISCONNECTED/ },
);

journey("a browser that cannot compile the core is told what it needs", async (bench, context) => {
  const page = await context.newPage();
  await page.addInitScript(() => (WebAssembly.compileStreaming = () => Promise.reject(new WebAssembly.CompileError("invalid opcode 253"))));
  await page.goto(bench.site.url);
  await page.getByText("It needs Safari 16.4 or later").waitFor();
});

journey("the command opens a plan on the site and on the one-file page, and the host is sent none of it", async (bench, context) => {
  const folder = folderWith({ "plan.json": FLAWED });
  for (const page of [bench.site.url, pathOf("dist/planproof.html")]) {
    const opened = spawnSync(COMMAND, ["open", "plan.json", "--print", "--page", page], { cwd: folder, env: { XDG_STATE_HOME: folder }, encoding: "utf8" });
    const tab = await context.newPage();
    await tab.goto(opened.stdout.trim());
    await tab.locator(".review .dial").getByText("78/100").waitFor();
  }
  assert.ok(bench.site.requests.every((request) => request.length < 80));
});
