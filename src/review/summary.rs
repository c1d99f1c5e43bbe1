//! What the reader understood: the tasks, and the facts of their graph.

use serde::{Deserialize, Serialize};

use crate::plan::{Format, Plan, Reference, Schedule, Status, Syntax, TasksFrom};
use crate::source::{FileRole, Source};
use crate::text::{count, length};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct PlanSummary {
    /// The plan's own name, or else its file's.
    pub name: String,
    pub format: Format,
    pub syntax: Syntax,
    /// What the tasks of a Markdown plan were read from.
    pub tasks_from: Option<TasksFrom>,
    /// All that they could be read from, the likeliest first.
    pub readings: Vec<PossibleReading>,
    /// Flat and in document order, subtasks included. Everything below that names a task is an index into it.
    pub tasks: Vec<TaskSummary>,
    pub phases: Vec<String>,
    /// The number of distinct dependencies.
    pub dependencies: usize,
    /// Tasks without subtasks that can run together, step by step.
    pub waves: Vec<Vec<usize>>,
    /// The longest chain of unfinished tasks that must follow one another. Empty if no dependency is stated.
    pub critical_path: Vec<usize>,
    /// The unfinished tasks that wait for nothing: no unfinished task, no unknown one, and no person.
    pub ready: Vec<usize>,
    pub progress: Progress,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct TaskSummary {
    pub id: Option<String>,
    pub title: String,
    /// Resolved ids, and unknown ones as written. A task without an id goes by its title.
    pub depends_on: Vec<String>,
    pub status: Status,
    pub parent: Option<usize>,
    /// An index into [`PlanSummary::phases`].
    pub phase: Option<usize>,
    pub line: u32,
    /// Absent for the plan's first file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PossibleReading {
    pub tasks_from: TasksFrom,
    pub tasks: usize,
}

/// `7 tasks, from the Step headings`
impl std::fmt::Display for PossibleReading {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}, from {}", count(self.tasks, "task"), self.tasks_from)
    }
}

/// Counted over the tasks without subtasks, leaving out cancelled ones.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Progress {
    pub done: usize,
    pub total: usize,
}

const TITLE_LENGTH: usize = 160;

impl PlanSummary {
    pub(super) fn new(plan: &Plan<'_>, source: &Source) -> Self {
        let name_of = |reference: &Reference| match reference.target.map(|target| &plan.tasks[target]) {
            Some(task) => task.id.clone().unwrap_or_else(|| task.plain_title(TITLE_LENGTH)),
            None => reference.written.clone(),
        };
        let tasks: Vec<TaskSummary> = (plan.tasks.iter())
            .map(|task| TaskSummary {
                id: task.id.clone(),
                title: task.plain_title(TITLE_LENGTH),
                depends_on: task.dependencies.iter().map(name_of).collect(),
                status: task.status,
                parent: task.parent,
                phase: task.phase,
                line: source.position(task.head.start()).line,
                file: Some(source.file_at(task.head.start()))
                    .filter(|file| file.role != FileRole::Plan)
                    .map(|file| file.name.clone()),
            })
            .collect();

        let schedule = Schedule::new(plan);
        let mut waves = vec![Vec::new(); schedule.wave_of.iter().max().map_or(0, |last| last + 1)];
        let leaves = || (0..tasks.len()).filter(|&task| !plan.tasks[task].has_subtasks);
        for task in leaves() {
            waves[schedule.wave_of[task]].push(task);
        }
        waves.retain(|wave| !wave.is_empty());
        let kept = || leaves().filter(|&task| plan.state_of(task) != Status::Dropped);
        let is_done = |&task: &usize| plan.state_of(task) == Status::Done;
        Self {
            name: plan.name.clone().unwrap_or_else(|| name_from_file(&source.plan_file().name)),
            format: plan.format,
            syntax: plan.syntax,
            tasks_from: plan.tasks_from,
            readings: plan.readings.iter().map(|&(tasks_from, tasks)| PossibleReading { tasks_from, tasks }).collect(),
            phases: plan.phases.iter().map(|phase| phase.name.clone()).collect(),
            dependencies: tasks.iter().map(|task| task.depends_on.len()).sum(),
            waves,
            critical_path: schedule.critical_path,
            ready: schedule.ready,
            progress: Progress { done: kept().filter(is_done).count(), total: kept().count() },
            tasks,
        }
    }

    /// `18 tasks (from the checkboxes)`, `17 dependencies` and `4 phases`, leaving out phases if there are none.
    pub fn counts(&self) -> Vec<String> {
        let phases = (!self.phases.is_empty()).then(|| count(self.phases.len(), "phase"));
        let from = self.tasks_from.map(|from| format!(" (from {from})")).unwrap_or_default();
        [count(self.tasks.len(), "task") + &from, count(self.dependencies, "dependency")]
            .into_iter()
            .chain(phases)
            .collect()
    }
}

pub(crate) fn name_from_file(path: &str) -> String {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    if stem.is_empty() { "Untitled plan".to_owned() } else { crate::text::shorten(stem, length::NAME) }
}
