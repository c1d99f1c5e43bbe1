// The Evidence view: results and agent runs arrive, are traced to the plan, and go into the report.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { join } from "node:path";

import { COMMAND, FLAWED, SOUND, assertAccessible, folderWith, journeys, read, scrollsSideways } from "./support.mjs";

const journey = journeys();
const JUNIT = read("tests/fixtures/evidence/junit.xml");
const BLOCK = { finding_status: "actionable", title: "The route leaks <img src=x>", should_create_issue: true, issue_title: "Check the session", issue_body: "It answers 200." };
const lines = (...records) => records.map((record) => JSON.stringify(record)).join("\n");
const RESULT = { type: "result", subtype: "success", result: `\`\`\`json\n${JSON.stringify(BLOCK)}\n\`\`\``, total_cost_usd: 0.42, duration_ms: 65_000 };
const offer = (plan) => ({ type: "assistant", message: { content: [{ type: "tool_use", name: "ExitPlanMode", input: { plan } }] } });
const proof = (page, id) => page.locator(".trace tr").filter({ has: page.getByText(id, { exact: true }) }).locator(".badge");

journey("a plan, a results file and an agent run are dropped, and one report has all three", async (bench, context) => {
  const { page } = bench;
  await bench.drop({ "plan.json": SOUND });
  await bench.score(100);
  assert.ok(await bench.button("Evidence").isHidden());
  await bench.drop({ "anything.txt": JUNIT });
  await bench.sees("40% passed");
  await bench.drop({ "run.json": lines(RESULT) });
  await bench.sees("Claude Code · $0.42 · 1 min 5 s");
  await bench.button("Copy the issue's title").click();
  await bench.sees("Copied");
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), "Check the session");

  await page.getByLabel("Test", { exact: true }).selectOption("tests.page › the button is disabled");
  await page.getByLabel("Task or criterion").selectOption(await page.getByRole("option", { name: /^UI-001/ }).getAttribute("value"));
  await bench.button("Link").click();
  await proof(page, "UI-001").getByText("Failing").waitFor();
  await assertAccessible(page, "the Evidence view");
  await bench.stored("the button is disabled\",\"to");
  await page.reload();
  await bench.score(100);

  const reader = await context.newPage();
  await reader.goto((await bench.report()).url);
  assert.equal(await reader.locator(".dial").innerText(), "100/100");
  assert.match(await reader.locator("main").innerText(), /Evidence.*The route leaks <img src=x>.*40% passed.*Timed out.*What to test/s);
  assert.deepEqual(await Promise.all(["DB-001", "UI-001", "TEST-001"].map((id) => proof(reader, id).innerText())), ["Proven", "Failing", "Untested"]);
  await assertAccessible(reader, "the report");
});

journey(
  "results that come first go with the next plan, and later ones make a trend",
  async (bench) => {
    await bench.drop({ "junit.xml": JUNIT });
    await bench.sees("40% passed");
    await bench.drop({ "junit.xml": JUNIT });
    await bench.sees("already in the history");
    await bench.drop({ "plan.json": SOUND, "junit.xml": '<testsuite name="routes"><testcase name="API-001 answers 401"/><testcase name="API-001 answers 400"/></testsuite>' });
    await bench.sees("The pass rate of the last 2 runs");
    await proof(bench.page, "API-001").getByText("Proven").waitFor();
    assert.ok(!(await scrollsSideways(bench.page)));
    await bench.button("Remove the latest results").click();
    await bench.sees("40% passed");
    await bench.drop({ "cut.xml": JUNIT.slice(0, 400) });
    await bench.sees("cut.xml: Line 9 of the XML");
  },
  { viewport: { width: 360, height: 800 } },
);

journey("a run that wrote a plan opens it, with the earlier version as a revision", async (bench) => {
  await bench.drop({ "run.jsonl": lines(offer(FLAWED), offer(FLAWED.replace('"DB-01"', '"DB-001"')), RESULT) });
  await bench.score(88);
  await bench.settled();
  await bench.button("History").click();
  await bench.page.getByRole("img", { name: "Score trend: 78, 88" }).waitFor();
  await bench.button("Evidence").click();
  await bench.sees("Needs action");
});

journey("a plan that is dropped with a run gets its finding, and the run's own plan is kept", async (bench) => {
  const other = "# Warm the cache\n\n- [ ] Read the keys from `keys.txt`\n- [ ] Request each key once\n";
  await bench.drop({ "plan.json": SOUND, "run.jsonl": lines(offer(other), RESULT) });
  await bench.button("Evidence").click();
  await bench.sees("Needs action");
  await bench.button("Review").click();
  await bench.score(100);
  await bench.button("Plans").click();
  await bench.page.getByRole("button", { name: "Warm the cache" }).waitFor();
});

journey(
  "with storage blocked, results still show and reach the report",
  async (bench) => {
    await bench.drop({ "plan.json": SOUND, "junit.xml": JUNIT });
    await bench.sees("40% passed");
    await bench.sees("storage is full or blocked");
    assert.match((await bench.report()).text, /40% passed/);
  },
  { initScript: () => Object.defineProperty(globalThis, "indexedDB", { value: undefined }) },
);

journey("steps are checked as they are typed, and a run made by the command shows in the page", async (bench) => {
  const { page } = bench;
  await bench.drop({ "plan.json": SOUND });
  await bench.score(100);
  await bench.menu("Evidence and automation");
  await bench.button("Automation").click();
  const row = page.locator(".rows > li").filter({ hasText: "It returns 401 without a session" });
  await row.getByText("only Functional cases are candidates").waitFor();
  await row.getByRole("button", { name: /^Promote/ }).click();
  await bench.sees("Assertion 1, “It returns 401 without a session”: this still has to be written");
  assert.ok(await bench.button("Download the test").isDisabled());
  await page.getByLabel("Steps").pressSequentially("goto: /orders/export");
  await page.getByLabel("Assertions").fill("url: /login");
  await row.getByText("Ready").waitFor();
  await assertAccessible(page, "the automation editor");
  const code = await bench.download(() => bench.button("Download the test").click());
  assert.match(`${code.name} ${code.text}`, /^test_tc\d+_returns_401\w+\.py .*page\.goto\(url\("\/orders\/export"\)\)/s);

  await bench.stored("GA-");
  await bench.button("Versions and export").click();
  const exported = await bench.download(() => bench.button("Export").click());
  await page.keyboard.press("Escape");
  const env = { ...process.env, PLANPROOF_DATABASE: join(folderWith(), "tests.db") };
  const command = (line, input) => spawnSync(COMMAND, line.split(" "), { env, input, encoding: "utf8" }).stdout;
  command("suite import -", exported.text);
  assert.match(command(`run ${JSON.parse(exported.text).automation_cases[0].id} --project-id order-export --base-url http://127.0.0.1:1 --python false`), /^ERROR/);
  await bench.drop({ "shop.json": command("suite export order-export") });
  await proof(page, "API-001").getByText("Failing").waitFor();
  await bench.button("Automation").click();
  await row.getByText("Latest run: ERROR").waitFor();
});

journey("a diff is pasted, set against the plan, kept, replaced, and goes into the report", async (bench, context) => {
  const [plan, diff] = ["plan.md", "work.diff"].map((name) => read(`tests/fixtures/verify/${name}`));
  await bench.drop({ "plan.md": plan });
  await bench.sees("Passes the text check");
  await bench.paste(diff);
  await bench.sees("No drift found, but 1 task could not be checked");
  assert.equal(await bench.text(), plan);
  await bench.drop({ "work.patch": diff.replaceAll("src/routes.ts", "src/billing.ts") });
  await proof(bench.page, "2").getByText("unchanged").waitFor();
  await assertAccessible(bench.page, "the change");
  await bench.stored("src/billing.ts");
  assert.ok(!(await bench.storage()).includes("listOrders"));
  await bench.page.reload();
  await bench.button("Evidence").click();
  await bench.sees("Task 2 is marked done, but src/routes.ts has not changed");

  const reader = await context.newPage();
  await reader.goto((await bench.report()).url);
  assert.match(await reader.locator(".masthead").innerText(), /The work needs attention\. Not as planned/);
  await bench.button("Remove the diff").click();
  await bench.page.getByRole("heading", { name: "The change" }).waitFor({ state: "detached" });
  await bench.button("Undo").first().click();
  await bench.sees("Not as planned");
});

journey("a model's cases are pasted, each keeps its own steps through a retitling, and a tie is removed", async (bench) => {
  const { page } = bench;
  const [plan, answer] = ["desks.md", "desks-answer.json"].map((name) => read(`tests/fixtures/testing/${name}`));
  await bench.drop({ "desks.md": plan });
  await bench.button("Tests").click();
  await bench.sees("2 tests for 1 scenario");
  await bench.button("Have a model write cases").click();
  await bench.sees("Copied");
  assert.match(await page.evaluate(() => navigator.clipboard.readText()), /^Planproof asks for the test cases/);
  await bench.paste(`Here they are:\n\n${answer}`);
  await bench.sees("steps by stand-in");
  assert.equal(await bench.text(), plan);

  await bench.button("Suite").click();
  await bench.button("Automate").click();
  await bench.button("Automate TC001").click();
  await page.getByLabel("Assertions").fill("visible: #outcome");
  await bench.button("Promote TC002").click();
  assert.equal(await page.getByLabel("Steps", { exact: true }).inputValue(), "Book desk 7");
  await page.getByLabel("Paste its reply here").fill('{"automation":\n["goto: /desks", "visible: .taken"]}');
  await bench.sees("These steps are by a model.");
  await bench.stored("visible: .taken");

  await bench.button("Tests").click();
  await bench.button("Edit TC001").click();
  await page.getByLabel("Title").fill("A taken desk is refused");
  await bench.button("Edit TC003").click();
  assert.equal(await page.getByLabel("Title").inputValue(), "Two members book at once");
  await bench.button("Automate").click();
  await page.locator(".rows > li").filter({ hasText: "TC001 A taken desk" }).waitFor();
  assert.equal(await page.locator(".rows > li").count(), 3);
  await bench.button("Edit TC001").click();
  assert.equal(await page.getByLabel("Assertions").inputValue(), "visible: #outcome");

  await bench.drop({ "junit.xml": '<testsuite><testcase name="T002 by accident"/></testsuite>' });
  await bench.sees("its name holds the id");
  await assertAccessible(page, "the ties");
  await bench.button("Remove the tie to T002 by accident").click();
  await proof(page, "T002").getByText("Done, no evidence").waitFor();
  await bench.button("Restore").click();
  await proof(page, "T002").getByText("Proven").waitFor();
});
