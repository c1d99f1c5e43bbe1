//! What a project keeps beside its versions: automation, and the history of runs. Two copies of a project can be
//! merged.

use rustc_hash::{FxHashMap, FxHashSet};

use super::VersionedProject;
use crate::error::Error;
use crate::evidence::automation::{Artifact, AutomationCase};
use crate::evidence::{Evidence, Finding, TestRun};
use crate::order::Order;
use crate::text::quote;
use crate::timestamp::Timestamp;

/// So many of a project's latest runs are looked at.
const MOST_RUNS: usize = 200;

/// Adds those of `arrived` whose ids `own` lacks.
fn add_new<T: Clone>(own: &mut Vec<T>, arrived: &[T], id: fn(&T) -> &String) {
    let mut known: FxHashSet<String> = own.iter().map(|item| id(item).clone()).collect();
    own.extend(arrived.iter().filter(|item| known.insert(id(item).clone())).cloned());
}

fn by_id<T>(items: &[T], id: fn(&T) -> &String) -> FxHashMap<&String, &T> {
    items.iter().map(|item| (id(item), item)).collect()
}

/// Adds the versions that `own` lacks. The answer is false if one of `arrived` differs from its namesake.
fn add_versions<T: Clone + PartialEq>(own: &mut Vec<T>, arrived: &[T], id: fn(&T) -> &String) -> bool {
    add_new(own, arrived, id);
    let known = by_id(own, id);
    arrived.iter().all(|version| known.get(id(version)) == Some(&version))
}

impl VersionedProject {
    /// Adds the case, in place of any with its id.
    pub fn keep_automation_case(&mut self, mut case: AutomationCase, time: Timestamp) {
        case.updated_at = time.iso();
        match self.automation_cases.iter_mut().find(|own| own.id == case.id) {
            Some(own) => *own = case,
            None => self.automation_cases.push(case),
        }
    }

    /// Generates the case's test, and keeps both.
    pub fn keep_artifact(&mut self, case: &AutomationCase, time: Timestamp) -> Result<Artifact, Error> {
        let artifact = case.generate()?;
        if !self.automation_cases.contains(case) {
            self.keep_automation_case(case.clone(), time);
        }
        add_new(&mut self.artifacts, std::slice::from_ref(&artifact), |artifact| &artifact.id);
        Ok(artifact)
    }

    /// The answer is false if the same file is already the latest from its source.
    pub fn keep_run(&mut self, run: &TestRun, time: Timestamp) -> bool {
        let runs = &self.test_runs;
        let same: Vec<usize> = (0..runs.len()).filter(|&index| runs[index].run_id.starts_with(&run.run_id)).collect();
        let is_new =
            same.last().is_none_or(|&last| runs[last + 1..].iter().any(|later| later.source == runs[last].source));
        let run_id = if same.is_empty() { run.run_id.clone() } else { format!("{}-{}", run.run_id, runs.len()) };
        self.test_runs.extend(is_new.then(|| TestRun { run_id, recorded_at: time.iso(), ..run.clone() }));
        is_new
    }

    /// Puts a result file that was taken out back in its place.
    #[doc(hidden)]
    pub fn restore_run(&mut self, run: &TestRun) {
        if self.test_runs.iter().all(|own| own.run_id != run.run_id) {
            let place = self.test_runs.partition_point(|own| own.recorded_at <= run.recorded_at);
            self.test_runs.insert(place, run.clone());
        }
    }

    /// Takes in the results that a report showed, and the automation cases that tie them to the plan.
    #[doc(hidden)]
    pub fn restore_evidence(&mut self, evidence: &Evidence) {
        let known = self.evidence(Vec::new());
        for run in evidence.runs.iter().filter(|run| known.runs.iter().all(|own| own.run_id != run.run_id)) {
            self.restore_run(run);
        }
        let is_new = |case: &&AutomationCase| known.automation_cases.iter().all(|own| own.id != case.id);
        self.automation_cases.extend(evidence.automation_cases.iter().filter(is_new).cloned());
    }

    /// Its result files and the runs of its generated tests, together with `findings`.
    pub fn evidence(&self, findings: Vec<Finding>) -> Evidence {
        let executed =
            self.executions.iter().rev().take(MOST_RUNS).rev().map(|execution| execution.as_run(&self.artifacts));
        let mut runs: Vec<TestRun> =
            self.test_runs.iter().rev().take(MOST_RUNS).rev().cloned().chain(executed).collect();
        runs.order_by(|a, b| a.recorded_at.cmp(&b.recorded_at));
        Evidence { findings, runs, automation_cases: self.automation_cases.clone(), work: None }
    }

    /// This project with all that `other`, a copy of it, has gained. Versions that disagree are an error.
    pub fn merged(&self, other: &Self) -> Result<Self, Error> {
        let mut merged = self.clone();
        let is_whole =
            add_versions(&mut merged.requirement_versions, &other.requirement_versions, |version| &version.version_id)
                && add_versions(&mut merged.suite_versions, &other.suite_versions, |version| &version.suite_id);
        if !is_whole || merged.check().is_err() {
            return Err(Error::invalid(format!(
                "The project {} is already here with other versions under the same numbers, so nothing was added.",
                quote(&self.project.project_id)
            )));
        }
        let their_cases = by_id(&other.automation_cases, |case| &case.id);
        for own in &mut merged.automation_cases {
            let later = their_cases.get(&own.id).filter(|case| case.updated_at > own.updated_at);
            if let Some(later) = later {
                own.clone_from(later);
            }
        }
        add_new(&mut merged.automation_cases, &other.automation_cases, |case| &case.id);
        add_new(&mut merged.artifacts, &other.artifacts, |artifact| &artifact.id);
        add_new(&mut merged.executions, &other.executions, |execution| &execution.execution_id);
        add_new(&mut merged.test_runs, &other.test_runs, |run| &run.run_id);
        Ok(merged)
    }

    /// The name of a list in which an id repeats.
    pub(super) fn list_with_a_repeat(&self) -> Option<&'static str> {
        fn repeats<T>(items: &[T], id: fn(&T) -> &String) -> bool {
            items.iter().map(id).collect::<FxHashSet<_>>().len() < items.len()
        }
        let lists = [
            ("automation_cases", repeats(&self.automation_cases, |case| &case.id)),
            ("artifacts", repeats(&self.artifacts, |artifact| &artifact.id)),
            ("executions", repeats(&self.executions, |execution| &execution.execution_id)),
            ("test_runs", repeats(&self.test_runs, |run| &run.run_id)),
        ];
        lists.into_iter().find(|(_, repeats)| *repeats).map(|(name, _)| name)
    }
}
