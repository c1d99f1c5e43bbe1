//! The sentence or two in which a plan says what it is for.

use super::Line;
use crate::plan::{Passage, Plan, Role};
use crate::source::Text;
use crate::text::{Words, sentences, start_of, word_count};

/// The last [`rank`].
const BACKGROUND: u8 = 2;
const LONGEST: usize = 260;
const FEWEST_WORDS: usize = 4;
/// A first sentence that is shorter than this seldom says enough.
const SHORT_SENTENCE: usize = 90;

pub(super) fn find(plan: &Plan<'_>, captions: &[Text<'_>]) -> Option<(&'static str, Line)> {
    const MOST_COMPARED: usize = 200;
    let is_prose = |passage: &&Passage<'_>| {
        let has_words = word_count(start_of(&passage.text, LONGEST)) >= FEWEST_WORDS;
        !passage.is_code && has_words && passage.text.span() != plan.head
    };
    let stated = plan.passages.iter().filter(|passage| passage.role == Role::Goal && passage.task.is_none());
    let stated: Vec<&Passage<'_>> = stated.filter(is_prose).take(MOST_COMPARED).collect();
    let best = stated.iter().min_by_key(|passage| rank(captions, passage))?;
    let rank = rank(captions, best);
    if rank == BACKGROUND
        && let Some(sentence) = stated.iter().find_map(|passage| statement_in(passage.text))
    {
        return Some(("Goal", Line::cut_at(sentence, LONGEST)));
    }

    let text = best.text.part(without_label(best.text.as_str()));
    let ends = sentences(start_of(&text, 4 * LONGEST));
    let end = ends.iter().map(|sentence| sentence.end).find(|&end| end >= SHORT_SENTENCE);
    let line = Line::cut_at(text.slice(0..end.or(ends.last().map(|last| last.end))?), LONGEST);
    match rank {
        BACKGROUND if word_count(&line.text) < 2 * FEWEST_WORDS => None,
        BACKGROUND => Some(("Context", line)),
        _ => Some(("Goal", line)),
    }
}

/// The sentence in which some background comes to the point.
fn statement_in(text: Text<'_>) -> Option<Text<'_>> {
    const OPENINGS: &[&str] = &[
        "^the goal", "^our goal", "^the aim", "^this plan", "^instead this plan", "^this change", "^we will",
        "^we want", "^we need",
    ];
    let mut all = sentences(start_of(&text, 10 * LONGEST)).into_iter().map(|sentence| text.slice(sentence));
    all.find(|sentence| Words::new(&sentence.trim_start().replace(',', "")).has(OPENINGS))
}

/// What is called a goal comes before a summary, and that before the background.
fn rank(captions: &[Text<'_>], passage: &Passage<'_>) -> u8 {
    let own_label = &passage.text[..passage.text.len() - without_label(&passage.text).len()];
    let started = captions.partition_point(|caption| caption.span().start() <= passage.text.span().start());
    let caption = captions[..started].last().map_or("", |caption| caption.as_str());
    let name = Words::new(&if own_label.is_empty() { caption } else { own_label }.replace('_', " "));
    if name.has(&[
        "goal", "goals", "objectives", "objective", "purpose", "目标", "目的", "objectif", "objetivo", "ziel", "цель",
    ]) {
        0
    } else if name.as_str().is_empty()
        || name.has(&[
            "plan", "story", "summary", "^overview", "project overview", "feature overview", "tl dr", "=what",
            "description", "概述", "概要",
        ])
    {
        1
    } else {
        BACKGROUND
    }
}

/// `text` without a `**Goal:**` before it.
fn without_label(text: &str) -> &str {
    const LONGEST_LABEL: usize = 24;
    match start_of(text, LONGEST_LABEL).find([':', '：']) {
        Some(colon) if text[..colon].split(' ').count() <= 2 && !text[colon..].starts_with("://") => {
            text[colon..].trim_start_matches([':', '：', '*', '_', ' ', '\n'])
        }
        _ => text,
    }
}
