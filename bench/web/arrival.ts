// The time from asking for the page to the first review, at 9 Mbit/s with 60 ms of delay.
import { readFileSync } from "node:fs";

import type { Browser, BrowserContext } from "playwright-core";

import { unpackingWasm } from "../../wasm/web/unpack.js";
import { median, verdict } from "./figures.js";
import { type Served, filesOf, gzipped, serveSlowly } from "./host.js";

const WASM = "planproof-app_bg.wasm.xz";
const TURNS = 7;

declare const reviewedAt: number | undefined;

/** Pastes `plan` as soon as there is an editor, since an earlier site may take nothing before that. */
function pasteAtOnce(plan: string): void {
  let isPasted = false;
  const observer = new MutationObserver(() => {
    if (!isPasted && document.querySelector(".cm-content")) {
      isPasted = true;
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", plan);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }
    if (document.querySelector(".review .dial")) {
      Object.assign(globalThis, { reviewedAt: performance.now() });
      observer.disconnect();
    }
  });
  observer.observe(document, { childList: true, subtree: true });
}

async function visit(context: BrowserContext, address: string, plan: string): Promise<number> {
  const page = await context.newPage();
  await page.addInitScript(pasteAtOnce, plan);
  await page.goto(address, { waitUntil: "commit" });
  const time = await page.waitForFunction(() => typeof reviewedAt === "number" && reviewedAt, null, { polling: 250 });
  const milliseconds = Number(await time.jsonValue());
  await page.waitForFunction(() => navigator.serviceWorker.controller, null, { polling: 250 });
  await page.close();
  return milliseconds;
}

/** The site as it would be if the host gzipped the wasm, and the browser unpacked it. */
async function withoutXz(files: Map<string, Served>): Promise<Map<string, Served>> {
  const wasm = await unpackingWasm(new Response(new Uint8Array(readFileSync(`dist/${WASM}`)))).arrayBuffer();
  const { body, headers } = gzipped(Buffer.from(wasm), "application/wasm");
  // The service worker unpacks what it fetches, so it keeps its own address for the wasm.
  const page = readFileSync("dist/index.html", "utf8").replace(WASM, "gzipped.wasm");
  return new Map(files)
    .set("gzipped.wasm", { body, headers: { ...headers, "x-unpacked": "yes" } })
    .set("index.html", gzipped(Buffer.from(page), "text/html"));
}

/** `earlierSite` is the folder of another build, to compare with. */
export async function measureArrival(browser: Browser, folder: string, earlierSite: string | undefined): Promise<void> {
  const [plan, files] = [readFileSync(`${folder}/15 KB.code.md`, "utf8"), filesOf("dist")];
  const sites = [files, await withoutXz(files), ...(earlierSite ? [filesOf(earlierSite)] : [])];
  const hosts = await Promise.all(sites.map(async (site) => ({ ...(await serveSlowly(site)), first: [] as number[], second: [] as number[] })));
  for (let turn = 0; turn < TURNS; turn++) {
    for (const { address, first, second } of hosts) {
      const context = await browser.newContext();
      first.push(await visit(context, address, plan));
      second.push(await visit(context, address, plan));
      await context.close();
    }
  }
  for (const host of hosts) host.close();

  const [ours = 0, withGzip = 0, earlier] = hosts.map(({ first }) => median(first));
  const [oursAgain = 0, , earlierAgain = 0] = hosts.map(({ second }) => median(second));
  console.log("\nFrom asking for the page to the first review");
  console.log(`  A first visit: ${ours.toFixed(0)} ms, and ${withGzip.toFixed(0)} ms with gzip in place of xz. A second: ${oursAgain.toFixed(0)} ms`);
  if (earlier === undefined) return console.log("  To compare with another build, name its dist folder in EARLIER_SITE.");
  console.log(`  The earlier site: ${earlier.toFixed(0)} and ${earlierAgain.toFixed(0)} ms`);
  console.log(`  The first visit against the earlier site's: ${(ours / earlier).toFixed(2)} times  ${verdict(ours / earlier <= 0.75)}`);
}
