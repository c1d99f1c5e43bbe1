// Holds what Planproof sends, and what the stand-ins answer, against each service's SDK or published types.
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { LinearClient } from "@linear/sdk";
import { WebClient } from "@slack/web-api";
import { isInputObjectType, isObjectType } from "graphql";
import { Version3Client } from "jira.js";
import ts from "typescript";

import { PLAN, github } from "./github.mjs";
import { jira } from "./jira.mjs";
import { RESULTS, SCHEMA, linear } from "./linear.mjs";
import { THREAD, slack } from "./slack.mjs";
import { TOKEN, desk, mcp } from "./stand-in.mjs";

/** A stand-in leaves fields out, but has none that the type lacks, and none of another type. */
const PART = "type Part<T> = T extends Date ? string : T extends (infer E)[] ? Part<E>[] : T extends object ? { [K in keyof T]?: Part<T[K]> } : T;";

/** The compiler's complaints about `lines`. */
function complaints(lines) {
  const folder = fileURLToPath(new URL("../../build/", import.meta.url));
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${folder}sdk-check.mts`, [PART, ...new Set(lines)].join("\n"));
  const program = ts.createProgram([`${folder}sdk-check.mts`], { strict: true, skipLibCheck: true, types: [], target: ts.ScriptTarget.ES2022, module: ts.ModuleKind.ESNext, moduleResolution: ts.ModuleResolutionKind.Bundler, lib: ["lib.es2022.d.ts"] });
  const source = program.getSourceFile(`${folder}sdk-check.mts`);
  return [...program.getSyntacticDiagnostics(source), ...program.getSemanticDiagnostics(source)].map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, " "));
}

const fits = (value, type) => `{ const value: Part<${type}> = ${JSON.stringify(value)}; }`;
const capital = (name) => name[0].toUpperCase() + name.slice(1);
const sent = ({ method, path, query, body, headers }) => ({ method, path, query, body, authorization: headers.authorization });

/** Has the SDK make each call again, and compares the two. */
async function assertSentAlike(server, repeat) {
  for (const ours of [...server.calls]) {
    await repeat(ours);
    assert.deepEqual(sent(ours), sent(server.calls.at(-1)));
  }
}

test("the check notices a field that is not there, and one of another type", () => {
  const lines = [fits({ titel: "" }, "L.Issue"), fits({ title: 1 }, "L.Issue"), fits({ title: "" }, "L.Issue")];
  assert.equal(complaints(['import type { LinearDocument as L } from "@linear/sdk";', ...lines]).length, 2);
});

test("Linear: every name in the stand-in's schema, every input and every reply", async (t) => {
  const server = await linear(t);
  const { run } = desk(server.variables);
  await run("test-plan ENG-1 --to-linear --auto-approve --team ENG");
  server.comment(server.story, RESULTS.replace("36 euros", "35 euros"));
  await run("test-plan ENG-1 --to-linear --auto-approve");
  assert.equal(new Set(server.writes()).size, 4);

  const lines = ['import type { LinearDocument as L } from "@linear/sdk";'];
  for (const type of Object.values(SCHEMA.getTypeMap()).filter((type) => !type.name.startsWith("__") && (isObjectType(type) || isInputObjectType(type)))) {
    for (const { name, args = [] } of Object.values(type.getFields())) {
      lines.push(`{ type Field = L.${type.name}["${name}"]; }`, ...args.map((arg) => `{ type Argument = L.${type.name}${capital(name)}Args["${arg.name}"]; }`));
    }
  }
  for (const { body, reply } of server.calls) {
    const write = /^mutation.*?\{ (\w+)/.exec(body.query)?.[1];
    lines.push(fits(reply.body.data, write ? "L.Mutation" : "L.Query"), write ? fits(body.variables, `L.Mutation${capital(write)}Args`) : "");
  }
  assert.deepEqual(complaints(lines), []);

  const [ours] = server.calls;
  await new LinearClient({ apiKey: TOKEN, apiUrl: server.variables.LINEAR_URL }).client.rawRequest(ours.body.query, ours.body.variables);
  assert.deepEqual(sent(ours), sent(server.calls.at(-1)));
});

test("GitHub: every route, query, body and reply", async (t) => {
  const server = await github(t);
  const log = JSON.stringify({ type: "result", subtype: "success", result: '```json\n{"finding_status": "actionable", "title": "Leak", "should_create_issue": true, "issue_title": "Leak", "issue_body": "Here."}\n```' });
  const { run } = desk(server.variables, { "plan.md": PLAN, "other.md": `${PLAN}- [ ] T001 Again`, "run.json": log });
  const comment = "--comment acme/shop#8";
  for (const line of ["ticket acme/shop#8", `verify plan.md --pull-request acme/shop#8 ${comment}`, `review plan.md ${comment}`, `review other.md ${comment}`, "finding run.json --file-issue acme/shop --auto-approve"]) await run(line);
  const { call } = await mcp(t, server.variables);
  await call("get_github_repository", { repository: "shop" });
  await call("search_github_issues", { query: "is:issue" });
  assert.deepEqual(new Set(server.calls.map(({ route }) => route)), new Set(Object.keys(server.routes)));

  const lines = server.calls.flatMap(({ route, query, body, reply }) => {
    const [method, path] = route.split(" ");
    const operation = `paths["${path}"]["${method.toLowerCase()}"]`;
    const typed = Object.fromEntries(Object.entries(query).map(([name, value]) => [name, Number(value) || value]));
    return [
      fits(reply.body, `${operation}["responses"][${reply.status ?? 200}]["content"]["application/json"]`),
      Object.keys(query).length ? fits(typed, `${operation}["parameters"]["query"]`) : "",
      method === "GET" ? "" : fits(body, `${operation}["requestBody"]["content"]["application/json"]`),
    ];
  });
  assert.deepEqual(complaints(['import type { paths } from "@octokit/openapi-types";', ...lines]), []);
});

test("Slack: the SDK sends the same, and its types take the arguments and the replies", async (t) => {
  const server = await slack(t);
  const { call } = await mcp(t, server.variables);
  for (const tool of ["get_slack_channel", "get_slack_messages", "search_slack_messages", "get_slack_thread"]) await call(tool, { query: "a&b é", thread_ts: THREAD });
  const lines = server.calls.flatMap(({ path, body, reply }) => {
    const name = path.replace("/api/", "").split(".").map(capital).join("");
    const typed = Object.fromEntries(Object.entries(body).map(([key, value]) => [key, ["limit", "count", "page"].includes(key) ? Number(value) : value]));
    // The SDK's kinds of block are an enum, which no literal fits.
    return [fits(typed, `S.${name}Arguments`), fits(reply.body, `S.${name}Response`).replace(/"(section|mrkdwn)"/g, "$& as never")];
  });
  assert.deepEqual(complaints(['import type * as S from "@slack/web-api";', ...lines]), []);
  const sdk = new WebClient(TOKEN, { slackApiUrl: `${server.variables.SLACK_URL}/` });
  await assertSentAlike(server, ({ path, body }) => sdk.apiCall(path.replace("/api/", ""), body));
});

test("Jira: the client sends the same, and its types take the replies", async (t) => {
  const server = await jira(t);
  const { call } = await mcp(t, server.variables);
  await call("search_jira_issues", { jql: "project = SHOP", max_results: 3 });
  await call("get_ticket", { reference: "SHOP-1" });
  const sdk = new Version3Client({ host: server.url, authentication: { basic: { email: "qa@example.com", apiToken: TOKEN } } });
  const kinds = {
    jql: ["SearchAndReconcileResults", ({ body }) => sdk.issueSearch.searchForIssuesUsingJqlEnhancedSearchPost(body)],
    "approximate-count": ["JQLCount", ({ body }) => sdk.issueSearch.countIssues(body)],
    "SHOP-1": ["Issue", ({ query }) => sdk.issues.getIssue({ issueIdOrKey: "SHOP-1", ...query })],
    comment: ["PageOfComments", ({ query }) => sdk.issueComments.getComments({ issueIdOrKey: "SHOP-1", ...query })],
  };
  const kindOf = ({ path }) => kinds[path.split("/").at(-1)];
  // Those types have no nulls, which Jira is known to send, so the stand-in sends them and they are left out here.
  const withoutNulls = (body) => JSON.parse(JSON.stringify(body), (_, value) => value ?? undefined);
  const lines = server.calls.map((call) => fits(withoutNulls(call.reply.body), `J.${kindOf(call)[0]}`));
  assert.deepEqual(complaints(['import type { Version3Models as J } from "jira.js";', ...lines]), []);
  await assertSentAlike(server, (call) => kindOf(call)[1](call));
});
