//! Finds the tasks of a Markdown plan. The ways of writing them are tried in order, and the first that applies wins.

use rustc_hash::FxHashSet;

use super::sections::{Caption, Sections, Setting};
use crate::plan::formats::ids::{self, Numbered, PIECE_WORDS, STEP_WORDS, TASK_WORDS};
use crate::plan::{Format, Role};
use crate::source::Text;
use crate::syntax::markdown::{Block, BlockKind};
use crate::text::{paths_in, starts_with_a_verb};

#[derive(Debug, Clone, Copy)]
pub(super) struct Found<'a> {
    pub block: usize,
    pub id: Option<Text<'a>>,
    pub title: Text<'a>,
}

#[derive(Debug, Default)]
pub(super) struct Tasks<'a> {
    pub found: Vec<Found<'a>>,
    pub format: Option<Format>,
    /// Whether they are marked as tasks beyond doubt, so that the file is a plan whatever else it holds.
    pub are_marked: bool,
    /// Whether their ids are only the numbers of a list, which may start again at any point.
    pub are_list_numbers: bool,
}

pub(super) fn find<'a>(sections: &Sections<'a>) -> Tasks<'a> {
    let finder = Finder { sections, settings: sections.settings(|_| false) };
    let marked = |found: Vec<Found<'a>>, format| Tasks {
        found,
        format: Some(format),
        are_marked: true,
        are_list_numbers: false,
    };
    let unmarked = |found: Vec<Found<'a>>| Tasks { found, format: Some(Format::Markdown), ..Tasks::default() };
    let listed = |found: Vec<Found<'a>>| Tasks { are_list_numbers: true, ..unmarked(found) };
    let ways: &[&dyn Fn() -> Tasks<'a>] = &[
        &|| marked(finder.spec_kit_lines(), Format::SpecKit),
        &|| finder.numbered_checkboxes().map_or_else(Tasks::default, |(found, format)| marked(found, format)),
        &|| marked(finder.worded_headings(TASK_WORDS), Format::Markdown),
        &|| marked(finder.worded_headings(STEP_WORDS), Format::Markdown),
        &|| marked(finder.coded_headings(|around| around.is_work), Format::Markdown),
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

/// What a table's columns hold, by position.
pub(super) fn columns(block: &Block<'_>) -> Vec<Caption> {
    cells(block).iter().map(|cell| Caption::new(if cell.trim() == "#" { "id" } else { cell })).collect()
}

pub(super) fn cells<'b, 'a>(block: &'b Block<'a>) -> &'b [Text<'a>] {
    match &block.kind {
        BlockKind::Row { cells, .. } => cells,
        _ => &[],
    }
}

fn is_an_addendum(title: &str) -> bool {
    title.starts_with('(') || Caption::new(title).role.is_some_and(Role::is_check)
}

fn with_id<'a>(block: usize, numbered: Numbered<'a>) -> Found<'a> {
    Found { block, id: Some(numbered.id), title: numbered.rest }
}

/// A line as a task, with its id if it starts with one that is clearly set apart.
fn line<'a>(block: usize, text: Text<'a>) -> Found<'a> {
    let is_long_code = |id: &str| ids::is_code(id) && id.bytes().filter(u8::is_ascii_digit).count() >= 3;
    let coded = ids::split_id(text).filter(|line| line.is_set_apart || line.id.contains('.') || is_long_code(&line.id));
    let piece = || ids::split_worded_id(text, PIECE_WORDS).filter(|line| line.is_set_apart && text.starts_with("**"));
    let numbered =
        coded.or_else(|| ids::split_worded_id(text, TASK_WORDS)).or_else(piece).filter(|line| !line.rest.is_empty());
    numbered.map_or(Found { block, id: None, title: text }, |numbered| with_id(block, numbered))
}

struct Finder<'s, 'a> {
    sections: &'s Sections<'a>,
    settings: Vec<Setting>,
}

impl<'s, 'a> Finder<'s, 'a> {
    /// The blocks outside logs and earlier reviews.
    fn blocks(&self) -> impl Iterator<Item = (usize, &'s Block<'a>)> + Clone {
        self.sections.blocks.iter().enumerate().filter(|&(index, _)| !self.settings[index].is_record)
    }

    fn headings(&self) -> impl Iterator<Item = (usize, &'s Block<'a>)> + Clone {
        self.blocks().filter(|&(index, block)| block.heading_level().is_some() && Some(index) != self.sections.title)
    }

    fn boxes(&self) -> impl Iterator<Item = (usize, &'s Block<'a>)> + Clone {
        self.blocks().filter(|(_, block)| block.checkbox().is_some())
    }

    /// The setting that the block at `index` stands in, whatever its own words suggest.
    fn around(&self, index: usize) -> Setting {
        match self.sections.labels[index] {
            Some(_) => self.sections.blocks[index].parent.map_or_else(Setting::default, |parent| self.settings[parent]),
            None => self.settings[index],
        }
    }

    fn is_called_a_plan(&self) -> bool {
        let title = self.sections.title.and_then(|title| self.sections.caption(title));
        title.is_some_and(|title| title.is_work || title.name.matches(&["plan", "计划", "計画", "계획"]))
    }

    fn spec_kit_lines(&self) -> Vec<Found<'a>> {
        let with_t_id = |index: usize, text: Text<'a>| {
            // Labels sometimes come first: `[P] T004 …`
            let after_labels = text.as_str().trim_start_matches("[P] ");
            ids::split_id(text.part(after_labels))
                .filter(|line| ids::is_spec_kit_id(&line.id))
                .map(|line| with_id(index, line))
        };
        let mut boxes: Vec<_> = self.boxes().filter_map(|(index, block)| with_t_id(index, block.text)).collect();
        // A closing checklist cites tasks by their ids, and defines none.
        let mut seen = FxHashSet::default();
        boxes.retain(|task| {
            let first_id = task.id.and_then(|id| id.as_str().split('-').next());
            seen.insert(first_id)
                || !self.settings[task.block]
                    .named_by
                    .and_then(|at| self.sections.caption(at))
                    .is_some_and(|caption| caption.name.matches(&["checklist*"]))
        });
        let headings = || self.headings().filter_map(|(index, block)| with_t_id(index, block.text)).collect::<Vec<_>>();
        let rows = || {
            self.table_rows()
                .into_iter()
                .filter(|row| row.id.is_some_and(|id| ids::is_spec_kit_id(&id)))
                .collect::<Vec<_>>()
        };
        let bullets = || {
            let items = self.blocks().filter(|&(index, block)| block.is_item() && self.settings[index].is_work);
            items.filter_map(|(index, block)| with_t_id(index, block.text)).collect()
        };
        let others: [&dyn Fn() -> Vec<Found<'a>>; 3] = [&headings, &rows, &bullets];
        if boxes.is_empty() {
            others.iter().map(|way| way()).find(|found| !found.is_empty()).unwrap_or_default()
        } else {
            boxes
        }
    }

    /// Kiro's and OpenSpec's `- [ ] 2.1 text`.
    fn numbered_checkboxes(&self) -> Option<(Vec<Found<'a>>, Format)> {
        let numbered = |(index, block): (usize, &Block<'a>)| {
            let found = line(index, block.text);
            found.id.is_some_and(|id| ids::is_number(&id)).then_some(found)
        };
        let found: Vec<Found<'a>> = self.boxes().filter_map(numbered).collect();
        let is_dotted = found.iter().any(|task| task.id.is_some_and(|id| id.contains('.')));
        let outer_boxes = self.boxes().filter(|(_, block)| !block.is_in_item).count();
        // Under `Task N` headings, boxes numbered 1, 2, 3 are that task's steps; beside them, a tracker.
        if found.len() * 3 < outer_boxes.max(1) || !is_dotted && !self.worded_headings(TASK_WORDS).is_empty() {
            return None;
        }
        let links_requirements = self.sections.labels.iter().flatten().any(|label| {
            label.caption.name.matches(&["=requirements", "=requirement", "=需求", "=要件"])
                && label.rest.starts_with(|c: char| c.is_ascii_digit())
        });
        let title = self.sections.title.and_then(|title| self.sections.caption(title));
        let has_whole_numbers = found.iter().any(|task| task.id.is_some_and(|id| !id.contains('.')));
        if links_requirements
            || has_whole_numbers && title.is_some_and(|title| title.name.matches(&["=implementation_plan"]))
        {
            return Some((found, Format::Kiro));
        }
        let has_numbered_groups =
            self.headings().any(|(_, block)| ids::split_id(block.text).is_some_and(|line| ids::is_number(&line.id)));
        if has_numbered_groups || title.is_none_or(|title| title.name.matches(&["tasks"])) {
            // OpenSpec tracks every box, numbered or not.
            return Some((self.boxes().map(|(index, block)| line(index, block.text)).collect(), Format::OpenSpec));
        }
        Some((found, Format::Markdown))
    }

    /// `### Task 3: text` or `### Step 3: text`, the latter with its numbered subheadings.
    fn worded_headings(&self, words: &[&str]) -> Vec<Found<'a>> {
        let mut found: Vec<Found<'a>> = Vec::new();
        let is_found = |found: &[Found<'_>], at: usize| found.binary_search_by_key(&at, |task| task.block).is_ok();
        let mut seen = FxHashSet::default();
        for (index, block) in self.headings() {
            let is_substep = words == STEP_WORDS && block.parent.is_some_and(|parent| is_found(&found, parent));
            let substep = || ids::split_id(block.text).filter(|line| is_substep && line.id.contains('.'));
            // The steps of a test or a rollback are not the work.
            let counts = words == TASK_WORDS || is_substep || self.settings[index].is_work;
            found.extend(
                ids::split_worded_id(block.text, words)
                    .filter(|_| counts)
                    .or_else(substep)
                    // `Task 1 verification` says more about a task that is already there.
                    .filter(|line| seen.insert(line.id.as_str()) || line.is_set_apart || !is_an_addendum(&line.rest))
                    .map(|line| with_id(index, line)),
            );
        }
        found
    }

    /// `### AUTH-001: text`, outside the sections whose risks and requirements have ids too.
    fn coded_headings(&self, counts: fn(Setting) -> bool) -> Vec<Found<'a>> {
        let coded = |(index, block): (usize, &Block<'a>)| {
            let line = ids::split_id(block.text)
                .filter(|line| ids::is_code(&line.id) && (line.is_set_apart || block.text.starts_with('[')))?;
            (counts(self.around(index)) || line.id.starts_with("TASK") || line.id.starts_with("US-"))
                .then(|| with_id(index, line))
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
            (is_bold_line || block.heading_level().is_some()).then(|| with_id(index, line))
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
            let headings = self.headings().map(|(index, block)| line(index, block.text));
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
            .map(|(index, block)| line(index, block.text))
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
        self.boxes().filter(counts).map(|(index, block)| line(index, block.text)).collect()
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
                .map(|line| with_id(index, line))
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

    /// The rows of tables that have a column of tasks.
    fn table_rows(&self) -> Vec<Found<'a>> {
        let mut found = Vec::new();
        let mut layout = None;
        for (index, block) in self.blocks() {
            let BlockKind::Row { cells, header } = &block.kind else { continue };
            if *header == index {
                let columns = columns(block);
                let column = |patterns: &[&str]| columns.iter().position(|column| column.name.matches(patterns));
                let named = column(&[
                    "=task",
                    "=tasks",
                    "=milestone",
                    "=step",
                    "=story",
                    "=work_item",
                    "=task_name",
                    "=任务",
                    "=タスク",
                ]);
                let described = column(&["=title", "=description", "task_description", "=name", "=summary"]);
                let id = column(&["=id", "task_id", "=no", "=number"]).or(named.filter(|_| described.is_some()));
                let title = named
                    .filter(|&named| Some(named) != id)
                    .or(described.filter(|_| named.is_some() || id.is_some() && self.settings[index].is_work));
                let is_other_matter =
                    matches!(self.settings[index].role, Role::Risk | Role::Future | Role::History | Role::Decision);
                layout = title.filter(|_| !is_other_matter).map(|title| (id, title));
            } else if let Some((id, title)) = layout {
                let id = id.and_then(|id| cells.get(id)).and_then(|&cell| ids::split_id(cell)).map(|line| line.id);
                found.extend(cells.get(title).filter(|title| !title.is_empty()).map(|&title| Found {
                    block: index,
                    id,
                    title,
                }));
            }
        }
        found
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
                    && self
                        .sections
                        .title
                        .and_then(|at| self.sections.caption(at))
                        .is_some_and(|title| title.name.matches(&["tasks", "todo"]))
            };
            block.is_item() && !block.is_in_item && (self.settings[index].is_work || is_titled())
        };
        self.blocks().filter(is_in_task_list).map(|(index, block)| line(index, block.text)).collect()
    }
}
