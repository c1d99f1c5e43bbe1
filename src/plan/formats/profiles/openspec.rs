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
    let has_numbered_groups =
        || finder.headings().any(|(_, block)| ids::split_id(block.text).is_some_and(|line| ids::is_number(&line.id)));
    let is_openspec = !finder.numbered_checkboxes().is_empty()
        && (has_numbered_groups() || finder.title().is_none_or(|title| title.name.matches(&["tasks"])));
    // OpenSpec tracks every box, numbered or not.
    let every_box = || finder.boxes().map(|(index, block)| Found::line(index, block.text)).collect();
    Tasks::marked(if is_openspec { every_box() } else { Vec::new() })
}
