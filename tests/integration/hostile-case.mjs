// Reviews one file with the built package, and prints what came of it. The arguments are its path and a rule to count.
import { readFileSync } from "node:fs";

const { review, htmlReport } = await import(new URL("../../build/package/index.js", import.meta.url));
const [path, rule] = process.argv.slice(2);
const plan = readFileSync(path);

try {
  const reviewed = await review(plan);
  const found = [...reviewed.issues, ...reviewed.notes].filter((issue) => issue.rule === rule).length;
  const isReportWhole = (await htmlReport(plan)).endsWith("</html>");
  console.log(JSON.stringify({ found, tasks: reviewed.plan.tasks.length, isReportWhole }));
} catch ({ kind, message }) {
  console.log(JSON.stringify({ kind, message }));
}
