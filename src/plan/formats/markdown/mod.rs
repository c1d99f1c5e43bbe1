//! The one reader for Markdown plans, whatever their format.

mod content;
pub(super) mod find;
pub(super) mod sections;
mod specs;
mod tasks;

use self::sections::{Sections, Setting};
use self::tasks::Owners;
use super::references;
use crate::error::Error;
use crate::limits::MAX_TASKS;
use crate::plan::{Expectations, Format, Plan, Role};
use crate::syntax::markdown::Outline;
use crate::syntax::{Flaw, FlawKind};
use crate::text::{count, length, shorten, starts_with_a_verb, without_markup};

/// Whether the file has tasks that are marked beyond doubt, so that any JSON in it is only a sample.
pub(super) fn has_marked_tasks(outline: &Outline<'_>) -> bool {
    find::find(&Sections::new(outline), None).1.are_marked
}

/// Reads the file that holds the tasks, and the spec files beside it.
pub(super) fn read<'a>(
    main: &'a Outline<'a>,
    spec_files: &'a [Outline<'a>],
    format: Option<Format>,
) -> Result<Plan<'a>, Error> {
    const LONGEST_WITH_MARKUP: usize = 300;
    let sections = Sections::new(main);
    let (detected, found) = find::find(&sections, format);
    if found.found.len() > MAX_TASKS {
        return Err(Error::too_many_tasks());
    }
    if format.is_none() && spec_files.is_empty() && !found.are_marked && !is_a_plan(&sections, &found) {
        return Err(Error::not_a_plan("This is not a plan: it has no tasks and none of a plan's sections."));
    }
    let format = format.unwrap_or(detected);

    let title = sections.title.map(|title| sections.blocks[title].text);
    let first_word = main.text.part(main.text.as_str().split_whitespace().next().unwrap_or(main.text.as_str()));
    let mut plan = Plan {
        name: title.map(|title| shorten(&without_markup(&shorten(&title, LONGEST_WITH_MARKUP)), length::NAME)),
        head: title.unwrap_or(first_word).span(),
        format,
        expects: format.profile().expects,
        flaws: std::iter::once(main).chain(spec_files).flat_map(|outline| outline.flaws.clone()).collect(),
        ..Plan::default()
    };
    if !spec_files.is_empty() {
        plan.expects = Expectations { goal: true, self_contained: true, verification: true, ..plan.expects };
    }

    let owners = tasks::add(&mut plan, &sections, &found);
    let settings = sections.settings(|index| owners.task[index].is_some());
    note_unread_tasks(&mut plan, &sections, &owners, &settings);
    let mut reader = content::Reader { plan: &mut plan, mentions: Vec::new(), requirement_lists: Vec::new() };
    reader.read(&sections, &owners, &settings);
    for outline in spec_files {
        let sections = Sections::new(outline);
        reader.read(&sections, &Owners::none(sections.blocks.len()), &sections.settings(|_| false));
        specs::read_requirements(reader.plan, &sections);
    }
    let (mentions, requirement_lists) = (reader.mentions, reader.requirement_lists);
    references::resolve(&mut plan, &mentions, false)?;
    let lines: Vec<_> = found.found.iter().map(|task| sections.blocks[task.block].text).collect();
    if !plan.requirements.is_empty() {
        specs::link(&mut plan, &lines, &requirement_lists)?;
    }
    specs::note_missing_spec(&mut plan, !spec_files.is_empty());
    Ok(plan)
}

/// Whether a file without marked tasks is a plan all the same, by its title, its sections or its lists.
fn is_a_plan(sections: &Sections<'_>, tasks: &find::Tasks<'_>) -> bool {
    let captions =
        || (0..sections.blocks.len()).filter(|&at| Some(at) != sections.title).filter_map(|at| sections.caption(at));
    let has = |role| captions().any(|caption| caption.role == Some(role));
    let parts = [Role::Goal, Role::Instruction, Role::Risk, Role::Criterion, Role::Test]
        .into_iter()
        .filter(|&role| has(role))
        .count();
    let title = sections.title.and_then(|title| sections.caption(title));
    let is_called_a_plan =
        title.is_some_and(|title| title.name.matches(&["plan", "tasks", "todo", "roadmap", "计划", "計画", "계획"]));
    let is_manual = captions().any(|caption| {
        caption.name.matches(&["=installation", "=install", "=usage", "=license", "=contributing", "=unreleased"])
    });
    let has_boxes = tasks.found.iter().any(|task| sections.blocks[task.block].checkbox().is_some());
    let orders = tasks.found.iter().filter(|task| starts_with_a_verb(&task.title) || !task.title.is_ascii()).count();
    if sections
        .blocks
        .iter()
        .any(|block| block.heading_level().is_some() && crate::plan::panel::is_heading(&block.text))
        && sections.title.is_some()
    {
        return true;
    }
    if is_called_a_plan {
        return parts > 0 || !tasks.found.is_empty();
    }
    !is_manual && (has_boxes || orders * 3 > tasks.found.len() || parts >= if tasks.found.is_empty() { 3 } else { 2 })
}

/// Notes the checkboxes that stand among the work and were not read as tasks.
fn note_unread_tasks(plan: &mut Plan<'_>, sections: &Sections<'_>, owners: &Owners, settings: &[Setting]) {
    let is_unread = |&index: &usize| {
        let block = &sections.blocks[index];
        let is_listed_with_tasks = || {
            block.parent.is_some_and(|parent| owners.phase[parent].is_some())
                && super::ids::split_id(block.text).is_some()
        };
        let looks_like_a_task = block.checkbox().is_some() || block.is_item() && is_listed_with_tasks();
        looks_like_a_task
            && matches!(settings[index].role, Role::Instruction | Role::Other)
            && std::iter::once(index).chain(sections.ancestors(index)).all(|at| owners.task[at].is_none())
    };
    let unread: Vec<usize> = (0..sections.blocks.len()).filter(is_unread).collect();
    for group in unread.chunk_by(|&a, &b| sections.blocks[a].parent == sections.blocks[b].parent) {
        let message = format!(
            "{} here may be meant as work, but the plan's tasks are written another way, so the review does not count \
             {}.",
            count(group.len(), "list item"),
            if group.len() == 1 { "it" } else { "them" }
        );
        let advice = "If this is work to do, write it as the other tasks are written, with an id.";
        plan.flaws.push(Flaw::new(FlawKind::UnreadTasks, sections.blocks[group[0]].text.span(), message, advice));
    }
}
