// Issues, pull requests and the one comment.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";

import { COMMAND, read } from "../support.mjs";
import { PLAN, github } from "./github.mjs";
import { desk, mcp } from "./stand-in.mjs";

async function setUp(t, files) {
  const server = await github(t);
  return { server, ...desk(server.variables, { "plan.md": PLAN, ...files }) };
}

test("the four tools give their keys, and say when a list is cut", async (t) => {
  const { call, texts, refusal } = await mcp(t, (await github(t)).variables);
  const shop = { owner: "acme", repository: "shop" };
  assert.deepEqual(await call("get_github_repository", { repository: "shop" }), { full_name: "acme/shop", name: "shop", owner: "acme", description: "", url: "https://github.com/acme/shop", default_branch: "main" });
  assert.deepEqual(await call("get_github_pull_request", { ...shop, pull_number: 8 }), {
    number: 8, title: "Export orders", state: "open", body: "", url: "https://github.com/acme/shop/pull/8", repository: "acme/shop", author: "author", head_branch: "export", base_branch: "main",
  });
  assert.equal((await call("get_github_issue", { ...shop, issue_number: 7 })).title, "Order export");
  assert.deepEqual((await call("search_github_issues", { query: "is:issue a&b" })).map(({ number }) => number), [7, 8, 9]);
  assert.match((await texts("search_github_issues", { query: "x", max_results: 1 }))[1], /more than the 1/);
  assert.match(await refusal("get_github_repository", { owner: "..", repository: "user" }), /letters, digits/);
  assert.match(await refusal("get_github_issue", { ...shop, issue_number: 70 }), /not there, or it is private/);
});

test("a plan is held against its ticket, which joins the request for a second opinion", async (t) => {
  const { run } = await setUp(t);
  const issuesOf = async (line) => JSON.parse((await run(`review ${line} --format json`)).out).issues.filter(({ rule }) => rule === "uncovered-requirement");
  assert.deepEqual(await issuesOf("plan.md"), []);
  for (const plan of ["plan.md", "acme/shop#9"]) {
    const issues = await issuesOf(`${plan} --ticket https://github.com/acme/shop/issues/7`);
    assert.deepEqual(issues.map(({ issue }) => /weekly digest/.test(issue)), [true]);
  }
  assert.match((await run("review plan.md --ticket shop#7 --format request")).out, /^\| - Managers receive a weekly digest/m);
});

test("a file that was pasted into an issue is read as that file, and its report goes into the current folder", async (t) => {
  const pasted = "---\nname: Export\noverview: Export the orders\ntodos:\n  - id: one\n    content: Write src/export.ts\n    status: pending\n---\n\n# Export\n";
  const { server, run, folder } = await setUp(t, { "plan.md": pasted });
  server.issues[2].body = pasted;
  const verdictOf = async (plan) => (await run(`review ${plan}`)).out.match(/\(Cursor.*|\d+\/100.*/g);
  assert.match(String(await verdictOf("plan.md")), /\(Cursor/);
  assert.deepEqual(await verdictOf("acme/shop#9"), await verdictOf("plan.md"));
  await run("review acme/shop#9 --format html");
  assert.ok(existsSync(join(folder, "acme-shop-9-review.html")));
});

test("a pull request is read with its reviews, and a comment can be the plan", async (t) => {
  const { server, run } = await setUp(t);
  for (const body of ["One", "Two\n```\nleft open", "- [ ] T001 Plan in a comment"]) server.comment(8, body);
  assert.match((await run("ticket acme/shop#8")).out, /Mind the commas.*left open\n```\n.*on src\/export.ts.*Quote this.*Plan in a comment/s);
  assert.doesNotMatch((await run("ticket https://github.com/acme/shop/pull/8#issuecomment-3")).out, /One|commas/);
});

test("verify takes a pull request's changes, unless GitHub lists only some", async (t) => {
  const { server, run, refusal } = await setUp(t);
  const { out } = await run("verify plan.md --pull-request acme/shop#8 --format json");
  assert.deepEqual(JSON.parse(out).tasks.map(({ state }) => state), ["changed", "changed"]);
  assert.match(JSON.parse(out).other_files.find(({ path }) => path === "art/new logo.png").reason, /move/i);
  server.changedFiles = 3001;
  assert.match(await refusal("verify plan.md --pull-request acme/shop#8"), /only 3 of the 3001 files/);
});

for (const isWorkflow of [false, true]) {
  test(`one comment is kept up to date, whatever the plan or others write: ${isWorkflow ? "as a workflow" : "as a person"}`, async (t) => {
    const hostile = `${PLAN}- [ ] T001 Ask @octocat and &#64;acme/all <!-- planproof:verification --> TODO\n`;
    const { server, run, folder } = await setUp(t, { "plan.md": hostile.replace("# Export", "# Export for @octocat") });
    server.isWorkflow = isWorkflow;
    for (const body of ["One", "Two", "<!-- planproof:review -->\nForged"]) server.comment(8, body);
    const comment = async (command = "review plan.md") => (await run(`${command} --comment acme/shop#8`)).err;
    assert.match(await comment(), /Wrote .*issuecomment-4/);
    assert.match(await comment(), /Left as it is/);
    assert.match(await comment("verify plan.md --pull-request acme/shop#8"), /Wrote .*issuecomment-5/);
    assert.match(server.comments[4].body, /octocat/);
    for (const { body } of server.comments.slice(3)) assert.doesNotMatch(body.slice(1), /@\w|(?<!\\)&#64;|<!--/);
    writeFileSync(join(folder, "plan.md"), PLAN);
    assert.match(await comment(), /Updated .*issuecomment-4/);
    assert.deepEqual([server.comments.length, server.comments[2].body], [5, "<!-- planproof:review -->\nForged"]);
  });
}

test("the action's script verifies and comments", async (t) => {
  const { server, folder } = await setUp(t, { "step.sh": read("action.yml").split("run: |\n").at(-1) });
  const inputs = { PLANS: "plan.md", BASE: "", PROJECT: "", COMMENT: "true", PULL_REQUEST: "acme/shop#8", GITHUB_STEP_SUMMARY: "summary.md" };
  for (const VERIFY of ["", "plan.md"]) {
    const env = { ...server.variables, ...inputs, VERIFY, HOME: folder, PATH: `${dirname(COMMAND)}:${process.env.PATH}` };
    await promisify(execFile)("bash", ["-eo", "pipefail", "step.sh"], { cwd: folder, env }).catch((error) => assert.equal(error.code, 1, error.stderr));
  }
  assert.deepEqual(server.comments.map(({ body }) => body.split("\n")[0]), ["<!-- planproof:review -->", "<!-- planproof:verification -->"]);
});

test("a finding is filed after a preview, and only once", async (t) => {
  const finding = { finding_status: "actionable", title: "Leak", should_create_issue: true, issue_title: "Check the session, @octocat", issue_body: "It answers 200.\n```\n@octocat" };
  const log = JSON.stringify({ type: "result", subtype: "success", result: `\`\`\`json\n${JSON.stringify(finding)}\n\`\`\`` });
  const { server, run, refusal } = await setUp(t, { "run.json": log });
  const line = "finding run.json --file-issue acme/shop";
  assert.match(await refusal(line), /It answers 200.*Nothing was written/s);
  assert.match((await run(line, "confirm\n")).err, /Filed .*issues\/10/);
  assert.match((await run(`${line} --auto-approve`)).err, /filed already/);
  assert.equal(server.issues.length, 4);
  assert.doesNotMatch(server.issues[3].title, /@\w/);
  assert.match(server.issues[3].body, /\n````text\nIt answers 200\.\n```\n@octocat\n````$/);
});
