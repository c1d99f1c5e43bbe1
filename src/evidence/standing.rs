//! Which results stand after many runs. A later run of the same tests replaces an earlier one. Another part of a
//! matrix, or another package, does not. Where the two cannot be told apart, a failure stands.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{TestResult, TestRun, TestStatus};
use crate::text::{count, quote};

/// The results that stand, and what needs explaining about them.
pub(super) struct Standing {
    pub tests: Vec<TestResult>,
    pub warnings: Vec<String>,
}

/// The runs of one set of tests, under one file name.
struct Series<'r> {
    latest: &'r TestRun,
    /// From earlier runs: the results of tests that the latest run left out.
    left_out: Vec<&'r TestResult>,
}

pub(super) fn of(runs: &[TestRun]) -> Standing {
    let mut all: Vec<Series<'_>> = Vec::new();
    for run in runs {
        let names = test_names(&run.tests);
        let continued = all
            .iter_mut()
            .filter(|series| series.latest.source == run.source)
            .filter_map(|series| Some((series.shared_with_a_later_run(&names)?, series)))
            .max_by_key(|(shared, _)| *shared);
        match continued {
            Some((_, series)) => series.continue_with(run, &names),
            None => all.push(Series { latest: run, left_out: Vec::new() }),
        }
    }
    let mut warnings: Vec<String> = all.iter().filter_map(Series::warning).collect();
    warnings.extend(failure_beside_a_namesake(&all));
    let tests = worst_of_each_test(&all, &mut warnings);
    Standing { tests, warnings }
}

/// A renamed test can make a later run look like another package's, and its old failure then needs explaining.
fn failure_beside_a_namesake(all: &[Series<'_>]) -> Option<String> {
    let newest = all.last()?;
    let is_a_namesake = |series: &&Series<'_>| series.latest.source == newest.latest.source;
    let earlier = all[..all.len() - 1].iter().filter(is_a_namesake);
    let failure = earlier.flat_map(Series::results).find(|result| result.status.is_failure())?;
    Some(format!(
        "{} failed in an earlier {}. The latest has mostly other tests, so it may be another package's, and the \
         failure stands.",
        quote(&failure.name),
        quote(&newest.latest.source)
    ))
}

fn test_names<'r>(results: impl IntoIterator<Item = &'r TestResult>) -> FxHashSet<&'r str> {
    results.into_iter().filter(|result| !result.is_outside_any_test()).map(|result| result.name.as_str()).collect()
}

impl<'r> Series<'r> {
    fn results(&self) -> impl Iterator<Item = &'r TestResult> {
        self.left_out.iter().copied().chain(&self.latest.tests)
    }

    /// How many of its tests are among `later`, if those are a later run of them. Packages often give their results
    /// the same file name and have a test in common, so one must hold the other, or they must share most of both.
    fn shared_with_a_later_run(&self, later: &FxHashSet<&str>) -> Option<usize> {
        let earlier = test_names(self.results());
        let shared = earlier.intersection(later).count();
        let one_holds_the_other = shared == earlier.len().min(later.len());
        let share_most = 2 * shared > earlier.len().max(later.len());
        (one_holds_the_other || share_most).then_some(shared)
    }

    fn continue_with(&mut self, run: &'r TestRun, names: &FxHashSet<&str>) {
        let earlier = self.results().filter(|result| !result.is_outside_any_test());
        let (again, mut left_out): (Vec<_>, Vec<_>) = earlier.partition(|result| names.contains(result.name.as_str()));
        let is_a_retry = again.iter().all(|result| result.status.is_failure());
        let broke_off = run.tests.iter().any(TestResult::is_outside_any_test);
        let is_whole = again.len() > left_out.len() && !is_a_retry && !broke_off;
        if is_whole {
            // What a whole run leaves out has been deleted or renamed.
            left_out.clear();
        } else if names.is_empty() {
            // The tests no longer run, so their old passes prove nothing.
            left_out.retain(|result| result.status.is_failure());
        }
        *self = Self { latest: run, left_out };
    }

    fn warning(&self) -> Option<String> {
        let source = quote(&self.latest.source);
        let failures = self.left_out.iter().filter(|result| result.status.is_failure()).count();
        if self.latest.tests.iter().all(|result| result.status == TestStatus::Skipped) {
            Some(format!("No test ran in {source}, so it proves nothing."))
        } else if failures > 0 {
            Some(format!(
                "The latest {source} leaves out {} that failed before. A failure stands until the test runs again.",
                count(failures, "test")
            ))
        } else {
            None
        }
    }
}

/// A test that is in several series has to pass wherever it ran. Within one series a name may repeat, and each counts.
fn worst_of_each_test(all: &[Series<'_>], warnings: &mut Vec<String>) -> Vec<TestResult> {
    let weight = |status: TestStatus| (status != TestStatus::Skipped, status);
    let results = || all.iter().enumerate().flat_map(|(index, series)| series.results().map(move |one| (index, one)));
    let mut worst: FxHashMap<&str, (usize, TestStatus)> = FxHashMap::default();
    for (series, result) in results() {
        let known = worst.entry(&result.name).or_insert((series, result.status));
        if weight(result.status) >= weight(known.1) {
            *known = (series, result.status);
        }
    }

    let (mut tests, mut disputed) = (Vec::new(), Vec::new());
    for (series, result) in results() {
        let (worst_series, worst_status) = worst[result.name.as_str()];
        if series == worst_series {
            tests.push(result.clone());
        } else if worst_status.is_failure() && result.status == TestStatus::Passed {
            disputed.push([&result.name, &all[worst_series].latest.source, &all[series].latest.source]);
        }
    }
    if let Some(&[name, failed_in, passed_in]) = disputed.first() {
        let tests: FxHashSet<&String> = disputed.iter().map(|[name, ..]| *name).collect();
        warnings.push(format!(
            "{} failed in one place and passed in another, such as {}, which failed in {} and passed in {}. The \
             failure stands, since only a later run of the same tests from the same path replaces it.",
            count(tests.len(), "test"),
            quote(name),
            quote(failed_in),
            quote(passed_in)
        ));
    }
    tests
}
