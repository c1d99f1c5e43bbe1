//! What the YAML at the top of a Markdown file says: the plan's name, goal and state, and for some tools its tasks.

use super::find::{Finder, Found};
use crate::plan::formats::references::{Mention, Mentioner};
use crate::plan::formats::tree::keys::{Field, Keys};
use crate::plan::formats::{ids, prose, vocabulary};
use crate::plan::{Entry, FileUse, Passage, Plan, Role, Task};
use crate::source::Text;
use crate::syntax::markdown::Outline;
use crate::syntax::{Kind, Node};

#[derive(Debug)]
pub(crate) struct Fields<'a> {
    root: Node<'a>,
    keys: Keys,
}

impl<'a> Fields<'a> {
    pub fn of(outline: &'a Outline<'a>) -> Option<Self> {
        let tree = &outline.front_matter.as_ref()?.tree;
        Some(Self { root: tree.root(), keys: Keys::new(tree) })
    }

    pub fn has(&self, names: &[&str]) -> bool {
        self.keys.has(self.root, names)
    }

    pub fn text(&self, names: &[&str]) -> Option<Text<'a>> {
        names.iter().find_map(|name| self.keys.member(self.root, &[name])?.text().filter(|text| !text.is_empty()))
    }

    /// The entries of Cursor's `todos`, or of a list like it.
    fn listed(&self) -> impl Iterator<Item = Node<'a>> + '_ {
        let list = self.keys.member(self.root, &["=todos", "=tasks"]).filter(|list| list.kind() == Kind::Array);
        list.into_iter().flat_map(Node::children).filter(|&entry| self.title_of(entry).is_some())
    }

    fn title_of(&self, entry: Node<'a>) -> Option<Text<'a>> {
        let line = entry.string().filter(|line| line.contains(' '));
        line.or_else(|| self.keys.title(entry)).or_else(|| self.id_of(entry))
    }

    fn id_of(&self, entry: Node<'a>) -> Option<Text<'a>> {
        self.keys.field(entry, Field::Id)?.text().map(|id| id.part(ids::bounded(id.as_str().trim())))
    }

    fn found(&self, entry: Node<'a>) -> Found<'a> {
        Found { block: 0, id: self.id_of(entry), title: self.title_of(entry).unwrap_or_default() }
    }

    /// Whether the file is one task of a tracker, which names the tasks that it waits for.
    pub fn is_one_task(&self) -> bool {
        let is_tracked =
            self.has(&["=dependencies", "=assignee", "=created date"]) && self.has(&["=labels", "=assignee"]);
        self.id_of(self.root).is_some() && self.has(&["=title"]) && self.has(&["=status"]) && is_tracked
    }
}

pub(super) fn listed_tasks<'a>(finder: &Finder<'_, 'a>) -> Vec<Found<'a>> {
    finder.fields.iter().flat_map(|fields| fields.listed().map(|entry| fields.found(entry))).collect()
}

pub(super) fn file_as_a_task<'a>(finder: &Finder<'_, 'a>) -> Vec<Found<'a>> {
    finder.fields.iter().filter(|fields| fields.is_one_task()).map(|fields| fields.found(fields.root)).collect()
}

pub(super) struct Reader<'r, 'a> {
    pub plan: &'r mut Plan<'a>,
    pub mentions: &'r mut Vec<Mention<'a>>,
    pub fields: &'r Fields<'a>,
}

impl<'a> Reader<'_, 'a> {
    /// Reads what is said of the whole plan, and with `has_the_tasks` its list of tasks.
    pub fn read_plan(&mut self, mut has_the_tasks: bool) {
        let Fields { root, keys } = self.fields;
        for member in root.children() {
            let name = &keys.of(member).name;
            if name.matches(&["=goal", "=overview", "=description", "=objective", "=summary"]) {
                self.add_text(member, Role::Goal, None);
            } else if name.matches(&["=files modified", "=modified files"]) {
                self.add_text(member, Role::Files, None);
            } else if name.matches(&["=must haves"]) {
                self.read_criteria(keys.member(member, &["=truths"]).unwrap_or(member));
            } else if name.matches(&["=status"]) {
                self.plan.status = member.string().map(|status| (vocabulary::status(&status), status));
            } else if name.matches(&["=todos", "=tasks"]) && has_the_tasks {
                has_the_tasks = false;
                for entry in self.fields.listed() {
                    self.add_task(entry);
                }
            }
        }
    }

    /// Adds the task that the whole file is, and gives its index.
    pub fn read_one_task(&mut self) -> usize {
        self.add_task(self.fields.root)
    }

    fn add_task(&mut self, entry: Node<'a>) -> usize {
        let (keys, task) = (&self.fields.keys, self.plan.tasks.len());
        let Found { id, title, .. } = self.fields.found(entry);
        let status = keys.field(entry, Field::Status).and_then(Node::text);
        self.plan.tasks.push(Task {
            id: id.map(|id| id.to_string()),
            head: id.unwrap_or(title).span(),
            title,
            extent: entry.extent(),
            status: status.map(|status| vocabulary::status(&status)).unwrap_or_default(),
            written_status: status,
            ..Task::default()
        });
        if entry.kind() == Kind::String {
            self.add_text(entry, Role::Instruction, Some(task));
        }
        for member in entry.children() {
            let key = keys.of(member);
            let texts = member.subtree().filter_map(Node::text);
            match key.field {
                Some(Field::Title | Field::Description) => self.add_text(member, Role::Instruction, Some(task)),
                Some(Field::Dependencies) => {
                    self.mentions.extend(texts.map(|text| Mention { text, by: Mentioner::Dependencies(task) }));
                }
                _ if key.name.matches(&["parent*"]) => {
                    self.mentions.extend(texts.map(|text| Mention { text, by: Mentioner::Parent(task) }));
                }
                _ if key.role == Some(Role::Files) => {
                    self.plan.tasks[task].files.extend(texts.map(|path| FileUse { path, is_listed: true }));
                    self.add_text(member, Role::Files, Some(task));
                }
                _ => {}
            }
        }
        task
    }

    fn read_criteria(&mut self, list: Node<'a>) {
        for criterion in list.children() {
            let Some(lead) = criterion.string() else { continue };
            let start = self.plan.passages.len();
            self.add_text(criterion, Role::Criterion, None);
            self.plan.entries.push(Entry::new(Role::Criterion, lead, start..self.plan.passages.len(), None));
        }
    }

    fn add_text(&mut self, value: Node<'a>, role: Role, task: Option<usize>) {
        for text in value.subtree().filter_map(Node::string) {
            prose::add(self.plan, Passage { text, role, is_code: false, task, file_action: None });
        }
    }
}
