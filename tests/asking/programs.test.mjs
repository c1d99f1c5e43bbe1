// What `--ask` does around any agent's command. `real-agents` has the commands themselves.
import assert from "node:assert/strict";
import { chmodSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { folderWith, until } from "../support.mjs";
import { ANSWER, PLAN, workplace } from "./stand-in.mjs";

/** A workplace whose only command is `name`. It notes how it was started, and then runs `script`. */
function withProgram(name, script, files) {
  const noting = `fs.writeFileSync(__dirname + "/noted", JSON.stringify({ pid: process.pid, folder: process.cwd(), files: fs.readdirSync("."), input: fs.readFileSync(0, "utf8") }));`;
  const programs = folderWith({ [name]: `#!${process.execPath}\nconst fs = require("fs");\n${noting}\n${script}` });
  chmodSync(join(programs, name), 0o755);
  const path = join(programs, "noted");
  return { ...workplace({ PATH: programs }, files), hasStarted: () => existsSync(path) && readFileSync(path).length > 0, noted: () => JSON.parse(readFileSync(path)) };
}

const printing = (...values) => values.map((value) => `console.log(${JSON.stringify(JSON.stringify(value))});`).join("");
const OUTPUTS = {
  claude: printing({ type: "result", is_error: false, structured_output: JSON.parse(ANSWER) }),
  codex: printing({ type: "item.completed", item: { type: "agent_message", text: ANSWER } }, { type: "turn.completed" }),
  gemini: printing({ response: `\`\`\`json\n${ANSWER}\`\`\`` }),
};

for (const [name, output] of Object.entries(OUTPUTS)) {
  test(`${name} runs in an empty folder that is removed, and gets no bare @`, async () => {
    const place = withProgram(name, output, { "plan.md": `${PLAN}\nSee @/etc/hosts.` });
    assert.equal((await place.review(`--ask ${name}`)).score, 85);
    const { folder, files, input } = place.noted();
    assert.deepEqual([files, existsSync(folder), input.includes("See \\@/etc/hosts")], [[], false, true]);
  });

  test(`${name} that fails, or prints nothing, gives no opinion`, async () => {
    for (const [script, cause] of [[`${output} console.error("Please log in."); process.exitCode = 1;`, /status 1.*Please log in/], ["", /without an answer/]]) {
      const { status, err } = await withProgram(name, script).run(`review plan.md --ask ${name}`);
      assert.equal(status, 2);
      assert.match(err, cause);
    }
  });
}

test("a command that hangs is ended by the time limit, and by Ctrl+C", async () => {
  for (const [options, expected] of [["--timeout 8", 2], ["--timeout 600", 130]]) {
    const place = withProgram("claude", "setInterval(() => {}, 1000);");
    const { child, ended } = place.start(`review plan.md --ask claude ${options}`);
    await until(place.hasStarted);
    if (expected === 130) child.kill("SIGINT");
    assert.equal((await ended).status, expected);
    assert.throws(() => process.kill(place.noted().pid, 0), /ESRCH/);
    assert.ok(!existsSync(place.noted().folder));
  }
});
