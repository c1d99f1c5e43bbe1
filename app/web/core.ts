// Finds the wasm and its bindings: inside the one-file page, beside the built site, or as Trunk serves them.
import { bytesOfBase64, unpackingWasm } from "../../wasm/web/unpack";

/** `?v=…` in a built site, where it ties the files of one deployment together. */
const VERSION = new URL((document.currentScript as HTMLScriptElement).src || location.href).search;

async function fetched(address: string): Promise<Response> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} gave status ${response.status}`);
  return response;
}

/** The service worker keeps the wasm unpacked. */
const unpacked = (response: Response): Response => (response.headers.has("x-unpacked") ? response : unpackingWasm(response));

const inlined = (holder: HTMLTemplateElement): Response => new Response(bytesOfBase64(holder.content.textContent ?? ""));

async function loadCore(): Promise<Response> {
  const core = document.getElementById("core");
  if (core instanceof HTMLTemplateElement) return unpacked(inlined(core));
  return core instanceof HTMLLinkElement ? unpacked(await fetched(core.href)) : fetched("planproof-app_bg.wasm");
}

export const compileCore = async (): Promise<WebAssembly.Module> => WebAssembly.compileStreaming(loadCore());

/** What a first review does not need. A page that Trunk serves has it in the core. */
export class LaterModule {
  private readonly holder = document.getElementById("later");
  /** It starts at once, since the line is idle now, and the next deployment takes the file away. */
  private early = this.holder instanceof HTMLMetaElement ? download(this.holder.content).catch(() => undefined) : undefined;
  private compiled: Promise<WebAssembly.Module | undefined> | undefined;

  /** `undefined` if it could not be downloaded. The next call tries again. */
  compile(): Promise<WebAssembly.Module | undefined> {
    return (this.compiled ??= WebAssembly.compileStreaming(this.load()).catch(() => (this.compiled = undefined)));
  }

  private async load(): Promise<Response> {
    if (this.holder instanceof HTMLTemplateElement) return unpacked(inlined(this.holder));
    const early = this.early;
    this.early = undefined;
    return unpacked((await early) ?? (await download(this.holder?.getAttribute("content") ?? "")));
  }
}

/** To its end, which a response that nobody reads may never reach. */
async function download(address: string): Promise<Response> {
  const response = await fetched(address);
  return new Response(await response.blob(), response);
}

export const loadBindings = async (): Promise<string> =>
  document.getElementById("bindings")?.textContent ?? (await fetched(`planproof-app.js${VERSION}`)).text();
