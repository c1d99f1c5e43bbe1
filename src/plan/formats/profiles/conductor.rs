//! Conductor's `plan.md`: `- [ ] Task:` lines in phases.

use super::{Profile, Shape};
use crate::plan::formats::markdown::find::{Finder, Tasks};
use crate::plan::{Expectations, TasksFrom};

pub(super) static PROFILE: Profile =
    Profile { title: "Conductor", expects: Expectations::beside("spec.md"), shape: Shape::Markdown(tasks) };

fn tasks<'a>(finder: &Finder<'_, 'a>) -> Option<Tasks<'a>> {
    let marked = finder.boxes().filter(|(_, block)| block.text.trim_start_matches('*').starts_with("Task:")).count();
    let outer = finder.boxes().filter(|(_, block)| !block.is_in_item).count();
    (marked * 2 > outer).then(|| Tasks { from: TasksFrom::Checkboxes, found: finder.box_lines().to_vec() })
}
