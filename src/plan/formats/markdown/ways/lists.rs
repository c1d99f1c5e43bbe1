//! Tasks that are the items of lists.

use crate::plan::Role;
use crate::plan::formats::ids;
use crate::plan::formats::markdown::find::{Finder, Found};
use crate::plan::formats::markdown::ways::TasksFrom;
use crate::syntax::markdown::{Block, BlockKind};
use crate::text::starts_with_a_verb;

/// `- [ ] 2.1 text`, with the boxes beside them if many of those have no number.
pub(super) fn numbered_checkboxes<'a>(finder: &Finder<'_, 'a>) -> Vec<Found<'a>> {
    let numbered = only_numbered_checkboxes(finder);
    let is_numbered = |task: &Found<'_>| numbered.binary_search_by_key(&task.block, |task| task.block).is_ok();
    let is_work =
        |task: &Found<'_>| finder.around(task.block).is_work && !finder.sections.blocks[task.block].is_in_item;
    let all: Vec<Found<'a>> =
        finder.box_lines().iter().filter(|task| is_numbered(task) || is_work(task)).copied().collect();
    let are_many_unnumbered = (all.len() - numbered.len()) * 4 > numbered.len();
    if are_many_unnumbered && !numbered.is_empty() { all } else { numbered }
}

pub(crate) fn only_numbered_checkboxes<'a>(finder: &Finder<'_, 'a>) -> Vec<Found<'a>> {
    let boxes = finder.box_lines().iter();
    let found: Vec<Found<'a>> = boxes.filter(|task| task.id.is_some_and(|id| ids::is_number(&id))).copied().collect();
    let is_dotted = found.iter().any(|task| task.id.is_some_and(|id| id.contains('.')));
    let outer_boxes = finder.boxes().filter(|(_, block)| !block.is_in_item).count();
    // Under `Task N` headings, boxes numbered 1, 2, 3 are that task's steps; beside them, a tracker.
    let are_the_tasks =
        found.len() * 3 >= outer_boxes.max(1) && (is_dotted || finder.found(TasksFrom::TaskHeadings).is_empty());
    if are_the_tasks { found } else { Vec::new() }
}

/// `- TASK-001 text` or `- [ ] H1 text`, where most of the work has such ids, of one scheme or of several.
pub(super) fn with_ids<'a>(finder: &Finder<'_, 'a>) -> Vec<Found<'a>> {
    let has_boxes = finder.boxes().any(|(index, _)| finder.around(index).is_work);
    let (mut found, mut among_work, mut without_id) = (Vec::new(), 0, 0);
    for (index, block) in
        finder.blocks().filter(|(_, block)| block.is_item() && block.checkbox().is_some() == has_boxes)
    {
        let around = finder.around(index);
        let line = ids::split_id(block.text).filter(|line| ids::is_code(&line.id) && !line.rest.is_empty());
        match line {
            Some(line) if ids::names_no_work(&line.id) => {}
            Some(line) if around.is_work || (has_boxes && matches!(around.role, Role::Other | Role::Test)) => {
                among_work += usize::from(around.is_work);
                found.push(Found::with_id(index, line));
            }
            _ => without_id += usize::from(around.is_work && !block.is_in_item),
        }
    }
    if among_work > 1 && among_work >= without_id * 2 { found } else { Vec::new() }
}

pub(super) fn checkboxes<'a>(finder: &Finder<'_, 'a>) -> Vec<Found<'a>> {
    let boxes = finder.box_lines().iter().copied();
    if finder.is_only_a_checklist() {
        // In a list of things to do, testing is one of them. In a plan, it is how the work is checked.
        let is_work = |role| {
            !matches!(role, Role::Criterion | Role::Future) && (role != Role::Test || !finder.is_called_a_plan())
        };
        return boxes.filter(|task| is_work(finder.around(task.block).role)).collect();
    }
    let found = finder.in_likeliest_place(boxes.clone().collect());
    if found.is_empty() {
        return boxes.filter(|task| matches!(finder.around(task.block).role, Role::Checklist | Role::Goal)).collect();
    }
    found
}

/// Some plans keep their only list of work under "Progress".
pub(super) fn progress<'a>(finder: &Finder<'_, 'a>) -> Vec<Found<'a>> {
    let is_under_progress = |task: &&Found<'_>| finder.around(task.block).role == Role::History;
    let without_timestamp = |task: &Found<'a>| {
        let rest = task.title.as_str().strip_prefix("(2").and_then(|rest| rest.split_once(") "));
        rest.map_or(*task, |(_, rest)| Found { title: task.title.part(rest), ..*task })
    };
    finder.box_lines().iter().filter(is_under_progress).map(without_timestamp).collect()
}

/// `1. text`
pub(super) fn numbered_items<'a>(finder: &Finder<'_, 'a>) -> Vec<Found<'a>> {
    let numbered = |(index, block): (usize, &Block<'a>)| {
        let number = block.list_number().filter(|_| !block.is_in_item)?;
        Some(Found { block: index, id: Some(number), title: block.text })
    };
    let found = finder.in_likeliest_place(finder.blocks().filter_map(numbered).collect());
    let is_among_work = found.first().is_some_and(|task| finder.around(task.block).is_work);
    if is_among_work {
        return found;
    }
    let is_an_order_of_work = |task: &&Found<'_>| {
        let heading = finder.sections.blocks[task.block].parent.and_then(|parent| finder.sections.caption(parent));
        heading.is_some_and(|heading| {
            heading.name.matches(&["implementation order", "execution order", "order of", "build order"])
        })
    };
    let in_order: Vec<Found<'a>> = found.iter().filter(is_an_order_of_work).copied().collect();
    // In a document whose title calls it a plan, a numbered list needs no heading to be the work.
    if in_order.is_empty() && (finder.is_called_a_plan() || finder.title().is_some_and(|title| title.is_work)) {
        found
    } else {
        in_order
    }
}

/// Plain bullets among the work. A copy from a web page has lost its bullets, and has a line for each.
pub(super) fn bullets<'a>(finder: &Finder<'_, 'a>) -> Vec<Found<'a>> {
    let is_called_a_task_list = finder.title().is_some_and(|title| title.name.matches(&["tasks", "todo"]));
    let among_work = |is_wanted: &dyn Fn(&Block<'a>) -> bool| -> Vec<Found<'a>> {
        let is_in_place = |index: usize| {
            let setting = finder.settings[index];
            setting.is_work || (is_called_a_task_list && setting.role == Role::Other)
        };
        let blocks =
            finder.blocks().filter(|&(index, block)| !block.is_in_item && is_wanted(block) && is_in_place(index));
        blocks.map(|(index, block)| Found::line(index, block.text)).collect()
    };
    let found = among_work(&Block::is_item);
    if found.is_empty() && finder.is_rendered() {
        return among_work(&|block| matches!(block.kind, BlockKind::Paragraph) && starts_with_a_verb(&block.text));
    }
    found
}
