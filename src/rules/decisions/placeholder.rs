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

static MARKERS: Phrases = Phrases::new(&[
    "tbd", "tba", "tbc", "todo", "fixme", "xxx", "to be determined", "to be decided", "to be defined",
    "to be confirmed", "to be written", "to be filled*", "needs clarification", "lorem ipsum", "fill in later",
    "placeholder",
]);

/// What templates put between brackets.
static PROMPTS: Phrases =
    Phrases::new(&["insert", "describe", "fill in", "feature name", "brief description", "add details"]);

/// Words before and after a marker that make it the subject of the sentence.
const TALK_BEFORE: &[&str] = &[
    "no", "any", "all", "a", "the", "remove", "removes", "replace", "replaces", "find", "detect", "detects", "contain",
    "contains", "containing", "marked", "mark", "like", "without", "resolve", "show", "shows", "display", "displays",
    "zero",
];
const TALK_AFTER: &[&str] = &[
    "marker", "markers", "comment", "comments", "placeholder", "placeholders", "text", "label", "labels", "item",
    "items", "list", "lists", "app", "tag", "tags", "stub", "stubs", "entries", "state", "status", "column", "section",
    "sections",
];

const COLONS: [char; 2] = [':', '：'];

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    let markers = cx.hits(&MARKERS).iter().filter(|hit| is_placeholder(hit));
    // "[INSERT INTO …]" is SQL.
    let prompts = cx.hits(&PROMPTS).iter().filter(|hit| is_bracketed(hit) && !hit.precedes(&["into"]));
    for hit in markers.chain(prompts).filter(|hit| is_the_plans_own(hit)).take(MAX_ISSUES + 1) {
        let message = format!("{} has a placeholder: {}.", cx.speaker(hit.passage), hit.excerpt());
        let subject = cx.task_of(hit.passage).map_or_else(|| hit.excerpt(), Task::label);
        let advice = "Write the real value or decision in its place.";
        faults.push(Fault::new(hit.text().span(), message, advice).about(subject));
    }
}

/// A marker in code or in a quotation is only shown, unless it is all that a field holds.
fn is_the_plans_own(hit: &Hit<'_>) -> bool {
    let is_the_whole_value = hit.text().len() == hit.passage.text.len();
    hit.passage.role.is_live() && (hit.is_said() || is_the_whole_value)
}

fn is_placeholder(hit: &Hit<'_>) -> bool {
    let (before, after) = sides(hit);
    let is_in_a_code_comment = ["/", "#", "/*", "<!--"].iter().any(|opener| before.ends_with(opener));
    if is_in_a_code_comment {
        return false;
    }
    let marker = hit.text().as_str();
    match marker {
        // These are also a state, a heading and the name of many an app, so they need a further sign.
        "TODO" | "FIXME" => {
            let introduces_a_remark = after.starts_with(':') || after.starts_with(" - ");
            let is_marked = introduces_a_remark || fills_a_slot(hit) || is_bracketed(hit);
            return is_marked && !is_talked_about(hit) && hit.passage.role != Role::Meta;
        }
        "XXX" => return fills_a_slot(hit),
        "TBD" | "tbd" | "TBA" | "TBC" => return !is_talked_about(hit),
        _ => {}
    }
    match marker.to_ascii_lowercase().as_str() {
        "placeholder" => {
            let is_a_whole_order = before.is_empty() && fills_a_slot(hit) && hit.passage.role == Role::Instruction;
            is_bracketed(hit) || is_a_whole_order
        }
        "needs clarification" => !is_talked_about(hit) && (marker.starts_with("NEEDS") || fills_a_slot(hit)),
        "lorem ipsum" => before.is_empty(),
        // "The port has to be defined in config.toml" is an order, and leaves nothing open.
        to_be if to_be.starts_with("to be ") || to_be == "fill in later" => {
            let is_an_order = hit.follows(1, &["appear", "appears", "need", "needs", "have", "has"])
                || hit.precedes(&["in", "by", "as", "from", "with", "to"]);
            !is_talked_about(hit) && !is_an_order
        }
        _ => false,
    }
}

/// The text on either side of a marker, without the marks that make it bold.
fn sides<'a>(hit: &Hit<'a>) -> (&'a str, &'a str) {
    (hit.before().trim_end_matches([' ', '*']), hit.after().trim_start_matches('*'))
}

/// Whether the marker is all that stands on its line, or after a label: "Retry limit: TBD."
fn fills_a_slot(hit: &Hit<'_>) -> bool {
    let (before, after) = sides(hit);
    (before.is_empty() || before.ends_with(COLONS)) && after.trim_matches([' ', '.']).is_empty()
}

/// Whether the marker starts a remark in square brackets that is no Markdown link, and no part of a path.
fn is_bracketed(hit: &Hit<'_>) -> bool {
    let Some((_, after_bracket)) = hit.after().split_once(']') else { return false };
    let is_a_link = after_bracket.starts_with(['(', '[']);
    hit.before().ends_with('[') && !is_a_link && hit.passage.role != Role::Files
}

/// Whether the sentence is about such markers: "Remove all TODO comments".
fn is_talked_about(hit: &Hit<'_>) -> bool {
    if hit.precedes(TALK_AFTER) {
        return true;
    }
    let (before, _) = sides(hit);
    if before.ends_with(COLONS) || fills_a_slot(hit) {
        return false;
    }
    let is_an_object = hit.follows(2, TALK_BEFORE) && !hit.follows(1, &["is", "are"]);
    is_an_object || is_in_a_list_of_markers(hit)
}

/// "Search for TODO, FIXME and TBD"
fn is_in_a_list_of_markers(hit: &Hit<'_>) -> bool {
    let (before, after) = sides(hit);
    let names_a_marker = |text: &str| contains_any(text, &["TODO", "FIXME", "placeholder", "Placeholder"]);
    let sentence_so_far = before.rsplit('.').next().unwrap_or(before);
    let follows_another = names_a_marker(sentence_so_far) && !after.starts_with(':');
    let precedes_another = after.starts_with(',') && names_a_marker(after);
    follows_another || precedes_another
}
