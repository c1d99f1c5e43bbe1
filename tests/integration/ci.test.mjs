// The command as CI services, pre-commit and Claude Code run it, from the manual's examples.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";

import Ajv from "ajv";

import { COMMAND, FAILING, FLAWED, SOUND, commitAll, examples, folderWith, pathOf, read, reviewByCommand, shell } from "./support.mjs";

test("SARIF passes its schema, and places each issue", () => {
  const ajv = new Ajv({ schemaId: "auto", format: "full" }).addMetaSchema(JSON.parse(read("node_modules/ajv/lib/refs/json-schema-draft-04.json")));
  const isValid = ajv.compile(JSON.parse(read("node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json")));
  const folder = folderWith({ "plans/a plan ü.json": FLAWED, "plans/failing.json": FAILING, "plans/plan.json": "", "plans/kiro/tasks.md": read("tests/fixtures/kiro/tasks.md") });
  shell(folder, examples("ci.md", "sh")[2], { status: 2 });
  const log = JSON.parse(readFileSync(join(folder, "plans.sarif")));
  assert.ok(isValid(log), ajv.errorsText(isValid.errors));
  assert.ok(!isValid({ ...log, version: "2" }));

  const [run] = log.runs;
  const place = (result) => result.locations[0].physicalLocation;
  const ours = run.results.filter((result) => place(result).artifactLocation.uri === "plans/a%20plan%20%C3%BC.json");
  const { issues, notes } = reviewByCommand(FLAWED);
  assert.deepEqual(ours.map((result) => [result.ruleId, place(result).region.startLine]), [...issues, ...notes].map((issue) => [issue.rule, issue.location.line]));
  assert.ok(run.results.every((result) => run.tool.driver.rules[result.ruleIndex].id === result.ruleId));
  assert.match(JSON.stringify(run.invocations), /"executionSuccessful":true.*plan\.json/);
});

test("pre-commit stops a flawed plan and passes a sound one", () => {
  const hooks = folderWith({ ".pre-commit-hooks.yaml": read(".pre-commit-hooks.yaml") });
  commitAll(hooks);
  const config = examples("ci.md", "yaml")[1].replace(/repo: .*/, `repo: ${hooks}`).replace(/rev: .*/, `rev: ${shell(hooks, "git rev-parse HEAD").trim()}`);
  const shop = folderWith({ ".pre-commit-config.yaml": config, "plans/export.json": FLAWED, "plans/notes.md": "# Notes", "package.json": "{}" });
  shell(shop, "planproof test-plan plans/export.json -o plans/export-test-plan.md");
  commitAll(shop);
  const env = { PRE_COMMIT_HOME: folderWith() };
  assert.match(shell(shop, "pre-commit run --all-files", { env, status: 1 }), /Failed.*78\/100/s);
  writeFileSync(join(shop, "plans/export.json"), SOUND);
  assert.match(shell(shop, "pre-commit run --all-files", { env }), /Passed/);
});

test("after init, the action's own script passes on main and stops a new bad plan", () => {
  const shop = folderWith({ "plans/old.json": FAILING });
  commitAll(shop);
  for (const options of ["", "--action example/planproof@v1"]) {
    shell(shop, `rm -rf .github && ${examples("ci.md", "sh")[0].trim()} --yes ${options} && "$ACTIONLINT"`);
  }
  commitAll(shop);
  const script = read("action.yml").split("run: |\n").at(-1);
  const outside = folderWith({ "step.sh": script });
  const step = (BASE, status) => {
    const env = { BASE, PLANS: ".", PROJECT: "", VERIFY: "", COMMENT: "false", GITHUB_STEP_SUMMARY: join(outside, "summary.md") };
    return shell(shop, `bash -eo pipefail ${outside}/step.sh`, { env, status });
  };
  for (const base of ["", "0".repeat(40), "HEAD~1"]) step(base, 0);
  writeFileSync(join(shop, "plans/new.json"), FLAWED);
  assert.match(step("HEAD", 1), /^::error file=plans\/new\.json,line=\d+/m);
  assert.match(readFileSync(join(outside, "summary.md"), "utf8"), /1 not approved.*DB-01/s);
});

test("the manual's commands, hook settings and the skill's commands run", () => {
  const shop = folderWith({ "plans/export.json": FLAWED, "src/orders/queries.ts": "", "web/OrdersPage.tsx": "" });
  commitAll(shop);
  shell(shop, "git branch -M main && echo '- [x] T001 Update src/orders/queries.ts' > plan.md && echo '{\"concerns\": []}' > reply.txt");
  for (const line of examples("verify.md", "sh").join("").trim().split("\n")) shell(shop, line, { status: 1 });
  assert.match(shell(shop, examples("ci.md", "sh")[1], { status: 1 }), /DB-01/);

  const [{ matcher, hooks }] = JSON.parse(examples("agents.md", "json")[1]).hooks.PreToolUse;
  const input = JSON.stringify({ session_id: "1", cwd: shop, hook_event_name: "PreToolUse", tool_name: matcher, tool_input: { plan: FLAWED } });
  assert.match(shell(shop, hooks[0].command, { input, env: { XDG_STATE_HOME: shop } }), /"permissionDecision":"deny".*78\/100/);

  // The template is all placeholders, so it is read and not approved.
  const lines = read("skills/planproof/SKILL.md").match(/(?<=^ +)planproof .*/gm);
  assert.equal(lines.length, 8);
  shell(shop, `echo '{"concerns": []}' > reply-1.txt`);
  for (const line of lines) shell(shop, line, { status: /^planproof (review|fix|verify)/.test(line) ? 1 : 0 });
});

test("cargo installs a working command from a Git URL or a path, with no Node or wasm tools", () => {
  const source = folderWith();
  shell(pathOf("."), `git ls-files -z --cached --others --exclude-standard | tar --null --ignore-failed-read -T - -cf - | tar -C ${source} -xf -`);
  commitAll(source);
  const shop = folderWith({ "plan.json": FLAWED, ...Object.fromEntries(["node", "npm", "npx", "trunk"].map((name) => [`absent/${name}`, "#!/bin/sh\nexit 1"])) });
  // The libraries are built already, and building them again would take minutes.
  const target = join(folderWith(), "target");
  shell(pathOf("."), `mkdir -p ${target}/debug && cd ${dirname(COMMAND)} && cp -Rp .fingerprint build deps ${target}/debug`);
  const build = `--debug --locked --color never --root . --target-dir ${target}`;
  for (const from of [`--git file://${source} planproof-cli`, `--path ${source}/cli`]) {
    // Cargo would take an earlier copy of our crates for this one, and compile nothing.
    shell(source, `cargo clean --package planproof --package planproof-cli --target-dir ${target}`);
    const log = shell(shop, `chmod +x absent/* && rm -rf bin && PATH="$PWD/absent:$PATH" cargo install --force ${build} ${from} 2>&1`);
    assert.match(log, /Compiling planproof v.*Compiling planproof-cli v/s);
    assert.equal(JSON.parse(shell(shop, "bin/planproof review plan.json --format json", { status: 1 })).score, 78);
    assert.match(shell(shop, "bin/planproof init --agent claude"), /SKILL\.md/);
  }
});
