//! Says what the reader guessed at or passed over, so that nothing is missed in silence.

use rustc_hash::FxHashSet;

use super::definitions::{Definition, Use};
use super::keys::Field;
use super::layout::Layout;
use super::recognise::has_work_fields;
use super::tasks::{Owner, Reader};
use crate::limits::MAX_ISSUES;
use crate::plan::Role;
use crate::plan::formats::references::{Mention, Mentioner};
use crate::syntax::{Flaw, FlawKind, Kind, Node, Repair, Tree};
use crate::text::{count, quote};

impl<'a> Reader<'_, 'a> {
    pub fn report_unread(&mut self, tree: &'a Tree<'a>, layout: &Layout<'a>, definitions: &[Definition<'a>]) {
        for &list in layout.task_keys.iter().filter(|list| self.keys.of(**list).name.as_str() == "tasks") {
            let is_count = list.kind() == Kind::Number && !self.plan.tasks.is_empty();
            let phase = list.parent().and_then(|parent| self.owners.get(&parent.index));
            match (list.text(), phase) {
                (Some(text), Some(&Owner::Phase(phase))) if list.kind() == Kind::String => {
                    self.mentions.push(Mention { text, by: Mentioner::Phase(phase) });
                }
                (Some(_), _) if !is_count => self.wrong_type(list, "The list of tasks", "a list"),
                _ => {}
            }
        }

        let mut reported = FxHashSet::default();
        for (item, definition) in layout.items.iter().zip(definitions) {
            let is_task_like =
                item.node.kind() == Kind::Object && item.place.parent.is_none() && !item.place.is_guessed;
            if definition.used == Use::Names && is_task_like && reported.insert(item.list.index) {
                let reason = if definition.title.is_some() {
                    "the plan's other tasks have ids"
                } else {
                    "it has no title or description"
                };
                let message = format!("This looks like a task, but was not read as one: {reason}.");
                let advice = "If it is a task, give it an id and a description.";
                self.plan.flaws.push(Flaw::new(FlawKind::UnreadTasks, item.node.head(), message, advice));
            }
        }

        let names_tasks = |&node: &Node<'_>| self.keys.of(node).name.as_str() == "tasks";
        let parents = tree.root().subtree().filter(names_tasks).filter_map(|list| Some(list.parent()?.index));
        // Another list inside a task or a phase that has its own tasks is detail, such as measurements or options.
        let with_own_tasks: FxHashSet<usize> = parents.filter(|parent| self.owners.contains_key(parent)).collect();
        let mut index = 0;
        while index < tree.node_count() {
            let node = tree.node(index);
            let key = self.keys.of(node);
            let is_other_matter = key.is_code || key.role.is_some_and(|role| role != Role::Goal);
            index = if is_other_matter { node.indices().end } else { index + 1 };
            self.report_typo(node);
            if node.kind() == Kind::Array
                && !is_other_matter
                && !reported.contains(&node.index)
                && !node.parent().is_some_and(|parent| with_own_tasks.contains(&parent.index))
            {
                self.report_task_like_list(node);
            }
        }
    }

    fn report_typo(&mut self, node: Node<'_>) {
        let Some(meant) = self.keys.of(node).meant else { return };
        let Some(written) = node.key_text() else { return };
        if self.plan.flaws.len() > MAX_ISSUES {
            return;
        }
        let is_read = node.parent().is_some_and(|parent| parent.index == 0 || self.owners.contains_key(&parent.index))
            || node.children().any(|child| self.owners.contains_key(&child.index));
        if !is_read {
            return;
        }
        let is_camel_case = written.contains(char::is_uppercase) && written.starts_with(char::is_lowercase);
        let meant = match meant.split_once(' ') {
            Some((first, second)) if is_camel_case => first.to_owned() + &crate::text::capitalise(second),
            _ => meant.replace(' ', "_"),
        };
        let message = format!("The key {} was read as {}. Other tools will skip it.", quote(&written), quote(&meant));
        let flaw = Flaw::new(FlawKind::MisspeltKey, written.span(), message, format!("Spell it {}.", quote(&meant)));
        let repair = Repair::guess(format!("Rename the key to {meant}"), written.span(), meant);
        self.plan.flaws.push(Flaw { repair: Some(repair), ..flaw });
    }

    fn report_task_like_list(&mut self, list: Node<'_>) {
        let is_unread_task = |&node: &Node<'_>| {
            if self.owners.contains_key(&node.index) || self.keys.title(node).is_none() {
                return false;
            }
            let is_work = has_work_fields(node, self.keys) || self.keys.field(node, Field::Status).is_some();
            // Beside real tasks, a list without ids is more likely something else.
            let stands_out = self.keys.field(node, Field::Id).is_some() || self.plan.tasks.is_empty();
            let is_a_phase = self.keys.member(node, &["=tasks"]).is_some();
            is_work && stands_out && !is_a_phase
        };
        let unread = list.children().filter(is_unread_task).count();
        if unread > 0 && unread == list.children().count() {
            let name = list.key().map_or("This list".into(), quote);
            let message =
                format!("{name} holds what looks like {}, which the review leaves out.", count(unread, "task"));
            let advice = "If these are tasks, move them into the plan's list of tasks.";
            self.plan.flaws.push(Flaw::new(FlawKind::UnreadTasks, list.head(), message, advice));
        }
    }
}
