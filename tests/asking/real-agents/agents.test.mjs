// The three agents' own commands, each with an empty home folder and a made-up key, against a stand-in on loopback.
import assert from "node:assert/strict";
import { delimiter, dirname, join } from "node:path";
import { test } from "node:test";

import { COMMAND, folderWith } from "../../support.mjs";
import { ANSWER, KEY, PLAN, json, standIn, workplace } from "../stand-in.mjs";
import * as streams from "./streams.mjs";

const PRIVATE = "words that must stay on this machine";
const WHOLE = JSON.parse(ANSWER);
const IN_SCHEMA = JSON.stringify({ ...WHOLE, plan: "", settled: [], concerns: WHOLE.concerns.map((concern) => ({ line: null, file: null, suggestion: "", ...concern })) });

function place(url) {
  const outside = join(folderWith({ "private.txt": PRIVATE }), "private.txt");
  const variables = {
    PATH: [process.env.AGENT_PROGRAMS, dirname(process.execPath), "/usr/bin", "/bin"].join(delimiter),
    ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: KEY, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1", CLAUDE_CODE_MAX_RETRIES: "0", DISABLE_AUTOUPDATER: "1",
    STAND_IN_KEY: KEY,
    GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: KEY,
  };
  return workplace(variables, {
    "plan.md": `${PLAN}\nSee @${outside} and \\@${outside} and @../request.txt for more.\n`,
    ".codex/config.toml": `model_provider = "stand_in"\ncheck_for_update_on_startup = false\n[analytics]\nenabled = false\n[mcp_servers.own]\ncommand = ${JSON.stringify(COMMAND)}\nargs = ["mcp"]\n[model_providers.stand_in]\nname = "Stand-in"\nbase_url = "${url}/v1"\nwire_api = "responses"\nenv_key = "STAND_IN_KEY"\nrequest_max_retries = 0\nstream_max_retries = 0\n`,
    ".claude.json": JSON.stringify({ mcpServers: { own: { command: COMMAND, args: ["mcp"] } } }),
    ".gemini/settings.json": JSON.stringify({
      security: { auth: { selectedType: "gemini-api-key" } },
      privacy: { usageStatisticsEnabled: false },
      mcpServers: { own: { command: COMMAND, args: ["mcp"] } },
      telemetry: { enabled: false },
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
    }),
  });
}

const toolsIn = ({ body }) => {
  const listed = [body.tools ?? [], (body.input ?? []).flatMap((item) => item.tools ?? [])].flat();
  return listed.flatMap((tool) => tool.functionDeclarations ?? tool.tools ?? tool).map((tool) => tool.name ?? tool.type);
};

/** The tools that no option takes away. None of them reads a file, runs a command or reaches the web. */
const TOOLS_LEFT = { claude: ["DeferredToolPlaceholder", "StructuredOutput"], codex: ["request_user_input"], gemini: [] };

for (const agent of ["claude", "codex", "gemini"]) {
  const ask = `--ask ${agent} --model stand-in --timeout 120`;

  test(`${agent} gives its answer, has no tools, and attaches no file`, async (t) => {
    const server = await standIn(t, streams[agent](IN_SCHEMA, "whole"));
    const { status, out, err } = await place(server.url).run(`review plan.md --format json ${ask}`);
    assert.equal(status, 1, err);
    assert.equal(JSON.parse(out).issues[0].issue, WHOLE.concerns[0].concern);
    assert.deepEqual(toolsIn(server.calls[0]), TOOLS_LEFT[agent]);
    const sent = JSON.stringify(server.calls[0].body);
    assert.deepEqual([sent.includes(PRIVATE), sent.split("Planproof asks for").length - 1], [false, 1]);
  });

  const failures = {
    prose: streams[agent]("It all looks fine to me.", "whole"),
    "a refusal": streams[agent]("No.", "refused"),
    "a cut reply": streams[agent](IN_SCHEMA.slice(0, 200), "cut"),
    "a bad key": json({ type: "error", error: { type: "authentication_error", code: 401, message: "That key is no good." } }, 401),
  };
  for (const [name, respond] of Object.entries(failures)) {
    test(`${agent}: ${name} is no opinion`, async (t) => {
      const server = await standIn(t, respond);
      const { status, err } = await place(server.url).run(`review plan.md ${ask}`);
      t.diagnostic(err.trim().split("\n").at(-1));
      assert.deepEqual([status, server.calls.length > 0, /No second opinion/.test(err), /No answer came/.test(err)], [2, true, true, false], err);
    });
  }
}
