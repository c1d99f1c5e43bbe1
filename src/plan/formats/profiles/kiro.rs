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
    let links_requirements = || {
        finder.sections.labels.iter().flatten().any(|label| {
            label.caption.name.matches(&["=requirements", "=requirement", "=需求", "=要件"])
                && label.rest.starts_with(|c: char| c.is_ascii_digit())
        })
    };
    let has_whole_numbers = found.iter().any(|task| task.id.is_some_and(|id| !id.contains('.')));
    let has_its_title = finder.title().is_some_and(|title| title.name.matches(&["=implementation_plan"]));
    let is_kiro = has_whole_numbers && has_its_title || !found.is_empty() && links_requirements();
    Tasks::marked(if is_kiro { found.to_vec() } else { Vec::new() })
}
