//! Copilot's implementation plans: `TASK-001` in a table or a list.

use super::{Profile, Shape};
use crate::plan::formats::markdown::find::{Finder, Tasks};
use crate::plan::{Expectations, TasksFrom};

pub(super) static PROFILE: Profile = Profile {
    title: "Copilot",
    expects: Expectations { goal: true, ..Expectations::LINES },
    shape: Shape::Markdown(tasks),
};

fn tasks<'a>(finder: &Finder<'_, 'a>) -> Option<Tasks<'a>> {
    const SECTIONS: &[&str] = &["requirements constraints", "implementation steps", "risks assumptions"];
    if finder.count_headings(SECTIONS) < 2 && !finder.has_fields(&["=goal", "=date created"]) {
        return None;
    }
    let own = |from: TasksFrom| {
        let mut tasks = finder.tasks(from);
        tasks.found.retain(|task| task.id.is_some_and(|id| id.starts_with("TASK-")));
        tasks.if_any()
    };
    [TasksFrom::TableRows, TasksFrom::IdLines, TasksFrom::IdHeadings].into_iter().find_map(own)
}
