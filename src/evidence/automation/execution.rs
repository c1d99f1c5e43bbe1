//! One run of a generated test, and the sums over many.

use serde::{Deserialize, Serialize};

use super::{Artifact, PytestOutput};
use crate::evidence::{TestResult, TestRun, TestStatus, clean_output};
use crate::stamp::Stamp;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
#[non_exhaustive]
pub enum ExecutionStatus {
    Passed,
    Failed,
    Timeout,
    /// It could not start.
    #[default]
    Error,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Execution {
    pub execution_id: String,
    pub(crate) automation_artifact_id: String,
    pub automation_case_id: String,
    pub status: ExecutionStatus,
    pub(crate) exit_code: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
    pub duration_seconds: f64,
    /// Why it did not pass.
    pub error: Option<String>,
    pub created_at: String,
}

impl ExecutionStatus {
    pub fn label(self) -> &'static str {
        match self {
            Self::Passed => "PASSED",
            Self::Failed => "FAILED",
            Self::Timeout => "TIMEOUT",
            Self::Error => "ERROR",
        }
    }
}

impl Execution {
    /// A run of `artifact`, from what pytest left or from the reason why it could not start.
    pub fn new(artifact: &Artifact, stamp: Stamp, ran: Result<PytestOutput, String>) -> Self {
        let (output, (status, error)) = match ran {
            Ok(output) => {
                let judged = output.judge();
                (output, judged)
            }
            Err(reason) => (PytestOutput::default(), (ExecutionStatus::Error, Some(reason))),
        };
        let [stdout, stderr] = [&output.stdout, &output.stderr].map(|text| clean_output(text, text.len()));
        Self {
            execution_id: stamp.uuid(),
            automation_artifact_id: artifact.id.clone(),
            automation_case_id: artifact.automation_case_id.clone(),
            status,
            exit_code: output.exit_code,
            stdout,
            stderr,
            duration_seconds: output.duration_seconds,
            error,
            created_at: stamp.1.iso(),
        }
    }

    /// `None` if the test could not start.
    pub fn has_passed(&self) -> Option<bool> {
        (self.status != ExecutionStatus::Error).then_some(self.status == ExecutionStatus::Passed)
    }

    fn message(&self) -> &str {
        self.error
            .iter()
            .chain([&self.stderr, &self.stdout])
            .find(|text| !text.trim().is_empty())
            .map_or("", String::as_str)
    }

    pub(crate) fn as_run(&self, artifacts: &[Artifact]) -> TestRun {
        let artifact = artifacts.iter().rfind(|artifact| artifact.id == self.automation_artifact_id);
        let name = artifact
            .map_or_else(|| self.automation_case_id.clone(), |artifact| artifact.automation_case.function_name());
        let (status, message) = match self.status {
            ExecutionStatus::Passed => (TestStatus::Passed, ""),
            ExecutionStatus::Failed | ExecutionStatus::Timeout => (TestStatus::Failed, self.message()),
            ExecutionStatus::Error => (TestStatus::Error, self.message()),
        };
        let test = TestResult {
            timed_out: self.status == ExecutionStatus::Timeout,
            ..TestResult::new(&[&name], status, self.duration_seconds, message)
        };
        TestRun {
            run_id: self.execution_id.clone(),
            source: name,
            recorded_at: self.created_at.clone(),
            tests: vec![test],
        }
    }
}

/// The sums over many runs, to be serialised.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ExecutionReport {
    total_executions: usize,
    passed: usize,
    /// Timeouts included.
    failed: usize,
    timeout: usize,
    /// Existing clients read it. A run is only ever stored once it has been tried.
    not_executed: usize,
    error: usize,
    pass_rate_percent: f64,
    total_duration_seconds: f64,
    average_duration_seconds: f64,
    latest_execution_id: Option<String>,
    latest_status: Option<ExecutionStatus>,
}

/// The runs that did not pass, to be serialised.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct FailureAnalysis {
    total_executions: usize,
    /// Timeouts included.
    failed_executions: usize,
    error_executions: usize,
    total_failures: usize,
    failure_rate_percent: f64,
    affected_automation_cases: Vec<String>,
    latest_failure_execution_id: Option<String>,
    latest_failure_status: Option<ExecutionStatus>,
    failures: Vec<Failure>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
struct Failure {
    #[serde(flatten)]
    execution: Execution,
    message: String,
}

/// To two decimals, and 0 where there is nothing to share it among.
fn share(amount: f64, among: usize) -> f64 {
    if among == 0 { 0.0 } else { (100.0 * amount / among as f64).round() / 100.0 }
}

impl ExecutionReport {
    /// `executions` are newest first.
    pub fn of(executions: &[Execution]) -> Self {
        let count = |status| executions.iter().filter(|execution| execution.status == status).count();
        let (total, passed, timeout) =
            (executions.len(), count(ExecutionStatus::Passed), count(ExecutionStatus::Timeout));
        let seconds = executions.iter().fold(0.0, |sum, execution| sum + execution.duration_seconds);
        Self {
            total_executions: total,
            passed,
            failed: count(ExecutionStatus::Failed) + timeout,
            timeout,
            not_executed: 0,
            error: count(ExecutionStatus::Error),
            pass_rate_percent: share(100.0 * passed as f64, total),
            total_duration_seconds: share(seconds, 1),
            average_duration_seconds: share(seconds, total),
            latest_execution_id: executions.first().map(|execution| execution.execution_id.clone()),
            latest_status: executions.first().map(|execution| execution.status),
        }
    }
}

impl FailureAnalysis {
    /// `executions` are newest first. All are counted, and the first `limit` failures are listed.
    pub fn of(executions: &[Execution], limit: usize) -> Self {
        let report = ExecutionReport::of(executions);
        let failed = executions.iter().filter(|execution| execution.status != ExecutionStatus::Passed);
        let cases: std::collections::BTreeSet<&String> =
            failed.clone().map(|execution| &execution.automation_case_id).collect();
        let latest = failed.clone().next();
        Self {
            total_executions: report.total_executions,
            failed_executions: report.failed,
            error_executions: report.error,
            total_failures: report.failed + report.error,
            failure_rate_percent: share(100.0 * (report.failed + report.error) as f64, report.total_executions),
            affected_automation_cases: cases.into_iter().cloned().collect(),
            latest_failure_execution_id: latest.map(|execution| execution.execution_id.clone()),
            latest_failure_status: latest.map(|execution| execution.status),
            failures: failed
                .take(limit)
                .map(|execution| Failure { message: execution.message().to_owned(), execution: execution.clone() })
                .collect(),
        }
    }
}
