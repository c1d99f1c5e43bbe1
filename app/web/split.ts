// The bindings of a build that is cut in two (see `app/src/later.rs`), as one classic script for the page and its worker.
import start, { answer, initSync, loadTheRest } from "planproof-app-bindings";

/** The wasm imports this by its name, and is told the outcome through the function at `callback` in its table. */
export async function __wasm_split_load_later(callback: number, data: number): Promise<void> {
  const shared = initSync();
  const module = await planproofLater();
  const instance = module && (await WebAssembly.instantiate(module, { __wasm_split: shared }).catch(() => undefined));
  const tell = shared.__indirect_function_table.get(callback) as (data: number, isLoaded: boolean) => void;
  tell(data, instance !== undefined);
}

// The same name and shape as the bindings that Trunk writes.
Object.assign(globalThis, { wasm_bindgen: Object.assign(start, { answer, loadTheRest }) });
