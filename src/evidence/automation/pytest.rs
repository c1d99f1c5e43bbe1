//! What the end of a pytest process says of the test that it ran.

use super::ExecutionStatus;
use crate::evidence::read_results;

const INSTALL: &str = "Run `python -m pip install pytest-playwright`, or name another Python with --python.";

/// What pytest left behind. Whoever ran it fills this in.
#[derive(Debug, Clone, Default)]
pub struct PytestOutput {
    /// `None` if it was stopped, or ended by a signal.
    pub exit_code: Option<i32>,
    /// The time limit in seconds, if it ran into that.
    pub stopped_after: Option<u64>,
    pub duration_seconds: f64,
    pub stdout: String,
    pub stderr: String,
    /// The file that `--junitxml` names. Empty if there is none.
    pub junit: String,
}

impl PytestOutput {
    /// The status, and why it did not pass.
    pub(super) fn judge(&self) -> (ExecutionStatus, Option<String>) {
        let test = read_results("", &self.junit).ok().and_then(|mut run| run.tests.pop());
        let failure = test.map(|test| test.message).filter(|message| !message.is_empty());
        let says = |words: &str| self.stdout.contains(words) || self.stderr.contains(words);
        // A page's own text can be in the output of a failed test, and never in that of one that did not start.
        let has_not_started = !says("1 failed");
        let (status, reason) = match self.exit_code {
            _ if let Some(seconds) = self.stopped_after => {
                (ExecutionStatus::Timeout, format!("It was stopped after {seconds} s."))
            }
            Some(0) => return (ExecutionStatus::Passed, None),
            _ if has_not_started
                && ["No module named pytest", "No module named 'playwright'", "' not found"].into_iter().any(says) =>
            {
                (ExecutionStatus::Error, format!("pytest-playwright is missing. {INSTALL}"))
            }
            _ if has_not_started && says("BrowserType.launch") => (
                ExecutionStatus::Error,
                format!(
                    "The browser did not start. Run `python -m playwright install chromium`, or name one with \
                     --browser.\n{}",
                    failure.unwrap_or_default()
                ),
            ),
            Some(1) => (ExecutionStatus::Failed, failure.unwrap_or("The test failed.".to_owned())),
            Some(code @ 2..=5) => {
                let meaning = ["was interrupted", "had an internal error", "was used wrongly", "found no test"]
                    [code as usize - 2];
                (ExecutionStatus::Failed, format!("pytest {meaning} (exit code {code})."))
            }
            _ => (ExecutionStatus::Failed, "pytest ended unexpectedly.".to_owned()),
        };
        (status, Some(reason))
    }
}
