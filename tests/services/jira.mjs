// A Jira Cloud with the issues SHOP-1 to SHOP-5. It gives two items a page.
import { TOKEN, pageOf, standIn } from "./stand-in.mjs";

const node = (type, content, attrs) => ({ type, content, attrs });
const words = (text, ...marks) => ({ type: "text", text, marks: marks.length ? marks : undefined });
const paragraph = (text) => node("paragraph", [words(text)]);
const doc = (...content) => ({ version: 1, type: "doc", content });
const row = (kind, ...cells) => node("tableRow", cells.map((text) => node(kind, [paragraph(text)])));

const DESCRIPTION = doc(
  node("heading", [words("Refunds")], { level: 2 }),
  node("paragraph", [
    words("Ask "), node("mention", undefined, { id: "1", text: "@Support" }), words(" by "), node("date", undefined, { timestamp: "1772409600000" }),
    words(", "), words("always ", { type: "strong" }), words("see this", { type: "link", attrs: { href: "https://example.com/a" } }),
    words(" and "), words("a<b", { type: "code" }), words(" <script> __init__ a_b"),
  ]),
  node("orderedList", [node("listItem", [paragraph("Open it"), node("bulletList", [node("listItem", [paragraph("or find it")])])])], { order: 3 }),
  node("taskList", [node("taskItem", [words("Tell the bank")], { localId: "a", state: "DONE" })], { localId: "b" }),
  node("codeBlock", [words("refund(```)")], { language: "js" }),
  node("table", [row("tableHeader", "Sum", "Fee"), row("tableCell", "5 | 6", "0")]),
  node("panel", [paragraph("Never twice")], { panelType: "warning" }),
  node("expand", [paragraph("Folded away")], { title: "More" }),
  node("mediaSingle", [node("media", undefined, { type: "file", id: "m1", collection: "", alt: "form.png" })], { layout: "center" }),
);
const CRITERIA = doc(node("bulletList", ["A paid order is refunded in full", "A second refund is refused with an error"].map((text) => node("listItem", [paragraph(text)]))));

export function jira(t) {
  const issues = [1, 2, 3, 4, 5].map((number) => ({
    key: `SHOP-${number}`,
    fields: {
      summary: "Refund an order", description: number === 1 ? DESCRIPTION : null, issuetype: { name: "Story" }, status: { name: "To Do" },
      project: { key: "SHOP", name: "Shop" }, priority: null, assignee: null, reporter: { displayName: "Support" }, customfield_10050: CRITERIA,
    },
  }));
  const comments = [1, 2, 3].map((day) => ({ author: { displayName: "Support" }, created: `2026-03-0${day}T09:00:00.000+0000`, body: doc(paragraph(`Remark ${day}`)) }));
  return standIn(t, "jira", ({ path, query, body, headers }) => {
    // What Jira does with a token that has expired.
    if (headers.authorization !== `Basic ${btoa(`qa@example.com:${TOKEN}`)}`) return { headers: { "x-seraph-loginreason": "AUTHENTICATED_FAILED" }, body: { issues: [], isLast: true } };
    if (path === "/rest/api/3/search/approximate-count") return { body: { count: issues.length } };
    if (path === "/rest/api/3/search/jql") {
      const { items, next } = pageOf(issues, body.nextPageToken);
      return { body: { issues: items, nextPageToken: next } };
    }
    if (path.endsWith("/comment")) return { body: { comments: pageOf(comments, query.startAt).items, total: comments.length } };
    const issue = issues.find(({ key }) => path === `/rest/api/3/issue/${key}`);
    if (!issue) return { status: 404, body: { errorMessages: ["Issue does not exist or you do not have permission to see it."], errors: {} } };
    return { body: { ...issue, names: { customfield_10050: "Acceptance criteria" } } };
  });
}
