//! The tasks that have changed places or gone between two drafts, and the text that each takes up.

use crate::plan::Plan;
use crate::plan::matching::Matches;
use crate::source::Span;
use crate::text::align;

/// Each moved task by its index in the earlier and in the later draft. Subtasks that moved along are left out.
pub(super) fn moved_tasks(earlier: &Plan<'_>, later: &Plan<'_>, matches: &Matches) -> Vec<(usize, usize)> {
    let old: Vec<u64> =
        (0..earlier.tasks.len()).filter_map(|task| matches.later_of(task)).map(|at| at as u64).collect();
    let new: Vec<u64> =
        (0..later.tasks.len()).filter(|&task| matches.earlier_of(task).is_some()).map(|at| at as u64).collect();
    let mut has_moved = vec![false; later.tasks.len()];
    for run in align(&old, &new).into_iter().filter(|run| !run.is_same) {
        for &task in &new[run.new] {
            has_moved[task as usize] = true;
        }
    }
    let moved_by_itself = |&task: &usize| has_moved[task] && later.tasks[task].parent.is_none_or(|up| !has_moved[up]);
    (0..later.tasks.len()).filter(moved_by_itself).filter_map(|task| Some((matches.earlier_of(task)?, task))).collect()
}

/// Each task of the earlier draft that is gone with all its subtasks, and what has become of the next one that is not.
pub(super) fn removed_tasks(earlier: &Plan<'_>, matches: &Matches) -> Vec<(usize, Option<usize>)> {
    let mut is_gone: Vec<bool> = (0..earlier.tasks.len()).map(|task| matches.later_of(task).is_none()).collect();
    for (index, task) in earlier.tasks.iter().enumerate().rev() {
        if let Some(parent) = task.parent {
            is_gone[parent] &= is_gone[index];
        }
    }
    let (mut removed, mut next) = (Vec::new(), None);
    for (index, task) in earlier.tasks.iter().enumerate().rev() {
        next = matches.later_of(index).or(next);
        if is_gone[index] && task.parent.is_none_or(|parent| !is_gone[parent]) {
            removed.push((index, next));
        }
    }
    removed.reverse();
    removed
}

/// From the start of a task to the end of what it and its subtasks say, short of the next task.
pub(super) fn reach_of(plan: &Plan<'_>, index: usize) -> Span {
    let is_inside =
        |task: usize| std::iter::successors(Some(task), |&task| plan.tasks[task].parent).any(|up| up == index);
    let after = (index..plan.tasks.len()).find(|&task| !is_inside(task)).unwrap_or(plan.tasks.len());
    let own = plan.tasks[index].extent;
    let limit = plan.tasks.get(after).map(|next| next.extent.start()).filter(|&next| next > own.start());
    let spans = plan.tasks[index..after]
        .iter()
        .flat_map(|task| plan.passages_of(task).map(|passage| passage.text.span()).chain([task.extent]));
    let ends = spans.map(Span::end).filter(|&end| limit.is_none_or(|limit| end <= limit));
    Span::new(own.start(), ends.max().unwrap_or(own.end()))
}

/// Takes the sentences whose first word is in `reach`, or that `reach` starts in, and that no other task has taken.
pub(super) fn take(sentences: &[Span], is_taken: &mut [bool], source: &str, reach: Span) -> Vec<Span> {
    let last_word = |span: &Span| span.start() + source[span.range()].rfind(char::is_alphanumeric).unwrap_or(0);
    let first_word = |span: &Span| span.start() + source[span.range()].find(char::is_alphanumeric).unwrap_or(0);
    let start = sentences.partition_point(|span| last_word(span) < reach.start());
    let end = sentences.partition_point(|span| first_word(span) < reach.end());
    (start..end).filter(|&index| !std::mem::replace(&mut is_taken[index], true)).map(|index| sentences[index]).collect()
}
