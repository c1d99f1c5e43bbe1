//! Free-form Markdown. The ways of writing tasks are tried in order, and the first that applies wins.

use super::{Profile, Shape};
use crate::plan::formats::ids::{self, PIECE_WORDS, STEP_WORDS, TASK_WORDS};
use crate::plan::formats::markdown::find::{Finder, Found, Tasks};
use crate::plan::formats::markdown::sections::Setting;
use crate::plan::{Expectations, Role};
use crate::syntax::markdown::BlockKind;
use crate::text::{paths_in, starts_with_a_verb};

pub(super) static PROFILE: Profile = Profile {
    title: "Markdown",
    expects: Expectations { goal: true, ..Expectations::LINES },
    shape: Shape::Markdown(tasks),
};

fn tasks<'a>(finder: &Finder<'_, 'a>) -> Tasks<'a> {
    Tasks::marked(finder.numbered_checkboxes().to_vec())
        .or_else(|| Tasks::marked(finder.worded_headings(TASK_WORDS)))
        .or_else(|| Tasks::marked(finder.step_headings()))
        .or_else(|| Tasks::marked(finder.coded_headings(|around| around.is_work)))
        .or_else(|| Tasks { are_marked: finder.has_work_checkbox(), ..Tasks::unmarked(finder.checkboxes()) })
        .or_else(|| Tasks::unmarked(finder.numbered_pieces()))
        .or_else(|| Tasks::listed(finder.numbered_work()))
        .or_else(|| Tasks::unmarked(finder.table_rows()))
        .or_else(|| Tasks::unmarked(finder.phase_headings()))
        .or_else(|| Tasks::unmarked(finder.coded_headings(|around| around.role == Role::Other)))
        .or_else(|| Tasks::listed(finder.named_subsections()))
        .or_else(|| Tasks::unmarked(finder.plain_bullets()))
        .or_else(|| Tasks::listed(finder.numbered_items_of_a_plan()))
        .or_else(|| Tasks::unmarked(finder.progress_boxes()))
}

impl<'a> Finder<'_, 'a> {
    /// `### AUTH-001: text`. Risks and requirements have such ids too, so it matters where the heading stands.
    fn coded_headings(&self, is_right_place: fn(Setting) -> bool) -> Vec<Found<'a>> {
        let mut found = Vec::new();
        for (index, block) in self.headings() {
            let Some(line) = ids::split_id(block.text).filter(|line| ids::is_code(&line.id)) else { continue };
            let stands_out = line.is_set_apart || block.text.starts_with('[');
            let is_called_work = line.id.starts_with("TASK") || line.id.starts_with("US-");
            if stands_out && (is_called_work || is_right_place(self.around(index))) {
                found.push(Found::with_id(index, line));
            }
        }
        found
    }

    /// `## Fix 1: text` and the like, or bold lines that stand in for such headings.
    fn numbered_pieces(&self) -> Vec<Found<'a>> {
        let mut found = Vec::new();
        for (index, block) in self.blocks() {
            let is_bold_line = matches!(block.kind, BlockKind::Paragraph) && block.text.starts_with("**");
            let is_a_heading = !block.is_in_item && (is_bold_line || block.heading_level().is_some());
            let around = self.around(index);
            let may_be_work = around.is_work || around.role == Role::Other;
            if !is_a_heading || !may_be_work || self.names_a_phase(index) {
                continue;
            }
            let words = [PIECE_WORDS, TASK_WORDS, STEP_WORDS];
            let mut line = words.iter().find_map(|words| ids::split_worded_id(block.text, words));
            // Among the work, `**1. text**` needs no word before its number.
            if line.is_none() && is_bold_line && around.is_work {
                line = ids::split_id(block.text).filter(|line| ids::is_number(&line.id));
            }
            if let Some(line) = line.filter(|line| line.is_set_apart) {
                found.push(Found::with_id(index, line));
            }
        }
        found
    }

    /// Headings that are a file's name, numbered orders, or else whatever is directly under a work heading.
    fn named_subsections(&self) -> Vec<Found<'a>> {
        let kinds = [Self::is_a_file_heading, Self::is_a_numbered_order, Self::is_directly_under_work];
        for is_of_kind in kinds {
            let headings = self.headings().map(|(index, block)| Found::line(index, block.text));
            let found: Vec<Found<'a>> = headings.filter(|heading| is_of_kind(self, heading)).collect();
            // One such heading alone is a chance, and no way of listing tasks.
            if found.len() > 1 {
                return found;
            }
        }
        Vec::new()
    }

    fn is_a_file_heading(&self, heading: &Found<'_>) -> bool {
        let around = self.around(heading.block);
        (around.is_work || around.role == Role::Files) && paths_in(&heading.title).next().is_some()
    }

    fn is_a_numbered_order(&self, heading: &Found<'_>) -> bool {
        let may_be_work = matches!(self.around(heading.block).role, Role::Other | Role::Files);
        may_be_work && heading.id.is_some() && starts_with_a_verb(&heading.title)
    }

    fn is_directly_under_work(&self, heading: &Found<'_>) -> bool {
        let around = self.around(heading.block);
        let is_directly_under = around.named_by == self.sections.blocks[heading.block].parent;
        around.is_work && is_directly_under && self.settings[heading.block].is_work
    }

    /// Some plans keep their only list of work under "Progress".
    fn progress_boxes(&self) -> Vec<Found<'a>> {
        let boxes = self.boxes().filter(|&(index, _)| self.around(index).role == Role::History);
        boxes.map(|(index, block)| Found::line(index, block.text)).collect()
    }

    fn has_work_checkbox(&self) -> bool {
        self.boxes().any(|(index, _)| self.settings[index].is_work)
    }

    /// The boxes in the work sections; or, if the work is not listed any other way, those in no particular section.
    fn checkboxes(&self) -> Vec<Found<'a>> {
        let has_no_other_work = !self.has_work_checkbox() && self.numbered_work().is_empty();
        let mut found = Vec::new();
        for (index, block) in self.boxes() {
            let around = self.around(index);
            let is_in_no_particular_section = matches!(around.role, Role::Other | Role::Checklist | Role::Goal);
            if around.is_work || (has_no_other_work && is_in_no_particular_section) {
                found.push(Found::line(index, block.text));
            }
        }
        found
    }

    /// Numbered items in the work sections, or the numbered subsections that hold them: whichever are more.
    fn numbered_work(&self) -> Vec<Found<'a>> {
        let subsections = self.numbered_subsections();
        let items = self.numbered_items(|around| around.is_work);
        let is_a_subsection = |block: usize| subsections.binary_search_by_key(&block, |task| task.block).is_ok();
        let loose_items = items.iter().filter(|item| !self.sections.ancestors(item.block).any(is_a_subsection)).count();
        if loose_items > subsections.len() { items } else { subsections }
    }

    fn numbered_subsections(&self) -> Vec<Found<'a>> {
        let mut found = Vec::new();
        for (index, block) in self.headings() {
            let Some(parent) = block.parent.filter(|&parent| self.settings[parent].is_work) else { continue };
            // Under a numbered section, the subsections have dotted numbers.
            let has_numbered_parent = ids::split_id(self.sections.blocks[parent].text).is_some();
            if has_numbered_parent && !block.text.contains('.') {
                continue;
            }
            if let Some(line) = ids::split_id(block.text).filter(|line| ids::is_number(&line.id)) {
                found.push(Found::with_id(index, line));
            }
        }
        found
    }

    /// In a document whose title calls it a plan, a numbered list needs no heading to be the work.
    fn numbered_items_of_a_plan(&self) -> Vec<Found<'a>> {
        let is_called_a_plan =
            self.title().is_some_and(|title| title.is_work || title.name.matches(&["plan", "计划", "計画", "계획"]));
        if is_called_a_plan { self.numbered_items(|around| around.role == Role::Other) } else { Vec::new() }
    }

    fn numbered_items(&self, is_right_place: fn(Setting) -> bool) -> Vec<Found<'a>> {
        let mut found = Vec::new();
        for (index, block) in self.blocks() {
            if let Some(number) = block.list_number()
                && !block.is_in_item
                && is_right_place(self.around(index))
            {
                found.push(Found { block: index, id: Some(number), title: block.text });
            }
        }
        found
    }

    fn phase_headings(&self) -> Vec<Found<'a>> {
        let phases = self.headings().filter(|&(index, _)| self.settings[index].is_work && self.names_a_phase(index));
        phases.map(|(index, block)| Found { block: index, id: None, title: block.text }).collect()
    }

    fn names_a_phase(&self, index: usize) -> bool {
        self.sections.caption(index).is_some_and(|caption| caption.name.phase_label().is_some())
    }

    fn plain_bullets(&self) -> Vec<Found<'a>> {
        let is_called_a_task_list = self.title().is_some_and(|title| title.name.matches(&["tasks", "todo"]));
        let mut found = Vec::new();
        for (index, block) in self.blocks().filter(|(_, block)| block.is_item() && !block.is_in_item) {
            let setting = self.settings[index];
            if setting.is_work || (is_called_a_task_list && setting.role == Role::Other) {
                found.push(Found::line(index, block.text));
            }
        }
        found
    }
}
