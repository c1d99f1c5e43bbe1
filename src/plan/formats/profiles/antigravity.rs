//! Antigravity's `implementation_plan.md`: a heading for each file that changes.

use super::{Profile, Shape};
use crate::plan::formats::markdown::find::{Finder, Tasks};
use crate::plan::{Expectations, TasksFrom};

pub(super) static PROFILE: Profile = Profile {
    title: "Antigravity",
    expects: Expectations { goal: true, absolute_links: true, ..Expectations::LINES },
    shape: Shape::Markdown(tasks),
};

fn tasks<'a>(finder: &Finder<'_, 'a>) -> Option<Tasks<'a>> {
    let has_marked_files = finder.marked_files().next().is_some();
    let sections = finder.count_headings(&["proposed changes", "user review required", "verification plan"]);
    let is_its_plan = sections + usize::from(has_marked_files) >= 2;
    is_its_plan.then(|| finder.first_of(if has_marked_files { &[TasksFrom::FileHeadings] } else { &[] }))
}
