use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    id: "oversized-task",
    title: "Each task fits one sitting",
    severity: Severity::Minor,
    section: "quality",
    what: "A task without subtasks lists more than 15 files, or has more than 600 words of instructions.",
    why: "An agent loses the thread of a long task, and a reviewer cannot follow its diff.",
    failing: r#"{"tasks": [{"id": "A-1", "title": "Rename Order to Purchase", "files": [
  "a.rs", "b.rs", "c.rs", "d.rs", "e.rs", "f.rs", "g.rs", "h.rs", "i.rs", "j.rs", "k.rs", "l.rs", "m.rs", "n.rs", "o.rs", "p.rs"]}]}"#,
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
        let files = task.files.iter().filter(|file| file.is_listed).count();
        let instructions =
            || cx.plan.passages_of(task).filter(|passage| passage.role == Role::Instruction && !passage.is_code);
        let could_be_long = instructions().map(|passage| passage.text.len()).sum::<usize>() > 2 * MOST_WORDS;
        let words = if could_be_long { instructions().map(|passage| word_count(&passage.text)).sum() } else { 0 };
        let size = match (files > MOST_FILES, words > MOST_WORDS) {
            (true, _) => format!("touches {files} files"),
            (_, true) => format!("has {words} words of instructions"),
            _ => continue,
        };
        faults.push(Fault::at_task(
            task,
            format!("{} {size}.", task.subject()),
            "Split it into steps that can each be checked.",
        ));
    }
}
