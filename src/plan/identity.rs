//! What a task is known by in every draft: its words, and never its id or its position.

use std::cell::OnceCell;

use super::formats::without_ids;
use super::{Passage, Plan};
use crate::order::Order;
use crate::source::Span;
use crate::text::{hash, hash_all, start_of};

/// Text past this many bytes takes no part, so that one huge passage is not hashed for each of its issues.
const MOST_BYTES: usize = 2000;

/// Hashes of a task's wording.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct TaskIdentity {
    pub title: u64,
    /// The name of its phase and the title of its parent.
    pub place: u64,
    /// What it says below its title. `None` if it says nothing there.
    pub body: Option<u64>,
}

/// The hash of `text`, whatever the plan's numbering, and whatever its case, markup and spacing.
pub(crate) fn wording(text: &str) -> u64 {
    hash(&without_ids(start_of(text, MOST_BYTES), &|_| true))
}

/// Works out identities as they are asked for: most tasks have no issue.
#[derive(Debug)]
pub(crate) struct Identities<'p, 'a> {
    plan: &'p Plan<'a>,
    of_tasks: Vec<OnceCell<TaskIdentity>>,
    titles: Vec<OnceCell<u64>>,
    /// Each stretch that belongs to a task, in order, with that task.
    owned: OnceCell<Vec<(Span, usize)>>,
}

impl<'p, 'a> Identities<'p, 'a> {
    pub fn new(plan: &'p Plan<'a>) -> Self {
        let tasks = plan.tasks.len();
        Self {
            plan,
            of_tasks: vec![OnceCell::new(); tasks],
            titles: vec![OnceCell::new(); tasks],
            owned: OnceCell::new(),
        }
    }

    /// That part of [`Identities::of_task`] alone, which is far less work.
    pub fn title_of(&self, index: usize) -> u64 {
        *self.titles[index].get_or_init(|| wording(&self.plan.tasks[index].title))
    }

    pub fn of_task(&self, index: usize) -> TaskIdentity {
        *self.of_tasks[index].get_or_init(|| {
            let (plan, task) = (self.plan, &self.plan.tasks[index]);
            let phase = task.phase.map_or("", |phase| &plan.phases[phase].name);
            // "2. Page" and "Phase 2: Page" are numbered like tasks.
            let phase = phase.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
            let parent = task.parent.map_or("", |parent| plan.tasks[parent].title.as_str());
            let body: Vec<u64> = plan.body_of(task).map(|passage| wording(&passage.text)).collect();
            TaskIdentity {
                title: self.title_of(index),
                place: hash_all([wording(phase), wording(parent)]),
                body: if body.is_empty() { None } else { Some(hash_all(body)) },
            }
        })
    }

    /// The passage that `span` starts in.
    pub fn passage_at(&self, span: Span) -> Option<&'p Passage<'a>> {
        let passages = &self.plan.passages;
        let passed = passages.partition_point(|passage| passage.text.span().start() <= span.start());
        passages[..passed].last().filter(|passage| span.start() < passage.text.span().end())
    }

    /// The task that `span` starts in.
    pub fn task_at(&self, span: Span) -> Option<usize> {
        if let Some(task) = self.passage_at(span).and_then(|passage| passage.task) {
            return Some(task);
        }
        let owned = self.owned.get_or_init(|| owned_stretches(self.plan));
        let passed = owned.partition_point(|(stretch, _)| stretch.start() <= span.start());
        let &(stretch, task) = owned[..passed].last()?;
        if span.start() <= stretch.end() {
            return Some(task);
        }
        // Past a reference or a subtask, it may still be inside the value that defines a task.
        let mut lineage = std::iter::successors(Some(task), |&task| self.plan.tasks[task].parent);
        lineage.find(|&task| self.plan.tasks[task].extent.contains(span))
    }
}

fn owned_stretches(plan: &Plan<'_>) -> Vec<(Span, usize)> {
    let mut owned = Vec::new();
    for (index, task) in plan.tasks.iter().enumerate() {
        owned.extend([(task.extent, index), (task.head, index), (task.title.span(), index)]);
        for reference in task.dependencies.iter().chain(&task.requirement_links) {
            owned.push((reference.span, index));
        }
    }
    owned.order();
    owned
}
