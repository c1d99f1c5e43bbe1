//! Kiro's `tasks.md`: numbered checkboxes that link to requirements.

use super::{Profile, Shape};
use crate::plan::formats::markdown::find::{Finder, Tasks};
use crate::plan::formats::markdown::only_numbered_checkboxes;
use crate::plan::{Expectations, TasksFrom};

pub(super) static PROFILE: Profile = Profile {
    title: "Kiro",
    expects: Expectations { numbered_requirements: true, ..Expectations::beside("requirements.md and design.md") },
    shape: Shape::Markdown(tasks),
};

fn tasks<'a>(finder: &Finder<'_, 'a>) -> Option<Tasks<'a>> {
    let tasks = Tasks { from: TasksFrom::NumberedCheckboxes, found: only_numbered_checkboxes(finder) }.if_any()?;
    // OpenSpec's numbers all have a dot.
    let has_whole_numbers = tasks.found.iter().any(|task| task.id.is_some_and(|id| !id.contains('.')));
    let has_its_title = finder.title().is_some_and(|title| title.name.matches(&["=implementation plan"]));
    let is_kiro = (has_whole_numbers && has_its_title) || links_to_requirements(finder);
    is_kiro.then_some(tasks)
}

/// `_Requirements: 1.1, 2.3_`
fn links_to_requirements(finder: &Finder<'_, '_>) -> bool {
    finder.sections.labels.iter().flatten().any(|label| {
        let is_named_so = label.caption.name.matches(&["=requirements", "=requirement", "=需求", "=要件"]);
        is_named_so && label.rest.starts_with(|c: char| c.is_ascii_digit())
    })
}
