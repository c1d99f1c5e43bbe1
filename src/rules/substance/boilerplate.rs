use crate::rules::prelude::*;
use crate::source::Text;
use rustc_hash::FxHashSet;
use std::cell::LazyCell;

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

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    let terms = LazyCell::new(|| own_terms(cx.plan));
    let names_nothing = |passages: &mut dyn Iterator<Item = &Passage<'_>>| {
        !passages.filter(|passage| !matches!(passage.role, Role::Meta | Role::Effort)).any(|passage| {
            passage.is_code
                || names_something_concrete(&passage.text) && passage.role != Role::Outcome
                || distinctive_words(&passage.text).any(|word| terms.contains(stem(&word)))
        })
    };
    check_tasks(cx, faults);

    let parts = [
        (Role::Test, Section::TESTS, "tests"),
        (Role::Risk, Section::RISKS, "risks"),
        (Role::Criterion, Section::CRITERIA, "success criteria"),
    ];
    for (role, section, name) in parts {
        let entries: Vec<&Entry<'_>> = cx.plan.entries(role).filter(|entry| entry.task.is_none()).take(200).collect();
        let stock: Vec<&&Entry<'_>> = entries
            .iter()
            .filter(|entry| names_nothing(&mut cx.plan.passages[entry.passages.clone()].iter()))
            .collect();
        if stock.len() >= PATTERN && stock.len() * 5 >= entries.len() * 4 {
            let example = stock.iter().max_by_key(|entry| entry.lead.len().min(60)).unwrap_or(&stock[0]).lead;
            let message = format!(
                "The {name} could belong to any plan: {} of {} name nothing in this one, such as {}.",
                stock.len(),
                entries.len(),
                quote(&example)
            );
            let fault = Fault::new(
                example.span(),
                message,
                format!("Write {name} that name this plan's own features, files and values."),
            );
            faults.push(fault.about(format!("the {name}")).advisory_if(!cx.plan.is_filled(section)));
        }
    }
}

fn check_tasks(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    let mut endings: Vec<(Text<'_>, &Task<'_>)> = Vec::new();
    let mut empty: Vec<&Task<'_>> = Vec::new();
    for task in cx.plan.leaves().filter(|task| !is_checkpoint(task)) {
        let mut said = cx.plan.passages_of(task).filter(|passage| !matches!(passage.role, Role::Meta | Role::Effort));
        let is_stock = |passage: &Passage<'_>| {
            distinctive_words(&passage.text).next().is_none() && !names_something_concrete(&passage.text)
        };
        if said.all(is_stock) && word_count(&task.title) >= 8 {
            empty.push(task);
        } else {
            let instructions =
                cx.plan.passages_of(task).filter(|passage| passage.role == Role::Instruction && !passage.is_code);
            endings.extend(
                instructions.take(2).find_map(|passage| stock_ending(passage.text)).map(|ending| (ending, task)),
            );
        }
    }
    endings.order_by_key(|(ending, _)| ending.as_str());
    for sharing in endings.chunk_by(|a, b| a.0.as_str() == b.0.as_str()).filter(|sharing| sharing.len() >= PATTERN) {
        for (ending, task) in sharing {
            let message = format!(
                "{} ends in a stock phrase that {} share: {}.",
                task.subject(),
                count(sharing.len(), "task"),
                quote(&format!("…{}", ending.as_str()))
            );
            faults.push(
                Fault::new(ending.span(), message, "Name the files and the pattern to follow instead.")
                    .about(task.label()),
            );
        }
    }
    for task in empty.iter().filter(|_| empty.len() >= PATTERN) {
        let message = format!("{} would fit any plan: {}.", task.subject(), quote(&task.title));
        faults.push(
            Fault::new(task.title.span(), message, "Say what it means here: which files, which cases, which values.")
                .about(task.label()),
        );
    }
}

/// Templates repeat their checkpoints on purpose.
fn is_checkpoint(task: &Task<'_>) -> bool {
    is_one_of(first_word(&task.title), &["checkpoint", "final", "run", "ensure", "verify", "commit"])
}

/// The last words of a longer text, if they are all generic and not an order to run the checks.
fn stock_ending(text: Text<'_>) -> Option<Text<'_>> {
    let line = text.as_str().trim_end_matches('.');
    let mut spaces = 0;
    let is_boundary = |byte: u8| {
        spaces += usize::from(byte == b' ');
        spaces == STOCK_PHRASE_WORDS || byte != b' ' && !byte.is_ascii_alphabetic()
    };
    let ending = line.get(line.bytes().rposition(is_boundary)? + 1..).filter(|_| spaces == STOCK_PHRASE_WORDS)?;
    let long_words = ending.split_ascii_whitespace().filter(|word| word.len() > 3).count();
    let is_a_check = || {
        ending.split(' ').any(|word| word.starts_with("pass") || word.starts_with("fail") || word.starts_with("verif"))
    };
    (long_words >= 4 && distinctive_words(ending).next().is_none() && !is_a_check()).then(|| text.part(ending))
}

fn distinctive_words(text: &str) -> impl Iterator<Item = String> {
    text.split(|c: char| !c.is_alphabetic())
        .filter(|word| word.len() > 3)
        .map(str::to_lowercase)
        .filter(|word| !is_generic_word(word))
}

fn stem(word: &str) -> &str {
    &word[..word.floor_char_boundary(5)]
}

/// The distinctive words in which the plan describes its own work.
fn own_terms(plan: &Plan<'_>) -> FxHashSet<String> {
    let is_about_the_work = |passage: &&Passage<'_>| {
        matches!(passage.role, Role::Goal | Role::Requirement | Role::Instruction | Role::Files)
    };
    let texts = plan
        .passages
        .iter()
        .filter(is_about_the_work)
        .take(2000)
        .map(|passage| &passage.text[..passage.text.floor_char_boundary(1000)]);
    texts.chain(plan.name.as_deref()).flat_map(distinctive_words).map(|word| stem(&word).to_owned()).collect()
}
