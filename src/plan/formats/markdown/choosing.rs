//! Settles a Markdown plan's format and its tasks.

use super::find::{Finder, Tasks};
use super::ways::TasksFrom;
use super::{doubt, weighing};
use crate::plan::Format;
use crate::plan::formats::Choice;
use crate::plan::formats::profiles::Shape;

#[derive(Debug)]
pub(super) struct Chosen<'a> {
    pub format: Format,
    pub tasks: Tasks<'a>,
    /// Each reading that finds any tasks, and how many, the likeliest first.
    pub readings: Vec<(TasksFrom, usize)>,
    /// Why the tasks may be the wrong ones, and what else they might be.
    pub doubt: Option<(String, Option<TasksFrom>)>,
}

impl Chosen<'_> {
    /// Whether the file is a plan whatever else it holds.
    pub fn is_beyond_doubt(&self, finder: &Finder<'_, '_>) -> bool {
        let are_boxes_of_work = self.tasks.from == TasksFrom::Checkboxes
            && self.tasks.found.iter().any(|task| finder.around(task.block).is_work);
        let has_a_sure_mark = self.tasks.from.is_a_sure_mark() || are_boxes_of_work;
        self.format != Format::Markdown || has_a_sure_mark
    }
}

pub(super) fn choose<'a>(finder: &Finder<'_, 'a>, choice: Choice) -> Chosen<'a> {
    let recognise = |&format: &Format| match format.profile().shape {
        Shape::Markdown(tasks) => Some((format, tasks(finder)?)),
        Shape::Tree(_) => None,
    };
    let (mut format, own_tasks) = choice.format.iter().chain(Format::ALL).find_map(recognise).unzip();
    let mut candidates = weighing::weigh(finder, own_tasks.and_then(Tasks::if_any));
    match candidates.iter().position(|candidate| candidate.is_the_formats_own) {
        Some(own) if format == choice.format => candidates[..=own].rotate_right(1),
        // One line in a format's style does not make a plan one of that format.
        Some(1..) => format = None,
        _ => {}
    }
    let readings = candidates.iter().map(|candidate| (candidate.tasks.from, candidate.tasks.found.len())).collect();
    let asked_for = candidates.iter().position(|candidate| Some(candidate.tasks.from) == choice.tasks_from);
    let doubt = if asked_for.is_some() { None } else { doubt::about(finder, &candidates) };
    let tasks =
        if candidates.is_empty() { finder.first_of(&[]) } else { candidates.swap_remove(asked_for.unwrap_or(0)).tasks };
    Chosen { format: format.unwrap_or(Format::Markdown), tasks, readings, doubt }
}
