//! Reads a "Manual Testing Results" comment. Two grammars carry that name: dialect A has a list of criteria and then a
//! list of their results, and dialect B has each result under its criterion. No method or script in it is ever run.

mod comment;
mod conclusions;

use serde::{Deserialize, Serialize};

use self::comment::Comment;
use super::Found;
use crate::error::{Error, ErrorKind};
use crate::source::{Source, Span};
use crate::syntax::markdown::{self, Block, BlockKind, Outline};
use crate::testing::scenario::Outcome;
use crate::text::Words;
use crate::text::without_bom;

/// What a comment says of itself.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ManualResults {
    /// `A` or `B`.
    pub dialect: char,
    pub story_id: Option<String>,
    pub date: Option<String>,
    pub criteria_passed: usize,
    pub criteria: usize,
}

/// The shortest comment that is taken, for people to start from.
pub const MANUAL_RESULTS_EXAMPLE: &str = include_str!("example.md");

/// Headings, paragraphs, list items and table rows, from the first comment on.
const MOST_BLOCKS: usize = 10_000;

fn is_title(line: &str) -> bool {
    const LENGTH_OF_PROSE: usize = 200;
    line.len() < LENGTH_OF_PROSE && Words::new(line).has(&["^manual testing results", "^manual test results"])
}

/// Whether `text` is such a comment, and not a plan that holds one.
pub fn is_manual_results(text: &str) -> bool {
    let mut lines = without_bom(text).lines().map(str::trim).filter(|line| !line.is_empty()).take(6);
    let first = lines.clone().next().filter(|line| is_title(line));
    first.or_else(|| lines.find(|line| line.starts_with('#'))).is_some_and(is_title)
}

pub(super) fn is_heading(block: &Block<'_>) -> bool {
    matches!(block.kind, BlockKind::Heading { .. } | BlockKind::Paragraph) && is_title(&block.text)
}

pub(super) fn is_in(outline: &Outline<'_>) -> bool {
    outline.blocks.iter().any(is_heading)
}

/// From the first comment in `outline` to its end.
pub(super) fn extent(outline: &Outline<'_>) -> Option<Span> {
    let heading = outline.blocks.iter().find(|block| is_heading(block))?;
    Some(Span::new(heading.text.span().start(), outline.text.span().end()))
}

/// Adds the newest comment's scenarios to `found`, in place of the same criteria from the story.
pub(super) fn read(
    source: &Source,
    outline: &Outline<'_>,
    has_story: bool,
    found: &mut Found<'_>,
) -> Result<(), Error> {
    let fenced = if is_in(outline) { None } else { outline.fences.iter().find(|fence| is_manual_results(&fence.code)) };
    let unwrapped = fenced.map(|fence| markdown::parse(&source.text, fence.code.span())).transpose()?;
    let blocks = &unwrapped.as_ref().unwrap_or(outline).blocks;
    if blocks.iter().skip_while(|block| !is_heading(block)).count() > MOST_BLOCKS {
        return Err(Error::new(
            ErrorKind::Limit,
            "The manual testing results are over the limit of 10,000 paragraphs, items and rows.",
        ));
    }
    let comments: Vec<Comment> = blocks
        .chunk_by(|_, next| !is_heading(next))
        .filter(|blocks| is_heading(&blocks[0]))
        .map(Comment::read)
        .collect();
    let count = comments.len();
    // Only dates that start with their year can be put in order. Otherwise the last comment is the newest.
    let starts_with_a_year = |date: String| date.bytes().take_while(u8::is_ascii_digit).count() == 4;
    let can_be_ordered = comments.iter().all(|comment| comment.date().is_some_and(starts_with_a_year));
    let Some(mut comment) = comments.into_iter().max_by_key(|comment| comment.date().filter(|_| can_be_ordered)) else {
        return Err(Error::invalid(
            "There is no \"Manual Testing Results\" heading. Test the story by hand first, and give that report.",
        ));
    };
    let line = |span: Span| source.position(span.start()).line;
    comment.check(&line)?;
    if count > 1 {
        comment
            .warnings
            .push(format!("There are {count} comments. The newest, at line {}, is used.", line(comment.title)));
    }
    comment
        .replace_criteria(&mut found.scenarios, has_story || found.plans.iter().all(|plan| plan.tasks.is_empty()))?;
    comment.apply_risks();
    found.manual = Some(comment.summary());
    found.warnings.append(&mut comment.warnings);
    for mut scenario in comment.scenarios {
        scenario.outcome.get_or_insert(Outcome::Untested);
        scenario.classify();
        found.scenarios.push(scenario);
    }
    Ok(())
}
