// Jira's two tools, and an issue as a story.
import assert from "node:assert/strict";
import { test } from "node:test";

import { jira } from "./jira.mjs";
import { desk, mcp } from "./stand-in.mjs";

const MARKDOWN = [
  "## Refunds", "Ask @Support by 2026-03-02, **always** [see this](https://example.com/a) and `a<b` \\<script> \\_\\_init\\_\\_ a_b", "3. Open it\n   - or find it",
  "- [x] Tell the bank", "````js\nrefund(```)\n````", "| Sum | Fee |\n| --- | --- |\n| 5 \\| 6 | 0 |", "Never twice", "**More**", "Folded away", "(attachment: form.png)",
].join("\n\n");

test("an issue has its keys, with its description as Markdown", async (t) => {
  const server = await jira(t);
  const { call, refusal } = await mcp(t, server.variables);
  assert.deepEqual(await call("get_jira_issue", { issue_key: "SHOP-1" }), {
    key: "SHOP-1", summary: "Refund an order", description: MARKDOWN, issue_type: "Story", status: "To Do", priority: "", project_key: "SHOP",
    project_name: "Shop", assignee: "", reporter: "Support", url: `${server.url}/browse/SHOP-1`,
  });
  assert.match(await refusal("get_jira_issue", { issue_key: "SHOP-9" }), /no such issue/);
  assert.match(await refusal("get_jira_issue", { issue_key: "../../myself" }), /looks like PROJ-123/);
});

test("a search pages to the end or to its cap, and an expired token is no empty result", async (t) => {
  const server = await jira(t);
  const { call, refusal } = await mcp(t, server.variables);
  const search = async (max_results) => call("search_jira_issues", { jql: 'text ~ "a&b"', max_results }).then(({ total, issues, warnings }) => [total, issues.length, warnings.length]);
  assert.deepEqual([await search(50), await search(3)], [[5, 5, 0], [5, 3, 1]]);
  assert.equal(server.calls[0].body.jql, 'text ~ "a&b"');
  assert.match(await refusal("search_jira_issues", { jql: "x", max_results: 1001 }), /1 to 1000/);
  const expired = await mcp(t, { ...server.variables, JIRA_API_TOKEN: "an-expired-token" });
  assert.match(await expired.refusal("search_jira_issues", { jql: "project = SHOP" }), /may have expired.*renew JIRA_API_TOKEN/);
});

test("an issue serves as a story or a requirement, with its own fields and every comment", async (t) => {
  const server = await jira(t);
  const { run, refusal } = desk(server.variables);
  assert.match((await run(`ticket ${server.url}/browse/SHOP-1`)).out, /Folded away.*## Acceptance criteria\n\n- A paid order.*Remark 1.*Remark 3/s);
  for (const line of ["test-plan SHOP-2 --format markdown", "test-plan plan.md --story jira:SHOP-2 --format markdown", "suite generate SHOP-2"]) {
    assert.match((await run(line)).out, /A second refund is refused/, line);
  }
  assert.match(await refusal("ticket https://other.example/browse/SHOP-1"), /is at other.example/);
  const both = desk({ ...server.variables, LINEAR_URL: server.url, LINEAR_API_KEY: "key" });
  assert.match(await both.refusal("ticket SHOP-1"), /Write linear:SHOP-1 or jira:SHOP-1/);
});
