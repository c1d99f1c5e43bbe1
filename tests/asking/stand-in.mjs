// A provider on loopback, and the command with nothing in its environment but what a test gives it.
import { spawn } from "node:child_process";
import { createServer } from "node:http";
import { text as textOf } from "node:stream/consumers";

import { COMMAND, folderWith, read } from "../support.mjs";
import * as responses from "./responses.mjs";

export const [PLAN, ANSWER] = ["plan.md", "answer.json"].map((name) => read(`tests/fixtures/opinions/${name}`));
export const KEY = "made-up-key-for-tests";
export const PROVIDERS = ["anthropic", "openai", "ollama", "bedrock"];

/** A server that lists its calls, and has `respond(response, call)` answer each. It ends with the test. */
export async function standIn(t, respond) {
  const calls = [];
  const server = createServer(async (request, response) => {
    response.setHeader("access-control-allow-origin", "*").setHeader("access-control-allow-headers", request.headers["access-control-request-headers"] ?? "");
    if (request.method !== "POST") return response.writeHead(request.method === "OPTIONS" ? 204 : 404).end();
    const call = { url: request.url, headers: request.headers, body: JSON.parse(await textOf(request)) };
    calls.push(call);
    respond(response, call, calls.length);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  t.after(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, calls };
}

export const json = (body, status = 200, headers = {}) => (response) =>
  response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));

export const replying = (provider, text = ANSWER, ending = "whole") => json(responses[provider](text, ending));

export function failing(provider, status, moreHeaders = {}) {
  const { body, headers } = responses.errors[provider](`No luck with ${KEY} today.`, status);
  return json(body, status, { ...headers, ...moreHeaders });
}

/** The variables that point every provider at `url`. */
export const pointedAt = (url) => ({
  ANTHROPIC_BASE_URL: url, OPENAI_BASE_URL: `${url}/v1`, OLLAMA_HOST: url.replace("http://", ""), AWS_ENDPOINT_URL_BEDROCK_RUNTIME: url,
  ANTHROPIC_API_KEY: KEY, OPENAI_API_KEY: KEY, AWS_BEARER_TOKEN_BEDROCK: KEY,
});

/** A folder with the plan in it, which is also the home folder of the commands that run there. */
export function workplace(variables, files = {}) {
  const folder = folderWith({ "plan.md": PLAN, ...files });
  const start = (line, input = "") => {
    const child = spawn(COMMAND, line.split(" "), { cwd: folder, env: { HOME: folder, NO_COLOR: "1", ...variables } });
    child.stdin.on("error", () => undefined).end(input);
    const closed = new Promise((resolve) => child.on("close", (status, signal) => resolve(status ?? signal)));
    const ended = Promise.all([closed, textOf(child.stdout), textOf(child.stderr)]).then(([status, out, err]) => ({ status, out, err }));
    return { child, ended };
  };
  const run = (line, input) => start(line, input).ended;
  return { folder, start, run, review: async (line) => JSON.parse((await run(`review plan.md --format json ${line}`)).out) };
}
