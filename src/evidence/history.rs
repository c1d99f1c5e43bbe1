//! What a series of test runs shows: where things stand, why tests fail, and which are flaky.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::{Evidence, TestResult, TestStatus, Totals};
use crate::order::Order;
use crate::text::{length, shorten};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct History {
    /// Of `tests`.
    pub totals: Totals,
    pub pass_rate_percent: Option<usize>,
    pub duration_seconds: f64,
    /// The most common first.
    pub causes: Vec<Cause>,
    /// The tests that passed on a retry, or that have both broken and mended in their last ten results.
    pub flaky_tests: Vec<String>,
    /// Every run, oldest first.
    pub trend: Vec<TrendPoint>,
    /// The latest result of each test that is in a run which no later one replaces.
    pub tests: Vec<TestResult>,
}

/// Failures with the same message, apart from its numbers and quoted values.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Cause {
    pub cause: String,
    pub tests: Vec<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TrendPoint {
    pub(crate) source: String,
    pub(crate) recorded_at: String,
    pub totals: Totals,
    pub(crate) duration_seconds: f64,
}

impl History {
    /// Whether no test failed. `None` if there is no test, since then nothing is proven.
    pub fn has_passed(&self) -> Option<bool> {
        (!self.tests.is_empty()).then_some(self.totals.failed + self.totals.error == 0)
    }
}

fn seconds(tests: &[TestResult]) -> f64 {
    (tests.iter().fold(0.0, |sum, test| sum + test.duration_seconds) * 1000.0).round() / 1000.0
}

impl Evidence {
    pub fn history(&self) -> History {
        let (mut later, mut known, mut latest) = (FxHashSet::default(), FxHashSet::default(), Vec::new());
        for run in self.runs.iter().rev() {
            // Packages often give their results the same file name, so the name alone replaces nothing.
            let is_replaced = run.tests.iter().any(|test| later.contains(&(&run.source, &test.name)));
            later.extend(run.tests.iter().map(|test| (&run.source, &test.name)));
            if is_replaced {
                continue;
            }
            // Within one run, a name may repeat.
            let fresh: Vec<&TestResult> = run.tests.iter().filter(|test| !known.contains(&test.name)).collect();
            known.extend(fresh.iter().map(|test| &test.name));
            latest.push(fresh);
        }
        let tests: Vec<TestResult> = latest.into_iter().rev().flatten().cloned().collect();
        let totals = Totals::of(&tests);
        let point = |run: &super::TestRun| TrendPoint {
            source: run.source.clone(),
            recorded_at: run.recorded_at.clone(),
            totals: Totals::of(&run.tests),
            duration_seconds: seconds(&run.tests),
        };
        History {
            totals,
            pass_rate_percent: totals.pass_rate(),
            duration_seconds: seconds(&tests),
            causes: causes(&tests),
            flaky_tests: self.flaky(&tests),
            trend: self.runs.iter().map(point).collect(),
            tests,
        }
    }

    fn flaky(&self, latest: &[TestResult]) -> Vec<String> {
        let mut failures: FxHashMap<&str, Vec<(usize, bool)>> = FxHashMap::default();
        for (number, run) in self.runs.iter().enumerate() {
            for test in run.tests.iter().filter(|test| test.status != TestStatus::Skipped) {
                let results = failures.entry(&test.name).or_default();
                let failed_in_this_run = results.pop_if(|(run, _)| *run == number).is_some_and(|(_, failed)| failed);
                results.push((number, failed_in_this_run || test.status.is_failure()));
            }
        }
        let mut is_flaky = |test: &&TestResult| {
            let results = failures.remove(test.name.as_str()).unwrap_or_default();
            test.flaky || results.windows(2).rev().take(9).filter(|pair| pair[0].1 != pair[1].1).count() > 1
        };
        latest.iter().filter(|test| is_flaky(test)).map(|test| test.name.clone()).collect()
    }
}

fn causes(tests: &[TestResult]) -> Vec<Cause> {
    let (mut causes, mut known) = (Vec::<Cause>::new(), FxHashMap::default());
    for test in tests.iter().filter(|test| test.status.is_failure()) {
        let line = test.message.lines().map(str::trim).find(|line| !line.is_empty());
        let line = if test.timed_out { "Timed out" } else { line.unwrap_or("No reason is given") };
        let unquoted: String = line.split(['"', '\'', '`']).step_by(2).collect();
        let pattern: String = unquoted.split(' ').filter(|word| !word.contains(|c: char| c.is_ascii_digit())).collect();
        let index = *known.entry(pattern).or_insert(causes.len());
        if index == causes.len() {
            causes.push(Cause { cause: shorten(line, length::LINE), tests: Vec::new() });
        }
        causes[index].tests.push(test.name.clone());
    }
    causes.order_by_key(|cause| std::cmp::Reverse(cause.tests.len()));
    causes
}
