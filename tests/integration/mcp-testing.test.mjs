// The design, project and version tools, and the manual's commands for the same.
import assert from "node:assert/strict";
import { test } from "node:test";

import { connect } from "./mcp-client.mjs";
import { SOUND, examples, folderWith, read, shell } from "./support.mjs";

const env = { XDG_DATA_HOME: folderWith() };
const { client, call, refusal } = connect(env);
const requirement = "As a member, I want a desk.\n\n- Given a free desk, when I book it, then it is mine\n- Given a taken desk, when I book it, then it is refused";

test("a requirement is analysed, and gives cases and their review", async () => {
  assert.equal((await call("health")).status, "ok");
  const suite = await call("generate_qa_suite", { requirement });
  assert.deepEqual(suite.requirement, { requirement, application: "Unknown" });
  assert.deepEqual(suite.analysis, await call("analyze_requirement", { requirement }));
  assert.deepEqual([suite.analysis.actors, suite.analysis.preconditions], [["member"], ["a free desk", "a taken desk"]]);
  assert.deepEqual(suite.test_cases, await call("generate_test_cases", { requirement, application: "Office" }));
  assert.deepEqual(suite.review, await call("review_test_cases", { requirement, test_cases: suite.test_cases }));
  assert.deepEqual([suite.review.coverage_score, suite.review.missing_scenarios], [100, ["There is no edge case."]]);
  assert.match(await refusal("review_test_cases", { requirement, test_cases: [{ title: "Book" }] }), /test_cases\[0\]\.steps: it is missing/);
  assert.match(await refusal("analyze_requirement", { requirement: " " }), /empty/);
  assert.ok(!(await client.listTools()).tools.some((tool) => tool.name === "test_llm"));
});

test("with no provider, an agent answers the request for test cases itself", async () => {
  const [text, answer] = ["desks.md", "desks-answer.json"].map((name) => read(`tests/fixtures/testing/${name}`));
  assert.match((await call("request_test_cases", { text })).request, /^Planproof asks for the test cases/);
  const planned = await call("plan_tests", { text, answers: [answer] });
  assert.deepEqual([planned.headline, planned.answers_lack], ["2 tests for 3 scenarios", []]);
  assert.equal((await call("generate_test_cases", { requirement: text, answers: [JSON.parse(answer)] })).test_cases.length, 3);
  assert.match(await refusal("plan_tests", { text, answers: ["No."] }), /answers\[0\]: This reply holds no answer/);
});

test("a project keeps its versions, and the command sees them", async () => {
  const [project_id, where] = ["office", { application: "Office", environment: "qa" }];
  const project = await call("create_qa_project", { project_id, name: "Office", ...where, metadata: { team: "facilities" } });
  assert.deepEqual(await call("get_qa_project", { project_id }), project);
  assert.match(await refusal("create_qa_project", { project_id, name: "Again", ...where }), /already exists/);

  const version = await call("create_requirement_version", { project_id, requirement, ...where });
  assert.deepEqual(await call("get_requirement_version", { version_id: version.version_id }), version);
  assert.deepEqual(await call("list_requirement_versions", { project_id }), [version]);

  const { test_cases, review } = await call("generate_qa_suite", { requirement });
  const tie = { project_id, requirement_version_id: version.version_id };
  const suites = [await call("create_suite_version", { ...tie, test_cases, review }), await call("create_suite_version", { ...tie, test_cases: test_cases.test_cases.slice(1) })];
  assert.deepEqual(suites.map((suite) => [suite.version, suite.review.coverage_score]), [[1, 100], [2, 50]]);
  assert.deepEqual(await call("get_suite_version", { suite_id: suites[0].suite_id }), suites[0]);
  assert.deepEqual(await call("list_suite_versions", { project_id }), suites);
  assert.match(await refusal("create_suite_version", { project_id, requirement_version_id: "gone", test_cases, review }), /no requirement version/);
  assert.equal((await call("export_qa_project", { project_id })).payload, shell(".", "planproof suite export office", { env }));
});

test("an export is imported whole", async () => {
  const payload = read("tests/fixtures/saved/export-v1.0.json");
  assert.match(await refusal("import_qa_project", { payload: payload.slice(0, 900) }), /not a sound project export.*line/);
  assert.equal((await call("import_qa_project", { payload })).project_id, "desks");
  assert.deepEqual(JSON.parse((await call("export_qa_project", { project_id: "desks" })).payload), JSON.parse(payload));
});

test("the manual's commands run, and plan_tests gives the same task", async () => {
  const project_path = folderWith({ "samples/sound.json": SOUND, "planproof.toml": examples("test-plans.md", "toml")[0] });
  const outputs = ["test-plans.md", "suites.md"].map((page) => shell(project_path, `set -e\n${examples(page, "sh")[0]}`, { env }));
  assert.match(outputs[0], /15 +Unit +No orders in the range.*OBSOLETE/s);
  assert.match(outputs[1], /suite 1.*cases: 2/);
  const answer = await call("plan_tests", { project_path, plan_file_path: "samples/sound.json" });
  assert.equal(answer.task_markdown, shell(project_path, "cat task.md"));
  assert.match(await refusal("plan_tests", { project_path, plan_file_path: "../plan.json" }), /outside the project/);
});
