//! Which task an id names.

use std::cell::{Cell, OnceCell};

use rustc_hash::{FxHashMap, FxHashSet};

use super::signs::names_no_task;
use super::{Mention, Mentioner, list};
use crate::limits::MAX_REFERENCES;
use crate::plan::formats::ids;
use crate::plan::{Plan, Reference, Task};
use crate::text::{NearMisses, paths_in};

/// A task's id without the tag in front.
fn local_id<'p>(task: &'p Task<'_>) -> Option<&'p str> {
    let id = task.id.as_deref()?;
    match id.split_once(':') {
        Some((_tag, local)) if task.scope > 0 => Some(local),
        _ => Some(id),
    }
}

/// An id with each run of letters as `A` and of digits as `9`.
fn shape(id: &str) -> Vec<u8> {
    let class = |byte: u8| match byte {
        b'0'..=b'9' => b'9',
        _ if byte.is_ascii_alphabetic() => b'A',
        _ => byte,
    };
    let mut shape: Vec<u8> = id.bytes().map(class).collect();
    shape.dedup();
    shape
}

pub(super) struct Resolver<'p, 'a> {
    pub plan: &'p Plan<'a>,
    bare_is_sibling: bool,
    by_scoped_id: FxHashMap<(usize, &'p str), usize>,
    by_id: FxHashMap<&'p str, usize>,
    by_title: OnceCell<FxHashMap<&'p str, usize>>,
    near_misses: OnceCell<NearMisses<'p>>,
    shapes: FxHashSet<Vec<u8>>,
    phase_names: FxHashSet<&'p str>,
    /// Whether this plan's dependency fields hold task ids, and not packages or prose.
    dependencies_are_tasks: bool,
    /// Whether some id is words with dashes between them.
    has_worded_ids: bool,
    /// How many tasks lists and ranges have gone over so far. Past the limit, no more are read.
    steps: Cell<usize>,
}

impl<'p, 'a> Resolver<'p, 'a> {
    pub fn new(plan: &'p Plan<'a>, mentions: &[Mention<'_>], bare_is_sibling: bool) -> Self {
        // Reversed, so that the first of two tasks with one id is the one that is kept.
        let tasks = || plan.tasks.iter().enumerate().rev();
        let phases = plan.phases.iter().flat_map(|phase| phase.labels.iter().chain([&phase.name]));
        let shapes: FxHashSet<Vec<u8>> = plan.tasks.iter().filter_map(local_id).map(shape).collect();
        let mut resolver = Self {
            plan,
            bare_is_sibling,
            by_scoped_id: tasks().filter_map(|(index, task)| Some(((task.scope, local_id(task)?), index))).collect(),
            by_id: tasks()
                .filter(|(_, task)| task.scope > 0)
                .filter_map(|(index, task)| Some((task.id.as_deref()?, index)))
                .collect(),
            by_title: OnceCell::new(),
            near_misses: OnceCell::new(),
            has_worded_ids: shapes.iter().any(|shape| shape.ends_with(b"A") && shape.contains(&b'-')),
            shapes,
            steps: Cell::new(0),
            phase_names: phases.map(String::as_str).filter(|name| !ids::is_number(name)).collect(),
            dependencies_are_tasks: false,
        };
        resolver.dependencies_are_tasks = mentions.iter().any(|mention| match mention.by {
            Mentioner::Dependencies(task) => resolver.task(mention.text.trim(), Some(task)).is_some(),
            _ => false,
        });
        resolver
    }

    /// Counts one more task that a list or a range has gone over.
    pub fn count_step(&self) {
        self.steps.update(|steps| steps + 1);
    }

    pub fn is_past_the_limit(&self) -> bool {
        self.steps.get() > MAX_REFERENCES
    }

    /// The task that `id` names, where the task `from` says it.
    pub fn task(&self, id: &str, from: Option<usize>) -> Option<usize> {
        let scope = from.map_or(0, |from| self.plan.tasks[from].scope);
        let sibling = self.sibling(id, from);
        // A subtask that gives its own number more likely means the top-level task.
        if sibling.is_some() && sibling != from {
            return sibling;
        }
        self.by_scoped_id.get(&(scope, id)).or_else(|| self.by_id.get(id)).copied().or(sibling)
    }

    fn sibling(&self, number: &str, from: Option<usize>) -> Option<usize> {
        if !self.bare_is_sibling || number.contains('.') {
            return None;
        }
        let from = &self.plan.tasks[from?];
        let full_id = format!("{}.{number}", local_id(&self.plan.tasks[from.parent?])?);
        self.by_scoped_id.get(&(from.scope, full_id.as_str())).copied()
    }

    fn is_near_an_id(&self, token: &str) -> bool {
        let ids = || NearMisses::new(self.plan.tasks.iter().filter_map(local_id));
        self.near_misses.get_or_init(ids).guess(token).is_some()
    }

    /// Whether `token`, which names no task, was meant to.
    pub fn is_failed_id(&self, token: &str) -> bool {
        let is_an_id = ids::is_number(token) || ids::is_code(token);
        let is_another_plans_workorder = token.starts_with("WO-");
        if !is_an_id || is_another_plans_workorder {
            return false;
        }
        self.shapes.contains(&shape(token)) || self.is_near_an_id(token)
    }

    /// The references in `mention`.
    pub fn read(&self, mention: Mention<'_>) -> Vec<Reference> {
        let text = mention.text.trimmed();
        let whole = |target| vec![Reference { written: text.to_string(), span: text.span(), target }];
        if let Some(task) = self.task(&text, mention.by.task()) {
            return whole(Some(task));
        }
        if matches!(mention.by, Mentioner::Parent(_) | Mentioner::Dependencies(_))
            && let Some(task) =
                [text.to_uppercase(), text.to_lowercase()].iter().find_map(|id| self.task(id, mention.by.task()))
        {
            return whole(Some(task));
        }
        if names_no_task(&text) || self.phase_names.contains(text.as_str()) {
            return Vec::new();
        }
        let is_a_field = matches!(mention.by, Mentioner::Dependencies(_));
        if is_a_field && let Some(task) = self.task_with_title(&text) {
            return whole(Some(task));
        }
        let listed = list::read(self, text, mention.by);
        if listed.is_empty() && is_a_field && self.is_meant_as_an_id(&text) { whole(None) } else { listed }
    }

    fn task_with_title(&self, title: &str) -> Option<usize> {
        let titles = || self.plan.tasks.iter().enumerate().map(|(index, task)| (task.title.as_str(), index)).collect();
        self.by_title.get_or_init(titles).get(title).copied()
    }

    /// Whether the value of a dependency field, which names no task, was meant to. It may well be a package or a file.
    fn is_meant_as_an_id(&self, value: &str) -> bool {
        let is_one_name = ids::leading_token(value).len() == value.len() && paths_in(value).next().is_none();
        if !is_one_name || value.starts_with("WO-") {
            return false;
        }
        // Among ids that are words, a wrong one has no shape to know it by.
        let is_worded_like_the_ids = self.has_worded_ids && value.contains('-');
        let is_like_an_id = ids::is_number(value)
            || ids::is_code(value)
            || self.shapes.contains(&shape(value))
            || is_worded_like_the_ids;
        let is_an_id_with_a_number_added = self.shapes.contains(&shape(value.trim_end_matches(char::is_numeric)));
        let is_expected_here = self.dependencies_are_tasks || is_an_id_with_a_number_added;
        (is_like_an_id && is_expected_here) || self.is_near_an_id(value)
    }

    /// The task that `token` means in another spelling: `M1`, `T1`, `01` or `1.0` for `1`; `T002` for `T002a`, which it
    /// was split into; or `004` at the end of a range that starts at `T001`.
    pub fn respelt(&self, token: &str, from: Option<usize>, range_start: Option<usize>) -> Option<usize> {
        if !token.contains(|c: char| c.is_ascii_digit()) {
            return None;
        }
        let number = token.strip_prefix(['M', 'T']).unwrap_or(token).trim_start_matches('0');
        let first_id = range_start.and_then(|first| local_id(&self.plan.tasks[first]));
        let series = first_id.map(|id| id.trim_end_matches(|c: char| c.is_ascii_digit()));
        let spellings = [
            ids::is_number(number).then(|| number.to_owned()),
            token.strip_suffix(".0").map(str::to_owned),
            Some(format!("{token}a")),
            series.map(|series| format!("{series}{token}")),
        ];
        spellings.iter().flatten().find_map(|id| self.task(id, from))
    }

    /// `token` as a range: `T015-T018`, `9-13` or `DB-001-008`.
    pub fn range<'t>(&self, token: &'t str, from: Option<usize>) -> Option<Range<'t>> {
        const MOST_DASHES: usize = 8;
        for (dash, _) in token.match_indices('-').take(MOST_DASHES) {
            let (first_id, last_id) = (&token[..dash], &token[dash + 1..]);
            let Some(first) = self.task(first_id, from) else { continue };
            let completed_id = format!("{}{last_id}", first_id.trim_end_matches(|c: char| c.is_ascii_digit()));
            match self.task(&completed_id, from).or_else(|| self.task(last_id, from)) {
                Some(last) if last > first => return Some(Range::Tasks { first, last }),
                _ if shape(first_id) == shape(last_id) => return Some(Range::UnknownEnd(last_id)),
                _ => {}
            }
        }
        None
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Range<'t> {
    Tasks {
        first: usize,
        last: usize,
    },
    /// Its last id, which no task has.
    UnknownEnd(&'t str),
}
