//! BMAD's stories and specs: the checkboxes of one section.

use super::{Profile, Shape};
use crate::plan::formats::markdown::find::{Finder, Tasks};
use crate::plan::{Expectations, Role, TasksFrom};

pub(super) static PROFILE: Profile = Profile {
    title: "BMAD",
    expects: Expectations { goal: true, ..Expectations::LINES },
    shape: Shape::Markdown(tasks),
};

fn tasks<'a>(finder: &Finder<'_, 'a>) -> Option<Tasks<'a>> {
    let is_its_section = |at: usize| {
        let caption = finder.sections.caption(at).filter(|_| finder.sections.blocks[at].heading_level().is_some());
        caption.is_some_and(|caption| caption.name.matches(&["=tasks subtasks", "=tasks acceptance"]))
    };
    let (section, _) = finder.headings().find(|&(index, _)| is_its_section(index))?;
    let mut found = finder.box_lines().to_vec();
    found.retain(|task| {
        let is_inside = finder.sections.ancestors(task.block).any(|at| at == section);
        is_inside && finder.around(task.block).role != Role::Criterion
    });
    let has_task_headings =
        !finder.found(TasksFrom::TaskHeadings).is_empty() && found.iter().all(|task| task.id.is_none());
    Some(if has_task_headings {
        finder.tasks(TasksFrom::TaskHeadings)
    } else {
        Tasks { from: TasksFrom::Checkboxes, found }
    })
}
