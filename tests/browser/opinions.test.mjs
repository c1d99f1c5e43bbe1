// A second opinion on the page: by pasting, and with the user's own model.
import assert from "node:assert/strict";

import { ANSWER, KEY, PLAN, failing, replying, standIn } from "../asking/stand-in.mjs";
import { assertAccessible, journeys, scrollsSideways } from "./support.mjs";

const journey = journeys();
const MENDED = PLAN.replace("**migrates automatically**", "is restored from a dump");

const clipboard = (bench) => bench.page.evaluate(() => navigator.clipboard.readText());

async function copyRequest(bench, label) {
  await bench.button(label).click();
  await bench.sees("The request is copied.");
  return clipboard(bench);
}

async function pasteInto(bench, target, text) {
  await bench.copy(text);
  await target.click();
  await bench.page.keyboard.press("ControlOrMeta+v");
}

/** What a model would send: the answer in a chat message, with the id that the request gave. */
const chatReply = (request, answer) => `Here is my review.\n\n\`\`\`json\n${JSON.stringify({ ...answer, plan: /id is ([\w-]+)/.exec(request)[1] })}\n\`\`\``;

journey("from a plan that the rules pass, through two answers, to a report that shows it all after a reload", async (bench) => {
  const { page } = bench;
  await bench.paste(PLAN);
  await bench.sees("Passes the text check");
  const first = await copyRequest(bench, "Get a second opinion");
  await assertAccessible(page, "waiting for the reply");
  await pasteInto(bench, page.locator(".headline"), first);
  await bench.sees("This is the request, not an answer");
  // With the caret in the plan, where any other text would be an edit.
  await pasteInto(bench, page.locator(".cm-line").first(), chatReply(first, JSON.parse(ANSWER)));
  await bench.score(85);
  assert.equal(await bench.text(), PLAN);
  await bench.button(/does not open a data folder/).click();
  assert.equal(await bench.selection(), "migrates automatically");
  await page.locator(".cm-lintRange").first().waitFor();
  await assertAccessible(page, "with concerns");

  await bench.button("Dismiss this concern").nth(1).click();
  await page.getByLabel("Reason to dismiss this concern").fill("Only the old host runs that script");
  await bench.button("Dismiss it").click();
  await page.locator(".opinions").getByText("Reason: Only the old host runs that script").waitFor();
  await bench.score(90);
  await bench.paste(MENDED);
  await bench.sees("its second opinion is out of date");
  await bench.sees("Perhaps addressed");

  const second = await copyRequest(bench, "Get a second opinion on this draft");
  assert.match(second, /Reason: Only the old host/);
  const settled = second.match(/(?<=^- )\w{8}(?= \(blocker)/gm);
  await pasteInto(bench, page.getByLabel("Paste the reply here"), chatReply(second, { model: "second-model", concerns: [], settled }));
  await bench.sees("Approved: work may start");
  await bench.stored("second-model");
  await page.reload();
  await bench.sees("Approved: work may start");

  const report = await bench.report();
  const shown = await page.context().newPage();
  await shown.goto(report.url);
  await shown.getByText("Full review").last().click();
  for (const words of ["work may start", "first-model: 3 concerns, on an earlier draft", "second-model: no concerns, on this text", "Addressed, says a later answer", "Only the old host", "No task writes the guide"]) {
    await shown.getByText(words).filter({ visible: true }).first().waitFor();
  }
  await assertAccessible(shown, "the report");

  await bench.menu("Make a share link");
  const link = await page.locator("dialog textarea").inputValue();
  await (await bench.anotherTab(link)).sees("second-model: no concerns");
});

journey(
  "on a phone the request is copied and the reply pasted, and a refusal is no pass",
  async (bench) => {
    await bench.drop({ "plan.md": PLAN });
    await copyRequest(bench, "Get a second opinion");
    const field = bench.page.getByLabel("Paste the reply here");
    await pasteInto(bench, field, "I am sorry, but I cannot help with that.");
    await bench.sees("holds no answer");
    await pasteInto(bench, field, ANSWER);
    await bench.score(85);
    assert.equal(await scrollsSideways(bench.page), false);
  },
  { viewport: { width: 360, height: 740 } },
);

async function openAsking(bench, provider, address) {
  await bench.button("Use a key or Ollama").click();
  await bench.page.getByLabel("Provider").selectOption(provider);
  await bench.page.getByLabel("Address").fill(address);
  await bench.page.getByLabel("Model", { exact: true }).fill("stand-in");
  const frame = bench.page.frameLocator("dialog iframe");
  await frame.getByText(address).waitFor();
  return { frame, send: () => frame.getByRole("button", { name: "Send" }).click() };
}

const remembered = (bench) => bench.page.evaluate(() => JSON.stringify([localStorage, sessionStorage]));

for (const provider of ["anthropic", "openai", "ollama"]) {
  journey(`${provider} is asked on a click, by the frame alone, and the key goes nowhere else`, async (bench, _, t) => {
    const server = await standIn(t, replying(provider));
    await bench.drop({ "plan.md": PLAN });
    const { frame, send } = await openAsking(bench, provider, server.url);
    await frame.getByLabel("Key", { exact: true }).fill(KEY);
    await assertAccessible(bench.page, "the dialog");
    const shown = await bench.page.getByLabel("The request", { exact: true }).inputValue();
    assert.equal(await bench.page.evaluate((url) => fetch(url, { method: "POST", body: "{}" }).then(() => "sent", () => "blocked"), server.url), "blocked");
    assert.equal(server.calls.length, 0);

    await send();
    await bench.score(85);
    const [{ body, headers }] = server.calls;
    assert.deepEqual([body.messages[0].content, headers.authorization], [shown, `Bearer ${KEY}`]);
    await bench.stored(`${provider}/stand-in`);
    const report = (await bench.report()).text;
    assert.ok(![await bench.storage(), await remembered(bench), report].join().includes(KEY) && !report.includes(server.url));
  }, { expectedErrors: /Content Security Policy/ });
}

journey("a failure says why, a call can be cancelled, and a key is kept only on request and for its address", async (bench, _, t) => {
  const server = await standIn(t, (response, _, count) => count === 1 && failing("openai", 401)(response));
  await bench.drop({ "plan.md": PLAN });
  const { frame, send } = await openAsking(bench, "openai", server.url);
  const key = frame.getByLabel("Key", { exact: true });
  await key.fill(KEY);
  await frame.getByLabel("Remember it").check();
  await send();
  await bench.sees(/key was not accepted.*No luck with MASKED/);
  await send();
  await frame.getByRole("button", { name: "Cancel" }).click();
  await frame.getByText("Cancelled.").waitFor();

  await bench.page.reload();
  await bench.button("Use a key or Ollama").click();
  await frame.getByText(server.url).waitFor();
  assert.equal(await key.inputValue(), KEY);
  await bench.page.getByLabel("Address").fill("http://127.0.0.1:9");
  await frame.getByText("127.0.0.1:9/").waitFor();
  assert.equal(await key.inputValue(), "");

  await bench.button("Close").click();
  await bench.menu("Forget everything");
  await bench.button("Delete it all").click();
  assert.ok(!(await remembered(bench)).includes(KEY));
}, { expectedErrors: /401/ });
