// The planning tools, called as an agent's client calls them.
import assert from "node:assert/strict";
import { readFileSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { connect } from "./mcp-client.mjs";
import { FLAWED, SOUND, folderWith, read, reviewByCommand } from "./support.mjs";

const { client, call, refusal } = connect();
const outside = folderWith({ "secret.json": SOUND, "spec.md": "# Private", "planproof.toml": "approval_mark = 1" });
const project_path = folderWith({
  "plans/plan.json": FLAWED,
  "README.md": "# Shop\n\n## Orders",
  "package.json": '{"dependencies": {"react": "19", "pg": "8"}, "devDependencies": {"vitest": "3", "vite": "7"}}',
  "src/order-export.ts": "export function exportOrders() {}",
  "src/orders/queries.ts": "export const orders = [];",
  "web/OrdersPage.tsx": "export function OrdersPage() {}",
  "linked-spec/tasks.md": read("tests/fixtures/speckit/tasks.md"),
  "linked-settings/plan.json": FLAWED,
});
symlinkSync(outside, join(project_path, "away"));
symlinkSync(join(outside, "new.md"), join(project_path, "dangling.md"));
symlinkSync(join(outside, "spec.md"), join(project_path, "linked-spec/spec.md"));
symlinkSync(join(outside, "planproof.toml"), join(project_path, "linked-settings/planproof.toml"));
const plan = { project_path, plan_file_path: "plans/plan.json" };

test("the tools keep the argument names that existing clients use", async () => {
  const { tools } = await client.listTools();
  const required = (name) => tools.find((tool) => tool.name === name).inputSchema.required ?? [];
  assert.deepEqual(required("get_planning_template"), []);
  assert.deepEqual(required("analyze_project_for_planning"), ["project_path"]);
  assert.deepEqual(required("validate_implementation_plan"), ["project_path", "plan_file_path"]);
  assert.deepEqual(required("generate_plan_review_report"), ["project_path", "plan_file_path"]);
});

test("the template comes whole or by section", async () => {
  assert.ok((await call("get_planning_template")).content.UNIVERSAL_PLANNING_STRUCTURE);
  assert.equal((await call("get_planning_template", { section: "2_risk_assessment" })).section, "2_risk_assessment");
  assert.match(await refusal("get_planning_template", { section: "risks" }), /2_risk_assessment/);
});

test("a file and a text get the command's review", async () => {
  const expected = reviewByCommand(FLAWED);
  assert.deepEqual(await call("validate_implementation_plan", plan), reviewByCommand(FLAWED, "--project", project_path));
  assert.deepEqual(await call("validate_implementation_plan", { ...plan, check_files: false }), expected);
  assert.deepEqual(await call("review_plan", { text: FLAWED }), expected);
});

test("a second opinion is requested, taken, and shown in the report", async () => {
  const [text, answer] = ["plan.md", "answer.json"].map((name) => read(`tests/fixtures/opinions/${name}`));
  const { request, next_step } = await call("request_second_opinion", { text });
  assert.match(next_step, /fresh context/);
  assert.match(await refusal("add_second_opinion", { text, answers: [request] }), /answers\[0\]: This is the request/);
  for (const answers of [[`Here it is: ${answer}`], [JSON.parse(answer)]]) {
    const review = await call("add_second_opinion", { text, answers });
    assert.deepEqual([review.score, review.checks.opinion.done], [85, true]);
  }
  const files = { project_path: folderWith({ "plan.md": text }), plan_file_path: "plan.md", answers: [answer] };
  assert.equal((await call("add_second_opinion", files)).score, 85);
  assert.match((await call("generate_plan_review_report", files)).report_markdown, /Model's concern/);
});

test("the survey has the declared keys, and is saved for a named feature", async () => {
  const survey = await call("analyze_project_for_planning", { project_path, feature_name: "order-export" });
  assert.deepEqual(survey.foundation_docs.available, ["README.md"]);
  assert.equal(survey.coding_standards.missing.length, 5);
  assert.equal(survey.reference_components.primary, "src/order-export.ts");
  assert.match(Object.values(survey.technology_stack).join(" "), /react/i);
  assert.ok(Array.isArray(survey.key_patterns_identified) && survey.project_structure.file_counts);
  assert.ok(survey.gaps_and_risks.includes("No CI configuration was found."));
  assert.deepEqual(JSON.parse(readFileSync(join(project_path, survey._metadata.saved_to))), survey);
});

test("the report is given, and saved where asked", async () => {
  const report = await call("generate_plan_review_report", { ...plan, output_path: "reviews/new/plan.md" });
  assert.match(report.report_markdown, /78\/100/);
  assert.ok(report.summary && report.approval_status);
  assert.equal(readFileSync(join(project_path, "reviews/new/plan.md"), "utf8"), report.report_markdown);
  const given = { validation_result: "FAIL", score: 41, issues: [], checklist_results: {}, approved: false };
  assert.match((await call("generate_plan_review_report", { ...plan, validation_result: given })).report_markdown, /41\/100/);
});

test("a report replaces an earlier one, and no other file", async () => {
  const source = join(project_path, "main.rs");
  writeFileSync(source, "fn main() {}\n");
  assert.match(await refusal("generate_plan_review_report", { ...plan, output_path: "main.rs" }), /main\.rs/);
  assert.equal(readFileSync(source, "utf8"), "fn main() {}\n");
  await call("generate_plan_review_report", { ...plan, output_path: "reviews/new/plan.md" });
});

test("no path leads out of the project", async () => {
  const up = `plans/../../${outside.split("/").pop()}`;
  for (const plan_file_path of [join(outside, "secret.json"), `${up}/secret.json`, "away/secret.json", "linked-spec", "linked-settings/plan.json"]) {
    assert.match(await refusal("validate_implementation_plan", { project_path, plan_file_path }), /outside the project/, plan_file_path);
  }
  for (const output_path of [`${up}/new.md`, "away/new.md", "dangling.md", "missing/../away/new.md"]) {
    assert.match(await refusal("generate_plan_review_report", { ...plan, output_path }), /outside the project/, output_path);
  }
  assert.match(await refusal("analyze_project_for_planning", { project_path, feature_name: "../x" }), /only letters/);
  assert.deepEqual(readdirSync(outside), ["planproof.toml", "secret.json", "spec.md"]);
});

test("errors say what to correct", async () => {
  assert.match(await refusal("validate_implementation_plan", { project_path }), /missing field `plan_file_path`/);
  assert.match(await refusal("validate_implementation_plan", { ...plan, project_path: "shop" }), /must be an absolute path/);
  assert.match(await refusal("validate_implementation_plan", { ...plan, plan_file_path: "gone.json" }), /Cannot read .*gone\.json/);
  assert.match(await refusal("review_plan", { text: 7 }), /text: invalid type/);
  await refusal("generate_plan_review_report", { ...plan, output_path: plan.plan_file_path });
  assert.equal(readFileSync(join(project_path, plan.plan_file_path), "utf8"), FLAWED);
  await assert.rejects(client.callTool({ name: "review" }), /There is no tool/);
});
