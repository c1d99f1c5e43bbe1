//! What is handed to a review: one file, or the files of a plan folder.

use serde::{Deserialize, Serialize};

use crate::answer::Answer;
use crate::comment::Comment;
use crate::error::Error;
use crate::folder_layout::{LAYOUTS, Layout, is_task_file};
use crate::order::Order;
use crate::plan::{Format, TasksFrom};
use crate::project::Project;
use crate::sign_off::SignOff;
use crate::source::{Attachment, Encoding, File, FileRole, Source};

/// A plan's files. Ask [`Input::roles`] what each is there for: no other code knows how `files` is laid out.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Input {
    /// The file with the tasks, and then the others. An attachment is known by its [name](Attachment::file_name).
    pub files: Vec<File>,
    /// The format to read it as, in place of the one that its content shows.
    #[serde(default)]
    pub format: Option<Format>,
    /// What to read the tasks of a Markdown plan from, in place of what fits best. It is passed over if it finds none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tasks_from: Option<TasksFrom>,
    /// The repository to check the plan's paths against.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub project: Option<Project>,
    /// The second opinions on this draft and on earlier ones, oldest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub answers: Vec<Answer>,
    /// What people have said of its words, in this draft and in earlier ones.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub comments: Vec<Comment>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sign_offs: Vec<SignOff>,
}

/// Stands in for the plan of an input that has no file at all.
static NO_FILE: File = File { name: String::new(), text: String::new(), encoding: Encoding::Utf8 };

impl Input {
    /// The [file names](Attachment::file_name) of the attachments.
    pub const PANEL_FILE: &str = "panel-review.md";
    pub const STORY_FILE: &str = "story.md";
    pub const MANUAL_RESULTS_FILE: &str = "manual-results.md";
    pub const EARLIER_TEST_TASK_FILE: &str = "earlier-test-task.md";

    fn of_files(files: Vec<File>) -> Self {
        let (answers, comments, sign_offs) = Default::default();
        Self { files, format: None, tasks_from: None, project: None, answers, comments, sign_offs }
    }

    /// Each file, and what it is there for.
    pub fn roles(&self) -> impl Iterator<Item = (FileRole, &File)> {
        self.files.iter().enumerate().map(|(position, file)| match (position, Attachment::saved_as(&file.name)) {
            (0, _) => (FileRole::Plan, file),
            (_, Some(attachment)) => (FileRole::Attachment(attachment), file),
            (_, None) => (FileRole::Companion, file),
        })
    }

    /// The file that holds the tasks.
    pub fn plan_file(&self) -> &File {
        self.files.first().unwrap_or(&NO_FILE)
    }

    /// The files that go with the plan's own: its companions and attachments.
    pub fn further_files(&self) -> impl Iterator<Item = (FileRole, &File)> {
        self.roles().filter(|(role, _)| *role != FileRole::Plan)
    }

    pub fn attachment(&self, kind: Attachment) -> Option<&File> {
        self.roles().find(|(role, _)| *role == FileRole::Attachment(kind)).map(|(_, file)| file)
    }

    /// The further file of this name, or for `None` the plan's own, as the location of an issue names them.
    pub fn file(&self, name: Option<&str>) -> Option<&File> {
        self.files.get(self.position_of(name)?)
    }

    pub fn file_mut(&mut self, name: Option<&str>) -> Option<&mut File> {
        let position = self.position_of(name)?;
        self.files.get_mut(position)
    }

    fn position_of(&self, name: Option<&str>) -> Option<usize> {
        self.roles().position(|(role, file)| match name {
            Some(name) => role != FileRole::Plan && file.name == name,
            None => role == FileRole::Plan,
        })
    }

    /// Adds a further file, in place of any earlier one of its name.
    pub fn add_file(&mut self, file: File) {
        match self.file_mut(Some(&file.name)) {
            Some(earlier) => *earlier = file,
            None => self.files.push(file),
        }
    }

    /// Adds an attachment, in place of any earlier one of its kind.
    pub fn set_attachment(&mut self, kind: Attachment, text: impl Into<String>) {
        self.attach(kind.file_name(), text);
    }

    /// Adds a second opinion. The result is false if the plan has that answer already.
    pub fn add_answer(&mut self, answer: Answer) -> bool {
        let is_new = !self.answers.iter().any(|known| answer.repeats(known));
        if is_new {
            self.answers.push(answer);
        }
        is_new
    }

    /// Whether both have the same second opinions, comments and sign-offs.
    pub fn has_feedback_of(&self, other: &Self) -> bool {
        self.answers == other.answers && self.comments == other.comments && self.sign_offs == other.sign_offs
    }

    /// Makes the second opinions, comments and sign-offs those of `other`, which is another draft of this plan.
    pub fn take_feedback_of(&mut self, other: &Self) {
        self.answers.clone_from(&other.answers);
        self.comments.clone_from(&other.comments);
        self.sign_offs.clone_from(&other.sign_offs);
    }

    /// Takes the further file of this name out.
    pub fn remove_file(&mut self, name: &str) -> Option<File> {
        self.position_of(Some(name)).map(|position| self.files.remove(position))
    }

    /// Whether a further file of this name travels with the plan, and takes no part in its review.
    pub fn is_attachment(name: &str) -> bool {
        Attachment::saved_as(name).is_some()
    }

    /// Adds the further file `name`, in place of any earlier one.
    pub fn attach(&mut self, name: &str, text: impl Into<String>) {
        self.add_file(File::new(name, text));
    }

    /// One file's text. `name` may be empty.
    pub fn text(name: impl Into<String>, text: impl Into<String>) -> Self {
        File::new(name, text).into()
    }

    /// The plan in a folder: the file with its tasks, such as `tasks.md`, and those that go with it, or else the task
    /// files of Backlog.md. Names are paths inside the folder, and other files are left out.
    pub fn folder(mut files: Vec<File>) -> Result<Self, Error> {
        files.order_by(|a, b| a.name.cmp(&b.name));
        let main_of = |layout: &&Layout| files.iter().position(|file| layout.is_main(&file.name));
        let files: Vec<File> = match LAYOUTS.iter().find_map(|layout| Some((layout, main_of(layout)?))) {
            Some((layout, main)) => {
                let main = files.remove(main);
                std::iter::once(main).chain(files.into_iter().filter(|file| layout.is_companion(&file.name))).collect()
            }
            None => {
                files.retain(|file| is_task_file(&file.name));
                // `task-9` comes before `task-10`, and `task-4` before `task-4.1`.
                files.order_by_key(|file| {
                    let id = file.name.split(" - ").next().unwrap_or_default();
                    id.split(['-', '.']).filter_map(|part| part.parse::<u32>().ok()).collect::<Vec<_>>()
                });
                files
            }
        };
        if files.is_empty() {
            return Err(Error::not_a_plan("This folder is not a plan: it has no tasks.md."));
        }
        Ok(Self::of_files(files))
    }

    /// Whether the file at `path` inside a folder can be part of that folder's plan.
    pub fn belongs_to_folder(path: &str) -> bool {
        LAYOUTS.iter().any(|layout| layout.is_main(path) || layout.is_companion(path)) || is_task_file(path)
    }

    /// A copy that is safe to pass on: where there are secrets, they are masked, and the second value is true.
    pub fn redacted(&self) -> Result<(Self, bool), Error> {
        Ok(self.masked_as(&self.source()?))
    }

    /// Like [`Input::redacted`], where its `source` is at hand.
    pub(crate) fn masked_as(&self, source: &Source) -> (Self, bool) {
        let mut copy = self.clone();
        copy.comments = self.comments.iter().map(Comment::masked).collect();
        copy.sign_offs = self.sign_offs.iter().map(SignOff::masked).collect();
        for (file, clean) in copy.files.iter_mut().zip(source.files()) {
            file.name.clone_from(&clean.name);
            if source.secrets.iter().any(|secret| clean.span.contains(secret.span)) {
                file.text = source.text[clean.span.range()].replace('\n', file.line_ending());
            }
        }
        (copy, !source.secrets.is_empty())
    }

    pub(crate) fn source(&self) -> Result<Source, Error> {
        Source::new(&self.roles().collect::<Vec<_>>())
    }

    /// The name of the file that holds the tasks.
    pub fn name(&self) -> &str {
        &self.plan_file().name
    }
}

impl From<File> for Input {
    fn from(file: File) -> Self {
        Self::of_files(vec![file])
    }
}
