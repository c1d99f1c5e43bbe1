use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    id: "unmeasurable-criterion",
    title: "Success criteria can be measured",
    severity: Severity::Minor,
    section: "quality",
    lens: Lens::Product,
    what: "A criterion rests on a word such as \"fast\", \"intuitive\" or \"properly\", and gives no number or \
        piece of code to go by. Outside the success criteria of the CodeRef template it is a note.",
    why: "Nobody can say that it was missed, so it will be reported as met.",
    failing: r#"{"UNIVERSAL_PLANNING_STRUCTURE": {
  "8_success_criteria": ["The export is fast"]}}"#,
    passing: r#"{"UNIVERSAL_PLANNING_STRUCTURE": {
  "8_success_criteria": ["10,000 orders export in under 2 seconds"]}}"#,
    remedy: "Make the criteria measurable",
    phrases: &[&VAGUE],
    applies: |cx| cx.is_english && cx.plan.entries(Role::Criterion).next().is_some(),
    check,
    ..Rule::BASE
};

static VAGUE: Phrases = Phrases(&[
    "fast",
    "faster",
    "quickly",
    "intuitive",
    "user-friendly",
    "user friendly",
    "easy to",
    "smooth",
    "smoothly",
    "seamless*",
    "robust",
    "performant",
    "efficient",
    "efficiently",
    "acceptable",
    "reasonable",
    "good",
    "better",
    "improved",
    "professional",
    "polished",
    "maintainable",
    "readable",
    "scalable",
    "works well",
    "work well",
    "works correctly",
    "work correctly",
    "works properly",
    "work properly",
    "works as expected",
    "work as expected",
    "high quality",
    "high-quality",
    "feels",
]);

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    let hits = cx.hits(&VAGUE);
    for entry in cx.plan.entries(Role::Criterion) {
        let Some(hit) = hits
            .get(hits.partition_point(|hit| hit.index < entry.passages.start))
            .filter(|hit| hit.index < entry.passages.end)
        else {
            continue;
        };
        let is_measured = cx.plan.passages[entry.passages.clone()].iter().any(|passage| {
            passage.role != Role::Meta
                && (passage.text.contains(|c: char| c.is_ascii_digit())
                    || passage.is_code
                    || passage.text.contains('`'))
        });
        // A long criterion goes on to say what it means.
        if is_measured
            || !hit.is_said()
            || word_count(&hit.passage.text) > 12
            || hit.follows(1, &["fail", "fails"])
            || hit.precedes(&["line", "curve"])
            || !hit.is_in_english()
        {
            continue;
        }
        let message = format!("The criterion {} cannot be measured.", quote(&hit.passage.text));
        let advice = format!("Replace {} with a number, or with what someone would see.", quote(&hit.text()));
        let is_asked_for =
            cx.plan.section(Section::CRITERIA).is_some_and(|section| section.extent.contains(hit.text().span()));
        faults.push(
            Fault::new(hit.text().span(), message, advice)
                .about(quote(&shorten(&hit.passage.text, 40)))
                .advisory_if(!is_asked_for),
        );
    }
}
