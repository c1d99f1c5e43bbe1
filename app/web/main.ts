// Starts the page: offers Rust the parts that are written in TypeScript, then runs the wasm.
import { bytesOfBase64, unpackWasm } from "../../wasm/web/unpack";
import { AskFrame } from "./ask/frame";
import { forgetKeys, rememberedChoice } from "./ask/remembered";
import { pastedText } from "./clipboard";
import { rescueOnTrap } from "./crash";
import { Editor } from "./editor";
import { askToPersist, copy, download, downloadPage, dropped, listed, pickFolder } from "./files";
import { pack, unpack } from "./link";
import * as project from "./project";
import { attendToPreview, returnOnBack, showPlan } from "./rendered";
import { offerComments } from "./selection";
import { type Bindings, CoreWorker, type Message } from "./worker";

declare const wasm_bindgen: Bindings;

/** `?v=…` in a built site, where it ties the files of one deployment together. */
const VERSION = new URL((document.currentScript as HTMLScriptElement).src || location.href).search;

async function fetched(address: string): Promise<Response> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} gave status ${response.status}`);
  return response;
}

/** From inside the one-file page, from beside the built site, or unpacked as Trunk serves it. */
async function loadWasm(): Promise<BufferSource> {
  const core = document.getElementById("core");
  if (core instanceof HTMLTemplateElement) return unpackWasm(bytesOfBase64(core.content.textContent ?? ""));
  if (core instanceof HTMLLinkElement) return unpackWasm(await (await fetched(core.href)).arrayBuffer());
  return (await fetched("planproof-app_bg.wasm")).arrayBuffer();
}

const loadBindings = async (): Promise<string> =>
  document.getElementById("bindings")?.textContent ?? (await fetched(`planproof-app.js${VERSION}`)).text();

async function start(): Promise<void> {
  const [bindingsSource, wasm] = await Promise.all([loadBindings(), loadWasm()]);
  // Not `compileStreaming`, which fails on hosts that do not know the type of a wasm file.
  const module = await WebAssembly.compile(wasm);
  const worker = new CoreWorker(bindingsSource, module);
  const ask = (request: Message): Promise<Message> => worker.ask(request);
  const files = { askToPersist, copy, download, downloadPage, dropped, listed, pastedText, pickFolder };
  const providers = { AskFrame, forgetKeys, rememberedChoice };
  const reading = { attendToPreview, offerComments, showPlan };
  Object.assign(globalThis, { planproofHost: { Editor, ask, pack, unpack, ...files, ...project, ...providers, ...reading } });
  returnOnBack();
  rescueOnTrap(() => Editor.latest?.text() ?? "");
  await wasm_bindgen({ module_or_path: module });
  document.getElementById("loading")?.remove();
  if (document.querySelector("link[rel=manifest]")) keepForOffline().catch(() => undefined);
}

/** Where it fails, as in a private window or without HTTPS, the page works as before and needs the network to open. */
async function keepForOffline(): Promise<void> {
  await navigator.serviceWorker.register("sw.js");
}

function reasonFor(error: unknown): string {
  if (typeof WebAssembly === "undefined") return "WebAssembly is turned off in this browser, as it is in Lockdown Mode";
  if (error instanceof WebAssembly.CompileError) {
    return "this browser is too old for it, or its host forbids WebAssembly. It needs Safari 16.4 or later, or a current Chrome or Firefox";
  }
  const isOneFile = document.getElementById("core") instanceof HTMLTemplateElement;
  return location.protocol === "file:" && !isOneFile ? "from disk, open planproof.html instead" : String(error);
}

start().catch((error: unknown) => {
  document.getElementById("loading")?.replaceChildren(`Planproof could not start: ${reasonFor(error)}.`);
});
