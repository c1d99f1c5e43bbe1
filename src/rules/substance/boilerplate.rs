use std::cell::LazyCell;

use rustc_hash::FxHashSet;

use crate::rules::prelude::*;
use crate::source::Text;

pub(crate) static RULE: Rule = Rule {
    id: "boilerplate",
    title: "The text is about this plan",
    severity: Severity::Major,
    section: "quality",
    what: "Filler that would fit any plan: three or more tasks that end in the same stock phrase or name nothing in \
        particular, or tests, risks or criteria that use none of this plan's own terms. Where the format does \
        not call for that part, it is a note.",
    why: "It looks like thought, and takes its place. Generators leave it behind when they have nothing to say.",
    failing: "- [ ] T001 Add export following existing project patterns and best practices
- [ ] T002 Add import following existing project patterns and best practices
- [ ] T003 Add search following existing project patterns and best practices",
    passing: "- [ ] T001 Add export to src/export.rs, one CSV row per order
- [ ] T002 Add import to src/import.rs, skipping the header row",
    remedy: "Replace the filler",
    applies: |cx| cx.is_english,
    check,
    ..Rule::BASE
};

/// How many tasks, or entries of one part, it takes to make a pattern.
const PATTERN: usize = 3;
const STOCK_PHRASE_WORDS: usize = 5;

/// A shorter title is a thin task, which has a rule of its own.
const WORDS_OF_A_FULL_TITLE: usize = 8;

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    let tasks = cx.plan.leaves().filter(|task| !is_checkpoint(task));
    let (generic, particular): (Vec<_>, Vec<_>) = tasks.partition(|task| would_fit_any_plan(cx.plan, task));
    report_shared_endings(cx.plan, &particular, faults);
    if generic.len() >= PATTERN {
        for task in generic {
            let message = format!("{} would fit any plan: {}.", task.subject(), quote(&task.title));
            let advice = "Say what it means here: which files, which cases, which values.";
            faults.push(Fault::new(task.title.span(), message, advice).about(task.label()).known_by(Identity::Task));
        }
    }
    report_generic_parts(cx.plan, faults);
}

/// Templates repeat their checkpoints on purpose.
fn is_checkpoint(task: &Task<'_>) -> bool {
    is_one_of(first_word(&task.title), &["checkpoint", "final", "run", "ensure", "verify", "commit"])
        || task.title.contains(" and run ")
}

fn would_fit_any_plan(plan: &Plan<'_>, task: &Task<'_>) -> bool {
    let is_generic = |text: &str| distinctive_words(text).next().is_none() && !names_something_concrete(text);
    let mut said = plan.passages_of(task).filter(|passage| !passage.role.is_bookkeeping());
    said.all(|passage| is_generic(&passage.text)) && word_count(&task.title) >= WORDS_OF_A_FULL_TITLE
}

fn report_shared_endings(plan: &Plan<'_>, tasks: &[&Task<'_>], faults: &mut Vec<Fault>) {
    let mut endings: Vec<(Text<'_>, &Task<'_>)> = Vec::new();
    for task in tasks {
        let mut title_and_description = plan.orders_of(task).take(2);
        if let Some(ending) = title_and_description.find_map(|passage| stock_ending(passage.text)) {
            endings.push((ending, task));
        }
    }
    endings.order_by_key(|(ending, _)| ending.as_str());
    let groups = endings.chunk_by(|(one, _), (other, _)| one.as_str() == other.as_str());
    for sharing in groups.filter(|sharing| sharing.len() >= PATTERN) {
        for (ending, task) in sharing {
            let (tasks, phrase) = (count(sharing.len(), "task"), quote(&format!("…{}", ending.as_str())));
            let message = format!("{} ends in a stock phrase that {tasks} share: {phrase}.", task.subject());
            let advice = "Name the files and the pattern to follow instead.";
            faults.push(Fault::new(ending.span(), message, advice).about(task.label()));
        }
    }
}

/// The last words of a longer text, if they are all generic and not an order to run the checks.
fn stock_ending(text: Text<'_>) -> Option<Text<'_>> {
    const LONGEST_SHORT_WORD: usize = 3;
    let line = text.as_str().trim_end_matches('.');
    let (last_space, _) = line.rmatch_indices(' ').nth(STOCK_PHRASE_WORDS - 1)?;
    let ending = &line[last_space + 1..];
    let is_only_words = ending.bytes().all(|byte| byte == b' ' || byte.is_ascii_alphabetic());
    let short_words = ending.split(' ').filter(|word| word.len() <= LONGEST_SHORT_WORD).count();
    if !is_only_words || short_words > 1 || distinctive_words(ending).next().is_some() {
        return None;
    }
    let is_a_check = Words::new(ending).has(&["pass*", "fail*", "verif*"]);
    if is_a_check { None } else { Some(text.part(ending)) }
}

/// Reports the tests, risks or criteria if four in five of them use none of the plan's own terms.
fn report_generic_parts(plan: &Plan<'_>, faults: &mut Vec<Fault>) {
    const MOST_ENTRIES: usize = 200;
    const LONG_ENOUGH_AS_AN_EXAMPLE: usize = 60;
    let parts = [
        (Role::Test, Topic::Tests, "tests"),
        (Role::Risk, Topic::Risks, "risks"),
        (Role::Criterion, Topic::Criteria, "success criteria"),
    ];
    let terms = LazyCell::new(|| own_terms(plan));
    for (role, topic, name) in parts {
        let entries: Vec<&Entry<'_>> =
            plan.entries(role).filter(|entry| entry.task.is_none()).take(MOST_ENTRIES).collect();
        if entries.len() < PATTERN {
            continue;
        }
        let is_generic =
            |entry: &&Entry<'_>| !plan.passages_in(entry).iter().any(|passage| is_particular(passage, &terms));
        let generic: Vec<&Entry<'_>> = entries.iter().copied().filter(is_generic).collect();
        if generic.len() < PATTERN || generic.len() * 5 < entries.len() * 4 {
            continue;
        }
        let leads = generic.iter().map(|entry| entry.lead);
        let Some(example) = leads.max_by_key(|lead| lead.len().min(LONG_ENOUGH_AS_AN_EXAMPLE)) else { continue };
        let message = format!(
            "The {name} could belong to any plan: {} of {} name nothing in this one, such as {}.",
            generic.len(),
            entries.len(),
            quote(&example)
        );
        let advice = format!("Write {name} that name this plan's own features, files and values.");
        let fault = Fault::new(example.span(), message, advice).about_name(format!("the {name}"));
        faults.push(fault.advisory_if(!plan.is_filled(topic)));
    }
}

fn is_particular(passage: &Passage<'_>, terms: &FxHashSet<String>) -> bool {
    if passage.role.is_bookkeeping() {
        return false;
    }
    // A stock outcome often names an error type, as in "raises ValueError".
    let names_code = passage.is_code || (passage.role != Role::Outcome && names_something_concrete(&passage.text));
    names_code || distinctive_words(&passage.text).any(|word| terms.contains(stem(&word)))
}

/// The stems of the distinctive words in which the plan describes its own work.
fn own_terms(plan: &Plan<'_>) -> FxHashSet<String> {
    const MOST_PASSAGES: usize = 2000;
    const MOST_BYTES: usize = 1000;
    let is_about_the_work = |passage: &&Passage<'_>| {
        matches!(passage.role, Role::Goal | Role::Requirement | Role::Instruction | Role::Files)
    };
    let passages = plan.passages.iter().filter(is_about_the_work).take(MOST_PASSAGES);
    let texts = passages.map(|passage| start_of(&passage.text, MOST_BYTES)).chain(plan.name.as_deref());
    texts.flat_map(distinctive_words).map(|word| stem(&word).to_owned()).collect()
}
