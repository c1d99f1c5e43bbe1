//! What has to hold of every review, whatever the input.

use planproof::{Input, Review, Settings};

/// The review of `input`, if it gets one. Every issue must point into its file.
pub fn checked_review(input: &Input) -> Option<Review> {
    let review = planproof::review(input, &Settings::default()).ok()?;
    let length = input.files.iter().map(|file| file.text.encode_utf16().count()).max().unwrap_or(0);
    for issue in review.issues.iter().chain(&review.notes) {
        let place = &issue.location;
        assert!(place.line > 0 && place.offset <= place.end_offset && place.end_offset as usize <= length, "{issue:?}");
    }
    Some(review)
}
