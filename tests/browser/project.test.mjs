// A plan against the folder of its project.
import assert from "node:assert/strict";

import { assertAccessible, folderWith, journeys } from "./support.mjs";

const journey = journeys();

const PLAN = "# Orders\n\n- [ ] T001 Update `lisstOrders` in src/orders.ts so that it takes a limit\n- [ ] T002 Run `npm test` and see it pass\n";
const SHOP = {
  "src/orders.ts": "export function listOrders() {} // private words",
  "src/payroll.ts": "",
  "package.json": '{"scripts": {"test": "vitest"}}',
  ".gitignore": "generated/\n",
  "generated/client.ts": "const lisstOrders = 1;",
};

async function pick(bench, files) {
  const [chooser] = await Promise.all([bench.page.waitForEvent("filechooser"), bench.menu("Check against a project folder")]);
  await chooser.setFiles(folderWith(files));
  await bench.button("Remove project folder").waitFor();
}

const withTheOlderPicker = { initScript: () => (globalThis.showDirectoryPicker = undefined) };

journey("a project's folder serves each plan, and nothing of it is stored", async (bench) => {
  await bench.paste(PLAN);
  await bench.score(100);
  await pick(bench, SHOP);
  await bench.score(95);
  await bench.sees("Did you mean listOrders?");
  await bench.sees("Looked up 1 path, 1 name, 1 command; 1 not found.");
  await assertAccessible(bench.page, "with a project");
  const report = await bench.report();
  await bench.stored("lisstOrders");
  assert.doesNotMatch(report.text + (await bench.storage()), /private words|payroll/);

  await bench.page.reload();
  await bench.sees("Not checked against the code");
  await pick(bench, SHOP);
  await bench.menu("New plan");
  await bench.paste("# Cart\n\n- [ ] T001 Update src/cart.ts so that it shows the total, and test it\n");
  await bench.sees("changes src/cart.ts, which is not in the project");
  await bench.button("Remove project folder").click();
  await bench.score(100);

  await bench.drop({ [report.name]: report.text });
  await bench.score(95);
  await bench.sees("Checked against what was saved of its project");
}, withTheOlderPicker);

journey("code goes into a request only once its files have been shown", async (bench) => {
  const copied = async () => {
    await bench.sees("The request is copied");
    const text = await bench.page.evaluate(() => navigator.clipboard.readText());
    await bench.button("Cancel").click();
    return text;
  };
  await bench.paste(PLAN);
  await pick(bench, SHOP);
  await bench.score(95);
  await bench.button("Get a second opinion").click();
  assert.doesNotMatch(await copied(), /private words/);
  await bench.button("Include code").click();
  assert.deepEqual(await bench.page.locator("dialog[open] li").first().textContent(), "src/orders.ts");
  await assertAccessible(bench.page, "the files to share");
  await bench.button("Copy the request with these files").click();
  assert.match(await copied(), /1\| export function listOrders/);
  await bench.button(/^Leave out the code/).click();
  await bench.button("Get a second opinion").click();
  assert.doesNotMatch(await copied(), /private words/);
}, withTheOlderPicker);

journey("one click reads the folder again, also on the next visit", async (bench) => {
  const { page } = bench;
  // No test can work the browser's own picker, so it gives a folder of the origin's private file system.
  const write = (text) => page.evaluate(async (text) => {
    const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle("shop", { create: true });
    const file = await (await folder.getDirectoryHandle("src", { create: true })).getFileHandle("orders.ts", { create: true });
    const writer = await file.createWritable();
    await writer.write(text);
    await writer.close();
    globalThis.showDirectoryPicker = async () => folder;
  }, text);
  await bench.paste(PLAN);
  await write("function listOrders() {}");
  await bench.menu("Check against a project folder");
  await bench.score(95);
  await bench.stored("lisstOrders");

  await page.reload();
  await bench.score(100);
  await bench.button("Check against shop again").click();
  await bench.score(95);
  await write("function lisstOrders() {}");
  await bench.button("Read it again").click();
  await bench.score(100);
  await bench.sees("all found");
});
