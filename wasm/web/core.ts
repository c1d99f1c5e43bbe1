// Starts the wasm once, and calls it. It travels inside the script, so no host or bundler has a second file to find.
import start, { __wbg_reset_state as restart } from "planproof-bindings";
import packed from "planproof-packed";

import { PlanproofError } from "./error.js";
import type { Content, ErrorKind, ReportOptions } from "./types.js";
import { bytesOfBase64, unpackingWasm } from "./unpack.js";

/** What `wasm/src/call.rs` reads. */
interface CoreOptions extends Omit<ReportOptions, "specs" | "settings" | "time" | "opinions"> {
  opinions: Uint8Array[];
  specs: [name: string, bytes: Uint8Array][];
  settings?: Uint8Array;
  /** Milliseconds since 1970. */
  time?: number;
}

const STOPPED = "The review stopped unexpectedly: it ran out of memory, or met a fault in Planproof.";

let started: Promise<unknown> | undefined;

async function unpackAndStart(): Promise<unknown> {
  const wasm = unpackingWasm(new Response(bytesOfBase64(packed)));
  return start({ module_or_path: await wasm.arrayBuffer() });
}

export const ready = (): Promise<unknown> => (started ??= unpackAndStart());

function bytesOf(content: Content, what: string): Uint8Array {
  if (typeof content === "string") return new TextEncoder().encode(content);
  if (ArrayBuffer.isView(content)) return new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
  throw new TypeError(`${what} has to be a string or a Uint8Array: the text of the file, not its parsed value.`);
}

export async function call<Result>(
  run: (plan: Uint8Array, options: CoreOptions) => Result,
  plan: Content,
  { specs, settings, time, opinions, ...rest }: ReportOptions,
): Promise<Result> {
  const options: CoreOptions = {
    ...rest,
    // In the order of a folder's files, so that the issues stand as the command lists them.
    specs: Object.entries(specs ?? {}).sort(([a], [b]) => (a < b ? -1 : 1)).map(([name, content]) => [name, bytesOf(content, name)]),
    opinions: (opinions ?? []).map((reply) => bytesOf(reply, "Each of the option opinions")),
    settings: settings == null ? undefined : bytesOf(settings, "The option settings"),
    time: time == null ? undefined : new Date(time).getTime(),
  };
  const bytes = bytesOf(plan, "The plan");
  await ready();
  try {
    return run(bytes, options);
  } catch (error) {
    // After a trap or an overflow of the stack, the memory may be half changed, and would fail every later call.
    if (error instanceof WebAssembly.RuntimeError || error instanceof RangeError) {
      restart();
      throw new PlanproofError("limit", STOPPED);
    }
    throw error instanceof Error && "kind" in error ? new PlanproofError(error.kind as ErrorKind, error.message) : error;
  }
}
