// <plan-review>, the fragment and the badge, in a real MkDocs site.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { FLAWED, SOUND, assertAccessible, examples, folderWith, launch, read, reviewByCommand, serve, shell } from "./support.mjs";

const [BY_ADDRESS, INLINE] = examples("docs-sites.md", "html");
const HOSTILE = FLAWED.replace("Batch size: TBD", 'TBD <img src=x onerror=alert(1)> style=\\"--x\\" {{ 1 }}');
const STRICT = "default-src 'none'; connect-src 'self'; img-src 'self' data:; style-src 'self'; script-src 'self'";
let browser, site, built;

before(async () => {
  const folder = folderWith({
    "mkdocs.yml": `site_name: Shop\ntheme: {name: mkdocs, highlightjs: false}\n${examples("docs-sites.md", "yaml")[0]}`,
    "docs/plan-review.js": read("dist/embed/plan-review.js"),
    "docs/plans/export.json": FLAWED,
    "docs/plans/sound.json": SOUND,
    "docs/plans/hostile.json": HOSTILE,
    "docs/plans/utf16.json": Buffer.from(`\ufeff${FLAWED}`, "utf16le"),
    "docs/plans/nothing.json": '{"concerns": []}',
    "docs/plans/shop.json": '{"name": "shop"}',
    "docs/plans/strict.toml": "approval_mark = 101",
    "docs/planproof.toml": '[rules]\nplaceholder = "off"',
    "docs/index.md": `# Plans\n\n${BY_ADDRESS}\n\n${INLINE}`,
    "docs/empty.md": "# Empty",
    "docs/bare.html": '<!doctype html><script src="plan-review.js"></script><plan-review src="plans/export.json"></plan-review>',
  });
  shell(folder, examples("docs-sites.md", "sh")[0], { status: 1 });
  shell(folder, "(echo '# Static'; echo; echo '![Plan review](export.svg)'; echo; cat docs/export.html) > docs/static.md");
  shell(folder, "mkdocs build --strict --quiet");
  built = join(folder, "site");
  [browser, site] = [await launch(), await serve(built)];
});

after(async () => {
  await browser.close();
  site.close();
});

async function open(t, path, options, host = site) {
  const page = await browser.newPage(options);
  t.after(() => page.close());
  page.setDefaultTimeout(60_000);
  await page.addInitScript(() => {
    const [instantiate, seen] = [WebAssembly.instantiate, (globalThis.seen = { instances: 0, events: [], violations: [] })];
    // The small module that unpacks the core does not count.
    WebAssembly.instantiate = (wasm, imports) => ((seen.instances += wasm.byteLength > 100_000), instantiate(wasm, imports));
    document.addEventListener("plan-review", (event) => seen.events.push(event.detail));
    document.addEventListener("securitypolicyviolation", (event) => seen.violations.push(event.violatedDirective));
  });
  await page.goto(host.url + path);
  return page;
}

/** Adds an element with `attributes` to the page, and waits for its first event. */
async function add(page, attributes) {
  await page.evaluate((attributes) => {
    const element = document.createElement("plan-review");
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    document.querySelector("[role=main]").append(element);
    return new Promise((resolve) => ["plan-review", "plan-review-error"].forEach((type) => element.addEventListener(type, () => resolve())));
  }, attributes);
  return page.locator("plan-review").last();
}

test("the manual's examples show live reviews that agree with the command, from one wasm instance", async (t) => {
  const page = await open(t, "");
  await page.waitForFunction(() => globalThis.seen.events.length === 2);
  const [byAddress, inline] = await page.$$eval("plan-review", (elements) => elements.map((element) => element.review));
  assert.equal(await page.evaluate(() => globalThis.seen.instances), 1);
  assert.deepEqual(byAddress, JSON.parse(shell(built, "planproof review plans/export.json --format json", { status: 1 })));
  assert.notEqual(byAddress.score, reviewByCommand(FLAWED).score, "the settings file applies");
  assert.deepEqual(inline.plan.tasks.map((task) => task.id), ["T001", "T002"]);

  const first = page.locator("plan-review").first();
  assert.equal(await first.locator(".dial").innerText(), `${byAddress.score}/100`);
  const [download] = await Promise.all([page.waitForEvent("download"), first.getByRole("button", { name: "Download HTML report" }).click()]);
  assert.equal(download.suggestedFilename(), "export-review.html");
  assert.equal(reviewByCommand(readFileSync(await download.path())).plan.name, "order-export-draft");
});

test("views, encodings, a changed address, and plan text that stays text", async (t) => {
  const page = await open(t, "empty/");
  const badge = await add(page, { src: "../plans/utf16.json", view: "badge" });
  await badge.getByRole("img", { name: "Plan review: 78/100 blocked" }).waitFor();
  await badge.evaluate((element) => element.setAttribute("src", "../plans/sound.json"));
  await badge.getByRole("img", { name: "Plan review: 100/100 passes (text only)" }).waitFor();
  await badge.evaluate((element) => element.setAttribute("opinions", "../plans/nothing.json"));
  await badge.getByRole("img", { name: "Plan review: 100/100 approved (text, opinion)" }).waitFor();

  const full = await add(page, { src: "../plans/hostile.json", view: "full" });
  await full.getByText('<img src=x onerror=alert(1)> style="--x"').first().waitFor();
  assert.equal(await full.locator("img").count(), 0);
  await assertAccessible(page, "the full view", "plan-review");
});

test("the theme follows the host unless it is set", async (t) => {
  const page = await open(t, "empty/");
  const element = await add(page, { src: "../plans/export.json" });
  await element.locator(".theme-default").waitFor();
  await page.evaluate(() => document.documentElement.setAttribute("data-bs-theme", "dark"));
  await element.locator(".theme-developer").waitFor();
  await assertAccessible(page, "the dark summary", "plan-review");
  await element.evaluate((element) => element.setAttribute("theme", "light"));
  await element.locator(".theme-default").waitFor();
});

test("a missing or bad file gets a message in place", async (t) => {
  const page = await open(t, "empty/");
  for (const [attributes, message] of [
    [{ src: "gone.json" }, /gone\.json could not be loaded: the server answered 404/],
    [{ src: "../index.md" }, /give the plan the ending \.md\.txt/],
    [{ src: "../plans/shop.json" }, /No review of \.\.\/plans\/shop\.json.*not a plan/],
    [{ src: "../" }, /the server sent a web page/],
    [{ src: "../plans/sound.json", settings: "../plans/strict.toml" }, /The settings: .*100/],
    [{ src: "../plans/sound.json", view: "wide" }, /There is no view “wide”/],
    [{}, /There is no plan/],
  ]) {
    assert.match(await (await add(page, attributes)).getByRole("alert").innerText(), message);
  }
});

test("under a strict policy it needs wasm and nothing else, and says so where wasm is forbidden", async (t) => {
  const hosts = await Promise.all([`${STRICT} 'wasm-unsafe-eval'`, STRICT].map((policy) => serve(built, { "content-security-policy": policy })));
  t.after(() => hosts.forEach((host) => host.close()));
  const allowed = await open(t, "bare.html", {}, hosts[0]);
  assert.equal(await allowed.locator(".dial").innerText(), "78/100");
  assert.deepEqual(await allowed.evaluate(() => globalThis.seen.violations), []);
  const forbidden = await open(t, "bare.html", {}, hosts[1]);
  assert.match(await forbidden.getByRole("alert").innerText(), /does not allow WebAssembly.*--format fragment/);
});

test("the fragment and the badge need no script", async (t) => {
  const page = await open(t, "static/", { javaScriptEnabled: false, colorScheme: "dark" });
  assert.equal(await page.locator(".planproof .embed").evaluate((box) => getComputedStyle(box).backgroundColor), "rgb(255, 255, 255)");
  const { score } = JSON.parse(shell(built, "planproof review plans/export.json --format json", { status: 1 }));
  assert.equal(await page.locator(".planproof .dial").innerText(), `${score}/100`);
  assert.equal((await page.getByRole("img", { name: "Plan review" }).boundingBox()).height >= 20, true);
  await page.goto(`${site.url}export.svg`);
  assert.equal(await page.locator("svg").getAttribute("aria-label"), `Plan review: ${score}/100 blocked (text only)`);
});

test("a server that hangs is given up on", async (t) => {
  const page = await open(t, "empty/");
  await page.clock.install();
  await page.route("**/slow.json", () => undefined);
  const asked = page.waitForRequest("**/slow.json");
  const adding = add(page, { src: "slow.json" });
  await asked;
  await page.clock.fastForward(31_000);
  assert.match(await (await adding).getByRole("alert").innerText(), /slow\.json could not be loaded: it did not arrive in 30 seconds/);
});

test("under Material's instant navigation, an inline plan and a Markdown one are reviewed", async (t) => {
  const folder = folderWith({
    "docs/plan-review.js": read("dist/embed/plan-review.js"),
    "docs/index.md": "# Start\n\n[Go on](plans.md)",
    "docs/plans.md": `# Plans\n\n${INLINE}\n\n<plan-review src="../export.md.txt"></plan-review>`,
    "docs/export.md.txt": read("tests/fixtures/verify/plan.md"),
  });
  const host = await serve(join(folder, "site"));
  t.after(host.close);
  const settings = `site_name: Shop\nsite_url: ${host.url}\ntheme: {name: material, font: false, features: [navigation.instant]}\n`;
  shell(folder, "cat > mkdocs.yml && mkdocs build --quiet", { input: settings + examples("docs-sites.md", "yaml")[0] });
  const [page, errors] = [await open(t, "", {}, host), []];
  page.on("pageerror", (error) => errors.push(error.message));
  await page.waitForLoadState("networkidle");
  await page.evaluate(() => (globalThis.isFirstPage = true));
  await page.getByRole("link", { name: "Go on" }).click();
  await page.waitForFunction(() => globalThis.seen.events.length === 2);
  const tasks = await page.$$eval("plan-review", (elements) => elements.map((element) => element.review.plan.tasks.length));
  assert.deepEqual([tasks, errors, await page.evaluate(() => globalThis.isFirstPage)], [[2, 4], [], true]);
});
