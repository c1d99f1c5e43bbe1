//! Says when the tasks that were read may not be the plan's tasks.

use rustc_hash::FxHashSet;

use super::find::{Finder, Found};
use super::ways::TasksFrom;
use super::weighing::Candidate;
use crate::plan::Role;
use crate::plan::formats::ids;
use crate::source::Text;
use crate::syntax::markdown::{Block, BlockKind};
use crate::text::{count, paths_in, starts_with_a_verb};

/// A candidate that is behind by no more than this might as well be the right one.
const CLOSE: i32 = 8;

/// Why the first of `candidates` is in doubt, as the end of a sentence, and the reading that it is in doubt with.
pub(super) fn about(finder: &Finder<'_, '_>, candidates: &[Candidate<'_>]) -> Option<(String, Option<TasksFrom>)> {
    let (best, others) = candidates.split_first()?;
    if best.tasks.from == TasksFrom::Sections {
        return Some(("the plan has no list of tasks".to_owned(), None));
    }
    let differs = |other: &&Candidate<'_>| {
        let is_read_anyway =
            |task: &Found<'_>| best.tasks.found.binary_search_by_key(&task.block, |own| own.block).is_ok();
        let only_groups_the_boxes = best.tasks.from == TasksFrom::Checkboxes
            && matches!(other.tasks.from, TasksFrom::PhaseHeadings | TasksFrom::Pieces)
            && other.tasks.found.len() * 2 <= best.tasks.found.len();
        other.tasks.from != TasksFrom::Sections
            && other.tasks.found.len() != best.tasks.found.len()
            && !only_groups_the_boxes
            && !other.tasks.found.iter().all(is_read_anyway)
    };
    if let Some(rival) = others.iter().find(differs).filter(|rival| best.points - rival.points <= CLOSE) {
        let (tasks, from) = (count(rival.tasks.found.len(), "task"), rival.tasks.from);
        return Some((format!("{from} fit about as well, and would give {tasks}"), Some(from)));
    }
    if best.tasks.are_in_front_matter() {
        return None;
    }
    let found = &best.tasks.found;
    let is_in_work = |task: &&Found<'_>| finder.around(task.block).is_work || finder.settings[task.block].is_work;
    let is_a_guess = match best.tasks.from {
        _ if best.is_the_formats_own => false,
        TasksFrom::Bullets => !found.iter().all(|task| finder.is_in_a_list_of_tasks(task.block)),
        TasksFrom::NumberedItems | TasksFrom::TableRows => found.iter().filter(is_in_work).count() * 2 < found.len(),
        _ => false,
    };
    if is_a_guess {
        return Some(("nothing says that these are the plan's tasks".to_owned(), None));
    }
    let lost = lost_ids(finder, found);
    let unread = if best.is_the_formats_own { lost } else { lost.max(unread_work(finder, found)) };
    let is_much = lost >= 2 || (unread >= 2 && unread * 3 >= found.len());
    is_much.then(|| (format!("{unread} other lines look like work, and were not read"), None))
}

/// The lines among the work that start with an id such as the tasks have, and no task has, as in a broken table.
fn lost_ids(finder: &Finder<'_, '_>, found: &[Found<'_>]) -> usize {
    let series = |id: &str| id.trim_end_matches(|c: char| c.is_ascii_digit()).to_owned();
    let Some(first) = found[0].id.filter(|id| ids::is_code(id)).map(|id| series(&id)) else { return 0 };
    let known: FxHashSet<&str> = found.iter().filter_map(|task| task.id.map(Text::as_str)).collect();
    let is_a_paragraph_of_work = |(index, block): &(usize, &Block<'_>)| {
        matches!(block.kind, BlockKind::Paragraph) && finder.settings[*index].is_work
    };
    let lines = finder.blocks().filter(is_a_paragraph_of_work).flat_map(|(_, block)| block.text.as_str().lines());
    let ids = lines.map(|line| ids::leading_token(ids::without_ornament(line)));
    ids.filter(|id| series(id) == first && !known.contains(id)).count()
}

/// The open lists and the phases that have nothing to do with any of `found`.
fn unread_work(finder: &Finder<'_, '_>, found: &[Found<'_>]) -> usize {
    let blocks = finder.sections.blocks;
    let (mut is_in_a_task, mut holds_a_task) = (vec![false; blocks.len()], vec![false; blocks.len()]);
    for task in found {
        is_in_a_task[task.block] = true;
        for holder in finder.sections.ancestors(task.block) {
            holds_a_task[holder] = true;
        }
    }
    let has_tasks_in_phases = (0..blocks.len()).any(|index| holds_a_task[index] && finder.names_a_phase(index));
    let mut unread = 0;
    for (index, block) in blocks.iter().enumerate() {
        is_in_a_task[index] |= block.parent.is_some_and(|parent| is_in_a_task[parent]);
        if is_in_a_task[index] || holds_a_task[index] || finder.settings[index].is_record {
            continue;
        }
        let is_an_order =
            || block.is_item() && starts_with_a_verb(&block.text) && paths_in(&block.text).next().is_some();
        let role = finder.around(index).role;
        let is_a_box_of_work = block.checkbox().is_some() && matches!(role, Role::Instruction | Role::Other);
        // In a section with a name that we know, such orders mostly say again what the tasks do.
        let is_a_stray_order = role == Role::Other && is_an_order();
        let is_an_empty_phase = has_tasks_in_phases
            && block.heading_level().is_some()
            && finder.settings[index].is_work
            && finder.names_a_phase(index);
        unread += usize::from(is_a_box_of_work || is_a_stray_order || is_an_empty_phase);
    }
    unread
}
