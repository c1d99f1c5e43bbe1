//! Free-form Markdown. The ways of writing tasks are tried in order, and the first that applies wins.

use super::{Profile, Shape};
use crate::plan::formats::ids::{self, PIECE_WORDS, STEP_WORDS, TASK_WORDS};
use crate::plan::formats::markdown::find::{Finder, Found, Tasks};
use crate::plan::formats::markdown::sections::Setting;
use crate::plan::{Expectations, Role};
use crate::syntax::markdown::{Block, BlockKind};
use crate::text::{paths_in, starts_with_a_verb};

pub(super) static PROFILE: Profile = Profile {
    title: "Markdown",
    expects: Expectations { goal: true, ..Expectations::LINES },
    shape: Shape::Markdown(tasks),
};

fn tasks<'a>(finder: &Finder<'_, 'a>) -> Tasks<'a> {
    let unmarked = |found: Vec<Found<'a>>| Tasks { found, ..Tasks::default() };
    let listed = |found: Vec<Found<'a>>| Tasks { are_list_numbers: true, ..unmarked(found) };
    let ways: &[&dyn Fn() -> Tasks<'a>] = &[
        &|| Tasks::marked(finder.numbered_checkboxes().to_vec()),
        &|| Tasks::marked(finder.worded_headings(TASK_WORDS)),
        &|| Tasks::marked(finder.worded_headings(STEP_WORDS)),
        &|| Tasks::marked(finder.coded_headings(|around| around.is_work)),
        &|| Tasks { are_marked: finder.has_work_checkbox(), ..unmarked(finder.checkboxes()) },
        &|| unmarked(finder.numbered_pieces()),
        &|| listed(finder.numbered_work()),
        &|| unmarked(finder.table_rows()),
        &|| unmarked(finder.phase_headings()),
        &|| unmarked(finder.coded_headings(|around| around.role == Role::Other)),
        &|| listed(finder.named_subsections()),
        &|| unmarked(finder.plain_bullets()),
        &|| listed(finder.numbered_items(|around| around.role == Role::Other && finder.is_called_a_plan())),
        &|| unmarked(finder.progress_boxes()),
    ];
    ways.iter().map(|way| way()).find(|tasks| !tasks.found.is_empty()).unwrap_or_default()
}

impl<'a> Finder<'_, 'a> {
    fn is_called_a_plan(&self) -> bool {
        self.title().is_some_and(|title| title.is_work || title.name.matches(&["plan", "计划", "計画", "계획"]))
    }

    /// `### AUTH-001: text`, outside the sections whose risks and requirements have ids too.
    fn coded_headings(&self, counts: fn(Setting) -> bool) -> Vec<Found<'a>> {
        let coded = |(index, block): (usize, &Block<'a>)| {
            let line = ids::split_id(block.text)
                .filter(|line| ids::is_code(&line.id) && (line.is_set_apart || block.text.starts_with('[')))?;
            (counts(self.around(index)) || line.id.starts_with("TASK") || line.id.starts_with("US-"))
                .then(|| Found::with_id(index, line))
        };
        self.headings().filter_map(coded).collect()
    }

    /// `## Fix 1: text` and the like, or bold lines that stand in for such headings.
    fn numbered_pieces(&self) -> Vec<Found<'a>> {
        let piece = |(index, block): (usize, &Block<'a>)| {
            let around = self.around(index);
            let is_bold_line = matches!(block.kind, BlockKind::Paragraph) && block.text.starts_with("**");
            let worded =
                [PIECE_WORDS, TASK_WORDS, STEP_WORDS].iter().find_map(|words| ids::split_worded_id(block.text, words));
            let plain =
                || ids::split_id(block.text).filter(|line| is_bold_line && around.is_work && ids::is_number(&line.id));
            let is_placed = around.is_work || around.role == Role::Other;
            let is_phase = self.sections.caption(index).is_some_and(|caption| caption.name.phase_label().is_some());
            let line = worded.or_else(plain).filter(|line| line.is_set_apart && is_placed && !is_phase)?;
            (is_bold_line || block.heading_level().is_some()).then(|| Found::with_id(index, line))
        };
        let is_candidate = |(_, block): &(usize, &Block<'a>)| {
            !block.is_in_item && (block.heading_level().is_some() || block.text.starts_with("**"))
        };
        self.blocks().filter(is_candidate).filter_map(piece).collect()
    }

    /// Headings that are a file's name, numbered orders, or else whatever is directly under a work heading.
    fn named_subsections(&self) -> Vec<Found<'a>> {
        type Wanted<'w> = &'w dyn Fn(Found<'_>, Setting) -> bool;
        let having = |wanted: Wanted<'_>| -> Vec<Found<'a>> {
            let headings = self.headings().map(|(index, block)| Found::line(index, block.text));
            headings.filter(|found| wanted(*found, self.around(found.block))).collect()
        };
        let ways: [Wanted<'_>; 3] = [
            &|found, around| (around.is_work || around.role == Role::Files) && paths_in(&found.title).next().is_some(),
            &|found, around| {
                matches!(around.role, Role::Other | Role::Files)
                    && found.id.is_some()
                    && starts_with_a_verb(&found.title)
            },
            &|found, around| {
                let is_directly_under = around.named_by == self.sections.blocks[found.block].parent;
                around.is_work && is_directly_under && self.settings[found.block].is_work
            },
        ];
        ways.into_iter().map(having).find(|found| found.len() > 1).unwrap_or_default()
    }

    /// Some plans keep their only list of work under "Progress".
    fn progress_boxes(&self) -> Vec<Found<'a>> {
        self.boxes()
            .filter(|&(index, _)| self.around(index).role == Role::History)
            .map(|(index, block)| Found::line(index, block.text))
            .collect()
    }

    fn has_work_checkbox(&self) -> bool {
        self.boxes().any(|(index, _)| self.settings[index].is_work)
    }

    /// The boxes in the work sections; or, if the work is not listed any other way, those in no particular section.
    fn checkboxes(&self) -> Vec<Found<'a>> {
        let is_loose = !self.has_work_checkbox() && self.numbered_work().is_empty();
        let counts = |&(index, _): &(usize, &Block<'a>)| {
            let around = self.around(index);
            around.is_work || is_loose && matches!(around.role, Role::Other | Role::Checklist | Role::Goal)
        };
        self.boxes().filter(counts).map(|(index, block)| Found::line(index, block.text)).collect()
    }

    /// Numbered items in the work sections, or the numbered subsections that hold them.
    fn numbered_work(&self) -> Vec<Found<'a>> {
        let subsection = |(index, block): (usize, &Block<'a>)| {
            let is_in_work = block.parent.is_some_and(|parent| {
                self.settings[parent].is_work
                    && ids::split_id(self.sections.blocks[parent].text).is_none_or(|_| block.text.contains('.'))
            });
            ids::split_id(block.text)
                .filter(|line| is_in_work && ids::is_number(&line.id))
                .map(|line| Found::with_id(index, line))
        };
        let subsections: Vec<_> = self.headings().filter_map(subsection).collect();
        let items = self.numbered_items(|setting| setting.is_work);
        let is_in_subsection = |item: &&Found<'_>| {
            self.sections
                .ancestors(item.block)
                .any(|at| subsections.binary_search_by_key(&at, |task| task.block).is_ok())
        };
        if items.len() - items.iter().filter(is_in_subsection).count() > subsections.len() {
            items
        } else {
            subsections
        }
    }

    fn numbered_items(&self, counts: impl Fn(Setting) -> bool) -> Vec<Found<'a>> {
        let item = |(index, block): (usize, &Block<'a>)| {
            let around = self.around(index);
            let number = block.list_number().filter(|_| !block.is_in_item && counts(around))?;
            Some(Found { block: index, id: Some(number), title: block.text })
        };
        self.blocks().filter_map(item).collect()
    }

    fn phase_headings(&self) -> Vec<Found<'a>> {
        let is_phase = |&(index, _): &(usize, &Block<'a>)| {
            self.settings[index].is_work
                && self.sections.caption(index).is_some_and(|caption| caption.name.phase_label().is_some())
        };
        self.headings()
            .filter(is_phase)
            .map(|(block, heading)| Found { block, id: None, title: heading.text })
            .collect()
    }

    fn plain_bullets(&self) -> Vec<Found<'a>> {
        let is_in_task_list = |&(index, block): &(usize, &Block<'a>)| {
            let is_titled = || {
                self.settings[index].role == Role::Other
                    && self.title().is_some_and(|title| title.name.matches(&["tasks", "todo"]))
            };
            block.is_item() && !block.is_in_item && (self.settings[index].is_work || is_titled())
        };
        self.blocks().filter(is_in_task_list).map(|(index, block)| Found::line(index, block.text)).collect()
    }
}
