//! Says when an encoding was assumed, and when the text does not look as if it came through whole.

use crate::plan::Plan;
use crate::source::{Encoding, Source, Span, Text};
use crate::syntax::{Flaw, FlawKind};
use crate::text::count;

pub(super) fn note_doubts(plan: &mut Plan<'_>, source: &Source) {
    const ADVICE: &str = "Save the file as UTF-8, from an editor that shows it right.";
    for file in source.reviewed_files() {
        let text = Text::verbatim(&source.text, file.span);
        if text.is_ascii() {
            continue;
        }
        let is_assumed = file.encoding == Encoding::Windows1252;
        if is_assumed && let Some(first) = text.as_str().split_whitespace().find(|word| !word.is_ascii()) {
            let message = "This file is not Unicode, so it was read as Windows-1252.";
            plan.flaws.push(Flaw::new(FlawKind::AssumedEncoding, text.part(first).span(), message, ADVICE));
        }
        if let Some(span) = first_of_garbled_words(text, is_assumed) {
            let read = plan.tasks_from.map(|from| format!(", from {from}")).unwrap_or_default();
            let tasks = count(plan.tasks.len(), "task");
            let message = format!("This review is of {tasks}{read}, but the text looks garbled.");
            plan.flaws.push(Flaw::new(FlawKind::UnsureReading, span, message, ADVICE));
        }
    }
}

/// A plan about encodings may show a garbled word or two, in code.
fn first_of_garbled_words(text: Text<'_>, is_assumed: bool) -> Option<Span> {
    const FEWEST_WORDS: usize = 3;
    let is_garbled = |word: &&str| {
        let was_decoded_twice = ["â€", "Ã©", "Ã¤", "Ã¼", "Ã£", "Ã³"].iter().any(|sign| word.contains(sign));
        let has_lost_signs = word.contains('\u{fffd}') || was_decoded_twice;
        !word.contains('`') && (has_lost_signs || (is_assumed && has_a_run_of_accents(word)))
    };
    let mut garbled = text.as_str().split_whitespace().filter(|word| !word.is_ascii()).filter(is_garbled);
    let first = garbled.next()?;
    (is_assumed || garbled.take(FEWEST_WORDS).count() + 1 >= FEWEST_WORDS).then(|| text.part(first).span())
}

/// No Western language has four such letters in a row. Chinese, Japanese or Russian that is read as one of them has.
fn has_a_run_of_accents(word: &str) -> bool {
    word.split(|c: char| c.is_ascii()).any(|run| run.chars().count() >= 4 && run.contains(char::is_alphabetic))
}
