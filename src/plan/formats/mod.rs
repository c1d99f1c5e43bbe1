//! Readers: a parsed document to a [`Plan`]. A reader knows its format, and no rule.

mod data_in_text;
mod document;
mod encoding;
mod ids;
mod markdown;
mod notations;
mod profiles;
mod prose;
mod references;
mod ticket;
mod tree;
mod vocabulary;

pub(crate) use document::Document;
pub(crate) use ids::without_ids;
pub use markdown::TasksFrom;
pub use profiles::Format;
pub(crate) use vocabulary::status as status_named;

use super::Plan;
use crate::error::Error;
use crate::source::Source;

/// What the user has settled. The rest is worked out from the content.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Choice {
    pub format: Option<Format>,
    pub tasks_from: Option<TasksFrom>,
}

/// Reads Markdown that need not be a plan, such as a story, for its goal, requirements and criteria.
pub(crate) fn read_prose<'a>(outline: &'a crate::syntax::markdown::Outline<'a>) -> Result<Plan<'a>, Error> {
    markdown::read(outline, &[], Choice { format: Some(Format::Markdown), tasks_from: None })
}

pub(crate) fn read<'a>(document: &'a Document<'a>, source: &'a Source, choice: Choice) -> Result<Plan<'a>, Error> {
    let mut plan = match document {
        Document::Tree(tree, companions) => {
            let mut plan = tree::read(tree, choice.format)?;
            markdown::read_companions(&mut plan, companions);
            plan
        }
        Document::Markdown(outlines) => markdown::read(&outlines[0], &outlines[1..], choice)?,
    };
    plan.fences = document
        .outlines()
        .iter()
        .flat_map(|outline| &outline.fences)
        .map(|fence| (fence.span, fence.language))
        .collect();
    prose::add_mentioned_files(&mut plan);
    encoding::note_doubts(&mut plan, source);
    ticket::add_criteria(&mut plan, source)?;
    Ok(plan)
}
