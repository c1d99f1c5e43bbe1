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

/// The spaces that every line starts with. A terminal's reply has its sign in the margin of the first line.
fn margin_of(text: &str) -> usize {
    let mut margin = None;
    for line in text.lines().filter(|line| !line.trim().is_empty()) {
        if margin.is_none() && line.trim_start().starts_with(REPLY_SIGNS) {
            continue;
        }
        margin = Some(indent_of(line).min(margin.unwrap_or(usize::MAX)));
        if margin == Some(0) {
            break;
        }
    }
    margin.unwrap_or(0)
}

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
