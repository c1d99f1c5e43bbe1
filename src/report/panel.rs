//! Written panel reviews on their way in, and in the Markdown report.

use std::fmt::Write;

use crate::plan::formats::Document;
use crate::plan::panel::{self, Panel};
use crate::reading::Reading;
use crate::source::{Attachment, Span};
use crate::syntax::markdown;
use crate::text::{Words, escape_markdown, without_markup};

/// Asks an agent for a written six-role review, in the shape that Planproof shows.
pub fn panel_prompt() -> &'static str {
    include_str!("panel_prompt.md")
}

/// The written review in `text`, if that is all that it holds, as in the answer to [`panel_prompt`].
pub fn panel_review(text: &str) -> Option<&str> {
    /// Room for a greeting, or a title.
    const LINES_BEFORE: usize = 4;
    if text.trim_start().starts_with(['{', '[']) {
        return None;
    }
    let mut lines = text.lines().filter(|line| !line.trim().is_empty()).take(LINES_BEFORE + 1);
    let heading = lines.find(|line| is_its_heading(line, text))?;
    let (before, review) = text.split_at(heading.as_ptr() as usize - text.as_ptr() as usize);
    let is_of_a_plan = |line: &str| match line.trim_start().chars().next() {
        Some('#') => !Words::new(line).has(&["review"]),
        Some(first) => "-*+".contains(first) || first.is_ascii_digit(),
        None => false,
    };
    if before.lines().any(is_of_a_plan) {
        return None;
    }
    // An agent may wrap its answer in a code fence.
    match review.rsplit_once("\n```") {
        Some((inside, _)) if before.contains("```") => Some(inside),
        _ => Some(review),
    }
}

/// Copied from a chat, a review has lost its marks, and its sections have to show what it is.
fn is_its_heading(line: &str, text: &str) -> bool {
    const LONGEST_PLAIN: usize = 60;
    let has_its_sections = || line.len() <= LONGEST_PLAIN && text.lines().any(panel::is_section);
    panel::is_heading(line) && (line.starts_with('#') || has_its_sections())
}

/// `review` with the marks of its headings and labels put back, if it came as plain text.
pub fn panel_markdown(review: &str) -> String {
    const LABELS: [&str; 4] = ["Works well:", "Critical concerns:", "Missing requirements:", "Approval status:"];
    if review.starts_with('#') {
        return review.to_owned();
    }
    let (mut marked, mut is_among_roles) = (String::new(), false);
    for (index, line) in review.lines().enumerate() {
        let is_a_role =
            is_among_roles && (1..=4).contains(&line.split_whitespace().count()) && !line.contains(['.', ':']);
        let _ = match LABELS.iter().find(|label| line.starts_with(**label)) {
            _ if index == 0 => writeln!(marked, "## {line}\n"),
            _ if panel::is_section(line) => {
                is_among_roles = Words::new(line).has(&["role by role"]);
                writeln!(marked, "\n### {line}\n")
            }
            Some(label) => writeln!(marked, "\n**{label}**{}", &line[label.len()..]),
            None if is_a_role => writeln!(marked, "\n#### {line}\n"),
            None => writeln!(marked, "{line}"),
        };
    }
    marked
}

/// Calls `use_them` with the reviews that a plan carries, in itself or beside it, oldest first.
pub(super) fn with_panels<T>(reading: &Reading, use_them: impl FnOnce(&[Panel<'_>]) -> T) -> T {
    let source = reading.source();
    let after_data = match reading.document() {
        Document::Markdown(_) => None,
        Document::Tree(tree, _) => Some(Span::new(tree.root().span().end(), source.plan_file().span.end())),
    };
    let apart = after_data.into_iter().chain(source.attachment(Attachment::PanelReview).map(|file| file.span));
    let apart: Vec<_> = apart.filter_map(|span| markdown::parse(&source.text, span).ok()).collect();
    let in_plan = reading.document().outlines().iter().flat_map(panel::find);
    use_them(&in_plan.chain(apart.iter().flat_map(panel::find_in_own_file)).collect::<Vec<_>>())
}

/// The newest review as a quotation, in which none of its marks has any effect.
pub(super) fn as_markdown(reading: &Reading) -> Option<String> {
    with_panels(reading, |panels| {
        let newest = panels.last()?;
        let mut text = "## Written Panel Review\n\nIt came with the plan, and has no bearing on the score.".to_owned();
        if let Some(decision) = newest.decision {
            let _ = write!(text, " Its decision: **{}**.", decision.label());
        }
        text.push('\n');
        for line in reading.source().text[newest.extent.range()].trim().lines() {
            let words = escape_markdown(&without_markup(line.trim_start_matches(['#', ' ', '>']).trim_end()));
            let _ = match line.trim_start().chars().next() {
                Some('#') if !words.is_empty() => write!(text, "\n> **{words}**\n>"),
                _ => write!(text, "\n>{}{words}", if words.is_empty() { "" } else { " " }),
            };
        }
        Some(text)
    })
}
