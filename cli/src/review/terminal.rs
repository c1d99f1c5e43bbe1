//! A review as a compiler would print it: each issue with its excerpt, and the verdict last, where the eye lands.

use std::fmt::Write;

use annotate_snippets::renderer::{AnsiColor, Style};
use planproof::{Check, Review};

use crate::loader;
use crate::output::printable;
use crate::terminal::diagnostic;

pub fn render(plan: &loader::Origin, review: &Review) -> String {
    let mut text = String::new();
    for issue in review.issues.iter().chain(&review.notes) {
        let _ = write!(text, "{}\n\n", diagnostic(plan, issue));
    }
    let unplaced = review.unplaced.iter().map(|concern| ("Unplaced, as its quotation is not in the plan", concern));
    for (fate, concern) in unplaced.chain(review.addressed.iter().map(|concern| (concern.fate(), concern))) {
        let _ = write!(text, "{fate} ({})\n  on “{}”\n\n", concern.sentence(), concern.quote);
    }
    for comment in review.open_comments().filter(|comment| comment.location.is_none()) {
        let _ = write!(text, "{}\n  on “{}”, which is gone\n\n", comment.sentence(), comment.quote);
    }
    let colour = if review.approved { AnsiColor::Green } else { AnsiColor::Red };
    let (loud, bold) = (colour.on_default().bold(), Style::new().bold());
    let summary = &review.plan;
    let facts = if review.imported {
        "another tool's result".to_owned()
    } else {
        format!("{}, {}", summary.format, summary.counts().join(", "))
    };
    let _ = writeln!(text, "{bold}{}{bold:#}: {} ({facts})", printable(&plan.label), summary.name);
    let _ = writeln!(text, "{loud}{}{loud:#}", review.headline);
    let _ =
        writeln!(text, "{}/100, grade {}, {}; {}", review.score, review.grade, review.result_name(), review.tally());
    let _ = writeln!(text, "{}", review.checks_made());
    for answer in &review.answers {
        let _ = writeln!(text, "Second opinion: {}", answer.sentence());
    }
    for sign_off in &review.sign_offs {
        let _ = writeln!(text, "Sign-off: {}", sign_off.sentence());
    }
    if review.checks.missing().contains(&Check::SignOff) {
        let beside =
            plan.review_file_path().map_or("a file for --review-file".to_owned(), |path| path.display().to_string());
        let _ = writeln!(
            text,
            "To sign off, open the plan on the page, and save its review file as {}.",
            printable(&beside)
        );
    }
    if !review.imported && !review.checks.has_a_reader() && review.has_enough_points() {
        let _ = writeln!(text, "For a second opinion, add --ask PROVIDER, or give --format request to any chat.");
    }
    for setting in &review.settings_applied {
        let _ = writeln!(text, "Setting: {}", printable(setting));
    }
    if !review.recommendations.is_empty() {
        let _ = writeln!(text, "\n{bold}Fix first{bold:#}");
    }
    for (number, step) in (1..).zip(&review.recommendations) {
        let _ = writeln!(text, "  {number}. {} +{}", step.text, step.points);
    }
    text
}
