/** The later module, or `undefined` if it could not be downloaded. The page and its worker each define it. */
declare function planproofLater(): Promise<WebAssembly.Module | undefined>;

// xtask points this name at what wasm-bindgen writes.
declare module "planproof-app-bindings" {
  type Bindings = import("./worker").Bindings;

  export default function start(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  /** Once it has started, this only gives what the wasm exports. */
  export function initSync(): WebAssembly.Exports & { __indirect_function_table: WebAssembly.Table };
  export const answer: Bindings["answer"];
  export const loadTheRest: Bindings["loadTheRest"];
}
