//! Finds the tasks of a Markdown plan, by asking each format in turn. What several formats look for is here.

use std::cell::OnceCell;

use rustc_hash::FxHashSet;

use super::sections::{Caption, Sections, Setting};
use crate::plan::formats::ids::{self, Numbered, PIECE_WORDS, STEP_WORDS, TASK_WORDS};
use crate::plan::formats::profiles::Shape;
use crate::plan::{Format, Role};
use crate::source::Text;
use crate::syntax::markdown::{Block, BlockKind};

#[derive(Debug, Clone, Copy)]
pub(crate) struct Found<'a> {
    pub block: usize,
    pub id: Option<Text<'a>>,
    pub title: Text<'a>,
}

#[derive(Debug, Default)]
pub(crate) struct Tasks<'a> {
    pub found: Vec<Found<'a>>,
    /// Whether they are marked as tasks beyond doubt, so that the file is a plan whatever else it holds.
    pub are_marked: bool,
    /// Whether their ids are only the numbers of a list, which may start again at any point.
    pub are_list_numbers: bool,
}

impl<'a> Found<'a> {
    pub fn with_id(block: usize, numbered: Numbered<'a>) -> Self {
        Self { block, id: Some(numbered.id), title: numbered.rest }
    }

    /// A line as a task, with its id if it starts with one that is clearly set apart.
    pub fn line(block: usize, text: Text<'a>) -> Self {
        let is_long_code = |id: &str| ids::is_code(id) && id.bytes().filter(u8::is_ascii_digit).count() >= 3;
        let coded =
            ids::split_id(text).filter(|line| line.is_set_apart || line.id.contains('.') || is_long_code(&line.id));
        let piece =
            || ids::split_worded_id(text, PIECE_WORDS).filter(|line| line.is_set_apart && text.starts_with("**"));
        let numbered = coded
            .or_else(|| ids::split_worded_id(text, TASK_WORDS))
            .or_else(piece)
            .filter(|line| !line.rest.is_empty());
        numbered.map_or(Self { block, id: None, title: text }, |numbered| Self::with_id(block, numbered))
    }
}

impl<'a> Tasks<'a> {
    /// Tasks that are marked as such beyond doubt.
    pub fn marked(found: Vec<Found<'a>>) -> Self {
        Self { found, are_marked: true, are_list_numbers: false }
    }

    /// What is taken for tasks, if the rest of the file shows it to be a plan.
    pub fn unmarked(found: Vec<Found<'a>>) -> Self {
        Self { found, are_marked: false, are_list_numbers: false }
    }

    /// The same, where the ids are only the numbers of a list.
    pub fn listed(found: Vec<Found<'a>>) -> Self {
        Self { found, are_marked: false, are_list_numbers: true }
    }

    /// What a profile answers for a file that is not in its format.
    pub fn none() -> Self {
        Self::default()
    }

    /// These tasks or, if there are none, those of the next way of writing them.
    pub fn or_else(self, next: impl FnOnce() -> Self) -> Self {
        if self.found.is_empty() { next() } else { self }
    }
}

/// The first format that finds tasks in the file, and those tasks. A `chosen` format is asked before the others.
pub(super) fn find<'a>(sections: &Sections<'a>, chosen: Option<Format>) -> (Format, Tasks<'a>) {
    let finder = Finder { sections, settings: sections.settings(|_| false), numbered_checkboxes: OnceCell::new() };
    let tasks_as = |&format: &Format| match format.profile().shape {
        Shape::Markdown(tasks) => Some((format, tasks(&finder))).filter(|(_, tasks)| !tasks.found.is_empty()),
        Shape::Tree(_) => None,
    };
    chosen.iter().chain(Format::ALL).find_map(tasks_as).unwrap_or((Format::Markdown, Tasks::default()))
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

pub(crate) struct Finder<'s, 'a> {
    pub sections: &'s Sections<'a>,
    pub settings: Vec<Setting>,
    numbered_checkboxes: OnceCell<Vec<Found<'a>>>,
}

impl<'s, 'a> Finder<'s, 'a> {
    /// The blocks outside logs and earlier reviews.
    pub fn blocks(&self) -> impl Iterator<Item = (usize, &'s Block<'a>)> + Clone {
        self.sections.blocks.iter().enumerate().filter(|&(index, _)| !self.settings[index].is_record)
    }

    pub fn headings(&self) -> impl Iterator<Item = (usize, &'s Block<'a>)> + Clone {
        self.blocks().filter(|&(index, block)| block.heading_level().is_some() && Some(index) != self.sections.title)
    }

    pub fn boxes(&self) -> impl Iterator<Item = (usize, &'s Block<'a>)> + Clone {
        self.blocks().filter(|(_, block)| block.checkbox().is_some())
    }

    /// The setting that the block at `index` stands in, whatever its own words suggest.
    pub fn around(&self, index: usize) -> Setting {
        match self.sections.labels[index] {
            Some(_) => self.sections.blocks[index].parent.map_or_else(Setting::default, |parent| self.settings[parent]),
            None => self.settings[index],
        }
    }

    pub fn title(&self) -> Option<&'s Caption> {
        self.sections.title.and_then(|title| self.sections.caption(title))
    }

    /// `- [ ] 2.1 text`, if the file lists its tasks so.
    pub fn numbered_checkboxes(&self) -> &[Found<'a>] {
        self.numbered_checkboxes.get_or_init(|| self.find_numbered_checkboxes())
    }

    fn find_numbered_checkboxes(&self) -> Vec<Found<'a>> {
        let numbered = |(index, block): (usize, &Block<'a>)| {
            let found = Found::line(index, block.text);
            found.id.is_some_and(|id| ids::is_number(&id)).then_some(found)
        };
        let found: Vec<Found<'a>> = self.boxes().filter_map(numbered).collect();
        let is_dotted = found.iter().any(|task| task.id.is_some_and(|id| id.contains('.')));
        let outer_boxes = self.boxes().filter(|(_, block)| !block.is_in_item).count();
        // Under `Task N` headings, boxes numbered 1, 2, 3 are that task's steps; beside them, a tracker.
        let are_the_tasks =
            found.len() * 3 >= outer_boxes.max(1) && (is_dotted || self.worded_headings(TASK_WORDS).is_empty());
        if are_the_tasks { found } else { Vec::new() }
    }

    /// `### Task 3: text`, where `words` holds `task`.
    pub fn worded_headings(&self, words: &[&str]) -> Vec<Found<'a>> {
        self.numbered_headings(|_, block, _| ids::split_worded_id(block.text, words))
    }

    /// `### Step 3: text`, with its numbered subheadings.
    pub fn step_headings(&self) -> Vec<Found<'a>> {
        self.numbered_headings(|index, block, is_substep| {
            let step = ids::split_worded_id(block.text, STEP_WORDS);
            if is_substep {
                return step.or_else(|| ids::split_id(block.text).filter(|line| line.id.contains('.')));
            }
            // The steps of a test or a rollback are not the work.
            if self.settings[index].is_work { step } else { None }
        })
    }

    /// The headings in which `split` finds an id. It is also told whether the heading stands under one of those.
    fn numbered_headings(&self, split: impl Fn(usize, &Block<'a>, bool) -> Option<Numbered<'a>>) -> Vec<Found<'a>> {
        let mut found: Vec<Found<'a>> = Vec::new();
        let mut seen = FxHashSet::default();
        for (index, block) in self.headings() {
            let is_found = |at: usize| found.binary_search_by_key(&at, |task| task.block).is_ok();
            let line = split(index, block, block.parent.is_some_and(is_found));
            let Some(line) = line else { continue };
            // `Task 1 verification` says more about a task that is already there.
            let is_new = seen.insert(line.id.as_str());
            if is_new || line.is_set_apart || !is_an_addendum(&line.rest) {
                found.push(Found::with_id(index, line));
            }
        }
        found
    }

    /// The rows of tables that have a column of tasks.
    pub fn table_rows(&self) -> Vec<Found<'a>> {
        let mut found = Vec::new();
        let mut layout = None;
        for (index, block) in self.blocks() {
            let BlockKind::Row { cells, header } = &block.kind else { continue };
            if *header == index {
                layout = task_columns(block, self.settings[index]);
            } else if let Some(TaskColumns { id, title }) = layout
                && let Some(&title) = cells.get(title).filter(|title| !title.is_empty())
            {
                let id = id.and_then(|id| cells.get(id)).and_then(|&cell| ids::split_id(cell)).map(|line| line.id);
                found.push(Found { block: index, id, title });
            }
        }
        found
    }
}

#[derive(Debug, Clone, Copy)]
struct TaskColumns {
    id: Option<usize>,
    title: usize,
}

/// Where a table with this header keeps its tasks, if it lists any.
fn task_columns(header: &Block<'_>, setting: Setting) -> Option<TaskColumns> {
    const TASK: &[&str] =
        &["=task", "=tasks", "=milestone", "=step", "=story", "=work item", "=task name", "=任务", "=タスク"];
    if matches!(setting.role, Role::Risk | Role::Future | Role::History | Role::Decision) {
        return None;
    }
    let columns = columns(header);
    let column = |names: &[&str]| columns.iter().position(|column| column.name.matches(names));
    let id = column(&["=id", "task id", "=no", "=number"]);
    let description = column(&["=title", "=description", "task description", "=name", "=summary"]);
    match (id, column(TASK), description) {
        // With a description beside it, a column called "Task" holds the ids.
        (None, Some(task), Some(title)) => Some(TaskColumns { id: Some(task), title }),
        (id, Some(title), _) => Some(TaskColumns { id, title }),
        (Some(_), None, Some(title)) if setting.is_work => Some(TaskColumns { id, title }),
        _ => None,
    }
}
