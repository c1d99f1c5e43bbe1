//! What rules share: one scan for all their phrases, and ways to look at the words around a match.

mod phrases;
mod sequence;
mod terse;
mod wording;

use std::cell::OnceCell;

pub(super) use phrases::{Hit, Phrases};
pub(super) use sequence::Sequence;
pub(super) use terse::{is_complete_as_it_is, is_specific, states_a_fact};
pub(super) use wording::*;

use super::index::Index;
use super::{Fault, Identity};
use crate::plan::{Entry, Passage, Plan, Reference, Role, Status, Task};
use crate::project::{LookedUp, Lookup, Project};
use crate::source::Secret;
use crate::syntax::{FlawKind, Repair};
use crate::text::{NearMisses, is_english, length, list, quote, shorten, start_of, word_count};

/// The plan, and what is worked out from it once for all rules.
#[derive(Debug)]
pub(crate) struct Context<'a> {
    pub plan: &'a Plan<'a>,
    pub(super) secrets: &'a [Secret],
    /// Whether most of its tasks are in English, so that a word that it lacks means something.
    pub(super) is_english: bool,
    /// The project, where one is given.
    pub(super) lookup: Option<Lookup<'a>>,
    pub(super) is_of_another_project: OnceCell<bool>,
    pub(super) index: Index<'a>,
    hits: OnceCell<phrases::Hits<'a>>,
    ids: OnceCell<NearMisses<'a>>,
    words: OnceCell<Vec<usize>>,
}

/// Words that show a task to be about a user interface.
pub(super) static INTERFACE: Phrases = Phrases::new(&[
    "button", "buttons", "modal", "modals", "dialog", "dropdown", "sidebar", "navbar", "tooltip", "tooltips",
    "checkbox", "text field", "input field", "form component", "login form", "signup form", "page component",
    "ui component*", "tab bar", "context menu", "drag and drop", "carousel", "settings page", "login page",
    "landing page",
]);

/// Whether three in four of a sample of the titles are in English.
fn has_english_tasks(plan: &Plan<'_>) -> bool {
    const SAMPLE_SIZE: usize = 20;
    let sample = plan.tasks.iter().step_by(plan.tasks.len() / SAMPLE_SIZE + 1);
    let foreign = sample.clone().filter(|task| !is_english(&task.title)).count();
    foreign * 4 <= sample.count()
}

impl<'a> Context<'a> {
    pub fn new(plan: &'a Plan<'a>, secrets: &'a [Secret], project: Option<&'a Project>) -> Self {
        Self {
            plan,
            secrets,
            is_english: has_english_tasks(plan),
            lookup: project.map(Lookup::new),
            is_of_another_project: OnceCell::new(),
            index: Index::default(),
            hits: OnceCell::new(),
            ids: OnceCell::new(),
            words: OnceCell::new(),
        }
    }

    /// Only for a rule that applies to nothing but a plan with a project.
    pub(super) fn project(&self) -> &Lookup<'a> {
        self.lookup.as_ref().expect("the rule applies only with a project")
    }

    /// What the rules have checked against the project so far.
    pub fn looked_up(&self) -> Option<LookedUp> {
        self.lookup.as_ref().map(Lookup::looked_up)
    }

    /// Whether this task is done or dropped, so that the code may no longer be as it found it.
    pub(super) fn is_finished(&self, task: Option<usize>) -> bool {
        task.is_some_and(|task| matches!(self.plan.state_of(task), Status::Done | Status::Dropped))
    }

    /// Every place where one of `phrases` stands. The rule must list them in its own `phrases`.
    pub(super) fn hits(&self, phrases: &'static Phrases) -> &[Hit<'a>] {
        self.hits.get_or_init(|| phrases::Hits::find(&self.plan.passages)).of(phrases)
    }

    /// Whether the plan says one of `phrases` anywhere but in its history and its ideas for later.
    pub(super) fn mentions(&self, phrases: &'static Phrases) -> bool {
        self.hits(phrases).iter().any(|hit| hit.passage.role.is_live())
    }

    /// The first of `phrases` in the instructions of each task that has one.
    fn tasks_saying(&self, phrases: &'static Phrases) -> Vec<&Hit<'a>> {
        let is_an_order = |hit: &&Hit<'_>| hit.passage.role == Role::Instruction && hit.passage.task.is_some();
        let mut hits: Vec<_> = self.hits(phrases).iter().filter(is_an_order).filter(|hit| hit.is_prose()).collect();
        hits.dedup_by_key(|hit| hit.passage.task);
        hits
    }

    /// Whether the plan is all here, in English, and has at least `tasks` tasks that say one of `phrases`.
    pub(super) fn is_about(&self, phrases: &'static Phrases, tasks: usize) -> bool {
        self.is_english && self.plan.expects.self_contained && self.tasks_saying(phrases).len() >= tasks
    }

    /// A fault at the first task that says one of `phrases`, for a concern that the plan never takes up.
    pub(super) fn never_addressed(
        &self,
        phrases: &'static Phrases,
        work: &str,
        lack: &str,
        advice: &str,
    ) -> Option<Fault> {
        let hits = self.tasks_saying(phrases);
        let first = hits.first()?.text();
        let labels: Vec<String> = hits.iter().filter_map(|hit| self.task_of(hit.passage)).map(Task::label).collect();
        let tasks = list(&labels, 3);
        let message = format!("The plan has {work} ({} in {tasks}), but {lack}.", quote(&first));
        Some(Fault::of_plan(first.span(), message, advice).about(tasks))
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
    pub(crate) fn task_or_plan(&self, task: Option<usize>) -> String {
        task.map_or("The plan".to_owned(), |task| self.plan.tasks[task].subject())
    }

    /// Each task without subtasks, and how many words it says, counted until it is plainly not short.
    pub(super) fn words_per_task(&self) -> impl Iterator<Item = (&'a Task<'a>, usize)> {
        let counts = self.words.get_or_init(|| self.plan.leaves().map(|task| self.count_words(task)).collect());
        self.plan.leaves().zip(counts.iter().copied())
    }

    fn count_words(&self, task: &Task<'_>) -> usize {
        const PLAINLY_NOT_SHORT: usize = 20;
        const MOST_BYTES: usize = 600;
        let mut words = 0;
        for passage in self.plan.passages_of(task) {
            if words > PLAINLY_NOT_SHORT {
                break;
            }
            if passage.role.is_live() && !passage.role.is_bookkeeping() {
                words += word_count(start_of(&passage.text, MOST_BYTES));
            }
        }
        words
    }

    /// The first of `phrases` that stands in `entry`.
    pub(super) fn first_in_entry(&self, entry: &Entry<'_>, phrases: &'static Phrases) -> Option<&Hit<'a>> {
        let hits = self.hits(phrases);
        let first_not_before = hits.partition_point(|hit| hit.index < entry.passages.start);
        hits.get(first_not_before).filter(|hit| entry.passages.contains(&hit.index))
    }

    /// Whether any of `phrases` stands in `entry`.
    pub(super) fn entry_says(&self, entry: &Entry<'_>, phrases: &'static Phrases) -> bool {
        self.first_in_entry(entry, phrases).is_some()
    }

    pub(super) fn entry_has(&self, entry: &Entry<'_>, role: Role) -> bool {
        self.plan.passages_in(entry).iter().any(|passage| passage.role == role)
    }

    /// A fault at an id that no task has, with the id that was probably meant.
    pub(super) fn unknown_id(&self, reference: &Reference, message: String, advice: &str) -> Fault {
        let mut fault = Fault::new(reference.span, message, advice).about(shorten(&reference.written, length::SUBJECT));
        let known_ids = || NearMisses::new(self.plan.tasks.iter().filter_map(|task| task.id.as_deref()));
        let needs_no_escaping =
            |id: &&str| id.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-_".contains(&byte));
        if let Some(id) = self.ids.get_or_init(known_ids).guess(&reference.written).filter(needs_no_escaping) {
            fault.advice = format!("Did you mean {id}?");
            fault.repair = Some(Repair::guess(format!("Change it to {id}"), reference.span, id));
        }
        fault
    }

    /// Reports what the parser or the reader had to put up with.
    pub(super) fn report_flaws(&self, kind: FlawKind, faults: &mut Vec<Fault>) {
        // These are about the file, and point at its first words only for want of a better place.
        let is_about_the_file =
            matches!(kind, FlawKind::SpecNotGiven | FlawKind::UnsureReading | FlawKind::AssumedEncoding);
        let identity = if is_about_the_file { Identity::Plan } else { Identity::Words };
        for flaw in self.plan.flaws.iter().filter(|flaw| flaw.kind == kind) {
            let fault = Fault::new(flaw.span, &flaw.message, &flaw.advice).known_by(identity.clone());
            faults.push(Fault { repair: flaw.repair.clone(), is_advisory: kind == FlawKind::TabsInYaml, ..fault });
        }
    }

    /// Whether the tasks may have been misread. What a rule then says of them is only a note.
    pub(super) fn is_unsure(&self) -> bool {
        self.has_flaw(FlawKind::UnsureReading)
    }

    pub(super) fn has_flaw(&self, kind: FlawKind) -> bool {
        self.plan.flaws.iter().any(|flaw| flaw.kind == kind)
    }
}
