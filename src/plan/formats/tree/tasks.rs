//! Reads the fields of tasks and phases.

use rustc_hash::FxHashMap;

use super::definitions::{Definition, Use};
use super::keys::{Field, Keys};
use super::layout::{Layout, Part};
use crate::limits::MAX_ISSUES;
use crate::plan::formats::ids;
use crate::plan::formats::references::{Mention, Mentioner};
use crate::plan::formats::vocabulary::{self, Name};
use crate::plan::{FileUse, Phase, Plan, Role, Status, Task};
use crate::source::Text;
use crate::syntax::markdown::split_checkbox;
use crate::syntax::{Flaw, FlawKind, Kind, Node};
use crate::text::{length, paths_in, shorten};

/// What a node of the tree turned out to be.
#[derive(Debug, Clone, Copy)]
pub(super) enum Owner {
    Task(usize),
    /// A line that repeats a task's id and text.
    Echo,
    Phase(usize),
}

pub(super) struct Reader<'r, 'a> {
    pub plan: &'r mut Plan<'a>,
    pub keys: &'r Keys,
    pub mentions: Vec<Mention<'a>>,
    pub owners: FxHashMap<usize, Owner>,
    /// As written and as read. Most tasks have the status of the one before.
    latest_status: (&'a str, Status),
}

impl<'r, 'a> Reader<'r, 'a> {
    pub fn new(plan: &'r mut Plan<'a>, keys: &'r Keys) -> Self {
        Self { plan, keys, mentions: Vec::new(), owners: FxHashMap::default(), latest_status: ("", Status::Open) }
    }

    /// `tags` holds the name of each Task Master tag, if ids need it in front.
    pub fn read(&mut self, layout: &Layout<'a>, definitions: &[Definition<'a>], tags: &[&str]) {
        let phase_of = self.read_phases(layout);
        let labels = self.plan.phases.iter().enumerate().rev();
        let phase_by_label: FxHashMap<String, usize> = labels
            .flat_map(|(index, phase)| phase.labels.iter().map(move |label| (label.to_lowercase(), index)))
            .collect();

        let mut task_of = vec![0; definitions.len()];
        for (index, (item, definition)) in layout.items.iter().zip(definitions).enumerate() {
            if definition.used != Use::Defines {
                continue;
            }
            task_of[index] = self.plan.tasks.len();
            let tag = item.place.tag.checked_sub(1).and_then(|tag| tags.get(tag)).map(|tag| ids::bounded(tag));
            let title = definition.title.unwrap_or_default();
            self.plan.tasks.push(Task {
                id: definition.id.as_ref().map(|id| tag.map_or(id.clone(), |tag| format!("{tag}:{id}"))),
                scope: definition.scope,
                head: definition.written_id.or(definition.title).map_or(item.node.head(), Text::span),
                title,
                extent: item.node.extent(),
                awaits_phase: item.place.phase.is_none() && item.place.parent.is_none() && !item.place.is_preparation,
                ..Task::default()
            });
        }

        let defining = |index: usize| if let Use::Restates(first) = definitions[index].used { first } else { index };
        for (index, (item, definition)) in layout.items.iter().zip(definitions).enumerate() {
            let phase = item.place.phase.and_then(|phase| phase_of[phase]);
            if definition.used == Use::Names {
                self.read_name(item.node, phase);
                continue;
            }
            let task = task_of[defining(index)];
            let is_echo = definition.used != Use::Defines && item.node.kind() != Kind::Object;
            self.owners.insert(item.node.index, if is_echo { Owner::Echo } else { Owner::Task(task) });
            if let Some(parent) =
                item.place.parent.map(|parent| task_of[defining(parent)]).filter(|&parent| parent < task)
            {
                self.plan.tasks[parent].has_subtasks = true;
                self.plan.tasks[task].parent = Some(parent);
            }
            self.plan.tasks[task].phase = self.plan.tasks[task].phase.or(phase);
            if self.keys.of(item.list).name.matches(&["done", "completed"]) {
                self.plan.tasks[task].status = Status::Done;
            }
            match item.node.string().and_then(split_checkbox) {
                Some((checkbox, _)) if checkbox.checked => self.plan.tasks[task].status = Status::Done,
                _ => {
                    for member in item.node.children() {
                        self.read_field(task, member, &phase_by_label);
                    }
                }
            }
        }
    }

    /// Reads the phases of the part that lists the most tasks. A rollout plan may have phases of its own.
    fn read_phases(&mut self, layout: &Layout<'a>) -> Vec<Option<usize>> {
        let mut sizes: FxHashMap<Option<Part>, usize> = FxHashMap::default();
        for phase in layout.items.iter().filter_map(|item| item.place.phase) {
            *sizes.entry(layout.phases[phase].1).or_default() += 1;
        }
        let main = layout.phases.iter().rev().map(|&(_, part)| part).max_by_key(|part| sizes.get(part));
        let mut phase_of = Vec::new();
        for &(node, part) in &layout.phases {
            phase_of.push((Some(part) == main).then_some(self.plan.phases.len()));
            if Some(part) == main {
                self.owners.insert(node.index, Owner::Phase(self.plan.phases.len()));
                let needed = self.keys.field(node, Field::Dependencies).into_iter().flat_map(Node::subtree);
                let by = Mentioner::PhaseDependencies(self.plan.phases.len());
                self.mentions.extend(needed.filter_map(Node::text).map(|text| Mention { text, by }));
                self.plan.phases.push(self.read_phase(node));
            }
        }
        phase_of
    }

    fn read_phase(&self, node: Node<'a>) -> Phase {
        let fields = [Field::Phase, Field::Id].into_iter().filter_map(|field| self.keys.field(node, field)?.text());
        let mut labels: Vec<String> = fields.map(|label| label.to_string()).collect();
        labels.extend(self.keys.of(node).name.phase_label().map(str::to_owned));
        labels.extend(node.key().map(str::to_owned));
        let title = self.keys.member(node, &["=name", "=title", "=phase name", "=label"]).and_then(Node::string);
        let number = labels.first().cloned().unwrap_or_else(|| (self.plan.phases.len() + 1).to_string());
        let name = title.map_or_else(
            || if number.len() > 4 { number.clone() } else { format!("Phase {number}") },
            |title| shorten(&title, length::QUOTATION),
        );
        labels.push(name.clone());
        Phase { name, labels, head: node.head(), dependencies: Vec::new() }
    }

    /// An item that defines nothing: in a phase, it says which tasks belong there.
    fn read_name(&mut self, node: Node<'a>, phase: Option<usize>) {
        match (node.text(), phase) {
            (Some(text), Some(phase)) if node.kind() != Kind::Bool => {
                self.mentions.push(Mention { text, by: Mentioner::Phase(phase) });
            }
            _ if matches!(node.kind(), Kind::Bool | Kind::Null) => {
                self.wrong_type(node, "A task", "an object or a line of text");
            }
            _ => {}
        }
    }

    fn read_field(&mut self, task: usize, member: Node<'a>, phase_by_label: &FxHashMap<String, usize>) {
        let key = self.keys.of(member);
        let record = &mut self.plan.tasks[task];
        match (key.field, member.kind()) {
            (_, Kind::Null) => {}
            (Some(Field::Id), Kind::Object | Kind::Array | Kind::Bool) => {
                self.wrong_type(member, "A task's id", "a string or a number");
            }
            (Some(Field::Title | Field::Description), Kind::Bool | Kind::Number)
                if key.name.matches(&["=title", "=description"]) =>
            {
                self.wrong_type(member, "A task's title or description", "text");
            }
            (Some(Field::Dependencies), Kind::Bool) if member.boolean() == Some(true) => {
                self.wrong_type(member, "A task's dependencies", "a list of task ids");
            }
            // `after` is also the second half of a before-and-after sample.
            (Some(Field::Dependencies), Kind::String | Kind::Object) if key.name.as_str() == "after" => {}
            (Some(Field::Dependencies), Kind::Array) if self.keys.any_item_has(member, &["=depends on id"]) => {
                self.read_typed_links(task, member);
            }
            (Some(field @ (Field::Dependencies | Field::Blocks)), _) => {
                let by = if field == Field::Blocks { Mentioner::Blocks(task) } else { Mentioner::Dependencies(task) };
                let names_a_task = |node: &Node<'_>| {
                    let key = self.keys.of(*node);
                    let is_bare_value = node.key().is_none() || node.index == member.index;
                    let is_id_field = key.field == Some(Field::Id) || key.name.as_str() == "task";
                    node.kind() != Kind::Bool && (is_bare_value || is_id_field)
                };
                self.mentions.extend(
                    member.subtree().filter(names_a_task).filter_map(Node::text).map(|text| Mention { text, by }),
                );
            }
            (Some(Field::Status), _) => {
                let Some(text) = member.text().map(Text::as_str) else { return };
                if self.latest_status.0 != text {
                    self.latest_status = (text, vocabulary::status(text));
                }
                (record.status, record.written_status) = (self.latest_status.1, member.text());
            }
            (Some(Field::Parallel), _) => record.is_parallel = member.boolean() == Some(true),
            (Some(Field::Optional), _) => record.is_optional = member.boolean() == Some(true),
            (Some(Field::Phase), _) => {
                let written = member.text().map(|text| text.to_lowercase()).unwrap_or_default();
                let name = Name::new(&written);
                let named = phase_by_label.get(&written).or_else(|| phase_by_label.get(name.phase_label()?));
                record.phase = record.phase.or(named.copied());
                record.awaits_phase &= named.is_some();
            }
            _ if key.role == Some(Role::Files) => {
                for node in member
                    .subtree()
                    .filter(|&node| node.key().is_none() || self.keys.of(node).role == Some(Role::Files))
                {
                    let Some(text) = node.string() else { continue };
                    let is_one_path = memchr::memchr3(b' ', b',', b':', text.as_bytes()).is_none();
                    let paths: Vec<&str> =
                        if is_one_path { vec![text.as_str()] } else { paths_in(text.as_str()).collect() };
                    record
                        .files
                        .extend(paths.into_iter().map(|path| FileUse { path: text.part(path), is_listed: true }));
                }
            }
            _ => {}
        }
    }

    /// `{"depends_on_id": "shop-a1", "type": "blocks"}`. Most types of link put the work in no order.
    fn read_typed_links(&mut self, task: usize, links: Node<'a>) {
        for link in links.children() {
            let Some(text) = self.keys.member(link, &["=depends on id"]).and_then(Node::text) else { continue };
            let by = match link.member("type").and_then(Node::string).map(Text::as_str) {
                // `external:shop:checkout` is in another project's tracker.
                _ if text.starts_with("external:") => continue,
                None | Some("blocks" | "conditional-blocks" | "waits-for") => Mentioner::Dependencies(task),
                Some("parent-child") => Mentioner::Parent(task),
                Some(_) => continue,
            };
            self.mentions.push(Mention { text, by });
        }
    }

    pub fn wrong_type(&mut self, node: Node<'_>, what: &str, expected: &str) {
        if self.plan.flaws.len() > MAX_ISSUES {
            return;
        }
        let found = node.kind().description();
        let message = format!("{what} should be {expected}, but this is {found}, so it was not read.");
        let span = if node.is_container() { node.head() } else { node.span() };
        self.plan.flaws.push(Flaw::new(FlawKind::WrongType, span, message, format!("Write it as {expected}.")));
    }
}
