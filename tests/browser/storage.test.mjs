// Work is kept: across reloads, revisions, tabs, links and reports.
import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { deflateRawSync } from "node:zlib";

import { FAILING, FLAWED, SOUND, journeys, pathOf, read } from "./support.mjs";

const journey = journeys();

async function edit(bench, issue, text) {
  await bench.button(issue).click();
  await bench.page.keyboard.type(text);
}

const rows = (page) => page.locator("dialog tbody tr .name").allInnerTexts();

journey("work survives a reload, and Forget everything leaves nothing", async (bench) => {
  await bench.paste(FLAWED);
  await edit(bench, /has a placeholder/, "five hundred");
  await bench.stored("five hundred");
  await bench.page.reload();
  await bench.score(83);
  await bench.menu("Forget everything");
  await bench.button("Delete it all").click();
  await bench.sees("is forgotten");
  await bench.page.reload();
  await bench.sees("Is this plan ready");
  assert.equal(await bench.storage(), "");
});

journey("a new draft is the next revision; keystrokes make none, and are never lost to a drop", async (bench) => {
  const { page } = bench;
  await bench.paste(FLAWED);
  await edit(bench, /has a placeholder/, "500");
  await bench.score(83);
  await bench.button("History").click();
  await page.locator(".revisions li").first().waitFor();
  assert.equal(await page.locator(".revisions li").count(), 1);
  await bench.button("Review").click();

  await bench.drop({ "plan.json": SOUND.replace("order-export", "order-export-draft") });
  await bench.sees("Revision 3: 83 → 100. Issues fixed: 4. New issues: 0.");
  await bench.button("History").click();
  await bench.sees("Issues fixed (4)");
  await page.getByRole("img", { name: "Score trend: 78, 83, 100" }).waitFor();
  await page.getByLabel("Earlier revision").selectOption({ label: "Revision 1" });
  await bench.sees("Issues fixed (5)");
  await bench.button("Restore").nth(1).click();
  await page.getByRole("img", { name: "Score trend: 78, 83, 100, 83" }).waitFor();
  assert.equal(await bench.text(), FLAWED.replace("TBD", "500"));
});

journey("clearing the editor before a paste loses nothing, and a pasted draft is not left selected", async (bench) => {
  const { keyboard } = bench.page;
  await bench.paste(FLAWED);
  await edit(bench, /has a placeholder/, "500");
  await bench.score(83);
  await keyboard.press("ControlOrMeta+a");
  await keyboard.press("Delete");
  await bench.sees("Is this plan ready");
  await bench.paste(FAILING);
  await bench.score(26);
  await bench.button("Plans").click();
  await bench.button("order-export-draft").click();
  await bench.score(83);

  await bench.paste(FLAWED);
  await bench.score(78);
  await keyboard.type(" ");
  assert.equal(await bench.text(), ` ${FLAWED}`);
});

journey("the reason for ignoring an issue stays with its own plan", async (bench) => {
  await bench.paste(FLAWED);
  await bench.button("placeholder").click();
  await bench.page.getByLabel("Reason to ignore this issue").fill("a private remark");
  await bench.button("Ignore this issue").click();
  await bench.score(83);
  await bench.paste(FAILING);
  await bench.score(26);
  assert.doesNotMatch((await bench.report()).text, /a private remark/);
});

journey("several files give a sortable overview, from which each opens", async (bench) => {
  const { page } = bench;
  await bench.drop({ "a.json": SOUND, "b.json": FAILING, "c.json": FLAWED, "d.yaml": "goal: Export: as CSV\ntasks:\n  - Add it\n" });
  await page.locator("dialog tbody tr").nth(3).waitFor();
  await bench.button("Score").click();
  await page.locator("[aria-sort=ascending]").waitFor();
  assert.deepEqual(await rows(page), ["d.yaml", "saved-searches", "order-export-draft", "order-export"]);
  await bench.button("Delete").first().dblclick();
  await bench.sees("Recently deleted (1)");
  assert.equal((await rows(page)).length, 3);
  await bench.button("Undo").click();
  await page.locator("dialog tbody tr").nth(3).waitFor();
  await bench.button("saved-searches").click();
  await bench.score(26);
});

journey("two tabs do not overwrite each other", async (first) => {
  await first.paste(FLAWED);
  await first.stored("Batch size");
  await first.settled();
  const second = await first.anotherTab();
  await second.score(78);
  await edit(first, /has a placeholder/, "from the first");
  await first.stored("from the first");
  await edit(second, /has a placeholder/, "from the second");
  await second.sees("also changed in another tab");
  await second.stored("from the second");
  for (const [tab, words] of [[first, /from the first/], [second, /from the second/]]) {
    await tab.page.reload();
    assert.match(await tab.text(), words);
  }
});

journey("the list of plans follows a drop", async (bench) => {
  await bench.paste(FLAWED);
  await bench.button("Plans").click();
  await bench.button("order-export-draft").waitFor();
  await bench.drop({ "other.json": FAILING }, "dialog");
  await bench.button("saved-searches").waitFor();
});

journey("History splits a plan, and joins it again", async (bench) => {
  await bench.paste(FLAWED);
  await bench.score(78);
  await bench.paste(SOUND);
  await bench.score(100);
  await bench.button("History").click();
  await bench.button("Split off from here").click();
  await bench.sees("This is now a plan of its own");
  await bench.button("History").click();
  await bench.page.getByText("Is this a later draft of another plan?").click();
  await bench.button("Join them").click();
  await bench.sees("It is now the latest draft");
  await bench.button("History").click();
  await bench.page.getByRole("img", { name: "Score trend: 78, 100" }).waitFor();
});

journey(
  "storage is asked to persist, and saving goes on after a lost connection and after another tab's upgrade",
  async (bench) => {
    const { page } = bench;
    await bench.paste(FLAWED);
    await bench.stored("Batch size");
    await page.waitForFunction(() => globalThis.wasAskedToPersist);
    await page.evaluate(() => globalThis.connections.forEach((connection) => connection.close()));
    await edit(bench, /has a placeholder/, "after the loss");
    await bench.stored("after the loss");
    await page.evaluate(() => new Promise((resolve) => (indexedDB.open("planproof", 7).onsuccess = resolve)));
    await page.keyboard.type(" and the upgrade");
    await bench.stored("and the upgrade");
  },
  {
    initScript: () => {
      navigator.storage.persist = async () => (globalThis.wasAskedToPersist = true);
      globalThis.connections = [];
      const open = IDBFactory.prototype.open;
      IDBFactory.prototype.open = function (...args) {
        const request = open.apply(this, args);
        request.addEventListener("success", () => globalThis.connections.push(request.result));
        return request;
      };
    },
  },
);

journey("a database without the store of test projects gets it", async (bench, context) => {
  const other = await context.newPage();
  const blank = `${bench.site.url}blank.html`;
  await other.route(blank, (route) => route.fulfill({ contentType: "text/html", body: '<link rel="icon" href="data:,">' }));
  await other.goto(blank);
  await bench.page.close();
  await other.evaluate(async () => {
    await new Promise((resolve) => (indexedDB.deleteDatabase("planproof").onsuccess = resolve));
    const request = indexedDB.open("planproof", 1);
    request.onupgradeneeded = () => ["records", "texts"].forEach((store) => request.result.createObjectStore(store));
    await new Promise((resolve) => (request.onsuccess = resolve));
    request.result.close();
  });
  const tab = await bench.anotherTab();
  await tab.paste(FLAWED);
  await tab.score(78);
  await tab.stored("Batch size");
});

const failures = {
  blocked: () => Object.defineProperty(globalThis, "indexedDB", { value: { open: () => { throw new DOMException("denied", "SecurityError"); } } }),
  full: () => (IDBObjectStore.prototype.put = () => { throw new DOMException("full", "QuotaExceededError"); }),
};
for (const [state, initScript] of Object.entries(failures)) {
  journey(
    `with storage ${state}, the page says so and keeps working`,
    async (bench) => {
      await bench.paste(FLAWED);
      await bench.sees("storage is full or blocked");
      await bench.drop({ "other.json": FAILING });
      await bench.score(26);
      await bench.button("Plans").click();
      await bench.button("order-export-draft").click();
      await bench.score(78);
    },
    { initScript },
  );
}

journey("a share link holds the plan and its settings, masks secrets, and is sent nowhere", async (bench) => {
  await bench.drop({ "plan.json": FLAWED.replace("TBD", "password=q7Lm2Zr9Xw4p"), "planproof.toml": "approval_mark = 95" });
  await bench.score(73);
  await bench.menu("Make a share link");
  const link = await bench.page.locator("dialog textarea").inputValue();
  assert.equal(bench.page.url(), bench.site.url);
  const reader = await bench.anotherTab(link);
  await reader.sees("Redacted copy");
  await reader.score(73);
  await reader.sees("The approval mark is 95");
  assert.match(await reader.text(), /password=MASKEDxxxxxx/);
  assert.equal(reader.page.url(), bench.site.url);
  assert.ok(bench.site.requests.every((request) => /^GET \/tools\/planproof\/[\w.-]*(\?v=\w+)?$/.test(request)));
});

journey("the one-file page works from disk with the network off, and offers the report in place of a link", async (served, context) => {
  await context.setOffline(true);
  const bench = await served.anotherTab(pathToFileURL(pathOf("dist/planproof.html")).href);
  await bench.drop({ "plan.json": FLAWED });
  await bench.score(78);
  await bench.menu("Make a share link");
  await bench.sees(/opened from disk.*Send the HTML report instead/);
  assert.equal((await bench.report()).name, "plan-review.html");
});

journey("a damaged link and one that unpacks too large are refused", async (bench) => {
  const bomb = deflateRawSync(Buffer.alloc(200_000_000, "a")).toString("base64url");
  await (await bench.anotherTab(`${bench.site.url}#plan=${bomb}`)).sees("more than the limit of 32 MB");
  await (await bench.anotherTab(`${bench.site.url}#plan=${bomb.slice(0, 40)}`)).sees("damaged or cut short");
});

journey("a report dropped on the page reopens its plan, labelled if secrets were masked", async (bench) => {
  await bench.paste(FLAWED.replace("TBD", "password=q7Lm2Zr9Xw4p"));
  await bench.score(73);
  const report = await bench.report();
  assert.doesNotMatch(report.text, /q7Lm/);
  await bench.drop({ [report.name]: report.bytes });
  await bench.sees("Redacted copy");
  await bench.score(73);
});

journey("a link in format 1 still opens", async (bench) => {
  const reader = await bench.anotherTab(bench.site.url + read("tests/fixtures/saved/link-v1.txt").trim());
  await reader.sees("The approval mark is 85");
  assert.equal(await reader.text(), read("tests/fixtures/ralph.json"));
});

journey("browser storage in format 1 still opens", async (bench) => {
  await bench.page.evaluate(async (stores) => {
    const database = await new Promise((resolve) => (indexedDB.open("planproof").onsuccess = (event) => resolve(event.target.result)));
    const transaction = database.transaction(Object.keys(stores), "readwrite");
    for (const [store, entries] of Object.entries(stores)) {
      for (const [key, value] of Object.entries(entries)) transaction.objectStore(store).put(JSON.stringify(value), key);
    }
    await new Promise((resolve) => (transaction.oncomplete = resolve));
  }, JSON.parse(read("tests/fixtures/saved/storage-v1.json")));
  const tab = await bench.anotherTab();
  await tab.sees("The approval mark is 85");
  await tab.button("History").click();
  await tab.sees("Tasks changed (1)");
  await tab.button("Tests").click();
  await tab.sees("No orders in the range");
  await tab.button("Suite").click();
  await tab.sees("Export an empty account");
  await tab.menu("Test projects");
  await tab.sees("Suite 1 of requirement 2");
});
