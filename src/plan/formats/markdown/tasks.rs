//! Puts the tasks that were found on the plan, with their parents, phases and states.

use rustc_hash::FxHashMap;

use super::find::{Found, Tasks};
use super::sections::Sections;
use crate::plan::formats::ids;
use crate::plan::{FileAction, Phase, Plan, Status, Step, Task};
use crate::source::Text;
use crate::syntax::markdown::split_checkbox;
use crate::text::scan::find_rare;
use crate::text::{length, shorten, without_markup};

/// For each block, the task that it states and the phase that it heads.
#[derive(Debug)]
pub(super) struct Owners {
    pub task: Vec<Option<usize>>,
    pub phase: Vec<Option<usize>>,
    /// The task that all of the file is about.
    pub of_file: Option<usize>,
}

impl Owners {
    pub fn none(blocks: usize) -> Self {
        Self { task: vec![None; blocks], phase: vec![None; blocks], of_file: None }
    }
}

pub(super) fn add<'a>(plan: &mut Plan<'a>, sections: &Sections<'a>, tasks: &Tasks<'a>) -> Owners {
    let mut owners = Owners::none(sections.blocks.len());
    if tasks.are_in_front_matter() {
        return owners;
    }
    let mut by_id: FxHashMap<&str, usize> = FxHashMap::default();
    let mut scope = 0;
    for found in &tasks.found {
        let index = plan.tasks.len();
        let phase = phase_of(plan, sections, found.block, &mut owners);
        let id = found.id.map(Text::as_str);
        if let Some(&earlier) = id.and_then(|id| by_id.get(id)) {
            let is_in_another_section =
                sections.blocks[tasks.found[earlier].block].parent != sections.blocks[found.block].parent;
            let starts_again =
                matches!(id, Some("0" | "1")) && is_in_another_section && !sections.blocks[found.block].is_in_item;
            if tasks.from.has_list_numbers() || starts_again {
                scope += 1;
                by_id.clear();
            }
        }
        let nested_in = sections.ancestors(found.block).find_map(|block| owners.task[block]);
        let numbered_under = id.and_then(|id| by_id.get(id.rsplit_once('.')?.0).copied());
        // A ticked copy indented under its original is a duplicate, not a subtask.
        let parent =
            nested_in.filter(|&parent| id.is_none() || plan.tasks[parent].id.as_deref() != id).or(numbered_under);
        if let Some(parent) = parent {
            plan.tasks[parent].has_subtasks = true;
        }
        by_id.extend(id.map(|id| (id, index)));
        owners.task[found.block] = Some(index);
        plan.tasks.push(Task { scope, parent, phase, ..task(sections, found) });
    }
    link_restating_headings(sections, &by_id, &mut owners);
    add_steps(plan, sections, &owners);
    if plan.phases.len() == 1 {
        // One heading over all the tasks divides nothing.
        plan.phases.clear();
        for task in &mut plan.tasks {
            task.phase = None;
        }
        owners.phase.fill(None);
    }
    owners
}

fn add_steps(plan: &mut Plan<'_>, sections: &Sections<'_>, owners: &Owners) {
    for (index, block) in sections.blocks.iter().enumerate().filter(|(index, _)| owners.task[*index].is_none()) {
        if let Some(checkbox) = block.checkbox()
            && let Some(task) = sections.ancestors(index).find_map(|above| owners.task[above])
        {
            plan.tasks[task].steps.push(Step { span: block.text.span(), is_ticked: checkbox.checked });
        }
    }
}

fn task<'a>(sections: &Sections<'a>, found: &Found<'a>) -> Task<'a> {
    const LONGEST_TAG: usize = 24;
    let block = &sections.blocks[found.block];
    let mut title = found.title.as_str();
    let mut is_parallel =
        title.trim_end().ends_with("(P)") || title.starts_with("(P)") || block.text.starts_with("[P]");
    while let Some((label, rest)) = title.strip_prefix('[').and_then(|rest| rest.split_once(']'))
        && rest.starts_with([' ', '['])
        && label.len() <= LONGEST_TAG
        && FileAction::named_by(label).is_none()
    {
        is_parallel |= label == "P";
        title = rest.trim_start();
    }
    if title.ends_with("-->") {
        title = title.rsplit_once(" <!--").map_or(title, |(words, _)| words);
    }
    let title = title.strip_prefix("Task: ").unwrap_or(title);
    let is_open = block.checkbox().is_some_and(|checkbox| !checkbox.checked);
    let title = if is_open { title } else { without_commit(title) };
    let is_marked_done = || {
        block.text.starts_with("~~")
            || ["✅", "✔", "(done)", "(DONE)", "[DONE]"].iter().any(|mark| find_rare(&block.text, mark).is_some())
    };
    Task {
        id: found.id.map(|id| id.to_string()),
        head: found.id.unwrap_or(found.title).span(),
        title: found.title.part(title),
        extent: block.text.span(),
        status: match block.checkbox() {
            Some(checkbox) if checkbox.checked => Status::Done,
            Some(checkbox) if checkbox.is_begun => Status::InProgress,
            Some(_) => Status::Open,
            None if is_marked_done() || split_checkbox(block.text).is_some_and(|(checkbox, _)| checkbox.checked) => {
                Status::Done
            }
            None if split_checkbox(block.text).is_some() => Status::Open,
            None => Status::Unstated,
        },
        is_optional: block.checkbox().is_some_and(|checkbox| checkbox.starred),
        is_parallel,
        ..Task::default()
    }
}

/// Conductor puts the commit after a finished task, and `[checkpoint: 7b08c16]` after a finished phase.
fn without_commit(title: &str) -> &str {
    const SHORT_HASH: usize = 7;
    let Some((words, last)) = title.rsplit_once(' ') else { return title };
    let hash = last.trim_matches(['[', ']', '(', ')']);
    let is_a_hash = hash.len() == SHORT_HASH
        && hash.bytes().all(|byte| byte.is_ascii_hexdigit())
        && hash.contains(char::is_numeric)
        && hash.contains(char::is_lowercase);
    let is_spoken_of = ["commit", "at", "to", "from"].contains(&words.rsplit(' ').next().unwrap_or_default());
    if is_a_hash && !is_spoken_of { words.trim_end_matches(" [checkpoint:") } else { title }
}

/// The phase of the task at `block`: the outermost `Phase N` heading above it, or else the nearest numbered one.
fn phase_of(plan: &mut Plan<'_>, sections: &Sections<'_>, block: usize, owners: &mut Owners) -> Option<usize> {
    let is_heading = |&at: &usize| {
        sections.blocks[at].heading_level().is_some() && Some(at) != sections.title && owners.task[at].is_none()
    };
    let label = |at: usize| sections.caption(at).and_then(|caption| caption.name.phase_label());
    let number = |at: usize| ids::split_id(sections.blocks[at].text).map(|line| line.id.as_str());
    let headings = || sections.ancestors(block).filter(is_heading);
    let heading =
        headings().filter(|&at| label(at).is_some()).last().or_else(|| headings().find(|&at| number(at).is_some()))?;
    Some(*owners.phase[heading].get_or_insert_with(|| {
        let written = sections.blocks[heading].text;
        let name = shorten(&without_markup(&shorten(without_commit(&written), length::LINE)), length::QUOTATION);
        let labels = label(heading).or(number(heading)).map(str::to_owned).into_iter().collect();
        plan.phases.push(Phase { name, labels, head: written.span(), dependencies: Vec::new() });
        plan.phases.len() - 1
    }))
}

/// Where a checklist is restated as numbered headings, each heading says more about the same task.
fn link_restating_headings(sections: &Sections<'_>, by_id: &FxHashMap<&str, usize>, owners: &mut Owners) {
    let blocks = sections.blocks;
    let are_all_boxes =
        owners.task.iter().zip(blocks).all(|(task, block)| task.is_none() || block.checkbox().is_some());
    let restated = |(index, block): (usize, &crate::syntax::markdown::Block<'_>)| {
        if block.heading_level().is_none() || owners.phase[index].is_some() {
            return None;
        }
        let line = ids::split_id(block.text)?;
        Some((index, *by_id.get(line.id.as_str())?))
    };
    let headings: Vec<(usize, usize)> =
        if are_all_boxes { blocks.iter().enumerate().filter_map(restated).collect() } else { Vec::new() };
    if headings.len() * 2 > by_id.len() {
        for (heading, task) in headings {
            owners.task[heading] = Some(task);
        }
    }
}
