//! The names from the code that a plan's tasks were to create.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::{Case, Finding};
use crate::rules::work::NAME_NOT_CREATED;
use crate::rules::{Context, Definition, Fault, Purpose, identifiers_in};
use crate::source::Text;
use crate::text::{Words, is_one_of, length, list, sentences, shorten};

const MAKING: &[&str] = &["create", "add", "implement", "write", "define", "build", "introduce"];
const KINDS: &[&str] = &[
    "function", "method", "class", "struct", "enum", "interface", "type", "trait", "component", "hook", "helper",
    "service", "model", "test",
];

/// Those that its prose orders, and those that its code defines. One that is not new may be there already.
pub(super) fn find<'a>(cx: &Context<'a>) -> Vec<Definition<'a>> {
    let mut made = Vec::new();
    for passage in cx.plan.passages.iter().filter(|passage| passage.role.is_live() && !passage.is_code) {
        let Some(task) = passage.task else { continue };
        for sentence in sentences(&passage.text).into_iter().map(|range| &passage.text.as_str()[range]) {
            made.extend(ordered_in(sentence).map(|name| Definition {
                name: passage.text.part(name),
                task,
                is_new: true,
            }));
        }
    }
    // A test's names are looked for as tests, and a sample's are not to be made at all.
    let is_written = |definition: &&Definition<'_>| {
        let listings = cx.listings();
        let last_begun = listings.partition_point(|one| one.code.span().start() <= definition.name.span().start());
        let around = listings[..last_begun].last().filter(|one| one.code.span().contains(definition.name.span()));
        around.is_none_or(|listing| listing.purpose == Purpose::Written)
    };
    made.extend(cx.definitions().iter().filter(is_written));
    made
}

/// "Add the function `read_rows`", "Implement CouponService in coupons.py"
fn ordered_in(sentence: &str) -> Option<&str> {
    const MOST_WORDS_BEFORE: usize = 4;
    let bare = |word: &str| word.trim_matches(|c: char| !c.is_alphabetic()).to_owned();
    let is_a_label = |word: &str| word.starts_with('[') || word.contains(char::is_numeric) || word.ends_with("Step");
    let mut words = sentence.split_whitespace().skip_while(|word| is_a_label(word) || bare(word).is_empty());
    if !is_one_of(&bare(words.next()?), MAKING) || Words::new(sentence).has(&["if", "or", "optional*", "e g"]) {
        return None;
    }
    let is_a_filler = |word: &str| is_one_of(word, &["a", "an", "the", "new"]) || is_one_of(word, KINDS);
    let word = words.by_ref().take(MOST_WORDS_BEFORE).find(|word| !is_a_filler(word))?;
    let name = word.trim_start_matches(['`', '*']).split(['`', '*', '(', ',', ':']).next()?.trim_end_matches('.');
    // "Add TypeScript support" and "Implement OAuth login" name no code.
    let is_code = word.contains(['`', '(', '_'])
        || words.next().is_some_and(|next| is_one_of(&bare(next), KINDS) || (next == "in" && sentence.contains('/')));
    (is_code && identifiers_in(name).next() == Some(name)).then_some(name)
}

pub(super) fn check(case: &Case<'_>, found: &mut Vec<Finding>) {
    let mut seen = FxHashSet::default();
    let mut missing: BTreeMap<usize, Vec<Text<'_>>> = BTreeMap::new();
    for made in find(case.cx) {
        if case.changes.absent_names.contains(made.name.as_str()) && seen.insert(made.name.as_str()) {
            missing.entry(made.task).or_default().push(made.name);
        }
    }
    for (task, names) in missing.into_iter().filter(|(task, _)| case.is_to_be_looked_into(*task)) {
        let shown: Vec<String> = names.iter().map(|name| format!("`{}`", shorten(name, length::SHORT_NAME))).collect();
        let who = case.cx.task_or_plan(Some(task));
        let message = format!("{who} was to create {}, which the changed code does not have.", list(&shown, 3));
        let fault = Fault::new(names[0].span(), message, "Create it, or give the plan the name that it has now.");
        found.push(Finding::new(&NAME_NOT_CREATED, fault.about_name(&shown[0])));
    }
}
