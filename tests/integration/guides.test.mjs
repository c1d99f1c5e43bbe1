// The commands of each guide, run in a copy of the sample shop. What a guide shows of their output has to be there.
import assert from "node:assert/strict";
import { cpSync, readdirSync } from "node:fs";
import { test } from "node:test";

import { examples, folderWith, pathOf, shell } from "./support.mjs";

for (const guide of readdirSync(pathOf("docs/guides"))) {
  test(guide, () => {
    const shop = folderWith();
    cpSync(pathOf("samples/shop"), shop, { recursive: true });
    shell(shop, "git init -q");
    const steps = examples(`guides/${guide}`, "console").join("").split(/^\$ /m).slice(1);
    assert.ok(steps.length > 0);
    for (const step of steps) {
      const [command, ...shown] = step.trimEnd().split("\n");
      // Status 1 is a verdict, and 2 an error.
      const output = shell(shop, `(${command}) 2>&1; test $? -le 1`, { env: { XDG_STATE_HOME: folderWith() } });
      for (const line of shown.filter((line) => line !== "…")) assert.ok(output.includes(line.trim()), `${command}\n${line}\n${output}`);
    }
  });
}
