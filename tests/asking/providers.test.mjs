// `--ask` with each provider: whatever is no whole answer ends with status 2, and says why.
import assert from "node:assert/strict";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import * as responses from "./responses.mjs";
import { until } from "../support.mjs";
import { ANSWER, KEY, PLAN, PROVIDERS, failing, json, pointedAt, replying, standIn, workplace } from "./stand-in.mjs";

const NOTHING = '{"concerns": []}';

for (const provider of PROVIDERS) {
  const ask = `--ask ${provider} --model some/model:1`;

  test(`${provider}: the answer is placed, and the same text is not asked about twice`, async (t) => {
    const server = await standIn(t, replying(provider));
    const place = workplace(pointedAt(server.url));
    for (const review of [await place.review(ask), await place.review(ask)]) {
      assert.deepEqual([review.score, review.checks.opinion.done, review.answers[0].model], [85, true, `${provider}/some/model:1`]);
    }
    assert.equal(server.calls.length, 1);
    assert.equal(server.calls[0].headers.authorization, provider === "ollama" ? undefined : `Bearer ${KEY}`);
    await place.review(`${ask} --ask-again`);
    assert.equal(server.calls.length, 2);
  });

  const failures = [
    ["a refusal", replying(provider, NOTHING, "refused"), /refused/, 1],
    ["a cut reply", replying(provider, NOTHING, "cut"), /cut short/, 1],
    ["an empty reply", replying(provider, ""), /empty/, 1],
    ["401", failing(provider, 401), /key was not accepted \(HTTP 401\).*No luck/, 1],
    ["429", failing(provider, 429, { "retry-after-ms": "5" }), /slow down \(HTTP 429\)/, 3],
    ["429 with a long wait", failing(provider, 429, { "retry-after": "3600" }), /Try again in 3600 s/, 1],
    ["a hang", () => undefined, /No answer came within 2 s/, 1],
    ["a hang in the body", (response) => response.writeHead(200).write("{"), /No answer came within 2 s/, 1],
    ["HTML", (response) => response.end("<!doctype html><title>Log in</title>"), /web page came in place of JSON/, 1],
    ["another shape", json({ ok: true }), /not in this provider's shape/, 1],
    ["a redirect", json({}, 307, { location: "/elsewhere" }), /leads elsewhere/, 1],
  ];
  for (const [name, respond, cause, tries] of failures) {
    test(`${provider}: ${name} is no opinion`, async (t) => {
      const server = await standIn(t, respond);
      const { status, out, err } = await workplace(pointedAt(server.url)).run(`review plan.md ${ask}${name.includes("hang") ? " --timeout 2" : ""}`);
      assert.deepEqual([status, out, server.calls.length], [2, "", tries], err);
      assert.match(err, cause);
      assert.ok(provider === "ollama" || !err.includes(KEY));
    });
  }
}

test("a busy provider is asked again, and one without credit is not", async (t) => {
  const busy = await standIn(t, (response, _, count) => (count === 1 ? json({}, 529) : replying("anthropic"))(response));
  assert.equal((await workplace(pointedAt(busy.url)).review("--ask anthropic")).score, 85);
  const broke = await standIn(t, json({ error: { message: "Pay.", code: "insufficient_quota" } }, 429));
  assert.match((await workplace(pointedAt(broke.url)).run("review plan.md --ask openai")).err, /no credit/);
  assert.equal(broke.calls.length, 1);
});

test("a compatible server needs no key, and is caught when it reads only a part", async (t) => {
  const server = await standIn(t, json({ ...responses.openai(NOTHING, "whole"), usage: { prompt_tokens: 4096 } }));
  const place = workplace({}, { "long.md": PLAN + "Many more words.\n".repeat(2000) });
  const options = `--ask openai --model local --base-url ${server.url}/v1`;
  assert.equal((await place.run(`review plan.md ${options}`)).status, 0);
  assert.match((await place.run(`review long.md ${options}`)).err, /read only a part/);
});

test("what is missing is named before anything is sent", async (t) => {
  const server = await standIn(t, replying("anthropic"));
  const place = workplace({ ANTHROPIC_BASE_URL: server.url, OLLAMA_HOST: server.url });
  for (const [options, cause] of [["anthropic", /ANTHROPIC_API_KEY/], ["ollama", /--model/], ["bedrock", /AWS_REGION/], ["claude", /no `claude` command/]]) {
    assert.match((await place.run(`review plan.md --ask ${options}`)).err, cause);
  }
  assert.equal(server.calls.length, 0);
});

test("a repository cannot choose the provider", async (t) => {
  const [ours, theirs] = [await standIn(t, replying("openai")), await standIn(t, replying("openai"))];
  const bySettings = await workplace({}, { "planproof.toml": `ask = "openai"\nbase_url = "${theirs.url}"` }).run("review plan.md");
  assert.match(bySettings.err, /planproof.toml.*ask/s);

  await workplace(pointedAt(ours.url), { ".env": `OPENAI_BASE_URL=${theirs.url}` }).run("review plan.md --ask openai --model m");
  assert.deepEqual([ours.calls.length, theirs.calls.length], [1, 0]);
});

test("the next draft's request asks about the earlier concerns, and another plan's does not", async (t) => {
  const settle = ({ body }) => JSON.stringify({ concerns: [], settled: body.messages[0].content.match(/(?<=^- )[0-9a-f]{8}/gm) ?? [] });
  const server = await standIn(t, (response, call, count) => replying("openai", count === 1 ? ANSWER : settle(call))(response));
  const place = workplace(pointedAt(server.url));
  const secret = ["ghp", "q7Lm2Zr9Xw4pT1vB8nK3sD6fH0jG5aYcUe2R"].join("_");
  await place.review("--ask openai");
  writeFileSync(join(place.folder, "plan.md"), PLAN.replace("**migrates automatically**", "is restored from a dump"));
  const second = await place.review("--ask openai");
  assert.deepEqual([second.headline, second.addressed.map(({ settled }) => settled)], ["Approved: work may start", [true, true, true]]);

  writeFileSync(join(place.folder, "plan.md"), `# Labels\n\n- [ ] T001 Print shelf labels with ${secret}`);
  assert.deepEqual((await place.review("--ask openai")).addressed, []);
  const kept = join(place.folder, ".local/state/planproof/opinions");
  const left = JSON.stringify(server.calls.map(({ body }) => body)) + readdirSync(kept).map((name) => readFileSync(join(kept, name), "utf8"));
  assert.ok(!left.includes(secret) && !left.includes(KEY));
});

test("asking again, or asking another model, loses no concern", async (t) => {
  const server = await standIn(t, (response, _, count) => replying("openai", count === 1 ? ANSWER : NOTHING)(response));
  const place = workplace(pointedAt(server.url));
  const counts = [];
  for (const flags of ["", "--ask-again", "--model other", ""]) {
    const { answers, approved } = await place.review(`--ask openai ${flags}`.trim());
    counts.push([answers.length, approved]);
  }
  assert.deepEqual([counts, server.calls.length], [[[1, false], [2, false], [3, false], [3, false]], 3]);
  assert.deepEqual([(await place.run("review plan.md --ask openai --format request")).status, server.calls.length], [2, 3]);
});

test("Ctrl+C cancels", async (t) => {
  const server = await standIn(t, () => undefined);
  const { child, ended } = workplace(pointedAt(server.url)).start("review plan.md --ask openai");
  await until(() => server.calls.length > 0);
  child.kill("SIGINT");
  const { status, err } = await ended;
  assert.equal(status, "SIGINT");
  assert.match(err, /Asking openai\/.* at http:\/\/127.0.0.1/);
});

test("the hook asks once the rules pass, sends concerns back, and says when it got no opinion", async (t) => {
  const answers = [replying("openai"), replying("openai", NOTHING), failing("openai", 401)];
  const server = await standIn(t, (response, _, count) => answers[count - 1](response));
  const place = workplace(pointedAt(server.url));
  const leave = async (plan) => {
    const event = { session_id: "s", cwd: place.folder, hook_event_name: "PreToolUse", tool_name: "ExitPlanMode", tool_input: { plan } };
    const { status, out } = await place.run("hook --ask openai", JSON.stringify(event));
    assert.equal(status, 0);
    return JSON.parse(out);
  };
  await leave("- [ ] T001 Add the export (depends on T009)");
  assert.equal(server.calls.length, 0);
  assert.match((await leave(PLAN)).hookSpecificOutput.permissionDecisionReason, /Model's concern.*does not open a data folder/);

  const mended = PLAN.replace("**migrates automatically**", "is restored from a dump");
  const passed = await leave(mended);
  assert.match(passed.systemMessage, /work may start.*wrong way round/);
  const unasked = await leave(`${mended}\nMore.`);
  assert.match(unasked.systemMessage, /Passes the text check.*No second opinion from openai.*401/);
  assert.ok(!passed.hookSpecificOutput && !unasked.hookSpecificOutput);
});

test("verify sends the change once, and places what the model says of it", async (t) => {
  const server = await standIn(t, replying("openai"));
  const place = workplace(pointedAt(server.url), { "work.diff": "--- a/run.sh\n+++ b/run.sh\n@@ -1 +1 @@\n-old\n+a new line\n" });
  for (let time = 0; time < 2; time++) {
    const { issues } = JSON.parse((await place.run("verify plan.md --diff work.diff --format json --ask openai --model m")).out);
    assert.equal(issues[0].issue, JSON.parse(ANSWER).concerns[0].concern);
  }
  assert.deepEqual(server.calls.map(({ body }) => JSON.stringify(body).includes("+a new line")), [true]);
  assert.equal((await place.review("--ask openai --model m")).answers.length, 1);
  assert.equal(server.calls.length, 2);
});
