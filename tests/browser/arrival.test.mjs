// The page before its wasm has come.
import assert from "node:assert/strict";

import { FAILING, FLAWED, PATIENCE, SOUND, Workbench, assertAccessible, journeys, read, scrollsSideways } from "./support.mjs";

const journey = journeys();

/** Opens the page in a new tab whose wasm and larger scripts stay away until `arrive` is called. */
async function waiting({ site, folder }, context) {
  const page = await context.newPage();
  page.setDefaultTimeout(PATIENCE);
  let arrive;
  const arrived = new Promise((resolve) => (arrive = resolve));
  await page.route(/host\.js|planproof-app/, (route) => arrived.then(() => route.continue()));
  await page.goto(site.url, { waitUntil: "commit" });
  await page.getByRole("heading", { name: "Is this plan ready for an agent?" }).waitFor();
  return { early: new Workbench(page, site, folder), arrive };
}

journey("a paste, a drop and a picked file that come early are all reviewed", async (bench, context) => {
  const { early, arrive } = await waiting(bench, context);
  await assertAccessible(early.page, "before the wasm");
  await early.copy(SOUND);
  await early.page.keyboard.press("ControlOrMeta+v");
  await early.sees("Got it.");
  await early.drop({ "failing.json": FAILING });
  const plan = "# Cart\n\n- [ ] T001 Show the total of the cart in src/cart.ts, and test it\n";
  await early.page.locator("input[type=file]").setInputFiles({ name: "cart.md", mimeType: "text/markdown", buffer: Buffer.from(plan) });

  arrive();
  await early.stored("Show the total of the cart");
  await early.button("Plans").click();
  await early.page.locator("dialog tbody tr").nth(2).waitFor();
  assert.equal(await early.page.locator("#arrival").count(), 0);
});

journey("what comes early does not replace the plan of the last visit", async (bench, context) => {
  await bench.paste(FAILING);
  await bench.score(26);
  await bench.settled();
  const { early, arrive } = await waiting(bench, context);
  await early.drop({ "plan.json": FLAWED });
  arrive();
  await early.score(78);
  await early.sees("is kept under Plans");
});

journey("on a phone, what is typed early is kept", async (bench, context) => {
  const { early, arrive } = await waiting(bench, context);
  assert.equal(await scrollsSideways(early.page), false);
  await early.page.getByLabel("Paste a plan here").fill(FLAWED);
  arrive();
  await early.score(78);
}, { viewport: { width: 360, height: 740 } });

journey("what comes early is taken in its order, so a reply finds its plan", async (bench, context) => {
  const { early, arrive } = await waiting(bench, context);
  await early.drop({ "coupons.md": read("samples/shop/plans/coupons.md") });
  await early.copy(read("samples/shop/coupons-reply.txt"));
  await early.page.keyboard.press("ControlOrMeta+v");
  arrive();
  await early.sees("Blocked by 2 critical issues");
});
