// The Tests view: from a plan to scores, a test task, a suite and an export.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { join } from "node:path";

import { COMMAND, SOUND, assertAccessible, folderWith, journeys, read, scrollsSideways } from "./support.mjs";

const journey = journeys();
const RESULTS = read("tests/fixtures/testing/results-a.md");
const EXPORT = read("tests/fixtures/saved/export-v1.0.json");

const planned = (bench, words) => bench.page.getByRole("list", { name: "Planned tests" }).getByRole("listitem").filter({ hasText: words });
const row = (bench, words) => bench.page.locator(".scenarios tbody tr").filter({ hasText: words });

async function openTests(bench, text = SOUND) {
  await bench.drop({ "plan.json": text });
  await bench.button("Tests").click();
  await bench.sees(/\d+ tests? (for \d+ scenario|found in the plan)/);
}

async function add(bench, text) {
  await bench.button("Add a story, results or cases").click();
  await bench.page.locator("dialog textarea").fill(text);
  await bench.button("Add").click();
}

async function exported(bench) {
  await bench.menu("Test projects");
  const file = await bench.download(() => bench.button("Export").click());
  await bench.page.keyboard.press("Escape");
  return file;
}

journey("from a plan to edited scores, a saved suite and an export that the command imports whole", async (bench) => {
  const { page } = bench;
  await openTests(bench);
  const empty = row(bench, "No orders in the range");
  assert.equal(await planned(bench, "No orders in the range").count(), 0);
  await empty.getByLabel(/^Impact of/).selectOption("5");
  await planned(bench, /No orders in the range.*priority ≈20/).waitFor();

  await row(bench, "A product named").getByRole("button", { name: "Move on the map" }).click();
  for (const [key, cell] of [["", 34], ["ArrowUp", 44], ["ArrowUp", 54], ["ArrowRight", 55]]) {
    if (key) await page.keyboard.press(key);
    await page.locator(`[data-cell="${cell}"]:focus`).waitFor();
  }
  await page.keyboard.press("Enter");
  await planned(bench, /A product named.*priority 25/).waitFor();
  await bench.sees(/7 more proposed, and \d open risk/);

  await empty.getByRole("button", { name: /edge case, line/ }).click();
  assert.equal(await bench.selection(), "No orders in the range");
  await page.keyboard.type("No orders in the chosen range");
  await planned(bench, /No orders in the chosen range.*priority ≈20/).waitFor();

  await bench.button("Suite").click();
  await bench.button("Select none").click();
  await bench.sees("Coverage 0%");
  await bench.button("Save suite version").click();
  await bench.sees("A suite needs at least one test case.");
  await bench.button("Select the planned tests").click();
  await bench.sees("7 cases, 7 of them drafts");
  await page.locator(".cases > li").filter({ hasText: "chosen range" }).getByRole("button", { name: /^Edit/ }).click();
  await page.getByLabel("Steps, one to a line").pressSequentially("Pick a week without orders\nClick Export");
  await bench.sees("7 cases, 6 of them drafts");
  await bench.button("Save suite version").click();
  await bench.sees("Saved suite version 1 of “order-export”.");

  await bench.stored("Click Export");
  await page.reload();
  await bench.button("Tests").click();
  await bench.button("Suite").click();
  await bench.sees("7 cases, 6 of them drafts");
  const file = await exported(bench);
  const database = ["--database", join(folderWith(), "tests.db")];
  assert.equal(spawnSync(COMMAND, ["suite", "import", "-", ...database], { input: file.text }).status, 0);
  const imported = JSON.parse(spawnSync(COMMAND, ["suite", "export", "order-export", ...database]).stdout);
  assert.deepEqual(imported, JSON.parse(file.text));
  const cases = imported.suite_versions[0].test_cases.test_cases;
  assert.equal(cases.length, 7);
  assert.deepEqual(cases.find((one) => !one.draft).steps, ["Pick a week without orders", "Click Export"]);
  assert.match(imported.requirement_versions[0].requirement, /in the chosen range/);

  const byCommand = spawnSync(COMMAND, ["test-plan", "-"], { input: (await bench.report()).text }).stdout.toString();
  assert.match(byCommand, /25 +Unit +A product named/);
});

journey("a pasted comment gives the command's test task, and dropping that again replans", async (bench) => {
  await bench.paste(RESULTS);
  await bench.sees("6 tests for 12 scenarios");
  await bench.button("Preview the test task").click();
  await bench.sees("Legacy Code Cleanup");
  const task = await bench.download(() => bench.button("Download Markdown").click());
  assert.equal(task.text, spawnSync(COMMAND, ["test-plan", "-", "--format", "markdown"], { input: RESULTS }).stdout.toString());
  assert.equal(JSON.parse((await bench.download(() => bench.button("Download JSON task").click())).text).sections.length, 11);
  await bench.page.keyboard.press("Escape");

  await bench.drop({ [task.name]: task.text });
  await bench.sees(/Added .* to this plan/);
  await bench.settled();
  await row(bench, "Half a cent").getByRole("button", { name: "Leave out" }).click();
  await bench.sees(/OBSOLETE.*test_half_cent/);
  await bench.sees("5 tests for 12 scenarios, and 1 open risk");
});

journey("stories, free-form results and an agent's cases are added, refused with a reason, and removed", async (bench) => {
  await openTests(bench);
  await add(bench, "# Gifts\n\nA customer can wrap an order as a gift.");
  await row(bench, "wrap an order").getByRole("button", { name: "criterion, story.md line 3" }).waitFor();
  await bench.drop({ "notes.md": "# Manual Testing Results\n\n- [x] It loads" });
  await bench.sees(/lack the sections “Acceptance Criteria”/);
  assert.equal(await bench.button("Remove manual-results.md").count(), 0);
  await row(bench, "wrap an order").waitFor();

  const one = { title: "Wrap an order as a gift", priority: "Soon", test_type: "Functional", steps: ["Tick <b>Gift</b>"], expected_result: "The order says so" };
  await add(bench, JSON.stringify([one]));
  await bench.sees("test_cases[0].priority: “Soon” is not one of High, Medium, Low.");
  await bench.page.locator("dialog textarea").fill(JSON.stringify([{ ...one, priority: "Low" }]));
  await bench.button("Add").click();
  await bench.page.locator(".cases > li").filter({ hasText: "TC001 Wrap an order as a gift" }).waitFor();
  await bench.button("Review").click();
  await bench.score(100);
});

journey("an export is imported once, opens, and goes with Forget everything", async (bench) => {
  await bench.drop({ "desks.json": EXPORT });
  await bench.button("Open suite 1").click();
  await bench.sees("A member books a free desk");
  await bench.sees("1 case, 0 of them drafts");
  await bench.drop({ "desks.json": EXPORT.replace("c07f", "0000") });
  await bench.sees("“desks” is already here with other versions");
  assert.deepEqual(JSON.parse((await exported(bench)).text), JSON.parse(EXPORT));
  await bench.menu("Forget everything");
  await bench.button("Delete it all").click();
  await bench.sees("is forgotten");
  assert.equal(await bench.storage(), "");
});

journey("two tabs that save at once keep one copy of the same suite, and each its own results", async (bench) => {
  await openTests(bench);
  await bench.settled();
  const other = await bench.anotherTab();
  await other.button("Tests").click();
  for (const tab of [bench, other]) await tab.button("Suite").click();
  await Promise.all([bench, other].map((tab) => tab.button("Save suite version").click()));
  await Promise.all([bench, other].map((tab) => tab.sees("Saved suite version")));
  await Promise.all([bench, other].map((tab, index) => tab.drop({ "junit.xml": `<testsuite><testcase name="in tab ${index}"/></testsuite>` })));
  await Promise.all([bench, other].map((tab) => tab.sees("100% passed").then(() => tab.settled())));
  const { text } = await exported(bench);
  assert.deepEqual(JSON.parse(text).suite_versions.map((suite) => suite.version), [1]);
  assert.ok(text.includes("in tab 0") && text.includes("in tab 1"));
});

journey(
  "with storage blocked, a saved suite is downloaded",
  async (bench) => {
    await openTests(bench);
    await bench.button("Suite").click();
    const file = await bench.download(() => bench.button("Save suite version").click());
    assert.equal(JSON.parse(file.text).suite_versions.length, 1);
    await bench.sees("the suite was downloaded");
  },
  { initScript: () => Object.defineProperty(globalThis, "indexedDB", { value: undefined }) },
);

for (const [colorScheme, width] of [["light", 1360], ["dark", 360]]) {
  journey(
    `the Tests view passes axe, fits, and shows markup as text: ${colorScheme}, ${width} px`,
    async (bench) => {
      const { page } = bench;
      const check = async (what) => {
        await assertAccessible(page, what);
        assert.ok(!(await scrollsSideways(page)) && (await page.locator("img[src=x]").count()) === 0, what);
      };
      await openTests(bench, SOUND.replace("A refunded order", "A refunded <img src=x onerror=alert(1)> order"));
      await bench.sees("<img src=x");
      await check("the ranking");
      await bench.button("Suite").click();
      await bench.button("Edit TC001").click();
      await check("the suite");
      await bench.button("Preview the test task").click();
      await bench.sees("Legacy Code Cleanup");
      await check("the preview");
    },
    { colorScheme, viewport: { width, height: 860 } },
  );
}

journey("with a filter on, a second key in a score edits the same scenario", async (bench) => {
  await openTests(bench);
  await bench.page.locator('[data-cell="33"]').click();
  const first = bench.page.locator(".scenarios tbody tr").first();
  const id = await first.getAttribute("data-scenario");
  await first.getByLabel(/^Impact of/).focus();
  for (const value of [4, 5]) {
    await bench.page.keyboard.press("ArrowDown");
    await bench.page.locator(`[data-scenario=${id}]`).getByText(`Impact ${value} (edited)`).waitFor();
  }
  assert.equal(await bench.page.getByText("(edited)").count(), 1);
});
