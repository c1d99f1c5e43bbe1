//! Works out from content alone whether a text is JSON, YAML or Markdown, and where in it the plan is.

use std::cell::LazyCell;

use super::{data_in_text, markdown};
use crate::error::Error;
use crate::plan::Format;
use crate::source::{Source, Span, Text};
use crate::syntax::markdown::{Fence, Outline, parse as parse_markdown};
use crate::syntax::{Tree, json};

/// A parsed plan.
#[derive(Debug)]
pub(crate) enum Document<'a> {
    Tree(Tree<'a>),
    /// The file that holds the tasks, then the spec files.
    Markdown(Vec<Outline<'a>>),
}

impl<'a> Document<'a> {
    pub fn parse(source: &'a Source, format: Option<Format>) -> Result<Self, Error> {
        let text = Text::verbatim(&source.text, source.plan_file().span);
        let may_be_data = match format {
            Some(format) => !format.is_markdown(),
            // Only Markdown plans have companions.
            None => source.companions().next().is_none(),
        };
        if may_be_data && json::starts_here(&text) {
            return data_in_text::parse_json(source, text.span()).map(Self::Tree);
        }

        let mut outline = parse_markdown(&source.text, text.span())?;
        // Finding tasks is slow, and most plans never raise the question.
        let has_own_tasks = LazyCell::new(|| markdown::has_marked_tasks(&outline));
        if may_be_data && let Some(tree) = data_in_text::find(source, &outline, &|| format.is_none() && *has_own_tasks)?
        {
            return Ok(Self::Tree(tree));
        }
        if let Some(format) = format
            && !format.is_markdown()
        {
            return Err(Error::not_a_plan(format!("This cannot be read as a {format} plan: it is not JSON or YAML.")));
        }
        if let Some(fence) = outline.fences.iter().find(|fence| wraps_a_markdown_plan(fence, text))
            && !*has_own_tasks
        {
            outline = parse_markdown(&source.text, fence.code.span())?;
        }

        let mut outlines = vec![outline];
        for companion in source.companions() {
            outlines.push(parse_markdown(&source.text, companion.span)?);
        }
        Ok(Self::Markdown(outlines))
    }

    /// Its Markdown files. JSON and YAML have none.
    pub fn outlines(&self) -> &[Outline<'a>] {
        match self {
            Self::Tree(_) => &[],
            Self::Markdown(outlines) => outlines,
        }
    }

    /// The JSON Pointer to the value at `span`. Markdown has none.
    pub fn pointer(&self, span: Span) -> Option<String> {
        match self {
            Self::Tree(tree) => Some(tree.node_at(span).pointer()),
            Self::Markdown(_) => None,
        }
    }
}

/// A chat reply may wrap a whole Markdown plan in a fence.
fn wraps_a_markdown_plan(fence: &Fence<'_>, whole: Text<'_>) -> bool {
    let is_over_a_third = fence.code.len() * 3 > whole.len();
    let starts_like_a_plan = fence.code.trim_start().starts_with(['#', '-']);
    matches!(fence.language, "markdown" | "md" | "") && is_over_a_third && starts_like_a_plan
}
