//! How a plan says that its work will be checked.

use super::{Line, distinct, is_wanted};
use crate::order::Order;
use crate::plan::Passage;
use crate::rules::Context;
use crate::text::{start_of, word_count};

/// The widest commands and the checks of the whole plan come first, by turns, since only the first few are shown.
pub(super) fn find(cx: &Context<'_>) -> Vec<Line> {
    const FEWEST_WORDS: usize = 4;
    let plan = cx.plan;
    let named = cx.named_commands();
    let checks = named.iter().filter(|command| is_wanted(plan, command.passage) && command.is_plainly_one());
    let checks = checks.filter(|command| command.is_a_check() && command.packages().is_empty());
    let mut commands = distinct(checks.map(|command| Line::of_code(command.text)).collect());
    // `npm test` checks more than `npm test -- export.test.ts`.
    commands.order_by_key(|line| line.text.len());

    let says_a_check = |passage: &&Passage<'_>| {
        let is_a_sentence =
            word_count(start_of(&passage.text, 200)) >= FEWEST_WORDS && !passage.text.ends_with([':', '*']);
        // What a command should print, or how something behaves, does not say how that is checked.
        let label = start_of(&passage.text, 40).split(':').next().unwrap_or_default();
        let is_an_output = label.trim_start_matches('*').starts_with("Expected") || label.contains("ehavio");
        passage.role.is_check() && !passage.is_code && !is_an_output && is_a_sentence && is_wanted(plan, passage)
    };
    let (of_the_plan, of_tasks): (Vec<&Passage<'_>>, Vec<_>) =
        plan.passages.iter().filter(says_a_check).partition(|passage| passage.task.is_none());
    let stated = if of_the_plan.is_empty() { of_tasks } else { of_the_plan };
    let stated = distinct(stated.into_iter().map(|passage| Line::of_prose(passage.text)).collect());
    // A command that stands in one of those sentences is not said twice.
    commands.retain(|command| {
        let started = stated.partition_point(|line| line.span.start() <= command.span.start());
        !stated[..started].last().is_some_and(|line| line.span.contains(command.span))
    });

    let (mut commands, mut stated) = (commands.into_iter(), stated.into_iter());
    let mut lines = Vec::new();
    while commands.len() + stated.len() > 0 {
        lines.extend(commands.next().into_iter().chain(stated.next()));
    }
    lines
}
