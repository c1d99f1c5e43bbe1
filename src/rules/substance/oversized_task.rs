use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    id: "oversized-task",
    title: "Each task fits one sitting",
    severity: Severity::Note,
    section: "quality",
    what: "A task without subtasks lists more than 15 files, or has more than 600 words of instructions.",
    why: "An agent loses the thread of a long task, and a reviewer cannot follow its diff.",
    failing: r#"{"tasks": [{"id": "A-1", "title": "Rename Order to Purchase", "files": [
  "a.rs", "b.rs", "c.rs", "d.rs", "e.rs", "f.rs", "g.rs", "h.rs",
  "i.rs", "j.rs", "k.rs", "l.rs", "m.rs", "n.rs", "o.rs", "p.rs"]}]}"#,
    passing: r#"{"tasks": [{"id": "A-1", "title": "Rename Order to Purchase", "files": [
  "a.rs", "b.rs", "c.rs"]}]}"#,
    remedy: "Split the large tasks",
    applies: |cx| !cx.plan.tasks.is_empty(),
    check,
    ..Rule::BASE
};

const MOST_FILES: usize = 15;
const MOST_WORDS: usize = 600;

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    for task in cx.plan.leaves() {
        let (files, words) = (task.listed_files(), words_if_long(cx.plan, task));
        let size = if files > MOST_FILES {
            format!("touches {files} files")
        } else if words > MOST_WORDS {
            format!("has {words} words of instructions")
        } else {
            continue;
        };
        let message = format!("{} {size}.", task.subject());
        faults.push(Fault::at_task(task, message, "Split it into steps that can each be checked."));
    }
}

/// A word and its space take two bytes at least, so most tasks need no counting.
fn words_if_long(plan: &Plan<'_>, task: &Task<'_>) -> usize {
    let bytes: usize = plan.orders_of(task).map(|passage| passage.text.len()).sum();
    if bytes <= 2 * MOST_WORDS {
        return 0;
    }
    plan.orders_of(task).map(|passage| word_count(&passage.text)).sum()
}
