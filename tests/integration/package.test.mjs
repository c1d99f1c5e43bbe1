// The tarball, installed in a fresh project and used from Node, TypeScript and Vite.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import { pathToFileURL } from "node:url";

import { FAILING, FLAWED, examples, folderWith, launch, pathOf, read, reviewByCommand, serve, shell } from "./support.mjs";

const project = folderWith({
  "package.json": '{"name": "fresh", "private": true, "type": "module"}',
  "plan.json": FLAWED,
  "example.js": examples("javascript.md", "js")[0],
  "all.js": 'export * from "planproof";',
  "index.html": '<!doctype html><output></output><plan-review src="plan.json" view="badge"></plan-review><script type="module" src="/main.js"></script>',
  "public/plan.json": FLAWED,
  "main.js": `import { review } from "planproof";
    import "planproof/plan-review.js";
    import plan from "./plan.json?raw";
    review(plan).then(({ score }) => (document.querySelector("output").textContent = score));`,
});
const tool = (name) => JSON.stringify(pathOf(`node_modules/.bin/${name}`));
let planproof;

before(async () => {
  const { version } = JSON.parse(read("build/package/package.json"));
  shell(project, `npm install --offline --no-audit --no-fund ${JSON.stringify(pathOf(`build/planproof-${version}.tgz`))}`);
  planproof = await import(pathToFileURL(join(project, "all.js")));
});

test("the manual's example runs in Node", () => {
  assert.match(shell(project, "node example.js"), /^78 Blocked by 1 critical issue\n\d+: .*DB-01/);
  assert.equal(JSON.parse(shell(project, "planproof review plan-review.html --format json", { status: 1 })).score, 78);
});

test("every format gives the command's review, as a plain object that fits the declared types", async () => {
  const fixtures = ["taskmaster.json", "ralph.json", "custom.yaml", "speckit/tasks.md", "kiro/tasks.md", "openspec/tasks.md", "free-form.md"];
  const reviews = [];
  for (const text of [FAILING, FLAWED, ...fixtures.map((name) => read(`tests/fixtures/${name}`))]) {
    reviews.push(await planproof.review(text));
    assert.deepEqual(reviews.at(-1), reviewByCommand(text));
  }
  const settings = '[[ignore]]\nrule = "placeholder"\nreason = "Later"';
  reviews.push(await planproof.review(FLAWED, { settings }));
  const [plan, answer] = ["plan.md", "answer.json"].map((name) => read(`tests/fixtures/opinions/${name}`));
  reviews.push(await planproof.review(plan.replace("librarian", "reader"), { opinions: [answer] }));
  assert.deepEqual([reviews.at(-1).score, reviews.at(-1).unplaced.length], [85, 1]);
  writeFileSync(join(project, "typed.ts"), `import type { Review } from "planproof";\nexport const all: Review[] = ${JSON.stringify(reviews, null, 1)};`);
  shell(project, `${tool("tsc")} typed.ts --noEmit --strict --module nodenext --target es2022`);
});

test("options reach the review, the fixes and the reports", async () => {
  const time = new Date("2026-03-02T09:05:00Z");
  const byCommand = (format) => shell(project, `planproof review plan.json --format ${format} -o -`, { status: 1, env: { SOURCE_DATE_EPOCH: time / 1000 } });
  assert.equal(await planproof.htmlReport(FLAWED, { name: "plan.json", time, theme: "minimal" }), byCommand("html --theme minimal"));
  assert.equal(await planproof.markdownReport(FLAWED, { name: "plan.json", time }), byCommand("markdown"));
  assert.equal(await planproof.fixPrompt(FLAWED, { name: "plan.json" }), byCommand("prompt"));
  assert.equal(await planproof.opinionRequest(FLAWED, { name: "plan.json" }), byCommand("request"));

  assert.equal((await planproof.fix(FLAWED)).text, FLAWED.replace(",]", "]"));
  assert.equal((await planproof.review((await planproof.fix(FLAWED, { guesses: true })).text)).score, 88);
  assert.equal((await planproof.review(Buffer.from(`\ufeff${FLAWED}`, "utf16le"))).score, 78);
  const checked = await planproof.review("- [ ] T001 Update src/route.rs to serve the orders as CSV", { projectFiles: ["src/routes.rs"] });
  assert.ok(checked.issues.some((issue) => issue.suggestion === "Did you mean src/routes.rs?"));
  const folder = await planproof.review(read("tests/fixtures/speckit/tasks.md"), { name: "tasks.md", specs: { "spec.md": read("tests/fixtures/speckit/spec.md") } });
  assert.ok(!folder.notes.some((note) => /not checked/.test(note.issue)));
});

test("errors are real errors, with a kind", async () => {
  const refused = (kind, message) => (error) => error instanceof planproof.PlanproofError && error.kind === kind && message.test(error.message);
  await assert.rejects(planproof.review(""), refused("empty", /empty/));
  await assert.rejects(planproof.review('{"name": "shop"}'), refused("not-a-plan", /not a plan/));
  await assert.rejects(planproof.review(FLAWED, { settings: "mark = 1" }), refused("invalid", /The settings: .*mark/));
  await assert.rejects(planproof.review({ tasks: [] }), TypeError);
});

test("a Vite project builds with it and runs in a browser", async (t) => {
  shell(project, `${tool("vite")} build --base ./ --logLevel error`);
  const [browser, site] = [await launch(), await serve(join(project, "dist"))];
  t.after(async () => {
    await browser.close();
    site.close();
  });
  const page = await browser.newPage();
  await page.goto(site.url);
  await page.locator("output").getByText("78").waitFor();
  await page.getByRole("img", { name: "Plan review: 78/100 blocked" }).waitFor();
});

test("after the wasm has run out of memory, the next call works", () => {
  const script = `import { review } from "planproof";
    const heavy = await review("- [ ] T001 Add the export. " + "TBD. ".repeat(200_000)).catch((error) => error.kind + ": " + error.message);
    console.log(heavy, (await review(${JSON.stringify(FLAWED)})).score);`;
  assert.match(shell(project, "node --wasm-max-mem-pages=300 --input-type=module", { input: script }), /^limit: The review stopped unexpectedly.* 78\n$/);
});
