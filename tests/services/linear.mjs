// A Linear that keeps state, gives two items a page, and rewrites the Markdown that it is sent.
import { randomUUID } from "node:crypto";

import { buildSchema, graphql } from "graphql";

import { read } from "../support.mjs";
import { TOKEN, pageOf, standIn } from "./stand-in.mjs";

export const SCHEMA = buildSchema(read("tests/services/linear.graphql"));
export const RESULTS = read("tests/fixtures/testing/results-a.md");
const STATES = [["Backlog", "backlog"], ["Todo", "unstarted"], ["In Progress", "started"], ["Done", "completed"], ["Canceled", "canceled"]].map(
  ([name, type], position) => ({ id: randomUUID(), name, type, position }),
);

/** Other bullets and boxes, more escapes, padded tables, and no HTML comments. */
const rewritten = (markdown) =>
  markdown.replace(/<!--.*?-->/gs, "").replace(/^( *)- (?!\[)/gm, "$1* ").replaceAll("[x]", "[X]").replaceAll("~", "\\~").replaceAll(" | ", "  |  ").trim();

function connection(all, { after } = {}, size = 2) {
  const { items, next } = pageOf(all, after, size);
  return { nodes: items, pageInfo: { hasNextPage: Boolean(next), endCursor: next } };
}

/** It starts with the story ENG-1, which is ready for its test task. */
export async function linear(t) {
  const team = (key, name) => ({ id: randomUUID(), key, name, states: { nodes: STATES } });
  const teams = [team("OPS", "Operations"), team("WEB", "Web"), team("ENG", "Engineering")];
  const [issues, comments, labels] = [[], [], []];
  const state = (name) => STATES.find((own) => [own.name, own.id].includes(name));
  const label = (name) => labels.find((own) => own.name === name) ?? labels[labels.push({ id: randomUUID(), name, isGroup: false }) - 1];
  const find = (id) => {
    const found = issues.find((own) => [own.id, own.identifier].includes(id));
    if (!found) throw new Error("Entity not found: Issue");
    return found;
  };
  const insert = (list, item) => {
    if (list.some((own) => own.id === item.id)) throw new Error("Entity with this id already exists");
    return list[list.push(item) - 1];
  };
  const comment = (issue, body, id = randomUUID()) =>
    insert(comments, { id, issue, body: rewritten(body), createdAt: new Date(Date.UTC(2026, 2, 1, 0, comments.length)).toISOString(), user: { name: "QA" } });
  const add = ({ id = randomUUID(), title, description = "", is = "Backlog", named = [], parent, team = teams[2] }) => {
    const identifier = `${team.key}-${issues.length + 1}`;
    const issue = {
      id, identifier, title, parent, team, description: rewritten(description), state: state(is), priorityLabel: "High",
      url: `https://linear.app/acme/issue/${identifier}/slug`, labels: { nodes: named.map(label) }, attachments: { nodes: [] },
      children: (page) => connection(issues.filter((own) => own.parent === issue), page),
      comments: (page) => connection(comments.filter((own) => own.issue === issue).reverse(), page),
    };
    return insert(issues, issue);
  };
  const rootValue = {
    issue: ({ id }) => find(id),
    issues: ({ filter }) => connection(issues.filter((own) => own.id === filter.id.eq)),
    comments: ({ filter }) => connection(comments.filter((own) => own.id === filter.id.eq)),
    issueLabels: (page) => connection(labels.filter((own) => own.name.toLowerCase() === page.filter.name.eqIgnoreCase.toLowerCase()), page),
    team: ({ id }) => teams.find((own) => own.id === id),
    teams: (page) => connection(teams, page),
    issueLabelCreate: ({ input }) => ({ success: true, issueLabel: label(input.name) }),
    commentCreate: ({ input }) => ({ success: Boolean(comment(find(input.issueId), input.body, input.id)) }),
    issueCreate({ input }) {
      const named = input.labelIds.map((id) => labels.find((own) => own.id === id).name);
      add({ ...input, is: input.stateId, named, parent: find(input.parentId), team: teams.find((own) => own.id === input.teamId) });
      return { success: true };
    },
    issueUpdate({ id, input }) {
      Object.assign(find(id), input.stateId ? { state: state(input.stateId) } : { description: rewritten(input.description) });
      return { success: true };
    },
  };
  const answer = async ({ headers, body }) => {
    if (headers.authorization !== TOKEN) return { status: 401, body: { errors: [{ message: "Authentication required", extensions: { type: "authentication error" } }] } };
    return { body: await graphql({ schema: SCHEMA, rootValue, source: body.query, variableValues: body.variables }) };
  };

  const description = "As a customer, I want to enter a voucher.\n\n## Acceptance criteria\n\n- A voucher lowers the total\n- A used voucher is refused\n- The receipt names the voucher";
  const story = add({ title: "Vouchers", description, is: "In Progress", named: ["user-story"] });
  for (const title of ["Store vouchers", "Apply a voucher", "Name it on the receipt"]) add({ title, is: "Done", parent: story });
  for (const body of ["Starting on this.", RESULTS, "Thanks.", "Merged."]) comment(story, body);
  const server = await standIn(t, "linear", answer);
  return Object.assign(server, {
    story, issues, comments, answer, add, comment, state,
    testTasks: () => issues.filter((own) => own.labels.nodes.some(({ name }) => name === "tests")),
    writes: () => server.calls.filter(({ body }) => body.query.startsWith("mutation")).map(({ body }) => /\{ (\w+)/.exec(body.query)[1]),
  });
}
