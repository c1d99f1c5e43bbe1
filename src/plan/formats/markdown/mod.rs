//! The one reader for Markdown plans, whatever their format.

mod choosing;
mod content;
mod doubt;
pub(super) mod find;
mod front_matter;
mod numbers;
mod recognise;
pub(super) mod sections;
mod specs;
mod tasks;
mod waves;
mod ways;
mod weighing;

use self::choosing::Chosen;
use self::find::Finder;
use self::front_matter::Fields;
use self::sections::{Sections, Setting};
use self::tasks::Owners;
pub use self::ways::TasksFrom;
pub(super) use self::ways::{only_numbered_checkboxes, split_tasks_in_code};
use super::{Choice, references};
use crate::error::Error;
use crate::limits::MAX_TASKS;
use crate::plan::{Expectations, Plan, Role};
use crate::syntax::markdown::Outline;
use crate::syntax::{Flaw, FlawKind};
use crate::text::{count, length, shorten, without_markup};

/// Whether the file has tasks that are marked beyond doubt, so that any JSON in it is only a sample.
pub(super) fn has_marked_tasks<'a>(outline: &'a Outline<'a>) -> bool {
    let sections = Sections::new(outline);
    let finder = Finder::new(&sections);
    let chosen = choosing::choose(&finder, Choice::default());
    // Front matter with a list of tasks, and little else, is a YAML plan.
    let is_only_data = chosen.tasks.from == TasksFrom::FrontMatter && !finder.has_fields(&["=todos"]);
    chosen.is_beyond_doubt(&finder) && !is_only_data
}

/// Reads the file that holds the tasks, and the companions beside it.
pub(super) fn read<'a>(
    main: &'a Outline<'a>,
    companions: &'a [Outline<'a>],
    choice: Choice,
) -> Result<Plan<'a>, Error> {
    let sections = Sections::new(main);
    let finder = Finder::new(&sections);
    let chosen = choosing::choose(&finder, choice);
    if chosen.tasks.found.len() + companions.len() > MAX_TASKS {
        return Err(Error::too_many_tasks());
    }
    let is_meant_as_a_plan = choice.format.is_some() || !companions.is_empty();
    if !is_meant_as_a_plan && !chosen.is_beyond_doubt(&finder) && !recognise::is_a_plan(&finder, &chosen.tasks) {
        return Err(Error::not_a_plan("This is not a plan: it has no tasks and none of a plan's sections."));
    }

    let mut plan = empty_plan(&finder, &chosen, choice);
    plan.flaws.extend(std::iter::once(main).chain(companions).flat_map(|outline| outline.flaws.clone()));
    let mut reader = content::Reader::new(&mut plan);
    if chosen.tasks.from == TasksFrom::WholeFile {
        reader.read_task_files(std::iter::once(main).chain(companions))?;
        if !companions.is_empty() {
            plan.readings = vec![(TasksFrom::WholeFile, plan.tasks.len())];
            plan.name = Some("Backlog".to_owned());
        }
        return Ok(plan);
    }
    if let Some(fields) = &finder.fields {
        let has_the_tasks = chosen.tasks.from == TasksFrom::FrontMatter;
        front_matter::Reader { plan: reader.plan, mentions: &mut reader.mentions, fields }.read_plan(has_the_tasks);
    }
    let owners = tasks::add(reader.plan, &sections, &chosen.tasks);
    reader.plan.numbered = numbers::find(&sections, &owners);
    let settings = sections.settings(|index| owners.task[index].is_some());
    if !chosen.tasks.are_in_front_matter() {
        note_unread_tasks(reader.plan, &sections, &owners, &settings);
    }
    reader.read(&sections, &owners, &settings);
    let (mentions, requirement_lists) = (reader.mentions, reader.requirement_lists);
    read_companions(&mut plan, companions);
    references::resolve(&mut plan, &mentions, false)?;
    waves::read(&mut plan, main)?;
    if !plan.requirements.is_empty() && !chosen.tasks.are_in_front_matter() {
        let lines: Vec<_> = chosen.tasks.found.iter().map(|task| sections.blocks[task.block].text).collect();
        specs::link(&mut plan, &lines, &requirement_lists)?;
    }
    specs::note_missing_spec(&mut plan, !companions.is_empty());
    Ok(plan)
}

/// Adds the goals, criteria and requirements of the files beside the one with the tasks.
pub(super) fn read_companions<'a>(plan: &mut Plan<'a>, companions: &'a [Outline<'a>]) {
    for outline in companions {
        plan.expects = Expectations { goal: true, self_contained: true, verification: true, ..plan.expects };
        let sections = Sections::new(outline);
        content::Reader::new(plan).read(&sections, &Owners::none(sections.blocks.len()), &sections.settings(|_| false));
        specs::read_requirements(plan, &sections);
    }
}

/// The plan with all that is known of it before its text is read.
fn empty_plan<'a>(finder: &Finder<'_, 'a>, chosen: &Chosen<'a>, choice: Choice) -> Plan<'a> {
    const LONGEST_WITH_MARKUP: usize = 300;
    let (sections, text) = (finder.sections, finder.sections.outline.text);
    let heading = sections.title.map(|title| sections.blocks[title].text);
    let in_front_matter = |keys: &[&str]| finder.fields.as_ref().and_then(|fields: &Fields<'a>| fields.text(keys));
    let has_a_stock_title = finder.title().is_none_or(|title| title.name.matches(&["=introduction", "=overview"]));
    let title = in_front_matter(&["=title", "=name", "=goal"]).filter(|_| has_a_stock_title).or(heading);
    let first_word = text.part(text.as_str().split_whitespace().next().unwrap_or(text.as_str()));
    let format = choice.format.unwrap_or(chosen.format);
    let mut plan = Plan {
        name: title.map(|title| shorten(&without_markup(&shorten(&title, LONGEST_WITH_MARKUP)), length::NAME)),
        head: title.unwrap_or(first_word).span(),
        format,
        expects: format.profile().expects,
        tasks_from: Some(chosen.tasks.from).filter(|_| !chosen.tasks.found.is_empty()),
        readings: chosen.readings.clone(),
        ..Plan::default()
    };
    if let Some((reason, rival)) = &chosen.doubt {
        let (tasks, from) = (count(chosen.tasks.found.len(), "task"), chosen.tasks.from);
        let choosing = match rival {
            Some(rival) => format!("choose the other reading (`--tasks-from {}`)", rival.id()),
            None => "list the work in one way throughout, or choose another reading".to_owned(),
        };
        plan.flaws.push(Flaw::new(
            FlawKind::UnsureReading,
            chosen.tasks.found[0].title.span(),
            format!("This review is of {tasks}, from {from}, but {reason}."),
            format!(
                "If these are the tasks, confirm it (in the command, `--tasks-from {}`). If not, {choosing}.",
                from.id()
            ),
        ));
    }
    // Tasks that are lost with the end of the front matter must not be lost in silence.
    if let Some(front_matter) = &sections.outline.front_matter
        && front_matter.text.contains("todos:")
    {
        plan.flaws.extend(front_matter.tree.flaws.iter().cloned());
        plan.cut_short = front_matter.tree.cut_short;
    }
    plan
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
