//! Backlog.md: a file for each task. Its checkboxes are criteria.

use super::{Profile, Shape};
use crate::plan::formats::markdown::find::{Finder, Tasks};
use crate::plan::{Expectations, TasksFrom};

pub(super) static PROFILE: Profile = Profile {
    title: "Backlog.md",
    expects: Expectations {
        ticked_criteria: true,
        in_order: false,
        verification: false,
        self_contained: false,
        ..Expectations::LINES
    },
    shape: Shape::Markdown(tasks),
};

fn tasks<'a>(finder: &Finder<'_, 'a>) -> Option<Tasks<'a>> {
    finder.tasks(TasksFrom::WholeFile).if_any()
}
