//! Resolves what tasks, phases and checklists say about other tasks.

use std::cell::{Cell, OnceCell};

use rustc_hash::{FxHashMap, FxHashSet};

use super::ids;
use super::list_signs::{
    after_task_word, aside_length, ends_the_dependencies, is_a_bare_id, is_elsewhere, is_range_sign, names_no_task,
};
use crate::error::Error;
use crate::limits::MAX_REFERENCES;
use crate::plan::{Plan, Reference, StrayId, Task};
use crate::source::{Span, Text};
use crate::syntax::{Flaw, FlawKind};
use crate::text::scan::find_rare;
use crate::text::{NearMisses, is_one_of};

/// Text that may name tasks.
#[derive(Debug, Clone, Copy)]
pub(super) struct Mention<'a> {
    pub text: Text<'a>,
    pub by: Mentioner,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Mentioner {
    /// A field of this task that lists its dependencies.
    Dependencies(usize),
    /// The text after a `Depends on:` label or in such a column, which may also be prose.
    Labelled(usize),
    /// The words after "depends on" in this task's prose.
    Prose(usize),
    /// A field of this task that lists the tasks that wait for it.
    Blocks(usize),
    Phase(usize),
    Checklist,
}

/// Puts each mention's references on the plan. With `bare_is_sibling`, a subtask's `2` means the subtask beside it.
pub(super) fn resolve(plan: &mut Plan<'_>, mentions: &[Mention<'_>], bare_is_sibling: bool) -> Result<(), Error> {
    if mentions.is_empty() {
        return Ok(());
    }
    let mut resolver = Resolver::new(plan, bare_is_sibling);
    resolver.dependencies_are_tasks = mentions.iter().any(|mention| match mention.by {
        Mentioner::Dependencies(task) => resolver.task(mention.text.trim(), Some(task)).is_some(),
        _ => false,
    });
    let mut found = Vec::new();
    for mention in mentions {
        resolver.read(*mention, &mut |reference| found.push((mention.by, reference)));
        if found.len().max(resolver.steps.get()) > MAX_REFERENCES {
            return Err(Error::too_many_references());
        }
    }

    let mut edges = FxHashSet::default();
    for (by, reference) in found {
        match (by, reference.target) {
            (Mentioner::Dependencies(task) | Mentioner::Labelled(task) | Mentioner::Prose(task), target) => {
                if target.is_none_or(|target| edges.insert((task, target))) {
                    plan.flaws.extend(ambiguity(plan, task, &reference).filter(|_| bare_is_sibling));
                    plan.tasks[task].dependencies.push(reference);
                }
            }
            (Mentioner::Blocks(task), Some(waiting)) if edges.insert((waiting, task)) => {
                plan.tasks[waiting].dependencies.push(Reference { target: Some(task), ..reference });
            }
            (Mentioner::Blocks(_), _) => {}
            (Mentioner::Phase(phase), Some(task)) => _ = plan.tasks[task].phase.get_or_insert(phase),
            (Mentioner::Phase(phase), None) => plan.stray_ids.push(StrayId { reference, phase: Some(phase) }),
            (Mentioner::Checklist, Some(task)) => plan.tasks[task].in_checklist = true,
            (Mentioner::Checklist, None) => plan.stray_ids.push(StrayId { reference, phase: None }),
        }
    }
    Ok(())
}

/// A subtask's bare number that names no sibling but a top-level task: Task Master's own commands disagree about it.
fn ambiguity(plan: &Plan<'_>, task: usize, reference: &Reference) -> Option<Flaw> {
    let (task, target) = (&plan.tasks[task], &plan.tasks[reference.target?]);
    let is_bare_number = reference.written.bytes().all(|byte| byte.is_ascii_digit());
    let is_dotted = task.id.as_ref().is_some_and(|id| id.contains('.'));
    (task.parent.is_some() && is_dotted && target.parent.is_none() && is_bare_number).then(|| {
        let message = format!(
            "{} depends on {}, which is no other subtask of its parent. It was read as {}.",
            task.subject(),
            reference.written,
            target.label()
        );
        let advice = "Move the dependency to the parent task, or write a subtask's full id.";
        Flaw::new(FlawKind::AmbiguousReference, reference.span, message, advice)
    })
}

/// A task's id without the tag in front.
fn local_id<'p>(task: &'p Task<'_>) -> Option<&'p str> {
    task.id.as_deref().map(|id| id.split_once(':').filter(|_| task.scope > 0).map_or(id, |(_, local)| local))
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

struct Resolver<'p, 'a> {
    plan: &'p Plan<'a>,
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
    fn new(plan: &'p Plan<'a>, bare_is_sibling: bool) -> Self {
        // Reversed, so that the first of two tasks with one id is the one that is kept.
        let tasks = || plan.tasks.iter().enumerate().rev();
        let phases = plan.phases.iter().flat_map(|phase| phase.labels.iter().chain([&phase.name]));
        let shapes: FxHashSet<Vec<u8>> = plan.tasks.iter().filter_map(local_id).map(shape).collect();
        Self {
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
        }
    }

    fn task(&self, id: &str, from: Option<usize>) -> Option<usize> {
        let scope = from.map_or(0, |from| self.plan.tasks[from].scope);
        let parent = from.and_then(|from| self.plan.tasks[from].parent).filter(|_| self.bare_is_sibling);
        let sibling = parent.filter(|_| !id.contains('.')).and_then(|parent| {
            let full = format!("{}.{id}", local_id(&self.plan.tasks[parent])?);
            self.by_scoped_id.get(&(scope, full.as_str())).copied()
        });
        let plain = || self.by_scoped_id.get(&(scope, id)).or_else(|| self.by_id.get(id)).copied();
        sibling.filter(|&sibling| Some(sibling) != from).or_else(plain).or(sibling)
    }

    fn is_near_an_id(&self, token: &str) -> bool {
        let ids = || NearMisses::new(self.plan.tasks.iter().filter_map(local_id));
        self.near_misses.get_or_init(ids).guess(token).is_some()
    }

    /// Whether `token`, which names no task, was meant to.
    fn is_failed_id(&self, token: &str) -> bool {
        (ids::is_number(token) || ids::is_code(token))
            && !token.starts_with("WO-")
            && (self.shapes.contains(&shape(token)) || self.is_near_an_id(token))
    }

    fn read(&self, mention: Mention<'_>, found: &mut dyn FnMut(Reference)) {
        let text = mention.text.trimmed();
        let from = match mention.by {
            Mentioner::Dependencies(task)
            | Mentioner::Labelled(task)
            | Mentioner::Prose(task)
            | Mentioner::Blocks(task) => Some(task),
            Mentioner::Phase(_) | Mentioner::Checklist => None,
        };
        let whole = |target| Reference { written: text.to_string(), span: text.span(), target };
        if let Some(task) = self.task(&text, from) {
            return found(whole(Some(task)));
        }
        if names_no_task(&text) || self.phase_names.contains(text.as_str()) {
            return;
        }
        let is_field = matches!(mention.by, Mentioner::Dependencies(_));
        if is_field {
            let titles =
                || self.plan.tasks.iter().enumerate().map(|(index, task)| (task.title.as_str(), index)).collect();
            if let Some(&task) = self.by_title.get_or_init(titles).get(text.as_str()) {
                return found(whole(Some(task)));
            }
        }
        let mut is_anything = false;
        self.read_list(text, from, mention.by, &mut |reference| {
            is_anything = true;
            self.steps.update(|steps| steps + 1);
            found(reference);
        });
        let is_one_name =
            || ids::leading_token(&text).len() == text.len() && crate::text::paths_in(&text).next().is_none();
        if is_anything || !is_field || !is_one_name() {
            return;
        }
        // Among ids that are words, a wrong one has no shape to know it by.
        let is_like_an_id = ids::is_number(&text)
            || ids::is_code(&text)
            || self.shapes.contains(&shape(&text))
            || self.has_worded_ids && text.contains('-');
        let is_sure =
            self.dependencies_are_tasks || self.shapes.contains(&shape(text.trim_end_matches(char::is_numeric)));
        if (is_like_an_id && is_sure || self.is_near_an_id(&text)) && !text.starts_with("WO-") {
            found(whole(None));
        }
    }

    /// Reads `T1, T2 (the schema) and T5-T7`. In prose the list ends at the first other word; in a field, known ids
    /// still count after it, until the sentence ends or turns to something else.
    fn read_list(&self, text: Text<'_>, from: Option<usize>, by: Mentioner, found: &mut dyn FnMut(Reference)) {
        let mut rest = ids::without_workorder(text.as_str());
        let mut in_list = true;
        let mut previous: Option<(usize, Span)> = None;
        let mut range_from = None;
        // Whether a word such as "Task" has said that the numbers here are tasks.
        let (mut is_worded, mut word_at) = (false, 0);
        while let Some(c) = rest.chars().next().filter(|_| self.steps.get() <= MAX_REFERENCES) {
            let token = if c.is_ascii_alphanumeric() { ids::leading_token(rest) } else { "" };
            let token = &token[..find_rare(token, "..").unwrap_or(token.len())];
            let (span, after) = (text.part(&rest[..token.len()]).span(), &rest[token.len()..]);
            if by != Mentioner::Checklist && ends_the_dependencies(token, rest, previous.is_some()) {
                return;
            }
            let follows_word = previous.is_none_or(|(_, previous)| previous.start() < word_at);
            let is_wanted = !c.is_ascii_digit()
                || in_list && (is_worded && follows_word || is_a_bare_id(token, after, by, is_worded));
            let known = self.task(token, from).or_else(|| self.respelt(token, from, range_from));
            let mut length = token.len().max(c.len_utf8());

            if is_elsewhere(token, after) && is_wanted && (known.is_some() || self.is_failed_id(token)) {
                in_list = false;
            } else if let Some(task) =
                known.filter(|_| is_wanted && (in_list || ids::is_code(token)) || range_from.is_some())
            {
                match range_from.take() {
                    Some((first, first_span)) => self.expand(first, task, span.to(first_span), found),
                    None => found(Reference { written: token.to_owned(), span, target: Some(task) }),
                }
                previous = Some((task, span));
            } else if let Some(after_word) = after_task_word(rest) {
                // In `Task 2 Step 7`, the step is a part of that task.
                let is_a_part = previous.is_some_and(|(_, previous)| previous.end() + 1 == span.start());
                (length, in_list, is_worded, word_at) = (rest.len() - after_word.len(), !is_a_part, true, span.start());
            } else if let Some((first, last)) = self.split_range(token, from).filter(|_| is_wanted) {
                match last {
                    Ok(last) => self.expand(first, last, span, found),
                    Err(last) => {
                        found(Reference { written: last.to_owned(), span: text.part(last).span(), target: None });
                    }
                }
            } else if in_list && is_wanted && self.is_failed_id(token) {
                found(Reference { written: token.to_owned(), span, target: None });
                (previous, range_from) = (None, None);
            } else if let Some(skipped) = aside_length(
                rest,
                previous.is_some(),
                is_worded || self.task(ids::leading_token(&rest[c.len_utf8()..]), from).is_some(),
            ) {
                length = skipped;
            } else if previous.is_some() && (is_one_of(token, &["through", "thru", "to"]) || is_range_sign(rest)) {
                range_from = previous;
            } else if c.is_alphanumeric() && !is_one_of(token, &["and", "et", "both"]) && !"和与及".contains(c)
                || ":：;；)）\n".contains(c) && previous.is_some()
            {
                if matches!(by, Mentioner::Prose(_) | Mentioner::Phase(_)) && (previous.is_some() || from.is_some()) {
                    return;
                }
                (in_list, range_from) = (false, None);
            }
            rest = &rest[length..];
        }
    }

    /// The task that `token` means in another spelling: `M1`, `T1`, `01` or `1.0` for `1`; `T002` for `T002a`, which it was
    /// split into; or `004` at the end of a range from `T001`.
    fn respelt(&self, token: &str, from: Option<usize>, range_from: Option<(usize, Span)>) -> Option<usize> {
        token.contains(|c: char| c.is_ascii_digit()).then_some(())?;
        let number = token.strip_prefix(['M', 'T']).unwrap_or(token).trim_start_matches('0');
        let series = range_from
            .and_then(|(first, _)| local_id(&self.plan.tasks[first]))
            .map(|id| id.trim_end_matches(|c: char| c.is_ascii_digit()));
        let spellings = [
            ids::is_number(number).then(|| number.to_owned()),
            token.strip_suffix(".0").map(str::to_owned),
            Some(format!("{token}a")),
            series.map(|series| format!("{series}{token}")),
        ];
        spellings.iter().flatten().find_map(|id| self.task(id, from))
    }

    /// The ends of `T015-T018`, `9-13` or `DB-001-008`; the last as written if no task has that id.
    fn split_range<'t>(&self, token: &'t str, from: Option<usize>) -> Option<(usize, Result<usize, &'t str>)> {
        token.match_indices('-').take(8).find_map(|(dash, _)| {
            let (first, last) = (&token[..dash], &token[dash + 1..]);
            let first_task = self.task(first, from)?;
            let completed = format!("{}{last}", first.trim_end_matches(|c: char| c.is_ascii_digit()));
            let last_task =
                self.task(&completed, from).or_else(|| self.task(last, from)).filter(|&last| last > first_task);
            (last_task.is_some() || shape(first) == shape(last)).then(|| (first_task, last_task.ok_or(last)))
        })
    }

    /// Every task from `first` to `last` whose id is of their series.
    fn expand(&self, first: usize, last: usize, span: Span, found: &mut dyn FnMut(Reference)) {
        let series = |task: usize| {
            let task = &self.plan.tasks[task];
            (
                self.plan.tasks[first].parent.is_some() == task.parent.is_some(),
                task.id.as_deref().and_then(|id| id.split(|c: char| c.is_ascii_digit()).next()),
            )
        };
        for task in (first..last).chain([last]) {
            if task != last && series(task) != series(first) {
                self.steps.update(|steps| steps + 1);
                continue;
            }
            found(Reference {
                written: self.plan.tasks[task].id.clone().unwrap_or_default(),
                span,
                target: Some(task),
            });
        }
    }
}
