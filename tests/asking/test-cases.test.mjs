// `--ask` for test cases: batches, merging, and what happens when a model refuses.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

import { COMMAND, folderWith, read } from "../support.mjs";
import { PROVIDERS, pointedAt, replying, standIn, workplace } from "./stand-in.mjs";

const [DESKS, ANSWER] = ["desks.md", "desks-answer.json"].map((name) => read(`tests/fixtures/testing/${name}`));
const some = (from, to) => JSON.stringify({ ...JSON.parse(ANSWER), cases: JSON.parse(ANSWER).cases.slice(from, to) });
const inTurn = (...replies) => (response, call, number) => replies[Math.min(number, replies.length) - 1](response);
const titles = ({ out }) => JSON.parse(out).test_cases.test_cases.map((one) => `${one.id} ${one.title}`);
const ALL = ["TC001 A free desk is booked", "TC002 A taken desk is refused", "TC003 Two members book at once"];

for (const provider of PROVIDERS) {
  test(`${provider}: a cut or short reply is asked for again, merged, and not paid for twice`, async (t) => {
    const server = await standIn(t, inTurn(replying(provider, "{", "cut"), replying(provider, some(0, 2)), replying(provider, some(1, 3))));
    const { run } = workplace(pointedAt(server.url), { "plan.md": DESKS });
    for (let times = 0; times < 2; times++) assert.deepEqual(titles(await run(`suite generate plan.md --ask ${provider} --model m`)), ALL);
    const sent = server.calls.map((call) => JSON.stringify(call.body));
    assert.deepEqual(sent.map((body) => /at most (\d+) cases/.exec(body)[1]), ["12", "6", "6"]);
    assert.match(sent[2], /There is no edge case/);
    assert.match(sent[0], /expected_result.*additionalProperties|additionalProperties.*expected_result/);
  });
}

test("a refusal is an error that saves nothing, and what came before it is not asked for again", async (t) => {
  const server = await standIn(t, inTurn(replying("openai", some(0, 1)), replying("openai", "", "refused"), replying("openai", some(1, 3))));
  const { run, folder } = workplace(pointedAt(server.url), { "plan.md": DESKS });
  const refused = await run("suite save plan.md --project-id desks --database tests.db --ask openai");
  assert.deepEqual([refused.status, existsSync(join(folder, "tests.db"))], [2, false]);
  assert.match(refused.err, /No answer from openai.*refused/);
  assert.deepEqual(titles(await run("suite generate plan.md --ask openai")), ALL);
});

test("a model that never covers a kind is asked a bounded number of times, and that is said", async (t) => {
  const server = await standIn(t, (response, call, number) => replying("openai", some(0, 1).replace("A free desk", `Desk ${number}`).replace("Open /desks", `Open tab ${number}`))(response));
  const { status, err } = await workplace(pointedAt(server.url), { "plan.md": DESKS }).run("test-plan plan.md --ask openai");
  assert.deepEqual([status, server.calls.length], [0, 4]);
  assert.match(err, /falls short\. There is no negative case/);
});

test("with a provider, the design tools use it, and test_llm exists", async (t) => {
  const steps = JSON.stringify({ automation: ["goto: /desks", "visible: .taken"] });
  const server = await standIn(t, inTurn(replying("openai", '{"reply": "Hello"}'), replying("openai", ANSWER), replying("openai", steps)));
  const client = new Client({ name: "test", version: "1" });
  const env = { ...pointedAt(server.url), HOME: folderWith(), LLM_PROVIDER: "openai" };
  await client.connect(new StdioClientTransport({ command: COMMAND, args: ["mcp"], env, stderr: "ignore" }));
  t.after(() => client.close());
  const call = async (name, args) => (await client.callTool({ name, arguments: args })).structuredContent;

  assert.equal((await call("test_llm", { prompt: "Say hello" })).response, "Hello");
  const suite = await call("generate_qa_suite", { requirement: DESKS });
  assert.deepEqual([suite.analysis.model, suite.review.coverage_score], [(await call("health", {})).model, 100]);
  assert.deepEqual(await call("analyze_requirement", { requirement: DESKS }), suite.analysis);
  const automated = await call("generate_automation", { test_case: suite.test_cases.test_cases[1] });
  assert.deepEqual([automated.assertions, automated.confidence, server.calls.length], [["visible: .taken"], "Medium", 3]);
});
