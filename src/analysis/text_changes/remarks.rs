//! Sets the comments and concerns about earlier drafts beside the changes that may answer them.

use serde::{Deserialize, Serialize};

use super::ChangedPassage;
use crate::anchor::Standing;
use crate::review::{Location, Review};
use crate::text::{length, shorten};

/// A comment or a concern.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Remark {
    /// The id of a comment. A concern has none.
    pub comment: Option<String>,
    /// Who said what.
    pub sentence: String,
    pub quote: String,
    pub standing: Standing,
    pub location: Option<Location>,
}

/// Gives each passage the remarks that stand in it, and returns the others.
pub(super) fn share_out(review: &Review, passages: &mut [ChangedPassage]) -> Vec<Remark> {
    let mut others = Vec::new();
    for remark in remarks(review) {
        let holds_it = |passage: &&mut ChangedPassage| {
            let is_inside =
                |at: &Location| at.file == passage.file && at.line <= passage.end_line && passage.line <= at.end_line;
            passage.pieces.iter().any(|piece| piece.span.is_some()) && remark.location.as_ref().is_some_and(is_inside)
        };
        match passages.iter_mut().find(holds_it) {
            Some(passage) => passage.remarks.push(remark),
            None if remark.standing == Standing::Current => {}
            None => others.push(remark),
        }
    }
    others
}

fn remarks(review: &Review) -> Vec<Remark> {
    let mut remarks = Vec::new();
    for comment in review.comments.iter().filter(|comment| !comment.resolved) {
        remarks.push(Remark {
            comment: Some(comment.id.clone()),
            sentence: shorten(&comment.sentence(), length::CONCERN),
            quote: shorten(&comment.quote, length::LINE),
            standing: comment.standing,
            location: comment.location.clone(),
        });
    }
    for issue in review.issues.iter().chain(&review.notes) {
        let Some(opinion) = &issue.opinion else { continue };
        let (sentence, quote) = (format!("{}: {}", opinion.label(), issue.issue), opinion.quote.clone());
        let location = Some(issue.location.clone());
        remarks.push(Remark { comment: None, sentence, quote, standing: issue.standing, location });
    }
    for concern in review.addressed.iter().filter(|concern| concern.dismissed.is_none() && !concern.settled) {
        remarks.push(Remark {
            comment: None,
            sentence: format!("Model's concern, {}", concern.sentence()),
            quote: concern.quote.clone(),
            standing: if concern.location.is_some() { Standing::Changed } else { Standing::Gone },
            location: concern.location.clone(),
        });
    }
    remarks
}
