//! Chooses what a plan's tasks are: every way of listing them gives a candidate, and the evidence for each is added up.
//!
//! | Evidence | Points |
//! |---|---|
//! | How surely its mark means a task | 0 to 60, in the table of [ways](super::ways) |
//! | How much of the plan it explains, against the candidate that explains most | 0 to 40 |
//! | What the sections that it stands in are called | -25 to 35 |
//! | How many of its items read as work | 0 to 10 |
//! | How many are headings that only group checkboxes or numbered headings | -15 to 0 |
//! | Whether its numbers run on | 0 or 5 |
//! | Whether it has one item alone | -15 or 0 |
//! | Whether the plan's format writes tasks so | 0 to 90 |

use rustc_hash::FxHashSet;

use super::find::{Finder, Found, Tasks};
use super::ways::TasksFrom;
use crate::order::Order;
use crate::plan::Role;

const FOR_EXPLAINING: i32 = 40;
const FOR_A_WORK_SECTION: i32 = 15;
/// On top of that, for a section that is called "Tasks" or the like.
const FOR_A_LIST_OF_TASKS: i32 = 20;
const FOR_ANOTHER_SECTION: i32 = -25;
const FOR_READING_AS_WORK: i32 = 10;
const FOR_ONLY_GROUPING: i32 = -15;
const FOR_RUNNING_ON: i32 = 5;
const FOR_BEING_ALONE: i32 = -15;
/// Half of it for a single item, which may be in that style by chance.
const FOR_THE_FORMAT: i32 = 90;

#[derive(Debug)]
pub(super) struct Candidate<'a> {
    pub tasks: Tasks<'a>,
    pub points: i32,
    pub is_the_formats_own: bool,
}

/// The candidates, the best first. `of_format` are the tasks as the plan's format has them.
pub(super) fn weigh<'a>(finder: &Finder<'_, 'a>, of_format: Option<Tasks<'a>>) -> Vec<Candidate<'a>> {
    let own_way = of_format.as_ref().map(|tasks| tasks.from);
    let others = TasksFrom::ALL.iter().filter(|&&way| Some(way) != own_way).map(|&way| finder.tasks(way));
    let all: Vec<Tasks<'a>> = of_format.into_iter().chain(others).filter(|tasks| !tasks.found.is_empty()).collect();

    let sizes = Sizes::new(finder);
    let groups = groups_of_work(finder);
    let explained: Vec<usize> = all.iter().map(|tasks| sizes.explained_by(tasks)).collect();
    let of_lists = all.iter().zip(&explained).filter(|(tasks, _)| tasks.from != TasksFrom::Sections);
    let most_explained = of_lists.map(|(_, &explained)| explained).max().unwrap_or(0);
    let mut candidates = Vec::new();
    for (tasks, explained) in all.into_iter().zip(explained) {
        let is_the_formats_own = Some(tasks.from) == own_way;
        let points = tasks.from.way().sureness
            + share_of(FOR_EXPLAINING, explained.min(most_explained), most_explained)
            + if is_the_formats_own { share_of(FOR_THE_FORMAT, tasks.found.len().min(2), 2) } else { 0 }
            + points_for_items(finder, &tasks, &groups);
        // Prose is taken for tasks only where nothing lists them, or where that is asked for.
        let points = if tasks.from == TasksFrom::Sections { 0 } else { points.max(1) };
        candidates.push(Candidate { tasks, points, is_the_formats_own });
    }
    candidates.order_by_key(|candidate| -candidate.points);
    candidates
}

/// The headings that have checkboxes or numbered headings of work directly under them.
fn groups_of_work(finder: &Finder<'_, '_>) -> FxHashSet<usize> {
    let blocks = finder.sections.blocks;
    let members = finder.found(TasksFrom::Checkboxes).iter().chain(finder.found(TasksFrom::NumberedHeadings));
    members.filter_map(|task| blocks[task.block].parent).filter(|&parent| !blocks[parent].is_item()).collect()
}

fn share_of(points: i32, part: usize, whole: usize) -> i32 {
    (i64::from(points) * part as i64 / whole.max(1) as i64) as i32
}

fn points_for_items(finder: &Finder<'_, '_>, tasks: &Tasks<'_>, groups: &FxHashSet<usize>) -> i32 {
    const SAMPLE_SIZE: usize = 30;
    if tasks.are_in_front_matter() {
        return FOR_A_WORK_SECTION + FOR_A_LIST_OF_TASKS + FOR_READING_AS_WORK + FOR_RUNNING_ON;
    }
    let sample: Vec<&Found<'_>> = tasks.found.iter().step_by(tasks.found.len() / SAMPLE_SIZE + 1).collect();
    let for_those = |points: i32, holds: &dyn Fn(&Found<'_>) -> bool| {
        share_of(points, sample.iter().filter(|task| holds(task)).count(), sample.len())
    };
    // A heading may itself be what makes its section one of work.
    let is_in_work = |task: &Found<'_>| finder.around(task.block).is_work || finder.settings[task.block].is_work;
    let is_in_another = |task: &Found<'_>| {
        let role = finder.around(task.block).role;
        let is_neutral = matches!(role, Role::Other | Role::Files | Role::Goal | Role::Checklist | Role::History);
        !is_in_work(task) && !is_neutral
    };
    for_those(FOR_A_WORK_SECTION, &is_in_work)
        + for_those(FOR_A_LIST_OF_TASKS, &|task| finder.is_in_a_list_of_tasks(task.block))
        + for_those(FOR_ANOTHER_SECTION, &is_in_another)
        + for_those(FOR_READING_AS_WORK, &|task| finder.reads_as_work(task))
        + for_those(FOR_ONLY_GROUPING, &|task| !tasks.from.is_a_sure_mark() && groups.contains(&task.block))
        + if numbers_run_on(&tasks.found) { FOR_RUNNING_ON } else { 0 }
        + if tasks.found.len() == 1 { FOR_BEING_ALONE } else { 0 }
}

/// Whether all have ids, and none goes back to the first.
fn numbers_run_on(found: &[Found<'_>]) -> bool {
    let Some(first) = found[0].id else { return false };
    found[1..].iter().all(|task| task.id.is_some_and(|id| *id != *first))
}

/// How much text each block stands for.
struct Sizes<'f, 's, 'a> {
    finder: &'f Finder<'s, 'a>,
    /// With all that is under it.
    whole: Vec<usize>,
    /// The outermost phase heading that it is in.
    phase: Vec<Option<usize>>,
}

impl<'f, 's, 'a> Sizes<'f, 's, 'a> {
    fn new(finder: &'f Finder<'s, 'a>) -> Self {
        /// One long listing must not outweigh the rest of the plan.
        const MOST_FOR_A_BLOCK: usize = 400;
        let blocks = finder.sections.blocks;
        let mut whole: Vec<usize> = blocks.iter().map(|block| block.text.len().min(MOST_FOR_A_BLOCK)).collect();
        for (index, block) in blocks.iter().enumerate().rev() {
            if let Some(parent) = block.parent {
                whole[parent] += whole[index];
            }
        }
        let mut phase: Vec<Option<usize>> = Vec::with_capacity(blocks.len());
        for (index, block) in blocks.iter().enumerate() {
            let is_a_phase = block.heading_level().is_some() && Some(index) != finder.sections.title;
            let own = (is_a_phase && finder.names_a_phase(index)).then_some(index);
            phase.push(block.parent.and_then(|parent| phase[parent]).or(own));
        }
        Self { finder, whole, phase }
    }

    /// Tasks explain their own text, and the whole of each phase that they stand in. So the lists of all phases explain
    /// as much as the phases do, and the list of one phase in six explains a sixth of that.
    fn explained_by(&self, tasks: &Tasks<'_>) -> usize {
        if tasks.are_in_front_matter() {
            return self.whole.iter().max().copied().unwrap_or(0);
        }
        let (mut explained, mut latest) = (0, None);
        for task in &tasks.found {
            let unit = self.phase[task.block].unwrap_or(task.block);
            let is_counted = Some(unit) == latest || self.finder.sections.ancestors(unit).any(|at| Some(at) == latest);
            if !is_counted {
                explained += self.whole[unit];
                latest = Some(unit);
            }
        }
        explained
    }
}
