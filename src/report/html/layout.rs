//! Lays the dependency graph out in waves, from top to bottom.
//!
//! Rows have to mean execution waves, and general layout libraries are large and recursive, so this one is ours.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::order::Order;
use crate::plan::{Plan, Status, cycles};
use crate::review::PlanSummary;
use crate::text::{count, length, shorten};

/// More boxes than this cannot be read, so tasks are folded into groups. Sets of boxes are `u128` bit sets.
const MOST_NODES: usize = 100;
/// A wider wave wraps.
const MOST_COLUMNS: usize = 5;

#[derive(Debug, Default)]
pub(super) struct GraphNode {
    pub label: String,
    pub title: String,
    /// The task that it links to.
    pub task: usize,
    pub wave: usize,
    pub row: usize,
    /// In half box widths from the left; a short row is centred.
    pub column: usize,
    pub is_critical: bool,
    pub is_in_cycle: bool,
    pub is_done: bool,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct GraphEdge {
    /// `to` waits for `from`.
    pub from: usize,
    pub to: usize,
    pub is_critical: bool,
    pub is_in_cycle: bool,
}

#[derive(Debug)]
pub(super) struct Layout {
    pub nodes: Vec<GraphNode>,
    pub edges: Vec<GraphEdge>,
    /// The number of boxes in the widest row.
    pub columns: usize,
    /// What the tasks were folded by, if they were.
    pub folded_by: Option<&'static str>,
}

/// What a box stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Group {
    Task(usize),
    Phase(Option<usize>),
    Run(usize),
}

impl Layout {
    pub fn new(plan: &Plan<'_>, summary: &PlanSummary) -> Self {
        let (mut layout, node_of) = Self::fold(plan, summary);
        // A dependency on a parent leaves its last subtask; one of a parent reaches its first.
        let mut ends: Vec<Option<(usize, usize)>> = node_of.iter().map(|node| node.map(|node| (node, node))).collect();
        for (index, task) in plan.tasks.iter().enumerate().rev() {
            if let (Some(parent), Some((first, last))) = (task.parent, ends[index]) {
                ends[parent] = Some(
                    ends[parent].map_or((first, last), |(earliest, latest)| (earliest.min(first), latest.max(last))),
                );
            }
        }
        let link = |needed: usize, task: usize| Some((ends[needed]?.1, ends[task]?.0));

        let in_cycles: FxHashSet<_> = cycles(plan)
            .iter()
            .flat_map(|cycle| cycle.iter().zip(cycle.iter().cycle().skip(1)))
            .filter_map(|(&task, &needed)| link(needed, task))
            .collect();
        let mut critical: Vec<usize> = summary.critical_path.iter().filter_map(|&task| node_of[task]).collect();
        critical.dedup();
        let critical_steps: FxHashSet<(usize, usize)> = critical.windows(2).map(|pair| (pair[0], pair[1])).collect();
        for node in critical {
            layout.nodes[node].is_critical = true;
        }
        let stated =
            plan.tasks.iter().enumerate().flat_map(|(index, task)| {
                task.dependencies.iter().filter_map(move |needed| link(needed.target?, index))
            });
        let mut links: Vec<(usize, usize)> = stated.collect();
        links.order();
        links.dedup();
        for (from, to) in links {
            let is_in_cycle = in_cycles.contains(&(from, to));
            layout.nodes[to].is_in_cycle |= is_in_cycle;
            if from != to {
                layout.edges.push(GraphEdge {
                    from,
                    to,
                    is_in_cycle,
                    is_critical: critical_steps.contains(&(from, to)),
                });
            }
        }
        layout.drop_implied_edges();
        layout.place();
        layout
    }

    /// One node for each task without subtasks, or else for each top-level task, phase or run of tasks. Nodes are in
    /// order of their wave.
    fn fold(plan: &Plan<'_>, summary: &PlanSummary) -> (Self, Vec<Option<usize>>) {
        let leaves: Vec<(usize, usize)> = summary
            .waves
            .iter()
            .enumerate()
            .flat_map(|(wave, tasks)| tasks.iter().map(move |&task| (task, wave)))
            .collect();
        let top =
            |task: usize| std::iter::successors(Some(task), |&task| plan.tasks[task].parent).last().unwrap_or(task);
        let run_length = plan.tasks.len().div_ceil(MOST_NODES / 2);
        type Grouping<'g> = &'g dyn Fn(usize) -> Group;
        let foldings: [(Option<&str>, Grouping<'_>); 4] = [
            (None, &Group::Task),
            (Some("parent task"), &|task| Group::Task(top(task))),
            (Some("phase"), &|task| Group::Phase(plan.tasks[top(task)].phase)),
            (Some("position in the plan"), &|task| Group::Run(task / run_length)),
        ];
        let fits = |group_of: Grouping<'_>| {
            let groups: FxHashSet<Group> = leaves.iter().map(|&(task, _)| group_of(task)).collect();
            (leaves.len().min(2)..=MOST_NODES).contains(&groups.len())
        };
        let (folded_by, group_of) = foldings.into_iter().find(|(_, group_of)| fits(*group_of)).unwrap_or(foldings[3]);

        let mut groups: Vec<(Group, usize, Vec<usize>)> = Vec::new();
        let mut index_of = FxHashMap::default();
        let mut node_of = vec![None; plan.tasks.len()];
        for &(task, wave) in &leaves {
            let node = *index_of.entry(group_of(task)).or_insert_with(|| {
                groups.push((group_of(task), wave, Vec::new()));
                groups.len() - 1
            });
            groups[node].2.push(task);
            node_of[task] = Some(node);
        }
        let node = |(group, wave, members): (Group, usize, Vec<usize>)| {
            let name = |task: usize| plan.tasks[task].id.clone().unwrap_or_else(|| format!("#{}", task + 1));
            let size = count(members.len(), "task");
            let (task, label, title) = match group {
                Group::Task(task) => (task, name(task), plan.tasks[task].plain_title(length::NAME)),
                Group::Phase(phase) => {
                    (members[0], phase.map_or("No phase".to_owned(), |phase| plan.phases[phase].name.clone()), size)
                }
                Group::Run(run) => (run * run_length, format!("From {}", name(run * run_length)), size),
            };
            let is_done = members.iter().all(|&task| plan.tasks[task].status == Status::Done);
            GraphNode { label: shorten(&label, length::QUOTATION), title, task, wave, is_done, ..GraphNode::default() }
        };
        (Self { nodes: groups.into_iter().map(node).collect(), edges: Vec::new(), columns: 0, folded_by }, node_of)
    }

    /// Leaves out an arrow from A to C where there are arrows from A to B and from B to C.
    fn drop_implied_edges(&mut self) {
        let mut below = vec![0_u128; self.nodes.len()];
        let mut far_below = below.clone();
        for edge in self.edges.iter().rev().filter(|edge| edge.from < edge.to) {
            far_below[edge.from] |= below[edge.to];
            below[edge.from] |= below[edge.to] | 1 << edge.to;
        }
        self.edges.retain(|edge| edge.is_in_cycle || edge.is_critical || far_below[edge.from] & 1 << edge.to == 0);
    }

    /// Puts each node under the middle of those that it waits for, which keeps most arrows from crossing.
    fn place(&mut self) {
        self.columns =
            self.nodes.chunk_by(|a, b| a.wave == b.wave).map(<[_]>::len).max().unwrap_or(0).clamp(2, MOST_COLUMNS);
        let (mut start, mut row) = (0, 0);
        while start < self.nodes.len() {
            let end = start + self.nodes[start..].iter().take_while(|node| node.wave == self.nodes[start].wave).count();
            let pull = |node: usize| {
                let above: Vec<usize> = self
                    .edges
                    .iter()
                    .filter(|edge| edge.to == node && edge.from < start)
                    .map(|edge| self.nodes[edge.from].column)
                    .collect();
                if above.is_empty() { 2000 * self.columns } else { 1000 * above.iter().sum::<usize>() / above.len() }
            };
            let mut order: Vec<(usize, usize)> = (start..end).map(|node| (pull(node), node)).collect();
            order.order();
            for line in order.chunks(self.columns) {
                for (position, &(_, node)) in line.iter().enumerate() {
                    (self.nodes[node].row, self.nodes[node].column) = (row, 2 * position + self.columns - line.len());
                }
                row += 1;
            }
            start = end;
        }
    }
}
