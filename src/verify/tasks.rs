//! How each task stands against the change, and the files that were to change and have not.

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::changes::FileState;
use super::file_kinds::is_test;
use super::planned::Planned;
use super::{Case, Finding};
use crate::plan::{FileAction, Status};
use crate::rules::Fault;
use crate::rules::work::{DONE_WITHOUT_CHANGE, PLANNED_FILE_UNTOUCHED};
use crate::text::{length, list, shorten};

/// One task, and the files behind its state.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TaskOutcome {
    /// Its index among the review's [tasks](crate::PlanSummary::tasks).
    pub task: usize,
    pub id: Option<String>,
    pub title: String,
    /// What the plan says of it.
    pub status: Status,
    pub state: TaskState,
    pub files: Vec<FileOutcome>,
    /// What test results show of it, once a [trace](crate::evidence::Trace::add_to) has been added.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tested: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct FileOutcome {
    pub path: String,
    pub state: FileState,
}

/// What the change shows of a task. That its files changed does not show that they changed in the right way.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum TaskState {
    /// Every file that it names has changed.
    Changed,
    PartlyChanged,
    /// It should be done by now, and none of its files has changed.
    Unchanged,
    /// It names no file.
    CannotTell,
    /// It is still open, and none of its files has changed.
    NotStarted,
    /// It was marked done before this change.
    DoneEarlier,
    Dropped,
}

impl TaskState {
    pub(super) const ALL: [Self; 7] = [
        Self::Changed,
        Self::PartlyChanged,
        Self::Unchanged,
        Self::CannotTell,
        Self::NotStarted,
        Self::DoneEarlier,
        Self::Dropped,
    ];

    pub fn label(self) -> &'static str {
        match self {
            Self::Changed => "changed",
            Self::PartlyChanged => "partly changed",
            Self::Unchanged => "unchanged",
            Self::CannotTell => "cannot tell",
            Self::NotStarted => "not started",
            Self::DoneEarlier => "done earlier",
            Self::Dropped => "dropped",
        }
    }
}

impl TaskOutcome {
    /// `T001 Add the route`
    pub fn name(&self) -> String {
        self.id.as_ref().map_or_else(|| self.title.clone(), |id| format!("{id} {}", self.title))
    }
}

/// The tasks that name files, and those at the lowest level that neither do nor belong to one that does.
pub(super) fn outcomes(case: &Case<'_>) -> Vec<TaskOutcome> {
    let tasks = &case.cx.plan.tasks;
    let mut is_covered = vec![false; tasks.len()];
    let mut outcomes = Vec::new();
    for (index, task) in tasks.iter().enumerate() {
        let planned = case.planned_by(Some(index));
        is_covered[index] = !planned.is_empty() || task.parent.is_some_and(|parent| is_covered[parent]);
        if planned.is_empty() && (task.has_subtasks || is_covered[index]) {
            continue;
        }
        let files = files_of(case, &planned);
        let untouched = files.iter().filter(|file| file.state == FileState::Untouched).count();
        let status = case.progress.status_of(index);
        let state = match status {
            Status::Dropped => TaskState::Dropped,
            _ if case.progress.was_done_earlier(index) => TaskState::DoneEarlier,
            _ if files.is_empty() => TaskState::CannotTell,
            _ if planned.iter().all(|file| !file.changed.is_empty() && file.mismatch.is_none()) => TaskState::Changed,
            _ if untouched < files.len() => TaskState::PartlyChanged,
            _ if case.progress.is_due(Some(index)) => TaskState::Unchanged,
            _ => TaskState::NotStarted,
        };
        let (id, title) = (task.id.as_ref().map(|id| shorten(id, length::ID)), task.plain_title(length::NAME));
        outcomes.push(TaskOutcome { task: index, id, title, status, state, files, tested: None });
    }
    outcomes
}

fn files_of(case: &Case<'_>, planned: &[&Planned]) -> Vec<FileOutcome> {
    let mut files = Vec::new();
    for file in planned {
        if file.changed.is_empty() {
            files.push(FileOutcome { path: shorten(&file.path, length::LINE), state: FileState::Untouched });
        }
        let changed = file.changed.iter().map(|&index| &case.changes.files[index]);
        files.extend(changed.map(|changed| FileOutcome { path: changed.path.clone(), state: changed.state }));
    }
    let mut seen = FxHashSet::default();
    files.retain(|file| seen.insert(file.path.clone()));
    files
}

pub(super) fn check(case: &Case<'_>, outcomes: &[TaskOutcome], found: &mut Vec<Finding>) {
    const TESTS_ELSEWHERE: &str = "The change has new files of tests. See whether these tests are in one of them.";
    let has_new_tests =
        case.changes.files.iter().any(|file| file.state == FileState::Added && !file.tests.added.is_empty());
    let may_be_tested_elsewhere = |file: &Planned| has_new_tests && is_test(&file.path) && file.action.is_none();
    let mut reported: FxHashSet<&str> = FxHashSet::default();
    for outcome in outcomes.iter().filter(|one| one.state == TaskState::Unchanged && one.status == Status::Done) {
        let task = &case.cx.plan.tasks[outcome.task];
        let paths: Vec<&str> = outcome.files.iter().map(|file| file.path.as_str()).collect();
        let verb = if paths.len() == 1 { "has" } else { "have" };
        let message = format!("{} is marked done, but {} {verb} not changed.", task.subject(), list(&paths, 3));
        let advice = "Do the task, or untick it. If it was done before, verify against an earlier base.";
        let is_elsewhere = case.planned_by(Some(outcome.task)).iter().all(|file| may_be_tested_elsewhere(file));
        let fault = Fault::at_task(task, message, if is_elsewhere { TESTS_ELSEWHERE } else { advice });
        found.push(Finding::new(&DONE_WITHOUT_CHANGE, fault.advisory_if(is_elsewhere)));
        reported.extend(case.planned_by(Some(outcome.task)).iter().map(|file| file.name()));
    }

    // A list of the whole plan's files repeats those of its tasks.
    let of_tasks: FxHashSet<&str> = case.planned.iter().filter(|file| file.task.is_some()).map(Planned::name).collect();
    for file in case.planned.iter().filter(|file| file.is_firm && case.progress.is_due(file.task)) {
        let is_repeated = file.task.is_none() && of_tasks.contains(file.name());
        if (file.changed.is_empty() || file.mismatch.is_some()) && !is_repeated && reported.insert(file.name()) {
            found.push(Finding::new(&PLANNED_FILE_UNTOUCHED, untouched(case, file)));
        }
    }
}

fn untouched(case: &Case<'_>, file: &Planned) -> Fault {
    let (who, path) = (case.cx.task_or_plan(file.task), shorten(&file.path, length::NAME));
    let verb = match file.action {
        Some(FileAction::Create) => "create",
        Some(FileAction::Delete) => "delete",
        _ => "change",
    };
    let message = format!("{who} was to {verb} {path}, which is {}.", file.mismatch.unwrap_or("not in the change"));
    Fault::new(file.span, message, "Do that part, or say in the plan why it is not needed.").about_name(path)
}
