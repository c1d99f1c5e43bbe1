//! `planproof diff`

use std::fmt::Write;
use std::path::PathBuf;

use annotate_snippets::renderer::{AnsiColor, Style};
use planproof::feedback::Standing;
use planproof::{Change, ChangedPassage, Comparison, Issue, Remark, TextChanges};
use serde::Serialize;

use crate::error::Result;
use crate::options::{Reading, TextOrJson};
use crate::output::{self, printable};
use crate::status::Status;

#[derive(Debug, clap::Args)]
pub struct DiffArgs {
    pub before: PathBuf,
    pub after: PathBuf,
    #[arg(long, value_enum, default_value_t = TextOrJson::Text)]
    pub format: TextOrJson,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Serialize)]
struct Difference<'a> {
    #[serde(flatten)]
    comparison: &'a Comparison,
    text: &'a TextChanges,
}

pub fn run(args: &DiffArgs) -> Result<Status> {
    let loader = args.reading.loader();
    let (mut before, mut after) = (loader.load(&args.before)?, loader.load(&args.after)?);
    if let Some(path) = before.origin.review_file_path().filter(|path| path.is_file()) {
        after.add_review_file(&path)?;
    }
    // The earlier draft may be a report, with its comments inside.
    after.input.merge_feedback(&before.input).map_err(|cause| before.origin.refusal(cause))?;
    // Both are judged by the later one's settings and opinions, so that only the plan differs.
    before.settings = after.settings.clone();
    before.input.take_feedback_of(&after.input);
    let (before, after) = (before.review()?, after.review()?);
    let comparison = after.analysis.changes_since(&before.analysis);
    let text = after.analysis.text_changes_since(&before.analysis);
    match args.format {
        TextOrJson::Json => {
            output::print(&output::indented_json(&Difference { comparison: &comparison, text: &text }))?;
        }
        TextOrJson::Text => output::print_styled(&(printable(&describe(&comparison)) + &describe_text(&text)))?,
    }
    Ok(Status::of(comparison.approved))
}

fn describe_text(changes: &TextChanges) -> String {
    let mut text = String::new();
    if !changes.renumbered.is_empty() {
        let _ = writeln!(text, "\nRenumbered: {}.", changes.renumbering());
    }
    for passage in &changes.passages {
        text += &describe_passage(passage);
    }
    let groups = [
        ("On words that were changed elsewhere", Standing::Changed),
        ("On words that are untouched", Standing::Untouched),
        ("On words that are gone", Standing::Gone),
    ];
    for (title, standing) in groups {
        let remarks: String =
            changes.other_remarks.iter().filter(|remark| remark.standing == standing).map(describe_remark).collect();
        if !remarks.is_empty() {
            let _ = write!(text, "\n{title}\n{remarks}");
        }
    }
    text
}

/// The marks are those of `git diff --word-diff`, so that it reads without colour too.
pub fn describe_passage(passage: &ChangedPassage) -> String {
    let (bold, red, green) = (Style::new().bold(), AnsiColor::Red.on_default(), AnsiColor::Green.on_default());
    let heading = printable(format!("{} · {}", passage.place(), passage.under).trim_end_matches([' ', '·']));
    let mut words = passage.moved_from.map(|line| format!("Moved from line {line}.")).unwrap_or_default();
    for piece in &passage.pieces {
        let text = printable(&piece.text);
        let _ = match piece.change {
            Change::Same => write!(words, "{text}"),
            Change::Removed => write!(words, "{red}[-{text}-]{red:#}"),
            Change::Added => write!(words, "{green}{{+{text}+}}{green:#}"),
        };
    }
    let remarks: String = passage.remarks.iter().map(describe_remark).collect();
    format!("\n{bold}{heading}{bold:#}\n  {}\n{remarks}", words.replace('\n', "\n  "))
}

fn describe_remark(remark: &Remark) -> String {
    let place = remark.location.as_ref().map(|location| format!("line {}", location.line));
    let facts: Vec<String> = place.into_iter().chain(remark.standing.label().map(str::to_owned)).collect();
    printable(&format!("  > {}\n    on “{}” ({})\n", remark.sentence, remark.quote, facts.join(", ")))
}

fn describe(comparison: &Comparison) -> String {
    let issues = |issues: &[Issue]| {
        issues.iter().map(|issue| format!("[{}] {}", issue.severity.as_str(), issue.labelled())).collect()
    };
    let parts: [(&str, Vec<String>); 6] = [
        ("Issues fixed", issues(&comparison.issues_fixed)),
        ("Concerns perhaps addressed", issues(&comparison.concerns_gone)),
        ("New issues", issues(&comparison.issues_new)),
        ("Tasks added", comparison.tasks_added.clone()),
        ("Tasks removed", comparison.tasks_removed.clone()),
        ("Tasks changed", comparison.tasks_changed.clone()),
    ];
    let mut text =
        format!("{}/100 → {}/100. {}.\n", comparison.score_before, comparison.score_after, comparison.headline);
    for (title, lines) in parts.iter().filter(|(_, lines)| !lines.is_empty()) {
        let _ = writeln!(text, "\n{title} ({})", lines.len());
        for line in lines {
            let _ = writeln!(text, "  {line}");
        }
    }
    if parts.iter().all(|(_, lines)| lines.is_empty()) {
        text.push_str("No issue or task has changed.\n");
    }
    text
}
