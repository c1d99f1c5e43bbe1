//! Gives every string of a JSON or YAML plan its role, and gathers risks, criteria and the like into entries.

use super::keys::{Field, Key};
use super::tasks::{Owner, Reader};
use crate::plan::formats::prose;
use crate::plan::formats::references::{Mention, Mentioner};
use crate::plan::{Entry, FileAction, Passage, Role};
use crate::syntax::{Kind, Node};

/// What holds inside a node.
#[derive(Debug, Clone, Copy, Default)]
struct Setting {
    end: usize,
    role: Role,
    is_code: bool,
    /// Whether the nearest key names the role itself.
    is_named: bool,
    task: Option<usize>,
    /// The entry that it is in, and whether it is the node that opened it.
    entry: Option<usize>,
    opens_entry: bool,
    file_action: Option<FileAction>,
    /// Whether one of its members is the answer to another.
    holds_answer: bool,
}

impl<'a> Reader<'_, 'a> {
    /// `tags` are the nodes whose keys are names that users chose, and so say nothing about their content.
    pub fn read_passages(&mut self, root: Node<'a>, tags: &[usize]) {
        self.plan.passages.reserve(root.subtree().filter(|node| node.kind() == Kind::String).count());
        let mut open: Vec<Setting> = Vec::new();
        for node in root.subtree() {
            while let Some(closed) = open.pop_if(|setting| setting.end <= node.index) {
                self.close(closed);
            }
            let around = open.last().copied().unwrap_or_default();
            let mut setting = Setting { end: node.indices().end, opens_entry: false, ..around };
            let owner = self.owners.get(&node.index).copied();
            match owner {
                Some(Owner::Task(task)) => {
                    setting =
                        Setting { end: setting.end, role: Role::Instruction, task: Some(task), ..Setting::default() }
                }
                Some(Owner::Phase(_)) => setting.role = Role::Instruction,
                Some(Owner::Echo) => setting.role = Role::Checklist,
                None if tags.binary_search(&node.index).is_ok() || tags.binary_search(&(node.index + 1)).is_ok() => {}
                None => self.refine(&mut setting, node, open.len()),
            }
            if self.is_entry(node, setting) {
                let start = self.plan.passages.len();
                let lead = self.lead(node).unwrap_or_default();
                (setting.entry, setting.opens_entry) = (Some(self.plan.entries.len()), true);
                self.plan.entries.push(Entry {
                    is_open: false,
                    role: setting.role,
                    lead,
                    passages: start..start,
                    task: setting.task,
                    is_named: setting.is_named,
                });
            }
            // A key such as `security_considerations` is the only place where the text under it names its topic.
            if self.keys.of(node).is_topic
                && let Some(text) = node.key_text()
                && node.subtree().any(|node| node.string().is_some())
            {
                prose::add(
                    self.plan,
                    Passage { text, role: Role::Meta, is_code: false, task: None, file_action: None },
                );
            }
            self.read_value(node, setting, owner);
            if node.is_container() {
                setting.holds_answer = node.children().any(|member| self.keys.of(member).is_answer);
                open.push(setting);
            } else {
                self.close(setting);
            }
        }
        for closed in open {
            self.close(closed);
        }
    }

    fn close(&mut self, setting: Setting) {
        if setting.opens_entry
            && let Some(entry) = setting.entry
        {
            self.plan.entries[entry].passages.end = self.plan.passages.len();
        }
    }

    fn refine(&self, setting: &mut Setting, node: Node<'_>, depth: usize) {
        let key = self.keys.of(node);
        let is_answered =
            || self.keys.member(node, &["answer*", "resolution", "resolved", "=decision", "=ruling"]).is_some();
        let own = match (setting.role, key.role) {
            (Role::Question, _) if is_answered() => Some(Role::History),
            (_, Some(Role::Question)) if setting.holds_answer => Some(Role::History),
            (Role::Instruction, _)
                if matches!(
                    key.field,
                    Some(Field::Dependencies | Field::Blocks | Field::Status | Field::Id | Field::Phase)
                ) =>
            {
                Some(Role::Meta)
            }
            (Role::Other | Role::Meta, _) if is_statement_of_purpose(key, depth) => Some(Role::Goal),
            (Role::Risk, _)
                if key
                    .name
                    .matches(&["solution*", "=response", "=strategy", "=plan", "=action", "=handling", "=fix"]) =>
            {
                Some(Role::Mitigation)
            }
            // `test_cases` under `edge_case_testing` lists the cases; it is not the outcome of one.
            (Role::EdgeCase, Some(Role::Test)) if setting.entry.is_none() => None,
            (Role::EdgeCase, _) if key.name.matches(&["solution*", "resolution", "result"]) => Some(Role::Outcome),
            (_, own) => own,
        };
        setting.role = setting.role.refined(own);
        setting.is_code |= key.is_code;
        if setting.role == Role::Files || key.role == Some(Role::Files) {
            let stated = self.keys.member(node, &["=action", "=operation", "=change type"]).and_then(Node::string);
            let is_files_key = node.key().is_some() && key.role == Some(Role::Files);
            let named = stated.as_deref().or(is_files_key.then(|| key.name.as_str()));
            setting.file_action = named.and_then(FileAction::named_by).or(setting.file_action);
        }
        if node.key().is_some() && (node.kind() != Kind::Object || own.is_some()) {
            setting.is_named = own == Some(setting.role) && !key.name.matches(&["mitigation*"]);
        }
    }

    fn is_entry(&self, node: Node<'a>, setting: Setting) -> bool {
        let is_listed_role = matches!(
            setting.role,
            Role::Risk | Role::Criterion | Role::Test | Role::EdgeCase | Role::Decision | Role::Question
        );
        if !is_listed_role
            || setting
                .entry
                .is_some_and(|entry| self.plan.entries[entry].role == setting.role || setting.role.is_check())
        {
            return false;
        }
        match node.kind() {
            // Alone under a key, a word or two is a rating, such as `"risk": "low"`.
            Kind::String => {
                node.string().is_some_and(|text| node.key().is_none() || crate::text::word_count(&text) > 2)
            }
            Kind::Object if node.key().is_none() => self.lead(node).is_some(),
            Kind::Object => {
                self.keys.member(node, LEADS).is_some_and(|lead| lead.kind() == Kind::String)
                    && self.keys.of(node).role != Some(setting.role)
            }
            _ => false,
        }
    }

    fn lead(&self, node: Node<'a>) -> Option<crate::source::Text<'a>> {
        let named = self.keys.member(node, LEADS).and_then(Node::string).or_else(|| self.keys.title(node));
        named.or_else(|| {
            node.subtree().filter(|&node| self.keys.of(node).role != Some(Role::Meta)).find_map(Node::string)
        })
    }

    fn read_value(&mut self, node: Node<'a>, setting: Setting, owner: Option<Owner>) {
        let Some(text) = node.text() else { return };
        let is_of_the_whole = setting.task.is_none() && setting.role != Role::Instruction && setting.role.is_live();
        if node.kind() == Kind::Number
            && is_of_the_whole
            && self.keys.of(node).name.matches(&["=total tasks", "=total subtasks"])
        {
            self.plan.stated_totals.push(text);
        }
        let counts = match node.kind() {
            Kind::Bool => setting.role == Role::Gate && node.boolean() == Some(true),
            Kind::Number => matches!(setting.role, Role::Effort | Role::Gate | Role::Criterion),
            _ => true,
        };
        if !counts {
            return;
        }
        let names_a_checklist_item = match setting.role {
            Role::Checklist => !matches!(owner, Some(Owner::Echo)),
            Role::Meta => self.keys.of(node).field == Some(Field::Id) && self.is_in_checklist(node),
            _ => false,
        };
        if names_a_checklist_item {
            let line = crate::syntax::markdown::split_checkbox(text).map_or(text, |(_, rest)| rest);
            self.mentions.push(Mention { text: line, by: Mentioner::Checklist });
        }
        let is_top = || std::iter::successors(node.parent(), |node| node.parent()).count() <= 2;
        let is_workorder_id = match self.keys.of(node).name.as_str() {
            "id" => node.parent().is_some_and(|parent| self.keys.of(parent).name.as_str() == "workorder"),
            // Elsewhere it is that of some other plan.
            "workorder id" => setting.task.is_some() || (is_top() && self.is_root_or_meta(node)),
            _ => false,
        };
        if is_workorder_id {
            self.plan.workorder_ids.push(text);
        }
        let is_line = setting.task.is_some() && owner.is_some();
        let text = match setting.task {
            Some(task) if is_line => self.plan.tasks[task].title,
            _ => text,
        };
        prose::add_string(
            self.plan,
            Passage {
                text,
                role: setting.role,
                is_code: setting.is_code,
                task: setting.task,
                file_action: setting.file_action,
            },
        );
    }

    fn is_in_checklist(&self, node: Node<'_>) -> bool {
        std::iter::successors(node.parent(), |node| node.parent())
            .any(|node| self.keys.of(node).role == Some(Role::Checklist))
    }

    fn is_root_or_meta(&self, node: Node<'_>) -> bool {
        node.parent().is_some_and(|parent| parent.index == 0 || self.keys.of(parent).role == Some(Role::Meta))
    }
}

/// Keys whose text says what an entry is about.
const LEADS: &[&str] = &[
    "=risk", "=decision", "=scenario", "=case", "=criterion", "=requirement", "=challenge", "=question", "=metric",
    "=test",
];

fn is_statement_of_purpose(key: &Key, depth: usize) -> bool {
    depth <= 2 && key.name.matches(&["=description", "=feature", "=scope"])
}
