//! One thing that could be tested, and what was decided about it.

use serde::{Deserialize, Serialize};

use super::steps::Steps;
use crate::labelled::labelled;
use crate::review::Location;
use crate::settings::TestSettings;
use crate::source::Span;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Scenario {
    /// `S1` upward, in document order.
    pub id: String,
    /// What its source calls it, such as `AC1` or `SC-002`.
    pub(crate) label: Option<String>,
    /// The source's own words on one line, unless a model proposed it.
    pub statement: String,
    pub origin: Origin,
    pub kind: Kind,
    pub location: Location,
    /// The tasks that state it.
    pub(crate) tasks: Vec<String>,
    /// The title of its task, story or requirement, if it has one.
    pub(crate) context: String,
    /// The title of the story that it belongs to, if the source has stories.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) story: String,
    /// The source's own, unless it has a `model_case`.
    pub steps: Steps,
    /// Set if it is a test that the plan orders or writes out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) own_test: Option<OwnTest>,
    /// Set if a model wrote its steps.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) model_case: Option<ModelCase>,
    /// What the source adds: a risk's mitigation, or what the tester saw.
    pub(crate) remark: Option<String>,
    /// How it went in manual testing.
    pub outcome: Option<Outcome>,
    pub impact: Score,
    pub probability: Score,
    /// Why a model gave it those scores.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub risk_reason: Option<String>,
    /// Impact times probability.
    pub priority: u32,
    /// The priority before any edit.
    pub unedited_priority: u32,
    pub band: Band,
    /// The level at which it is, or would be, tested.
    pub level: Level,
    pub decision: Decision,
    /// Why it was so decided.
    pub reason: String,
    /// The index of the edit in the settings that applies to it.
    pub edit: Option<usize>,
    #[serde(skip)]
    pub(super) span: Span,
    /// The index of the first task that states it.
    #[serde(skip)]
    pub(crate) task: Option<usize>,
    /// Whether its task is still to do, in a plan of which others are done.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) has_to_wait: bool,
    /// Whether its source lists it as a scenario, and it is not just a sentence of prose.
    #[serde(skip)]
    pub(super) is_listed: bool,
    /// The indices of the requirements that it is, or stands under. For a test of the plan, those that it cites.
    #[serde(skip)]
    pub(crate) requirements: Vec<usize>,
    /// The index of the scenario whose test would prove it too, as a model judges.
    #[serde(skip)]
    pub(super) covered_by: Option<usize>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct OwnTest {
    /// What the code calls it, if it is written out.
    pub name: Option<String>,
    pub file: Option<String>,
    /// Whether its task is about tests alone, so that the requirements which that cites are what is tested.
    #[serde(skip)]
    pub is_of_a_test_task: bool,
}

/// What a model's test case holds beside its steps.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ModelCase {
    pub model: String,
    pub title: String,
    pub name: String,
    pub test_type: String,
    /// The same case in the step language, if it can be run in a browser.
    pub automation: Vec<String>,
}

/// An impact or a probability, from 1 to 5.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Score {
    pub value: u32,
    pub basis: Basis,
    pub(crate) reason: String,
}

labelled!(Origin {
    Criterion = "criterion",
    StatedTest = "stated test",
    EdgeCase = "edge case",
    ErrorCase = "error case",
    Integration = "integration",
    Risk = "risk",
    Model = "proposed by a model",
});

labelled!(Kind {
    Positive = "positive",
    Negative = "negative",
    Edge = "edge",
});

labelled!(Outcome {
    Untested = "not tested",
    Passed = "passed",
    PassedWithConcern = "passed with a concern",
    Failed = "failed",
});

labelled!(Basis {
    Estimate = "estimate",
    Stated = "stated",
    Edited = "edited",
    Model = "by a model",
});

labelled!(Band {
    Skip = "SKIP",
    Should = "SHOULD",
    Must = "MUST",
});

labelled!(Level {
    E2e = "E2E",
    Integration = "Integration",
    Unit = "Unit",
});

labelled!(Decision {
    Skipped = "Skipped",
    Baseline = "Baseline",
    Planned = "Planned",
    /// A planned test says nearly the same.
    Covered = "Covered",
    /// It must be tested, and is not.
    OpenRisk = "Open risk",
    /// The plan orders this test, or writes it out.
    InThePlan = "In the plan",
});

impl Band {
    /// The lowest priority in each band.
    pub(super) const LEAST_MUST: u32 = 15;
    pub(super) const LEAST_SHOULD: u32 = 9;

    pub fn of(priority: u32) -> Self {
        match priority {
            Self::LEAST_MUST.. => Self::Must,
            Self::LEAST_SHOULD.. => Self::Should,
            _ => Self::Skip,
        }
    }
}

impl Level {
    pub(super) const ALL: [Self; 3] = [Self::E2e, Self::Integration, Self::Unit];

    /// The most tests of this level in one task.
    pub(crate) fn cap(self, settings: &TestSettings) -> usize {
        let [e2e, integration, unit] = settings.caps();
        let cap = match self {
            Self::E2e => e2e,
            Self::Integration => integration,
            Self::Unit => unit,
        };
        cap as usize
    }
}

fn marked(value: u32, is_estimated: bool) -> String {
    format!("{}{value}", if is_estimated { "≈" } else { "" })
}

impl Score {
    pub(super) fn new(value: u32, basis: Basis, reason: impl Into<String>) -> Self {
        Self { value, basis, reason: reason.into() }
    }

    /// `4`, or `≈4` for an estimate.
    pub(super) fn label(&self) -> String {
        marked(self.value, self.basis == Basis::Estimate)
    }

    /// `4 (estimate: “export” suggests a core flow)`
    pub fn explained(&self) -> String {
        let colon = if self.reason.is_empty() { "" } else { ": " };
        format!("{} ({}{colon}{})", self.value, self.basis.label(), self.reason)
    }
}

impl Scenario {
    pub fn is_planned(&self) -> bool {
        matches!(self.decision, Decision::Baseline | Decision::Planned)
    }

    /// Whether the plan's own tests or the proposed ones deal with it.
    pub(super) fn is_tested(&self) -> bool {
        self.is_planned() || matches!(self.decision, Decision::Covered | Decision::InThePlan)
    }

    /// The name of the model that wrote its steps.
    pub fn model(&self) -> Option<&str> {
        self.model_case.as_ref().map(|case| case.model.as_str())
    }

    /// What a request to a model calls it. Unlike its id, this stays the same when other scenarios come and go.
    pub(crate) fn key(&self) -> String {
        format!("k{:06x}", crate::text::hash(&self.statement) >> 40)
    }

    pub fn is_estimated(&self) -> bool {
        [&self.impact, &self.probability].iter().any(|score| score.basis == Basis::Estimate)
    }

    /// `12`, or `≈12` if it rests on an estimate.
    pub fn priority_label(&self) -> String {
        marked(self.priority, self.is_estimated())
    }

    /// `criterion AC1 of API-001, spec.md line 12`
    pub fn source(&self) -> String {
        let label = self.label.as_ref().filter(|label| !label.contains(' ')).map(|label| format!(" {label}"));
        let tasks = (!self.tasks.is_empty()).then(|| format!(" of {}", crate::text::list(&self.tasks, 3)));
        let [label, tasks] = [label, tasks].map(Option::unwrap_or_default);
        match self.origin {
            Origin::Model => format!("{}, from {}", self.origin.label(), self.place()),
            _ => format!("{}{label}{tasks}, {}", self.origin.label(), self.place()),
        }
    }

    /// `spec.md line 12`
    pub(super) fn place(&self) -> String {
        let file = self.location.file.as_ref().map(|file| format!("{file} ")).unwrap_or_default();
        format!("{file}line {}", self.location.line)
    }

    /// Its statement, and the steps that the statement does not already hold.
    pub(super) fn full_text(&self) -> String {
        let steps = self.steps.labelled().map(|(_, step)| step).filter(|step| !self.statement.contains(*step));
        std::iter::once(self.statement.as_str()).chain(steps).collect::<Vec<_>>().join(". ")
    }
}
