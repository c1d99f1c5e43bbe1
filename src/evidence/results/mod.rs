//! The results of a test run, from JUnit XML or Playwright's JSON.

mod junit;
mod playwright;

use serde::{Deserialize, Serialize};

use super::{LOOKAHEAD, clean_output, digest};
use crate::error::{Error, ErrorKind};
use crate::labelled::labelled;
use crate::limits::MAX_BYTES;
use crate::text::{length, shorten, start_of, without_bom};

labelled!(
    /// From best to worst.
    TestStatus {
        Passed = "passed",
        Skipped = "skipped",
        Failed = "failed",
        Error = "error",
    }
);

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct TestResult {
    /// Its file, class or suites, and then its own name, joined by ` › `.
    pub name: String,
    pub status: TestStatus,
    /// Whether it passed only on a retry.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) flaky: bool,
    /// A timeout is a failure too.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) timed_out: bool,
    pub(crate) duration_seconds: f64,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) message: String,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TestRun {
    /// For a file it comes from the content, so that a file that is given twice is known.
    pub run_id: String,
    /// The file's name, or the name of the generated test. A later run of the same tests from it replaces this one.
    pub source: String,
    /// When it was added to a project.
    pub(crate) recorded_at: String,
    pub tests: Vec<TestResult>,
}

/// Flaky tests are among the passed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Totals {
    pub passed: usize,
    pub failed: usize,
    pub error: usize,
    pub skipped: usize,
    pub flaky: usize,
}

impl TestStatus {
    pub fn is_failure(self) -> bool {
        self >= Self::Failed
    }
}

const SEPARATOR: &str = " › ";
/// The name of a result that is about the run, or about a suite's set-up.
const OUTSIDE: &str = "Outside any test";
const INTERRUPTED: &str = "The run was interrupted, so some tests did not finish or start.";
/// The bytes of a name or a message that are kept.
const MOST_TEXT: usize = 1000;

/// The start of a part of a name: all that cleaning it looks at.
fn name_start(part: &str) -> &str {
    &part[..part.floor_char_boundary(MOST_TEXT * LOOKAHEAD)]
}

/// The parts of a name that can show, without blanks and repeats. They are cut before they are joined, since one
/// suite's name is part of that of each of its tests.
fn name_parts<'n>(parts: impl IntoIterator<Item = &'n str>) -> Vec<&'n str> {
    let (mut kept, mut length) = (Vec::new(), 0);
    for part in parts.into_iter().map(|part| name_start(part).trim()) {
        if length > MOST_TEXT * LOOKAHEAD {
            break;
        } else if !part.is_empty() && kept.last() != Some(&part) {
            length += part.len() + SEPARATOR.len();
            kept.push(part);
        }
    }
    kept
}

impl TestResult {
    pub(super) fn new(names: &[&str], status: TestStatus, seconds: f64, message: &str) -> Self {
        let names = name_parts(names.iter().copied());
        let name = if names.is_empty() {
            "Unnamed test".to_owned()
        } else {
            shorten(&clean_output(&names.join(SEPARATOR), MOST_TEXT), 400)
        };
        let duration_seconds = if seconds.is_finite() { seconds.clamp(0.0, 1e9) } else { 0.0 };
        Self { name, status, duration_seconds, message: clean_output(message, MOST_TEXT), ..Self::default() }
    }

    fn outside_any_test(suite: &str, message: &str) -> Self {
        Self::new(&[suite, OUTSIDE], TestStatus::Error, 0.0, message)
    }

    /// Its name without its file, class or suites.
    pub(super) fn own_name(&self) -> &str {
        self.name.rsplit(SEPARATOR).next().unwrap_or_default()
    }

    /// Its file, class or suites.
    pub(super) fn place(&self) -> &str {
        self.name.rsplit_once(SEPARATOR).map_or("", |(place, _)| place)
    }

    /// Whether it tells of a run that broke, and not of one test.
    pub(super) fn is_outside_any_test(&self) -> bool {
        // pytest lists a file that cannot be imported as if it were a test.
        self.name.ends_with(OUTSIDE) || self.message == "collection failure"
    }
}

impl Totals {
    pub(crate) fn of<'t>(tests: impl IntoIterator<Item = &'t TestResult>) -> Self {
        let mut totals = Self::default();
        for test in tests {
            totals.flaky += usize::from(test.flaky);
            *match test.status {
                TestStatus::Passed => &mut totals.passed,
                TestStatus::Skipped => &mut totals.skipped,
                TestStatus::Failed => &mut totals.failed,
                TestStatus::Error => &mut totals.error,
            } += 1;
        }
        totals
    }

    /// Of the tests that ran, in percent. It is rounded down, so that 100 means all.
    pub fn pass_rate(self) -> Option<usize> {
        (100 * self.passed).checked_div(self.passed + self.failed + self.error)
    }

    /// `6 passed (1 flaky), 2 failed, 1 skipped`
    pub fn tally(self) -> String {
        let flaky = if self.flaky > 0 { format!(" ({} flaky)", self.flaky) } else { String::new() };
        let others = [(self.failed, "failed"), (self.error, "with an error"), (self.skipped, "skipped")];
        others
            .iter()
            .filter(|(count, _)| *count > 0)
            .fold(format!("{} passed{flaky}", self.passed), |tally, (count, word)| format!("{tally}, {count} {word}"))
    }
}

/// Whether `text` is meant as test results, sound or not.
pub fn is_test_results(text: &str) -> bool {
    const HEAD_BYTES: usize = 8192;
    let head = without_bom(start_of(text, HEAD_BYTES));
    let Some((banner, report)) = split_banner(head) else { return false };
    // A plan may quote a report, under a heading or in a fence.
    let is_quoted = banner.contains("```") || banner.lines().any(|line| line.starts_with(['#', '-', '*']));
    let is_junit = report.trim_start().starts_with('<') && report.contains("<testsuite");
    let is_playwright = report.trim_start().starts_with('{')
        && report.contains("\"config\"")
        && ["\"suites\"", "\"rootDir\""].iter().all(|key| text.contains(key));
    !is_quoted && (is_junit || is_playwright)
}

/// Test runners print a banner above their report when it goes to standard output.
fn split_banner(text: &str) -> Option<(&str, &str)> {
    const MOST_LINES: usize = 100;
    let mut banner_length = 0;
    for line in text.split_inclusive(['\n', '\r']).take(MOST_LINES) {
        if line.trim_start().starts_with(['<', '{']) {
            return Some(text.split_at(banner_length));
        }
        banner_length += line.len();
    }
    None
}

/// Reads a result file. `source` is its name.
pub fn read_results(source: &str, text: &str) -> Result<TestRun, Error> {
    if text.len() > MAX_BYTES {
        return Err(Error::too_large(text.len() as u64));
    }
    let text = without_bom(text).replace("\r\n", "\n").replace('\r', "\n");
    let tests = match split_banner(&text) {
        Some((before, xml)) if xml.trim_start().starts_with('<') => {
            junit::read(xml.trim_start(), before.matches('\n').count())?
        }
        Some((before, json)) => playwright::read(json, before.matches('\n').count())?,
        None if text.trim().is_empty() => {
            return Err(Error::new(ErrorKind::Empty, "There are no test results: the text is empty."));
        }
        None => return Err(Error::invalid("These are not test results: expected JUnit XML or Playwright's JSON.")),
    };
    let source = crate::source::mask_secrets(&shorten(source, length::LINE));
    Ok(TestRun { run_id: digest(&[text.trim()]), source, recorded_at: String::new(), tests })
}
