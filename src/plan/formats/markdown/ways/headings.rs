//! Tasks that are headings, or lines that stand in for headings.

use rustc_hash::FxHashSet;

use crate::order::Order;
use crate::plan::Role;
use crate::plan::formats::ids::{self, Numbered, PIECE_WORDS, STEP_WORDS, TASK_WORDS};
use crate::plan::formats::markdown::find::{Finder, Found};
use crate::plan::formats::markdown::sections::Caption;
use crate::syntax::markdown::{Block, BlockKind, Notation};
use crate::text::{paths_in, starts_with_a_verb};

/// `<task><name>Task 1: text</name>`
pub(super) fn in_tags<'a>(finder: &Finder<'_, 'a>) -> Vec<Found<'a>> {
    if finder.sections.outline.notation != Notation::Tags {
        return Vec::new();
    }
    let tasks = finder.sections.blocks.iter().enumerate().filter(|(_, block)| block.heading_level() == Some(3));
    let found = |(index, block): (usize, &Block<'a>)| match ids::split_worded_id(block.text, &["checkpoint"]) {
        Some(_) => Found::whole(index, block.text),
        None => Found::line(index, block.text),
    };
    tasks.map(found).collect()
}

/// `### Task 3: text`
pub(super) fn of_tasks<'a>(finder: &Finder<'_, 'a>) -> Vec<Found<'a>> {
    with_numbers(finder, |_, block, _| ids::split_worded_id(block.text, TASK_WORDS))
}

/// `### Step 3: text`, with its numbered subheadings.
pub(super) fn of_steps<'a>(finder: &Finder<'_, 'a>) -> Vec<Found<'a>> {
    let mut found = with_numbers(finder, |index, block, is_substep| {
        let step = ids::split_worded_id(block.text, STEP_WORDS);
        if is_substep {
            return step.or_else(|| ids::split_id(block.text).filter(|line| line.id.contains('.')));
        }
        // The steps of a test or a rollback are not the work.
        if finder.settings[index].is_work { step } else { None }
    });
    // Beside the steps of a work section, those of another section are a worked example.
    let is_in_another_section = |task: &Found<'_>| {
        let parent = finder.sections.blocks[task.block].parent;
        !finder.around(task.block).is_work && parent.is_some() && parent != finder.sections.title
    };
    if found.iter().any(|task| finder.is_in_a_list_of_tasks(task.block)) {
        found.retain(|task| !is_in_another_section(task));
    }
    found
}

/// The headings in which `split` finds an id. It is also told whether the heading stands under one of those.
fn with_numbers<'a>(
    finder: &Finder<'_, 'a>,
    split: impl Fn(usize, &Block<'a>, bool) -> Option<Numbered<'a>>,
) -> Vec<Found<'a>> {
    let mut found: Vec<Found<'a>> = Vec::new();
    let mut seen = FxHashSet::default();
    for (index, block) in finder.headings() {
        let is_found = |at: usize| found.binary_search_by_key(&at, |task| task.block).is_ok();
        let Some(line) = split(index, block, block.parent.is_some_and(is_found)) else { continue };
        // `Task 1 verification` says more about a task that is already there.
        let is_new = seen.insert(line.id.as_str());
        if is_new || line.is_set_apart || !is_an_addendum(&line.rest) {
            found.push(Found::with_id(index, line));
        }
    }
    found
}

fn is_an_addendum(title: &str) -> bool {
    title.starts_with('(') || Caption::new(title).role.is_some_and(Role::is_check)
}

/// `### AUTH-001: text`
pub(super) fn with_ids<'a>(finder: &Finder<'_, 'a>) -> Vec<Found<'a>> {
    let mut found = Vec::new();
    for (index, block) in finder.headings() {
        let Some(line) = ids::split_id(block.text).filter(|line| ids::is_code(&line.id)) else { continue };
        if (line.is_set_apart || block.text.starts_with('[')) && !ids::names_no_work(&line.id) {
            found.push(Found::with_id(index, line));
        }
    }
    let is_called_work = |task: &Found<'_>| task.id.is_some_and(|id| id.starts_with("TASK") || id.starts_with("US-"));
    if found.iter().any(is_called_work) {
        found.retain(|task| is_called_work(task) || finder.around(task.block).is_work);
        return found;
    }
    finder.in_likeliest_place(found)
}

/// `## Fix 1: text` and the like, or lines that stand in for such headings.
pub(super) fn of_pieces<'a>(finder: &Finder<'_, 'a>) -> Vec<Found<'a>> {
    let (mut headings, mut lines) = (Vec::new(), Vec::new());
    for (index, block) in finder.blocks() {
        let is_a_heading = block.heading_level().is_some() && Some(index) != finder.sections.title;
        let is_plain = matches!(block.kind, BlockKind::Paragraph | BlockKind::Item { number: None, checkbox: None });
        let around = finder.around(index);
        if !around.is_work && around.role != Role::Other {
            continue;
        }
        if is_a_heading && !finder.names_a_phase(index) {
            let line = known_piece(block).or_else(|| ids::split_any_worded_id(block.text));
            headings.extend(line.map(|line| Found::with_id(index, line)));
        } else if is_plain && !block.is_in_item {
            // Among the work, `**1. text**` needs no word before its number.
            let line = known_piece(block).or_else(|| bold_number(block).filter(|_| around.is_work));
            let phase = || ids::split_phase_id(block.text).filter(|line| line.is_set_apart && !line.rest.is_empty());
            lines.extend(line.or_else(phase).map(|line| Found::with_id(index, line)));
        }
    }
    at_least_two(if headings.len() > 1 { headings } else { lines }.into_iter())
}

fn known_piece<'a>(block: &Block<'a>) -> Option<Numbered<'a>> {
    let line = [PIECE_WORDS, TASK_WORDS, STEP_WORDS].iter().find_map(|words| ids::split_worded_id(block.text, words));
    line.filter(|line| line.is_set_apart)
}

fn bold_number<'a>(block: &Block<'a>) -> Option<Numbered<'a>> {
    let is_bold = matches!(block.kind, BlockKind::Paragraph) && block.text.starts_with("**");
    ids::split_id(block.text)
        .filter(|line| is_bold && ids::is_number(&line.id) && (line.is_set_apart || line.id.contains('.')))
}

/// `### 2.1 text` among the work, or else `## 2. Add the route` anywhere.
pub(super) fn numbered<'a>(finder: &Finder<'_, 'a>) -> Vec<Found<'a>> {
    let (mut among_work, mut elsewhere) = (Vec::new(), Vec::new());
    for (index, block) in finder.headings() {
        let Some(line) = ids::split_id(block.text).filter(|line| ids::is_number(&line.id)) else { continue };
        let around = finder.around(index);
        // Under a numbered section, the subsections have dotted numbers.
        let parent_number = block.parent.and_then(|parent| ids::split_id(finder.sections.blocks[parent].text));
        if around.is_work && (parent_number.is_none() || block.text.contains('.')) {
            among_work.push(Found::with_id(index, line));
        } else if matches!(around.role, Role::Other | Role::Files) {
            elsewhere.push(Found::with_id(index, line));
        }
    }
    let are_orders = elsewhere.iter().filter(|task| finder.reads_as_work(task)).count() * 2 >= elsewhere.len();
    if !among_work.is_empty() {
        // Some of a series may be bold lines.
        let lines = finder.blocks().filter_map(|(index, block)| Some(Found::with_id(index, bold_number(block)?)));
        among_work.extend(
            lines.filter(|line| finder.around(line.block).is_work && line.id.is_some_and(|id| id.contains('.'))),
        );
        among_work.order_by_key(|task| task.block);
        among_work
    } else if are_orders && elsewhere.len() > 1 {
        elsewhere.retain(|task| finder.reads_as_work(task) || finder.settings[task.block].role == Role::Other);
        elsewhere
    } else {
        Vec::new()
    }
}

/// `## Phase 2: text`, `### Milestone 1: text`
pub(super) fn of_phases<'a>(finder: &Finder<'_, 'a>) -> Vec<Found<'a>> {
    let mut found: Vec<Found<'a>> = Vec::new();
    for (index, block) in finder.headings() {
        if finder.settings[index].is_work && finder.names_a_phase(index) {
            let line = ids::split_phase_id(block.text).filter(|line| !line.rest.is_empty());
            found.push(line.map_or(Found::whole(index, block.text), |line| Found::with_id(index, line)));
        }
    }
    finder.without_summaries(found)
}

/// ``### `src/routes.rs` ``, or `#### [MODIFY] routes.rs` wherever it stands.
pub(super) fn of_files<'a>(finder: &Finder<'_, 'a>) -> Vec<Found<'a>> {
    let marked = with_their_fellows(finder, finder.marked_files().collect());
    if !marked.is_empty() {
        return marked;
    }
    let names_a_file = |task: &Found<'_>| {
        let around = finder.around(task.block);
        (around.is_work || around.role == Role::Files) && paths_in(&task.title).next().is_some()
    };
    at_least_two(finder.headings().map(|(index, block)| Found::line(index, block.text)).filter(names_a_file))
}

/// The `marked` headings that hold no others, and the unmarked ones that stand beside them or link to a file.
fn with_their_fellows<'a>(finder: &Finder<'_, 'a>, marked: Vec<Found<'a>>) -> Vec<Found<'a>> {
    let blocks = finder.sections.blocks;
    let holders: FxHashSet<usize> = marked.iter().flat_map(|task| finder.sections.ancestors(task.block)).collect();
    let mut found: Vec<Found<'a>> = marked.iter().filter(|task| !holders.contains(&task.block)).copied().collect();
    let Some(level) = found.iter().filter_map(|task| blocks[task.block].heading_level()).max() else { return found };
    let is_marked = |index: usize| marked.binary_search_by_key(&index, |task| task.block).is_ok();
    for (index, block) in finder.headings().filter(|&(index, _)| !is_marked(index) && !holders.contains(&index)) {
        let is_a_fellow = level > 2 && block.heading_level() == Some(level) && finder.settings[index].is_work;
        if is_a_fellow || block.text.contains("](file:") {
            found.push(Found::whole(index, block.text));
        }
    }
    found.order_by_key(|task| task.block);
    found
}

/// Whatever heading stands directly under a work heading.
pub(super) fn under_work<'a>(finder: &Finder<'_, 'a>) -> Vec<Found<'a>> {
    let is_directly_under = |&(index, block): &(usize, &Block<'a>)| {
        let around = finder.around(index);
        let is_work = finder.settings[index].is_work || starts_with_a_verb(&block.text);
        around.is_work && around.named_by == block.parent && is_work && !finder.names_a_phase(index)
    };
    at_least_two(finder.headings().filter(is_directly_under).map(|(index, block)| Found::line(index, block.text)))
}

/// One such heading alone is a chance, and no way of listing tasks.
fn at_least_two<'a>(found: impl Iterator<Item = Found<'a>>) -> Vec<Found<'a>> {
    Some(found.collect::<Vec<_>>()).filter(|found| found.len() > 1).unwrap_or_default()
}
