//! Gives each block of a Markdown file its role, from the headings above it and the labels before it.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::plan::formats::ids::{self, STEP_WORDS, TASK_WORDS};
use crate::plan::formats::vocabulary::Name;
use crate::plan::{FileAction, Role};
use crate::source::Text;
use crate::syntax::markdown::{Block, BlockKind, Notation, Outline};

/// What a heading, a label or a table's column is called.
#[derive(Debug, Default)]
pub(crate) struct Caption {
    pub name: Name,
    pub role: Option<Role>,
    /// Whether what is under it is the work itself.
    pub is_work: bool,
    /// Whether it is called tasks or steps, and not only something like "Changes".
    pub lists_tasks: bool,
    pub is_phase: bool,
    /// Whether testing is only the last of several things that it names, as in "Polish & Testing".
    pub is_mixed: bool,
    pub is_dependencies: bool,
}

const TASK_LISTS: &[&str] = &[
    "task", "tasks", "steps", "todo*", "to do", "work items", "action items", "tâches", "étapes", "tareas", "pasos",
    "tarefas", "passos", "etapas", "aufgaben", "schritte", "задачи", "шаги", "пошаговый", "任务", "任務", "步骤",
    "步驟", "タスク", "手順", "ステップ", "작업",
];

/// The other names of sections that hold the work.
const WORK: &[&str] = &[
    "implementation", "^plan", "action plan", "execution", "phases", "milestone*", "work breakdown", "workstream*",
    "=work", "changes", "roadmap", "=approach", "sprints", "waves", "stages", "=checklist", "proposed solution",
    "=solution", "=the fix", "=fix", "implémentation", "modifications", "implementación", "cambios", "^plano",
    "implementação", "mudanças", "alterações", "implementierung*", "umsetzung*", "änderungen", "^план", "этапы",
    "реализаци*", "изменения", "实施", "实现", "實作", "改动", "修改内容", "実装", "変更内容", "作業", "プロセス",
    "フェーズ", "구현", "단계",
];

/// With one of these, a heading is only about the work.
const ASIDES: &[&str] = &[
    "notes", "strategy", "order", "=next steps", "dependencies", "breaking", "format", "no changes", "nächste",
    "próximos", "下一步",
];

impl Caption {
    pub fn new(written: &str) -> Self {
        // "run(event) flow" names a function, and has no remark.
        let is_a_call = |start: &str| {
            start.ends_with(|c: char| c.is_ascii_alphanumeric()) && written.contains(") ") && !written.ends_with(')')
        };
        let before_remark = written.split(['(', '（']).next().filter(|start| !start.is_empty() && !is_a_call(start));
        let name = Name::new(before_remark.unwrap_or(written));
        // "Update the changelog" is work, not history.
        let is_an_order = crate::text::starts_with_a_verb(name.as_str()) && !name.matches(&["=change log"]);
        let first_part = written.split_once(['&', ',', '/']).or_else(|| written.split_once(" and "));
        let first_part = first_part.map(|(first, _)| Name::new(first));
        let role = if crate::plan::panel::is_heading(written) {
            Some(Role::History)
        } else if first_part.as_ref().is_some_and(|first| first.matches(&["=tasks", "=steps", "=implementation"])) {
            // "Tasks & Acceptance"
            None
        } else if written.trim_end_matches('*').ends_with('?') && name.matches(&["=questions"]) {
            // It says where to find help.
            Some(Role::Background)
        } else if name.matches(&["=story", "=description", "=why", "=what", "描述", "=цель"]) {
            Some(Role::Goal)
        } else {
            name.role().filter(|role| role.is_live() || !is_an_order)
        };
        let is_listing = role.is_none_or(|role| role == Role::Checklist) || name.matches(&["=implementation steps"]);
        let is_aside = name.matches(ASIDES);
        let is_phase = name.phase_label().is_some();
        let is_work = is_phase || is_listing && !is_aside && (name.matches(WORK) || name.matches(TASK_LISTS));
        Self {
            role: if is_work { Some(Role::Instruction) } else { role },
            is_work,
            lists_tasks: is_work && !is_phase && name.matches(TASK_LISTS),
            is_phase,
            is_mixed: role == Some(Role::Test)
                && first_part.is_some()
                && !name.matches(&["accept*", "verif*", "valid*"]),
            is_dependencies: name.is_dependencies(),
            name,
        }
    }

    /// The names of tags say more than the same words do in a heading.
    fn of_tag(written: &str) -> Self {
        let role = match written {
            "done" => Role::Criterion,
            "read_first" | "interfaces" => Role::Background,
            "execution_context" | "output" | "resume-signal" => Role::Meta,
            _ => return Self::new(written),
        };
        Self { name: Name::new(written), role: Some(role), ..Self::default() }
    }
}

/// A heading, or the `**Goal:**` that starts a line.
#[derive(Debug, Clone)]
pub(crate) struct Label<'a> {
    pub caption: Rc<Caption>,
    /// The rest of the line. A label with none speaks for the blocks that follow it.
    pub rest: Text<'a>,
}

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Setting {
    pub role: Role,
    pub is_work: bool,
    /// Whether it is in a log or an earlier review, where even a marked task is only quoted.
    pub is_record: bool,
    /// Whether it is under a `Dependencies` label or heading.
    pub lists_dependencies: bool,
    /// The block whose label gave it its role.
    pub named_by: Option<usize>,
    pub file_action: Option<FileAction>,
}

#[derive(Debug)]
pub(crate) struct Sections<'a> {
    pub outline: &'a Outline<'a>,
    pub blocks: &'a [Block<'a>],
    pub labels: Vec<Option<Label<'a>>>,
    /// The heading that names the whole file.
    pub title: Option<usize>,
}

impl<'a> Sections<'a> {
    pub fn new(outline: &'a Outline<'a>) -> Self {
        let blocks = outline.blocks.as_slice();
        let mut known: FxHashMap<&str, Rc<Caption>> = FxHashMap::default();
        let has_tags = outline.notation == Notation::Tags;
        let new = if has_tags { Caption::of_tag } else { Caption::new };
        let mut caption = |written: &'a str| Rc::clone(known.entry(written).or_insert_with(|| Rc::new(new(written))));
        let work = Rc::new(Caption { role: Some(Role::Instruction), is_work: true, ..Caption::default() });
        let label = |block: &Block<'a>| match block.kind {
            BlockKind::Heading { .. } => {
                let is_numbered =
                    [TASK_WORDS, STEP_WORDS].iter().any(|words| ids::split_worded_id(block.text, words).is_some());
                let caption = if is_numbered { Rc::clone(&work) } else { caption(block.text.as_str()) };
                Some(Label { caption, rest: block.text.slice(0..0) })
            }
            BlockKind::Paragraph | BlockKind::Item { .. } => {
                split_label(block.text).map(|(label, rest)| Label { caption: caption(label), rest })
            }
            _ => None,
        };
        let labels: Vec<_> = blocks.iter().map(label).collect();
        let first = blocks.iter().position(|block| block.heading_level().is_some());
        let is_title = |&first: &usize| {
            let level = blocks[first].heading_level();
            let is_alone =
                blocks[first + 1..].iter().all(|block| block.heading_level().is_none_or(|other| Some(other) > level));
            let names_a_section =
                |caption: &Caption| caption.role.is_some() && !(level == Some(1) && caption.name.says_plan());
            let is_section = labels[first].as_ref().is_some_and(|label| names_a_section(&label.caption))
                || ids::split_id(blocks[first].text).is_some();
            let signs_of_a_title = [level == Some(1), is_alone, !is_section];
            (level == Some(1) || !has_tags) && signs_of_a_title.iter().filter(|&&holds| holds).count() >= 2
        };
        Self { outline, blocks, title: first.filter(is_title), labels }
    }

    pub fn caption(&self, index: usize) -> Option<&Caption> {
        self.labels[index].as_ref().map(|label| &*label.caption)
    }

    /// The blocks that hold the one at `index`, innermost first.
    pub fn ancestors(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.blocks[index].parent, |&parent| self.blocks[parent].parent)
    }

    /// Whether the block at `index` is a numbered or a ticked step, after the plain bullets under the label at `label`.
    fn starts_steps(&self, label: usize, index: usize) -> bool {
        let is_plain = |at: usize| matches!(self.blocks[at].kind, BlockKind::Item { number: None, checkbox: None });
        let block = &self.blocks[index];
        block.is_item() && block.parent == self.blocks[label].parent && is_plain(label + 1) && !is_plain(index)
    }

    /// The setting of every block. A block for which `is_task` holds starts afresh, whatever its words.
    pub fn settings(&self, is_task: impl Fn(usize) -> bool) -> Vec<Setting> {
        let top = Setting::default();
        let mut settings: Vec<Setting> = Vec::with_capacity(self.blocks.len());
        let mut leading: Option<usize> = None;
        for (index, block) in self.blocks.iter().enumerate() {
            let label = self.labels[index].as_ref();
            let is_labelled_paragraph = matches!(block.kind, BlockKind::Paragraph)
                && (label.is_some() || leading.is_some_and(|at| at + 1 < index));
            let ends_the_files =
                leading.is_some_and(|at| settings[at].role == Role::Files && self.starts_steps(at, index));
            if is_labelled_paragraph || ends_the_files || block.heading_level().is_some() {
                leading = None;
            }
            let led = leading.filter(|&at| self.blocks[at].parent == block.parent);
            let around = led.or(block.parent).map_or(top, |at| settings[at]);
            let own = label.map(|label| &*label.caption);
            let setting = match own {
                _ if is_task(index) => Setting { role: Role::Instruction, is_work: true, ..Setting::default() },
                _ if Some(index) == self.title => top,
                // Among the work, "Polish & Testing" and "7. Tests" are further parts of it.
                Some(caption) if around.is_work && (caption.is_mixed || is_a_numbered_test(block, caption)) => around,
                Some(caption) if caption.is_work => {
                    let takes_over = matches!(
                        around.role,
                        Role::Other | Role::Instruction | Role::Requirement | Role::Goal | Role::Effort
                    );
                    if takes_over {
                        Setting { role: Role::Instruction, is_work: true, named_by: Some(index), ..around }
                    } else {
                        around
                    }
                }
                Some(caption) => {
                    // Under `Files:`, the label `Test:` is a kind of file.
                    let role = around.role.refined(if around.role == Role::Files { None } else { caption.role });
                    let named_by = if caption.role == Some(role) { Some(index) } else { around.named_by };
                    let lists_dependencies = caption.is_dependencies || around.lists_dependencies && block.is_item();
                    let is_record = around.is_record
                        || role == Role::History && caption.name.matches(&["review", "changelog", "log"]);
                    let lists_files = (role == Role::Files || caption.role == Some(Role::Files))
                        && crate::text::paths_in(&block.text).next().is_none_or(|_| block.heading_level().is_none());
                    let file_action = lists_files.then(|| FileAction::named_by(caption.name.as_str())).flatten();
                    Setting {
                        file_action: file_action.or(around.file_action),
                        role,
                        is_work: around.is_work && role == Role::Instruction,
                        is_record,
                        lists_dependencies,
                        named_by,
                    }
                }
                None => around,
            };
            if matches!(block.kind, BlockKind::Paragraph) && label.is_some_and(|label| label.rest.is_empty()) {
                leading = Some(index);
            }
            settings.push(setting);
        }
        settings
    }
}

fn is_a_numbered_test(block: &Block<'_>, caption: &Caption) -> bool {
    block.heading_level().is_some() && caption.role == Some(Role::Test) && ids::split_id(block.text).is_some()
}

/// `**Goal:** text`, `**Goal**: text`, `_Requirements: 1.2_`, `Run: text`, or a bold line on its own.
fn split_label(line: Text<'_>) -> Option<(&str, Text<'_>)> {
    const LONGEST_LABEL: usize = 64;
    const MARKS: [char; 3] = ['*', '_', ' '];
    let written = line.as_str();
    let start = &written[..written.floor_char_boundary(LONGEST_LABEL)];
    let is_all_bold = start == written && written.len() > 4 && written.starts_with("**") && written.ends_with("**");
    let is_colon = |&at: &usize| start[at..].starts_with([':', '：']);
    let (label, rest) = match memchr::memchr2_iter(b':', 0xef, start.as_bytes()).find(is_colon) {
        Some(colon) => (&written[..colon], &written[written.ceil_char_boundary(colon + 1)..]),
        None if is_all_bold => (written, &written[written.len()..]),
        None => return None,
    };
    let label = label.trim_matches(MARKS);
    let most_words = if written.starts_with(['*', '_']) { 5 } else { 3 };
    let is_label = !label.is_empty()
        && label.split(' ').count() <= most_words
        && !label.contains(['`', '['])
        && !rest.starts_with("//");
    is_label.then(|| (label, line.part(rest.trim_start_matches(MARKS).trim_end_matches('_'))))
}
