// A GitHub with the repository acme/shop, its issue 7 and its pull request 8. It gives two items a page.
import { TOKEN, pageOf, standIn } from "./stand-in.mjs";

const TICKET = "## Acceptance criteria\n\n- Orders are exported as a spreadsheet\n- Managers receive a weekly digest by mail\n";
export const PLAN = "# Export\n\n## Tasks\n\n- [x] T001 Export the orders as a spreadsheet in `src/export.ts`\n- [x] T002 Remove `src/old.ts`\n";
const NOT_FOUND = { status: 404, body: { message: "Not Found" } };

export async function github(t) {
  const item = (number, kind, title, body) => ({ number, title, body, state: "open", user: { login: "author" }, html_url: `https://github.com/acme/shop/${kind}/${number}` });
  const comments = [];
  const comment = (number, body, user = { login: "reader", type: "User" }) => {
    const id = comments.length + 1;
    comments.push({ id, body, user, created_at: `2026-03-0${id}T00:00:00Z`, html_url: `https://github.com/acme/shop/pull/${number}#issuecomment-${id}` });
    return comments.at(-1);
  };
  const pull = item(8, "pull", "Export orders", null);
  const issues = [{ ...item(7, "issues", "Order export", TICKET), labels: [{ name: "feature" }] }, { ...pull, body: "", pull_request: { url: "" } }, item(9, "issues", "Export", PLAN)];
  const files = [
    { filename: "src/export.ts", status: "added", changes: 1, patch: "@@ -0,0 +1 @@\n+export const spreadsheet = 1;" },
    { filename: "src/old.ts", status: "removed", changes: 1, patch: "@@ -1 +0,0 @@\n-old();" },
    { filename: "art/new logo.png", previous_filename: "art/logo.png", status: "renamed", changes: 0 },
  ];
  const paged = (all, { query }, wrap = (items) => items) => {
    const { items, next } = pageOf(all, (query.page - 1) * 2);
    return { body: wrap(items), headers: next && { link: '<http://elsewhere.invalid/>; rel="next"' } };
  };
  const routes = {
    "GET /user": () => (server.isWorkflow ? { status: 403, body: { message: "Resource not accessible by integration" } } : { body: { login: "me" } }),
    "GET /search/issues": (call) => paged(issues, call, (items) => ({ total_count: issues.length, incomplete_results: false, items })),
    "GET /repos/{owner}/{repo}": () => ({ body: { full_name: "acme/shop", name: "shop", owner: { login: "acme" }, description: null, html_url: "https://github.com/acme/shop", default_branch: "main" } }),
    "GET /repos/{owner}/{repo}/issues": () => ({ body: issues.toReversed() }),
    "POST /repos/{owner}/{repo}/issues": ({ body }) => ({ status: 201, body: issues[issues.push(item(issues.length + 7, "issues", body.title, body.body)) - 1] }),
    "GET /repos/{owner}/{repo}/issues/{issue_number}": (_, number) => (issues[number - 7] ? { body: issues[number - 7] } : NOT_FOUND),
    "GET /repos/{owner}/{repo}/issues/{issue_number}/comments": (call, number) => paged(comments.filter((own) => own.html_url.includes(`/${number}#`)), call),
    "POST /repos/{owner}/{repo}/issues/{issue_number}/comments": ({ body }, number) =>
      ({ status: 201, body: comment(number, body.body, server.isWorkflow ? { login: "github-actions[bot]", type: "Bot" } : { login: "me", type: "User" }) }),
    "PATCH /repos/{owner}/{repo}/issues/comments/{comment_id}": ({ body }, id) => ({ body: Object.assign(comments[id - 1], body) }),
    "GET /repos/{owner}/{repo}/pulls/{pull_number}": () => ({ body: { ...pull, changed_files: server.changedFiles, head: { ref: "export" }, base: { ref: "main" } } }),
    "GET /repos/{owner}/{repo}/pulls/{pull_number}/files": (call) => paged(files, call),
    "GET /repos/{owner}/{repo}/pulls/{pull_number}/reviews": () => ({ body: [{ body: "Mind the commas.", user: { login: "reader" }, submitted_at: "2026-03-01T00:00:00Z" }] }),
    "GET /repos/{owner}/{repo}/pulls/{pull_number}/comments": () => ({ body: [{ body: "Quote this.", path: "src/export.ts", user: { login: "reader" }, created_at: "2026-03-02T00:00:00Z" }] }),
  };
  const server = await standIn(t, "github", (call) => {
    if (call.headers.authorization !== `Bearer ${TOKEN}`) return { status: 401, body: { message: "Bad credentials" } };
    for (const [route, answer] of Object.entries(routes)) {
      const match = new RegExp(`^${route.replace("{owner}/{repo}", "acme/shop").replace(/\{\w+\}/, "(\\d+)")}$`).exec(`${call.method} ${call.path}`);
      if (match) return answer(Object.assign(call, { route }), Number(match[1]));
    }
    return NOT_FOUND;
  });
  return Object.assign(server, { issues, comments, comment, routes, changedFiles: files.length });
}
