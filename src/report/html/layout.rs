//! Lays the order of work out as Git draws its history: a row for each task, and lanes beside them for the arrows.
//!
//! A row has room for a whole title on any screen, and paper can break between any two.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::brief::SharedWork;
use crate::order::Order;
use crate::plan::{Plan, Status, Task, cycles};
use crate::review::PlanSummary;
use crate::text::{count, length, shorten};

/// More rows than this cannot be taken in, so tasks are folded into groups. Sets of rows are `u128` bit sets.
const MOST_ROWS: usize = 100;
/// Where the order is only inferred, the steps of a task add nothing to it.
const MOST_ROWS_INFERRED: usize = 24;

#[derive(Debug, Default)]
pub(super) struct Row {
    /// Its id, if it has one.
    pub label: Option<String>,
    pub title: String,
    /// The task that it links to.
    pub task: usize,
    pub wave: usize,
    pub status: Status,
    /// How many of its tasks are on the critical path, and how many it has.
    pub critical: (usize, usize),
    pub is_ready: bool,
    /// Whether it is blocked, in review, or waits for a task that is not there.
    pub is_held_up: bool,
    pub is_in_cycle: bool,
    /// The rows that it waits for, each with the file or name that they share where that is inferred.
    pub needs: Vec<(usize, Option<String>)>,
    /// The lane of its dot.
    pub lane: usize,
    /// The lanes that are in use above and below it, each by the row that it comes from.
    pub lanes_above: Vec<Option<usize>>,
    pub lanes_below: Vec<Option<usize>>,
}

#[derive(Debug)]
pub(super) struct Layout {
    pub rows: Vec<Row>,
    /// What the tasks were folded by, if they were.
    pub folded_by: Option<&'static str>,
}

/// What a row stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Group {
    Task(usize),
    Phase(Option<usize>),
    Run(usize),
}

impl Layout {
    /// `inferred` is empty if the plan states dependencies.
    pub fn new(plan: &Plan<'_>, summary: &PlanSummary, inferred: &[SharedWork]) -> Self {
        let (mut layout, row_of) = Self::fold(plan, summary);
        // A dependency on a parent leaves its last subtask; one of a parent reaches its first.
        let mut ends: Vec<Option<(usize, usize)>> = row_of.iter().map(|row| row.map(|row| (row, row))).collect();
        for (index, task) in plan.tasks.iter().enumerate().rev() {
            if let (Some(parent), Some((first, last))) = (task.parent, ends[index]) {
                ends[parent] = Some(
                    ends[parent].map_or((first, last), |(earliest, latest)| (earliest.min(first), latest.max(last))),
                );
            }
        }
        let mut link = |needed: usize, task: usize, shared: Option<&String>| {
            let (Some((_, from)), Some((to, _))) = (ends[needed], ends[task]) else { return };
            let needs = &mut layout.rows[to].needs;
            let is_possible = from < to || (from > to && shared.is_none());
            if is_possible && needs.iter().all(|(known, _)| *known != from) {
                needs.push((from, shared.cloned()));
            }
        };
        for (index, task) in plan.tasks.iter().enumerate() {
            for needed in task.dependencies.iter().filter_map(|reference| reference.target) {
                link(needed, index, None);
            }
        }
        for work in inferred {
            link(work.earlier, work.later, Some(&work.shared));
        }
        for (first, _) in cycles(plan).into_iter().flatten().filter_map(|task| ends[task]) {
            layout.rows[first].is_in_cycle = true;
        }
        layout.drop_implied_needs();
        layout.assign_lanes();
        layout
    }

    /// One row for each task without subtasks, or else for each top-level task, phase or run of tasks. Rows are in
    /// order of their wave.
    fn fold(plan: &Plan<'_>, summary: &PlanSummary) -> (Self, Vec<Option<usize>>) {
        let waves = summary.waves.iter().enumerate();
        let leaves: Vec<(usize, usize)> =
            waves.flat_map(|(wave, tasks)| tasks.iter().map(move |&task| (task, wave))).collect();
        let top =
            |task: usize| std::iter::successors(Some(task), |&task| plan.tasks[task].parent).last().unwrap_or(task);
        let run_length = plan.tasks.len().div_ceil(MOST_ROWS / 2);
        let has_subtasks = leaves.len() < plan.tasks.len();
        let most_unfolded = if summary.dependencies == 0 && has_subtasks { MOST_ROWS_INFERRED } else { MOST_ROWS };
        type Grouping<'g> = &'g dyn Fn(usize) -> Group;
        let foldings: [(Option<&str>, Grouping<'_>, usize); 4] = [
            (None, &Group::Task, most_unfolded),
            (Some("parent task"), &|task| Group::Task(top(task)), MOST_ROWS),
            (Some("phase"), &|task| Group::Phase(plan.tasks[top(task)].phase), MOST_ROWS),
            (Some("position in the plan"), &|task| Group::Run(task / run_length), MOST_ROWS),
        ];
        let fits = |group_of: Grouping<'_>, most: usize| {
            let groups: FxHashSet<Group> = leaves.iter().map(|&(task, _)| group_of(task)).collect();
            (leaves.len().min(2)..=most).contains(&groups.len())
        };
        let (folded_by, group_of, _) =
            foldings.into_iter().find(|(_, group_of, most)| fits(*group_of, *most)).unwrap_or(foldings[3]);

        let mut groups: Vec<(Group, usize, Vec<usize>)> = Vec::new();
        let mut index_of = FxHashMap::default();
        let mut row_of = vec![None; plan.tasks.len()];
        for &(task, wave) in &leaves {
            let row = *index_of.entry(group_of(task)).or_insert_with(|| {
                groups.push((group_of(task), wave, Vec::new()));
                groups.len() - 1
            });
            groups[row].2.push(task);
            row_of[task] = Some(row);
        }
        let mut rows: Vec<Row> = groups.iter().map(|(group, wave, tasks)| row(plan, *group, *wave, tasks)).collect();
        for row in summary.critical_path.iter().filter_map(|&task| row_of[task]) {
            rows[row].critical.0 += 1;
        }
        for row in summary.ready.iter().filter_map(|&task| row_of[task]) {
            rows[row].is_ready = true;
        }
        (Self { rows, folded_by }, row_of)
    }

    /// Leaves out that C waits for A, where it waits for B and B for A.
    fn drop_implied_needs(&mut self) {
        let mut above = vec![0_u128; self.rows.len()];
        for (index, row) in self.rows.iter_mut().enumerate() {
            let far_above = row.needs.iter().fold(0, |far_above, (needed, _)| far_above | above[*needed]);
            let earlier = row.needs.iter().filter(|(needed, _)| *needed < index);
            above[index] = earlier.fold(far_above, |above, (needed, _)| above | 1 << needed);
            row.needs.retain(|(needed, _)| far_above & 1 << needed == 0);
            row.needs.order();
        }
    }

    /// A row holds a lane from its dot down to the last row that waits for it.
    fn assign_lanes(&mut self) {
        let mut last_waiting: Vec<usize> = (0..self.rows.len()).collect();
        for (index, row) in self.rows.iter().enumerate() {
            for (needed, _) in &row.needs {
                last_waiting[*needed] = last_waiting[*needed].max(index);
            }
        }
        let mut lanes: Vec<Option<usize>> = Vec::new();
        for (index, row) in self.rows.iter_mut().enumerate() {
            row.lanes_above.clone_from(&lanes);
            for lane in &mut lanes {
                lane.take_if(|source| last_waiting[*source] == index);
            }
            let ends_here = |&lane: &usize| lanes[lane].is_none() && row.lanes_above[lane].is_some();
            let free = (0..lanes.len()).find(ends_here).or_else(|| lanes.iter().position(Option::is_none));
            row.lane = free.unwrap_or(lanes.len());
            lanes.resize(lanes.len().max(row.lane + 1), None);
            lanes[row.lane] = (last_waiting[index] > index).then_some(index);
            row.lanes_below.clone_from(&lanes);
        }
    }

    pub fn lanes(&self) -> usize {
        self.rows.last().map_or(1, |row| row.lanes_below.len())
    }
}

fn row(plan: &Plan<'_>, group: Group, wave: usize, tasks: &[usize]) -> Row {
    let size = count(tasks.len(), "task");
    let (task, label, title) = match group {
        Group::Task(task) => (task, plan.tasks[task].id.clone(), plan.tasks[task].plain_title(length::NAME)),
        Group::Phase(phase) => {
            let name = phase.map_or("No phase", |phase| &plan.phases[phase].name);
            (tasks[0], None, format!("{} ({size})", shorten(name, length::NAME)))
        }
        Group::Run(_) => (tasks[0], None, format!("{size} from {}", plan.tasks[tasks[0]].label())),
    };
    let all_are = |wanted: &[Status]| tasks.iter().all(|&task| wanted.contains(&plan.state_of(task)));
    let status = if all_are(&[Status::Dropped]) {
        Status::Dropped
    } else if all_are(&[Status::Done, Status::Dropped]) {
        Status::Done
    } else if all_are(&[Status::Open, Status::Unstated, Status::Dropped]) {
        Status::Open
    } else {
        Status::InProgress
    };
    let label = label.map(|label| shorten(&label, length::ID));
    let is_held_up = tasks.iter().all(|&task| plan.lineage(task).any(Task::waits_outside_the_plan));
    Row { label, title, task, wave, status, is_held_up, critical: (0, tasks.len()), ..Row::default() }
}
