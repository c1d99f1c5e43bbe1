// Generated tests, run by the real pytest in the real Chromium against a small page on loopback.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";

import { connect } from "./mcp-client.mjs";
import { SOUND, examples, folderWith, read, shell, until } from "./support.mjs";

const PAGE = `<!doctype html><input name="card"><button onclick="receipt.textContent = 'Paid with ' + document.querySelector('input').value; location.hash = 'paid'">Pay</button><p id="receipt"></p>`;
const CASE = JSON.parse(examples("automation.md", "json")[0]);
const folder = folderWith({
  "plan.json": SOUND,
  "case.json": JSON.stringify(CASE),
  "wrong.json": JSON.stringify({ ...CASE, test_case_id: "TC002", title: "API-001 shows the total", assertions: ["text: #receipt = Total"] }),
  "stuck.json": JSON.stringify({ ...CASE, test_case_id: "TC003", title: "It never comes", steps: ["goto: /", "click: #never"] }),
  "junit.xml": read("tests/fixtures/evidence/junit.xml"),
  "run.jsonl": JSON.stringify({ type: "result", subtype: "success", result: "No issues were found." }),
});
const python = join(process.env.PYTHON_PROGRAMS, "python");
const env = { XDG_DATA_HOME: folderWith(), PLANPROOF_PYTHON: python, BROWSER_EXECUTABLE: process.env.CHROMIUM, TMPDIR: folderWith() };

// In a process of its own, since the tests wait for each command.
const SERVER = `require("http").createServer((_, page) => page.setHeader("content-type", "text/html").end(${JSON.stringify(PAGE)}))
  .listen(0, "127.0.0.1", function () { console.log(this.address().port) })`;
const host = spawn(process.execPath, ["-e", SERVER]);
env.SITE = env.BASE_URL = `http://127.0.0.1:${parseInt((await once(host.stdout, "data"))[0])}/shop/`;
after(() => host.kill());
const { client, call, refusal } = connect(env);

test("a pass, a failure and a timeout arrive in the history and in the report", async () => {
  assert.match(shell(folder, `set -e\n${examples("automation.md", "sh")[0]}`, { env }), /^PASSED/);
  assert.match(shell(folder, "planproof run wrong.json --project-id shop", { env, status: 1 }), /^FAILED.*Locator expected to have text 'Total'/s);
  assert.match(shell(folder, "planproof run stuck.json --project-id shop --timeout 8", { env, status: 1 }), /^TIMEOUT/);
  // The browser's profile is in that folder. The brackets keep grep from finding itself.
  await until(() => shell(folder, `grep -ls '${env.TMPDIR}/[p]lanproof-' /proc/[0-9]*/cmdline || true`) === "", "no browser to be left");

  const history = JSON.parse(shell(folder, "planproof results --project-id shop --plan plan.json --format json", { env, status: 1 }));
  assert.deepEqual(history.tests.map((one) => [one.status, Boolean(one.timed_out)]), [["passed", false], ["failed", false], ["failed", true]]);
  assert.equal(history.trace.rows.find((row) => row.id === "API-001").proof, "failing");
  const report = shell(folder, "planproof review plan.json --format html -o - --project-id shop", { env });
  assert.match(report, /33% passed.*1 passed, 2 failed.*Locator expected.*Timed out/s);
});

test("the written file runs as it is, and the manual's commands for evidence run", () => {
  writeFileSync(join(folder, "planproof.toml"), examples("evidence.md", "toml")[0]);
  shell(folder, "python -m pytest tests/generated --junitxml own.xml", { env });
  assert.match(shell(folder, "planproof results own.xml", { env }), /^1 passed/);
  assert.match(shell(folder, examples("evidence.md", "sh")[0], { env }), /^Nothing to report.*Failing +UI-001/s);
  assert.match(readFileSync(join(folder, "plan-review.html"), "utf8"), /Agent runs.*Test results.*Trace/s);
});

test("a Python without pytest-playwright gets a clear message", () => {
  shell(folder, "python -m venv --without-pip bare");
  assert.match(shell(folder, "planproof run case.json --python bare/bin/python --project-id bare", { env, status: 2 }), /^ERROR.*pip install pytest-playwright/s);
});

test("an agent goes from test cases to a run and its history over MCP", async () => {
  const test_case = { id: "TC007", title: "Pay by card", priority: "High", test_type: "Functional", steps: ["Pay"], expected_result: "A receipt" };
  const test_cases = [test_case, { ...test_case, id: "TC008", test_type: "Negative" }];
  assert.deepEqual((await call("select_automation_candidates", { test_cases })).manual_ids, ["TC008"]);
  const draft = await call("generate_automation", { test_case });
  assert.deepEqual(await call("generate_automation_for_candidates", { test_cases }), [draft]);
  assert.match(await refusal("generate_automation_code", { automation_case: draft }), /Step 1, “Pay”: this still has to be written/);

  const artifact = await call("generate_automation_code", { automation_case: { ...draft, steps: CASE.steps, assertions: CASE.assertions } });
  assert.match(await refusal("execute_automation_code", { artifact: { ...artifact, code: "print(1)" } }), /generated from checked steps/);
  const run = await call("execute_automation_code", { artifact });
  assert.deepEqual([run.status, run.exit_code, run.automation_case_id], ["PASSED", 0, draft.id]);
  assert.deepEqual(await call("get_automation_execution", { execution_id: run.execution_id }), run);
  assert.deepEqual(await call("list_automation_executions", { limit: 1 }), [run]);
  assert.equal((await call("get_automation_execution_report", { automation_case_id: draft.id })).pass_rate_percent, 100);
  assert.deepEqual((await call("analyze_automation_failures")).failures.map((failure) => failure.status), ["ERROR", "TIMEOUT", "FAILED"]);
  assert.equal((await call("parse_agent_finding", { output: "Hello" })).status, "error");
});

const childrenOf = (pid) => shell(".", `cat /proc/${pid}/task/*/children 2>/dev/null || true`).trim();

test("a slow test holds no other call up, and a cancelled one is ended and not kept", { skip: process.platform !== "linux", timeout: 120_000 }, async () => {
  const draft = await call("generate_automation", { test_case: { id: "TC009", title: "Wait", priority: "High", test_type: "Functional", steps: ["Wait"], expected_result: "Never" } });
  const artifact = await call("generate_automation_code", { automation_case: { ...draft, steps: CASE.steps.slice(0, 1), assertions: ["visible: #never"] } });
  const [cancelling, isRunning] = [new AbortController(), () => childrenOf(client.transport.pid) !== ""];
  const running = client.callTool({ name: "execute_automation_code", arguments: { artifact } }, undefined, { signal: cancelling.signal });
  while (!isRunning()) await setTimeout(20);
  const runs = () => call("list_automation_executions", { automation_case_id: draft.id });
  assert.deepEqual([await runs(), isRunning()], [[], true]);
  cancelling.abort();
  await assert.rejects(running);
  while (isRunning()) await setTimeout(20);
  assert.deepEqual(await runs(), []);
});
