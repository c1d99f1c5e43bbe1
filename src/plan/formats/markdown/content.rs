//! Reads every block of a Markdown file into passages, entries and the fields of tasks.

use super::front_matter::{self, Fields};
use super::sections::{Caption, Sections, Setting};
use super::tasks::Owners;
use super::ways::{cells, columns};
use crate::error::Error;
use crate::plan::formats::references::{self, Mention, Mentioner};
use crate::plan::formats::{prose, vocabulary};
use crate::plan::{Entry, FileAction, FileUse, Passage, Plan, Role, Status};
use crate::source::Text;
use crate::syntax::markdown::{BlockKind, Outline};
use crate::text::{paths_in, word_count};

pub(super) struct Reader<'r, 'a> {
    pub plan: &'r mut Plan<'a>,
    pub mentions: Vec<Mention<'a>>,
    /// What follows `Requirements:` in each task.
    pub requirement_lists: Vec<(usize, Text<'a>)>,
}

/// What a block is part of.
#[derive(Debug, Clone, Copy, Default)]
struct Within {
    task: Option<usize>,
    entry: Option<usize>,
    phase: Option<usize>,
}

impl<'r, 'a> Reader<'r, 'a> {
    pub fn new(plan: &'r mut Plan<'a>) -> Self {
        Self { plan, mentions: Vec::new(), requirement_lists: Vec::new() }
    }

    /// Reads a plan that has a file for each task.
    pub fn read_task_files(mut self, files: impl Iterator<Item = &'a Outline<'a>>) -> Result<(), Error> {
        for outline in files {
            let fields = Fields::of(outline).filter(Fields::is_one_task);
            let of_file = fields.map(|fields| {
                front_matter::Reader { plan: self.plan, mentions: &mut self.mentions, fields: &fields }.read_one_task()
            });
            let sections = Sections::new(outline);
            let owners = Owners { of_file, ..Owners::none(sections.blocks.len()) };
            self.read(&sections, &owners, &sections.settings(|_| false));
        }
        // A number in the text of one task is a step of its own, and no other task.
        self.mentions.retain(|mention| matches!(mention.by, Mentioner::Dependencies(_) | Mentioner::Parent(_)));
        super::specs::set_aside_other_files(self.plan, &mut self.mentions);
        references::resolve(self.plan, &self.mentions, false)
    }

    pub fn read(&mut self, sections: &Sections<'a>, owners: &Owners, settings: &[Setting]) {
        self.plan.passages.reserve(sections.blocks.len());
        let mut places: Vec<Within> = Vec::with_capacity(settings.len());
        let mut table = Vec::new();
        for (index, (block, &setting)) in sections.blocks.iter().zip(settings).enumerate() {
            let around =
                block.parent.map_or(Within { task: owners.of_file, ..Within::default() }, |parent| places[parent]);
            let mut within = Within {
                task: owners.task[index].or(around.task),
                entry: if owners.task[index].is_some() { None } else { around.entry },
                phase: owners.phase[index].or(around.phase),
            };
            if self.opens_entry(sections, index, setting, within) {
                let after_label = match &sections.labels[index] {
                    Some(label) if setting.named_by == Some(index) => Some(&label.rest),
                    _ => None,
                };
                let (start, lead) = (
                    self.plan.passages.len(),
                    cells(block).iter().find(|cell| cell.len() > 4).or(after_label).unwrap_or(&block.text),
                );
                within.entry = Some(self.plan.entries.len());
                let is_open = block.checkbox().is_some_and(|checkbox| !checkbox.checked);
                self.plan.entries.push(Entry {
                    is_open,
                    is_named: !lead.trim_start_matches('*').starts_with("ASSUMPTION"),
                    ..Entry::new(setting.role, *lead, start..start, within.task)
                });
            }
            places.push(within);

            let Setting { role, file_action, .. } = setting;
            let passage = Passage { text: block.text, role, is_code: false, task: within.task, file_action };
            let setting_is_inherited = sections.caption(index).is_none_or(|caption| !caption.is_dependencies);
            if let (Some(phase), None, Some(label)) = (within.phase, within.task, &sections.labels[index])
                && label.caption.is_dependencies
            {
                self.mentions.push(Mention { text: label.rest, by: Mentioner::PhaseDependencies(phase) });
            }
            match &block.kind {
                BlockKind::Code if owners.task[index].is_some() => self.read_text(passage, None),
                BlockKind::Code => prose::add(self.plan, Passage { is_code: true, ..passage }),
                BlockKind::Row { header, .. } if *header == index => table = columns(block),
                BlockKind::Row { cells, .. } => {
                    // A table of two columns may hold a task's fields, one to a row.
                    if let ([field, text], Some(task)) = (&cells[..], within.task)
                        && vocabulary::Name::new(field).is_dependencies()
                    {
                        self.mentions.push(Mention { text: *text, by: Mentioner::Labelled(task) });
                    }
                    // A table of files often has a column that says "Create" or "Modify".
                    let file_action = cells.iter().find_map(|cell| FileAction::stated_in(cell)).or(file_action);
                    for (&text, column) in cells.iter().zip(&table) {
                        let says_something = !column.is_work && !column.name.matches(&["=description", "=story"]);
                        let role = setting.role.refined(column.role.filter(|_| says_something));
                        self.read_text(Passage { text, role, file_action, ..passage }, Some((column, text)));
                    }
                }
                _ if owners.task[index].is_some() => {
                    let is_own_line =
                        within.task.is_some_and(|task| block.text.span().contains(self.plan.tasks[task].title.span()));
                    let text = match within.task {
                        Some(task) if is_own_line => self.plan.tasks[task].title,
                        _ => block.text,
                    };
                    self.read_text(Passage { text, ..passage }, None);
                }
                // A heading or a bare label announces text, and is none itself.
                _ if sections.labels[index].as_ref().is_some_and(|label| label.rest.is_empty())
                    && within.entry == around.entry =>
                {
                    let role = if setting.role.is_live() && setting.named_by == Some(index)
                        || block.heading_level().is_some()
                    {
                        Role::Meta
                    } else {
                        setting.role
                    };
                    prose::add(self.plan, Passage { role, ..passage });
                }
                BlockKind::Item { .. } if setting.lists_dependencies && setting_is_inherited => {
                    self.mentions
                        .extend(within.task.map(|task| Mention { text: block.text, by: Mentioner::Labelled(task) }));
                    prose::add(self.plan, passage);
                }
                kind => {
                    let is_opening = setting.role == Role::Other
                        && matches!(kind, BlockKind::Paragraph)
                        && block.parent == sections.title;
                    let states_a_goal = is_opening && sections.labels[index].is_none() && word_count(&block.text) >= 8;
                    let label = sections.labels[index].as_ref().map(|label| (&*label.caption, label.rest));
                    self.read_text(
                        Passage { role: if states_a_goal { Role::Goal } else { setting.role }, ..passage },
                        label,
                    );
                }
            }
            if let Some(entry) = within.entry {
                self.plan.entries[entry].passages.end = self.plan.passages.len();
            }
        }
    }

    fn opens_entry(&self, sections: &Sections<'_>, index: usize, setting: Setting, within: Within) -> bool {
        let is_listed_role = matches!(
            setting.role,
            Role::Risk | Role::Criterion | Role::Test | Role::EdgeCase | Role::Decision | Role::Question
        );
        // An answer belongs to its question.
        let is_inside_one =
            within.entry.is_some_and(|entry| [setting.role, Role::Question].contains(&self.plan.entries[entry].role));
        let has_own_text = sections.labels[index].as_ref().is_none_or(|label| !label.rest.is_empty());
        is_listed_role
            && !is_inside_one
            && match sections.blocks[index].kind {
                BlockKind::Item { .. } => has_own_text || setting.named_by != Some(index),
                BlockKind::Row { header, .. } => header != index,
                BlockKind::Heading { .. } => !setting.role.is_check() && setting.named_by != Some(index),
                BlockKind::Paragraph => has_own_text && setting.named_by == Some(index),
                BlockKind::Code => false,
            }
    }

    /// Adds a passage, and reads what it says about its task. `label` is its caption and the text after that.
    fn read_text(&mut self, mut passage: Passage<'a>, label: Option<(&Caption, Text<'a>)>) {
        /// A line this long is more than a list of requirement numbers.
        const LENGTH_OF_PROSE: usize = 120;
        let task = match passage.task {
            Some(task) if passage.role.is_live() => task,
            _ => return prose::add(self.plan, passage),
        };
        match label {
            Some((caption, rest)) if caption.is_dependencies => {
                self.mentions.push(Mention { text: rest, by: Mentioner::Labelled(task) });
                passage.role = Role::Meta;
            }
            Some((caption, rest))
                if caption.name.matches(&["=requirements", "=requirement", "=validates", "=需求", "=要件"]) =>
            {
                self.requirement_lists.push((task, rest));
                passage.role = if rest.contains(|c: char| c.is_ascii_digit()) && rest.len() < LENGTH_OF_PROSE {
                    Role::Meta
                } else {
                    passage.role
                };
            }
            Some((caption, rest))
                if caption.name.matches(&["=status", "=state"]) && self.plan.tasks[task].status == Status::Unstated =>
            {
                let written = rest.part(rest.as_str().split(['|', '·']).next().unwrap_or_default()).trimmed();
                self.plan.tasks[task].status = vocabulary::status(&written);
                self.plan.tasks[task].written_status = Some(written);
                self.mentions.extend(prose::inline_dependencies(rest, task));
            }
            _ if passage.role == Role::Files => {
                let paths = paths_in(passage.text.as_str())
                    .map(|path| FileUse { path: passage.text.part(path), is_listed: true });
                self.plan.tasks[task].files.extend(paths);
            }
            _ => self.mentions.extend(prose::inline_dependencies(passage.text, task)),
        }
        prose::add(self.plan, passage);
    }
}
