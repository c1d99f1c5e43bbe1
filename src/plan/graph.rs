//! The dependency graph, and its cycles.

use std::collections::VecDeque;

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};

use super::{Plan, Reference};
use crate::order::Order;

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
    cycles_among(&plan.tasks.iter().map(|task| task.dependencies.as_slice()).collect::<Vec<_>>())
}

/// The same among phases.
pub(crate) fn phase_cycles(plan: &Plan<'_>) -> Vec<Vec<usize>> {
    cycles_among(&plan.phases.iter().map(|phase| phase.dependencies.as_slice()).collect::<Vec<_>>())
}

fn cycles_among(dependencies: &[&[Reference]]) -> Vec<Vec<usize>> {
    let needs = |node: usize| dependencies[node].iter().filter_map(|reference| reference.target);
    if (0..dependencies.len()).all(|node| needs(node).all(|needed| needed < node)) {
        return Vec::new();
    }
    let mut graph: DiGraph<(), ()> = DiGraph::new();
    let nodes: Vec<NodeIndex> = dependencies.iter().map(|_| graph.add_node(())).collect();
    for (index, &node) in nodes.iter().enumerate() {
        for needed in needs(index) {
            graph.add_edge(node, nodes[needed], ());
        }
    }
    let components = kosaraju_scc(&graph);
    let mut component_of = vec![0; nodes.len()];
    for (index, component) in components.iter().enumerate() {
        for task in component {
            component_of[task.index()] = index;
        }
    }
    let mut came_from = vec![None; nodes.len()];
    let mut cycles = Vec::new();
    for first in components.iter().filter_map(|component| component.iter().map(|task| task.index()).min()) {
        let mut queue = VecDeque::from([first]);
        while let Some(task) = queue.pop_front() {
            if needs(task).any(|needed| needed == first) {
                let mut cycle: Vec<usize> = std::iter::successors(Some(task), |&task| came_from[task]).collect();
                cycle.reverse();
                cycles.push(cycle);
                break;
            }
            for needed in needs(task).filter(|&needed| component_of[needed] == component_of[first]) {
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
