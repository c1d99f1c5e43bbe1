//! From a plan, a story or manual test results to the few tests that matter, and to suites of test cases.
//!
//! ```
//! use planproof::{Input, Settings, testing};
//!
//! let story = "# Refunds\n\n## Acceptance criteria\n\n\
//!     - Given a paid order, when I cancel it, then the payment is refunded";
//! let plan = testing::plan(&Input::text("story.md", story), &Settings::default())?;
//! assert_eq!(plan.tests[0].name, "test_e2e_cancel_payment_refunded");
//! assert_eq!(plan.scenarios[0].steps.when, ["I cancel it"]);
//! # Ok::<(), planproof::Error>(())
//! ```
//!
//! Nothing here writes a scenario or a step: they are the source's own words, or are labelled as a
//! [model's](crate::design).

mod analysis;
mod cover;
pub(crate) mod design;
mod earlier;
mod estimate;
mod housekeeping;
mod ranking;
mod replan;
mod scenario;
mod selection;
mod sources;
mod steps;
pub mod suite;
pub(crate) mod task;
mod test_setup;

use serde::{Deserialize, Serialize};

pub use self::analysis::Analysis;
use self::design::Design;
use self::housekeeping::Housekeeping;
pub use self::replan::{Change, Operation};
pub use self::scenario::{Band, Basis, Decision, Kind, Level, Origin, Outcome, Scenario, Score};
use self::selection::Chosen;
use self::sources::{Found, ManualResults, Story};
pub use self::sources::{MANUAL_RESULTS_EXAMPLE, is_manual_results};
pub(crate) use self::sources::{TestFile, orders_a_test};
pub use self::steps::Steps;
pub use self::task::is_test_task;
use crate::error::Error;
use crate::input::Input;
use crate::order::Order;
use crate::plan::{Plan, Status};
use crate::reading::{Content, Reading};
use crate::review::Locator;
use crate::settings::{Settings, TestSettings};
use crate::source::Attachment;
use crate::text::Words;
use crate::text::{count, is_english, length, list, quote};

/// Past this many scenarios, those of the lowest priority are left out. It is also the most cases in a suite.
const MOST_SCENARIOS: usize = 2000;

/// Every scenario, ranked, and the tests that follow.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct TestPlan {
    /// The name of the plan or story.
    pub name: String,
    pub scenarios: Vec<Scenario>,
    /// The tests to write beside the plan's own: the baseline, and then the further ones.
    pub tests: Vec<Test>,
    pub analysis: Analysis,
    pub(crate) manual_results: Option<ManualResults>,
    /// The plan's finished tasks.
    pub(crate) implemented: Vec<String>,
    /// Those that are still to do.
    pub(crate) pending: Vec<String>,
    /// The plan's criteria about the build or the process.
    pub(crate) chores: Vec<String>,
    pub(crate) housekeeping: Housekeeping,
    /// What happens to each test, if an earlier test task was given.
    pub replan: Option<Vec<Change>>,
    pub warnings: Vec<String>,
    /// What the tests were selected by, without the edits and links.
    pub(crate) settings: TestSettings,
    /// The paragraphs that people added to the earlier test task.
    pub(crate) notes: Vec<String>,
    /// The lines of its definition of done that they ticked.
    pub(crate) ticked: Vec<String>,
    /// Whether a model has answered, and the latest of its replies was not whole.
    pub(crate) has_a_partial_answer: bool,
    #[serde(skip)]
    pub(crate) test_files: Vec<TestFile>,
    /// Each task and a requirement that it cites, as indices.
    #[serde(skip)]
    pub(crate) citations: Vec<(usize, usize)>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Test {
    /// The name of its function.
    pub name: String,
    pub level: Level,
    /// An index into the scenarios. `None` is a baseline test for which the source has no scenario.
    pub(crate) scenario: Option<usize>,
    /// Whether an earlier test task has it ticked.
    pub is_done: bool,
    pub(crate) is_in_progress: bool,
    /// The lines that people added under it in an earlier test task.
    pub(crate) notes: Vec<String>,
    pub(crate) kind: Kind,
}

/// Finds, ranks and selects the scenarios of a plan, a story or a comment, with whatever is attached to it.
pub fn plan(input: &Input, settings: &Settings) -> Result<TestPlan, Error> {
    plan_of(&Reading::of_plan_or_story(input.clone())?, settings)
}

pub(crate) fn plan_of(reading: &Reading, settings: &Settings) -> Result<TestPlan, Error> {
    if reading.content() == Content::ValidationResult {
        return Err(Error::not_a_plan("This is not a plan: it is the result of a review, and has nothing to test."));
    }
    let source = reading.source();
    let story_outline = sources::parse_attachment(source, Attachment::Story)?;
    let story = story_outline.as_ref().map(Story::read).transpose()?;
    let results = sources::parse_attachment(source, Attachment::ManualResults)?;
    let mut found = sources::find(reading, story.as_ref(), results.as_ref())?;
    let design = Design::of(source)?;
    if let Some(design) = &design {
        design.apply(source, &mut found)?;
    }
    let mut scenarios = score_and_trim(&mut found);
    let locator = Locator { source, document: reading.document() };
    for (number, scenario) in (1..).zip(&mut scenarios) {
        scenario.id = format!("S{number}");
        scenario.location = locator.location(scenario.span);
        // An attachment is Markdown, even where the plan is JSON.
        if scenario.location.file.is_some() {
            scenario.location.pointer = None;
        }
    }
    let strays = ranking::rank(&mut scenarios, &settings.tests);
    if !strays.is_empty() {
        let strays: Vec<String> = strays.iter().map(|text| quote(&crate::source::mask_secrets(text))).collect();
        found.warnings.push(format!("No scenario matches the edit of {}.", list(&strays, 3)));
    }
    let chosen = if scenarios.is_empty() { Vec::new() } else { selection::select(&mut scenarios, &settings.tests) };

    let main = found.plans.first().copied();
    let tasks_that_are = |states: &[Status]| {
        let Some(plan) = main else { return Vec::new() };
        let top = plan.tasks.iter().zip(plan.progress()).filter(|(task, _)| task.parent.is_none());
        top.filter(|(_, status)| states.contains(status)).map(|(task, _)| housekeeping::task_line(task)).collect()
    };
    let story_id = found.manual.as_ref().and_then(|results| results.story_id.clone());
    let file_stem = source.plan_file().name.rsplit_once('.').map(|(stem, _)| crate::text::shorten(stem, length::NAME));
    let mut plan = TestPlan {
        name: found
            .plans
            .iter()
            .find_map(|plan| plan.name.clone())
            .or(story_id)
            .or(file_stem)
            .unwrap_or("Untitled story".to_owned()),
        tests: name_tests(&chosen, &scenarios),
        analysis: analysis::analyse(&found.plans, &scenarios, design.as_ref()),
        implemented: tasks_that_are(&[Status::Done]),
        pending: tasks_that_are(&[Status::Open, Status::InProgress]),
        housekeeping: housekeeping::gather(main, reading.input().project.as_ref()),
        manual_results: found.manual,
        chores: found.chores,
        warnings: found.warnings,
        settings: TestSettings { edits: Vec::new(), links: Vec::new(), ..settings.tests.clone() },
        has_a_partial_answer: design.is_some_and(|design| design.is_partial),
        test_files: found.test_files,
        citations: main.map(citations).unwrap_or_default(),
        scenarios,
        ..TestPlan::default()
    };
    let failed: Vec<&str> = plan.blockers().map(|scenario| scenario.id.as_str()).collect();
    if !failed.is_empty() {
        plan.warnings
            .push(format!("{} failed in manual testing. Fix that before the tests can pass.", list(&failed, 10)));
    }
    plan.warnings.extend(plan.untested_statuses());
    replan::apply(&mut plan, source)?;
    Ok(plan)
}

fn citations(plan: &Plan<'_>) -> Vec<(usize, usize)> {
    let of_task = |task| sources::cited_by(plan, task).map(move |requirement| (task, requirement));
    (0..plan.tasks.len()).flat_map(of_task).collect()
}

/// Takes the scenarios out of `found`, estimates the scores that the source does not state, and keeps the highest.
fn score_and_trim(found: &mut Found<'_>) -> Vec<Scenario> {
    let mut scenarios = std::mem::take(&mut found.scenarios);
    for scenario in &mut scenarios {
        let words = Words::new(&scenario.full_text());
        if scenario.impact.value == 0 {
            scenario.impact = estimate::impact(scenario, &words);
        }
        if scenario.probability.value == 0 {
            scenario.probability = estimate::probability(scenario, &words);
        }
        scenario.unedited_priority = scenario.impact.value * scenario.probability.value;
    }
    let is_a_blind_guess = |scenario: &&Scenario| scenario.is_estimated() && !is_english(&scenario.statement);
    if scenarios.iter().filter(is_a_blind_guess).count() * 2 > scenarios.len() {
        found.warnings.push("Estimates and kinds come from English words, so set the scores yourself.".to_owned());
    }
    if scenarios.len() > MOST_SCENARIOS {
        found
            .warnings
            .push(format!("Of {} scenarios, only the {MOST_SCENARIOS} of highest priority are kept.", scenarios.len()));
        scenarios.order_by_key(|scenario| std::cmp::Reverse(scenario.unedited_priority));
        scenarios.truncate(MOST_SCENARIOS);
        scenarios.order_by_key(|scenario| scenario.span);
        for scenario in &mut scenarios {
            scenario.covered_by = None;
        }
    }
    scenarios
}

fn name_tests(chosen: &[Chosen], scenarios: &[Scenario]) -> Vec<Test> {
    let mut tests: Vec<Test> = Vec::new();
    for (position, &Chosen { scenario, kind, level }) in chosen.iter().enumerate() {
        let topic = scenario.map_or_else(|| format!("{}_path", kind.label()), |index| topic_of(&scenarios[index]));
        let name = |topic: &str| test_name(level, topic);
        let is_taken = tests.iter().any(|test| test.name == name(&topic));
        let name = if is_taken { name(&format!("{topic}_{}", position + 1)) } else { name(&topic) };
        tests.push(Test { name, level, scenario, kind, ..Test::default() });
    }
    tests
}

fn test_name(level: Level, topic: &str) -> String {
    match level {
        Level::E2e => format!("test_e2e_{topic}"),
        Level::Integration => format!("test_{topic}_integration"),
        Level::Unit => format!("test_{topic}"),
    }
}

impl Scenario {
    /// What its test is called if it is chosen, unless another has taken that name.
    pub(crate) fn test_name(&self) -> String {
        test_name(self.level, &topic_of(self))
    }
}

/// A few of its words, as part of an identifier.
fn topic_of(scenario: &Scenario) -> String {
    let by_model = scenario.model_case.as_ref().map(|case| if case.name.is_empty() { &case.title } else { &case.name });
    let statement = Words::new(by_model.unwrap_or(&scenario.statement));
    let words = match statement.has(&["^given"]) {
        true => Words::new(&[&scenario.steps.when[..], &scenario.steps.then].concat().join(" ")),
        false => statement,
    };
    let telling: Vec<&str> = words.for_identifier().filter(|word| *word != "i").take(6).collect();
    if telling.is_empty() { scenario.id.to_lowercase() } else { telling.join("_") }
}

impl TestPlan {
    /// The scenarios that must be tested, and are not.
    pub fn open_risks(&self) -> impl Iterator<Item = &Scenario> {
        self.scenarios.iter().filter(|scenario| scenario.decision == Decision::OpenRisk)
    }

    /// The scenarios that failed in manual testing.
    pub(crate) fn blockers(&self) -> impl Iterator<Item = &Scenario> {
        self.scenarios.iter().filter(|scenario| scenario.outcome == Some(Outcome::Failed))
    }

    /// Whether something has to be fixed before its tests can pass.
    pub fn is_blocked(&self) -> bool {
        self.blockers().next().is_some()
    }

    pub fn scenario_of(&self, test: &Test) -> Option<&Scenario> {
        self.scenarios.get(test.scenario?)
    }

    /// The test's statement, or what its author has to find out.
    pub fn statement_of(&self, test: &Test) -> &str {
        match self.scenario_of(test) {
            Some(scenario) => &scenario.statement,
            None if test.kind == Kind::Positive => {
                "Placeholder: the rules recognised no main path that works. Choose one."
            }
            None => "Placeholder: the rules recognised no refusal or failure. Choose one.",
        }
    }

    /// The tests that the plan orders or writes out itself.
    pub fn own_tests(&self) -> impl Iterator<Item = &Scenario> {
        self.scenarios.iter().filter(|scenario| scenario.decision == Decision::InThePlan)
    }

    /// The titles of the stories that no test is about.
    pub(crate) fn untested_stories(&self) -> Vec<&str> {
        let tested = self.scenarios.iter().filter(|scenario| scenario.is_tested());
        let mut seen: rustc_hash::FxHashSet<&str> = tested.map(|scenario| scenario.story.as_str()).collect();
        let stories = self.scenarios.iter().map(|scenario| scenario.story.as_str());
        stories.filter(|story| !story.is_empty() && seen.insert(story)).collect()
    }

    /// A warning, if this is a public API and one of its usual refusals has no test.
    fn untested_statuses(&self) -> Option<String> {
        let tested = || self.scenarios.iter().filter(|scenario| scenario.is_tested());
        let is_tested = |status: &&str| tested().any(|scenario| Words::new(&scenario.full_text()).has(&[status]));
        let statuses = ["400", "401", "403", "404", "429", "500"].into_iter().filter(|_| self.settings.public_api);
        let untested: Vec<&str> = statuses.filter(|status| !is_tested(status)).collect();
        (!untested.is_empty()).then(|| format!("This is a public API, and no test names {}.", list(&untested, 6)))
    }

    /// `7 tests for 23 scenarios, and 2 open risks`, or `12 tests found in the plan and 3 more proposed`
    pub fn headline(&self) -> String {
        let planned = match self.own_tests().count() {
            0 => format!("{} for {}", count(self.tests.len(), "test"), count(self.scenarios.len(), "scenario")),
            own if self.tests.is_empty() => format!("{} found in the plan and no more proposed", count(own, "test")),
            own => format!("{} found in the plan and {} more proposed", count(own, "test"), self.tests.len()),
        };
        match self.open_risks().count() {
            _ if self.scenarios.is_empty() => "No scenarios were found".to_owned(),
            0 => planned,
            risks => format!("{planned}, and {}", count(risks, "open risk")),
        }
    }
}
