//! What each key of a JSON or YAML plan means, worked out once per distinct key.

use crate::plan::Role;
use crate::plan::formats::vocabulary::Name;
use crate::syntax::{Kind, Node, Tree};

/// A field of a task or phase.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Field {
    Id,
    Title,
    Description,
    Dependencies,
    Blocks,
    Status,
    Phase,
    Parallel,
    Optional,
}

/// What a key says about the list under it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Listing {
    Tasks,
    /// It could hold tasks, or anything else.
    Vague,
    Phases,
    /// CodeRef's section 5, which holds tasks among notes on how they are numbered.
    Registry,
}

#[derive(Debug, Default)]
pub(crate) struct Key {
    pub name: Name,
    pub role: Option<Role>,
    pub is_code: bool,
    /// Whether it names a concern, such as security, that rules look for in the plan's words.
    pub is_topic: bool,
    pub is_answer: bool,
    pub field: Option<Field>,
    pub listing: Option<Listing>,
    /// The known key that this one is a typo of, and is read as.
    pub meant: Option<&'static str>,
}

const FIELDS: &[(Field, &[&str])] = &[
    (
        Field::Id,
        &["=id", "=task id", "=taskid", "=subtask id", "=story id", "=item id", "=step id", "=task number", "=编号"],
    ),
    (
        Field::Title,
        &[
            "=title", "=name", "=subject", "=task", "=task name", "=summary", "=action", "=story", "=标题", "=名称",
            "=タイトル",
        ],
    ),
    (
        Field::Description,
        &["=description", "=desc", "=content", "=text", "=details", "=goal", "=objective", "=描述", "=説明"],
    ),
    (Field::Blocks, &["=blocks", "=blocking"]),
    (
        Field::Status,
        &[
            "=status", "=state", "=completed", "=complete", "=done", "=passes", "=completion status", "=is completed",
            "=状态",
        ],
    ),
    (Field::Phase, &["=phase", "=phase id", "=phase number", "=sprint", "=milestone"]),
    (Field::Parallel, &["=parallel", "=parallel safe", "=parallelizable", "=can parallelize"]),
    (Field::Optional, &["=optional"]),
];

const LISTINGS: &[(Listing, &[&str])] = &[
    (Listing::Registry, &["=task id system", "task breakdown*", "tasks breakdown"]),
    (
        Listing::Tasks,
        &[
            "=tasks", "=task ids", "=subtasks", "=sub tasks", "=task list", "=user stories", "=userstories",
            "=stories", "=todos", "=todo", "=work items", "=action items", "=tickets", "=chunks", "=tâches", "=taches",
            "=tareas", "=任务", "=任务列表", "=タスク",
        ],
    ),
    (
        Listing::Phases,
        &["phases", "=sprints", "=milestones", "=waves", "=stages", "=epics", "=iterations", "=阶段", "=フェーズ"],
    ),
    (
        Listing::Vague,
        &[
            "=items", "steps", "=actions", "=features", "=issues", "=requirements", "=checklist", "=plan", "=backlog",
            "=implementation plan", "=步骤",
        ],
    ),
];

/// Lists whose name ends in `tasks` and that only point at tasks defined elsewhere.
pub(super) const NOT_DEFINITIONS: &[&str] = &[
    "removed", "critical", "blocking", "blocked", "related", "parallel*", "total", "example*", "future", "deferred",
    "dependent", "affected", "linked", "manual", "scheduled", "recommended",
];

/// Keys that matter enough for a typo in one to be read as that key, and reported.
const WORTH_GUESSING: &[&str] = &[
    "dependencies", "depends on", "description", "acceptance criteria", "test strategy", "subtasks", "user stories",
    "tasks", "title", "status", "phases",
];

impl Key {
    fn new(written: &str) -> Self {
        const LONGEST_KEY: usize = 80;
        // A path or a sentence is data that happens to be a key.
        if written.contains(['/', '\\'])
            || written.len() > LONGEST_KEY
            || crate::text::paths_in(written).next().is_some()
        {
            return Self::default();
        }
        let key = Self::named(Name::new(written));
        if key.field.is_some() || key.listing.is_some() {
            return key;
        }
        match key_meant_by(key.name.as_str()) {
            // `TESTSTRATEGY` has only lost its word break.
            Some(meant) => Self {
                meant: Some(meant).filter(|meant| meant.replace(' ', "") != key.name.as_str()),
                ..Self::named(Name::new(meant))
            },
            None => key,
        }
    }

    fn named(name: Name) -> Self {
        let field = FIELDS.iter().find(|(_, patterns)| name.matches(patterns)).map(|(field, _)| *field);
        let is_task_list = name.as_str().ends_with(" tasks") && !name.matches(NOT_DEFINITIONS);
        let listing = LISTINGS.iter().find(|(_, patterns)| name.matches(patterns)).map(|(listing, _)| *listing);
        let listing = listing.or(is_task_list.then_some(Listing::Tasks));
        let is_work = listing.is_some_and(|listing| listing != Listing::Vague) || name.phase_label().is_some();
        Self {
            role: if is_work { None } else { name.role() },
            is_code: name.is_code() && !is_work,
            is_topic: name
                .matches(&["secur*", "accessib*", "a11y", "rollback*", "backup*", "responsive*", "e2e", "manual"]),
            is_answer: name.matches(&["answer*", "resolution"]),
            field: field.or(name.is_dependencies().then_some(Field::Dependencies)),
            listing,
            meant: None,
            name,
        }
    }
}

fn key_meant_by(name: &str) -> Option<&'static str> {
    /// These are a letter or two from a known key, and mean something else.
    const OTHER_WORDS: &[&str] = &["dependents", "states", "phrases", "phased", "tile", "depends or"];
    let is_numbered = name.contains(|c: char| c.is_ascii_digit()) || name.ends_with(" id");
    if is_numbered || OTHER_WORDS.contains(&name) {
        return None;
    }
    WORTH_GUESSING.iter().copied().find(|known| is_typo_of(name, known))
}

fn is_typo_of(name: &str, known: &str) -> bool {
    /// From this length on, a key may have two mistakes.
    const LONG_KEY: usize = 10;
    let most_mistakes = if known.len() >= LONG_KEY { 2 } else { 1 };
    let is_plural_or_singular = name.strip_suffix('s') == Some(known) || known.strip_suffix('s') == Some(name);
    let starts_alike = name.as_bytes().first() == known.as_bytes().first();
    if is_plural_or_singular || !starts_alike || name.len().abs_diff(known.len()) > most_mistakes {
        return false;
    }
    (1..=most_mistakes).contains(&strsim::osa_distance(name, known))
}

#[derive(Debug)]
pub(crate) struct Keys {
    known: Vec<Key>,
    none: Key,
}

impl Keys {
    pub fn new(tree: &Tree<'_>) -> Self {
        Self { known: tree.keys.iter().map(|written| Key::new(written)).collect(), none: Key::default() }
    }

    /// The meaning of the key that `node` stands under. Elements of a list have a key that means nothing.
    pub fn of(&self, node: Node<'_>) -> &Key {
        node.key_index().map_or(&self.none, |index| &self.known.as_slice()[index])
    }

    pub fn field<'a>(&self, object: Node<'a>, field: Field) -> Option<Node<'a>> {
        object.children().find(|&member| self.of(member).field == Some(field) && member.kind() != Kind::Null)
    }

    pub fn member<'a>(&self, object: Node<'a>, patterns: &[&str]) -> Option<Node<'a>> {
        object.children().find(|&member| self.of(member).name.matches(patterns))
    }

    pub fn has(&self, object: Node<'_>, patterns: &[&str]) -> bool {
        self.member(object, patterns).is_some()
    }

    /// Whether one of the first items of `list` has such a member.
    pub fn any_item_has(&self, list: Node<'_>, patterns: &[&str]) -> bool {
        const ITEMS_SAMPLED: usize = 50;
        list.children().take(ITEMS_SAMPLED).any(|item| self.has(item, patterns))
    }

    /// The text that says what `object` is: its title, or else its description.
    pub fn title<'a>(&self, object: Node<'a>) -> Option<crate::source::Text<'a>> {
        let text_of = |field| {
            let members = object.children().filter(move |&member| self.of(member).field == Some(field));
            members.flat_map(Node::subtree).find_map(Node::string)
        };
        // `"action": "create"` is a kind of task, not its title.
        let title = text_of(Field::Title);
        title.filter(|title| title.contains(' ') || !title.is_ascii()).or_else(|| text_of(Field::Description)).or(title)
    }
}
