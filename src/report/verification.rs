//! A verification as Markdown.

use std::fmt::Write;

use crate::analysis::{Change, ChangedPassage};
use crate::own_output::VERIFICATION_START;
use crate::text::{escape_markdown as escape, list};
use crate::verify::{TaskOutcome, Verification};

const MOST_FILES_OF_A_TASK: usize = 12;

impl TaskOutcome {
    /// `src/a.rs (added) and src/b.rs (untouched)`
    pub fn file_list(&self) -> String {
        let files: Vec<String> =
            self.files.iter().map(|file| format!("{} ({})", file.path, file.state.as_str())).collect();
        list(&files, MOST_FILES_OF_A_TASK)
    }
}

impl Verification {
    pub fn markdown(&self) -> String {
        let mut text = format!("# {VERIFICATION_START}{}\n\n", escape(&self.plan));
        let _ = writeln!(text, "**{}.** {} {}", self.headline, self.tally(), self.caveat());
        for (title, issues) in [("Issues", &self.issues), ("Notes", &self.notes)] {
            let line = |issue: &crate::review::Issue| {
                let place = if issue.changed_file.is_some() { String::new() } else { format!(", {}", issue.place()) };
                let words = format!("{place}: {} {}", issue.labelled(), issue.suggestion);
                format!("- **{}** `{}`{}", issue.severity.as_str(), issue.rule, escape(&words))
            };
            write_part(&mut text, title, issues.iter().map(line));
        }
        let ignored =
            self.ignored.iter().map(|one| format!("- {} Reason: {}", escape(&one.issue.issue), escape(&one.reason)));
        write_part(&mut text, "Ignored", ignored);
        write_part(&mut text, "Settings", self.settings_applied.iter().map(|setting| format!("- {setting}")));
        write_part(
            &mut text,
            "Unplaced concerns",
            self.unplaced.iter().map(|one| format!("- {}", escape(&one.sentence()))),
        );
        write_part(&mut text, "The plan since it was signed off", self.since_sign_off.iter().flatten().map(passage));
        let has_results = self.tasks.iter().any(|task| task.tested.is_some());
        if has_results {
            text += "\n## Tasks\n\n| Task | State | Files | Tested |\n|---|---|---|---|\n";
        } else if !self.tasks.is_empty() {
            text += "\n## Tasks\n\n| Task | State | Files |\n|---|---|---|\n";
        }
        // Inside a code span too, a bar would end the cell.
        let cell = |words: String| escape(&words.replace('`', "'"));
        for task in &self.tasks {
            let _ = write!(text, "| {} | {} | {} |", cell(task.name()), task.state.label(), cell(task.file_list()));
            if has_results {
                let _ = write!(text, " {} |", task.tested.as_deref().unwrap_or_default());
            }
            text.push('\n');
        }
        let others = self.other_files.iter().map(|file| {
            let reason = file.reason.as_deref().unwrap_or("unplanned");
            format!("- {} ({}): {}", escape(&file.path), file.state.as_str(), escape(reason))
        });
        write_part(&mut text, "Other changed files", others);
        text
    }
}

fn write_part(text: &mut String, title: &str, lines: impl Iterator<Item = String>) {
    let lines: Vec<String> = lines.collect();
    if !lines.is_empty() {
        let _ = write!(text, "\n## {title}\n\n{}\n", lines.join("\n"));
    }
}

fn passage(passage: &ChangedPassage) -> String {
    let mut words = passage.moved_from.map(|line| format!("Moved from line {line}.")).unwrap_or_default();
    for piece in &passage.pieces {
        let text = escape(&piece.text.replace('`', "'"));
        words += &match piece.change {
            Change::Same => text,
            Change::Removed => format!("<del>{text}</del>"),
            Change::Added => format!("<ins>{text}</ins>"),
        };
    }
    format!("- {}: {words}", escape(&passage.place()))
}
