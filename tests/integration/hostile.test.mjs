// The inputs of xtask/src/bench/hostile.rs in wasm, whose stack is 1 MB. Anything quadratic would not finish.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { pathOf, read, shell } from "./support.mjs";

const { review, htmlReport } = await import(pathToFileURL(pathOf("build/package/index.js")));

for (const { name, refusal, rule, least, tasks } of JSON.parse(read("build/hostile/cases.json"))) {
  test(name, async () => {
    if (name.endsWith(".xml")) return assert.match(shell(pathOf("build/hostile"), `planproof results ${name} 2>&1`, { status: 2 }), new RegExp(refusal));
    const plan = readFileSync(pathOf(`build/hostile/${name}`));
    if (refusal) return assert.rejects(review(plan), (error) => error.kind === "limit" && error.message.includes(refusal));
    const reviewed = await review(plan);
    const found = [...reviewed.issues, ...reviewed.notes].filter((issue) => issue.rule === rule).length;
    assert.ok(rule ? found >= least : reviewed.plan.tasks.length === tasks, `${found} issues, ${reviewed.plan.tasks.length} tasks`);
    assert.ok((await htmlReport(plan)).endsWith("</html>"));
  });
}
