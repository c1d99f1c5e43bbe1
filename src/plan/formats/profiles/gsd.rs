//! GSD's `PLAN.md`: tasks in tags.

use super::{Profile, Shape};
use crate::plan::formats::markdown::find::{Finder, Tasks};
use crate::plan::{Expectations, TasksFrom};

pub(super) static PROFILE: Profile = Profile {
    title: "GSD",
    expects: Expectations { goal: true, task_checks: true, ..Expectations::LINES },
    shape: Shape::Markdown(tasks),
};

fn tasks<'a>(finder: &Finder<'_, 'a>) -> Option<Tasks<'a>> {
    let has_its_parts =
        finder.has_fields(&["=phase", "=plan"]) || finder.count_headings(&["=objective", "=action"]) == 2;
    finder.tasks(TasksFrom::Tags).if_any().filter(|_| has_its_parts)
}
