// A service on loopback, and the command and the MCP server with nothing in their environment but its address.
import assert from "node:assert/strict";
import { createServer } from "node:http";
import { text as textOf } from "node:stream/consumers";

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

import { workplace } from "../asking/stand-in.mjs";
import { COMMAND, folderWith } from "../support.mjs";

export const TOKEN = "made-up-token-for-tests";

/** The variables that set one service up. */
const VARIABLES = {
  linear: (url) => ({ LINEAR_URL: `${url}/graphql`, LINEAR_API_KEY: TOKEN }),
  jira: (url) => ({ JIRA_URL: url, JIRA_EMAIL: "qa@example.com", JIRA_API_TOKEN: TOKEN }),
  github: (url) => ({ GITHUB_URL: url, GITHUB_TOKEN: TOKEN, GITHUB_OWNER: "acme" }),
  slack: (url) => ({ SLACK_URL: `${url}/api`, SLACK_TOKEN: TOKEN, SLACK_DEFAULT_CHANNEL: "C01" }),
};

function bodyOf(text, type = "") {
  if (type.includes("json")) return JSON.parse(text || "{}");
  return Object.fromEntries(new URLSearchParams(text));
}

/**
 * `answer(call)` gives `{ status, headers, body }`, or a promise that is never kept. A test may set `before`, which
 * answers in its place unless it gives nothing.
 */
export async function standIn(t, service, answer) {
  const server = createServer(async (request, response) => {
    const { pathname: path, searchParams } = new URL(request.url, "http://localhost");
    const { method, headers } = request;
    const call = { method, path, headers, query: Object.fromEntries(searchParams), body: bodyOf(await textOf(request), headers["content-type"]) };
    standing.calls.push(call);
    call.reply = (await standing.before?.(call)) ?? (await answer(call));
    const { status = 200, headers: more, body } = call.reply;
    const isText = typeof body === "string";
    response.writeHead(status, { "content-type": isText ? "text/html" : "application/json", ...more }).end(isText ? body : JSON.stringify(body));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  t.after(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}`;
  const standing = { url, calls: [], variables: VARIABLES[service](url) };
  return standing;
}

/** Like `workplace`. No output may ever hold the token. */
export function desk(variables, files) {
  const place = workplace(variables, files);
  const run = async (line, input) => {
    const result = await place.run(line, input);
    assert.ok(!(result.out + result.err).includes(TOKEN), result.err);
    return result;
  };
  const refusal = async (line, input) => {
    const { status, err } = await run(line, input);
    assert.equal(status, 2, err);
    return err;
  };
  return { ...place, run, refusal };
}

/** `planproof mcp` behind the official client. */
export async function mcp(t, variables) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(new StdioClientTransport({ command: COMMAND, args: ["mcp"], env: { HOME: folderWith(), ...variables }, stderr: "ignore" }));
  t.after(() => client.close());
  const texts = async (name, args, isError = false) => {
    const result = await client.callTool({ name, arguments: args });
    assert.equal(Boolean(result.isError), isError, result.content[0].text);
    assert.ok(!JSON.stringify(result).includes(TOKEN));
    return result.content.map((part) => part.text);
  };
  return {
    texts,
    tools: async () => (await client.listTools()).tools.map((tool) => tool.name),
    call: async (name, args = {}) => JSON.parse((await texts(name, args))[0]),
    refusal: async (name, args) => (await texts(name, args, true))[0],
  };
}

/** At most `size` of `items` from `start`, and where the next page starts if there is one. */
export function pageOf(items, start, size = 2) {
  const end = Number(start ?? 0) + size;
  return { items: items.slice(end - size, end), next: end < items.length ? String(end) : undefined };
}
