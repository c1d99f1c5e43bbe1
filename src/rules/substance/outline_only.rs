use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    id: "outline-only",
    title: "The plan is more than a list of titles",
    severity: Severity::Critical,
    section: "completeness",
    what: "Nearly every task is a bare title of a few words that names no file or piece of code, and little else is \
        said.",
    why: "There is nothing here to approve: every real decision is still to be made.",
    failing: "- [ ] T001 Add the export
- [ ] T002 Write the tests",
    passing: "- [ ] T001 Add GET /orders.csv to src/routes.rs, streaming one row per order",
    remedy: "Turn the outline into a plan",
    finds_absence: true,
    applies: |cx| cx.plan.leaves().next().is_some() && !cx.plan.expects.bare_titles,
    check,
    ..Rule::BASE
};

/// A title with fewer words than this is bare.
const FEWEST_WORDS: usize = 9;
/// With this many words around them, the titles may only be the index of a plan that is told in prose.
const WORDS_OF_A_DESIGN: usize = 150;
/// More short lines than this are normal where the spec files, which were not given, hold the detail.
const TASKS_OF_A_LONG_LIST: usize = 12;

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    let tasks = cx.plan.leaves().count();
    let bare = cx.words_per_task().filter(|&(task, words)| is_bare(cx.plan, task, words)).count();
    let is_mostly_bare = bare * 4 >= tasks * 3;
    let leans_on_spec_files = !cx.plan.expects.self_contained && tasks > TASKS_OF_A_LONG_LIST;
    if !is_mostly_bare || leans_on_spec_files {
        return;
    }
    let around = cx.plan.passages.iter().filter(|passage| passage.task.is_none() && passage.role != Role::Meta);
    if around.map(|passage| word_count(&passage.text)).sum::<usize>() < WORDS_OF_A_DESIGN {
        let finding = format!("its tasks are bare titles ({bare} of {tasks}), and little else is said");
        let advice = "Say for each task what changes, in which files, and how to check it.";
        faults.push(Fault::of_plan(cx.plan.head, format!("This is an outline, not yet a plan: {finding}."), advice));
    }
}

fn is_bare(plan: &Plan<'_>, task: &Task<'_>, words: usize) -> bool {
    let names_something = !task.files.is_empty() || task.title.contains('`');
    if names_something || words >= FEWEST_WORDS {
        return false;
    }
    let inherited = task.parent.map_or(0, |parent| words_of_detail(plan, &plan.tasks[parent]));
    words + inherited < FEWEST_WORDS
}

/// What a parent says beyond its title. Each of its subtasks asks, so only the start is counted.
fn words_of_detail(plan: &Plan<'_>, parent: &Task<'_>) -> usize {
    const MOST_LOOKED_AT: usize = 50;
    const MOST_COUNTED: usize = 4;
    const MOST_BYTES: usize = 200;
    let is_detail = |passage: &&Passage<'_>| passage.role != Role::Meta && passage.text.span() != parent.title.span();
    let details = plan.passages_of(parent).take(MOST_LOOKED_AT).filter(is_detail).take(MOST_COUNTED);
    details.map(|passage| word_count(start_of(&passage.text, MOST_BYTES))).sum()
}
