// Starts the page: offers Rust the parts that are written in TypeScript, then runs the wasm.
import { AskFrame } from "./ask/frame";
import { forgetKeys, rememberedChoice } from "./ask/remembered";
import { pastedText } from "./clipboard";
import { LaterModule, compileCore, loadBindings } from "./core";
import { rescueOnTrap } from "./crash";
import { Editor } from "./editor";
import { askToPersist, copy, download, downloadPage, dropped, listed, pickFolder } from "./files";
import { handedIn } from "./handed";
import { pack, unpack } from "./link";
import * as project from "./project";
import { attendToPreview, returnOnBack, showPlan } from "./rendered";
import { offerComments } from "./selection";
import { type Answer, type Bindings, CoreWorker, type Message } from "./worker";

declare const wasm_bindgen: Bindings;

/** For so long, a plan that was given early or is stored has the processor to itself. */
const HEAD_START_MS = 1000;

async function start(): Promise<void> {
  wakeStorage().catch(() => undefined);
  const [bindingsSource, module] = await Promise.all([loadBindings(), compileCore()]);
  const later = new LaterModule();
  Object.assign(globalThis, { planproofLater: () => compileAndKeep(later) });
  const worker = new CoreWorker(bindingsSource, module);
  const ask = (request: Message): Promise<Answer> => worker.ask(request);
  const files = { askToPersist, copy, download, downloadPage, dropped, handedIn, listed, pastedText, pickFolder };
  const providers = { AskFrame, forgetKeys, rememberedChoice };
  const reading = { attendToPreview, offerComments, showPlan };
  Object.assign(globalThis, { planproofHost: { Editor, ask, pack, unpack, ...files, ...project, ...providers, ...reading } });
  returnOnBack();
  rescueOnTrap(() => Editor.latest?.text() ?? "");
  await wasm_bindgen({ module_or_path: module });
  setTimeout(() => void wasm_bindgen.loadTheRest(), HEAD_START_MS);
}

/** A browser takes a while over the first use of IndexedDB, which can pass while the wasm is on its way. */
async function wakeStorage(): Promise<void> {
  await indexedDB.databases();
}

/** Only a site that has come whole can be kept for use offline. */
async function compileAndKeep(later: LaterModule): Promise<WebAssembly.Module | undefined> {
  const module = await later.compile();
  if (module && document.querySelector("link[rel=manifest]")) keepForOffline().catch(() => undefined);
  return module;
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
