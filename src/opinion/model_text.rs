//! Finds a model's own words in what was pasted, and the JSON in those.

use super::shape::LAST_LINE;
use crate::error::{Error, ErrorKind};
use crate::own_output::OwnOutput;
use crate::source::{Span, mask_secrets};
use crate::syntax::{Tree, json};
use crate::text::{start_of, without_bom};

pub(super) const LONGEST_REPLY: usize = 1_000_000;
/// Damaged JSON may be read to the end of the reply each time, so only so many brackets are tried.
const MOST_TRIES: usize = 200;

/// What the model itself wrote in a reply, with its secrets masked.
pub(crate) fn own_words(text: &str) -> Result<String, Error> {
    let text = without_bom(text).trim();
    if text.is_empty() {
        return Err(Error::new(ErrorKind::Empty, "The reply is empty, so there is no answer in it."));
    }
    let Some(text) = after_the_request(text) else {
        return Err(Error::invalid(
            "This is the request, not an answer. Give it to a model, and bring back its reply.",
        ));
    };
    if text.len() > LONGEST_REPLY {
        return Err(Error::new(ErrorKind::Limit, "This reply is longer than the limit of 1 MB."));
    }
    // Text that is copied from a web page has no-break spaces.
    Ok(mask_secrets(&after_thinking(text).replace("\r\n", "\n").replace('\u{a0}', " ")))
}

/// What follows our own request, where a whole chat was copied. `None` if nothing does.
pub(crate) fn after_the_request(text: &str) -> Option<&str> {
    // The plan's own lines all start with a number there, so none of them can end the request early.
    match text.rsplit_once(&format!("\n{LAST_LINE}")) {
        Some((_, after)) if after.trim().is_empty() => None,
        Some((_, after)) => Some(after),
        None if OwnOutput::of(text) == Some(OwnOutput::Request) => None,
        None => Some(text),
    }
}

/// Local models write their thoughts, and drafts of the answer, between tags before it.
fn after_thinking(text: &str) -> &str {
    match text.trim_start().strip_prefix("<think>") {
        Some(thoughts) => thoughts.split_once("</think>").map_or("", |(_, after)| after),
        None => text,
    }
}

/// Each stretch of JSON in `text` that `is_wanted`.
pub(crate) fn json_in(text: &str, is_wanted: fn(&Tree<'_>) -> bool) -> Vec<Tree<'_>> {
    let (mut answers, mut read_to, mut tries) = (Vec::new(), 0, 0);
    for (start, _) in text.match_indices(['{', '[']) {
        if start < read_to || tries == MOST_TRIES || !starts_json(&text[start..]) {
            continue;
        }
        tries += 1;
        // A missing last bracket must not pull the words after the code fence in.
        let end = text[start..].find("\n```").map_or(text.len(), |fence| start + fence);
        let Ok(tree) = json::parse(text, Span::new(start, end), &[]) else { continue };
        let is_an_answer = is_wanted(&tree);
        if is_an_answer || !tree.cut_short {
            read_to = tree.root().span().end();
        }
        if is_an_answer {
            answers.push(tree);
        }
    }
    answers
}

fn starts_json(text: &str) -> bool {
    const ENOUGH: usize = 300;
    json::starts_here(start_of(text, ENOUGH))
}
