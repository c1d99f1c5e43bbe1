//! Which tasks a change is held to: those that it marks done or, in a plan that marks none, all of them.

use super::changes::{Changes, FileState};
use crate::plan::{Plan, Status};
use crate::source::{FileRole, Source, Span};

#[derive(Debug)]
pub(super) struct Progress {
    statuses: Vec<Status>,
    was_done_earlier: Vec<bool>,
    is_due: Vec<bool>,
    is_all_due: bool,
}

impl Progress {
    pub fn new(plan: &Plan<'_>, source: &Source, changes: &Changes) -> Self {
        let statuses = plan.progress();
        let is_done = |task: usize| statuses[task] == Status::Done;
        let tasks = || 0..plan.tasks.len();

        let own_file =
            changes.files.iter().find(|file| file.is_at(&changes.plan_path) && file.state != FileState::Added);
        let is_new = |span: Span| {
            let is_in_own_file = source.file_at(span.start()).role == FileRole::Plan;
            let line = source.position(span.start()).line as usize;
            own_file.is_some_and(|file| !is_in_own_file || file.new_lines.contains(&line))
        };
        let mut is_ticked_now: Vec<bool> = (plan.tasks.iter().enumerate())
            .map(|(index, task)| {
                let marks = task.written_status.iter().map(|status| status.span()).chain([task.head]);
                is_done(index) && marks.chain(task.steps.iter().map(|step| step.span)).any(is_new)
            })
            .collect();
        for task in tasks().rev() {
            if let Some(parent) = plan.tasks[task].parent.filter(|_| is_ticked_now[task]) {
                is_ticked_now[parent] = true;
            }
        }
        for task in tasks().filter(|&task| plan.tasks[task].status == Status::Unstated) {
            is_ticked_now[task] |= plan.tasks[task].parent.is_some_and(|parent| is_ticked_now[parent]);
        }
        // Where the change ticks nothing, it cannot show when the ticks were made.
        let ticks_any = is_ticked_now.contains(&true);
        let was_done_earlier: Vec<bool> =
            tasks().map(|task| ticks_any && is_done(task) && !is_ticked_now[task]).collect();

        let marks_none = !tasks().any(is_done);
        let is_wanted = |task: usize| statuses[task] != Status::Dropped && !plan.tasks[task].is_optional;
        let is_due: Vec<bool> = tasks()
            .map(|task| if marks_none { is_wanted(task) } else { is_done(task) && !was_done_earlier[task] })
            .collect();
        let is_all_due = tasks().all(|task| is_due[task] || !is_wanted(task));
        Self { statuses, was_done_earlier, is_due, is_all_due }
    }

    pub fn status_of(&self, task: usize) -> Status {
        self.statuses[task]
    }

    pub fn was_done_earlier(&self, task: usize) -> bool {
        self.was_done_earlier[task]
    }

    /// Whether the change should hold this task's work or, given none, that of the whole plan.
    pub fn is_due(&self, task: Option<usize>) -> bool {
        task.map_or(self.is_all_due, |task| self.is_due[task])
    }
}
