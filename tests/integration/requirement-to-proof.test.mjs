// From a requirement, through a model's cases and a generated test that really runs, to a task's proof.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";

import { pointedAt, replying, standIn, workplace } from "../asking/stand-in.mjs";
import { read } from "./support.mjs";

const [DESKS, ANSWER] = ["desks.md", "desks-answer.json"].map((name) => read(`tests/fixtures/testing/${name}`));
const WORKING = `<!doctype html><input id="desk"><button onclick="outcome.textContent = 'Desk ' + desk.value + ' is yours'">Book</button><p id="outcome"></p>`;

test("a task is proven by a model's case, and failing once the app is broken", async (t) => {
  let page = WORKING;
  const app = createServer((_, response) => response.setHeader("content-type", "text/html").end(page));
  await new Promise((resolve) => app.listen(0, "127.0.0.1", resolve));
  t.after(() => app.close().closeAllConnections());
  const model = await standIn(t, replying("anthropic", ANSWER));
  const { folder, run } = workplace(
    {
      ...pointedAt(model.url), PATH: process.env.PATH, BASE_URL: `http://127.0.0.1:${app.address().port}`,
      PLANPROOF_PYTHON: join(process.env.PYTHON_PROGRAMS, "python"), BROWSER_EXECUTABLE: process.env.CHROMIUM,
    },
    { "plan.md": DESKS },
  );
  const automated = await run("suite automate plan.md --ask anthropic");
  writeFileSync(join(folder, "case.json"), JSON.stringify(JSON.parse(automated.out).automation_cases[0]));
  const proofs = async () => {
    await run("run case.json --project-id desks");
    const { trace } = JSON.parse((await run("results --project-id desks --plan plan.md --format json")).out);
    return trace.rows.filter((row) => row.id).map((row) => `${row.id} ${row.proof}`);
  };
  assert.deepEqual(await proofs(), ["T001 proven", "T002 untested"]);
  page = WORKING.replace("desk.value", "desk.id");
  assert.deepEqual(await proofs(), ["T001 failing", "T002 untested"]);
});
