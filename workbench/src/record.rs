//! What the page stores about each plan.

use std::collections::{BTreeMap, BTreeSet};

use planproof::evidence::Finding;
use planproof::testing::suite::TestCase;
use planproof::verify::Work;
use planproof::{Review, Settings, Verdict};
use serde::{Deserialize, Serialize};

use crate::host::Clock;

/// A plan in the workbench. Its draft and the texts of its revisions are stored apart, being large.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    pub(crate) format_version: u32,
    pub id: String,
    /// Changes whenever someone's work is stored, so that a tab can tell whether another has written since.
    pub(crate) stamp: String,
    pub changed_at: i64,
    /// When it was deleted. It can be restored for some time after.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deleted_at: Option<i64>,
    /// The file or folder that it came from.
    pub origin: String,
    pub summary: Summary,
    pub settings: Settings,
    /// Oldest first. Their texts never change.
    pub revisions: Vec<Revision>,
    /// The id of the revision that the user last read, before the drafts that have come since.
    pub(crate) last_read: String,
    /// Whether they have since looked at what those changed.
    pub(crate) has_caught_up: bool,
    pub fixes_applied: Vec<String>,
    /// The test cases that were edited, written or handed in. The others are made afresh from the scenarios.
    pub cases: Vec<TestCase>,
    /// The ids of the cases that are not selected.
    pub left_out: BTreeSet<String>,
    /// The scenario of each case that was made from one, by its id. With this, an id stays with its case.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) case_scenarios: BTreeMap<String, String>,
    /// What its agent runs concluded, oldest first.
    pub findings: Vec<Finding>,
    /// The change that carried it out. No line of the diff is kept.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub work: Option<Box<Work>>,
    /// The test project that holds its suites, automation and results.
    pub project_id: String,
    /// Whether it came from a report or link in which secrets were masked.
    pub redacted: bool,
    /// Whether it split off because another tab had changed the same plan.
    pub is_copy: bool,
}

/// The latest review, as the overview shows it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Summary {
    pub name: String,
    /// `None` if the text got no review.
    pub score: Option<u32>,
    pub result: Verdict,
    pub tasks: usize,
    pub issues: usize,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Revision {
    /// The key of its text.
    pub id: String,
    pub made_at: i64,
    pub score: Option<u32>,
    /// For a draft that arrived, or a plan that was joined to this one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) handover: Option<Box<Handover>>,
}

/// What a plan had when its next draft came. If that turns out to be another plan, each gets its own work back.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Handover {
    pub origin: String,
    pub settings: Settings,
    pub case_ids: Vec<String>,
    pub findings: Vec<Finding>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub work: Option<Box<Work>>,
    pub project_id: String,
    /// The test project that a joined plan had.
    pub later_project_id: String,
}

impl Handover {
    pub fn of(record: &Record) -> Box<Self> {
        Box::new(Self {
            origin: record.origin.clone(),
            settings: record.settings.clone(),
            case_ids: record.cases.iter().map(|case| case.id.clone()).collect(),
            findings: record.findings.clone(),
            work: record.work.clone(),
            project_id: record.project_id.clone(),
            later_project_id: String::new(),
        })
    }
}

impl Summary {
    pub fn of(review: &Review) -> Self {
        Self {
            name: review.plan.name.clone(),
            score: Some(review.score),
            result: review.validation_result,
            tasks: review.plan.tasks.len(),
            issues: review.issues.len(),
        }
    }
}

impl Record {
    pub(crate) fn new(clock: &dyn Clock, origin: String, settings: Settings) -> Self {
        Self {
            format_version: planproof::FORMAT_VERSION,
            id: clock.new_id(),
            changed_at: clock.now(),
            origin,
            settings,
            ..Self::default()
        }
    }

    /// The id of its test project. Plans that share only a generic name must not share their results.
    pub fn usual_project(&self) -> String {
        if !self.project_id.is_empty() {
            self.project_id.clone()
        } else if planproof::is_generic_name(self.name()) {
            self.project_of_its_own()
        } else {
            self.name().to_owned()
        }
    }

    pub(crate) fn project_of_its_own(&self) -> String {
        const END_OF_ID: usize = 4;
        format!("{} {}", self.name(), &self.id[self.id.len().saturating_sub(END_OF_ID)..])
    }

    /// The revision that the text is compared with, and its number.
    pub fn baseline(&self) -> Option<(usize, &Revision)> {
        let numbered = (1..).zip(&self.revisions).take(self.revisions.len().saturating_sub(1));
        numbered.clone().find(|(_, revision)| revision.id == self.last_read).or(numbered.last())
    }

    pub fn has_evidence(&self) -> bool {
        !self.findings.is_empty() || self.work.is_some() || !self.project_id.is_empty()
    }

    pub fn name(&self) -> &str {
        let names = [self.summary.name.as_str(), self.origin.as_str()];
        names.into_iter().find(|name| !name.is_empty()).unwrap_or("Untitled plan")
    }

    /// Adds `arrived`. One with the id of a case that is here replaces it only if it has the same title or scenario.
    pub(crate) fn add_cases(&mut self, arrived: &[TestCase]) {
        for mut case in arrived.iter().cloned() {
            let is_same_case = |own: &TestCase| {
                let has_same_scenario = own.scenario.is_some() && own.scenario == case.scenario;
                own.id == case.id && (own.title == case.title || has_same_scenario)
            };
            self.cases.retain(|own| !is_same_case(own));
            if self.cases.iter().any(|own| own.id == case.id) {
                let taken = [&self.cases[..], arrived].concat();
                case.id = planproof::testing::suite::free_ids(&taken).next().unwrap_or_default();
            }
            self.cases.push(case);
        }
    }

    /// Gives the cases that are shown their ids for good. One that is gone keeps its id only if it was unticked.
    pub(crate) fn remember_ids(&mut self, shown: &[TestCase]) {
        self.case_scenarios.retain(|id, _| self.left_out.contains(id));
        self.case_scenarios.extend(shown.iter().filter_map(|case| Some((case.id.clone(), case.scenario.clone()?))));
    }

    pub(crate) fn add_finding(&mut self, finding: Finding) {
        if !self.findings.contains(&finding) {
            self.findings.push(finding);
        }
    }
}
