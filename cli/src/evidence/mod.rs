//! `planproof finding`, `results` and `run`, and the evidence for a report.

pub mod args;
pub mod finding;
pub mod results;
pub mod run;

use planproof::evidence::Evidence;

use self::args::ForReport;
use crate::database::Database;
use crate::error::Result;

impl ForReport {
    pub fn gather(&self) -> Result<Evidence> {
        let findings = self.agent_run.iter().map(|path| finding::read(path)).collect::<Result<_>>()?;
        let mut evidence = match &self.project_id {
            Some(id) => Database::open(&self.place)?.project(id)?.evidence(findings),
            None => Evidence::new(findings, Vec::new()),
        };
        evidence.add_runs(results::read(&self.results)?);
        Ok(evidence)
    }
}
