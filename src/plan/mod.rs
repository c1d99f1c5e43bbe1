//! The one model that every format is read into, and that every rule looks at.

mod changes;
mod ending;
mod expectations;
pub(crate) mod formats;
mod graph;
pub(crate) mod identity;
pub(crate) mod matching;
pub(crate) mod panel;
mod role;
mod schedule;

use std::ops::Range;

pub(crate) use changes::{FileAction, FileChange, is_a_test_file};
pub(crate) use expectations::Expectations;
pub use formats::{Format, TasksFrom};
pub(crate) use graph::{cycles, phase_cycles};
pub(crate) use role::Role;
pub(crate) use schedule::Schedule;
use serde::{Deserialize, Serialize};

use crate::source::{Span, Text};
use crate::syntax::Flaw;
pub use crate::syntax::Syntax;
use crate::text::{Words, length, shorten, start_of, without_markup};

#[derive(Debug, Default)]
pub(crate) struct Plan<'a> {
    pub name: Option<String>,
    pub format: Format,
    pub syntax: Syntax,
    pub expects: Expectations,
    /// For Markdown: what its tasks were read from, and each reading with the tasks that it finds, the likeliest first.
    pub tasks_from: Option<TasksFrom>,
    pub readings: Vec<(TasksFrom, usize)>,
    /// What it says of its own state, and where.
    pub status: Option<(Status, Text<'a>)>,
    /// Where an issue about the whole plan points: its title, or its first character.
    pub head: Span,
    /// All of its text, in document order.
    pub passages: Vec<Passage<'a>>,
    pub tasks: Vec<Task<'a>>,
    pub phases: Vec<Phase>,
    pub entries: Vec<Entry<'a>>,
    /// The sections that its template requires.
    pub sections: Vec<Section>,
    /// Ids that a phase or the checklist names, and no task has.
    pub stray_ids: Vec<StrayId>,
    pub workorder_ids: Vec<Text<'a>>,
    pub requirements: Vec<Requirement<'a>>,
    /// What the ticket that asked for it requires, if that was given.
    pub ticket_criteria: Vec<Text<'a>>,
    /// Its fenced blocks of Markdown, and the language of each.
    pub fences: Vec<(Span, &'a str)>,
    /// The headings, items and lines of its own file that start with a number.
    pub numbered: Vec<Numbered<'a>>,
    /// The values of keys such as `total_tasks`.
    pub stated_totals: Vec<Text<'a>>,
    pub flaws: Vec<Flaw>,
    /// Whether the end of the text is lost, so that what seems absent may only be unread.
    pub cut_short: bool,
}

/// A stretch of the plan's text, and what it is there for.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Passage<'a> {
    pub text: Text<'a>,
    pub role: Role,
    /// Code, commands and samples keep the role of their place, but are not prose.
    pub is_code: bool,
    pub task: Option<usize>,
    /// What the key or heading above it says happens to the files that it lists.
    pub file_action: Option<FileAction>,
}

#[derive(Debug, Default)]
pub(crate) struct Task<'a> {
    /// The full id: `3.2` for a subtask, and with its tag in front where a file has several.
    pub id: Option<String>,
    /// Ids are unique only within a scope: a Task Master tag, or a phase whose numbering starts again.
    pub scope: usize,
    /// Its id, or else its title.
    pub head: Span,
    pub title: Text<'a>,
    /// The JSON value or the Markdown line that defines it.
    pub extent: Span,
    pub parent: Option<usize>,
    pub has_subtasks: bool,
    pub phase: Option<usize>,
    /// Whether it stands in a list apart from the phases, so that some phase has to name it.
    pub awaits_phase: bool,
    pub in_checklist: bool,
    pub status: Status,
    /// The value that states it, where that is no checkbox.
    pub written_status: Option<Text<'a>>,
    /// The boxes inside it that are no tasks of their own.
    pub steps: Vec<Step>,
    pub is_optional: bool,
    pub is_parallel: bool,
    pub dependencies: Vec<Reference>,
    pub requirement_links: Vec<Reference>,
    pub files: Vec<FileUse<'a>>,
    /// Indices into [`Plan::passages`], without those of its subtasks.
    pub passages: Vec<usize>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Step {
    pub span: Span,
    pub is_ticked: bool,
}

/// How far a task has come.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Status {
    /// The plan does not say.
    #[default]
    Unstated,
    Open,
    InProgress,
    Done,
    /// Cancelled, deferred or skipped.
    Dropped,
}

/// `Phase 2: Routes`, `4.1 Routes`, or the third item of a list.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Numbered<'a> {
    /// The word before its number, if there is one.
    pub series: &'a str,
    pub number: Text<'a>,
    pub title: Text<'a>,
    /// Equal for those that stand side by side.
    pub parent: Option<usize>,
    pub is_a_heading: bool,
    pub is_a_task: bool,
}

/// A mention of a task or a requirement.
#[derive(Debug, Clone)]
pub(crate) struct Reference {
    /// Empty where it only follows from something else, such as a range or the order of waves.
    pub written: String,
    pub span: Span,
    pub target: Option<usize>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct FileUse<'a> {
    pub path: Text<'a>,
    /// Whether it stands in the task's list of files, and not only in its prose.
    pub is_listed: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Phase {
    pub name: String,
    /// What tasks may call it: its number, id or key.
    pub labels: Vec<String>,
    pub head: Span,
    /// Their targets are phases.
    pub dependencies: Vec<Reference>,
}

/// One risk, criterion, test, edge case, decision or question.
#[derive(Debug, Clone)]
pub(crate) struct Entry<'a> {
    pub role: Role,
    /// The text that says what it is.
    pub lead: Text<'a>,
    pub passages: Range<usize>,
    pub task: Option<usize>,
    /// Whether it is listed as one of its kind, unlike the assumptions that share a risk section with the risks.
    pub is_named: bool,
    /// Whether it has a box that is not ticked.
    pub is_open: bool,
}

impl<'a> Entry<'a> {
    pub fn new(role: Role, lead: Text<'a>, passages: Range<usize>, task: Option<usize>) -> Self {
        Self { role, lead, passages, task, is_named: true, is_open: false }
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Section {
    pub topic: Topic,
    /// What the template calls it.
    pub key: &'static str,
    /// What belongs in it.
    pub purpose: &'static str,
    pub state: SectionState,
    /// Its key, or the place where it should be.
    pub head: Span,
    pub extent: Span,
    /// The template's fields that it leaves out, if it uses the others.
    pub lacks: Vec<&'static str>,
}

/// What a section is for, whatever a format calls it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Topic {
    Summary,
    Risks,
    Tasks,
    Tests,
    Criteria,
    Checklist,
    Other,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum SectionState {
    Filled,
    Empty,
    Absent,
}

#[derive(Debug, Clone)]
pub(crate) struct StrayId {
    pub reference: Reference,
    /// The phase that names it, or `None` for the checklist.
    pub phase: Option<usize>,
}

/// A requirement or user story in a spec file.
#[derive(Debug, Clone)]
pub(crate) struct Requirement<'a> {
    /// What tasks call it. OpenSpec's have names only.
    pub id: Option<String>,
    pub title: Text<'a>,
    pub parent: Option<usize>,
    /// Whether the format expects some task to link to it.
    pub wants_link: bool,
}

impl<'a> Plan<'a> {
    pub fn passages_of(&self, task: &'_ Task<'_>) -> impl Iterator<Item = &Passage<'a>> {
        task.passages.iter().map(|&index| &self.passages[index])
    }

    /// What `task` says apart from its title, its id, its state and the like.
    pub fn body_of(&self, task: &'_ Task<'_>) -> impl Iterator<Item = &Passage<'a>> {
        let title = task.title.span();
        let holds_title = move |passage: &Passage<'_>| passage.text.span().contains(title);
        self.passages_of(task).filter(move |passage| passage.role != Role::Meta && !holds_title(passage))
    }

    pub fn passages_in(&self, entry: &Entry<'_>) -> &[Passage<'a>] {
        &self.passages[entry.passages.clone()]
    }

    /// What `task` tells the agent to do, in prose.
    pub fn orders_of(&self, task: &'_ Task<'_>) -> impl Iterator<Item = &Passage<'a>> {
        self.passages_of(task).filter(|passage| passage.role == Role::Instruction && !passage.is_code)
    }

    pub fn entries(&self, role: Role) -> impl Iterator<Item = &Entry<'a>> {
        self.entries.iter().filter(move |entry| entry.role == role)
    }

    pub fn has_dependencies(&self) -> bool {
        self.tasks.iter().any(|task| !task.dependencies.is_empty())
            || self.phases.iter().any(|phase| !phase.dependencies.is_empty())
    }

    pub fn has_text(&self, role: Role) -> bool {
        self.passages.iter().any(|passage| passage.role == role)
    }

    /// The task at `index`, then its parent, and so on upwards.
    pub fn lineage(&self, index: usize) -> impl Iterator<Item = &Task<'a>> {
        std::iter::successors(Some(&self.tasks[index]), |task| task.parent.map(|parent| &self.tasks[parent]))
    }

    /// The status of the task at `index`, or of the nearest parent that states one. A dropped parent drops it too.
    pub fn state_of(&self, index: usize) -> Status {
        let mut stated = self.lineage(index).map(|task| task.status).filter(|&status| status != Status::Unstated);
        let own = stated.next().unwrap_or_default();
        if stated.any(|status| status == Status::Dropped) { Status::Dropped } else { own }
    }

    pub fn has_begun(&self) -> bool {
        self.tasks.iter().any(|task| matches!(task.status, Status::InProgress | Status::Done))
    }

    pub fn section(&self, topic: Topic) -> Option<&Section> {
        self.sections.iter().find(|section| section.topic == topic)
    }

    /// Where an issue about `topic` points: at its section, or else at the plan.
    pub fn head_of(&self, topic: Topic) -> Span {
        self.section(topic).map_or(self.head, |section| section.head)
    }

    pub fn is_filled(&self, topic: Topic) -> bool {
        self.section(topic).is_some_and(|section| section.state == SectionState::Filled)
    }

    /// The tasks that are still part of the plan and have no subtasks to speak for them.
    pub fn leaves(&self) -> impl Iterator<Item = &Task<'a>> + Clone {
        self.tasks.iter().filter(|task| !task.has_subtasks && task.status != Status::Dropped)
    }
}

impl Task<'_> {
    /// The files in its own list of files, without those that its prose only mentions.
    pub fn listed_files(&self) -> usize {
        self.files.iter().filter(|file| file.is_listed).count()
    }

    /// Whether its status says that it waits for someone, or it depends on a task that is not there.
    pub fn waits_outside_the_plan(&self) -> bool {
        const SIGNS: &[&str] = &["blocked", "review", "hold", "waiting", "paused"];
        let says_so = |status: Text<'_>| Words::new(&start_of(&status, length::SUBJECT).replace('_', " ")).has(SIGNS);
        self.dependencies.iter().any(|needed| needed.target.is_none()) || self.written_status.is_some_and(says_so)
    }

    /// The title as plain text on one line.
    pub fn plain_title(&self, most: usize) -> String {
        // Markup and wide characters take more bytes than they show.
        const BYTES_PER_CHARACTER: usize = 6;
        let start = start_of(&self.title, most * BYTES_PER_CHARACTER);
        shorten(&without_markup(start.lines().next().unwrap_or_default()), most)
    }

    /// What a message calls it: `API-002`, `task 3.1`, or its title in quotes.
    pub fn label(&self) -> String {
        match &self.id {
            Some(id) if id.starts_with(|c: char| c.is_ascii_digit()) => format!("task {}", shorten(id, length::ID)),
            Some(id) => shorten(id, length::ID),
            None => format!("“{}”", self.plain_title(50)),
        }
    }

    /// The label for the start of a sentence.
    pub fn subject(&self) -> String {
        match self.label() {
            label if self.id.is_none() => format!("The task {label}"),
            label => label.strip_prefix("task ").map_or(label.clone(), |number| format!("Task {number}")),
        }
    }
}
