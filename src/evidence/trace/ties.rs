//! Which rows a test is about, and why.

use rustc_hash::{FxHashMap, FxHashSet};

use super::files::{self, Files};
use super::links::Links;
use super::names::{Names, tokens};
use super::{MOST_ROWS, Trace, TraceRow};
use crate::evidence::{Evidence, TestResult};
use crate::order::Order;
use crate::testing::{Scenario, TestPlan};
use crate::text;

/// All that a plan says of its tests, by the rows that it is about.
#[derive(Debug, Default)]
pub(super) struct Signs<'p> {
    pub ids: Names,
    /// The names of the tests that Planproof proposed or generated.
    pub ours: Names,
    written: Names,
    /// The file of each row that is a test in the plan, if it gives one.
    file_of_written: FxHashMap<usize, &'p str>,
    pub files: Files<'p>,
}

impl<'p> Signs<'p> {
    pub fn add_own_test(&mut self, scenario: &'p Scenario, row: usize) {
        let Some(test) = &scenario.own_test else { return };
        if let Some(name) = &test.name {
            self.written.add(name, row);
            self.file_of_written.extend(test.file.as_deref().map(|file| (row, file)));
        }
    }

    /// The rows of the test in the plan that `test` is. A short name needs its file too.
    fn written_as(&self, test: &TestResult, rows: &[TraceRow]) -> Vec<usize> {
        const WORDS_OF_A_TELLING_NAME: usize = 4;
        let named = self.written.ending(test.own_name());
        let is_in_its_file = |row: &usize| self.file_of_written.get(row).is_some_and(|file| files::is_from(test, file));
        let in_its_file: Vec<usize> = named.iter().copied().filter(is_in_its_file).collect();
        match named {
            [row] if in_its_file.is_empty() => {
                let is_whole_name = tokens(&rows[*row].title) == tokens(test.own_name());
                let is_telling = tokens(&rows[*row].title).len() >= WORDS_OF_A_TELLING_NAME;
                let has_no_file = !self.file_of_written.contains_key(row) || test.place().is_empty();
                Vec::from_iter((is_telling || (is_whole_name && has_no_file)).then_some(*row))
            }
            _ => in_its_file,
        }
    }

    /// The strongest reason first. A tie that is only likely carries a failure, and proves nothing.
    fn ties(&self, test: &TestResult, rows: &[TraceRow]) -> Vec<(usize, String)> {
        let has_failed = test.status.is_failure();
        let mut ties = Vec::new();
        let mut add =
            |found: Vec<usize>, reason: &str| ties.extend(found.into_iter().map(|row| (row, reason.to_owned())));
        let written = self.written_as(test, rows);
        let is_written_out = !written.is_empty();
        add(written, "the plan writes this test out");
        add(self.ours.find(&test.name), "it has the name that Planproof gave it");
        let mut by_id = self.ids.find(&test.name);
        by_id.retain(|&row| has_failed || !rows[row].has_repeated_id);
        add(by_id, "its name holds the id");

        let files = if is_written_out { Vec::new() } else { self.files.of(test) };
        for file in &files {
            if file.is_of_one_task() && files.len() == 1 {
                add(file.rows.clone(), &format!("it is in the task's own file, `{}`", file.path));
            } else if has_failed {
                add(file.rows.clone(), &format!("it is in `{}`, which holds other tests too", file.path));
            }
        }
        ties
    }
}

impl Trace {
    pub(super) fn add_tests(&mut self, tests: &[TestResult], signs: &Signs<'_>, links: &Links<'_>) {
        for test in tests {
            let by_hand = links.rows_of(test, false).into_iter().map(|row| (row, "linked by hand".to_owned()));
            let mut ties: Vec<(usize, String)> = signs.ties(test, &self.rows).into_iter().chain(by_hand).collect();
            ties.order_by_key(|&(row, _)| row);
            ties.dedup_by_key(|&mut (row, _)| row);
            let removed = links.rows_of(test, true);
            self.removed_ties += ties.extract_if(.., |(row, _)| removed.contains(row)).count();
            self.unlinked_tests += usize::from(ties.is_empty());
            for (row, reason) in ties.into_iter().take(MOST_ROWS) {
                self.rows[row].tests.push((test.name.clone(), test.status));
                self.rows[row].reasons.push(reason);
            }
        }
    }
}

impl Evidence {
    /// For each scenario, the names of the tests that were proposed, generated or run for it.
    pub(super) fn test_names(&self, plan: &TestPlan, results: &[TestResult]) -> Vec<Vec<String>> {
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
