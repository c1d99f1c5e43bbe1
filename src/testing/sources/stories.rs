//! Which requirement and which story each scenario belongs to, and which tasks cite those.

use super::entries::block_at;
use super::plain;
use crate::plan::Plan;
use crate::source::Span;
use crate::syntax::markdown::Outline;
use crate::testing::scenario::Scenario;
use crate::text::{Words, length, shorten};

/// A test that cites more requirements than this says little of any one.
const MOST_CITED: usize = 20;

pub(super) fn assign(scenario: &mut Scenario, plan: &Plan<'_>, outlines: &[Outline<'_>]) {
    scenario.requirements = match scenario.task {
        Some(task) if scenario.own_test.is_some() => cited_by(plan, task).take(MOST_CITED).collect(),
        Some(_) => Vec::new(),
        None => requirements_around(plan, outlines, scenario.span),
    };
    let outermost = |&index: &usize| &plan.requirements[plan.requirements[index].parent.unwrap_or(index)];
    let story = scenario.requirements.iter().map(outermost).find(|requirement| requirement.wants_link);
    let title = match (story, scenario.task) {
        (Some(story), _) => Some(plain(&story.title)),
        (None, task) => task
            .and_then(|task| story_that_is_a_task(plan, task))
            .or_else(|| story_in_a_heading(plan, outlines, scenario.span)),
    };
    scenario.story = shorten(&title.unwrap_or_default(), length::NAME);
    if scenario.task.is_none() && !scenario.story.is_empty() {
        scenario.context.clone_from(&scenario.story);
    }
}

/// Ralph's tasks are stories, with ids such as `US-001`.
fn story_that_is_a_task(plan: &Plan<'_>, task: usize) -> Option<String> {
    let top = plan.lineage(task).last()?;
    let id = top.id.as_ref().filter(|id| Words::new(id).has(&["^us", "^story"]))?;
    Some(format!("{id}: {}", top.plain_title(length::NAME)))
}

/// Spec Kit's tasks stand under headings such as "Phase 3: User Story 1".
fn story_in_a_heading(plan: &Plan<'_>, outlines: &[Outline<'_>], span: Span) -> Option<String> {
    const MOST_LOOKED_AT: usize = 500;
    let (blocks, index) = block_at(outlines, span)?;
    let mut above = std::iter::successors(Some(index), |&block| blocks[block].parent).map(|block| &blocks[block]);
    let number = above.find_map(|block| {
        let heading = plain(&block.text);
        let number = heading.split_once("User Story ")?.1.split(|c: char| !c.is_ascii_digit()).next()?.to_owned();
        (block.heading_level().is_some() && !number.is_empty()).then_some(number)
    })?;
    let id = Some(format!("US{number}"));
    let in_the_spec = plan.requirements.iter().take(MOST_LOOKED_AT).find(|requirement| requirement.id == id);
    // "Tests for User Story 1" and "Phase 3: User Story 1" are one story.
    Some(in_the_spec.map_or_else(|| format!("User Story {number}"), |story| plain(&story.title)))
}

/// The requirements that a task cites.
pub(in crate::testing) fn cited_by(plan: &Plan<'_>, task: usize) -> impl Iterator<Item = usize> {
    plan.tasks[task].requirement_links.iter().filter_map(|link| link.target)
}

/// The requirement that stands at `span`, and then those in the headings above it.
fn requirements_around(plan: &Plan<'_>, outlines: &[Outline<'_>], span: Span) -> Vec<usize> {
    let Some((blocks, index)) = block_at(outlines, span) else { return Vec::new() };
    let in_block = |block: usize| {
        let extent = blocks[block].text.span();
        let first = plan.requirements.partition_point(|requirement| requirement.title.span().start() < extent.start());
        plan.requirements.get(first).filter(|requirement| extent.contains(requirement.title.span())).map(|_| first)
    };
    std::iter::successors(Some(index), |&block| blocks[block].parent).filter_map(in_block).collect()
}
