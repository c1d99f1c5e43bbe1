//! Finds where a JSON or YAML plan lists its phases and its tasks, by shape and key synonyms.

use rustc_hash::FxHashSet;

use super::keys::{Field, Keys, Listing, NOT_DEFINITIONS};
use crate::plan::Role;
use crate::plan::formats::ids;
use crate::syntax::{Kind, Node, Tree};

/// An item of a list of tasks. It may define a task, restate one, or only name one.
#[derive(Debug, Clone, Copy)]
pub(super) struct Item<'a> {
    pub node: Node<'a>,
    /// The list or map that holds it.
    pub list: Node<'a>,
    pub place: Place,
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Place {
    shape: Shape,
    /// The part of the plan. One id twice in a part is a duplicate; in two parts, it is a restatement.
    pub part: Option<Part>,
    /// An index into [`Layout::phases`].
    pub phase: Option<usize>,
    /// The item that this is a subtask of.
    pub parent: Option<usize>,
    /// The number of the Task Master tag, from 1.
    pub tag: usize,
    /// Whether its list is only a guess, so that an item needs an id of its own to count.
    pub is_guessed: bool,
    /// Whether it is preparation, which belongs to no phase.
    pub is_preparation: bool,
}

/// A part of the plan, known by the index of a node.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Part {
    /// That node, or its lists of tasks together, such as `todos` and `done`.
    Lists(usize),
    /// Its members that are phases together, such as `phase_1` and `phase_2`.
    KeyedPhases(usize),
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
enum Shape {
    #[default]
    Other,
    Registry,
    Phases,
    Phase,
    Tasks,
    Task,
}

#[derive(Debug, Default)]
pub(super) struct Layout<'a> {
    pub items: Vec<Item<'a>>,
    /// Each phase, with the part of the plan that it is in.
    pub phases: Vec<(Node<'a>, Option<Part>)>,
    /// Each key that promises a list of tasks, whatever it holds.
    pub task_keys: Vec<Node<'a>>,
}

/// `tags` are Task Master's, with their numbers. With `take_vague`, lists such as `items` and `steps` count as well.
pub(super) fn find<'a>(tree: &'a Tree<'a>, keys: &Keys, tags: &[(Node<'a>, usize)], take_vague: bool) -> Layout<'a> {
    let root = tree.root();
    let is_task_list = |&node: &Node<'_>| {
        let key = keys.of(node);
        node.is_container() && key.listing == Some(Listing::Tasks) && key.field != Some(Field::Dependencies)
    };
    let holders = root.subtree().filter(is_task_list).filter_map(|list| Some(list.parent()?.index)).collect();
    let mut finder = Finder { keys, take_vague, holders, layout: Layout::default() };
    let is_list = root.kind() == Kind::Array && take_vague;
    let top = Place { shape: if is_list { Shape::Tasks } else { Shape::Other }, ..Place::default() };
    let mut pending = vec![(root, top)];
    if !tags.is_empty() {
        let shape = |tag: Node<'_>| if tag.kind() == Kind::Array { Shape::Tasks } else { Shape::Other };
        let place =
            |tag: Node<'_>, number| Place { shape: shape(tag), tag: number, part: Some(Part::Lists(tag.index)), ..top };
        pending = tags.iter().rev().map(|&(tag, number)| (tag, place(tag, number))).collect();
    }

    let mut open: Vec<(Node<'a>, Place)> = Vec::new();
    while let Some((start, place)) = pending.pop() {
        open.clear();
        open.push((start, place));
        let mut index = start.index + 1;
        while index < start.indices().end {
            let node = tree.node(index);
            while open.pop_if(|(container, _)| !container.indices().contains(&index)).is_some() {}
            let Some(&(container, around)) = open.last() else { break };
            match finder.visit(node, container, around) {
                Some(place) if node.is_container() => {
                    open.push((node, place));
                    index += 1;
                }
                _ => index = node.indices().end,
            }
        }
    }
    finder.layout
}

struct Finder<'k, 'a> {
    keys: &'k Keys,
    take_vague: bool,
    /// The objects that have a list of tasks.
    holders: FxHashSet<usize>,
    layout: Layout<'a>,
}

impl<'a> Finder<'_, 'a> {
    /// The place inside `node`, or `None` if no task can be in there.
    fn visit(&mut self, node: Node<'a>, container: Node<'a>, around: Place) -> Option<Place> {
        let key = self.keys.of(node);
        let is_element = container.kind() == Kind::Array;
        let listing = key.listing.map(|listing| match listing {
            Listing::Vague if self.take_vague && node.kind() == Kind::Array && key.role != Some(Role::Test) => {
                Listing::Tasks
            }
            other => other,
        });
        let within = |shape, part: Part| Place { shape, part: around.part.or(Some(part)), is_guessed: false, ..around };
        let task_list = within(Shape::Tasks, Part::Lists(container.index));
        let is_keyed_by_id = || node.key().is_some_and(|key| ids::is_code(key) || ids::is_number(key));
        let is_keyed_phase = || node.is_container() && key.name.phase_label().is_some() && !around.is_preparation;
        let is_only_pointers = || key.name.as_str().ends_with(" tasks") && key.name.matches(NOT_DEFINITIONS);

        match (around.shape, listing) {
            (Shape::Task, Some(Listing::Tasks)) if key.listing != Some(Listing::Vague) => Some(task_list),
            (Shape::Task, _) => key.name.matches(&["=children"]).then_some(task_list),
            (Shape::Tasks | Shape::Registry, _) if is_element || is_keyed_by_id() && !is_keyed_phase() => {
                self.item(node, container, around)
            }
            _ if key.is_code => None,
            // Auto-Claude writes its subtasks again under their old name.
            _ if node.key() == Some("chunks") && container.member("subtasks").is_some() => None,
            _ if is_keyed_phase() => Some(self.phase(node, within(Shape::Phase, Part::KeyedPhases(container.index)))),
            (_, Some(Listing::Tasks)) => {
                self.layout.task_keys.push(node);
                Some(task_list)
            }
            (_, Some(Listing::Phases)) if !around.is_preparation => {
                Some(within(Shape::Phases, Part::Lists(node.index)))
            }
            (_, Some(Listing::Registry)) => Some(within(Shape::Registry, Part::Lists(node.index))),
            (Shape::Phases, _) if is_element || self.lists_tasks(node) => {
                (node.kind() == Kind::Object).then(|| self.phase(node, around))
            }
            (Shape::Tasks, _) if self.keys.title(node).is_some() => self.item(node, container, around),
            (Shape::Tasks | Shape::Registry, _)
                if !key.name.matches(&["workorder*", "depend*"]) && !is_only_pointers() =>
            {
                let shape = if node.kind() == Kind::Array { Shape::Tasks } else { around.shape };
                Some(Place { shape, is_guessed: around.shape == Shape::Registry, ..around })
            }
            (Shape::Tasks | Shape::Registry, _) => None,
            _ if is_finished_list(key.name.as_str()) && self.lists_tasks(container) => Some(task_list),
            _ => match key.role {
                None | Some(Role::Goal | Role::Requirement) => Some(Place { shape: Shape::Other, ..around }),
                Some(Role::Background) => Some(Place { shape: Shape::Other, is_preparation: true, ..around }),
                Some(_) => None,
            },
        }
    }

    fn item(&mut self, node: Node<'a>, list: Node<'a>, around: Place) -> Option<Place> {
        if node.kind() == Kind::Array {
            return Some(around);
        }
        // A tracker's file also holds what was deleted, and notes that are no work.
        let says = |key: &str, value: &str| node.member(key).and_then(Node::string).is_some_and(|own| *own == *value);
        if says("status", "tombstone") || says("_type", "memory") {
            return None;
        }
        // An item that only gathers tasks under a name is a phase; a user story with tasks is still a story.
        let gathers_tasks = self.keys.member(node, &["=tasks"]).is_some_and(Node::is_container)
            && around.parent.is_none()
            && !self.keys.of(list).name.matches(&["stories"]);
        if gathers_tasks {
            return Some(self.phase(node, around));
        }
        let is_guessed = around.is_guessed || around.shape == Shape::Registry && node.key().is_some();
        self.layout.items.push(Item { node, list, place: Place { is_guessed, ..around } });
        Some(Place { shape: Shape::Task, parent: Some(self.layout.items.len() - 1), ..around })
    }

    /// Starts a phase. One inside another is only a subdivision of it.
    fn phase(&mut self, node: Node<'a>, around: Place) -> Place {
        let phase = around.phase.unwrap_or_else(|| {
            self.layout.phases.push((node, around.part));
            self.layout.phases.len() - 1
        });
        let shape = if node.kind() == Kind::Array { Shape::Tasks } else { Shape::Phase };
        Place { shape, phase: Some(phase), ..around }
    }

    fn lists_tasks(&self, object: Node<'_>) -> bool {
        self.holders.contains(&object.index)
    }
}

fn is_finished_list(name: &str) -> bool {
    matches!(name, "done" | "completed" | "in progress" | "doing")
}
