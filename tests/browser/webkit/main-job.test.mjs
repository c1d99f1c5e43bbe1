// The main job again, in WebKitGTK, through its WebDriver. It needs a display.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { test } from "node:test";

import { doTheMainJob } from "../main-job.mjs";
import { serve, until } from "../support.mjs";

async function freePort() {
  const { url, close } = await serve();
  close();
  return new URL(url).port;
}

test("in WebKit: a sample, a drop, an edit, a reload, a second draft and a report", async (t) => {
  const [site, port] = [await serve(), await freePort()];
  const webDriver = spawn("WebKitWebDriver", ["--host=127.0.0.1", `--port=${port}`], { stdio: "ignore" });
  const call = async (path, body, method = "POST") => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: body && JSON.stringify(body) });
    const { value } = await response.json();
    assert.ok(response.ok, `${path}: ${JSON.stringify(value)}`);
    return value;
  };
  let session;
  t.after(async () => {
    if (session) await call(session, undefined, "DELETE");
    webDriver.kill();
    site.close();
  });
  await until(() => call("/status", undefined, "GET").catch(() => false), "WebKitWebDriver to listen");
  session = `/session/${(await call("/session", { capabilities: {} })).sessionId}`;
  await call(`${session}/window/rect`, { width: 1360, height: 860 });

  const find = async (selector) => Object.values(await call(`${session}/element`, { using: "css selector", value: selector }))[0];
  const press = (value) => [{ type: "keyDown", value }, { type: "keyUp", value }];
  const driver = {
    goto: (url) => call(`${session}/url`, { url }),
    evaluate: (run, ...args) => call(`${session}/execute/sync`, { script: `return (${run})(...arguments)`, args }),
    click: async (selector) => call(`${session}/element/${await find(selector)}/click`, {}),
    type: (text) => call(`${session}/actions`, { actions: [{ type: "key", id: "keys", actions: [...text].flatMap(press) }] }),
  };
  await doTheMainJob(driver, site);
});
