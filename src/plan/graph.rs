//! The dependency graph: its cycles, and the order that it puts the work in.

use std::collections::VecDeque;

use petgraph::Direction::Incoming;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};

use super::{Plan, Status};
use crate::order::Order;

fn graph_of(nodes: usize, edges: impl Iterator<Item = (usize, usize)>) -> DiGraph<(), ()> {
    let mut graph = DiGraph::with_capacity(nodes, nodes);
    (0..nodes).for_each(|_| _ = graph.add_node(()));
    edges.for_each(|(from, to)| _ = graph.add_edge(NodeIndex::new(from), NodeIndex::new(to), ()));
    graph
}

/// The tasks that `task` depends on.
fn needs<'p>(plan: &'p Plan<'_>, task: usize) -> impl Iterator<Item = usize> + 'p {
    plan.tasks[task].dependencies.iter().filter_map(|reference| reference.target)
}

/// Every dependency, as the task that waits and the task that it waits for.
fn edges<'p>(plan: &'p Plan<'_>) -> impl Iterator<Item = (usize, usize)> + 'p {
    (0..plan.tasks.len()).flat_map(move |task| needs(plan, task).map(move |needed| (task, needed)))
}

/// One shortest cycle through each knot of tasks, starting at the knot's first task. Each task depends on the next.
pub(crate) fn cycles(plan: &Plan<'_>) -> Vec<Vec<usize>> {
    if edges(plan).all(|(task, needed)| needed < task) {
        return Vec::new();
    }
    let knots = kosaraju_scc(&graph_of(plan.tasks.len(), edges(plan)));
    let mut knot_of = vec![0; plan.tasks.len()];
    for (index, knot) in knots.iter().enumerate() {
        knot.iter().for_each(|task| knot_of[task.index()] = index);
    }
    let mut came_from = vec![None; plan.tasks.len()];
    let mut cycles = Vec::new();
    for first in knots.iter().filter_map(|knot| knot.iter().map(|task| task.index()).min()) {
        let mut queue = VecDeque::from([first]);
        while let Some(task) = queue.pop_front() {
            if needs(plan, task).any(|needed| needed == first) {
                let mut cycle: Vec<usize> = std::iter::successors(Some(task), |&task| came_from[task]).collect();
                cycle.reverse();
                cycles.push(cycle);
                break;
            }
            for needed in needs(plan, task).filter(|&needed| knot_of[needed] == knot_of[first]) {
                if came_from[needed].is_none() {
                    came_from[needed] = Some(task);
                    queue.push_back(needed);
                }
            }
        }
    }
    cycles.order();
    cycles
}

/// When each task can start, if every task without subtasks takes one step and phases run in order.
#[derive(Debug)]
pub(crate) struct Schedule {
    /// The earliest step of each task, from 0.
    pub wave_of: Vec<usize>,
    /// The longest chain of tasks that must follow one another. Empty if the plan states no dependency.
    pub critical_path: Vec<usize>,
    /// The unfinished tasks that wait for nothing unfinished.
    pub ready: Vec<usize>,
}

impl Schedule {
    pub fn new(plan: &Plan<'_>) -> Self {
        // Each task is a start and an end; each phase has a gate that opens when the phase before it is over.
        let tasks = plan.tasks.len();
        let (start, end, gate) = (|task: usize| 2 * task, |task: usize| 2 * task + 1, |phase: usize| 2 * tasks + phase);
        let phases_run_in_order = edges(plan).all(|(task, needed)| plan.tasks[needed].phase <= plan.tasks[task].phase);
        let mut links: Vec<(usize, usize)> = edges(plan).map(|(task, needed)| (end(needed), start(task))).collect();
        for (index, task) in plan.tasks.iter().enumerate() {
            links.push((start(index), end(index)));
            if let Some(parent) = task.parent {
                links.extend([(start(parent), start(index)), (end(index), end(parent))]);
            }
            if let Some(phase) = task.phase.filter(|_| phases_run_in_order) {
                links.extend([(gate(phase), start(index)), (end(index), gate(phase + 1))]);
            }
        }
        links.extend((0..plan.phases.len()).map(|phase| (gate(phase), gate(phase + 1))));
        let graph = graph_of(gate(plan.phases.len() + 1), links.into_iter());

        let work_ending_at = |node: usize| {
            Some(node / 2).filter(|&task| node % 2 == 1 && task < tasks && !plan.tasks[task].has_subtasks)
        };
        let is_finished = |task: usize| matches!(plan.tasks[task].status, Status::Done | Status::Dropped);
        let mut steps = vec![0; graph.node_count()];
        let mut latest_before = vec![None; graph.node_count()];
        let mut is_waiting = vec![false; graph.node_count()];
        let mut is_placed = vec![false; graph.node_count()];
        for mut knot in kosaraju_scc(&graph).into_iter().rev() {
            // Inside a cycle, a task waits only for those written before it.
            knot.order();
            for node in knot {
                let at = node.index();
                for before in graph.neighbors_directed(node, Incoming).map(NodeIndex::index) {
                    is_waiting[at] |= is_waiting[before] || !is_placed[before];
                    if is_placed[before] && steps[before] >= steps[at] {
                        (steps[at], latest_before[at]) = (steps[before], Some(before));
                    }
                }
                steps[at] += usize::from(work_ending_at(at).is_some());
                if at % 2 == 1 && at / 2 < tasks {
                    is_waiting[at] = !is_finished(at / 2) && (is_waiting[at] || !plan.tasks[at / 2].has_subtasks);
                }
                is_placed[at] = true;
            }
        }

        let last = (0..tasks).rev().map(end).max_by_key(|&node| steps[node]).filter(|_| edges(plan).next().is_some());
        let mut critical_path: Vec<usize> =
            std::iter::successors(last, |&node| latest_before[node]).filter_map(work_ending_at).collect();
        critical_path.reverse();
        let is_open =
            |task: usize| plan.lineage(task).all(|task| !matches!(task.status, Status::Done | Status::Dropped));
        Self {
            wave_of: (0..tasks).map(|task| steps[start(task)]).collect(),
            critical_path,
            ready: (0..tasks)
                .filter(|&at| !plan.tasks[at].has_subtasks && is_open(at) && !is_waiting[start(at)])
                .collect(),
        }
    }
}
