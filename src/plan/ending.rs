//! Whether a plan's work is over: by its tasks, or because it says so.

use super::formats::status_named;
use super::{Plan, Status};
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
        let mut leaves = (0..self.tasks.len()).filter(|&task| !self.tasks[task].has_subtasks);
        let is_over = |task| matches!(self.state_of(task), Status::Done | Status::Dropped);
        self.declared_end().is_some() || (!self.tasks.is_empty() && leaves.all(is_over))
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
