//! Joins each task and criterion of a plan to its tests, and to their latest results.

mod files;
mod links;
mod names;
mod ties;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use self::links::Links;
use self::ties::Signs;
use super::{Evidence, TestStatus};
use crate::analysis::Analysis;
use crate::error::{Error, ErrorKind};
use crate::input::Input;
use crate::labelled::labelled;
use crate::plan::Status;
use crate::review::TaskSummary;
use crate::settings::{Settings, TestLink};
use crate::testing::{self, Origin, Outcome, Scenario, TestPlan};
use crate::text::{count, quote};
use crate::verify::Verification;

/// An id that a plan repeats many times says nothing of any one task, so a test is tied to this many rows at most.
const MOST_ROWS: usize = 20;
/// Stands for a test where a scenario failed in manual testing.
pub(crate) const BY_HAND: &str = "By hand";

labelled!(Proof {
    Untested = "Untested",
    /// Some of its criteria or subtasks are proven, and the others untested.
    Partly = "Partly proven",
    Proven = "Proven",
    Failing = "Failing",
});

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Trace {
    /// Each task, followed by its criteria; and then the plan's own criteria.
    pub rows: Vec<TraceRow>,
    /// How many tests belong to no row.
    pub(crate) unlinked_tests: usize,
    /// How many ties have been taken away by hand.
    #[serde(default)]
    pub removed_ties: usize,
    pub warnings: Vec<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TraceRow {
    pub(crate) is_task: bool,
    /// Its id or label, if it has one.
    pub id: Option<String>,
    pub title: String,
    /// The index of the row of its task.
    pub(crate) parent: Option<usize>,
    pub is_done: bool,
    pub proof: Proof,
    /// The name and the latest status of each test of its own.
    pub tests: Vec<(String, TestStatus)>,
    /// Why each of `tests` is tied to it.
    #[serde(default)]
    pub reasons: Vec<String>,
    /// How the criteria stand whose requirements a task cites, if any of them has been tested.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cited: Option<Proof>,
    /// The index of its task among the review's.
    #[serde(skip)]
    pub(crate) task: Option<usize>,
    /// The indices of the requirements that a criterion is, or stands under.
    #[serde(skip)]
    requirements: Vec<usize>,
    /// Another task has the same id, so the id cannot say which of them a test is about.
    #[serde(skip)]
    has_repeated_id: bool,
}

impl TraceRow {
    fn of_scenario(scenario: &Scenario) -> Self {
        let mut row = Self { id: scenario.label.clone(), title: scenario.statement.clone(), ..Self::default() };
        if scenario.origin == Origin::Criterion {
            row.requirements.clone_from(&scenario.requirements);
        }
        if has_failed_by_hand(scenario) {
            row.tests.push((BY_HAND.to_owned(), TestStatus::Failed));
            row.reasons.push("the manual results say so".to_owned());
        }
        row
    }

    fn proof_with(&self, parts: Option<Spread>) -> Proof {
        let of_parts = parts.map_or(Proof::Untested, Spread::proof);
        if self.tests.iter().any(|(_, status)| status.is_failure()) {
            Proof::Failing
        } else if self.tests.iter().any(|(_, status)| *status == TestStatus::Passed) {
            of_parts.max(Proof::Proven)
        } else {
            of_parts
        }
    }

    /// The link that ties `test` to it.
    pub fn link(&self, test: &str) -> TestLink {
        let title = (self.target() != self.title).then(|| self.title.clone());
        TestLink { test: test.to_owned(), to: self.target().to_owned(), title, removed: false }
    }

    /// What a link in the settings calls it: a task by its id if that is its own, and anything else by its text.
    pub fn target(&self) -> &str {
        match &self.id {
            Some(id) if self.is_task && !self.has_repeated_id => id,
            _ => &self.title,
        }
    }

    /// What to show as its evidence.
    pub fn label(&self) -> &'static str {
        if self.is_done_without_evidence() { "Done, no evidence" } else { self.proof.label() }
    }

    pub(crate) fn is_done_without_evidence(&self) -> bool {
        self.is_done && self.proof == Proof::Untested
    }
}

impl Trace {
    /// `2 proven, 1 failing, 4 untested; 1 task is marked done without evidence`
    pub fn headline(&self) -> String {
        let tally = [Proof::Proven, Proof::Partly, Proof::Failing, Proof::Untested]
            .map(|proof| (self.rows.iter().filter(|row| row.proof == proof).count(), proof));
        let tally: Vec<String> = tally
            .iter()
            .filter(|(rows, proof)| *rows > 0 || *proof != Proof::Partly)
            .map(|(rows, proof)| format!("{rows} {}", proof.label().to_lowercase()))
            .collect();
        match self.rows.iter().filter(|row| row.is_done_without_evidence()).count() {
            0 => tally.join(", "),
            bare => format!("{}; {} marked done without evidence", tally.join(", "), count(bare, "task")),
        }
    }
}

impl Evidence {
    /// The trace to a plan, or to a story, which has criteria and no tasks.
    pub fn trace(&self, input: &Input, settings: &Settings) -> Result<Trace, Error> {
        match Analysis::new(input.clone(), settings.clone()) {
            Ok(analysis) => Ok(self.trace_of(&analysis)),
            Err(error) if error.kind == ErrorKind::NotAPlan => {
                Ok(self.trace_to(&[], testing::plan(input, settings).as_ref(), settings))
            }
            Err(error) => Err(error),
        }
    }

    pub fn trace_of(&self, analysis: &Analysis) -> Trace {
        self.trace_to(&analysis.review().plan.tasks, analysis.test_plan().as_deref(), analysis.settings())
    }

    fn trace_to(&self, tasks: &[TaskSummary], test_plan: Result<&TestPlan, &Error>, settings: &Settings) -> Trace {
        let mut trace = Trace::default();
        let no_tests = TestPlan::default();
        let test_plan = test_plan.unwrap_or_else(|error| {
            trace.warnings.push(format!("The criteria are left out. {error}"));
            &no_tests
        });
        let results = self.history().tests;
        let (signs, row_of_task) = trace.add_rows(tasks, test_plan, &self.test_names(test_plan, &results));
        trace.mark_repeated_ids();
        let links = Links::resolve(&settings.tests.links, &trace.rows, &mut trace.warnings);
        trace.add_tests(&results, &signs, &links);
        trace.judge(test_plan, &row_of_task);
        trace
    }
}

impl Trace {
    /// The answer has the row of each task too.
    fn add_rows<'p>(
        &mut self,
        tasks: &[TaskSummary],
        plan: &'p TestPlan,
        aliases: &[Vec<String>],
    ) -> (Signs<'p>, Vec<Option<usize>>) {
        // Each stands under the first task that states it.
        let mut under: Vec<Vec<usize>> = vec![Vec::new(); tasks.len() + 1];
        for (index, scenario) in plan.scenarios.iter().enumerate() {
            let is_written_out = scenario.own_test.as_ref().is_some_and(|test| test.name.is_some());
            let has_a_test = is_written_out || !aliases[index].is_empty() || has_failed_by_hand(scenario);
            if scenario.origin == Origin::Criterion || has_a_test {
                under[scenario.task.filter(|&task| task < tasks.len()).unwrap_or(tasks.len())].push(index);
            }
        }
        let (mut signs, mut row_of_task) = (Signs::default(), vec![None; tasks.len() + 1]);
        for (index, scenarios) in under.iter().enumerate() {
            if let Some(task) = tasks.get(index).filter(|task| task.status != Status::Dropped) {
                let parent = task.parent.and_then(|parent| row_of_task[parent]);
                // Task Master puts its tag in front of an id.
                if let Some(id) = &task.id {
                    signs.ids.add_id(
                        id.rsplit(':').next().unwrap_or(id),
                        &["task", "subtask", "story"],
                        self.rows.len(),
                    );
                }
                row_of_task[index] = Some(self.rows.len());
                let (id, title, is_done) = (task.id.clone(), task.title.clone(), task.status == Status::Done);
                let row =
                    TraceRow { is_task: true, task: Some(index), id, title, parent, is_done, ..TraceRow::default() };
                self.rows.push(row);
            }
            for &at in scenarios {
                let (scenario, row) = (&plan.scenarios[at], self.rows.len());
                if let Some(label) = &scenario.label {
                    signs.ids.add_id(label, &["req", "requirement"], row);
                }
                for alias in &aliases[at] {
                    signs.ours.add(alias, row);
                }
                signs.add_own_test(scenario, row);
                self.rows.push(TraceRow { parent: row_of_task[index], ..TraceRow::of_scenario(scenario) });
            }
        }
        for file in &plan.test_files {
            if let Some(&Some(row)) = row_of_task.get(file.task) {
                signs.files.add(file, row);
            }
        }
        (signs, row_of_task)
    }

    fn mark_repeated_ids(&mut self) {
        let mut uses: FxHashMap<String, usize> = FxHashMap::default();
        for id in self.rows.iter().filter(|row| row.is_task).filter_map(|row| row.id.clone()) {
            *uses.entry(id).or_default() += 1;
        }
        for row in self.rows.iter_mut().filter(|row| row.is_task) {
            row.has_repeated_id = row.id.as_ref().is_some_and(|id| uses[id] > 1);
        }
        if let Some(id) = self.rows.iter().find(|row| row.has_repeated_id).and_then(|row| row.id.as_ref()) {
            self.warnings.push(format!(
                "Several tasks have the id {}, so a test that names it proves none of them. Give each its own id, or \
                 link the test to the task's title.",
                quote(id)
            ));
        }
    }

    /// A row's parts come after it, so going backwards judges them first.
    fn judge(&mut self, plan: &TestPlan, row_of_task: &[Option<usize>]) {
        let mut parts = self.cited_criteria(plan, row_of_task);
        for (index, row) in self.rows.iter_mut().enumerate().rev() {
            row.proof = row.proof_with(parts[index]);
            if let Some(parent) = row.parent {
                parts[parent] = Some(Spread::of(row.proof).with(parts[parent]));
            }
        }
    }

    /// For the row of each task, how the criteria stand whose requirements it cites.
    fn cited_criteria(&mut self, plan: &TestPlan, row_of_task: &[Option<usize>]) -> Vec<Option<Spread>> {
        let mut of_requirement: FxHashMap<usize, Spread> = FxHashMap::default();
        for row in &self.rows {
            for requirement in &row.requirements {
                let spread = Spread::of(row.proof_with(None)).with(of_requirement.get(requirement).copied());
                of_requirement.insert(*requirement, spread);
            }
        }
        let mut parts = vec![None; self.rows.len()];
        for (task, requirement) in &plan.citations {
            if let (Some(&Some(row)), Some(spread)) = (row_of_task.get(*task), of_requirement.get(requirement)) {
                parts[row] = Some(spread.with(parts[row]));
            }
        }
        for (row, spread) in self.rows.iter_mut().zip(&mut parts) {
            // Criteria that nothing has tested say nothing of a task, and must not hold back its own parts.
            spread.take_if(|spread| spread.most == Proof::Untested);
            row.cited = spread.map(Spread::proof);
        }
        parts
    }

    /// Gives each task of `found` its proof.
    pub fn add_to(&self, found: &mut Verification) {
        let rows = self.rows.iter().filter_map(|row| Some((row.task?, row.label())));
        let labels: FxHashMap<usize, &str> = rows.collect();
        for outcome in &mut found.tasks {
            outcome.tested = labels.get(&outcome.task).map(|label| label.to_lowercase());
        }
    }
}

fn has_failed_by_hand(scenario: &Scenario) -> bool {
    scenario.outcome == Some(Outcome::Failed)
}

/// The least and the most of several proofs.
#[derive(Debug, Clone, Copy)]
struct Spread {
    least: Proof,
    most: Proof,
}

impl Spread {
    fn of(proof: Proof) -> Self {
        Self { least: proof, most: proof }
    }

    fn with(self, other: Option<Self>) -> Self {
        let other = other.unwrap_or(self);
        Self { least: self.least.min(other.least), most: self.most.max(other.most) }
    }

    /// What they come to together.
    fn proof(self) -> Proof {
        match (self.least, self.most) {
            (_, Proof::Failing) => Proof::Failing,
            (Proof::Proven, _) => Proof::Proven,
            (_, Proof::Untested) => Proof::Untested,
            _ => Proof::Partly,
        }
    }
}
