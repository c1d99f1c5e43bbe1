//! The order that dependencies, subtasks and phases put the work in.

use petgraph::Direction::Incoming;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};

use super::graph::edges;
use super::{Plan, Status, Task};
use crate::order::Order;

/// When each task can start, if every task without subtasks takes one step and phases run in order.
#[derive(Debug)]
pub(crate) struct Schedule {
    /// The earliest step of each task, from 0.
    pub wave_of: Vec<usize>,
    /// The longest chain of unfinished tasks that must follow one another. Empty if the plan states no dependency.
    pub critical_path: Vec<usize>,
    /// The unfinished tasks that wait for nothing: no unfinished task, no unknown one, and no person.
    pub ready: Vec<usize>,
}

#[derive(Debug, Clone, Copy)]
enum Event {
    TaskStarts,
    TaskEnds(usize),
    /// A phase begins or is over.
    PhaseBoundary,
}

/// The events of a plan. An edge says that one cannot come before another.
struct Timeline {
    graph: DiGraph<Event, ()>,
    starts: Vec<NodeIndex>,
    ends: Vec<NodeIndex>,
}

/// What is known of an event once all before it have been timed.
#[derive(Debug, Clone, Copy, Default)]
struct Timing {
    /// The steps of work that come before it.
    steps: usize,
    /// Those of them that are still to be done, and the event that ends the longest chain of those.
    steps_left: usize,
    held_up_by: Option<NodeIndex>,
    waits_for_open_work: bool,
}

impl Schedule {
    pub fn new(plan: &Plan<'_>) -> Self {
        let timeline = Timeline::new(plan);
        let timings = timeline.time(plan);
        let timing = |event: NodeIndex| timings[event.index()].unwrap_or_default();

        let mut critical_path = Vec::new();
        if edges(plan).next().is_some() {
            // Reversed, so that the first of equally late tasks wins.
            let last = timeline.ends.iter().copied().rev().max_by_key(|&end| timing(end).steps_left);
            let last = last.filter(|&end| timing(end).steps_left > 0);
            let chain = std::iter::successors(last, |&event| timing(event).held_up_by);
            critical_path.extend(chain.filter_map(|event| timeline.work_ending_at(event, plan)));
            critical_path.reverse();
        }
        let is_ready = |&task: &usize| {
            let is_open = !plan.lineage(task).any(is_finished);
            let is_free = || !plan.lineage(task).any(Task::waits_outside_the_plan);
            is_open && !plan.tasks[task].has_subtasks && !timing(timeline.starts[task]).waits_for_open_work && is_free()
        };
        Self {
            wave_of: timeline.starts.iter().map(|&start| timing(start).steps).collect(),
            critical_path,
            ready: (0..plan.tasks.len()).filter(is_ready).collect(),
        }
    }
}

fn is_finished(task: &Task<'_>) -> bool {
    matches!(task.status, Status::Done | Status::Dropped)
}

impl Timeline {
    fn new(plan: &Plan<'_>) -> Self {
        let mut graph = DiGraph::new();
        let (mut starts, mut ends) = (Vec::new(), Vec::new());
        for task in 0..plan.tasks.len() {
            starts.push(graph.add_node(Event::TaskStarts));
            ends.push(graph.add_node(Event::TaskEnds(task)));
        }
        // The start and the end of each phase.
        let mut boundary = || graph.add_node(Event::PhaseBoundary);
        let boundaries: Vec<(NodeIndex, NodeIndex)> = plan.phases.iter().map(|_| (boundary(), boundary())).collect();

        let mut put_in_order = |earlier: NodeIndex, later: NodeIndex| {
            graph.add_edge(earlier, later, ());
        };
        for (task, needed) in edges(plan) {
            put_in_order(ends[needed], starts[task]);
        }
        // A dependency on a later phase would make a circle of everything between the two.
        let phases_run_in_order = edges(plan).all(|(task, needed)| plan.tasks[needed].phase <= plan.tasks[task].phase);
        for (index, task) in plan.tasks.iter().enumerate() {
            put_in_order(starts[index], ends[index]);
            if let Some(parent) = task.parent {
                put_in_order(starts[parent], starts[index]);
                put_in_order(ends[index], ends[parent]);
            }
            if phases_run_in_order && let Some(phase) = task.phase {
                put_in_order(boundaries[phase].0, starts[index]);
                put_in_order(ends[index], boundaries[phase].1);
            }
        }
        for (index, phase) in plan.phases.iter().enumerate() {
            put_in_order(boundaries[index].0, boundaries[index].1);
            // A phase that does not say what it waits for follows the one before.
            let stated = phase.dependencies.iter().filter_map(|reference| reference.target);
            for needed in stated.chain(index.checked_sub(1).filter(|_| phase.dependencies.is_empty())) {
                put_in_order(boundaries[needed].1, boundaries[index].0);
            }
        }
        Self { graph, starts, ends }
    }

    /// The timing of every event, by its index.
    fn time(&self, plan: &Plan<'_>) -> Vec<Option<Timing>> {
        let mut timings = vec![None; self.graph.node_count()];
        for mut component in kosaraju_scc(&self.graph).into_iter().rev() {
            // Inside a cycle, a task waits only for those written before it.
            component.order();
            for event in component {
                timings[event.index()] = Some(self.time_event(event, &timings, plan));
            }
        }
        timings
    }

    fn time_event(&self, event: NodeIndex, timings: &[Option<Timing>], plan: &Plan<'_>) -> Timing {
        let mut timing = Timing::default();
        for before in self.graph.neighbors_directed(event, Incoming) {
            // Only in a cycle is an earlier event not timed yet, and a cycle waits for ever.
            let Some(earlier) = timings[before.index()] else {
                timing.waits_for_open_work = true;
                continue;
            };
            timing.waits_for_open_work |= earlier.waits_for_open_work;
            timing.steps = timing.steps.max(earlier.steps);
            if earlier.steps_left >= timing.steps_left.max(1) {
                (timing.steps_left, timing.held_up_by) = (earlier.steps_left, Some(before));
            }
        }
        if let Event::TaskEnds(index) = self.graph[event] {
            let task = &plan.tasks[index];
            let is_work = !task.has_subtasks;
            timing.steps += usize::from(is_work);
            timing.steps_left += usize::from(is_work);
            // What is finished holds nothing up, whatever it waited for.
            if plan.lineage(index).any(is_finished) {
                (timing.steps_left, timing.held_up_by) = (0, None);
            }
            timing.waits_for_open_work = !is_finished(task) && (is_work || timing.waits_for_open_work);
        }
        timing
    }

    /// The task that ends at `event`, unless it only stands for its subtasks.
    fn work_ending_at(&self, event: NodeIndex, plan: &Plan<'_>) -> Option<usize> {
        match self.graph[event] {
            Event::TaskEnds(task) if !plan.tasks[task].has_subtasks => Some(task),
            _ => None,
        }
    }
}
