// The makers' own SDKs make the calls that we make, and read what the stand-ins send.
import assert from "node:assert/strict";
import { execFile, spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";

import Anthropic from "@anthropic-ai/sdk";
import { Ollama } from "ollama";
import OpenAI from "openai";

import { folderWith, pathOf } from "../support.mjs";
import * as responses from "./responses.mjs";
import { ANSWER, KEY, PROVIDERS, failing, pointedAt, replying, standIn, workplace } from "./stand-in.mjs";

const MODEL = "arn:aws:bedrock:us-east-1:1:inference-profile/us.some-model:0";

async function throughBotocore(url, body) {
  const env = { HOME: folderWith(), AWS_BEARER_TOKEN_BEDROCK: KEY, AWS_EC2_METADATA_DISABLED: "true" };
  const running = promisify(execFile)(join(process.env.PYTHON_PROGRAMS, "python"), [pathOf("tests/asking/bedrock.py"), url, MODEL], { env });
  running.child.stdin.end(JSON.stringify(body));
  const result = JSON.parse((await running).stdout);
  if (result.status) throw Object.assign(new Error(result.Message), result);
  return result;
}

const SEND = {
  anthropic: (url, body) => new Anthropic({ baseURL: url, apiKey: KEY, maxRetries: 0 }).messages.create(body),
  openai: (url, body) => new OpenAI({ baseURL: `${url}/v1`, apiKey: KEY, maxRetries: 0 }).chat.completions.create(body),
  ollama: (url, body) => new Ollama({ host: url }).chat(body),
  bedrock: throughBotocore,
};

async function ourCall(t, provider) {
  const server = await standIn(t, replying(provider));
  await workplace(pointedAt(server.url)).review(`--ask ${provider} --model ${MODEL}`);
  return server.calls[0];
}

for (const provider of PROVIDERS) {
  test(`${provider}: its SDK makes the same call, and reads every response of the stand-in`, async (t) => {
    const ours = await ourCall(t, provider);
    const essence = ({ url, body, headers }) => [url, body, headers.authorization, headers["anthropic-version"]];
    for (const ending of ["whole", "cut", "refused"]) {
      const server = await standIn(t, replying(provider, ANSWER, ending));
      const read = await SEND[provider](server.url, ours.body);
      assert.deepEqual(JSON.parse(JSON.stringify(read)), JSON.parse(JSON.stringify(responses[provider](ANSWER, ending))));
      assert.deepEqual(essence(server.calls[0]), essence(ours));
    }
    for (const status of [401, 429]) {
      const server = await standIn(t, failing(provider, status));
      await assert.rejects(SEND[provider](server.url, ours.body), (error) => (error.status ?? error.status_code) === status && /No luck/.test(error.message));
    }
  });
}

test("our requests and the stand-ins' responses have the SDKs' types", async (t) => {
  const body = async (provider) => JSON.stringify((await ourCall(t, provider)).body);
  mkdirSync(pathOf("build"), { recursive: true });
  // Ollama's server has `truncate` and `shift`, and its JavaScript client passes them on without listing them.
  writeFileSync(pathOf("build/requests.ts"), `
    export const a: import("@anthropic-ai/sdk").Anthropic.MessageCreateParamsNonStreaming = ${await body("anthropic")};
    export const b: import("openai").OpenAI.ChatCompletionCreateParamsNonStreaming = ${await body("openai")};
    export const c: import("ollama").ChatRequest & { truncate: boolean; shift: boolean } = ${await body("ollama")};`);
  const options = "--noEmit --strict --skipLibCheck --allowJs --target es2022 --module esnext --moduleResolution bundler";
  const checked = spawnSync(`npx tsc ${options} build/requests.ts tests/asking/responses.mjs`, { cwd: pathOf("."), shell: true, encoding: "utf8" });
  assert.equal(checked.status, 0, checked.stdout);
});
