// What all the JavaScript tests share: the repository's files, the built command, folders, and waiting.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));

/** In milliseconds. Only a test that fails waits this long, so it allows for a very busy machine. */
export const PATIENCE = 60_000;

export const pathOf = (name) => join(root, name);
export const read = (name) => readFileSync(pathOf(name), "utf8");
export const [SOUND, FLAWED, FAILING] = ["sound", "flawed", "failing"].map((name) => read(`samples/${name}.json`));

export const COMMAND = resolve(root, process.env.CARGO_TARGET_DIR ?? "target", "debug/planproof");

/** What the command says about `text`. */
export function reviewByCommand(text, ...options) {
  return JSON.parse(spawnSync(COMMAND, ["review", "-", "--format", "json", "--no-settings", ...options], { input: text }).stdout);
}

/** A new folder with `files` in it, given as `{ path: text or bytes }`. It is removed when the tests end. */
export function folderWith(files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "planproof-")));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true })).setMaxListeners(0);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** Waits until `holds` gives something true. `what` names it, or is a function that does, for the failure. */
export async function until(holds, what = String(holds)) {
  const deadline = Date.now() + PATIENCE;
  while (!(await holds())) {
    if (Date.now() > deadline) assert.fail(`Waited in vain: ${typeof what === "function" ? await what() : what}`);
    await setTimeout(50);
  }
}
