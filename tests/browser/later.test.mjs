// The page before its later module has come, and when it does not come.
import assert from "node:assert/strict";

import { FLAWED, PATIENCE, SOUND, Workbench, assertAccessible, journeys, read } from "./support.mjs";

const journey = journeys();
const NOT_LOADED = "The rest of Planproof could not be downloaded";

/** Opens the page in a new tab, where `answer` takes each request for the later module. */
async function openWith({ site, folder }, context, answer) {
  const page = await context.newPage();
  page.setDefaultTimeout(PATIENCE);
  await page.route(/planproof-later/, answer);
  await page.goto(site.url);
  return new Workbench(page, site, folder);
}

async function waiting(bench, context) {
  let arrive;
  const arrived = new Promise((resolve) => (arrive = resolve));
  return { tab: await openWith(bench, context, (route) => arrived.then(() => route.continue())), arrive };
}

journey("a paste, an edit and a reload need nothing of the later module", async (bench, context) => {
  const { tab } = await waiting(bench, context);
  await tab.paste(FLAWED);
  await tab.score(78);
  await tab.button(/depends on DB-01, which no task defines/).click();
  await tab.page.keyboard.type("DB-001");
  await tab.score(88);
  await tab.settled();
  await tab.page.reload();
  await tab.score(88);
});

journey("a view that is opened early is drawn once the later module has come", async (bench, context) => {
  const { tab, arrive } = await waiting(bench, context);
  await tab.paste(SOUND);
  await tab.score(100);
  await tab.button("Plan").click();
  await tab.sees("Loading…");
  await assertAccessible(tab.page, "while a view is awaited");
  arrive();
  await tab.page.locator(".plan [data-from]").first().waitFor();
});

journey("a reply that is dropped early is read once the later module has come", async (bench, context) => {
  const { tab, arrive } = await waiting(bench, context);
  await tab.paste(read("samples/shop/plans/coupons.md"));
  await tab.reviewed();
  await tab.drop({ "reply.txt": read("samples/shop/coupons-reply.txt") });
  await tab.sees("Reviewing…");
  arrive();
  await tab.sees("Blocked by 2 critical issues");
});

journey("typing is reviewed while a report waits for the later module", async (bench, context) => {
  const { tab, arrive } = await waiting(bench, context);
  await tab.paste(FLAWED);
  await tab.score(78);
  const report = tab.report();
  await tab.sees("Reviewing…");
  await tab.button(/depends on DB-01, which no task defines/).click();
  await tab.page.keyboard.type("DB-001");
  await tab.score(88);
  arrive();
  assert.match((await report).text, /<strong>78<\/strong>/);
});

journey("a failed download is said, loses nothing, and is tried again", async (bench, context) => {
  let isCutOff = true;
  const tab = await openWith(bench, context, (route) => (isCutOff ? route.abort() : route.continue()));
  await tab.paste(SOUND);
  await tab.score(100);
  await tab.button("Download HTML report").click();
  await tab.page.locator(".notice").getByText(NOT_LOADED).waitFor();
  await tab.button("Dismiss").click();
  await tab.button("Tests").click();
  await tab.page.locator(".results").getByText(NOT_LOADED).waitFor();
  await assertAccessible(tab.page, "after a failed download");
  assert.equal(await tab.text(), SOUND);

  isCutOff = false;
  await tab.button("Try again").click();
  await tab.button("Suite").waitFor();
  assert.match((await tab.report()).text, /<strong>100<\/strong>/);
});

journey("a host that answers with its own page in place of the module counts as a failed download", async (bench, context) => {
  const tab = await openWith(bench, context, (route) => route.fulfill({ contentType: "text/html", body: "<h1>Not here</h1>" }));
  await tab.button("Plans").click();
  await tab.page.locator("dialog").getByText(NOT_LOADED).waitFor();
});

journey("what is typed before a comment's form opens goes into the comment, and not into the plan", async (bench, context) => {
  const { tab, arrive } = await waiting(bench, context);
  const plan = read("samples/shop/plans/coupons.md");
  await tab.paste(plan);
  await tab.reviewed();
  for (const key of ["ControlOrMeta+Home", "Shift+End", "Control+Alt+m"]) await tab.page.keyboard.press(key);
  await tab.page.keyboard.type("Why thiz");
  await tab.page.keyboard.press("Backspace");
  arrive();
  await tab.page.locator("dialog[open]").waitFor();
  await tab.page.keyboard.type("s title?");
  assert.equal(await tab.page.locator("dialog textarea").inputValue(), "Why this title?");
  await tab.page.keyboard.press("Escape");
  assert.equal(await tab.text(), plan);
});

journey("a link that comes late is not shown over the next plan", async (bench, context) => {
  const { tab, arrive } = await waiting(bench, context);
  await tab.paste(SOUND);
  await tab.score(100);
  await tab.menu("Make a share link");
  await tab.menu("Sample: Text");
  arrive();
  await tab.sees("DROP TABLE");
  assert.equal(await tab.page.locator("dialog[open]").count(), 0);
});
