//! What rules share: one scan for all their phrases, and ways to look at the words around a match.

mod generic;
mod phrases;
mod terse;
mod wording;

use std::cell::OnceCell;

pub(super) use generic::{is_generic_word, names_something_concrete};
pub(super) use phrases::{Hit, Phrases};
pub(super) use terse::{is_complete_as_it_is, is_specific, states_a_fact};
pub(super) use wording::*;

use super::Fault;
use crate::plan::{Entry, FileChange, Passage, Plan, Role, Task};
use crate::project::{FileIndex, Project};
use crate::source::Secret;
use crate::syntax::{FlawKind, Repair};
use crate::text::{NearMisses, is_english, word_count};

/// The plan, and what is worked out from it once for all rules.
#[derive(Debug)]
pub(crate) struct Context<'a> {
    pub plan: &'a Plan<'a>,
    pub(super) secrets: &'a [Secret],
    /// Whether most of its tasks are in English, so that a word that it lacks means something.
    pub(super) is_english: bool,
    /// Where a project is given: its files, and those that the plan names.
    pub(super) files: Option<(FileIndex<'a>, Vec<FileChange<'a>>)>,
    hits: phrases::Hits<'a>,
    ids: OnceCell<NearMisses<'a>>,
    words: OnceCell<Vec<usize>>,
}

/// Words that show a task to be about a user interface.
pub(super) static INTERFACE: Phrases = Phrases(&[
    "button",
    "buttons",
    "modal",
    "modals",
    "dialog",
    "dropdown",
    "sidebar",
    "navbar",
    "tooltip",
    "tooltips",
    "checkbox",
    "text field",
    "input field",
    "form component",
    "login form",
    "signup form",
    "page component",
    "ui component*",
    "tab bar",
    "context menu",
    "drag and drop",
    "drag-and-drop",
    "carousel",
    "settings page",
    "login page",
    "landing page",
]);

impl<'a> Context<'a> {
    pub fn new(plan: &'a Plan<'a>, secrets: &'a [Secret], project: Option<&'a Project>) -> Self {
        let sample = plan.tasks.iter().step_by(plan.tasks.len() / 20 + 1);
        let is_english = sample.clone().filter(|task| !is_english(&task.title)).count() * 4 <= sample.count();
        Self {
            plan,
            secrets,
            is_english,
            files: project.map(|project| (FileIndex::new(project), plan.file_changes())),
            hits: phrases::scan(&plan.passages),
            ids: OnceCell::new(),
            words: OnceCell::new(),
        }
    }

    /// Every place where one of `phrases` stands as whole words. The rule must list them in [`Rule::phrases`](super::Rule).
    pub(super) fn hits(&self, phrases: &'static Phrases) -> &[Hit<'a>] {
        self.hits.of(phrases)
    }

    /// Whether the plan says one of `phrases` anywhere but in its history and its ideas for later.
    pub(super) fn mentions(&self, phrases: &'static Phrases) -> bool {
        self.hits(phrases).iter().any(|hit| hit.passage.role.is_live())
    }

    /// The first of `phrases` in the instructions of each task that has one.
    fn tasks_saying(&self, phrases: &'static Phrases) -> impl Iterator<Item = &Hit<'a>> {
        let mut latest = None;
        self.hits(phrases).iter().filter(move |hit| {
            let Passage { role, task, .. } = *hit.passage;
            let is_first = role == Role::Instruction && task.is_some() && task != latest && hit.is_prose();
            latest = if is_first { task } else { latest };
            is_first
        })
    }

    /// Whether the plan is all here, in English, and has at least `tasks` tasks that say one of `phrases`.
    pub(super) fn is_about(&self, phrases: &'static Phrases, tasks: usize) -> bool {
        self.is_english && self.plan.expects.self_contained && self.tasks_saying(phrases).nth(tasks - 1).is_some()
    }

    /// A fault at the first task that says one of `phrases`, for a concern that the plan never takes up.
    pub(super) fn neglect(&self, phrases: &'static Phrases, work: &str, lack: &str, advice: &str) -> Option<Fault> {
        let hits: Vec<_> = self.tasks_saying(phrases).collect();
        let labels: Vec<String> = hits.iter().filter_map(|hit| self.task_of(hit.passage)).map(Task::label).collect();
        let (first, tasks) = (hits.first()?, crate::text::list(&labels, 3));
        let message = format!("The plan has {work} ({} in {tasks}), but {lack}.", crate::text::quote(&first.text()));
        Some(Fault::new(first.text().span(), message, advice).about(tasks))
    }

    pub(super) fn task_of(&self, passage: &Passage<'_>) -> Option<&'a Task<'a>> {
        passage.task.map(|task| &self.plan.tasks[task])
    }

    /// What a message calls the place of `passage`.
    pub(super) fn speaker(&self, passage: &Passage<'_>) -> String {
        match self.task_of(passage) {
            // Its title would only repeat the words that the message goes on to quote.
            Some(task) if task.id.is_none() && task.title.span() == passage.text.span() => "A task".to_owned(),
            Some(task) => task.subject(),
            None => "The plan".to_owned(),
        }
    }

    /// What a message calls the task at this index or, given none, the plan.
    pub(super) fn doer(&self, task: Option<usize>) -> String {
        task.map_or("The plan".to_owned(), |task| self.plan.tasks[task].subject())
    }

    /// Each task without subtasks, and how many words it says, counted until it is plainly not short.
    pub(super) fn words_per_task(&self) -> impl Iterator<Item = (&'a Task<'a>, usize)> {
        let count = |task: &Task<'_>| {
            let said = self
                .plan
                .passages_of(task)
                .filter(|passage| passage.role.is_live() && !matches!(passage.role, Role::Meta | Role::Effort));
            // No rule asks about more than twenty.
            let count = |passage: &Passage<'_>| word_count(&passage.text[..passage.text.floor_char_boundary(600)]);
            said.fold(0, |words, passage| if words > 20 { words } else { words + count(passage) })
        };
        self.plan.leaves().zip(self.words.get_or_init(|| self.plan.leaves().map(count).collect()).iter().copied())
    }

    /// Whether any of `phrases` stands in `entry`.
    pub(super) fn entry_says(&self, entry: &Entry<'_>, phrases: &'static Phrases) -> bool {
        let hits = self.hits(phrases);
        hits.get(hits.partition_point(|hit| hit.index < entry.passages.start))
            .is_some_and(|hit| hit.index < entry.passages.end)
    }

    pub(super) fn entry_has(&self, entry: &Entry<'_>, role: Role) -> bool {
        self.plan.passages[entry.passages.clone()].iter().any(|passage| passage.role == role)
    }

    /// A fault at an id that no task has, with the id that was probably meant.
    pub(super) fn unknown_id(&self, reference: &crate::plan::Reference, message: String, advice: &str) -> Fault {
        let ids =
            self.ids.get_or_init(|| NearMisses::new(self.plan.tasks.iter().filter_map(|task| task.id.as_deref())));
        let fault = Fault::new(reference.span, message, advice).about(crate::text::shorten(&reference.written, 40));
        match ids
            .guess(&reference.written)
            .filter(|id| id.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-_".contains(&byte)))
        {
            Some(id) => Fault {
                advice: format!("Did you mean {id}?"),
                repair: Some(Repair::guess(format!("Change it to {id}"), reference.span, id)),
                ..fault
            },
            None => fault,
        }
    }

    /// Reports what the parser or the reader had to put up with.
    pub(super) fn report_flaws(&self, kind: FlawKind, faults: &mut Vec<Fault>) {
        let flaws = self.plan.flaws.iter().filter(|flaw| flaw.kind == kind);
        faults.extend(
            flaws.map(|flaw| Fault {
                repair: flaw.repair.clone(),
                ..Fault::new(flaw.span, &flaw.message, &flaw.advice)
            }),
        );
    }
}
