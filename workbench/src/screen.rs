//! What the page shows whichever plan is open.

use planproof::report::Theme;

#[derive(Debug, Clone, Default)]
pub struct Screen {
    pub dialog: Option<Dialog>,
    /// Of the HTML report.
    pub theme: Theme,
    /// How many requests the engine has still to answer.
    pub unanswered: u32,
    /// Whether storage refused something that is now held only in memory.
    pub has_unstored_work: bool,
    /// Counts changes to the stored plans, so that a list of them knows when to read them again.
    pub plan_changes: u32,
    /// The same for the test projects.
    pub project_changes: u32,
    /// The folder that plans are checked against.
    pub folder: Option<OpenFolder>,
    /// What the user last commented or signed off as.
    pub name: String,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct OpenFolder {
    pub name: String,
    pub files: usize,
    /// How many of them have been read, while that goes on.
    pub read: Option<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tab {
    /// Only where the screen is too narrow for two panes.
    Text,
    Review,
    Plan,
    Tests,
    Evidence,
    History,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Dialog {
    Plans,
    Settings,
    Preview,
    Forget,
    /// Asks a provider for a second opinion.
    Ask,
    /// Offers to show these files of the project to a model.
    ProjectFiles(Vec<String>),
    /// Shows the open plan's [`CommentForm`](crate::CommentForm).
    Comment,
    SignOff,
    AddForTests,
    TestTask,
    TestProjects,
    /// Text to copy by hand.
    Copy {
        title: &'static str,
        explanation: &'static str,
        text: String,
    },
}
