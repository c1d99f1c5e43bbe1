//! Matches the tasks of two drafts by what they say, and tells a new draft from another plan.

use rustc_hash::FxHashMap;

use super::identity::{Identities, TaskIdentity};
use super::{Plan, Role, Task};
use crate::order::Order;
use crate::text::{Gist, Words, hash_all, start_of};

/// A task whose words are at least this alike, in percent, has been reworded and not replaced.
const REWORDED_TASK: usize = 55;

/// Likeness is worked out for at most this many pairs of tasks, which keeps matching cheap.
const MOST_PAIRS_COMPARED: usize = 250_000;

/// For each task of the earlier draft, the task of the later one that it has become.
#[derive(Debug)]
pub(crate) struct Matches {
    later_of: Vec<Option<usize>>,
    earlier_of: Vec<Option<usize>>,
}

impl Matches {
    /// The surest signs come first, so that a look-alike cannot take another task's partner.
    pub fn new(earlier: &Plan<'_>, later: &Plan<'_>) -> Self {
        let mut matches = Self { later_of: vec![None; earlier.tasks.len()], earlier_of: vec![None; later.tasks.len()] };
        let (old, new) = (identities(earlier), identities(later));
        let signs: [fn(&TaskIdentity) -> Option<u64>; 5] = [
            |task| Some(hash_all([task.title, task.place, task.body.unwrap_or(0)])),
            |task| Some(hash_all([task.title, task.body?])),
            |task| Some(hash_all([task.title, task.place])),
            |task| Some(task.title),
            |task| task.body,
        ];
        for sign in signs {
            matches.pair_equal(old.iter().map(sign), new.iter().map(sign));
        }
        matches.pair_alike(earlier, later);
        matches.pair_rewritten_in_place(earlier, later);
        matches
    }

    pub fn later_of(&self, earlier: usize) -> Option<usize> {
        self.later_of[earlier]
    }

    pub fn earlier_of(&self, later: usize) -> Option<usize> {
        self.earlier_of[later]
    }

    fn pair(&mut self, earlier: usize, later: usize) {
        self.later_of[earlier] = Some(later);
        self.earlier_of[later] = Some(earlier);
    }

    /// Pairs the tasks that are still free and have the same sign, in document order.
    fn pair_equal(&mut self, old: impl Iterator<Item = Option<u64>>, new: impl Iterator<Item = Option<u64>>) {
        let new: Vec<Option<u64>> = new.collect();
        let mut free: FxHashMap<u64, Vec<usize>> = FxHashMap::default();
        for (later, sign) in new.into_iter().enumerate().rev() {
            if let (None, Some(sign)) = (self.earlier_of[later], sign) {
                free.entry(sign).or_default().push(later);
            }
        }
        for (earlier, sign) in old.enumerate() {
            if let (None, Some(sign)) = (self.later_of[earlier], sign)
                && let Some(later) = free.get_mut(&sign).and_then(Vec::pop)
            {
                self.pair(earlier, later);
            }
        }
    }

    /// Pairs the free tasks that share most of their words, the most alike first.
    fn pair_alike(&mut self, earlier: &Plan<'_>, later: &Plan<'_>) {
        let free_gists = |plan: &Plan<'_>, partners: &[Option<usize>]| -> Vec<(usize, Gist)> {
            let free = plan.tasks.iter().enumerate().filter(|(index, _)| partners[*index].is_none());
            free.map(|(index, task)| (index, gist_of_task(plan, task))).collect()
        };
        let (old, new) = (free_gists(earlier, &self.later_of), free_gists(later, &self.earlier_of));
        let mut candidates = Vec::new();
        for (earlier, old_gist) in old.iter().take(MOST_PAIRS_COMPARED / new.len().max(1)) {
            for (later, new_gist) in &new {
                let likeness = old_gist.likeness(new_gist);
                if likeness >= REWORDED_TASK {
                    candidates.push((likeness, *earlier, *later));
                }
            }
        }
        candidates.order_by_key(|&(likeness, ..)| std::cmp::Reverse(likeness));
        for (_, earlier, later) in candidates {
            if self.later_of[earlier].is_none() && self.earlier_of[later].is_none() {
                self.pair(earlier, later);
            }
        }
    }

    /// Pairs a task that has kept nothing but its id and the task before it.
    fn pair_rewritten_in_place(&mut self, earlier: &Plan<'_>, later: &Plan<'_>) {
        for (index, task) in earlier.tasks.iter().enumerate() {
            let expected = match index.checked_sub(1) {
                Some(previous) => self.later_of[previous].map(|previous| previous + 1),
                None => Some(0),
            };
            let Some(expected) = expected else { continue };
            let has_same_id = task.id.is_some() && later.tasks.get(expected).is_some_and(|other| other.id == task.id);
            if has_same_id && self.later_of[index].is_none() && self.earlier_of[expected].is_none() {
                self.pair(index, expected);
            }
        }
    }
}

fn identities(plan: &Plan<'_>) -> Vec<TaskIdentity> {
    let identities = Identities::new(plan);
    (0..plan.tasks.len()).map(|task| identities.of_task(task)).collect()
}

fn gist_of_task(plan: &Plan<'_>, task: &Task<'_>) -> Gist {
    const MOST_PASSAGES: usize = 20;
    let body = plan.body_of(task).take(MOST_PASSAGES).map(|passage| passage.text.as_str());
    gist_of(std::iter::once(task.title.as_str()).chain(body))
}

fn gist_of<'t>(texts: impl Iterator<Item = &'t str>) -> Gist {
    const MOST_BYTES: usize = 1000;
    let passages: Vec<Words> = texts.map(|text| Words::new(start_of(text, MOST_BYTES))).collect();
    let is_numbering = |word: &str| word.contains(|c: char| c.is_ascii_digit());
    Gist::of_words(passages.iter().flat_map(Words::without_fillers).filter(|word| !is_numbering(word)))
}

/// Two drafts of one plan are at least this alike, in percent of their words.
const SAME_PLAN: usize = 65;
/// Or they have one title, and are at least this alike.
const SAME_PLAN_WITH_SAME_NAME: usize = 50;
/// Or the later has grown from the earlier or been cut from it, and this much of the shorter is in the longer.
const SAME_PLAN_GROWN: usize = 90;

/// Under another title, a goal that is less alike than this is another goal.
const SAME_GOAL: usize = 60;

/// Whether `later` is a new draft of `earlier`. A name alone never decides: many plans share one.
pub(crate) fn is_same_plan(earlier: &Plan<'_>, later: &Plan<'_>) -> bool {
    let gists = |is_wanted: fn(Role) -> bool| {
        [earlier, later].map(|plan| {
            let wanted = plan.passages.iter().filter(|passage| is_wanted(passage.role));
            gist_of(wanted.map(|passage| passage.text.as_str()))
        })
    };
    let has_same_name = earlier.name.is_some() && earlier.name == later.name;
    if !has_same_name && states_a_goal(earlier) && states_a_goal(later) {
        // Plans from one template may share nearly all their other words.
        let [old_goal, new_goal] = gists(|role| role == Role::Goal);
        if old_goal.likeness(&new_goal) < SAME_GOAL {
            return false;
        }
    }
    let [old, new] = gists(|role| role != Role::Meta);
    let least = if has_same_name { SAME_PLAN_WITH_SAME_NAME } else { SAME_PLAN };
    let one_holds_the_other = old.share_in(&new).max(new.share_in(&old)) >= SAME_PLAN_GROWN;
    old.likeness(&new) >= least || (one_holds_the_other && shares_a_task(earlier, later))
}

fn states_a_goal(plan: &Plan<'_>) -> bool {
    plan.name.is_some() && plan.passages.iter().any(|passage| passage.role == Role::Goal)
}

fn shares_a_task(earlier: &Plan<'_>, later: &Plan<'_>) -> bool {
    let titles: rustc_hash::FxHashSet<u64> = identities(earlier).iter().map(|task| task.title).collect();
    identities(later).iter().any(|task| titles.contains(&task.title))
}
