// Slack's four tools, and a thread as a story.
import assert from "node:assert/strict";
import { test } from "node:test";

import { THREAD, slack } from "./slack.mjs";
import { desk, mcp } from "./stand-in.mjs";

test("the four tools give their keys, from every page", async (t) => {
  const { call, refusal } = await mcp(t, (await slack(t)).variables);
  assert.deepEqual(await call("get_slack_channel", { channel: "C01" }), { id: "C01", name: "shop", is_private: false, is_archived: false, url: "https://slack.com/archives/C01" });
  const messages = await call("get_slack_messages", { limit: 10 });
  assert.equal(messages.length, 3);
  assert.deepEqual(messages[1], { ts: "1772409601.000100", text: "Only in blocks", user: "U01", channel: "C01", thread_ts: THREAD, url: "https://slack.com/archives/C01/p1772409601000100" });
  assert.deepEqual((await call("get_slack_thread", { channel: "C01", thread_ts: THREAD })).messages, messages.toReversed());
  const found = await call("search_slack_messages", { query: "wrap" });
  assert.deepEqual([found.total, found.messages.length], [3, 3]);
  assert.match(await refusal("get_slack_channel", { channel: "#shop" }), /Give the channel's id/);
  assert.match(await refusal("get_slack_thread", { thread_ts: "1.2" }), /no such thread/);
});

test("a thread is read by the link of any of its messages, and gives tests", async (t) => {
  const { run } = desk((await slack(t)).variables);
  const { out } = await run("ticket https://acme.slack.com/archives/C01/p1772409600000100");
  assert.match(out, /@U02, see \[the brief\]\(https:\/\/example.com\/a\).*- Wrapping costs 2 & is \\<optional> in `Vec<T>`.*Only in blocks.*\(file: ribbon.png\)/s);
  assert.equal((await run(`ticket https://acme.slack.com/archives/C01/p1772409602000100?thread_ts=${THREAD}`)).out, out);
  assert.match((await run(`test-plan slack:${THREAD} --format markdown`)).out, /A wrapped order shows a ribbon/);
});
