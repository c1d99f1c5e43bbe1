// xtask points these two names at the output of a wasm build.

declare module "planproof-bindings" {
  type Call<Result> = (plan: Uint8Array, options: object) => Result;
  type Review = import("./types.js").Review;

  export default function start(options: { module_or_path: BufferSource }): Promise<unknown>;
  /** Starts the same module afresh, with a new memory. */
  export function __wbg_reset_state(): void;
  export const embedStyle: () => string;
  export const embedded: Call<[review: Review, html: string, reportName: string]>;
  export const htmlReport: Call<string>;
  // Only in the package's build.
  export const review: Call<Review>;
  export const markdownReport: Call<string>;
  export const fixPrompt: Call<string>;
  export const opinionRequest: Call<string>;
  export const fix: (plan: Uint8Array, options: object, guesses: boolean) => import("./types.js").Fixed;
}

/** The wasm, as xz and in base64. */
declare module "planproof-packed" {
  const packed: string;
  export default packed;
}
