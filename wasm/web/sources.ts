// Gathers what a <plan-review> names: its plan, spec files, second opinions and settings.
import type { Content, Format, Options } from "./types.js";

const MOST_BYTES = 32 * 1024 * 1024;
const PATIENCE_SECONDS = 30;

export async function gather(element: HTMLElement, signal: AbortSignal): Promise<[Content, Options]> {
  const named = (attribute: string): string | undefined => element.getAttribute(attribute)?.trim() || undefined;
  const [src, settingsPath] = [named("src"), named("settings")];
  const planUrl = new URL(src ?? "", document.baseURI);
  const load = (path: string, base: URL | string): Promise<Uint8Array> => inTime(path, fetchBytes(path, new URL(path, base), signal));
  const paths = (attribute: string): string[] => named(attribute)?.split(/[\s,]+/).filter(Boolean) ?? [];
  const [plan, settings, specs, opinions] = await Promise.all([
    src ? load(src, document.baseURI) : inlinePlan(element),
    settingsPath ? load(settingsPath, document.baseURI) : undefined,
    Promise.all(paths("specs").map(async (path) => [path, await load(path, planUrl)] as const)),
    Promise.all(paths("opinions").map((path) => load(path, document.baseURI))),
  ]);
  const name = named("name") ?? (src ? fileName(planUrl) : "");
  const [format, tasksFrom] = [named("format") as Format | undefined, named("tasks-from")];
  return [plan, { name, settings, opinions, specs: Object.fromEntries(specs), format, tasksFrom }];
}

function fileName(url: URL): string {
  const name = url.protocol.startsWith("http") ? url.pathname.slice(url.pathname.lastIndexOf("/") + 1) : "";
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}

function inTime(path: string, loading: Promise<Uint8Array>): Promise<Uint8Array> {
  return new Promise((resolve, reject) => {
    const giveUp = (): void => reject(new Error(`${path} could not be loaded: it did not arrive in ${PATIENCE_SECONDS} seconds.`));
    const timer = setTimeout(giveUp, PATIENCE_SECONDS * 1000);
    loading.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

async function fetchBytes(path: string, url: URL, signal: AbortSignal): Promise<Uint8Array> {
  const failure = (reason: string): Error => new Error(`${path} could not be loaded: ${reason}.`);
  const response = await fetch(url, { signal }).catch(() => {
    if (url.protocol === "file:") throw failure("a page opened from disk cannot read files, so serve it or give the plan inline");
    throw failure(url.origin === location.origin ? "the request failed" : "the request failed, or its server does not allow this site (CORS)");
  });
  const mayBeAPage = response.status === 404 && url.pathname.endsWith(".md");
  const hint = mayBeAPage ? ". A site generator turns a .md file into a page, so give the plan the ending .md.txt" : "";
  if (!response.ok) throw failure(`the server answered ${response.status} for ${url.pathname}${hint}`);
  if (Number(response.headers.get("content-length")) > MOST_BYTES) throw failure("it is over the limit of 32 MB");
  const bytes = new Uint8Array(await response.arrayBuffer());
  // Some hosts answer every unknown path with their front page.
  if (/^\s*<(!doctype|html)/i.test(new TextDecoder().decode(bytes.subarray(0, 100)))) throw failure("the server sent a web page");
  return bytes;
}

/** Without the indentation of the HTML around it, which Markdown and YAML would take for their own. */
function inlinePlan(element: HTMLElement): string {
  const lines = ((element.querySelector("script, textarea, code") ?? element).textContent ?? "").replace(/^\s*\n/, "").trimEnd().split("\n");
  if (lines.join("") === "") throw new Error("There is no plan: give a src attribute, or put the plan inside the element.");
  const indent = lines.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), Infinity);
  return lines.map((line) => line.slice(indent)).join("\n");
}
