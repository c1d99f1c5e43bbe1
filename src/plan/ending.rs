//! Whether a plan's work is over: by its tasks, or because it says so.

use super::formats::status_named;
use super::{Plan, Status, Task};
use crate::source::Text;
use crate::text::{Words, start_of, strip_prefix_any_case};

/// A plan states its own status among its first few lines.
const OPENING_PASSAGES: usize = 12;

impl<'a> Plan<'a> {
    /// The words in which it calls itself done or given up, such as `Status: Superseded`.
    pub fn declared_end(&self) -> Option<Text<'a>> {
        let in_front_matter = self.status.map(|(_, said)| (said, said.as_str()));
        let (line, value) = in_front_matter.or_else(|| self.status_line())?;
        is_an_ending(value).then_some(line)
    }

    /// Whether it says that it is done or given up, or has no task left to do.
    pub fn is_finished(&self) -> bool {
        let is_over = |(task, status): (&Task<'_>, Status)| {
            task.has_subtasks || task.is_optional || matches!(status, Status::Done | Status::Dropped)
        };
        self.declared_end().is_some()
            || (self.has_begun_a_step() && self.tasks.iter().zip(self.progress()).all(is_over))
    }

    pub fn has_begun_a_step(&self) -> bool {
        self.has_begun() || self.tasks.iter().flat_map(|task| &task.steps).any(|step| step.is_ticked)
    }

    /// The status of each task. One that states none is done when all its steps and subtasks are.
    pub fn progress(&self) -> Vec<Status> {
        let mut statuses: Vec<Status> = (0..self.tasks.len()).map(|task| self.state_of(task)).collect();
        let mut parts: Vec<(usize, usize)> = (self.tasks.iter())
            .map(|task| (task.steps.iter().filter(|step| step.is_ticked).count(), task.steps.len()))
            .collect();
        for (index, task) in self.tasks.iter().enumerate().rev() {
            if let (Status::Unstated, (done @ 1.., all)) = (statuses[index], parts[index]) {
                statuses[index] = if done == all { Status::Done } else { Status::InProgress };
            }
            if let Some(parent) = task.parent.filter(|_| statuses[index] != Status::Dropped) {
                parts[parent].0 += usize::from(statuses[index] == Status::Done);
                parts[parent].1 += 1;
            }
        }
        statuses
    }

    /// A line such as `**Status:** Draft`, and what follows its label.
    fn status_line(&self) -> Option<(Text<'a>, &'a str)> {
        let opening = self.passages.iter().take(OPENING_PASSAGES).filter(|passage| passage.task.is_none());
        opening.filter(|passage| !passage.is_code).find_map(|passage| {
            start_of(passage.text.as_str(), 1000).lines().find_map(|line| {
                let label_and_value = line.trim_start_matches(|c: char| !c.is_alphanumeric());
                let value = strip_prefix_any_case(label_and_value, "status")?.trim_start_matches('*');
                Some((passage.text.part(line), value.strip_prefix(':')?))
            })
        })
    }
}

/// Only its first word counts: "Phase 1 complete" and "Design done, ready to build" are no end.
fn is_an_ending(value: &str) -> bool {
    let words = Words::new(start_of(value, 100));
    let first = words.iter().next().unwrap_or_default();
    let is_qualified = words.has(&["partial*", "pending", "remaining", "except", "ready"]);
    let says_so = matches!(status_named(first), Status::Done | Status::Dropped)
        || ["implemented", "shipped", "merged", "abandoned", "archived"].contains(&first);
    says_so && !is_qualified
}
