//! Antigravity's `task.md`: only a checklist, with its goal and checks in the plan beside it.

use super::{Profile, Shape};
use crate::plan::formats::markdown::find::{Finder, Tasks};
use crate::plan::{Expectations, TasksFrom};
use crate::syntax::markdown::Block;

pub(super) static PROFILE: Profile = Profile {
    title: "Antigravity task list",
    expects: Expectations {
        absolute_links: true,
        bare_titles: true,
        thin_below: 0,
        short_below: 0,
        ..Expectations::beside("implementation_plan.md")
    },
    shape: Shape::Markdown(tasks),
};

fn tasks<'a>(finder: &Finder<'_, 'a>) -> Option<Tasks<'a>> {
    let has_its_marks = |block: &Block<'_>| block.text.contains("<!-- id: ") || block.text.contains("](file:///");
    let is_marked =
        finder.boxes().any(|(_, block)| has_its_marks(block)) || finder.sections.outline.text.contains("- [/] ");
    (is_marked && finder.is_only_a_checklist())
        .then(|| Tasks { from: TasksFrom::Checkboxes, found: finder.box_lines().to_vec() })
}
