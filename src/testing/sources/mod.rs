//! Finds the scenarios in a plan, its spec files, a story and a "Manual Testing Results" comment.

mod chores;
mod entries;
mod lines;
mod manual;
mod own_tests;
mod prose;
mod statements;
mod stories;
mod written;

use rustc_hash::FxHashMap;

pub(super) use self::manual::ManualResults;
pub use self::manual::{MANUAL_RESULTS_EXAMPLE, is_manual_results};
pub(crate) use self::own_tests::{TestFile, orders_a_test};
pub(super) use self::prose::{plain, sentences};
pub(super) use self::stories::cited_by;
use super::estimate;
use super::scenario::{Kind, Origin, Scenario};
use crate::error::Error;
use crate::order::Order;
use crate::plan::formats::{self, Document};
use crate::plan::{Plan, Status};
use crate::reading::{Content, Reading};
use crate::rules::Context;
use crate::source::{Attachment, Source};
use crate::syntax::FlawKind;
use crate::syntax::markdown::{self, Outline};
use crate::text::Words;

/// A story or a comment that is attached to the plan.
pub(super) fn parse_attachment(source: &Source, kind: Attachment) -> Result<Option<Outline<'_>>, Error> {
    source.attachment(kind).map(|file| markdown::parse(&source.text, file.span)).transpose()
}

/// An attached story, and its requirements and criteria.
#[derive(Debug)]
pub(super) struct Story<'a> {
    outline: &'a Outline<'a>,
    plan: Plan<'a>,
}

impl<'a> Story<'a> {
    pub fn read(outline: &'a Outline<'a>) -> Result<Self, Error> {
        Ok(Self { outline, plan: formats::read_prose(outline)? })
    }
}

#[derive(Debug, Default)]
pub(super) struct Found<'a> {
    /// The first file, read as a plan even if it is only a story; then the attached story.
    pub plans: Vec<&'a Plan<'a>>,
    pub scenarios: Vec<Scenario>,
    /// Criteria about the build or the process, such as "the linter passes". They belong to the definition of done.
    pub chores: Vec<String>,
    pub test_files: Vec<TestFile>,
    pub manual: Option<ManualResults>,
    pub warnings: Vec<String>,
}

pub(super) fn find<'a>(
    reading: &'a Reading,
    story: Option<&'a Story<'a>>,
    results: Option<&'a Outline<'a>>,
) -> Result<Found<'a>, Error> {
    let (source, plan, outlines) = (reading.source(), reading.plan(), reading.document().outlines());
    let is_comment_alone = outlines.first().is_some_and(|main| is_manual_results(&main.text));
    let mut found = Found::default();
    if !is_comment_alone {
        let damage =
            plan.flaws.iter().find(|flaw| matches!(flaw.kind, FlawKind::MalformedJson | FlawKind::MalformedYaml));
        if let Some(flaw) = damage {
            let line = source.position(flaw.span.start()).line;
            found
                .warnings
                .push(format!("The plan is damaged at line {line}, so scenarios may be missing. {}", flaw.message));
        }
        let is_a_story = reading.content() == Content::Story || plan.tasks.is_empty();
        found.add(plan, Some(reading.document()), outlines, is_a_story);
    }
    if let Some(story) = story {
        found.add(&story.plan, None, std::slice::from_ref(story.outline), true);
    }

    match (results, outlines.first()) {
        (Some(comment), _) => manual::read(source, comment, story.is_some(), &mut found)?,
        (None, Some(main)) if is_comment_alone => manual::read(source, main, story.is_some(), &mut found)?,
        // A plan may keep notes of its own under that heading.
        (None, Some(main)) if manual::is_in(main) => {
            if let Err(error) = manual::read(source, main, story.is_some(), &mut found) {
                found.warnings.push(format!("The manual testing results in this text were not used. {error}"));
            }
        }
        _ => {}
    }
    found.merge_repeats();
    Ok(found)
}

/// With fewer criteria than this, the sentences that promise or check something stand in for them.
const FEWEST_CRITERIA: usize = 3;

impl<'a> Found<'a> {
    fn add(
        &mut self,
        plan: &'a Plan<'a>,
        document: Option<&'a Document<'a>>,
        outlines: &'a [Outline<'a>],
        is_a_story: bool,
    ) {
        let in_order = |scenario: &Scenario| scenario.span;
        let mut scenarios: Vec<Scenario> = outlines.iter().flat_map(written::scenarios).collect();
        if document.is_some() {
            let cx = Context::new(plan, &[], None);
            scenarios.extend(own_tests::scenarios(&cx, outlines));
            scenarios.order_by_key(in_order);
            self.test_files = own_tests::test_files(&cx);
        }
        scenarios.extend(entries::scenarios(plan, document, outlines, &scenarios));
        scenarios.order_by_key(in_order);
        scenarios.extend(entries::in_sentences(plan, &scenarios));
        let is_coded = |id: &String| id.starts_with("FR-") || id.starts_with("NFR-");
        let coded = plan.requirements.iter().filter(|requirement| requirement.id.as_ref().is_some_and(is_coded));
        scenarios.extend(coded.map(|requirement| statements::scenario(requirement.title, Origin::Criterion)));
        for scenario in scenarios.iter_mut() {
            scenario.is_listed = true;
        }
        scenarios.order_by_key(in_order);
        let is_criterion =
            |scenario: &&Scenario| scenario.origin != Origin::Risk && !chores::is_a_chore(&scenario.statement);
        if scenarios.iter().filter(is_criterion).count() < FEWEST_CRITERIA {
            scenarios.extend(statements::scenarios(plan, is_a_story, &scenarios));
        }
        scenarios.order_by_key(in_order);
        entries::drop_other_matter(&mut scenarios, outlines);
        let progress = plan.progress();
        let is_under_way = progress.contains(&Status::Done);
        for mut scenario in scenarios {
            stories::assign(&mut scenario, plan, outlines);
            // An attached story's tasks and requirements are not the plan's.
            if document.is_none() {
                (scenario.task, scenario.requirements) = (None, Vec::new());
            }
            scenario.has_to_wait = is_under_way && scenario.task.is_some_and(|task| progress[task] != Status::Done);
            let is_written_out = scenario.own_test.as_ref().is_some_and(|test| test.name.is_some());
            let may_be_a_chore = !is_written_out && scenario.steps.given.is_empty();
            if may_be_a_chore && chores::is_a_list_of_tools(&scenario.statement) {
                continue;
            }
            if may_be_a_chore && chores::is_a_chore(&scenario.statement) {
                self.chores.extend((scenario.origin != Origin::Risk).then_some(scenario.statement));
            } else if scenario.origin != Origin::Risk || !chores::is_about_the_project(&scenario.statement) {
                scenario.classify();
                self.scenarios.push(scenario);
            }
        }
        self.plans.push(plan);
    }

    /// A criterion that several tasks state is one scenario.
    fn merge_repeats(&mut self) {
        let mut seen: FxHashMap<(Words, Option<usize>), usize> = FxHashMap::default();
        for mut scenario in std::mem::take(&mut self.scenarios) {
            // "Write the tests" means other tests in each task that says so.
            let owner = scenario.task.filter(|_| scenario.own_test.is_some());
            let first = *seen.entry((Words::new(&scenario.full_text()), owner)).or_insert(self.scenarios.len());
            match self.scenarios.get_mut(first) {
                Some(first) if first.outcome.is_none() && scenario.outcome.is_some() => {
                    scenario.tasks = std::mem::take(&mut first.tasks);
                    *first = scenario;
                }
                Some(first) if scenario.outcome.is_none() => {
                    let is_new = |task: &String| first.tasks.last() != Some(task);
                    first.tasks.extend(scenario.tasks.pop().filter(is_new));
                    first.requirements.append(&mut scenario.requirements);
                }
                _ => self.scenarios.push(scenario),
            }
        }
        let mut seen = rustc_hash::FxHashSet::default();
        self.chores.retain(|chore| seen.insert(Words::new(chore)));
    }
}

impl Scenario {
    /// Sets its kind and level from its words, and keeps a level that its source names.
    fn classify(&mut self) {
        let words = Words::new(&self.full_text());
        let is_observed_edge = self.origin == Origin::EdgeCase && self.outcome.is_some();
        self.kind = if is_observed_edge { Kind::Edge } else { estimate::kind(self.origin, &words) };
        self.level = self.level.max(estimate::level(self.origin, &words));
    }
}
