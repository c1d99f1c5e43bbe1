//! Tells plans from other Markdown.

use super::find::{Finder, Tasks};
use super::ways::TasksFrom;
use crate::plan::Role;
use crate::text::{paths_in, starts_with_a_verb};

/// Whether a file whose tasks are not marked beyond doubt is a plan all the same, by its title, sections or lists.
pub(super) fn is_a_plan(finder: &Finder<'_, '_>, tasks: &Tasks<'_>) -> bool {
    let sections = finder.sections;
    let captions =
        || (0..sections.blocks.len()).filter(|&at| Some(at) != sections.title).filter_map(|at| sections.caption(at));
    let has = |role| captions().any(|caption| caption.role == Some(role));
    let kinds_of_section = [Role::Goal, Role::Instruction, Role::Risk, Role::Criterion, Role::Test];
    let parts = kinds_of_section.into_iter().filter(|&role| has(role)).count();
    let is_a_review = finder.headings_and_title().any(|block| crate::plan::panel::is_heading(&block.text));
    if is_a_review && sections.title.is_some() {
        return true;
    }
    let title = finder.title();
    if title.is_some_and(|title| title.name.matches(&["tasks", "todo", "roadmap"]) || title.name.says_plan()) {
        let names_files = || sections.blocks.iter().any(|block| paths_in(&block.text).next().is_some());
        return parts > 0
            || !tasks.found.is_empty()
            || (title.is_some_and(|title| title.name.matches(&["^plan"])) && names_files());
    }
    let is_a_manual = captions().any(|caption| {
        caption.name.matches(&["=installation", "=install", "=usage", "=license", "=contributing", "=unreleased"])
    });
    if is_a_manual || title.is_some_and(|title| title.name.matches(&["=changelog", "=change log", "release notes"])) {
        return false;
    }
    if tasks.from == TasksFrom::Sections || tasks.found.is_empty() {
        let has_a_plan_section =
            finder.headings().filter_map(|(at, _)| sections.caption(at)).any(|c| c.name.says_plan());
        let is_checked = has(Role::Test) || has(Role::Criterion);
        let says_why_and_how_to_check = is_checked && has(Role::Goal) && tasks.found.len() > 1;
        let says_what_and_how_to_check = is_checked && has(Role::Instruction);
        return parts >= 3
            || says_what_and_how_to_check
            || (has_a_plan_section && is_checked && tasks.found.len() > 1)
            || says_why_and_how_to_check;
    }
    let has_boxes = tasks.found.iter().any(|task| sections.blocks[task.block].checkbox().is_some());
    let orders = tasks.found.iter().filter(|task| starts_with_a_verb(&task.title) || !task.title.is_ascii()).count();
    has_boxes || orders * 3 > tasks.found.len() || parts >= 2
}
