//! The dependency graph, and its cycles.

use std::collections::VecDeque;

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};

use super::Plan;
use crate::order::Order;

fn graph_of(plan: &Plan<'_>) -> DiGraph<(), ()> {
    let mut graph = DiGraph::new();
    let nodes: Vec<NodeIndex> = plan.tasks.iter().map(|_| graph.add_node(())).collect();
    for (task, needed) in edges(plan) {
        graph.add_edge(nodes[task], nodes[needed], ());
    }
    graph
}

/// The tasks that `task` depends on.
fn needs<'p>(plan: &'p Plan<'_>, task: usize) -> impl Iterator<Item = usize> + 'p {
    plan.tasks[task].dependencies.iter().filter_map(|reference| reference.target)
}

/// Every dependency, as the task that waits and the task that it waits for.
pub(super) fn edges<'p>(plan: &'p Plan<'_>) -> impl Iterator<Item = (usize, usize)> + 'p {
    (0..plan.tasks.len()).flat_map(move |task| needs(plan, task).map(move |needed| (task, needed)))
}

/// One shortest cycle through each strongly connected component, from its first task. Each task depends on the next.
pub(crate) fn cycles(plan: &Plan<'_>) -> Vec<Vec<usize>> {
    if edges(plan).all(|(task, needed)| needed < task) {
        return Vec::new();
    }
    let components = kosaraju_scc(&graph_of(plan));
    let mut component_of = vec![0; plan.tasks.len()];
    for (index, component) in components.iter().enumerate() {
        for task in component {
            component_of[task.index()] = index;
        }
    }
    let mut came_from = vec![None; plan.tasks.len()];
    let mut cycles = Vec::new();
    for first in components.iter().filter_map(|component| component.iter().map(|task| task.index()).min()) {
        let mut queue = VecDeque::from([first]);
        while let Some(task) = queue.pop_front() {
            if needs(plan, task).any(|needed| needed == first) {
                let mut cycle: Vec<usize> = std::iter::successors(Some(task), |&task| came_from[task]).collect();
                cycle.reverse();
                cycles.push(cycle);
                break;
            }
            for needed in needs(plan, task).filter(|&needed| component_of[needed] == component_of[first]) {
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
