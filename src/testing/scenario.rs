//! One thing that could be tested, and what was decided about it.

use serde::{Deserialize, Serialize};

use super::steps::Steps;
use crate::labelled::labelled;
use crate::review::Location;
use crate::source::Span;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Scenario {
    /// `S1` upward, in document order.
    pub id: String,
    /// What its source calls it, such as `AC1` or `SC-002`.
    pub(crate) label: Option<String>,
    /// The source's own words, on one line.
    pub statement: String,
    pub origin: Origin,
    pub kind: Kind,
    pub location: Location,
    /// The tasks that state it.
    pub(crate) tasks: Vec<String>,
    /// The title of its task, story or requirement, if it has one.
    pub(crate) context: String,
    pub steps: Steps,
    /// What the source adds: a risk's mitigation, or what the tester saw.
    pub(crate) remark: Option<String>,
    /// How it went in manual testing.
    pub outcome: Option<Outcome>,
    pub impact: Score,
    pub probability: Score,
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
    /// Whether its source lists it as a scenario, and it is not just a sentence of prose.
    #[serde(skip)]
    pub(super) is_listed: bool,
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
    pub(crate) fn cap(self) -> usize {
        match self {
            Self::E2e => 5,
            Self::Integration => 8,
            Self::Unit => 15,
        }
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
        let file = self.location.file.as_ref().map(|file| format!("{file} "));
        let [label, tasks, file] = [label, tasks, file].map(Option::unwrap_or_default);
        format!("{}{label}{tasks}, {file}line {}", self.origin.label(), self.location.line)
    }

    /// Its statement, and the steps that the statement does not already hold.
    pub(super) fn full_text(&self) -> String {
        let steps = self.steps.labelled().map(|(_, step)| step).filter(|step| !self.statement.contains(*step));
        std::iter::once(self.statement.as_str()).chain(steps).collect::<Vec<_>>().join(". ")
    }
}
