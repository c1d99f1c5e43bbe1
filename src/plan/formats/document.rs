//! Works out from content alone whether a text is JSON, YAML or Markdown, and where in it the plan is.

use std::cell::LazyCell;

use super::{data_in_text, markdown, notations};
use crate::error::Error;
use crate::plan::Format;
use crate::source::{Source, Span, Text};
use crate::syntax::markdown::{Fence, Outline};
use crate::syntax::{Tree, json};

/// A parsed plan.
#[derive(Debug)]
pub(crate) enum Document<'a> {
    /// The data, and the Markdown files that go with it.
    Tree(Tree<'a>, Vec<Outline<'a>>),
    /// The file that holds the tasks, then the spec files.
    Markdown(Vec<Outline<'a>>),
}

impl<'a> Document<'a> {
    pub fn parse(source: &'a Source, format: Option<Format>) -> Result<Self, Error> {
        let text = Text::verbatim(&source.text, source.plan_file().span);
        let companions = source.companions().map(|companion| notations::parse(&source.text, companion.span));
        let companions = companions.collect::<Result<Vec<_>, Error>>()?;
        let may_be_json = format.is_none_or(|format| !format.is_markdown());
        if may_be_json && json::starts_here(&text) {
            return Ok(Self::Tree(data_in_text::parse_json(source, text.span())?, companions));
        }

        let may_be_data = may_be_json && (format.is_some() || companions.is_empty());
        let mut outline = notations::parse(&source.text, text.span())?;
        // Finding tasks is slow, and most plans never raise the question.
        let has_own_tasks = LazyCell::new(|| markdown::has_marked_tasks(&outline));
        if may_be_data && let Some(tree) = data_in_text::find(source, &outline, &|| format.is_none() && *has_own_tasks)?
        {
            return Ok(Self::Tree(tree, companions));
        }
        if let Some(format) = format
            && !format.is_markdown()
        {
            return Err(Error::not_a_plan(format!("This cannot be read as a {format} plan: it is not JSON or YAML.")));
        }
        if let Some(fence) = outline.fences.iter().find(|fence| wraps_a_markdown_plan(fence, &outline))
            && !*has_own_tasks
        {
            outline = notations::parse(&source.text, fence.code.span())?;
        }

        Ok(Self::Markdown(std::iter::once(outline).chain(companions).collect()))
    }

    /// Text that is no plan is taken as the Markdown that it is, since its headings cannot be guessed.
    pub fn parse_prose(source: &'a Source) -> Result<Self, Error> {
        let parse = |region: Span| crate::syntax::markdown::parse(&source.text, region);
        let whole = parse(source.plan_file().span)?;
        let inside =
            whole.fences.iter().find(|fence| wraps_a_markdown_plan(fence, &whole)).map(|fence| fence.code.span());
        Ok(Self::Markdown(vec![inside.map_or(Ok(whole), parse)?]))
    }

    /// Its Markdown files.
    pub fn outlines(&self) -> &[Outline<'a>] {
        match self {
            Self::Tree(_, outlines) | Self::Markdown(outlines) => outlines,
        }
    }

    /// The JSON Pointer to the value at `span`. Markdown has none.
    pub fn pointer(&self, span: Span) -> Option<String> {
        match self {
            Self::Tree(tree, companions)
                if companions.first().is_none_or(|first| span.start() < first.text.span().start()) =>
            {
                Some(tree.node_at(span).pointer())
            }
            _ => None,
        }
    }
}

/// A chat reply may wrap a whole Markdown plan in a fence.
fn wraps_a_markdown_plan(fence: &Fence<'_>, whole: &Outline<'_>) -> bool {
    let is_over_a_third = fence.code.len() * 3 > whole.text.len();
    let starts_like_a_plan = fence.code.trim_start().starts_with(['#', '-']);
    // Without a label, it may be a script that opens with a comment, in a document that has sections of its own.
    let is_labelled = matches!(fence.language, "markdown" | "md");
    let is_all_there_is = fence.language.is_empty() && !data_in_text::is_a_document(whole);
    (is_labelled || is_all_there_is) && is_over_a_third && starts_like_a_plan
}
