// The hook as `planproof init` sets it up, in the real Claude Code, with a stand-in for its model.
import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";

import { COMMAND, folderWith, until } from "../../support.mjs";
import { KEY, standIn } from "../stand-in.mjs";
import { claudeTurn } from "./streams.mjs";

const SOUND = "# Orders\n\n- [ ] T001 Create src/orders.ts with a limit, and test it\n";
const FLAWED = SOUND.replace("test it", "test it (depends on T009)");
const CLAUDE = join(process.env.AGENT_PROGRAMS, "claude");

/** `steps` are the model's turns, each as a tool and its input. `PLAN_FILE` stands for the file of plan mode. */
async function setUp(t, steps) {
  const [cwd, turns] = [folderWith({ "CLAUDE.md": "" }), []];
  const settings = { hasCompletedOnboarding: true, customApiKeyResponses: { approved: [KEY.slice(-20)] }, projects: { [cwd]: { hasTrustDialogAccepted: true } } };
  const HOME = folderWith({ ".claude.json": JSON.stringify(settings), ".claude/settings.json": '{"enableAllProjectMcpServers": true}' });
  const planFile = () => new RegExp(`${HOME}/\\.claude/plans/[\\w-]+\\.md`).exec(turns[0])?.[0];
  const server = await standIn(t, (response, call) => {
    const isTheAgent = call.body.tools?.some((tool) => tool.name === "Write") && !call.url.includes("count_tokens");
    const [tool, input] = (isTheAgent && steps[turns.push(JSON.stringify(call.body)) - 1]) || [];
    claudeTurn(tool, tool ? JSON.stringify(input).replace("PLAN_FILE", planFile()).replace("CWD", cwd) : "Done.")(response, call);
  });
  const env = {
    HOME, PATH: [dirname(COMMAND), "/usr/bin", "/bin"].join(delimiter), LANG: "C.UTF-8",
    ANTHROPIC_BASE_URL: server.url, ANTHROPIC_API_KEY: KEY, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1", DISABLE_AUTOUPDATER: "1",
  };
  execFileSync(COMMAND, ["init", "--yes"], { cwd, env, stdio: "ignore" });
  return { cwd, env, turns, planFile };
}

test("the person sees the verdict in the dialog, and the plan's file is left as it was", { timeout: 90_000 }, async (t) => {
  const { cwd, env, planFile } = await setUp(t, [["Write", { file_path: "PLAN_FILE", content: SOUND }], ["ExitPlanMode", {}]]);
  const tmux = (...words) => execFileSync("tmux", ["-u", "-S", join(env.HOME, "tmux"), ...words], { cwd, env, encoding: "utf8" });
  tmux("new-session", "-d", "-x", "200", "-y", "40", CLAUDE, "--permission-mode", "plan", "Plan it");
  t.after(() => tmux("kill-server"));
  await until(() => /Would you like to proceed/.test(tmux("capture-pane", "-p")));
  t.diagnostic(tmux("capture-pane", "-p"));
  assert.match(tmux("capture-pane", "-p"), /Ready to code.*Planproof: 100\/100.*file:\/\//s);
  await until(() => readFileSync(planFile(), "utf8") === SOUND);
});

test("in a headless run, the agent hears of a flawed plan as it writes it", async (t) => {
  const { cwd, env, turns } = await setUp(t, [["Write", { file_path: "CWD/plans/orders.md", content: FLAWED }]]);
  const running = promisify(execFile)(CLAUDE, ["-p", "Plan it", "--permission-mode", "acceptEdits"], { cwd, env, timeout: 90_000 });
  running.child.stdin.end();
  await running;
  assert.match(turns[1], /Planproof has reviewed plans\/orders\.md.*T009/);
});
