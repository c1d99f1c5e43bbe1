// A person's review: the brief, comments, the next draft, and signing off.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";

import { COMMAND, SOUND, Workbench, assertAccessible, folderWith, journeys, read, scrollsSideways } from "./support.mjs";

const journey = journeys();
const PLAN = read("tests/fixtures/brief.md").replace(" Batch size: TBD.", "");
const HOSTILE = '<img src=x onerror="alert(1)"> or not?';

/** Where `words` start and end in the rendered plan, below the brief. */
const endsOf = (page, words) =>
  page.evaluate((words) => {
    const stretch = [...document.querySelectorAll(".plan [data-from]")].find((stretch) => stretch.textContent.includes(words));
    stretch.scrollIntoView({ block: "center" });
    const walker = document.createTreeWalker(stretch, NodeFilter.SHOW_TEXT);
    while (walker.nextNode() && !walker.currentNode.data.includes(words));
    const range = new Range();
    range.setStart(walker.currentNode, walker.currentNode.data.indexOf(words));
    range.setEnd(walker.currentNode, range.startOffset + words.length);
    globalThis.wanted = range;
    const rects = [...range.getClientRects()];
    return [[rects[0].left + 1, rects[0].top + 8], [rects.at(-1).right - 1, rects.at(-1).top + 8]];
  }, words);

async function dragOver({ page }, words) {
  await page.locator(".plan [data-from]", { hasText: words }).first().waitFor();
  const [start, end] = await endsOf(page, words);
  await page.mouse.move(...start);
  await page.mouse.down();
  await page.mouse.move(...end, { steps: 3 });
  await page.mouse.up();
  await page.locator(".comment-offer").click();
}

async function write(bench, kind, text, name) {
  const dialog = bench.page.getByRole("dialog");
  await dialog.getByRole("radio", { name: kind }).check();
  await dialog.locator("textarea").fill(text);
  if (name) await dialog.getByLabel("Your name").fill(name);
  await bench.button("Save").click();
  await bench.page.locator(".results .comment", { hasText: text }).waitFor();
}

async function linkFrom(bench) {
  await bench.menu("Make a share link");
  const link = await bench.page.getByRole("dialog").locator("textarea").inputValue();
  await bench.button("Close").click();
  return link;
}

journey("two people comment, merge, take the next draft and sign off, and the command agrees", async (ours, context) => {
  await ours.drop({ "plan.md": PLAN });
  await ours.button("Plan").click();
  await dragOver(ours, "two years");
  assert.equal(await ours.page.locator("dialog .excerpt").innerText(), "two years");
  await assertAccessible(ours.page, "the form");
  await write(ours, "Question", HOSTILE, "Author");

  const errors = [];
  const elsewhere = await context.browser().newContext({ viewport: { width: 1360, height: 860 }, serviceWorkers: "block" });
  const theirs = await Workbench.open(elsewhere, ours.site, ours.folder, errors, await linkFrom(ours));
  await theirs.sees(HOSTILE);
  // By keyboard, in the editor.
  await theirs.page.locator(".cm-line", { hasText: "Back up the database" }).click();
  await theirs.page.keyboard.press("Home");
  for (let letters = 0; letters < "Back up".length; letters++) await theirs.page.keyboard.press("Shift+ArrowRight");
  await theirs.page.keyboard.press("Control+Alt+m");
  await write(theirs, "Replace", "Dump and test", "Colleague");
  const report = await theirs.report();

  await ours.page.evaluate((link) => (location.href = link), await linkFrom(theirs));
  await ours.sees("Merged 1 comment from Colleague");
  await ours.drop({ [report.name]: report.bytes });
  await ours.sees("has all of that already");
  await elsewhere.close();
  await ours.page.locator(".comment", { hasText: "Colleague" }).waitFor();
  assert.equal(await ours.page.locator(".results .comment").count(), 2);
  await assertAccessible(ours.page, "the plan with comments");
  await ours.button("Copy for the agent (2)").click();
  await ours.sees("Copied.");
  const prompt = await ours.page.evaluate(() => navigator.clipboard.readText());
  assert.match(prompt, /Author asks: <img.*\n.*line 7\n.*“two years”[^]*Colleague would write instead: Dump and test\n.*\n.*“Back up”/);

  await ours.paste(PLAN.replace("two years", "five years"));
  await ours.sees("Changed since revision 1");
  await ours.page.locator(".passage", { has: ours.page.locator("ins", { hasText: "five" }) }).getByText("changed", { exact: true }).waitFor();
  await ours.page.locator(".comment", { hasText: "Colleague" }).getByText("untouched").waitFor();
  await assertAccessible(ours.page, "the changes");
  await ours.button("Apply the replacement").click();
  await ours.page.locator("ins", { hasText: "Dump and test" }).first().waitFor();
  await ours.button("Copy for the agent (1)").waitFor();
  await ours.page.locator(".passage").getByRole("button", { name: "Resolve" }).click();
  await ours.page.locator(".results .comment").waitFor({ state: "detached" });

  await ours.button("Sign off").click();
  await ours.page.getByLabel("Remark").fill("Go ahead");
  await assertAccessible(ours.page, "signing off");
  await ours.button("Approve").click();
  await ours.stored("Go ahead");
  await ours.page.reload();
  await ours.sees("Approved: work may start");
  const file = await ours.download(() => ours.button("Save the review file").click());
  const text = await ours.text();
  const folder = folderWith({ "plan.md": text, [file.name]: file.bytes });
  const status = () => spawnSync(COMMAND, ["review", "plan.md", "--require", "sign-off"], { cwd: folder }).status;
  assert.equal(status(), 0);
  writeFileSync(join(folder, "plan.md"), text.replace("five", "six"));
  assert.equal(status(), 1);

  const shown = await context.newPage();
  await shown.goto((await ours.report()).url);
  await shown.getByText("Author approved this text").waitFor();
  await shown.getByText(HOSTILE).waitFor();
  await assertAccessible(shown, "the report");
  assert.deepEqual(errors, []);
});

journey("words in a JSON string are chosen by keyboard in the rendered plan, escapes and all", async (bench) => {
  const { page } = bench;
  await bench.paste(JSON.stringify({ goal: 'Greet with "hello" in the café\nand leave', tasks: [{ id: "T1", title: "Add the greeting to src/a.ts" }] }, null, 2).replace("é", "\\u00e9"));
  await bench.button("Plan").click();
  await page.locator(".plan [data-from]").first().waitFor();
  await page.keyboard.press("Alt+ArrowDown");
  await page.keyboard.press("Control+Alt+m");
  assert.equal(await page.locator("dialog .excerpt").innerText(), 'Greet with "hello" in the café\nand leave');
  await page.keyboard.type("Half a thought");
  await page.keyboard.press("Escape");
  await bench.button("Go on with it").click();
  assert.equal(await page.locator("dialog textarea").inputValue(), "Half a thought");
  await page.keyboard.press("Escape");
  // The notice moves what is under the pointer, so it has to be there first.
  await bench.button("Go on with it").waitFor();
  await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));

  await dragOver(bench, "in the caf");
  await write(bench, "Replace", 'at the "bar', "Author");
  await bench.button("Apply the replacement").click();
  await bench.sees("is applied");
  assert.equal(JSON.parse(await bench.text()).goal, 'Greet with "hello" at the "baré\nand leave');
});

journey(
  "on a phone the brief leads to its places, Back returns, and a touch leaves a comment",
  async (bench) => {
    const { page } = bench;
    await bench.drop({ "plan.md": PLAN });
    await bench.button("Plan").tap();
    const top = () => page.locator(".results").evaluate((results) => results.scrollTop);
    await page.locator(".brief a", { hasText: "drop the column" }).tap();
    await page.waitForFunction(() => document.querySelector(":target")?.parentElement.textContent.includes("drop the column"));
    assert.ok((await top()) > 300);
    await page.goBack();
    await page.waitForFunction(() => document.querySelector(".results").scrollTop < 100);

    // A long press selects words in the browser's own interface, which a test cannot reach.
    await endsOf(page, "nine years");
    await page.evaluate(() => getSelection().setBaseAndExtent(globalThis.wanted.startContainer, globalThis.wanted.startOffset, globalThis.wanted.endContainer, globalThis.wanted.endOffset));
    await page.locator(".comment-offer").tap();
    await write(bench, "Remove", "It does not matter", "Author");
    assert.equal(await scrollsSideways(page), false);
    await assertAccessible(page, "the plan on a phone");
  },
  { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true },
);

journey("in the preview, the contents lead to their sections and Escape still closes it", async (bench) => {
  const { page } = bench;
  await bench.paste(SOUND);
  await bench.score(100);
  await bench.menu("Preview the report");
  const frame = page.frameLocator("dialog iframe");
  await frame.getByRole("link", { name: "Order of work" }).click();
  const top = await frame.getByRole("heading", { name: "Order of work" }).evaluate((heading) => heading.getBoundingClientRect().top);
  assert.ok(top < 400, `${top}`);
  await page.keyboard.press("Escape");
  await page.getByRole("dialog").waitFor({ state: "hidden" });
});

journey("a report with a wide table fits on A4", async (bench, context) => {
  const cells = (text) => `|${Array.from({ length: 9 }, () => text).join("|")}|\n`;
  await bench.paste(`${PLAN}\n${cells("Column")}${cells("-")}${cells("`a_very_long_name_in_the_code`")}`);
  await bench.sees("Passes the text check");
  const shown = await context.newPage();
  await shown.setViewportSize({ width: 673, height: 1000 });
  await shown.emulateMedia({ media: "print" });
  await shown.goto((await bench.report()).url);
  assert.equal(await scrollsSideways(shown), false);
});
