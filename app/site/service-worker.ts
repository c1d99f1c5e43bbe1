// Keeps the page's own files for use offline. It never sees a plan, and leaves every other request alone.
import { unpackingWasm } from "../../wasm/web/unpack";

declare const self: ServiceWorkerGlobalScope;
/** xtask defines both: a hash of this deployment, and its files' addresses. */
declare const VERSION: string;
declare const FILES: string[];

/** A host may hold several copies of the site, and they share one cache storage. */
const PREFIX = `planproof ${self.registration.scope} `;
const CACHE = PREFIX + VERSION;
const PAGE = self.registration.scope;
/** Too short to be noticed. A host that takes longer shows its new deployment one visit later. */
const PATIENCE_MS = 150;

/** Unpacking takes longer than all the rest of a second visit, so the wasm is kept unpacked. */
async function keep(file: string, cache: Cache): Promise<void> {
  const request = new Request(file, { cache: "no-cache" });
  if (!file.includes(".wasm.xz")) return cache.add(request);
  const wasm = unpackingWasm(await fetch(request));
  wasm.headers.set("x-unpacked", "yes");
  await cache.put(request, wasm);
}

async function install(): Promise<void> {
  const cache = await caches.open(CACHE);
  const page = await fetch(`${PAGE}?v=${VERSION}`, { cache: "no-cache" });
  const html = await page.text();
  // Halfway through a deployment the page can be another version's. The browser tries again on the next visit.
  if (!page.ok || !html.includes(VERSION)) throw new Error("The site is being replaced.");
  await Promise.all(FILES.map((file) => keep(file, cache)));
  await cache.put(PAGE, new Response(html, { headers: { "content-type": "text/html; charset=utf-8" } }));
  // A tab fetches all that it will ever need as it opens, so the new version can take over at once.
  await self.skipWaiting();
}

async function dropOlderVersions(): Promise<void> {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await self.clients.claim();
}

const kept = (url: string): Promise<Response | undefined> => caches.match(url, { cacheName: CACHE });

/** The network goes first, so that a new deployment shows on the next visit. */
async function page(request: Request): Promise<Response> {
  const fresh = fetch(request, { cache: "no-cache" });
  const tooSlow = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS));
  const answer = await Promise.race([fresh.catch(() => undefined), tooSlow]);
  return answer && answer.status < 400 ? answer : ((await kept(PAGE)) ?? fresh);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(dropOlderVersions()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname, search } = new URL(request.url);
  const path = (origin + pathname).slice(PAGE.length);
  if (!request.url.startsWith(PAGE)) return;
  if (request.mode === "navigate" && ["", "index.html"].includes(path)) event.respondWith(page(request));
  else if (FILES.includes(path + search)) event.respondWith(kept(request.url).then((file) => file ?? fetch(request)));
});
