//! Finds the scenarios in a plan, its spec files, a story and a "Manual Testing Results" comment.

mod chores;
mod entries;
mod lines;
mod manual;
mod prose;
mod statements;
mod written;

use rustc_hash::FxHashMap;

pub(super) use self::manual::ManualResults;
pub use self::manual::is_manual_results;
pub(super) use self::prose::{plain, sentences};
use super::estimate;
use super::scenario::{Kind, Origin, Scenario};
use crate::error::{Error, ErrorKind};
use crate::input::Input;
use crate::order::Order;
use crate::plan::formats::{self, Document};
use crate::plan::{Format, Plan};
use crate::source::Source;
use crate::syntax::FlawKind;
use crate::syntax::markdown::{self, Outline};
use crate::text::Words;

/// The texts that a test plan is made from.
#[derive(Debug)]
pub(super) struct Texts<'a> {
    pub document: Document<'a>,
    story: Option<Outline<'a>>,
    results: Option<Outline<'a>>,
}

#[derive(Debug, Default)]
pub(super) struct Found<'a> {
    /// The first file, read as a plan even if it is only a story; then the attached story.
    pub plans: Vec<Plan<'a>>,
    pub scenarios: Vec<Scenario>,
    /// Criteria about the build or the process, such as "the linter passes". They belong to the definition of done.
    pub chores: Vec<String>,
    pub manual: Option<ManualResults>,
    pub warnings: Vec<String>,
}

impl<'a> Texts<'a> {
    pub fn parse(source: &'a Source, input: &Input) -> Result<Self, Error> {
        let attached = |name: &str| {
            let file = source.files[1..]
                .iter()
                .find(|file| file.name == name && !source.text[file.span.range()].trim().is_empty());
            file.map(|file| markdown::parse(&source.text, file.span)).transpose()
        };
        let mut document = Document::parse(source, input.format);
        // Gherkin, and many a story, look like YAML.
        let is_no_plan = |document: &Document<'_>| {
            formats::read(document, input.format).is_err_and(|error| error.kind == ErrorKind::NotAPlan)
        };
        if !source.text.trim_start().starts_with(['{', '['])
            && input.format.is_none()
            && document.as_ref().map_or(true, |document| matches!(document, Document::Tree(_)) && is_no_plan(document))
        {
            document = Document::parse(source, Some(Format::Markdown));
        }
        let document = document?;
        Ok(Self { document, story: attached(Input::STORY_FILE)?, results: attached(Input::MANUAL_RESULTS_FILE)? })
    }

    pub fn read(&'a self, source: &'a Source, input: &Input) -> Result<Found<'a>, Error> {
        let outlines = match &self.document {
            Document::Markdown(outlines) => outlines.as_slice(),
            Document::Tree(_) => &[],
        };
        let is_comment_alone = outlines.first().is_some_and(|main| is_manual_results(&main.text));
        let mut found = Found::default();
        if !is_comment_alone {
            let (plan, is_a_story) = match (formats::read(&self.document, input.format), outlines.first()) {
                (Err(error), Some(main)) if error.kind == ErrorKind::NotAPlan => (formats::read_prose(main)?, true),
                (plan, _) => plan.map(|plan| {
                    let is_a_story = plan.tasks.is_empty();
                    (plan, is_a_story)
                })?,
            };
            let damage =
                plan.flaws.iter().find(|flaw| matches!(flaw.kind, FlawKind::MalformedJson | FlawKind::MalformedYaml));
            found.warnings.extend(damage.map(|flaw| {
                format!(
                    "The plan is damaged at line {}, so scenarios may be missing. {}",
                    source.position(flaw.span.start()).line,
                    flaw.message
                )
            }));
            found.add(plan, Some(&self.document), outlines, is_a_story);
        }
        if let Some(story) = &self.story {
            found.add(formats::read_prose(story)?, None, std::slice::from_ref(story), true);
        }

        match (&self.results, outlines.first()) {
            (Some(comment), _) => manual::read(source, comment, self.story.is_some(), &mut found)?,
            (None, Some(main)) if is_comment_alone => manual::read(source, main, self.story.is_some(), &mut found)?,
            // A plan may keep notes of its own under that heading.
            (None, Some(main)) if manual::is_in(main) => {
                if let Err(error) = manual::read(source, main, self.story.is_some(), &mut found) {
                    found.warnings.push(format!("The manual testing results in this text were not used. {error}"));
                }
            }
            _ => {}
        }
        found.merge_repeats();
        Ok(found)
    }
}

impl<'a> Found<'a> {
    fn add(
        &mut self,
        plan: Plan<'a>,
        document: Option<&'a Document<'a>>,
        outlines: &'a [Outline<'a>],
        is_a_story: bool,
    ) {
        let in_order = |scenario: &Scenario| scenario.span;
        let mut scenarios: Vec<Scenario> = outlines.iter().flat_map(written::scenarios).collect();
        scenarios.extend(entries::scenarios(&plan, document, outlines, &scenarios));
        let is_coded = |id: &String| id.starts_with("FR-") || id.starts_with("NFR-");
        let coded = plan.requirements.iter().filter(|requirement| requirement.id.as_ref().is_some_and(is_coded));
        scenarios.extend(coded.map(|requirement| statements::scenario(requirement.title, Origin::Criterion)));
        scenarios.iter_mut().for_each(|scenario| scenario.is_listed = true);
        scenarios.order_by_key(in_order);
        // Where there are next to no criteria, the sentences that promise or check something stand in for them.
        if scenarios
            .iter()
            .filter(|scenario| scenario.origin != Origin::Risk && !chores::is_a_chore(&scenario.statement))
            .count()
            < 3
        {
            scenarios.extend(statements::scenarios(&plan, is_a_story, &scenarios));
        }
        scenarios.order_by_key(in_order);
        for mut scenario in scenarios {
            scenario.task.take_if(|_| document.is_none());
            if chores::is_a_chore(&scenario.statement) && scenario.steps.given.is_empty() {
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
        let mut seen: FxHashMap<Words, usize> = FxHashMap::default();
        for mut scenario in std::mem::take(&mut self.scenarios) {
            let first = *seen.entry(Words::new(&scenario.full_text())).or_insert(self.scenarios.len());
            match self.scenarios.get_mut(first) {
                Some(first) if first.outcome.is_none() && scenario.outcome.is_some() => {
                    scenario.tasks = std::mem::take(&mut first.tasks);
                    *first = scenario;
                }
                Some(first) if scenario.outcome.is_none() => {
                    let is_new = |task: &String| first.tasks.last() != Some(task);
                    first.tasks.extend(scenario.tasks.pop().filter(is_new));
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
