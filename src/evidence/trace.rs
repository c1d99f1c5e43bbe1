//! Joins each task and criterion of a plan to its tests, and to their latest results.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::{Evidence, TestResult, TestStatus};
use crate::analysis::Analysis;
use crate::error::{Error, ErrorKind};
use crate::input::Input;
use crate::labelled::labelled;
use crate::order::Order;
use crate::plan::Status;
use crate::review::TaskSummary;
use crate::settings::Settings;
use crate::testing::{self, Origin, Outcome, TestPlan};
use crate::text::{self, count, quote};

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
    /// Another task has the same id, so the id cannot say which of them a test is about.
    #[serde(skip)]
    has_repeated_id: bool,
}

impl TraceRow {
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

/// The letters and the numbers of a name apart, in lower case, so that `API-001` is found in `test_api001_login`.
fn tokens(name: &str) -> Vec<String> {
    let (mut tokens, mut previous) = (Vec::<String>::new(), ' ');
    for c in name.chars() {
        let goes_on = previous.is_alphanumeric()
            && previous.is_numeric() == c.is_numeric()
            && !(previous.is_lowercase() && c.is_uppercase());
        match tokens.last_mut() {
            Some(last) if c.is_alphanumeric() && goes_on => last.extend(c.to_lowercase()),
            // A parameter in brackets, or the next part of a path, is no part of the id before it.
            _ if c.is_alphanumeric() || "[(›/".contains(c) => tokens.push(c.to_lowercase().collect()),
            _ => {}
        }
        previous = c;
    }
    tokens
}

/// An id that a plan repeats many times says nothing of any one task, so a test is tied to this many rows at most.
const MOST_ROWS: usize = 20;

/// Adds `row` to `rows`, which are in order, and keeps the first of them.
fn add_row(rows: &mut Vec<usize>, row: usize) {
    if let Err(at) = rows.binary_search(&row) {
        rows.insert(at, row);
        rows.truncate(MOST_ROWS);
    }
}

/// The rows that each name stands for.
#[derive(Debug, Default)]
struct Names {
    rows: FxHashMap<Vec<String>, Vec<usize>>,
    longest: usize,
}

impl Names {
    fn add(&mut self, name: &str, row: usize) {
        const MOST_WORDS_IN_NAME: usize = 30;
        let tokens = tokens(name);
        self.longest = self.longest.max(tokens.len().min(MOST_WORDS_IN_NAME));
        add_row(self.rows.entry(tokens).or_default(), row);
    }

    /// A bare number or word is too common in test names, so it needs one of `words` in front.
    fn add_id(&mut self, id: &str, words: &[&str], row: usize) {
        let is_telling = id.contains(|c: char| c.is_alphabetic()) && tokens(id).len() > 1;
        for name in words.iter().map(|word| format!("{word} {id}")).chain(is_telling.then(|| id.to_owned())) {
            self.add(&name, row);
        }
    }

    /// The longest name wins, and `task 1.2` is never taken for `task 1`.
    fn find(&self, test: &str) -> Vec<usize> {
        let tokens = tokens(test);
        let is_cut = |start: usize, end: usize| {
            ["task", "subtask", "req", "requirement"].contains(&tokens[start].as_str())
                && tokens.get(end).is_some_and(|next| next.len() < 3 && next.starts_with(|c: char| c.is_ascii_digit()))
        };
        // `test_001_login` is the first test of its file, and has nothing to do with TEST-001.
        let is_numbered = |start: usize, end: usize| match &tokens[start..end] {
            [word, number] => {
                word == "test" && test.rsplit(' ').next().unwrap_or(test).starts_with(&format!("test_{number}"))
            }
            _ => false,
        };
        let at = |start: usize| {
            (start + 1..=tokens.len().min(start + self.longest))
                .rev()
                .filter(|&end| !is_cut(start, end) && !is_numbered(start, end))
                .find_map(|end| self.rows.get(&tokens[start..end]))
        };
        (0..tokens.len()).filter_map(at).flatten().copied().collect()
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
        let names = trace.add_rows(tasks, test_plan, self.test_names(test_plan, &results));
        trace.mark_repeated_ids();
        trace.add_tests(&results, &names, settings);
        trace.judge();
        trace
    }

    /// For each scenario, the names of the tests that were proposed, generated or run for it.
    fn test_names(&self, plan: &TestPlan, results: &[TestResult]) -> Vec<Vec<String>> {
        let statements: Vec<&str> = plan.scenarios.iter().map(|scenario| scenario.statement.as_str()).collect();
        let automated: Vec<&str> =
            self.automation_cases.iter().map(|case| case.scenario.as_deref().unwrap_or(&case.title)).collect();
        let mut aliases: Vec<Vec<String>> = vec![Vec::new(); statements.len()];
        for (case, scenario) in self.automation_cases.iter().zip(text::pair(&automated, &statements)) {
            if let Some(scenario) = scenario {
                aliases[scenario].push(case.function_name());
            }
        }
        for test in &plan.tests {
            if let Some(scenario) = test.scenario {
                aliases[scenario].push(test.name.clone());
            }
        }
        // A test that has been written still counts when a lower limit takes it out of the test plan.
        let proposed: FxHashSet<&str> = plan.tests.iter().map(|test| test.name.as_str()).collect();
        let have_run: FxHashSet<&str> = results.iter().map(TestResult::own_name).collect();
        for (names, scenario) in aliases.iter_mut().zip(&plan.scenarios) {
            let name = scenario.test_name();
            if have_run.contains(name.as_str()) && !proposed.contains(name.as_str()) {
                names.push(name);
            }
        }
        aliases
    }
}

impl Trace {
    fn add_rows(&mut self, tasks: &[TaskSummary], plan: &TestPlan, aliases: Vec<Vec<String>>) -> Names {
        let failed_by_hand = |scenario: usize| plan.scenarios[scenario].outcome == Some(Outcome::Failed);
        // Each criterion stands under the first task that states it. Any other scenario is listed only if it has a
        // test.
        let mut under: Vec<Vec<usize>> = vec![Vec::new(); tasks.len() + 1];
        for (index, scenario) in plan.scenarios.iter().enumerate().filter(|(index, scenario)| {
            scenario.origin == Origin::Criterion || !aliases[*index].is_empty() || failed_by_hand(*index)
        }) {
            under[scenario.task.filter(|&task| task < tasks.len()).unwrap_or(tasks.len())].push(index);
        }
        let (mut names, mut row_of_task) = (Names::default(), vec![None; tasks.len() + 1]);
        for (index, scenarios) in under.iter().enumerate() {
            if let Some(task) = tasks.get(index).filter(|task| task.status != Status::Dropped) {
                let parent = task.parent.and_then(|parent| row_of_task[parent]);
                // Task Master puts its tag in front of an id.
                if let Some(id) = &task.id {
                    names.add_id(id.rsplit(':').next().unwrap_or(id), &["task", "subtask", "story"], self.rows.len());
                }
                row_of_task[index] = Some(self.rows.len());
                let (id, title, is_done) = (task.id.clone(), task.title.clone(), task.status == Status::Done);
                self.rows.push(TraceRow { is_task: true, id, title, parent, is_done, ..TraceRow::default() });
            }
            for &scenario in scenarios {
                let (label, row) = (plan.scenarios[scenario].label.clone(), self.rows.len());
                if let Some(label) = &label {
                    names.add_id(label, &["req", "requirement"], row);
                }
                for alias in &aliases[scenario] {
                    names.add(alias, row);
                }
                self.rows.push(TraceRow {
                    id: label,
                    title: plan.scenarios[scenario].statement.clone(),
                    tests: Vec::from_iter(failed_by_hand(scenario).then(|| ("By hand".to_owned(), TestStatus::Failed))),
                    parent: row_of_task[index],
                    ..TraceRow::default()
                });
            }
        }
        names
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

    fn add_tests(&mut self, tests: &[TestResult], names: &Names, settings: &Settings) {
        let links = &settings.tests.links;
        let mut targets: Vec<&str> = links.iter().map(|link| link.to.as_str()).collect();
        targets.order();
        targets.dedup();
        let rows = text::pair(&targets, &self.rows.iter().map(TraceRow::target).collect::<Vec<_>>());
        let mut linked: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
        for link in links {
            // An id has to be exact, and a text may have been reworded.
            let row = targets.binary_search(&link.to.as_str()).ok().and_then(|target| rows[target]);
            match row
                .filter(|&row| self.rows[row].target() == link.to || self.rows[row].target() == self.rows[row].title)
            {
                Some(row) => add_row(linked.entry(&link.test).or_default(), row),
                None => self.warnings.push(format!(
                    "A link names {}, which is not in the plan.",
                    quote(&crate::source::mask_secrets(&link.to))
                )),
            }
        }
        for test in tests {
            let mut rows = names.find(&test.name);
            rows.retain(|&row| test.status.is_failure() || !self.rows[row].has_repeated_id);
            rows.extend([test.name.as_str(), test.own_name()].iter().filter_map(|name| linked.get(name)).flatten());
            rows.order();
            rows.dedup();
            self.unlinked_tests += usize::from(rows.is_empty());
            for row in rows.into_iter().take(MOST_ROWS) {
                self.rows[row].tests.push((test.name.clone(), test.status));
            }
        }
    }

    /// A row's parts come after it, so going backwards judges them first.
    fn judge(&mut self) {
        let mut parts: Vec<Option<(Proof, Proof)>> = vec![None; self.rows.len()];
        for (index, row) in self.rows.iter_mut().enumerate().rev() {
            let has = |wanted: fn(TestStatus) -> bool| row.tests.iter().any(|(_, status)| wanted(*status));
            row.proof = match parts[index] {
                _ if has(TestStatus::is_failure) => Proof::Failing,
                Some((_, Proof::Failing)) => Proof::Failing,
                _ if has(|status| status == TestStatus::Passed) => Proof::Proven,
                Some((Proof::Proven, _)) => Proof::Proven,
                Some((_, Proof::Proven | Proof::Partly)) => Proof::Partly,
                _ => Proof::Untested,
            };
            if let Some(parent) = row.parent {
                let (least, most) = parts[parent].unwrap_or((row.proof, row.proof));
                parts[parent] = Some((least.min(row.proof), most.max(row.proof)));
            }
        }
    }
}
