//! A person's decision on one exact text. It is a record, and no proof of who made it.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::order::Order;
use crate::plan::{Plan, Status};
use crate::source::{Source, Span, Text, mask_secrets};
use crate::syntax::markdown::split_checkbox;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Decision {
    Approve,
    RequestChanges,
    /// Takes the same person's earlier decision back.
    Withdraw,
}

/// [`Analysis::sign_off`](crate::Analysis::sign_off) makes it. Of those under one name, the latest counts.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SignOff {
    pub(crate) name: String,
    pub(crate) decision: Decision,
    #[serde(default)]
    pub(crate) remark: String,
    pub(crate) made_at: i64,
    /// The [`signed_id`] of the text.
    pub(crate) about: String,
    /// The companions that were read with it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) companions: Vec<String>,
}

impl SignOff {
    pub(crate) fn masked(&self) -> Self {
        Self { name: mask_secrets(&self.name), remark: mask_secrets(&self.remark), ..self.clone() }
    }
}

/// Names the text of a plan and its companions, apart from how far its tasks have come.
///
/// Review files hold it, so the same text must always give the same id.
pub(crate) fn signed_id(source: &Source, plan: &Plan<'_>) -> String {
    const BYTES_KEPT: usize = 16;
    let mut progress: Vec<Span> = checkboxes(source, plan).chain(stated_progress(plan)).collect();
    progress.order();
    let mut progress = progress.into_iter().peekable();
    let mut digest = Sha256::new();
    for file in source.reviewed_files() {
        let whole = Text::verbatim(&source.text, file.span).trimmed().span();
        let mut taken = whole.start();
        while let Some(mark) = progress.next_if(|mark| mark.end() <= whole.end()) {
            if mark.start() >= taken {
                digest.update(&source.text[taken..mark.start()]);
                digest.update([1]);
                taken = mark.end();
            }
        }
        digest.update(&source.text[taken..whole.end()]);
        digest.update([0]);
    }
    digest.finalize().iter().take(BYTES_KEPT).map(|byte| format!("{byte:02x}")).collect()
}

/// Each box that is empty, begun or ticked, where it opens an item, a heading, a cell or a string outside code.
fn checkboxes<'a>(source: &'a Source, plan: &'a Plan<'_>) -> impl Iterator<Item = Span> {
    const BOXES: &[&str] = &["[ ]", "[]", "[x]", "[X]", "[~]", "[/]", "[✓]", "[✔]", "[✅]", "☐", "☑", "☒"];
    let text = source.text.as_str();
    text.match_indices(['[', '☐', '☑', '☒']).filter_map(move |(at, _)| {
        let written = BOXES.iter().find(|&&written| text[at..].starts_with(written))?;
        let span = Span::new(at, at + written.len());
        let fence = plan.fences.partition_point(|(fence, _)| fence.end() <= at);
        let is_in_code = plan.fences.get(fence).is_some_and(|(fence, _)| fence.contains(span));
        let is_a_box =
            text[span.end()..].starts_with([' ', '*']) && split_checkbox(Text::verbatim(text, span)).is_some();
        (is_a_box && !is_in_code && opens_an_item(&text[..at])).then_some(span)
    })
}

fn opens_an_item(before: &str) -> bool {
    const LONGEST_MARGIN: usize = 80;
    let near = &before[before.ceil_char_boundary(before.len().saturating_sub(LONGEST_MARGIN))..];
    let margin = near.rsplit(['\n', '"', '|']).next().unwrap_or_default();
    margin.chars().all(|c| c.is_ascii_digit() || " \t-*+>#.)•".contains(c))
}

/// The values such as `pending` and `done`. Dropping a task is a change to the plan, and so is any longer remark.
fn stated_progress<'p>(plan: &'p Plan<'_>) -> impl Iterator<Item = Span> + 'p {
    const WORDS: &[&str] = &[
        "pending", "todo", "to do", "open", "not started", "in progress", "started", "doing", "review", "in review",
        "done", "complete", "completed", "finished", "closed", "passed", "true", "false", "yes", "no",
    ];
    let is_a_step_on_the_way = |written: &Text<'_>| {
        let words = written.trim_matches(|c: char| !c.is_alphanumeric()).replace(['-', '_'], " ");
        crate::text::is_one_of(&words, WORDS)
    };
    let kept = plan.tasks.iter().filter(|task| task.status != Status::Dropped);
    kept.filter_map(|task| task.written_status).filter(is_a_step_on_the_way).map(Text::span)
}
