//! OpenSpec's `tasks.md`: numbered checkboxes in numbered groups.

use super::{Profile, Shape};
use crate::plan::Expectations;
use crate::plan::formats::ids;
use crate::plan::formats::markdown::find::{Finder, Found, Tasks};

pub(super) static PROFILE: Profile = Profile {
    title: "OpenSpec",
    expects: Expectations::beside("proposal.md, design.md and specs/"),
    shape: Shape::Markdown(tasks),
};

fn tasks<'a>(finder: &Finder<'_, 'a>) -> Tasks<'a> {
    if finder.numbered_checkboxes().is_empty() {
        return Tasks::none();
    }
    let has_numbered_groups =
        finder.headings().any(|(_, block)| ids::split_id(block.text).is_some_and(|line| ids::is_number(&line.id)));
    let has_another_title = finder.title().is_some_and(|title| !title.name.matches(&["tasks"]));
    if has_another_title && !has_numbered_groups {
        return Tasks::none();
    }
    // OpenSpec tracks every box, numbered or not.
    Tasks::marked(finder.boxes().map(|(index, block)| Found::line(index, block.text)).collect())
}
