// The page and the report are accessible, and treat a plan's text as text.
import assert from "node:assert/strict";

import { FAILING, FLAWED, assertAccessible, journeys, read } from "./support.mjs";

const journey = journeys();
const THEMES = ["default", "developer", "document", "minimal"];
const WITH_PANEL = `${read("tests/fixtures/free-form.md")}\nLimit: TBD.\n\n${read("tests/fixtures/panel-review.md")}`;

const unfold = (page) => page.evaluate(() => document.querySelectorAll("details:not(.menu)").forEach((details) => (details.open = true)));

for (const colorScheme of ["light", "dark"]) {
  journey(
    `axe finds nothing on the page: ${colorScheme}`,
    async (bench) => {
      const { page } = bench;
      await assertAccessible(page, "empty");
      await bench.paste(FLAWED);
      await bench.button("placeholder").click();
      await unfold(page);
      await bench.sees("Each lens gathers the rules");
      await assertAccessible(page, "review");
      for (const [tab, words] of [["Plan", "Order of work"], ["History", "Score 78 → 78"]]) {
        await bench.button(tab).click();
        await bench.sees(words);
        await assertAccessible(page, tab);
      }
      for (const open of [() => bench.button("Plans").click(), () => bench.menu("Settings"), () => bench.menu("Make a share link")]) {
        await open();
        await page.locator("dialog[open]").waitFor();
        await assertAccessible(page, "dialog");
        await page.keyboard.press("Escape");
        await page.locator("dialog[open]").waitFor({ state: "detached" });
      }
    },
    { colorScheme },
  );
}

journey("each theme can be previewed, and axe finds nothing in its report", async (bench, context) => {
  const reader = await context.newPage();
  for (const [name, plan] of [["plan.json", FAILING], ["plan.md", WITH_PANEL]]) {
    await bench.drop({ [name]: plan });
    await bench.sees(name);
    await bench.reviewed();
    await bench.menu("Preview the report");
    for (const theme of THEMES) {
      await bench.page.getByLabel("Theme").selectOption(theme);
      await bench.page.frameLocator("iframe").locator(`body.theme-${theme}`).waitFor();
      await reader.goto((await bench.download(() => bench.button("Download in this theme").click())).url);
      await unfold(reader);
      for (const colorScheme of theme === "document" ? ["light", "dark"] : ["light"]) {
        await reader.emulateMedia({ colorScheme });
        await assertAccessible(reader, `${name}, ${theme}, ${colorScheme}`);
      }
    }
    await bench.button("Close").click();
  }
});

journey("the report follows the reader, opens its appendix for links and for print, and copies its prompt", async (bench) => {
  const { page } = bench;
  await bench.paste(FLAWED);
  await bench.score(78);
  await page.goto((await bench.report()).url);
  const isOpen = () => page.locator("#appendix").evaluate((details) => details.open);
  await page.getByRole("navigation").getByText("5. Task id system").click();
  await page.locator("nav [aria-current=location]").getByText("5. Task id system").waitFor();

  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  assert.equal(await isOpen(), true);
  await page.evaluate(() => dispatchEvent(new Event("afterprint")));
  assert.equal(await isOpen(), false);
  await page.locator(".callout").getByRole("link", { name: "placeholder" }).click();
  assert.match(await page.locator(".issue:target").innerText(), /Batch size/);
  await bench.button("Copy the prompt").click();
  await bench.sees(/Copied\.|It is selected/);
  assert.match(await bench.selection(), /Revise the plan/);
});

// Every address in here is on this machine, and nothing listens at it.
const HOSTILE =
  `"'></title></style></template></pre><script>globalThis.ran = 1</script><img src=//127.0.0.1:9/a onerror=globalThis.ran=1>` +
  `<svg onload=globalThis.ran=1> [a](javascript:globalThis.ran=1) ![b](http://127.0.0.1:9/b.png) <iframe src=//127.0.0.1:9/c>`;

function everywhere(value) {
  if (typeof value === "string") return `${value} ${HOSTILE}`;
  if (Array.isArray(value)) return value.map(everywhere);
  if (typeof value !== "object") return value;
  return { ...Object.fromEntries(Object.entries(value).map(([key, member]) => [key, everywhere(member)])), [HOSTILE]: HOSTILE };
}

async function assertInert(page, scripts) {
  const found = await page.evaluate(() => ({
    ran: globalThis.ran ?? 0,
    scripts: document.querySelectorAll("script").length,
    embeds: document.querySelectorAll("img:not(.cm-widgetBuffer), iframe, object, embed, link:not([rel=icon], [rel=manifest], #core), use, [onerror], [onload], [onclick]").length,
    links: [...document.querySelectorAll("a")].map((link) => link.getAttribute("href")).filter((href) => !/^(#|http:|planproof\.html$)/.test(href)),
    shown: document.body.textContent.includes("<script>globalThis.ran = 1</script>"),
  }));
  assert.deepEqual(found, { ran: 0, scripts, embeds: 0, links: [], shown: true });
}

journey("markup in every field and in the file name stays text, runs nothing and requests nothing", async (bench, context) => {
  const { page } = bench;
  const requests = [];
  context.on("request", (request) => !/^(blob|file):/.test(request.url()) && requests.push(request.url()));
  const reader = await context.newPage();
  const issue = { severity: HOSTILE, section: HOSTILE, issue: HOSTILE, suggestion: HOSTILE };
  const plans = {
    json: JSON.stringify(everywhere(JSON.parse(FAILING))),
    md: WITH_PANEL.replace(/^(?!`|\|-).+$/gm, (line) => `${line} ${HOSTILE}`),
    txt: JSON.stringify({ score: 5, validation_result: HOSTILE, issues: [issue], checklist_results: { [HOSTILE]: true }, approved: false }),
  };
  for (const [extension, plan] of Object.entries(plans)) {
    await bench.drop({ [`<img src=x onerror=globalThis.ran=1>.${extension}`]: plan });
    await bench.sees(`onerror=globalThis.ran=1>.${extension}`);
    await page.locator(".review:not(.stale)").waitFor();
    await unfold(page);
    await assertInert(page, 3);
    if (extension !== "txt") {
      await bench.button("Plan").click();
      await bench.sees("Order of work");
      await assertInert(page, 3);
      await bench.button("Review").click();
    }
    const report = await bench.report();
    assert.match(report.name, /^[\w.-]+-review\.html$/);
    await reader.goto(report.url);
    await assertInert(reader, 1);
  }
  assert.deepEqual(requests, []);
});
