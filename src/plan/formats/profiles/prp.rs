//! Product Requirement Prompts. Their closing checklists are checks, and no tasks.

use super::{Profile, Shape};
use crate::plan::formats::markdown::find::{Finder, Tasks};
use crate::plan::{Expectations, TasksFrom};

pub(super) static PROFILE: Profile = Profile {
    title: "PRP",
    expects: Expectations { goal: true, ..Expectations::LINES },
    shape: Shape::Markdown(tasks),
};

fn tasks<'a>(finder: &Finder<'_, 'a>) -> Option<Tasks<'a>> {
    const SECTIONS: &[&str] = &[
        "all needed context", "implementation blueprint", "validation loop", "step by step tasks",
        "patterns to mirror", "mandatory reading",
    ];
    // Where the template's code block is kept, headings give the pseudocode of some of its tasks.
    let has_most_in_code = finder.found(TasksFrom::CodeBlock).len() > finder.found(TasksFrom::TaskHeadings).len();
    let from = if has_most_in_code { TasksFrom::CodeBlock } else { TasksFrom::TaskHeadings };
    (finder.count_headings(SECTIONS) >= 2).then(|| finder.tasks(from))
}
