use rustc_hash::FxHashMap;

use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    id: "tracker-mismatch",
    title: "The tracker and the states agree with the plan",
    severity: Severity::Note,
    section: "completeness",
    what: "A checklist that repeats the numbered sections gives their numbers to other work, or the plan gives itself \
        one status at the top and another at the end.",
    why: "The agent ticks off one thing and does another, or takes finished work for open.",
    failing: "# Export plan

**Status:** Done

## Tasks

- [ ] Add the route

## Notes

**Status:** Ready to start",
    passing: "# Export plan

**Status:** Ready to start

## Tasks

- [ ] Add the route",
    remedy: "Bring the tracker up to date",
    applies: |cx| cx.plan.syntax == Syntax::Markdown,
    check,
    ..Rule::BASE
};

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    check_status(cx, faults);
    let dotted = || cx.plan.numbered.iter().filter(|line| line.number.contains('.'));
    let sections: FxHashMap<&str, &Numbered<'_>> =
        dotted().rev().filter(|line| line.is_a_heading).map(|line| (line.number.as_str(), line)).collect();
    let pairs: Vec<(&Numbered<'_>, &Numbered<'_>)> = dotted()
        .filter(|line| !line.is_a_heading)
        .filter_map(|line| Some((line, *sections.get(line.number.as_str())?)))
        .collect();
    let gist = |line: &Numbered<'_>| Gist::of(start_of(&line.title, 200));
    let (agreeing, differing): (Vec<_>, Vec<_>) =
        pairs.into_iter().partition(|(entry, section)| gist(section).share_in(&gist(entry)) >= 34);
    // Unless several agree, the two only happen to have the same numbers.
    if let (Some((entry, section)), 2..) = (differing.first(), agreeing.len()) {
        let (number, listed, headed) =
            (entry.number.as_str(), quote_plainly(&entry.title), quote_plainly(&section.title));
        let message = format!("In the tracker {number} is {listed}, and in the plan it is {headed}.");
        let fault =
            Fault::new(entry.number.span(), message, "Give the tracker the numbers and the titles of the sections.");
        faults.push(fault.about_name("tracker").related_to(section.number.span()));
    }
}

fn check_status(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    const NEAR_AN_END: usize = 6;
    let passages = &cx.plan.passages;
    let is_a_status =
        |passage: &&Passage<'_>| passage.task.is_none() && passage.text.trim_start_matches('*').starts_with("Status");
    let first = passages.iter().take(NEAR_AN_END).find(is_a_status);
    let last = passages.iter().rev().take(NEAR_AN_END).find(is_a_status);
    let is_done = |passage: &Passage<'_>| {
        Words::new(start_of(&passage.text, 100)).affirms(&["done", "complete", "completed", "implemented"])
    };
    let is_to_start = |passage: &Passage<'_>| {
        Words::new(start_of(&passage.text, 100))
            .has(&["ready for implementation", "ready to start", "draft", "not started"])
    };
    if let (Some(first), Some(last)) = (first, last)
        && is_done(first) != is_done(last)
        && (is_to_start(first) && !is_done(first) || is_to_start(last) && !is_done(last))
    {
        let message =
            format!("The plan starts with {} and ends with {}.", quote_plainly(&first.text), quote_plainly(&last.text));
        faults.push(
            Fault::new(last.text.span(), message, "Keep one status.")
                .about_name("status")
                .related_to(first.text.span()),
        );
    }
}
