//! What each file of an input is there for.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileRole {
    /// The file that holds the tasks.
    Plan,
    /// A spec, design or proposal beside it. It is reviewed with the plan.
    Companion,
    Attachment(Attachment),
}

/// Text that travels with a plan, and is not reviewed itself. A plan has at most one of each kind.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Attachment {
    /// Written reviews of the plan.
    PanelReview,
    /// A requirement or story to test.
    Story,
    /// A "Manual Testing Results" comment.
    ManualResults,
    /// The test task that is to be planned again.
    EarlierTestTask,
    /// The scenarios, scores and test cases that a model wrote.
    ModelTests,
    /// The ticket that asked for the plan. It is not reviewed, and the plan has to cover its criteria.
    Ticket,
}

impl Attachment {
    const ALL: [Self; 6] =
        [Self::PanelReview, Self::Story, Self::ManualResults, Self::EarlierTestTask, Self::ModelTests, Self::Ticket];

    /// The name that it is saved under, in reports, links and the browser.
    pub const fn file_name(self) -> &'static str {
        match self {
            Self::PanelReview => "panel-review.md",
            Self::Story => "story.md",
            Self::ManualResults => "manual-results.md",
            Self::EarlierTestTask => "earlier-test-task.md",
            Self::ModelTests => "model-tests.json",
            Self::Ticket => "ticket.md",
        }
    }

    pub(crate) fn saved_as(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|attachment| attachment.file_name() == name)
    }

    /// Whether the test plan is made from it.
    pub fn feeds_tests(self) -> bool {
        !matches!(self, Self::PanelReview | Self::Ticket)
    }
}
