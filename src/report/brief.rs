//! The brief as Markdown, and the words that it shares with the brief in HTML.

use std::fmt::Write;

use crate::analysis::Analysis;
use crate::brief::{Brief, Line};
use crate::own_output::BRIEF_START;
use crate::review::{Locator, PlanSummary, Progress, Review};
use crate::rules::{Context, Severity};
use crate::source::Span;
use crate::text::{count, escape_markdown as escape};

/// So many lines of a part fit on one screen with the others.
pub(super) const LINES_SHOWN: usize = 3;
pub(super) const FOLDERS_SHOWN: usize = 5;
pub(super) const FILES_SHOWN: usize = 6;

const STEPS: &str = "Tasks";
pub(super) const CHECKS: &str = "Verified by";

/// How many lines of a part are listed at all. Every danger and decision counts, but the others can run to hundreds.
pub(super) fn most_listed(title: &str) -> usize {
    if [STEPS, CHECKS].contains(&title) { 3 * LINES_SHOWN } else { usize::MAX }
}

/// The lists that are not empty, each with its title. What a reader must not miss comes first.
pub(super) fn parts(brief: &Brief) -> Vec<(&'static str, &[Line])> {
    let parts = [
        (STEPS, &brief.steps),
        ("To decide", &brief.decisions),
        ("Hard to undo", &brief.dangers),
        ("New packages", &brief.packages),
        (CHECKS, &brief.verification),
    ];
    parts.into_iter().filter(|(_, lines)| !lines.is_empty()).map(|(title, lines)| (title, &lines[..])).collect()
}

/// `12 tasks in 3 phases, 4 of them done`
pub(super) fn size(review: &Review) -> String {
    let plan = &review.plan;
    let top_level = plan.tasks.iter().filter(|task| task.parent.is_none()).count();
    let mut size = count(top_level, "task");
    if plan.tasks.len() > top_level {
        let _ = write!(size, " and {}", count(plan.tasks.len() - top_level, "subtask"));
    }
    if plan.phases.len() > 1 {
        let _ = write!(size, " in {}", count(plan.phases.len(), "phase"));
    }
    let (done, total) = (plan.progress.done, plan.progress.total);
    match done {
        0 => size,
        _ if done == total => format!("{size}, all done"),
        _ if total == plan.tasks.len() => format!("{size}, {done} of them done"),
        _ => format!("{size}, with {} done", progress(plan)),
    }
}

/// `4 of 12 tasks`, and what is counted where that is not every task.
pub(super) fn progress(plan: &PlanSummary) -> String {
    let Progress { done, total } = plan.progress;
    let has_subtasks = plan.tasks.iter().any(|task| task.parent.is_some());
    match (total == plan.tasks.len(), has_subtasks) {
        (true, _) => format!("{done} of {}", count(total, "task")),
        (_, true) => format!("{done} of the {} at the lowest level", count(total, "task")),
        _ => format!("{done} of the {} still planned", count(total, "task")),
    }
}

/// `3 new, 5 changed, 2 only named`
pub(super) fn file_counts(brief: &Brief) -> String {
    let with_label = |label: &str| {
        let files = brief.folders.iter().flat_map(|folder| &folder.files).filter(|file| file.label() == label).count();
        (files > 0).then(|| format!("{files} {}", if label == "named" { "only named" } else { label }))
    };
    ["new", "changed", "deleted", "named"].into_iter().filter_map(with_label).collect::<Vec<_>>().join(", ")
}

impl Analysis {
    /// What the rules know of the plan, without its project.
    pub(super) fn context(&self) -> Context<'_> {
        Context::new(self.reading().plan(), &[], None)
    }

    /// What will change, what is dangerous and what is left to decide, in the plan's own words, as Markdown.
    ///
    /// Each line links to its place in `path`, which is the plan's file as seen from where the brief will be read.
    pub fn brief(&self, path: &str) -> String {
        let (review, reading) = (self.review(), self.reading());
        let locator = Locator { source: reading.source(), document: reading.document() };
        let link = |text: &str, span: Span| {
            let location = locator.location(span);
            let target = super::path_of(path, &location);
            if target.is_empty() {
                text.to_owned()
            } else {
                format!("[{text}]({}#L{})", as_address(&target), location.line)
            }
        };
        let place = |span: Span| link(&format!("line {}", locator.source.position(span.start()).line), span);
        let quoted = |line: &Line| format!("{} ({})", escape(&line.text), place(line.span));

        let brief = Brief::new(&self.context(), reading.document());
        let mut text = format!("{BRIEF_START}{}\n\n", escape(&review.plan.name));
        if let Some((label, goal)) = &brief.goal {
            let _ = writeln!(text, "**{label}:** {}\n", quoted(goal));
        }
        if let Some(status) = &brief.status {
            let _ = writeln!(text, "**It says of itself:** {}\n", quoted(status));
        }
        if !review.imported {
            let _ = writeln!(text, "**Size:** {}.\n", size(review));
        }
        let _ =
            writeln!(text, "**Review:** {}/100. {}. {}", review.score, escape(&review.headline), review.checks_made());
        for blocker in review.issues.iter().filter(|issue| issue.severity == Severity::Critical).take(LINES_SHOWN) {
            let _ = writeln!(text, "\n**Critical:** {} ({})", escape(&blocker.labelled()), place(blocker.span));
        }
        for sign_off in &review.sign_offs {
            let _ = writeln!(text, "\n**Sign-off:** {}", escape(&sign_off.sentence()));
        }
        if !brief.folders.is_empty() {
            let _ = writeln!(text, "\n## Files: {}\n", file_counts(&brief));
        }
        for folder in &brief.folders {
            let indent = if folder.path.is_empty() { "" } else { "  " };
            if !folder.path.is_empty() {
                let _ = writeln!(text, "- {}", as_code(&folder.path));
            }
            for file in &folder.files {
                let _ = writeln!(text, "{indent}- {} {}", link(&as_code(&file.name), file.span), file.label());
            }
        }
        for (title, lines) in parts(&brief) {
            let shown = lines.len().min(most_listed(title));
            let _ = writeln!(text, "\n## {title}\n");
            for line in &lines[..shown] {
                let _ = writeln!(text, "- {}", quoted(line));
            }
            if let Some(next) = lines.get(shown) {
                let _ = writeln!(text, "- And {} more, such as at {}.", lines.len() - shown, place(next.span));
            }
        }
        text
    }
}

fn as_code(name: &str) -> String {
    format!("`{}`", name.replace('`', "'"))
}

/// `path`, with all that could end a link or give it a scheme escaped.
fn as_address(path: &str) -> String {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"/._-".contains(&byte);
    path.bytes()
        .map(|byte| if is_plain(byte) { char::from(byte).to_string() } else { format!("%{byte:02X}") })
        .collect()
}
