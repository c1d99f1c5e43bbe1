// The main job: a plan goes in, the review follows it, and a report comes out.
import assert from "node:assert/strict";

import { FAILING, FLAWED, SOUND, assertAccessible, journeys, pathOf, read, reviewByCommand, scrollsSideways } from "./support.mjs";

const journey = journeys();

journey("paste, edit, see the score change, download, and open the report with the network off", async (bench, context) => {
  const { page, site } = bench;
  await bench.paste(FLAWED);
  await bench.score(78);
  await bench.sees("Blocked by 1 critical issue");
  const requestsAtStart = site.requests.length;

  await bench.button(/depends on DB-01, which no task defines/).click();
  await page.keyboard.type("DB-001");
  await bench.score(88);
  await bench.sees("Not ready: 2 points short of approval");

  const report = await bench.report();
  assert.equal(report.name, "order-export-draft-review.html");
  assert.equal(site.requests.length, requestsAtStart);
  const offline = await context.browser().newContext({ offline: true, javaScriptEnabled: false });
  const reader = await offline.newPage();
  const requests = [];
  reader.on("request", (request) => requests.push(request.url()));
  await reader.goto(report.url);
  assert.equal(await reader.locator(".dial").innerText(), "88/100");
  await reader.locator("#appendix > summary").click();
  assert.ok(await reader.locator("#issue-1").getByText("Batch size: TBD").first().isVisible());
  assert.deepEqual(requests, [report.url]);
  await offline.close();
});

journey("the page and the command give the same review of every format", async (bench) => {
  const fixtures = ["taskmaster.json", "ralph.json", "custom.yaml", "speckit/tasks.md", "kiro/tasks.md", "free-form.md"];
  for (const text of [FAILING, ...fixtures.map((name) => read(`tests/fixtures/${name}`))]) {
    await bench.menu("New plan");
    await bench.sees("Is this plan ready");
    await bench.paste(text);
    const expected = reviewByCommand(text);
    await bench.score(expected.score);
    assert.deepEqual(JSON.parse((await bench.download(() => bench.menu("Download JSON"))).text), expected);
  }
  const markdown = await bench.download(() => bench.menu("Download Markdown report"));
  assert.match(markdown.text, /^# Implementation Plan Review Report\n\n\*\*Plan:\*\* Order Export/);
});

journey("each sample shows its check, and opens as one plan however often it is chosen", async (bench) => {
  await bench.button(/^Text It drops/).click();
  await bench.sees("DROP TABLE");
  for (let turn = 0; turn < 2; turn++) {
    for (const [check, words] of [["Code", "Did you mean listOrders?"], ["Second opinion", "single-use coupons"], ["Sign-off", "Sample reviewer"]]) {
      await bench.menu(`Sample: ${check}`);
      await bench.page.locator(".review:not(.stale)").getByText(words).first().waitFor();
    }
  }
  await bench.button("Plans").click();
  await bench.page.locator("dialog tbody tr").nth(3).waitFor();
  assert.equal(await bench.page.locator("dialog tbody tr").count(), 4);
});

journey("a picked file and a picked folder both open", async (bench) => {
  await bench.page.locator("input[type=file]").setInputFiles(pathOf("samples/sound.json"));
  await bench.score(100);
  await bench.sees("No issues.");
  const [chooser] = await Promise.all([bench.page.waitForEvent("filechooser"), bench.menu("Open a plan folder")]);
  await chooser.setFiles(pathOf("tests/fixtures/openspec"));
  await bench.sees("3 tasks");
  await bench.page.getByLabel("File", { exact: true }).selectOption({ label: "proposal.md" });
  await bench.seesInEditor("forty times a week");
});

journey("a click selects the exact characters after emoji and CRLF, and saving keeps the line endings", async (bench) => {
  const text = FLAWED.replace("Batch size", "😀👩‍👩‍👧 Batch size").replaceAll("\n", "\r\n");
  await bench.drop({ "plan.json": text }, ".cm-content");
  await bench.button(/has a placeholder/).click();
  assert.equal(await bench.selection(), "TBD");
  assert.equal(await bench.page.locator(".cm-lintRange-warning").first().innerText(), "TBD");
  await bench.page.keyboard.type("500");
  await bench.score(83);
  assert.equal(await bench.text(), text.replace("TBD", "500"));
});

journey("bad input gets a message and no score, and no text is lost", async (bench) => {
  const { page } = bench;
  await bench.paste('{"name": "shop"}');
  await bench.sees("This is not a plan");
  await bench.drop({ "logo.png": Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0, 0, 0]), "empty.json": "" });
  await bench.sees(/logo\.png: This is a binary file.*empty\.json is empty\./s);
  assert.equal(await page.locator(".dial").count(), 0);
  assert.ok(await bench.button("Download HTML report").isDisabled());
  assert.equal(await bench.text(), '{"name": "shop"}');
});

journey("another tool's result is recognised and formatted", async (bench) => {
  const issues = [{ severity: "major", section: "quality", issue: "Placeholder found", suggestion: "Replace it" }];
  await bench.paste(JSON.stringify({ score: 61, validation_result: "FAIL", issues, checklist_results: {}, approved: false }));
  await bench.score(61);
  await bench.sees("Another tool's validation result");
  assert.match((await bench.download(() => bench.menu("Download Markdown report"))).text, /### 🟡 \[quality\]/);
});

journey("the format is shown, and can be chosen", async (bench) => {
  await bench.paste(read("tests/fixtures/openspec/tasks.md"));
  await bench.score(100);
  const format = bench.page.getByLabel("Plan format");
  assert.equal(await format.locator("option:checked").innerText(), "OpenSpec (detected)");
  await format.selectOption("markdown");
  const { plan } = JSON.parse((await bench.download(() => bench.menu("Download JSON"))).text);
  assert.equal(plan.format, "markdown");
});

journey("filters narrow the list, and F8 walks through it", async (bench) => {
  const { page } = bench;
  await bench.paste(FLAWED);
  const rules = async (expected) => {
    await page.waitForFunction((count) => document.querySelectorAll(".issues .rule").length === count, expected.length);
    assert.deepEqual(await page.locator(".issues .rule").allInnerTexts(), expected);
  };
  await bench.button(/^major/i).click();
  await rules(["placeholder", "open-question"]);
  for (const [key, selected] of [["F8", "TBD"], ["F8", "Should staff see it too?"], ["Shift+F8", "TBD"]]) {
    await page.keyboard.press(key);
    assert.equal(await bench.selection(), selected);
  }
  await page.getByLabel("Filter by text").fill("staff");
  await rules(["open-question"]);
  await bench.button(/^Clear the filters/).click();
  await page.getByLabel("Filter by lens").selectOption("Engineering");
  await rules(["unknown-dependency", "nonstandard-json"]);
  await page.getByLabel("Filter by rule").selectOption("nonstandard-json");
  await rules(["nonstandard-json"]);
});

journey("a fix is one click, and so is undoing it; the report lists those that stayed", async (bench) => {
  await bench.paste(FLAWED);
  await bench.button("Try: Change it to DB-001").click();
  await bench.score(88);
  await bench.button("Undo").click();
  await bench.score(78);
  await bench.button("Apply all safe fixes (1)").click();
  await bench.sees("Fixed: Remove the trailing commas");
  assert.equal(await bench.text(), FLAWED.replace('everyone",]', 'everyone"]'));
  assert.match((await bench.report()).text, /Fixes applied<\/h3><ul><li>Remove the trailing commas \(line \d+\)<\/li><\/ul>/);
  await bench.button("Copy the prompt for the agent").click();
  await bench.sees("Copied.");
  assert.match(await bench.page.evaluate(() => navigator.clipboard.readText()), /1\. \[critical\] API-001 depends on DB-01/);
});

journey("Ctrl+Z takes back a fix, and a double click applies only one", async (bench) => {
  await bench.paste(FLAWED.replace('"depends_on": ["API-001"]', '"depends_on": ["API-01"]'));
  const fixes = bench.button(/^Try: Change it/);
  await fixes.nth(1).waitFor();
  const before = await bench.text();
  await fixes.first().dblclick({ delay: 150 });
  await bench.sees("Fixed: Change it to DB-001");
  await bench.reviewed();
  assert.equal(await fixes.count(), 1);
  await bench.page.keyboard.press("ControlOrMeta+z");
  await fixes.nth(1).waitFor();
  assert.equal(await bench.text(), before);
});

journey("each file of a folder plan keeps its own undo", async (bench) => {
  const { page } = bench;
  const tasks = read("tests/fixtures/speckit/tasks.md");
  await bench.drop({ "tasks.md": tasks, "spec.md": read("tests/fixtures/speckit/spec.md") });
  await bench.sees("4 tasks");
  await page.locator(".cm-content").press("x");
  for (const label of ["spec.md", "tasks.md"]) await page.getByLabel("File", { exact: true }).selectOption({ label });
  await page.locator(".cm-content").press("ControlOrMeta+z");
  assert.equal(await bench.text(), tasks);
});

journey("the page says why mending one of many equal issues gives nothing back", async (bench) => {
  await bench.paste(Array.from({ length: 6 }, (_, n) => `- [ ] T00${n + 1} Add part ${n} to src/export.rs. Size: TBD`).join("\n"));
  await bench.sees(/Only 5 of the 6 placeholder issues cost points/);
});

journey(
  "on a phone a plan can be pasted, and its text is shown with its score and the advice",
  async (bench) => {
    const { page } = bench;
    await page.evaluate((text) => navigator.clipboard.writeText(text), FLAWED);
    await page.getByLabel("Paste a plan here").press("ControlOrMeta+v");
    await bench.button(/has a placeholder/).click();
    await page.locator(".standing").getByText("78").waitFor();
    await page.locator(".standing").getByText(/Write the real value/).waitFor();
  },
  { viewport: { width: 360, height: 740 } },
);

journey("a second undo does not bring a fix back", async (bench) => {
  await bench.drop({ "plan.json": FLAWED });
  await bench.button(/^Try: /).click();
  await bench.score(88);
  await bench.page.keyboard.press("ControlOrMeta+z");
  await bench.score(78);
  await bench.page.keyboard.press("ControlOrMeta+z");
  assert.equal(await bench.text(), FLAWED);
});

journey("half-typed text keeps the last review for a moment, and the result is announced", async (bench) => {
  const { page } = bench;
  await page.clock.install();
  await bench.paste(SOUND);
  await bench.score(100);
  await page.locator("[aria-live]").getByText("Score 100 of 100.").waitFor();
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.keyboard.press("ControlOrMeta+Home");
  await page.keyboard.press("End");
  await page.keyboard.type(",");
  await page.locator(".review.stale").waitFor();
  // The worker answers in order, so the review of the broken text has come once this has.
  await page.evaluate(() => globalThis.planproofHost.ask(new Uint8Array()));
  await page.clock.runFor(500);
  assert.equal(await page.locator(".dial").innerText(), "100/100");
  await page.clock.resume();
  await bench.score(90);
});

journey("settings and ignored issues change the score, say so, and come out as planproof.toml", async (bench) => {
  const { page } = bench;
  await bench.paste(FLAWED);
  await bench.button("placeholder").click();
  await bench.sees("The agent will fill the gap with a guess");
  await page.getByLabel("Reason to ignore this issue").fill("Set by the load test");
  await page.keyboard.press("Enter");
  await bench.score(83);
  await bench.menu("Settings");
  await page.getByLabel("Severity of unknown-dependency").selectOption("off");
  await page.getByLabel("Approval mark").fill("95");
  await page.keyboard.press("Tab");
  const toml = (await bench.download(() => bench.button("Download planproof.toml").click())).text;
  await bench.button("Reset").click();
  await page.getByRole("dialog").getByText("Ignored issues are kept").waitFor();
  await page.keyboard.press("Escape");
  await bench.score(83);
  await bench.drop({ "planproof.toml": toml });
  await bench.score(93);
  await bench.sees("The approval mark is 95, not 90.");
  assert.match((await bench.report()).text, /is ignored: Set by the load test/);
});

journey("the Plan view links the graph to the tasks, and shows a pasted panel review", async (bench) => {
  const { page } = bench;
  await bench.paste(SOUND);
  await bench.button("Plan").click();
  await page.locator(".graph .node").last().click();
  assert.match(await page.locator(".task:target").innerText(), /TEST-001/);
  await bench.menu("Copy a prompt for a panel review");
  await bench.sees("paste the answer on this page");
  await bench.paste(read("tests/fixtures/panel-review.md"));
  await bench.sees("Unavailable: not assessed");
  await bench.button("Review").click();
  await bench.score(100);
  assert.equal(await bench.text(), SOUND);
});

journey("the panes are resized by dragging and by keyboard", async ({ page }) => {
  const splitter = page.getByRole("separator");
  await splitter.hover();
  await page.mouse.down();
  await page.mouse.move(408, 400);
  await page.mouse.up();
  await splitter.press("ArrowRight");
  await page.locator("[aria-valuenow='34']").waitFor();
  assert.equal(Math.round((await page.locator(".editor-pane").boundingBox()).width), 462);
});

journey(
  "at 360 px there is one pane at a time, and nothing scrolls sideways",
  async (bench) => {
    await bench.button(/^Text It drops/).click();
    await bench.score(80);
    assert.equal(await scrollsSideways(bench.page), false);
    await bench.button(/has a placeholder/).click();
    await bench.page.waitForFunction(() => getSelection().toString() === "TBD");
    await bench.button("Plan").click();
    await bench.sees("Order of work");
    assert.equal(await scrollsSideways(bench.page), false);
    await bench.page.goto((await bench.report()).url);
    assert.equal(await scrollsSideways(bench.page), false);
  },
  { viewport: { width: 360, height: 740 } },
);

journey("the main job can be done by keyboard alone", async (bench) => {
  const { page } = bench;
  const tabTo = async (name) => {
    for (let presses = 0; !(await page.evaluate(() => document.activeElement.matches("button") ? document.activeElement.innerText : "")).startsWith(name); presses++) {
      assert.ok(presses < 80, `Tab never reaches ${name}`);
      await page.keyboard.press("Tab");
    }
  };
  await tabTo("Code");
  await page.keyboard.press("Enter");
  await bench.score(80);
  await tabTo("Try: Change it");
  await page.keyboard.press("Enter");
  await bench.score(85);
  await tabTo("Download HTML report");
  assert.match((await bench.download(() => page.keyboard.press("Enter"))).text, /<strong>85<\/strong>/);
});

journey("a dialog from the menu gives the focus back to the menu", async (bench) => {
  await bench.menu("Settings");
  await bench.page.locator("dialog[open]").waitFor();
  await bench.page.keyboard.press("Escape");
  await bench.page.locator(".menu > summary:focus").waitFor();
});

journey("a paragraph made to stall the editor's colouring does not", async (bench) => {
  await bench.drop({ "deep.md": `- [ ] T001 Add the export. ${"*a [b ".repeat(100_000)}a${"](c) d*".repeat(100_000)}` });
  await bench.reviewed();
  await bench.sees("1 task");
});

journey(
  "a review that takes long says so",
  async (bench) => {
    await bench.drop({ "plan.json": SOUND });
    await bench.sees("Reviewing…");
    await bench.page.evaluate(() => globalThis.letThrough());
    await bench.score(100);
    await bench.page.getByText("Reviewing…").waitFor({ state: "hidden" });
  },
  {
    initScript: () => {
      const send = Worker.prototype.postMessage;
      const gate = new Promise((resolve) => (globalThis.letThrough = resolve));
      Worker.prototype.postMessage = function (message) {
        void gate.then(() => send.call(this, message));
      };
    },
  },
);

journey("issues far down a long plan are underlined once they are scrolled to", async (bench) => {
  const tasks = Array.from({ length: 3000 }, (_, n) => `- [ ] T${1000 + n} Add part ${n} of the export to src/export.rs. Size: TBD`);
  await bench.drop({ "tasks.md": tasks.join("\n") });
  await bench.page.locator(".cm-lintRange").first().waitFor();
  await bench.page.locator(".cm-content").press("ControlOrMeta+End");
  await bench.page.locator(".cm-line", { hasText: "T3999" }).locator(".cm-lintRange").first().waitFor();
});

journey("a doubt about the tasks is settled with a click, and the choice outlasts a reload and a new draft", async (bench) => {
  const { page } = bench;
  const plan = `# Export plan\n\n**Goal:** Let customers export their orders.\n\n## Changes\n\n### 1. Add the route
Add it to src/routes.rs.\n### 2. Add the query\nAdd it to src/orders.rs. It reads the orders of one customer, a thousand at a time, and the newest first. It leaves out those that were cancelled.\n\n## Steps\n
1. Add the query to src/orders.rs, with a limit.\n2. Add the route to src/routes.rs, behind the login.
3. Add a test of the link on the page of orders.\n`;
  const reading = page.getByLabel("What the tasks are read from");
  await bench.paste(plan);
  await bench.sees("Passes only if it was read right");
  await assertAccessible(page, "with a doubt");
  const other = await reading.locator("option").nth(1).getAttribute("value");
  await bench.button(/^Read \d tasks, from/).first().click();
  await bench.sees("Passes the text check");
  await bench.settled();
  await page.reload();
  await bench.sees("Passes the text check");
  await bench.paste(`${plan}\n## Risks\n\n- The export is slow, so stream it.\n`);
  await page.locator(".changes").waitFor();
  assert.equal(await reading.inputValue(), other);
  await reading.selectOption("");
  await bench.sees("Passes only if it was read right");
});

journey("a plan that is copied from a web page arrives with its headings, and its markup stays text", async (bench) => {
  const { page } = bench;
  const html = `<h1>Export plan</h1><h2>Steps</h2><ol><li>Add <code>src/order_rows.rs</code></li><li>Add the route</li></ol>
<img src="missing.png" onerror="document.title = 'ran'"><pre><span># all of them\ncargo test</span></pre>`;
  await page.evaluate(async (html) => {
    const part = (type, text) => ({ [type]: new Blob([text], { type }) });
    await navigator.clipboard.write([new ClipboardItem({ ...part("text/html", html), ...part("text/plain", "Export plan Steps\n# all of them") })]);
  }, html);
  await page.locator(".cm-content").click();
  await page.keyboard.press("ControlOrMeta+v");
  await bench.sees("2 tasks, from the numbered lists");
  assert.match(await bench.text(), /^# Export plan\n\n## Steps\n\n1\. +Add `src\/order_rows.rs`\n[^]*```\n# all of them\ncargo test\n```$/);
  assert.notEqual(await page.title(), "ran");
  // Chromium holds a handler against the page's policy as it is parsed, even in a document where nothing can run.
}, { expectedErrors: /inline event handler/ });

journey("copied boxes keep their ticks, and a table with no headings or no rows does no harm", async (bench) => {
  const html = `<h1>Export plan</h1><table></table><table><tr><td>Owner</td></tr><tr><td>Support</td></tr></table>
<ul><li><p><input type="checkbox" checked> T001 Add the query</p></li><li><p><input type="checkbox"> T002 Add the route</p></li></ul>`;
  await bench.page.evaluate((html) => navigator.clipboard.write([new ClipboardItem({ "text/html": new Blob([html], { type: "text/html" }) })]), html);
  await bench.page.keyboard.press("ControlOrMeta+v");
  await bench.sees("2 tasks");
  assert.match(await bench.text(), /\| Owner \|\n\| --- \|\n\| Support \|[^]*\[x\] +T001[^]*\[ \] +T002/);
});

journey("a draft that is pasted after the prompt was copied does not land on the selected issue", async (bench) => {
  await bench.paste(FLAWED);
  await bench.button(/has a placeholder/).click();
  await bench.button("Copy the prompt for the agent").click();
  await bench.sees(/copied/i);
  await bench.copy(SOUND);
  await bench.page.keyboard.press("ControlOrMeta+v");
  await bench.score(100);
  assert.equal(await bench.text(), SOUND);
});

journey("on a phone, a plan can be typed into the box line by line", async (bench) => {
  const plan = "# Cart\n\n- [ ] T001 Show the total";
  await bench.page.getByLabel("Paste a plan here").pressSequentially(plan);
  await bench.page.getByRole("heading", { name: "Planproof" }).click();
  await bench.sees("1 task");
  await bench.button("Text").click();
  assert.equal(await bench.text(), plan);
}, { viewport: { width: 360, height: 740 } });
