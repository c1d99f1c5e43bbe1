use rustc_hash::FxHashMap;

use super::has_its_project;
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    id: "line-out-of-range",
    title: "Lines that the plan points to exist",
    severity: Severity::Minor,
    section: "completeness",
    what: "With a project given, the plan points to a line past the end of a file, as in `src/a.rs:900`. A file that \
        an earlier task changes is left alone.",
    why: "The plan was written for another version of the file, or for another file.",
    failing: "- [ ] T001 Update src/orders.ts:90 to take a limit\n--- project/src/orders.ts ---\nconst limit = 50;",
    passing: "- [ ] T001 Update src/orders.ts:1 to take a limit\n--- project/src/orders.ts ---\nconst limit = 50;",
    remedy: "Correct the line numbers",
    applies: has_its_project,
    check,
    ..Rule::BASE
};

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    let mut first_task_with = FxHashMap::default();
    for mention in cx.paths() {
        let first = mention.task.map(|task| *first_task_with.entry(mention.name()).or_insert(task));
        let Some(number) = mention.line.filter(|_| first == mention.task && !cx.is_finished(mention.task)) else {
            continue;
        };
        let Some(file) = cx.project().file(&normalise(&mention.path)) else { continue };
        let (Ok(line), Some(length)) = (number.parse::<usize>(), cx.project().count(Question::Length(&file))) else {
            continue;
        };
        // The line after the last is where one appends.
        if line > length + 1 {
            let (subject, file) = (cx.task_or_plan(mention.task), shorten(&file, length::NAME));
            let message = format!("{subject} points to line {line} of {file}, which has {}.", count(length, "line"));
            faults.push(
                Fault::new(number.span(), message, "Name the function, or correct the number.")
                    .about_name(format!("{file}:{line}")),
            );
        }
    }
}
