// From a story in Linear to its test task.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { until } from "../support.mjs";
import { RESULTS, linear } from "./linear.mjs";
import { desk, mcp } from "./stand-in.mjs";

const BOARD = "docs/tasks/kanban_board.md";
const LINES = ["# Board", "", "| Team Key | ENG |", "", "### In Progress", "", "- 📖 [ENG-1: US017 Vouchers](https://linear.app/acme/issue/ENG-1/slug)", "  - [ENG-2](x)", "- Other", ""];
const WRITE = "test-plan ENG-1 --to-linear --auto-approve";
const CHANGED = RESULTS.replace("the total is 36 euros", "the total is 35 euros");
const NEVER = new Promise(() => undefined);

async function setUp(t, variables) {
  const server = await linear(t);
  const place = desk({ ...server.variables, ...variables }, { [BOARD]: LINES.join("\r\n") });
  const operations = async () => JSON.parse((await place.run(`${WRITE} --format json`)).out).operations.map(({ operation, task }) => `${operation} ${task}`);
  return { server, ...place, operations, board: () => readFileSync(join(place.folder, BOARD), "utf8").split("\r\n") };
}

test("nothing is written without confirm, then one task is, and a second run changes nothing", async (t) => {
  const { server, run, refusal, board } = await setUp(t);
  for (const reply of ["", "yes\n"]) assert.match(await refusal("test-plan US017 --to-linear", reply), /CREATE.*Nothing was written/s);
  assert.deepEqual([server.writes(), board()], [[], LINES]);

  assert.equal((await run("test-plan 1 --to-linear", "confirm\n")).out, "https://linear.app/acme/issue/ENG-5/slug\n");
  const [task] = server.testTasks();
  assert.deepEqual([task.title, task.parent, task.state.name], ["Tests for Story: Vouchers", server.story, "Backlog"]);
  assert.match(task.description, /Store vouchers.*Name it on the receipt.*Risk Priority Matrix.*36 euros/s);
  const listed = LINES.toSpliced(8, 0, "  - ⚙️ [ENG-5: Tests for Story: Vouchers](https://linear.app/acme/issue/ENG-5/slug)");
  assert.deepEqual(board(), listed);

  server.calls.length = 0;
  assert.match((await run("test-plan https://linear.app/acme/issue/ENG-1/vouchers --to-linear")).err, /KEEP.*nothing to write/s);
  assert.deepEqual([server.writes(), board()], [[], listed]);
});

test("the task is listed under its own story, and an edited story gets a warning", async (t) => {
  const { server, run, folder, board } = await setUp(t);
  const lines = ["- [ ] ENG-9 Wallet (blocked by ENG-1)", "", "1. [ENG-1: Vouchers](u)", ""];
  writeFileSync(join(folder, BOARD), lines.join("\r\n"));
  assert.doesNotMatch((await run(WRITE)).err, /has been edited/);
  assert.match(board()[3], /^ {3}- .*ENG-5/);
  server.story.description = server.story.description.replace("is refused", "is accepted");
  assert.match((await run(WRITE)).err, /KEEP +ENG-5 \(Tests for.*has been edited since ENG-5/s);
});

test("a story's number on the board is not taken from an item that only mentions it", async (t) => {
  const { run, folder } = await setUp(t);
  writeFileSync(join(folder, BOARD), ["- [ENG-9: US018 Refunds, after US017](https://linear.app/acme/issue/ENG-9)", ...LINES].join("\n"));
  assert.equal(JSON.parse((await run("test-plan US017 --to-linear --auto-approve --format json")).out).story, "ENG-1");
});

test("a story that is not ready is told all that it lacks", async (t) => {
  const { server, refusal } = await setUp(t);
  server.add({ title: "Half done", is: "Todo", parent: server.add({ title: "Bare" }) });
  assert.match(await refusal("test-plan ENG-5 --to-linear"), /label user-story\. Add it.*ENG-6 \(Todo\)\. Finish.*Manual Testing Results.*post/s);
  assert.match(await refusal("test-plan ENG-99 --to-linear"), /not there, or the key cannot see/);
  assert.match(await refusal(`${WRITE} --team Sales`), /no team "Sales"/);
  assert.match(await refusal("test-plan https://linear.app/other/issue/ENG-1 --to-linear"), /linear.app\/other/);
  assert.deepEqual(server.writes(), []);
});

test("a task that is not started is replanned, with its ticks, and its earlier text in a comment", async (t) => {
  const { server, operations } = await setUp(t);
  await operations();
  const [task] = server.testTasks();
  task.description = task.description.replace(/- \[ \] (`test\w+used)/, "- [X] $1");
  assert.deepEqual(await operations(), ["KEEP ENG-5"]);
  server.comment(server.story, CHANGED);
  assert.deepEqual(await operations(), ["UPDATE ENG-5"]);
  assert.match(task.description, /35 euros/);
  assert.match(task.description, /\[X\] `test\w+used/);
  assert.doesNotMatch(task.description, /36 euros/);
  assert.match(server.comments.at(-1).body, /^Replanned.*36 euros/s);
  assert.deepEqual(await operations(), ["KEEP ENG-5"]);
});

test("work in progress is never rewritten, and a task that is done gets one follow-up", async (t) => {
  const { server, operations, run } = await setUp(t);
  await operations();
  const [task] = server.testTasks();
  const { description } = task;
  task.state = server.state("In Progress");
  server.comment(server.story, CHANGED);
  server.calls.length = 0;
  assert.match((await run(WRITE)).err, /warning: The plan has changed, and ENG-5 is In Progress/);
  assert.deepEqual(server.writes(), []);
  task.state = server.state("Done");
  assert.deepEqual(await operations(), ["UPDATE ENG-5", "CREATE ENG-6"]);
  assert.deepEqual(await operations(), ["KEEP ENG-6"]);
  assert.equal(task.description, description);
});

test("other test tasks are canceled only if they are not started, and two of ours are left to the user", async (t) => {
  const { server, operations, run } = await setUp(t);
  for (const is of ["Todo", "In Progress", "Done"]) server.add({ title: "Load test vouchers", is, named: ["tests"], parent: server.story });
  assert.deepEqual(await operations(), ["OBSOLETE ENG-5", "OBSOLETE ENG-6", "OBSOLETE ENG-7", "CREATE ENG-8"]);
  assert.deepEqual(server.testTasks().map((task) => task.state.name), ["Canceled", "In Progress", "Done", "Backlog"]);
  server.add({ title: "Tests for Story: Vouchers", named: ["tests"], parent: server.story });
  server.calls.length = 0;
  assert.match((await run(WRITE)).err, /ENG-8 and ENG-9 are each/);
  assert.deepEqual(server.writes(), []);
});

test("a task that someone starts during the preview is left alone", async (t) => {
  const { server, operations, refusal } = await setUp(t);
  await operations();
  server.comment(server.story, CHANGED);
  server.before = ({ body }) => void (body.query.includes("issues(") && (server.testTasks()[0].state = server.state("In Progress")));
  assert.match(await refusal(WRITE), /changed since the preview/);
  assert.match(server.testTasks()[0].description, /36 euros/);
});

for (const write of ["issueLabelCreate", "issueCreate", "commentCreate", "issueUpdate"]) {
  for (const tookEffect of [false, true]) {
    test(`after a kill ${tookEffect ? "after" : "before"} ${write} took effect, the next run finishes with no duplicate`, async (t) => {
      const { server, start, operations, board } = await setUp(t);
      const isAReplan = ["commentCreate", "issueUpdate"].includes(write);
      if (isAReplan) await operations().then(() => server.comment(server.story, CHANGED));
      let isStuck = false;
      server.before = async (call) => {
        if (!call.body.query.includes(`{ ${write}(`)) return undefined;
        if (tookEffect) await server.answer(call);
        isStuck = true;
        return NEVER;
      };
      const { child, ended } = start(WRITE);
      await until(() => isStuck || child.exitCode !== null);
      assert.ok(isStuck);
      child.kill("SIGKILL");
      await ended;
      server.before = undefined;
      await operations();
      assert.deepEqual(server.testTasks().map((task) => /3\d euros/.exec(task.description)[0]), [isAReplan ? "35 euros" : "36 euros"]);
      assert.equal(server.comments.filter(({ body }) => body.startsWith("Replanned")).length, isAReplan ? 1 : 0);
      assert.equal(board().filter((line) => line.includes("ENG-5")).length, 1);
    });
  }
}

test("a create that times out is not sent again, and is found if it took effect", async (t) => {
  const { server, operations } = await setUp(t, { PLANPROOF_SERVICE_TIMEOUT: "8" });
  server.before = (call) => (call.body.query.includes("issueCreate") ? server.answer(call).then(() => NEVER) : undefined);
  assert.deepEqual(await operations(), ["CREATE ENG-5"]);
  assert.deepEqual(server.writes(), ["issueLabelCreate", "issueCreate"]);
});

test("over MCP it previews, and writes only with autoApprove", async (t) => {
  const { server, folder, board } = await setUp(t);
  const { call, refusal } = await mcp(t, server.variables);
  const preview = await call("create_test_task", { storyId: "ENG-1", project_path: folder });
  assert.deepEqual([preview.written, preview.url, server.writes()], [false, null, []]);
  const made = await call("create_test_task", { storyId: "ENG-1", project_path: folder, autoApprove: true });
  assert.deepEqual([made.written, made.url], [true, server.testTasks()[0].url]);
  assert.match(board()[8], /ENG-5/);
  assert.deepEqual((await call("create_test_task", { storyId: "ENG-1", autoApprove: true })).existingTaskIds, ["ENG-5"]);
  assert.match(await refusal("create_test_task", { storyId: '") { id } #' }), /key in Linear/);
});

test("a story is read whole, and users' text travels only in variables", async (t) => {
  const { server, run, operations } = await setUp(t);
  assert.match((await run("ticket ENG-1")).out, /^# Vouchers\n.*ENG-4 \(Name it on the receipt; Done\).*Starting on this.*Merged/s);
  server.story.title = '"} mutation { issueDelete }';
  await operations();
  assert.equal(server.testTasks()[0].title, `Tests for Story: ${server.story.title}`);
  assert.ok(server.calls.every(({ body }) => !body.query.includes("issueDelete")));
});
