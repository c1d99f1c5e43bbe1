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
    applies: |cx| cx.plan.leaves().next().is_some(),
    check,
    ..Rule::BASE
};

/// A title with fewer words than this is bare.
const FEWEST_WORDS: usize = 9;
/// With this many words around them, the titles may only be the index of a plan that is told in prose.
const WORDS_OF_A_DESIGN: usize = 150;

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    let words_of_parent = |task: &Task<'_>| -> usize {
        let parent = task.parent.map(|parent| &cx.plan.tasks[parent]);
        let detail = parent.into_iter().flat_map(|parent| {
            cx.plan.passages_of(parent).take(50).filter(|passage| passage.text.span() != parent.title.span())
        });
        detail
            .filter(|passage| passage.role != Role::Meta)
            .take(4)
            .map(|passage| word_count(&passage.text[..passage.text.floor_char_boundary(200)]))
            .sum()
    };
    let is_bare = |&(task, words): &(&Task<'_>, usize)| {
        words < FEWEST_WORDS
            && words + words_of_parent(task) < FEWEST_WORDS
            && task.files.is_empty()
            && !task.title.contains('`')
    };
    let (tasks, bare) = (cx.plan.leaves().count(), cx.words_per_task().filter(is_bare).count());
    // A long list of short lines is normal where the spec files, which were not given, hold the detail.
    if bare * 4 < tasks * 3 || !cx.plan.expects.self_contained && tasks > 12 {
        return;
    }
    let around = cx.plan.passages.iter().filter(|passage| passage.task.is_none() && passage.role != Role::Meta);
    if around.map(|passage| word_count(&passage.text)).sum::<usize>() < WORDS_OF_A_DESIGN {
        let message = format!(
            "This is an outline, not yet a plan: its tasks are bare titles ({bare} of {tasks}), and little else is said."
        );
        faults.push(Fault::new(
            cx.plan.head,
            message,
            "Say for each task what changes, in which files, and how to check it.",
        ));
    }
}
