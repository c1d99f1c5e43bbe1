//! OpenSpec's `tasks.md`: numbered checkboxes in numbered groups.

use super::{Profile, Shape};
use crate::plan::formats::ids;
use crate::plan::formats::markdown::find::{Finder, Tasks};
use crate::plan::{Expectations, TasksFrom};

pub(super) static PROFILE: Profile = Profile {
    title: "OpenSpec",
    expects: Expectations { numbered_requirements: true, ..Expectations::beside("proposal.md, design.md and specs/") },
    shape: Shape::Markdown(tasks),
};

fn tasks<'a>(finder: &Finder<'_, 'a>) -> Option<Tasks<'a>> {
    if finder.found(TasksFrom::NumberedCheckboxes).is_empty() {
        return None;
    }
    let has_numbered_groups =
        finder.headings().any(|(_, block)| ids::split_id(block.text).is_some_and(|line| ids::is_number(&line.id)));
    let has_another_title = finder.title().is_some_and(|title| !title.name.matches(&["tasks"]));
    if has_another_title && !has_numbered_groups {
        return None;
    }
    // OpenSpec tracks every box, numbered or not.
    Some(Tasks { from: TasksFrom::NumberedCheckboxes, found: finder.box_lines().to_vec() })
}
