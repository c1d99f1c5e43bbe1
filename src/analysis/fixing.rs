//! Applies a plan's fixes until none is left.

use serde::Serialize;

use super::review;
use crate::error::Error;
use crate::input::Input;
use crate::review::{Fix, Issue, Review};
use crate::settings::Settings;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum FixLevel {
    Safe,
    /// Also the guesses: a bracket, a misspelt key or id, and whatever removes words.
    Guesses,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Fixed {
    pub input: Input,
    /// What was done, and on which line.
    pub applied: Vec<String>,
    /// The guesses that were left alone.
    pub left: Vec<String>,
}

/// One fix can bring the next to light, as a mended bracket shows an unknown id behind it.
const MOST_PASSES: usize = 10;

/// Applies every fix of `level`, and reviews again, until none is left.
pub fn fix(input: &Input, settings: &Settings, level: FixLevel) -> Result<Fixed, Error> {
    let mut fixed = Fixed { input: input.clone(), applied: Vec::new(), left: Vec::new() };
    let mut current = review(input, settings)?;
    for _ in 0..MOST_PASSES {
        let chosen = choose(&current, level);
        let next = apply(&fixed.input, &chosen);
        if next == fixed.input {
            break;
        }
        let Ok(after) = review(&next, settings) else { break };
        let mends_damage = chosen.iter().any(|(issue, _)| issue.is_damage());
        let has_lost_a_task = after.plan.tasks.len() < current.plan.tasks.len();
        if has_lost_a_task || (mends_damage && after.count_damage() >= current.count_damage()) {
            break;
        }
        fixed.applied.extend(chosen.iter().map(|&(issue, fix)| describe(issue, fix)));
        (fixed.input, current) = (next, after);
    }
    fixed.left = offered(&current).map(|(issue, fix)| describe(issue, fix)).collect();
    Ok(fixed)
}

fn offered(review: &Review) -> impl Iterator<Item = (&Issue, &Fix)> {
    review.issues.iter().chain(&review.notes).filter_map(|issue| Some((issue, issue.fix.as_ref()?)))
}

fn choose(review: &Review, level: FixLevel) -> Vec<(&Issue, &Fix)> {
    let mut chosen: Vec<_> = offered(review).filter(|(_, fix)| fix.safe || level == FixLevel::Guesses).collect();
    // Syntax first: until it is sound, every other fix rests on a guess about it.
    if chosen.iter().any(|(issue, _)| issue.is_damage()) {
        chosen.retain(|(issue, _)| issue.is_damage());
    } else if review.damage().is_some() {
        chosen.retain(|(_, fix)| fix.safe);
    }
    chosen
}

fn apply(input: &Input, chosen: &[(&Issue, &Fix)]) -> Input {
    let mut next = input.clone();
    let further_names = input.further_files().map(|(_, file)| Some(file.name.as_str()));
    for name in std::iter::once(None).chain(further_names) {
        let in_file = chosen.iter().filter(|(issue, _)| issue.location.file.as_deref() == name);
        let fixes: Vec<&Fix> = in_file.map(|&(_, fix)| fix).collect();
        if let Some(file) = next.file_mut(name) {
            Fix::of_all(&fixes).apply(file);
        }
    }
    next
}

fn describe(issue: &Issue, fix: &Fix) -> String {
    format!("{} ({})", fix.title, issue.place())
}
