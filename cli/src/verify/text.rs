//! A verification for the terminal: each task, each issue, and the verdict last.

use std::fmt::Write;

use annotate_snippets::renderer::{AnsiColor, Style};
use planproof::VERIFICATION_START;
use planproof::verify::{TaskState, Verification};

use crate::loader::Origin;
use crate::output::printable;
use crate::{diff, terminal};

pub fn render(plan: &Origin, found: &Verification) -> String {
    let bold = Style::new().bold();
    let mut text = format!("{VERIFICATION_START}{}\n\n", found.plan);
    for task in &found.tasks {
        let style = match task.state {
            TaskState::Changed => AnsiColor::Green.on_default(),
            TaskState::PartlyChanged => AnsiColor::Yellow.on_default(),
            TaskState::Unchanged => AnsiColor::Red.on_default(),
            _ => Style::new(),
        };
        let tested = task.tested.as_ref().map(|tested| format!("{tested:<19}")).unwrap_or_default();
        let _ = writeln!(text, "{style}{:<16}{style:#}{tested}{}", task.state.label(), task.name());
        if !task.files.is_empty() {
            let _ = writeln!(text, "{:indent$}  {}", "", task.file_list(), indent = 16 + tested.len());
        }
    }
    for issue in found.issues.iter().chain(&found.notes) {
        let _ = write!(text, "\n{}\n", terminal::diagnostic(plan, issue));
    }
    for concern in &found.unplaced {
        let (sentence, quote) = (concern.sentence(), &concern.quote);
        let _ = write!(text, "\nUnplaced, as its quotation is not in the plan ({sentence})\n  on “{quote}”\n");
    }
    match &found.since_sign_off {
        Some(passages) => {
            let passages: String = passages.iter().map(diff::describe_passage).collect();
            let _ = write!(text, "\n{bold}The plan since it was signed off{bold:#}\n{passages}");
        }
        None if found.has_a_stale_sign_off() => {
            text += "\nNo commit has the text that was signed off, to compare with.\n";
        }
        None => {}
    }

    let colour = if found.as_planned == Some(true) { AnsiColor::Green } else { AnsiColor::Red };
    let loud = colour.on_default().bold();
    let _ = writeln!(text, "\n{loud}{}{loud:#}\n{}\n{}", found.headline, found.tally(), found.caveat());
    let accounted_for = found.other_files.iter().filter(|file| file.reason.is_some()).count();
    if accounted_for > 0 {
        let _ =
            writeln!(text, "Of no one task, and no drift: {accounted_for} of the files. --format markdown says why.");
    }
    for answer in &found.answers {
        let _ = writeln!(text, "Second opinion: {}", answer.sentence());
    }
    for setting in &found.settings_applied {
        let _ = writeln!(text, "Setting: {setting}");
    }
    for ignored in &found.ignored {
        let _ = writeln!(text, "Ignored: {} Reason: {}", ignored.issue.issue, printable(&ignored.reason));
    }
    text
}
