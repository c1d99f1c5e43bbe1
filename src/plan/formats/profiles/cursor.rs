//! Cursor's plans: `todos` in the front matter, and free Markdown that explains them.

use super::{Profile, Shape};
use crate::plan::formats::markdown::find::{Finder, Tasks};
use crate::plan::{Expectations, TasksFrom};

pub(super) static PROFILE: Profile = Profile {
    title: "Cursor",
    expects: Expectations { goal: true, verification: false, ..Expectations::LINES },
    shape: Shape::Markdown(tasks),
};

fn tasks<'a>(finder: &Finder<'_, 'a>) -> Option<Tasks<'a>> {
    let has_its_keys = finder.has_fields(&["=todos"]) || finder.has_fields(&["=name", "=overview"]);
    if has_its_keys {
        return Some(finder.tasks(TasksFrom::FrontMatter));
    }
    // The older layout opens with a comment that holds two ids, and closes with its list.
    let heading = finder.headings().last().filter(|(_, block)| *block.text == *"To-dos");
    let (heading, _) = heading.filter(|_| finder.sections.outline.text.starts_with("<!-- "))?;
    let found = finder.box_lines().iter().filter(|task| task.block > heading).copied().collect();
    Some(Tasks { from: TasksFrom::Checkboxes, found })
}
