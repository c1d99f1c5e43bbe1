//! Kiro's `tasks.md`: numbered checkboxes that link to requirements.

use super::{Profile, Shape};
use crate::plan::Expectations;
use crate::plan::formats::markdown::find::{Finder, Tasks};

pub(super) static PROFILE: Profile = Profile {
    title: "Kiro",
    expects: Expectations::beside("requirements.md and design.md"),
    shape: Shape::Markdown(tasks),
};

fn tasks<'a>(finder: &Finder<'_, 'a>) -> Tasks<'a> {
    let found = finder.numbered_checkboxes();
    if found.is_empty() {
        return Tasks::none();
    }
    // OpenSpec's numbers all have a dot.
    let has_whole_numbers = found.iter().any(|task| task.id.is_some_and(|id| !id.contains('.')));
    let has_its_title = finder.title().is_some_and(|title| title.name.matches(&["=implementation plan"]));
    let is_kiro = (has_whole_numbers && has_its_title) || links_to_requirements(finder);
    if is_kiro { Tasks::marked(found.to_vec()) } else { Tasks::none() }
}

/// `_Requirements: 1.1, 2.3_`
fn links_to_requirements(finder: &Finder<'_, '_>) -> bool {
    finder.sections.labels.iter().flatten().any(|label| {
        let is_named_so = label.caption.name.matches(&["=requirements", "=requirement", "=需求", "=要件"]);
        is_named_so && label.rest.starts_with(|c: char| c.is_ascii_digit())
    })
}
