//! What the ways of listing tasks and the formats' profiles look at a Markdown file with.

use std::cell::OnceCell;

use super::front_matter::Fields;
use super::sections::{Caption, Sections, Setting};
use super::ways::TasksFrom;
use crate::plan::Role;
use crate::plan::formats::ids::{self, Numbered, PIECE_WORDS, TASK_WORDS};
use crate::source::Text;
use crate::syntax::markdown::{Block, BlockKind, Notation};
use crate::text::{is_english, paths_in, start_of, starts_with_a_verb};

#[derive(Debug, Clone, Copy)]
pub(crate) struct Found<'a> {
    /// The block that states it. It means nothing for a task in the front matter.
    pub block: usize,
    pub id: Option<Text<'a>>,
    pub title: Text<'a>,
}

#[derive(Debug)]
pub(crate) struct Tasks<'a> {
    pub from: TasksFrom,
    pub found: Vec<Found<'a>>,
}

impl<'a> Found<'a> {
    pub fn with_id(block: usize, numbered: Numbered<'a>) -> Self {
        Self { block, id: Some(numbered.id), title: numbered.rest }
    }

    /// A line that is all title.
    pub fn whole(block: usize, title: Text<'a>) -> Self {
        Self { block, id: None, title }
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
        numbered.map_or(Self::whole(block, text), |numbered| Self::with_id(block, numbered))
    }
}

impl Tasks<'_> {
    /// These tasks or, if there are none, those of the next way of writing them.
    pub fn or_else(self, next: impl FnOnce() -> Self) -> Self {
        if self.found.is_empty() { next() } else { self }
    }

    pub fn if_any(self) -> Option<Self> {
        (!self.found.is_empty()).then_some(self)
    }

    pub fn are_in_front_matter(&self) -> bool {
        matches!(self.from, TasksFrom::FrontMatter | TasksFrom::WholeFile)
    }
}

pub(crate) struct Finder<'s, 'a> {
    pub sections: &'s Sections<'a>,
    pub settings: Vec<Setting>,
    pub fields: Option<Fields<'a>>,
    box_lines: OnceCell<Vec<Found<'a>>>,
    /// For each of [`TasksFrom::ALL`].
    found: Vec<OnceCell<Vec<Found<'a>>>>,
}

impl<'s, 'a> Finder<'s, 'a> {
    pub fn new(sections: &'s Sections<'a>) -> Self {
        Self {
            sections,
            settings: sections.settings(|_| false),
            fields: Fields::of(sections.outline),
            box_lines: OnceCell::new(),
            found: vec![OnceCell::new(); TasksFrom::ALL.len()],
        }
    }

    /// What one way of listing tasks finds.
    pub fn found(&self, from: TasksFrom) -> &[Found<'a>] {
        self.found[from as usize].get_or_init(|| (from.way().find)(self))
    }

    pub fn tasks(&self, from: TasksFrom) -> Tasks<'a> {
        Tasks { from, found: self.found(from).to_vec() }
    }

    /// The tasks of the first of `ways` that finds any.
    pub fn first_of(&self, ways: &[TasksFrom]) -> Tasks<'a> {
        let way = ways.iter().find(|&&way| !self.found(way).is_empty());
        way.map_or(Tasks { from: TasksFrom::Sections, found: Vec::new() }, |&way| self.tasks(way))
    }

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

    /// Every checkbox as a task.
    pub fn box_lines(&self) -> &[Found<'a>] {
        self.box_lines.get_or_init(|| self.boxes().map(|(index, block)| Found::line(index, block.text)).collect())
    }

    pub fn headings_and_title(&self) -> impl Iterator<Item = &'s Block<'a>> {
        self.sections.blocks.iter().filter(|block| block.heading_level().is_some())
    }

    /// How many of these headings the file has. Each is written as a phrase.
    pub fn count_headings(&self, names: &[&str]) -> usize {
        let is_a_heading = |&at: &usize| self.sections.blocks[at].heading_level().is_some();
        let captions =
            || (0..self.sections.blocks.len()).filter(is_a_heading).filter_map(|at| self.sections.caption(at));
        names.iter().filter(|&&name| captions().any(|caption| caption.name.matches(&[name]))).count()
    }

    /// Whether the front matter has all of these keys.
    pub fn has_fields(&self, keys: &[&str]) -> bool {
        self.fields.as_ref().is_some_and(|fields| keys.iter().all(|key| fields.has(&[key])))
    }

    pub fn is_rendered(&self) -> bool {
        self.sections.outline.notation == Notation::Rendered
    }

    pub fn is_called_a_plan(&self) -> bool {
        self.title().is_some_and(|title| title.name.says_plan())
    }

    pub fn names_a_phase(&self, index: usize) -> bool {
        self.sections.caption(index).is_some_and(|caption| caption.is_phase)
    }

    /// Whether the block stands, however deep, under a heading such as "Tasks" or "Steps".
    pub fn is_in_a_list_of_tasks(&self, index: usize) -> bool {
        let lists_tasks = |at: usize| self.sections.caption(at).is_some_and(|caption| caption.lists_tasks);
        let mut holders = self.sections.ancestors(index).chain(self.around(index).named_by);
        self.around(index).is_work && holders.any(|at| lists_tasks(at) && Some(at) != self.sections.title)
    }

    /// Whether there is next to nothing but checkboxes under headings, so that each of them is work.
    pub fn is_only_a_checklist(&self) -> bool {
        let is_text = |block: &&Block<'_>| block.heading_level().is_none() && !block.is_in_item;
        let outer_boxes = self.boxes().filter(|(_, block)| !block.is_in_item).count();
        let has_a_task_section = self.count_headings(&["=tasks", "=todo", "=todos", "=steps"]) > 0;
        outer_boxes * 10 >= self.sections.blocks.iter().filter(is_text).count() * 8 && !has_a_task_section
    }

    /// The headings or bullets that start `[NEW]`, `[MODIFY]` or `[DELETE]`.
    pub fn marked_files(&self) -> impl Iterator<Item = Found<'a>> {
        const MARKS: &[&str] = &["[NEW]", "[MODIFY]", "[DELETE]", "[CREATE]", "[RENAME]", "[UPDATE]"];
        let is_marked = |(_, block): &(usize, &Block<'_>)| {
            let words = block.text.trim_start_matches(['*', '`']);
            !matches!(block.kind, BlockKind::Code) && MARKS.iter().any(|mark| words.starts_with(mark))
        };
        self.blocks().filter(is_marked).map(|(index, block)| Found::whole(index, block.text))
    }

    /// Whether its title gives an order or names a file. Of other languages we cannot tell, and take it that it does.
    pub fn reads_as_work(&self, task: &Found<'_>) -> bool {
        const ENOUGH: usize = 200;
        let title = start_of(&task.title, ENOUGH);
        starts_with_a_verb(title) || paths_in(title).next().is_some() || !is_english(title)
    }

    /// Those of `found` that stand in the work sections or, if none does, in no particular section.
    pub fn in_likeliest_place(&self, mut found: Vec<Found<'a>>) -> Vec<Found<'a>> {
        let has_work = found.iter().any(|task| self.around(task.block).is_work);
        found.retain(|task| {
            let around = self.around(task.block);
            if has_work { around.is_work } else { around.role == Role::Other }
        });
        found
    }

    /// A plan may go through its phases twice, once in short. This keeps the run that says the most.
    pub fn without_summaries(&self, found: Vec<Found<'a>>) -> Vec<Found<'a>> {
        let first_id = found.first().and_then(|task| task.id).map(Text::as_str);
        let runs = found.chunk_by(|_, next| first_id.is_none() || next.id.map(Text::as_str) != first_id);
        let length = |run: &&[Found<'a>]| run[run.len() - 1].title.span().end() - run[0].title.span().start();
        runs.max_by_key(length).unwrap_or_default().to_vec()
    }
}
