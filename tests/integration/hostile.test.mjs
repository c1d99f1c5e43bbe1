// The inputs of xtask/src/bench/hostile.rs in wasm, whose stack is 1 MB.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

import { COMMAND, pathOf, read } from "./support.mjs";

// Each case takes seconds, and anything quadratic would take hours. Only a process can be stopped in the middle of wasm.
const withinLimit = { timeout: 120_000, killSignal: "SIGKILL", encoding: "utf8", stdio: "pipe" };

for (const { name, refusal, rule, least, tasks } of JSON.parse(read("build/hostile/cases.json"))) {
  test(name, () => {
    const path = pathOf(`build/hostile/${name}`);
    if (name.endsWith(".xml")) return assert.throws(() => execFileSync(COMMAND, ["results", path], withinLimit), { status: 2, stderr: new RegExp(refusal) });
    const outcome = JSON.parse(execFileSync(process.execPath, [pathOf("tests/integration/hostile-case.mjs"), path, rule ?? ""], withinLimit));
    if (refusal) return assert.ok(outcome.kind === "limit" && outcome.message.includes(refusal), JSON.stringify(outcome));
    assert.ok(rule ? outcome.found >= least : outcome.tasks === tasks, JSON.stringify(outcome));
    assert.ok(outcome.isReportWhole);
  });
}
