//! From a single statement to a scenario.

use rustc_hash::FxHashMap;

use super::prose::{plain, sentences};
use super::{chores, own_tests};
use crate::plan::{Plan, Role};
use crate::source::{Span, Text};
use crate::testing::scenario::{Origin, OwnTest, Scenario};
use crate::testing::steps::{Part, Steps};
use crate::text::{Words, length};

/// A scenario of one statement, which may start with its label.
pub(super) fn scenario(text: Text<'_>, origin: Origin) -> Scenario {
    /// An id is shorter than this.
    const LENGTH_OF_A_NAME: usize = 12;
    let statement = plain(&text);
    let is_a_label = |word: &str| {
        word.len() < LENGTH_OF_A_NAME
            && word.starts_with(|c: char| c.is_ascii_uppercase())
            && word.ends_with(|c: char| c.is_ascii_digit())
            && !word.contains(|c: char| c.is_lowercase() || c == ' ')
    };
    let (label, statement) = match statement.split_once(": ").filter(|(label, _)| is_a_label(label)) {
        Some((label, rest)) => (Some(label.to_owned()), rest.to_owned()),
        None => (None, statement),
    };
    let mut steps = Steps::of(&statement);
    // "An expired link: show the sign-in page"
    if origin == Origin::EdgeCase
        && steps.is_empty()
        && let Some((_, outcome)) = ["? ", ": ", " - "].iter().find_map(|mark| statement.split_once(mark))
    {
        steps.push(Part::Then, outcome);
    }
    if let Some(question) =
        ["What happens when ", "What happens if ", "What if "].iter().find_map(|start| statement.strip_prefix(start))
    {
        steps.when = question.split('?').next().map(str::to_owned).into_iter().collect();
    }
    Scenario {
        label,
        steps,
        statement: crate::text::capitalise_prose(&statement),
        origin,
        span: text.span(),
        ..Scenario::default()
    }
}

/// Whether any of `known`, which are in document order, was read from `span`.
pub(super) fn overlaps(known: &[Scenario], span: Span) -> bool {
    let before = known.partition_point(|known| known.span.start() < span.end());
    known[..before].last().is_some_and(|known| known.span.end() > span.start())
}

/// The label and the title of each task, worked out once for all of its scenarios.
#[derive(Debug, Default)]
pub(super) struct Owners(FxHashMap<usize, (Vec<String>, String)>);

impl Owners {
    pub fn assign(&mut self, scenario: &mut Scenario, plan: &Plan<'_>, task: Option<usize>) {
        scenario.task = task;
        if let Some(index) = task {
            let names = || (vec![plan.tasks[index].label()], plan.tasks[index].plain_title(length::NAME));
            (scenario.tasks, scenario.context) = self.0.entry(index).or_insert_with(names).clone();
        }
    }
}

/// The sentences of a story that promise something, and those of a plan that order a check.
pub(super) fn scenarios(plan: &Plan<'_>, is_a_story: bool, known: &[Scenario]) -> Vec<Scenario> {
    const PROMISES: &[&str] = &[
        "must", "shall", "should", "can", "cannot", "cant", "may", "will", "want", "wants", "able to", "^given",
        "^when", "^if", "only", "expire*", "return*", "reject*", "show*", "get", "gets", "receive*", "see", "sees",
        "send*", "allow*", "require*", "lock*",
    ];
    const CHECKS: &[&str] =
        &["^verify", "^test", "^confirm", "^assert", "^property", "^manually", "tests for", "test for"];
    let (mut found, mut owners) = (Vec::new(), Owners::default());
    for passage in plan.passages.iter().filter(|passage| !passage.is_code && passage.role.is_live()) {
        if matches!(
            passage.role,
            Role::Meta | Role::Files | Role::Risk | Role::Mitigation | Role::Question | Role::Checklist
        ) {
            continue;
        }
        for sentence in sentences(passage.text) {
            let words = Words::new(&sentence);
            let is_promise =
                (is_a_story || passage.role == Role::Requirement) && (words.has(PROMISES) || !sentence.is_ascii());
            if (is_promise || words.has(CHECKS))
                && !words.has(&["^as a", "^as an", "^user story"])
                && (is_promise || !chores::is_a_remark_on_testing(&sentence))
                && !chores::is_about_a_check(&sentence)
                && !overlaps(known, sentence.span())
            {
                let mut scenario = scenario(sentence, if is_promise { Origin::Criterion } else { Origin::StatedTest });
                owners.assign(&mut scenario, plan, passage.task);
                if !is_promise && (own_tests::is_one_test(&sentence) || own_tests::is_an_order(&sentence)) {
                    scenario.own_test = Some(OwnTest::default());
                }
                found.push(scenario);
            }
        }
    }
    found
}
