// A static host for dist/, a browser, and a page object for the journeys.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";

import axe from "axe-core";
import { chromium } from "playwright-core";

import { PATIENCE, folderWith, pathOf, until } from "../support.mjs";

export * from "../support.mjs";

const TYPES = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
  ".webmanifest": "application/manifest+json",
};

/** Serves a folder under a sub-path, as a project site would, and lists every request. */
export async function serve(folder = pathOf("dist"), headers = {}) {
  const requests = [];
  let isStalled = false;
  const server = createServer((request, response) => {
    requests.push(`${request.method} ${request.url}`);
    if (isStalled) return;
    const name = /^\/tools\/planproof(\/.*)$/.exec(new URL(request.url, "http://host").pathname)?.[1].replace(/\/$/, "/index.html");
    try {
      const body = readFileSync(join(folder, name));
      response.writeHead(200, { "content-type": TYPES[extname(name)] ?? "text/plain", ...headers }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}/tools/planproof/`, requests, close, stall: () => (isStalled = true) };
}

export const launch = () =>
  chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-background-networking", "--disable-gpu"] });

export class Workbench {
  constructor(page, site, folder) {
    Object.assign(this, { page, site, folder });
  }

  /** Opens the page in a new tab of `context`. Whatever it logs as an error is added to `errors`. */
  static async open(context, site, folder, errors, url = site.url) {
    const page = await context.newPage();
    page.setDefaultTimeout(PATIENCE);
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    await page.goto(url);
    await page.locator(".cm-content").waitFor({ state: "attached" });
    // later.test.mjs has the journeys of a page that still lacks its later module.
    await page.evaluate(() => globalThis.wasm_bindgen.loadTheRest());
    const bench = new Workbench(page, site, folder);
    bench.anotherTab = (url) => Workbench.open(context, site, folder, errors, url);
    return bench;
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: typeof name === "string" });
  }

  async menu(name) {
    await this.page.getByText("More", { exact: true }).click();
    await this.button(name).click();
  }

  /** Pastes over everything in the editor, through the real clipboard. */
  async paste(text) {
    await this.page.locator(".cm-content").click();
    await this.copy(text);
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.page.keyboard.press("ControlOrMeta+v");
  }

  /** Drops files, given as `{ name: text or bytes }`, on `target`. */
  async drop(files, target = ".results") {
    const entries = Object.entries(files).map(([name, content]) => [name, Buffer.from(content).toString("base64")]);
    const dataTransfer = await this.page.evaluateHandle((entries) => {
      const transfer = new DataTransfer();
      for (const [name, base64] of entries) transfer.items.add(new File([Uint8Array.fromBase64(base64)], name));
      return transfer;
    }, entries);
    await this.page.dispatchEvent(target, "drop", { dataTransfer });
  }

  score(expected) {
    return this.page.locator(".review:not(.stale) .dial").getByText(`${expected}/100`, { exact: true }).waitFor();
  }

  /** Waits for the review of the text as it stands. */
  reviewed() {
    return this.page.locator(".review:not(.stale)").waitFor();
  }

  /** Waits for words outside the editor, where a plan's own would always be found. */
  sees(text) {
    return this.page.getByText(text).and(this.page.locator(":not(.cm-content *)")).filter({ visible: true }).first().waitFor();
  }

  seesInEditor(text) {
    return this.page.locator(".cm-content").getByText(text).first().waitFor();
  }

  copy(text) {
    return this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
  }

  selection() {
    return this.page.evaluate(() => getSelection().toString());
  }

  /** The file that `act` downloads. */
  async download(act) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), act()]);
    const path = join(mkdtempSync(join(this.folder, "download-")), download.suggestedFilename());
    await download.saveAs(path);
    return { name: download.suggestedFilename(), url: pathToFileURL(path).href, bytes: readFileSync(path), text: readFileSync(path, "utf8") };
  }

  report() {
    return this.download(() => this.button("Download HTML report").click());
  }

  async text() {
    return (await this.download(() => this.button("Save plan").click())).text;
  }

  /** Waits until storage holds `words`. */
  stored(words) {
    return until(async () => (await this.storage()).includes(words), `storing ${words}`);
  }

  /** Waits until every action is done and all work is stored, which is when the page would let its tab close. */
  settled() {
    return this.page.waitForFunction(() => dispatchEvent(new Event("beforeunload", { cancelable: true })));
  }

  storage() {
    return this.page.evaluate(async () => {
      const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await result(indexedDB.open("planproof"));
      const all = (store) => result(database.transaction(store).objectStore(store).getAll());
      const values = [...(await all("records")), ...(await all("texts")), ...(await all("projects"))];
      database.close();
      return values.join("\n");
    });
  }
}

export async function assertAccessible(page, what, within = "html") {
  await page.evaluate(axe.source);
  const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
  const { violations } = await page.evaluate(([within, tags]) => globalThis.axe.run(within, { runOnly: tags, iframes: false }), [within, tags]);
  assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)} ${nodes[0].failureSummary}`), [], what);
}

export const scrollsSideways = (page) =>
  page.evaluate(() => [document.documentElement, ...document.querySelectorAll(".results")].some((box) => box.scrollWidth > box.clientWidth));

/** Gives a `journey(name, body, options)` that runs in a browser profile of its own, and fails on any logged error. */
export function journeys() {
  let browser, site, folder;
  before(async () => {
    [browser, site, folder] = [await launch(), await serve(), folderWith()];
  });
  after(async () => {
    await browser.close();
    site.close();
  });
  return (name, body, { initScript, expectedErrors, ...options } = {}) =>
    test(name, async (t) => {
      const permissions = ["clipboard-read", "clipboard-write"];
      // A service worker fetches the site's files at a time of its own, which would blur what a journey requested.
      const viewport = { width: 1360, height: 860 };
      const context = await browser.newContext({ viewport, permissions, serviceWorkers: "block", ...options });
      const errors = [];
      try {
        if (initScript) await context.addInitScript(initScript);
        await body(await Workbench.open(context, site, folder, errors), context, t);
        assert.deepEqual(errors.filter((error) => !expectedErrors?.test(error)), []);
      } finally {
        await context.close();
      }
    });
}
