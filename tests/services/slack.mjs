// A Slack with the channel C01 and one thread in it. It gives two items a page.
import { TOKEN, pageOf, standIn } from "./stand-in.mjs";

export const THREAD = "1772409600.000100";
const MESSAGES = [
  { text: "Gift wrap for <@U02>, see <https://example.com/a|the brief>\n*Acceptance criteria*\n• Wrapping costs 2 &amp; is &lt;optional&gt; in `Vec&lt;T&gt;`\n• A wrapped order shows a ribbon" },
  { text: "", blocks: [{ type: "section", text: { type: "mrkdwn", text: "Only in blocks" } }] },
  { text: "Here is the sketch", files: [{ name: "ribbon.png" }] },
].map((message, index) => ({ type: "message", user: "U01", ts: `177240960${index}.000100`, thread_ts: THREAD, ...message }));

export function slack(t) {
  const cursored = (all, { cursor }) => {
    const { items, next } = pageOf(all, cursor);
    return { messages: items, has_more: Boolean(next), response_metadata: { next_cursor: next ?? "" } };
  };
  const methods = {
    "conversations.info": () => ({ channel: { id: "C01", name: "shop", is_private: false, is_archived: false } }),
    "conversations.history": (body) => cursored(MESSAGES.toReversed(), body),
    "conversations.replies"(body) {
      const page = cursored(MESSAGES.slice(1), body);
      return body.ts === THREAD ? { ...page, messages: [MESSAGES[0], ...page.messages] } : { ok: false, error: "thread_not_found" };
    },
    "search.messages"({ page }) {
      const matches = pageOf(MESSAGES, (page - 1) * 2).items.map(({ ts, text, user }) => ({ ts, text, user, channel: { id: "C01" }, permalink: `https://acme.slack.com/archives/C01/p${ts.replace(".", "")}` }));
      return { messages: { total: MESSAGES.length, paging: { pages: 2 }, matches } };
    },
  };
  return standIn(t, "slack", ({ path, body, headers }) => {
    if (headers.authorization !== `Bearer ${TOKEN}`) return { body: { ok: false, error: "invalid_auth" } };
    if (body.channel && body.channel !== "C01") return { body: { ok: false, error: "channel_not_found" } };
    return { body: { ok: true, ...methods[path.replace("/api/", "")](body) } };
  });
}
