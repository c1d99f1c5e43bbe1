// The main job, for a browser that Playwright cannot drive. `driver` has goto, evaluate, click and type.
import { FAILING, FLAWED, SOUND, until } from "./support.mjs";

function drop(name, text) {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  const event = new Event("drop", { bubbles: true, cancelable: true });
  document.body.dispatchEvent(Object.assign(event, { dataTransfer }));
}

function catchTheNextDownload() {
  URL.createObjectURL = (blob) => {
    blob.text().then((text) => (globalThis.downloaded = text));
    return "#";
  };
}

export async function doTheMainJob(driver, site) {
  const endOfPage = () => driver.evaluate(() => document.body.innerText.slice(-600));
  const untilInPage = (holds, ...values) =>
    until(() => driver.evaluate(holds, ...values), async () => `${holds} ${values}: ${await endOfPage()}`);
  const sees = (selector, words) => untilInPage((selector, words) => document.querySelector(selector)?.textContent.includes(words), selector, words);
  const score = (expected) => sees(".review:not(.stale) .dial", `${expected}/100`);

  await driver.goto(site.url);
  await sees(".sample", "Text");
  await driver.click(".sample");
  await sees(".review .issues", "DROP TABLE");

  await driver.evaluate(drop, "plan.json", FLAWED);
  await score(78);
  await driver.click(".issue-text");
  await driver.type("DB-001");
  await score(88);

  await untilInPage(() => window.dispatchEvent(new Event("beforeunload", { cancelable: true })));
  await driver.goto(`${site.url}?again`);
  await score(88);

  await driver.evaluate(drop, "plan.json", SOUND);
  await score(100);
  await sees(".changes", "88 → 100");

  await driver.evaluate(catchTheNextDownload);
  await driver.click(".toolbar .primary");
  await untilInPage(() => globalThis.downloaded?.endsWith("</html>"));
  const report = await driver.evaluate(() => globalThis.downloaded);
  await driver.evaluate(drop, "other.json", FAILING);
  await score(26);
  await driver.evaluate(drop, "review.html", report);
  await score(100);
}
