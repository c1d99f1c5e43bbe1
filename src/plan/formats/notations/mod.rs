//! Plans that are not quite Markdown are translated into it, so that one reader serves them all.

mod rendered;
mod tags;

use crate::error::Error;
use crate::source::{Span, Text};
use crate::syntax::Translation;
use crate::syntax::markdown::{self, Notation, Outline};

/// The outline of the text in `region`, however it is written.
pub(super) fn parse(source: &str, region: Span) -> Result<Outline<'_>, Error> {
    let mut outline = markdown::parse_translated(source, region, &translate)?;
    super::markdown::split_tasks_in_code(&mut outline);
    Ok(outline)
}

/// `prose` has its front matter and its fenced code blanked out. `None` if it is Markdown as it stands.
fn translate(prose: Text<'_>, has_fences: bool) -> Option<(Notation, Translation<'static>)> {
    if tags::are_used_in(&prose) {
        return Some((Notation::Tags, tags::translate(prose)));
    }
    let prose = without_prompt(prose);
    let margin = margin_of(&prose);
    if !has_fences && rendered::lacks_markdown_marks(&prose, margin) {
        return Some((Notation::Rendered, rendered::translate(prose, margin)));
    }
    (margin > 0).then(|| {
        let mut translation = Translation::default();
        for line in prose.split_inclusive('\n') {
            translation.copy(prose.part(without_margin(line, margin)));
        }
        (Notation::Markdown, translation)
    })
}

/// Claude Code shows a plan between a line that announces it, and a question with numbered answers.
fn without_prompt(text: Text<'_>) -> Text<'_> {
    const LINES_OF_A_PROMPT: usize = 12;
    let offset = |line: &str| line.as_ptr() as usize - text.as_ptr() as usize;
    let opening = text.lines().take(LINES_OF_A_PROMPT).find(|line| line.trim() == "Here is Claude's plan:");
    let start = opening.map_or(0, |line| offset(line) + line.len());
    let closing =
        text[start..].lines().rev().take(LINES_OF_A_PROMPT).find(|line| line.trim() == "Would you like to proceed?");
    text.slice(start..closing.map_or(text.len(), offset))
}

/// The spaces that every line starts with. The first line need not: a terminal's reply has its sign in the margin
/// there, and a selection starts at the first word.
fn margin_of(text: &str) -> usize {
    let mut lines =
        text.lines().filter(|line| !line.trim().is_empty() && !line.trim_start().starts_with(RULES)).peekable();
    lines.next_if(|first| first.trim_start().starts_with(REPLY_SIGNS) || first.starts_with(char::is_uppercase));
    let mut margin = None;
    for line in lines {
        margin = Some(indent_of(line).min(margin.unwrap_or(usize::MAX)));
        if margin == Some(0) {
            break;
        }
    }
    margin.unwrap_or(0)
}

/// A terminal draws these across its whole width.
const RULES: [char; 2] = ['╌', '─'];
const REPLY_SIGNS: [char; 3] = ['⏺', '⎿', '✦'];

fn indent_of(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}

fn without_margin(line: &str, margin: usize) -> &str {
    match line.trim_start_matches(' ').strip_prefix(REPLY_SIGNS) {
        Some(rest) => rest.trim_start_matches(' '),
        None => &line[indent_of(line).min(margin)..],
    }
}
