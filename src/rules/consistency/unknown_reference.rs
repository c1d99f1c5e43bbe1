use rustc_hash::FxHashSet;

use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    id: "unknown-reference",
    title: "What the plan points to is there",
    severity: Severity::Minor,
    section: "completeness",
    what: "The text points to a task, a step, a phase or a section that the plan does not have. What it says of other \
        plans is left alone.",
    why: "Either a part was lost, or the plan was renumbered, and the agent will look in the wrong place.",
    failing: "### Task 1: Add the route

Page it as described in Task 7.

### Task 2: Add the paging",
    passing: "### Task 1: Add the route

Page it as described in Task 2.

### Task 2: Add the paging",
    remedy: "Correct the references",
    finds_absence: true,
    check,
    ..Rule::BASE
};

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    if cx.citations().is_empty() {
        return;
    }
    let known = Known::new(cx.plan);
    let stated = cx.plan.tasks.iter().flat_map(|task| &task.dependencies);
    let mut reported: FxHashSet<&str> =
        stated.filter(|link| link.target.is_none()).map(|link| link.written.as_str()).collect();
    for citation in cx.citations() {
        let hit = &citation.hit;
        let is_its_own_number = hit.before().trim_matches(['*', ' ', '_']).is_empty();
        if !hit.passage.role.is_live() || is_its_own_number || !known.lacks(citation) || is_of_another_plan(citation) {
            continue;
        }
        if reported.insert(citation.id.as_str()) {
            let word = if hit.text().span() == citation.id.span() {
                String::new()
            } else {
                format!("{} ", hit.text().trim_end_matches('s'))
            };
            let cited = word + &shorten(&citation.id, length::ID);
            let message = format!("{} points to {cited}, which the plan does not have.", cx.speaker(hit.passage));
            faults.push(
                Fault::new(citation.id.span(), message, "Correct the number, or add what is missing.")
                    .about_name(cited),
            );
        }
    }
}

struct Known<'p> {
    /// Each series of numbered headings and lines, such as `step`, with each of its numbers.
    numbers: FxHashSet<(String, &'p str)>,
    series: FxHashSet<String>,
}

impl<'p> Known<'p> {
    fn new(plan: &'p Plan<'_>) -> Self {
        let (mut numbers, mut all_series) = (FxHashSet::default(), FxHashSet::default());
        let numbered = plan.numbered.iter().map(|line| (line.series.to_lowercase(), line.number.as_str()));
        let tasks = plan.tasks.iter().filter_map(|task| task.id.as_deref());
        for (series, number) in numbered.chain(tasks.map(|id| ("id".to_owned(), id))) {
            // Task 2 is there if 2.1 or 2a is.
            let whole = number.split('.').next().unwrap_or(number).trim_end_matches(|c: char| c.is_ascii_lowercase());
            all_series.insert(series.clone());
            numbers.extend([(series.clone(), number), (series, whole)]);
        }
        Self { numbers, series: all_series }
    }

    /// Only a kind of thing that this plan numbers can be missing from it.
    fn lacks(&self, citation: &Citation<'_>) -> bool {
        let (hit, id) = (&citation.hit, citation.id.as_str());
        let has = |series: &str, number: &str| self.numbers.contains(&(series.to_owned(), number));
        let whole = id.split('.').next().unwrap_or(id).trim_end_matches(|c: char| c.is_ascii_lowercase());
        let lacks_in = |series: &str| self.series.contains(series) && !has(series, id) && !has(series, whole);
        let points_within = citation_goes_on(citation, &["above", "below"]);
        match citation.kind {
            Cited::Task if id.starts_with('T') => lacks_in("id"),
            // A number such as 03 is that of a file in a series.
            Cited::Task if id.starts_with('0') => false,
            Cited::Task => lacks_in("task") && !has("id", id),
            Cited::Step => {
                lacks_in("step") && !has("", id) && (points_within || hit.follows(1, &["see", "in", "from"]))
            }
            // A later phase is often one of a roadmap.
            Cited::Phase => lacks_in("phase") && (points_within || hit.follows(1, &["see"])),
            Cited::Section => points_within && self.series.contains("") && !has("", id),
            Cited::Story => false,
        }
    }
}

fn citation_goes_on(citation: &Citation<'_>, words: &[&str]) -> bool {
    is_one_of(first_word(citation.hit.after().trim_start().trim_start_matches(citation.id.as_str())), words)
}

fn is_of_another_plan(citation: &Citation<'_>) -> bool {
    const SIGNS: &[&str] = &[
        "plan", "spec", "story", "previous", "original", "earlier", "prior", ".md", "removed", "merged", "was ",
        "former", "pr #", "issue", "feature", "milestone", "backlog", "follow-up", "phase ", "renumber", "next ",
    ];
    let sentence = citation.hit.sentence().to_lowercase();
    let own_word = citation.hit.text().to_lowercase();
    SIGNS.iter().any(|sign| sign.trim() != own_word && sentence.contains(sign))
}
