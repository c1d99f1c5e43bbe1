// Real traps: the wasm is given so little memory that large text exhausts it.
import assert from "node:assert/strict";

import { SOUND, assertAccessible, journeys } from "./support.mjs";

const journey = journeys();

/** Gives the module's memory section a maximum of 300 pages, which is 19 MB. */
function capMemory() {
  const compileAsItIs = WebAssembly.compileStreaming;
  WebAssembly.compileStreaming = async (response) => {
    // The later module shares this one's memory.
    WebAssembly.compileStreaming = compileAsItIs;
    const bytes = new Uint8Array(await (await response).arrayBuffer());
    let at = 8;
    while (bytes[at++] !== 5) {
      let size = 0;
      for (let shift = 0, more = true; more; shift += 7, more = bytes[at++] > 127) size |= (bytes[at] & 127) << shift;
      at += size;
    }
    const section = [5, 1, 1, bytes[at + 3], 172, 2];
    return WebAssembly.compile(new Uint8Array([...bytes.subarray(0, at), ...section, ...bytes.subarray(at + 4)]));
  };
}

journey(
  "if the core traps in the worker, the page says so, keeps the text, and recovers",
  async (bench) => {
    const heavy = `- [ ] T001 Add the export. ${"TBD. ".repeat(40_000)}`;
    await bench.paste(heavy);
    await bench.sees("The review stopped unexpectedly");
    assert.equal(await bench.text(), heavy);
    await bench.paste(SOUND);
    await bench.score(100);
  },
  { initScript: capMemory },
);

journey(
  "if the page's own wasm traps, it hands the text back, and a restart opens the plan",
  async (bench) => {
    await bench.paste(SOUND);
    await bench.score(100);
    await bench.stored("executive_summary");
    await bench.page.locator("input[type=file]").setInputFiles({ name: "large.md", mimeType: "text/plain", buffer: Buffer.alloc(25 << 20, "a") });
    await bench.sees("Planproof stopped");
    await assertAccessible(bench.page, "the rescue", ".crash");
    assert.equal((await bench.download(() => bench.button("Save the text").click())).text, SOUND);
    await bench.button("Restart").click();
    await bench.page.locator(".crash").waitFor({ state: "detached" });
    await bench.score(100);
  },
  { initScript: capMemory, expectedErrors: /unreachable/ },
);
