//! What changed between two revisions of a plan.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::Analysis;
use crate::error::Error;
use crate::input::Input;
use crate::order::Order;
use crate::plan::formats::without_ids;
use crate::plan::matching::{Matches, is_same_plan};
use crate::plan::{Plan, Task};
use crate::reading::Reading;
use crate::review::{Issue, Origin};
use crate::settings::Settings;

/// Tasks are named by their id and title, and matched by what they say: renumbering and reordering change nothing.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Comparison {
    pub format_version: u32,
    pub score_before: u32,
    pub score_after: u32,
    /// Whether the later revision is approved, and its headline.
    pub approved: bool,
    pub headline: String,
    pub issues_fixed: Vec<Issue>,
    pub issues_new: Vec<Issue>,
    /// A model's concerns that the later draft no longer has. No check shows that they are fixed.
    #[serde(default)]
    pub concerns_gone: Vec<Issue>,
    pub tasks_added: Vec<String>,
    pub tasks_removed: Vec<String>,
    /// Those whose text, state or dependencies differ.
    pub tasks_changed: Vec<String>,
    pub tasks_unchanged: usize,
}

pub fn compare(before: &Input, after: &Input, settings: &Settings) -> Result<Comparison, Error> {
    let before = Analysis::new(before.clone(), settings.clone())?;
    Ok(Analysis::new(after.clone(), settings.clone())?.changes_since(&before))
}

impl Reading {
    /// Whether this is a new draft of `earlier`, and not another plan. It is a guess from their words.
    pub fn is_draft_of(&self, earlier: &Self) -> bool {
        self.input().plan_file().text == earlier.input().plan_file().text || is_same_plan(earlier.plan(), self.plan())
    }
}

impl Analysis {
    pub fn changes_since(&self, earlier: &Self) -> Comparison {
        let (old, new) = (Draft::new(earlier.reading.plan()), Draft::new(self.reading.plan()));
        let matches = Matches::new(old.plan, new.plan);
        let (gone, issues_new) = unpaired_issues(&earlier.review.issues, &self.review.issues, &matches);
        let (concerns_gone, issues_fixed) = gone.into_iter().partition(|issue| issue.opinion.is_some());
        let mut comparison = Comparison {
            format_version: crate::FORMAT_VERSION,
            score_before: earlier.review.score,
            score_after: self.review.score,
            approved: self.review.approved,
            headline: self.review.headline.clone(),
            issues_fixed,
            issues_new,
            concerns_gone,
            tasks_added: Vec::new(),
            tasks_removed: Vec::new(),
            tasks_changed: Vec::new(),
            tasks_unchanged: 0,
        };
        for (index, task) in old.plan.tasks.iter().enumerate() {
            if matches.later_of(index).is_none() {
                comparison.tasks_removed.push(name(task));
            }
        }
        for (index, task) in new.plan.tasks.iter().enumerate() {
            let Some(was) = matches.earlier_of(index).map(|was| &old.plan.tasks[was]) else {
                comparison.tasks_added.push(name(task));
                continue;
            };
            let waits_for_the_same = awaited(was, |task| matches.later_of(task)) == awaited(task, Some);
            if was.status == task.status && waits_for_the_same && old.wording(was) == new.wording(task) {
                comparison.tasks_unchanged += 1;
            } else {
                comparison.tasks_changed.push(name(task));
            }
        }
        comparison
    }
}

struct Draft<'p, 'a> {
    plan: &'p Plan<'a>,
    /// Every id that it defines or refers to.
    ids: FxHashSet<&'p str>,
}

impl<'p, 'a> Draft<'p, 'a> {
    fn new(plan: &'p Plan<'a>) -> Self {
        let defined = plan.tasks.iter().filter_map(|task| task.id.as_deref());
        let referred_to = plan.tasks.iter().flat_map(|task| &task.dependencies).map(|to| to.written.as_str());
        Self { plan, ids: defined.chain(referred_to).collect() }
    }

    /// All that `task` says, without the ids in it.
    fn wording(&self, task: &Task<'_>) -> Vec<String> {
        let body = self.plan.body_of(task).map(|passage| passage.text);
        let texts = std::iter::once(task.title).chain(body);
        texts.map(|text| without_ids(&text, &|token| self.ids.contains(token))).collect()
    }
}

/// The tasks that `task` waits for, numbered as in the later draft. An unknown or removed one is `None`.
fn awaited(task: &Task<'_>, in_later_draft: impl Fn(usize) -> Option<usize>) -> Vec<Option<usize>> {
    let mut awaited: Vec<_> = task.dependencies.iter().map(|to| to.target.and_then(&in_later_draft)).collect();
    awaited.order();
    awaited
}

pub(super) fn name(task: &Task<'_>) -> String {
    const TITLE_LENGTH: usize = 80;
    match &task.id {
        Some(id) => format!("{id}: {}", task.plain_title(TITLE_LENGTH)),
        None => task.plain_title(TITLE_LENGTH),
    }
}

/// An issue's rule, its tasks as the later draft numbers them, its words, and in the first round its detail.
type Key<'i> = (&'i str, Vec<Option<usize>>, u64, Option<u16>);

/// The issues that only the earlier draft has, and those that only the later has.
fn unpaired_issues(earlier: &[Issue], later: &[Issue], matches: &Matches) -> (Vec<Issue>, Vec<Issue>) {
    // A request for changes goes out of date with any edit, which does not show that it was met.
    let is_compared = |issue: &&Issue| issue.origin != Origin::Person;
    let mut fixed: Vec<&Issue> = earlier.iter().filter(is_compared).collect();
    let mut new: Vec<&Issue> = later.iter().filter(is_compared).collect();
    // Of twins, those that are equal in every detail pair first.
    for in_detail in [true, false] {
        let old_keys: Vec<Key<'_>> =
            fixed.iter().map(|issue| key(issue, in_detail, &|task| matches.later_of(task))).collect();
        let new_keys: Vec<Key<'_>> = new.iter().map(|issue| key(issue, in_detail, &Some)).collect();
        fixed = without_partner(&fixed, &old_keys, &new_keys);
        new = without_partner(&new, &new_keys, &old_keys);
    }
    (fixed.into_iter().cloned().collect(), new.into_iter().cloned().collect())
}

fn key<'i>(issue: &'i Issue, in_detail: bool, in_later_draft: &dyn Fn(usize) -> Option<usize>) -> Key<'i> {
    let mut tasks: Vec<Option<usize>> = issue.topic.tasks.iter().map(|&task| in_later_draft(task)).collect();
    tasks.order();
    (&issue.rule, tasks, issue.topic.words, in_detail.then_some(issue.topic.parts.detail))
}

/// Each of `others` takes one issue with its key away.
fn without_partner<'i>(issues: &[&'i Issue], keys: &[Key<'_>], others: &[Key<'_>]) -> Vec<&'i Issue> {
    let mut partners: FxHashMap<&Key<'_>, usize> = FxHashMap::default();
    for key in others {
        *partners.entry(key).or_default() += 1;
    }
    let mut alone = Vec::new();
    for (&issue, key) in issues.iter().zip(keys) {
        match partners.get_mut(key) {
            Some(left) if *left > 0 => *left -= 1,
            _ => alone.push(issue),
        }
    }
    alone
}
