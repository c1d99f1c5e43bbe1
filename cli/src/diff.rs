//! `planproof diff`

use std::fmt::Write;
use std::path::PathBuf;

use planproof::{Comparison, Issue};

use crate::error::Result;
use crate::options::{Reading, TextOrJson};
use crate::output;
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

pub fn run(args: &DiffArgs) -> Result<Status> {
    let loader = args.reading.loader();
    let (mut before, after) = (loader.load(&args.before)?, loader.load(&args.after)?);
    // Both are judged by the later one's settings, so that only the plan differs.
    before.settings = after.settings.clone();
    let (before, after) = (before.review()?, after.review()?);
    let comparison = after.analysis.changes_since(&before.analysis);
    output::print(&match args.format {
        TextOrJson::Json => output::indented_json(&comparison),
        TextOrJson::Text => output::printable(&describe(&comparison)),
    })?;
    Ok(Status::of(comparison.approved))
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
