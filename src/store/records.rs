//! What a project keeps beside its versions: automation, and the history of runs. Two copies of a project can be
//! merged.

use rustc_hash::{FxHashMap, FxHashSet};

use super::VersionedProject;
use crate::error::Error;
use crate::evidence::automation::{Artifact, AutomationCase};
use crate::evidence::{Evidence, Finding, TestRun};
use crate::order::Order;
use crate::settings::{ScenarioEdit, TestLink, TestSettings};
use crate::text::quote;
use crate::timestamp::Timestamp;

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

/// Adds those of `arrived` that are not the same as one of `own`.
fn add_others<T: Clone>(own: &mut Vec<T>, arrived: &[T], is_same: fn(&T, &T) -> bool) {
    let known = own.len();
    for item in arrived {
        if !own[..known].iter().any(|other| is_same(other, item)) {
            own.push(item.clone());
        }
    }
}

fn is_same_edit(one: &ScenarioEdit, other: &ScenarioEdit) -> bool {
    one.scenario == other.scenario
}

fn is_same_link(one: &TestLink, other: &TestLink) -> bool {
    one.test == other.test && one.to == other.to
}

impl VersionedProject {
    /// So many of its latest result files are looked at, and as many runs of generated tests.
    #[doc(hidden)]
    pub const MOST_RUNS: usize = 200;

    /// Keeps the score edits and links of `settings`, in place of any on the same things.
    pub fn keep_decisions(&mut self, settings: &TestSettings) {
        let mut kept = settings.clone();
        self.give_decisions(&mut kept);
        (self.scenario_edits, self.test_links) = (kept.edits, kept.links);
    }

    /// Adds its score edits and links to `settings`, unless those have one on the same thing.
    pub fn give_decisions(&self, settings: &mut TestSettings) {
        add_others(&mut settings.edits, &self.scenario_edits, is_same_edit);
        add_others(&mut settings.links, &self.test_links, is_same_link);
    }

    pub fn keep_findings(&mut self, findings: &[Finding]) {
        add_others(&mut self.findings, findings, PartialEq::eq);
    }

    /// Adds the automation, runs, decisions and findings of `other`, which may be another project.
    pub fn add_records_of(&mut self, other: &Self) {
        let their_cases = by_id(&other.automation_cases, |case| &case.id);
        for own in &mut self.automation_cases {
            let later = their_cases.get(&own.id).filter(|case| case.updated_at > own.updated_at);
            if let Some(later) = later {
                own.clone_from(later);
            }
        }
        add_new(&mut self.automation_cases, &other.automation_cases, |case| &case.id);
        add_new(&mut self.artifacts, &other.artifacts, |artifact| &artifact.id);
        add_new(&mut self.executions, &other.executions, |execution| &execution.execution_id);
        add_new(&mut self.test_runs, &other.test_runs, |run| &run.run_id);
        add_others(&mut self.scenario_edits, &other.scenario_edits, is_same_edit);
        add_others(&mut self.test_links, &other.test_links, is_same_link);
        self.keep_findings(&other.findings);
    }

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
            self.executions.iter().rev().take(Self::MOST_RUNS).rev().map(|execution| execution.as_run(&self.artifacts));
        let mut runs: Vec<TestRun> =
            self.test_runs.iter().rev().take(Self::MOST_RUNS).rev().cloned().chain(executed).collect();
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
        merged.add_records_of(other);
        merged.check().map_err(|fault| Error::invalid(format!("Nothing was added, since {fault}.")))?;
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
