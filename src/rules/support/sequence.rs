//! Which of two tasks is carried out first.

use std::cell::OnceCell;

use crate::plan::{Plan, Schedule};

pub(crate) struct Sequence<'p> {
    plan: &'p Plan<'p>,
    /// The wave of each task, where the plan orders most of its tasks by their dependencies.
    waves: OnceCell<Option<Vec<usize>>>,
}

impl<'p> Sequence<'p> {
    pub fn new(plan: &'p Plan<'p>) -> Self {
        Self { plan, waves: OnceCell::new() }
    }

    /// Whether the task `needed` is not yet done when the task `user` starts. A task and its own parts go together.
    pub fn is_too_late(&self, needed: usize, user: usize) -> bool {
        let tasks = &self.plan.tasks;
        let holds = |outer: usize, inner: usize| self.plan.lineage(inner).any(|task| std::ptr::eq(task, &tasks[outer]));
        if holds(needed, user) || holds(user, needed) {
            return false;
        }
        let waves = self.waves.get_or_init(|| {
            let ordered = self.plan.leaves().filter(|task| !task.dependencies.is_empty()).count();
            (ordered * 2 >= self.plan.leaves().count()).then(|| Schedule::new(self.plan).wave_of)
        });
        match waves {
            Some(waves) => (waves[needed], needed) > (waves[user], user),
            None => needed > user && tasks[user].dependencies.iter().all(|link| link.target != Some(needed)),
        }
    }
}
