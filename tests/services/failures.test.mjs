// What holds for every service.
import assert from "node:assert/strict";
import { test } from "node:test";

import { github } from "./github.mjs";
import { jira } from "./jira.mjs";
import { linear } from "./linear.mjs";
import { THREAD, slack } from "./slack.mjs";
import { TOKEN, desk, mcp, standIn } from "./stand-in.mjs";

const AT_ONCE = { "retry-after": "0" };
const SERVICES = [
  {
    start: linear, reference: "ENG-1", token: "LINEAR_API_KEY", tools: ["create_test_task"],
    failure: { body: { data: null, errors: [{ message: `No luck with ${TOKEN}` }] } },
    limit: { status: 400, headers: AT_ONCE, body: { errors: [{ message: "Slow down", extensions: { code: "RATELIMITED" } }] } },
  },
  {
    start: jira, reference: "SHOP-1", token: "JIRA_API_TOKEN", tools: ["get_jira_issue", "search_jira_issues"],
    failure: { body: { errorMessages: [`No luck with ${TOKEN}`] } },
    limit: { status: 429, headers: AT_ONCE, body: {} },
  },
  {
    start: github, reference: "acme/shop#7", token: "GITHUB_TOKEN", tools: ["get_github_repository", "get_github_issue", "get_github_pull_request", "search_github_issues"],
    failure: { status: 422, body: { message: `No luck with ${TOKEN}` } },
    limit: { status: 403, headers: { "x-ratelimit-remaining": "0", "x-ratelimit-reset": "1" }, body: {} },
  },
  {
    start: slack, reference: `slack:${THREAD}`, token: "SLACK_TOKEN", tools: ["get_slack_channel", "get_slack_messages", "search_slack_messages", "get_slack_thread"],
    failure: { body: { ok: false, error: `No luck with ${TOKEN}` } },
    limit: { status: 429, headers: AT_ONCE, body: { ok: false, error: "ratelimited" } },
  },
];

for (const { start, reference, token, tools, failure, limit } of SERVICES) {
  const [name, line] = [start.name, `ticket ${reference}`];

  test(`${name}: its tools are offered once it is configured, and health says so`, async (t) => {
    const [bare, configured] = [await mcp(t, {}), await mcp(t, (await start(t)).variables)];
    const usual = await bare.tools();
    assert.deepEqual((await configured.tools()).filter((tool) => !usual.includes(tool)).sort(), [...tools, "get_ticket"].sort());
    assert.deepEqual((await configured.call("health")).connectors, { linear: false, jira: false, github: false, slack: false, [name]: true });
    assert.match((await configured.call("get_ticket", { reference })).markdown, /## Metadata/);
  });

  test(`${name}: each kind of failure is an error that says what to do`, async (t) => {
    const [server, elsewhere] = [await start(t), await standIn(t, name, () => ({ body: {} }))];
    const { refusal } = desk(server.variables);
    assert.match(await desk({ ...server.variables, [token]: "a-wrong-token" }).refusal(line), new RegExp(`not accepted.*${token}`));
    for (const [reply, message] of [
      [failure, /turned the request down.*No luck/],
      [{ body: "<html>Log in</html>" }, /web page came in place of JSON/],
      [{ body: {} }, /not in this service's shape/],
      [{ status: 302, headers: { location: elsewhere.url }, body: "" }, /token is not sent on/],
      [{ ...limit, headers: { "retry-after": "3600" } }, /Try again in 3600 s/],
    ]) {
      server.calls.length = 0;
      server.before = () => reply;
      assert.match(await refusal(line), message);
      assert.equal(server.calls.length, 1);
    }
    assert.deepEqual(elsewhere.calls, []);
  });

  test(`${name}: a read waits out a rate limit and a bad gateway`, async (t) => {
    const server = await start(t);
    const replies = [{ status: 502, body: "<html>Bad gateway</html>" }, limit];
    server.before = () => replies.shift();
    const { status, err } = await desk(server.variables).run(line);
    assert.deepEqual([status, err.match(/Trying again/g).length], [0, 2]);
  });
}

test("a write is not tried again, silence has a time limit, and endless pages have a cap", async (t) => {
  const server = await github(t);
  server.before = ({ method }) => (method === "POST" ? { status: 502, body: "<html></html>" } : undefined);
  assert.match(await desk(server.variables).refusal("review plan.md --comment acme/shop#8"), /HTTP 502/);
  assert.equal(server.calls.filter(({ method }) => method === "POST").length, 1);
  server.before = ({ path }) => (path.endsWith("/comments") ? { headers: { link: '<>; rel="next"' }, body: [] } : undefined);
  assert.match(await desk(server.variables).refusal("ticket acme/shop#7"), /more comments than the limit of 100 pages/);
  server.before = () => new Promise(() => undefined);
  assert.match(await desk({ ...server.variables, PLANPROOF_SERVICE_TIMEOUT: "1" }).refusal("ticket acme/shop#7"), /No answer came within 1 s/);
});

test("an address in a plan, a ticket or an argument is never called", async (t) => {
  const [server, elsewhere] = [await github(t), await standIn(t, "github", () => ({ body: {} }))];
  const address = `${elsewhere.url}/acme/shop/issues/9`;
  server.issues[0].body += `\n- See ${address}`;
  const { run, refusal } = desk(server.variables, { "plan.md": `# Plan\n\n- [ ] T001 Do what ${address} says\n` });
  await run("review plan.md --ticket acme/shop#7");
  assert.ok(server.calls.length > 0);
  assert.ok(server.calls.every(({ path }) => path.includes("/issues/7")));
  assert.match(await refusal(`ticket ${address}`), /is at 127.0.0.1/);
  assert.match(await refusal(`ticket ${elsewhere.url}/page`), /Save the page/);
  assert.deepEqual(elsewhere.calls, []);
});
