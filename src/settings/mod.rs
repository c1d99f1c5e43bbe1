//! What a team may change about a review and a test plan.

mod file;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::check::Check;
use crate::plan::TasksFrom;
use crate::rules::{Rule, Severity};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Settings {
    /// The lowest score that is approved.
    pub approval_mark: u32,
    /// The checks without which no plan is approved.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub require: Vec<Check>,
    /// What to read the tasks of a Markdown plan from, where that finds any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tasks_from: Option<TasksFrom>,
    /// By rule id.
    pub rules: BTreeMap<String, RuleSetting>,
    pub ignore: Vec<Ignore>,
    pub report: ReportSettings,
    pub tests: TestSettings,
    #[serde(skip_serializing_if = "PlanSearch::is_default")]
    pub plans: PlanSearch,
}

/// Which plans a search of a folder reviews. Patterns are those of `.gitignore`, from the folder of the settings.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct PlanSearch {
    /// If there are any, only what matches one.
    pub include: Vec<String>,
    pub exclude: Vec<String>,
    /// Whether what Git ignores is passed over.
    pub gitignore: bool,
    /// Whether finished plans are only counted.
    pub skip_finished: bool,
}

impl PlanSearch {
    fn is_default(&self) -> bool {
        *self == Self::default()
    }

    /// The `[plans]` table of a `planproof.toml`.
    pub fn to_toml(&self) -> String {
        let mut toml = "[plans]\n".to_owned();
        for (key, patterns) in [("include", &self.include), ("exclude", &self.exclude)] {
            if !patterns.is_empty() {
                let lines: String = patterns.iter().map(|pattern| format!("  {},\n", file::string(pattern))).collect();
                toml += &format!("{key} = [\n{lines}]\n");
            }
        }
        toml + &format!("gitignore = {}\nskip_finished = {}\n", self.gitignore, self.skip_finished)
    }
}

/// A rule turned off, turned on, or given another severity.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum RuleSetting {
    Off,
    On,
    Critical,
    Major,
    Minor,
    Note,
}

/// Issues that someone has looked at and accepted. With neither filter, it takes all of the rule's issues.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Ignore {
    pub rule: String,
    /// Only the issue with this `fingerprint`.
    pub fingerprint: Option<String>,
    /// Only issues whose message contains this.
    pub contains: Option<String>,
    pub reason: String,
}

/// How the Markdown report is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct ReportSettings {
    /// Off gives words in place of emoji.
    pub emoji: bool,
    pub checklist: bool,
    /// Whether a review with more than 50 issues shows the first 20 and counts the rest.
    pub shorten: bool,
}

/// What people have decided about the test plan.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct TestSettings {
    /// The most tests to plan, the two of the baseline included.
    pub limit: u32,
    pub edits: Vec<ScenarioEdit>,
    pub links: Vec<TestLink>,
    /// The rule that calls for more tests than the caps allow, such as a clause of a standard.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub regulated: Option<String>,
    /// Whether the work is on old code that often breaks, which allows 20 unit tests.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub legacy: bool,
    /// Whether the work is on an API that outsiders use, which allows 12 integration tests.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub public_api: bool,
}

/// Says that a test is evidence for a task or a criterion, or that it is not.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TestLink {
    /// The test's name, with or without its file and suites.
    pub test: String,
    /// The task's id, or the criterion's text.
    pub to: String,
    /// The task's title when the link was made. With it, the link follows the task when the plan is renumbered.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// True takes away a tie that the test's name or file would give.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub removed: bool,
}

/// Someone's word on one scenario. It names the scenario by its text, so that it survives changes to the plan.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct ScenarioEdit {
    pub scenario: String,
    pub impact: Option<u32>,
    pub probability: Option<u32>,
    /// True plans a test whatever the priority, and false plans none.
    pub test: Option<bool>,
}

impl TestSettings {
    /// From the baseline alone to the usual caps of all three levels.
    pub const LIMITS: std::ops::RangeInclusive<u32> = 2..=28;
    const MOST_IF_REGULATED: u32 = 200;

    /// The most end-to-end, integration and unit tests.
    pub(crate) fn caps(&self) -> [u32; 3] {
        if self.regulated.is_some() {
            return [Self::MOST_IF_REGULATED; 3];
        }
        [5, if self.public_api { 12 } else { 8 }, if self.legacy { 20 } else { 15 }]
    }

    /// What `limit` may be, given the exceptions.
    pub fn limits(&self) -> std::ops::RangeInclusive<u32> {
        *Self::LIMITS.start()..=self.caps().iter().sum::<u32>().min(Self::MOST_IF_REGULATED)
    }

    /// An error if `limit` is not among the [limits](Self::limits).
    pub fn check_limit(&self) -> Result<(), crate::error::Error> {
        let (least, most) = self.limits().into_inner();
        if (least..=most).contains(&self.limit) {
            return Ok(());
        }
        Err(crate::error::Error::invalid(format!(
            "limit has to be from {least} to {most}. Regulated work, legacy code and a public API allow more."
        )))
    }
}

impl Default for TestSettings {
    fn default() -> Self {
        Self { limit: 7, edits: Vec::new(), links: Vec::new(), regulated: None, legacy: false, public_api: false }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            approval_mark: Self::DEFAULT_MARK,
            require: Vec::new(),
            tasks_from: None,
            rules: BTreeMap::new(),
            ignore: Vec::new(),
            report: ReportSettings::default(),
            tests: TestSettings::default(),
            plans: PlanSearch::default(),
        }
    }
}

impl Default for ReportSettings {
    fn default() -> Self {
        Self { emoji: true, checklist: true, shorten: false }
    }
}

impl RuleSetting {
    pub const ALL: &[Self] = &[Self::Off, Self::On, Self::Critical, Self::Major, Self::Minor, Self::Note];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Off => "off",
            Self::On => "on",
            _ => self.severity().unwrap_or_default().as_str(),
        }
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|setting| setting.as_str() == name)
    }

    fn severity(self) -> Option<Severity> {
        match self {
            Self::Off | Self::On => None,
            Self::Critical => Some(Severity::Critical),
            Self::Major => Some(Severity::Major),
            Self::Minor => Some(Severity::Minor),
            Self::Note => Some(Severity::Note),
        }
    }
}

impl Settings {
    pub(crate) const DEFAULT_MARK: u32 = 90;

    /// The severity of `rule` under these settings, or `None` if it is off.
    pub(crate) fn severity_of(&self, rule: &Rule) -> Option<Severity> {
        match self.rules.get(rule.id) {
            Some(RuleSetting::Off) => None,
            Some(setting) => setting.severity().or(Some(rule.severity)),
            None => rule.on_by_default.then_some(rule.severity),
        }
    }
}
