//! What a series of test runs shows: where things stand, why tests fail, and which are flaky.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::standing::{self, Standing};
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
    /// The result that stands for each test: the latest, or the worst of those from several places.
    pub tests: Vec<TestResult>,
    /// Why a failure stands beside a pass, and which runs prove nothing.
    #[serde(default)]
    pub warnings: Vec<String>,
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
    pub source: String,
    pub(crate) recorded_at: String,
    pub totals: Totals,
    pub(crate) duration_seconds: f64,
}

impl History {
    /// Whether no test failed. `None` if no test ran, since then nothing is proven.
    pub fn has_passed(&self) -> Option<bool> {
        self.totals.pass_rate().map(|_| self.totals.failed + self.totals.error == 0)
    }
}

fn seconds(tests: &[TestResult]) -> f64 {
    (tests.iter().fold(0.0, |sum, test| sum + test.duration_seconds) * 1000.0).round() / 1000.0
}

impl Evidence {
    pub fn history(&self) -> History {
        let Standing { tests, warnings } = standing::of(&self.runs);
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
            warnings,
        }
    }

    fn flaky(&self, latest: &[TestResult]) -> Vec<String> {
        // By source too, since a test that always fails on one system and passes on another is not flaky.
        let mut failures: FxHashMap<(&str, &str), Vec<(usize, bool)>> = FxHashMap::default();
        let mut shaky: FxHashSet<&str> = FxHashSet::default();
        for (number, run) in self.runs.iter().enumerate() {
            for test in run.tests.iter().filter(|test| test.status != TestStatus::Skipped) {
                let results = failures.entry((&run.source, &test.name)).or_default();
                let failed_in_this_run = results.pop_if(|(run, _)| *run == number).is_some_and(|(_, failed)| failed);
                results.push((number, failed_in_this_run || test.status.is_failure()));
            }
        }
        for run in &self.runs {
            for test in &run.tests {
                let results = failures.remove(&(run.source.as_str(), test.name.as_str())).unwrap_or_default();
                let turns = results.windows(2).rev().take(9).filter(|pair| pair[0].1 != pair[1].1).count();
                shaky.extend((turns > 1).then_some(test.name.as_str()));
            }
        }
        let flaky = latest.iter().filter(|test| shaky.remove(test.name.as_str()) || test.flaky);
        flaky.map(|test| test.name.clone()).collect()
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
