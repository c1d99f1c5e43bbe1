// Finds the wasm and its bindings: inside the one-file page, beside the built site, or as Trunk serves them.
import { bytesOfBase64, unpackingWasm } from "../../wasm/web/unpack";

/** `?v=…` in a built site, where it ties the files of one deployment together. */
const VERSION = new URL((document.currentScript as HTMLScriptElement).src || location.href).search;

async function fetched(address: string): Promise<Response> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} gave status ${response.status}`);
  return response;
}

async function loadWasm(): Promise<Response> {
  const core = document.getElementById("core");
  if (core instanceof HTMLTemplateElement) return unpackingWasm(new Response(bytesOfBase64(core.content.textContent ?? "")));
  if (!(core instanceof HTMLLinkElement)) return fetched("planproof-app_bg.wasm");
  const response = await fetched(core.href);
  // The service worker keeps it unpacked.
  return response.headers.has("x-unpacked") ? response : unpackingWasm(response);
}

export const compileCore = async (): Promise<WebAssembly.Module> => WebAssembly.compileStreaming(loadWasm());

export const loadBindings = async (): Promise<string> =>
  document.getElementById("bindings")?.textContent ?? (await fetched(`planproof-app.js${VERSION}`)).text();
