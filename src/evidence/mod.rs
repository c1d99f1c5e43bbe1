//! Whether the plan was carried out: agent runs, generated tests, test results, and the trace back to the plan.
//!
//! ```
//! use planproof::evidence::{self, Evidence, Proof};
//! use planproof::{Input, Settings};
//!
//! let junit = r#"<testsuite><testcase name="test_t001_export"/></testsuite>"#;
//! let evidence = Evidence::new(Vec::new(), vec![evidence::read_results("junit.xml", junit)?]);
//! let trace = evidence.trace(&Input::text("tasks.md", "- [x] T001 Add the export"), &Settings::default())?;
//! assert_eq!(trace.rows[0].proof, Proof::Proven);
//! # Ok::<(), planproof::Error>(())
//! ```

mod agent;
pub mod automation;
mod history;
mod results;
mod standing;
mod trace;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

pub use self::agent::{FINDING_INSTRUCTION, Finding, FindingBasis, FindingStatus, finding, is_agent_run, plans_in_run};
use self::automation::AutomationCase;
pub use self::history::{Cause, History, TrendPoint};
pub use self::results::{TestResult, TestRun, TestStatus, Totals, is_test_results, read_results};
pub(crate) use self::trace::BY_HAND;
pub use self::trace::{Proof, Trace, TraceRow};
use crate::analysis::Analysis;
use crate::order::Order;
use crate::verify::{Verification, Work};

/// What is known of how the work went.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Evidence {
    pub(crate) findings: Vec<Finding>,
    /// Oldest first.
    pub(crate) runs: Vec<TestRun>,
    /// These tie generated tests to their scenarios.
    pub(crate) automation_cases: Vec<AutomationCase>,
    /// The change that carried the plan out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub work: Option<Box<Work>>,
}

impl Evidence {
    pub fn new(findings: Vec<Finding>, runs: Vec<TestRun>) -> Self {
        Self { findings, runs, automation_cases: Vec::new(), work: None }
    }

    /// Adds those of `runs` that it does not hold already.
    pub fn add_runs(&mut self, mut runs: Vec<TestRun>) {
        let known: FxHashSet<&String> = self.runs.iter().map(|run| &run.run_id).collect();
        runs.retain(|run| !known.contains(&run.run_id));
        self.runs.append(&mut runs);
    }

    /// Adds what `other` has, and this has not.
    pub fn merge(&mut self, other: Self) {
        self.work = self.work.take().or(other.work);
        self.add_runs(other.runs);
        self.runs.order_by(|a, b| a.recorded_at.cmp(&b.recorded_at));
        let findings: Vec<Finding> =
            other.findings.into_iter().filter(|finding| !self.findings.contains(finding)).collect();
        self.findings.splice(..0, findings);
        for case in other.automation_cases {
            if !self.automation_cases.contains(&case) {
                self.automation_cases.push(case);
            }
        }
    }

    /// What agent runs concluded, oldest first.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    pub fn has_results(&self) -> bool {
        !self.runs.is_empty()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.findings.is_empty() && self.runs.is_empty() && self.work.is_none()
    }

    /// The plan against the change, if there is one.
    pub fn verification(&self, plan: &Analysis) -> Option<Verification> {
        self.work.as_ref()?.verification(plan).ok()
    }
}

/// So many times the text that is kept is cleaned, so that no secret is cut before it is masked.
const LOOKAHEAD: usize = 4;

/// A program's output as text to show: without colours, control characters or secrets, and of at most `most` bytes.
fn clean_output(output: &str, most: usize) -> String {
    let clean = crate::source::mask_secrets(&without_controls(
        &output[..output.floor_char_boundary(most.saturating_mul(LOOKAHEAD))],
    ));
    let clean = clean.trim();
    if clean.len() > most { format!("{}…", &clean[..clean.floor_char_boundary(most)]) } else { clean.to_owned() }
}

fn without_controls(text: &str) -> String {
    crate::text::without_colours(text).chars().filter(|&c| !c.is_control() || c == '\n' || c == '\t').collect()
}

/// A short name for `parts` that others do not share.
fn digest(parts: &[&str]) -> String {
    use sha2::{Digest, Sha256};
    let hash = parts.iter().fold(Sha256::new(), |hash, part| hash.chain_update(part).chain_update([0])).finalize();
    hash.iter().take(6).map(|byte| format!("{byte:02x}")).collect()
}
