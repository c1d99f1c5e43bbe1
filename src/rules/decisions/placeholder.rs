use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    id: "placeholder",
    title: "No placeholder is left",
    severity: Severity::Major,
    section: "quality",
    lens: Lens::Product,
    what: "Text that stands in for content: `TBD`, `TODO:`, `[NEEDS CLARIFICATION]`, a template's `[FEATURE NAME]`. \
        Code, quoted text, logs, ideas for later and talk about placeholders are left alone.",
    why: "The agent will fill the gap with a guess, and you will have approved it.",
    failing: "- [ ] T001 Retry failed exports. Retry limit: TBD.",
    passing: "- [ ] T001 Retry failed exports 3 times, and remove the TODO comments.",
    remedy: "Replace the placeholders",
    phrases: &[&MARKERS, &PROMPTS],
    check,
    ..Rule::BASE
};

static MARKERS: Phrases = Phrases(&[
    "tbd",
    "tba",
    "tbc",
    "todo",
    "fixme",
    "xxx",
    "to be determined",
    "to be decided",
    "to be defined",
    "to be confirmed",
    "to be written",
    "to be filled*",
    "needs clarification",
    "lorem ipsum",
    "fill in later",
    "placeholder",
]);

/// What templates put between brackets.
static PROMPTS: Phrases =
    Phrases(&["insert", "describe", "fill in", "feature name", "brief description", "add details"]);

/// Words before and after a marker that make it the subject of the sentence.
const TALK_BEFORE: &[&str] = &[
    "no",
    "any",
    "all",
    "a",
    "the",
    "remove",
    "removes",
    "replace",
    "replaces",
    "find",
    "detect",
    "detects",
    "contain",
    "contains",
    "containing",
    "marked",
    "mark",
    "like",
    "without",
    "resolve",
    "show",
    "shows",
    "display",
    "displays",
    "zero",
];
const TALK_AFTER: &[&str] = &[
    "marker",
    "markers",
    "comment",
    "comments",
    "placeholder",
    "placeholders",
    "text",
    "label",
    "labels",
    "item",
    "items",
    "list",
    "lists",
    "app",
    "tag",
    "tags",
    "stub",
    "stubs",
    "entries",
    "state",
    "status",
    "column",
    "section",
    "sections",
];

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    let markers = cx.hits(&MARKERS).iter().filter(|hit| is_placeholder(hit));
    let prompts = cx.hits(&PROMPTS).iter().filter(|hit| is_bracketed(hit) && !hit.precedes(&["into"]));
    let is_whole = |hit: &Hit<'_>| hit.text().len() == hit.passage.text.len();
    for hit in markers
        .chain(prompts)
        .filter(|hit| hit.passage.role.is_live() && (hit.is_said() || is_whole(hit)))
        .take(MAX_ISSUES + 1)
    {
        let message = format!("{} has a placeholder: {}.", cx.speaker(hit.passage), hit.excerpt());
        let subject = cx.task_of(hit.passage).map_or_else(|| hit.excerpt(), Task::label);
        faults.push(
            Fault::new(hit.text().span(), message, "Write the real value or decision in its place.").about(subject),
        );
    }
}

fn is_bracketed(hit: &Hit<'_>) -> bool {
    let closing = hit.after().split_once(']');
    hit.before().ends_with('[')
        && closing.is_some_and(|(_, after)| !after.starts_with(['(', '[']))
        && hit.passage.role != Role::Files
}

fn is_placeholder(hit: &Hit<'_>) -> bool {
    let (before, after) = (hit.before().trim_end_matches([' ', '*']), hit.after().trim_start_matches('*'));
    let fills_a_slot =
        (before.is_empty() || before.ends_with([':', '：'])) && after.trim_matches([' ', '.']).is_empty();
    let names_markers = |text: &str| ["TODO", "FIXME", "laceholder"].iter().any(|word| text.contains(word));
    let is_in_a_list = !fills_a_slot
        && !before.ends_with([':', '：'])
        && (names_markers(before.rsplit('.').next().unwrap_or(before)) && !after.starts_with(':')
            || after.starts_with(',') && names_markers(after));
    let is_talk = is_in_a_list
        || hit.follows(2, TALK_BEFORE) && !before.ends_with([':', '：']) && !hit.follows(1, &["is", "are"])
        || hit.precedes(TALK_AFTER);
    let is_code_comment = before.ends_with(['/', '#']) || before.ends_with("/*") || before.ends_with("<!--");
    match hit.text().as_str() {
        _ if is_code_comment => false,
        // Also a state, a heading and the name of many an app.
        "TODO" | "FIXME" => {
            (after.starts_with(':') || after.starts_with(" - ") || fills_a_slot || is_bracketed(hit))
                && !is_talk
                && hit.passage.role != Role::Meta
        }
        "XXX" => fills_a_slot,
        "TBD" | "tbd" | "TBA" | "TBC" => !is_talk,
        word if word.eq_ignore_ascii_case("placeholder") => {
            is_bracketed(hit) || before.is_empty() && fills_a_slot && hit.passage.role == Role::Instruction
        }
        word if word.eq_ignore_ascii_case("needs clarification") => {
            !is_talk && (word.starts_with("NEEDS") || fills_a_slot)
        }
        word if word.eq_ignore_ascii_case("lorem ipsum") => before.is_empty(),
        word if word.contains(' ') => {
            !is_talk
                && !hit.follows(1, &["appear", "appears", "need", "needs", "have", "has"])
                && !hit.precedes(&["in", "by", "as", "from", "with", "to"])
        }
        _ => false,
    }
}
