//! Spec Kit's `tasks.md`: lines with ids such as `T001`.

use rustc_hash::FxHashSet;

use super::{Profile, Shape};
use crate::plan::formats::ids;
use crate::plan::formats::markdown::find::{Finder, Found, Tasks};
use crate::plan::{Expectations, TasksFrom};
use crate::syntax::markdown::Block;

pub(super) static PROFILE: Profile = Profile {
    title: "Spec Kit",
    expects: Expectations {
        verification: true,
        numbered_requirements: true,
        ..Expectations::beside("spec.md and plan.md")
    },
    shape: Shape::Markdown(tasks),
};

/// The template has checkboxes. Agents also write the same ids as headings, in a table, or as plain bullets.
fn tasks<'a>(finder: &Finder<'_, 'a>) -> Option<Tasks<'a>> {
    Tasks { from: TasksFrom::IdLines, found: checkboxes(finder) }
        .or_else(|| Tasks { from: TasksFrom::IdHeadings, found: finder.headings().filter_map(task_in).collect() })
        .or_else(|| Tasks { from: TasksFrom::TableRows, found: rows(finder) })
        .or_else(|| Tasks { from: TasksFrom::IdLines, found: bullets(finder) })
        .if_any()
}

/// The block as a task, if it starts with an id such as `T001`.
fn task_in<'a>((index, block): (usize, &Block<'a>)) -> Option<Found<'a>> {
    // Labels sometimes come first: `[P] T004 …`
    let after_labels = block.text.part(block.text.as_str().trim_start_matches("[P] "));
    let line = ids::split_id(after_labels).filter(|line| ids::is_spec_kit_id(&line.id))?;
    Some(Found::with_id(index, line))
}

fn checkboxes<'a>(finder: &Finder<'_, 'a>) -> Vec<Found<'a>> {
    let mut seen = FxHashSet::default();
    let mut found = Vec::new();
    for task in finder.boxes().filter_map(task_in) {
        // A closing checklist cites tasks by their ids, or by a range such as `T001-T004`, and defines none.
        let first_id = task.id.and_then(|id| id.as_str().split('-').next());
        let is_new = seen.insert(first_id);
        if is_new || !is_in_a_checklist(finder, task.block) {
            found.push(task);
        }
    }
    found
}

fn is_in_a_checklist(finder: &Finder<'_, '_>, block: usize) -> bool {
    let heading = finder.settings[block].named_by.and_then(|heading| finder.sections.caption(heading));
    heading.is_some_and(|heading| heading.name.matches(&["checklist*"]))
}

fn rows<'a>(finder: &Finder<'_, 'a>) -> Vec<Found<'a>> {
    let mut rows = finder.found(TasksFrom::TableRows).to_vec();
    rows.retain(|row| row.id.is_some_and(|id| ids::is_spec_kit_id(&id)));
    rows
}

fn bullets<'a>(finder: &Finder<'_, 'a>) -> Vec<Found<'a>> {
    let items = finder.blocks().filter(|&(index, block)| block.is_item() && finder.settings[index].is_work);
    items.filter_map(task_in).collect()
}
