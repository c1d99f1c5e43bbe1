use crate::rules::prelude::*;
use crate::text::length;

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

static VAGUE: Phrases = Phrases::new(ideas::VAGUE);

/// A longer criterion goes on to say what it means.
const MOST_WORDS: usize = 12;

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    for entry in cx.plan.entries(Role::Criterion) {
        let Some(hit) = cx.first_in_entry(entry, &VAGUE) else { continue };
        if cx.plan.passages_in(entry).iter().any(gives_a_measure) || !rests_on(hit) {
            continue;
        }
        let criterion = hit.passage.text;
        let message = format!("The criterion {} cannot be measured.", quote(&criterion));
        let advice = format!("Replace {} with a number, or with what someone would see.", quote(&hit.text()));
        let span = hit.text().span();
        let is_asked_for = cx.plan.section(Topic::Criteria).is_some_and(|section| section.extent.contains(span));
        let fault = Fault::new(span, message, advice).about(quote(&shorten(&criterion, length::SUBJECT)));
        faults.push(fault.known_by(Identity::Name(criterion.to_string())).advisory_if(!is_asked_for));
    }
}

fn gives_a_measure(passage: &Passage<'_>) -> bool {
    let has_a_number_or_code = passage.is_code || passage.text.contains(|c: char| c.is_ascii_digit() || c == '`');
    has_a_number_or_code && passage.role != Role::Meta
}

/// Whether the vague word is all that its criterion has to go by.
fn rests_on(hit: &Hit<'_>) -> bool {
    // "Fails fast" and "a smooth curve" are terms, and no judgements.
    let is_a_term = hit.follows(1, &["fail", "fails"]) || hit.precedes(&["line", "curve"]);
    !is_a_term && hit.is_said() && word_count(&hit.passage.text) <= MOST_WORDS && hit.is_in_english()
}
