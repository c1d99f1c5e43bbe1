//! What is handed to a review: one file, or the files of a plan folder.

use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::order::Order;
use crate::plan::Format;
use crate::project::Project;
use crate::source::{File, Source};

/// A plan's files. The first holds the tasks; any others are the spec files beside it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Input {
    pub files: Vec<File>,
    /// The format to read it as, in place of the one that its content shows.
    #[serde(default)]
    pub format: Option<Format>,
    /// The repository to check the plan's paths against.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub project: Option<Project>,
}

/// The files in which Spec Kit, Kiro and OpenSpec keep a plan's goals, design and criteria.
const SPEC_FILES: &[&str] = &["spec.md", "plan.md", "requirements.md", "bugfix.md", "design.md", "proposal.md"];

impl Input {
    /// A further file of this name holds written reviews of the plan. They are shown, and not reviewed.
    pub const PANEL_FILE: &str = "panel-review.md";

    /// Further files of these names feed the test plan: a requirement or story, a "Manual Testing Results" comment,
    /// and the test task that is to be planned again.
    pub const STORY_FILE: &str = "story.md";
    pub const MANUAL_RESULTS_FILE: &str = "manual-results.md";
    pub const EARLIER_TEST_TASK_FILE: &str = "earlier-test-task.md";

    /// Whether a further file of this name travels with the plan, and takes no part in its review.
    pub fn is_attachment(name: &str) -> bool {
        [Self::PANEL_FILE, Self::STORY_FILE, Self::MANUAL_RESULTS_FILE, Self::EARLIER_TEST_TASK_FILE].contains(&name)
    }

    /// Adds the attachment `name`, in place of any earlier one.
    pub fn attach(&mut self, name: &str, text: impl Into<String>) {
        match self.files.iter_mut().skip(1).find(|file| file.name == name) {
            Some(file) => *file = File::new(name, text),
            None => self.files.push(File::new(name, text)),
        }
    }

    /// One file's text. `name` may be empty.
    pub fn text(name: impl Into<String>, text: impl Into<String>) -> Self {
        File::new(name, text).into()
    }

    /// The plan in a folder: its `tasks.md` and its spec files. Names are paths inside the folder; files for which
    /// [`Input::belongs_to_folder`] is false are left out.
    pub fn folder(mut files: Vec<File>) -> Result<Self, Error> {
        files.retain(|file| Self::belongs_to_folder(&file.name));
        let is_tasks = |file: &File| file.name.eq_ignore_ascii_case("tasks.md");
        files.order_by(|a, b| (!is_tasks(a), &a.name).cmp(&(!is_tasks(b), &b.name)));
        if !files.first().is_some_and(is_tasks) {
            return Err(Error::not_a_plan("This folder is not a plan: it has no tasks.md."));
        }
        Ok(Self { files, format: None, project: None })
    }

    /// Whether the file at `path` inside a plan folder is part of the plan.
    pub fn belongs_to_folder(path: &str) -> bool {
        let path = path.to_ascii_lowercase().replace('\\', "/");
        path == "tasks.md"
            || SPEC_FILES.contains(&path.as_str())
            || path.starts_with("specs/") && path.ends_with("/spec.md")
    }

    /// A copy that is safe to pass on: where there are secrets, they are masked, and the second value is true.
    pub fn redacted(&self) -> Result<(Self, bool), Error> {
        let source = self.source()?;
        let mut copy = self.clone();
        for (file, clean) in copy.files.iter_mut().zip(&source.files) {
            file.name.clone_from(&clean.name);
            if source.secrets.iter().any(|secret| clean.span.contains(secret.span)) {
                file.text = source.text[clean.span.range()].replace('\n', file.line_ending());
            }
        }
        Ok((copy, !source.secrets.is_empty()))
    }

    pub(crate) fn source(&self) -> Result<Source, Error> {
        Source::new(&self.files, Self::is_attachment)
    }

    /// The name of the file that holds the tasks.
    pub fn name(&self) -> &str {
        self.files.first().map_or("", |file| &file.name)
    }
}

impl From<File> for Input {
    fn from(file: File) -> Self {
        Self { files: vec![file], format: None, project: None }
    }
}
