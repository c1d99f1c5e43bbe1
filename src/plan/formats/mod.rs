//! Readers: a parsed document to a [`Plan`]. A reader knows its format, and no rule.

mod data_in_text;
mod document;
mod ids;
mod markdown;
mod profiles;
mod prose;
mod references;
mod tree;
mod vocabulary;

pub(crate) use document::Document;
pub(crate) use ids::without_ids;
pub use profiles::Format;

use super::Plan;
use crate::error::Error;

/// Reads Markdown that need not be a plan, such as a story, for its goal, requirements and criteria.
pub(crate) fn read_prose<'a>(outline: &'a crate::syntax::markdown::Outline<'a>) -> Result<Plan<'a>, Error> {
    markdown::read(outline, &[], Some(Format::Markdown))
}

/// Reads `document` as `format`, or as the format that its content shows.
pub(crate) fn read<'a>(document: &'a Document<'a>, format: Option<Format>) -> Result<Plan<'a>, Error> {
    let mut plan = match document {
        Document::Tree(tree) => tree::read(tree, format)?,
        Document::Markdown(outlines) => markdown::read(&outlines[0], &outlines[1..], format)?,
    };
    prose::add_mentioned_files(&mut plan);
    Ok(plan)
}
