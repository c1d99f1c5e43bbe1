//! The command line of `review`.

use std::path::{Path, PathBuf};

use clap::ValueEnum;
use planproof::Check;
use planproof::report::{Theme, View};

use crate::ask::args::AskArgs;
use crate::connectors::github::Item;
use crate::evidence::args::ForReport;
use crate::options::Reading;

#[derive(Debug, clap::Args)]
pub struct ReviewArgs {
    /// Plan files, folders that hold plans, saved reports, or issues that hold a plan; - is standard input
    #[arg(required_unless_present_any = ["changed", "changed_files"], value_name = "FILE")]
    pub plans: Vec<PathBuf>,
    /// Only the plans that have changed since this Git commit or branch; if none has, that is a pass
    #[arg(long, value_name = "REF", conflicts_with = "watch")]
    pub changed: Option<String>,
    /// Take each FILE as one that has changed, as pre-commit gives them, and review the plans that they are part of
    #[arg(long, conflicts_with_all = ["changed", "watch"])]
    pub changed_files: bool,
    /// Also add a summary in Markdown to this file, such as $GITHUB_STEP_SUMMARY
    #[arg(long, value_name = "PATH", conflicts_with = "watch")]
    pub summary: Option<PathBuf>,
    #[arg(long, value_enum, default_value_t = OutputFormat::Text)]
    pub format: OutputFormat,
    /// Where to write; - is standard output [default: standard output, and for html a file beside the plan]
    #[arg(short, long, value_name = "PATH")]
    pub output: Option<PathBuf>,
    /// The look of the HTML report: default, developer, document or minimal
    #[arg(long, default_value = "default")]
    pub theme: Theme,
    /// How much a fragment shows: badge, summary or full
    #[arg(long, default_value = "summary")]
    pub view: View,
    /// The lowest approved score; a critical issue blocks whatever the score [default: from the settings, or 90]
    #[arg(long, value_name = "SCORE", value_parser = clap::value_parser!(u32).range(0..=100))]
    pub min_score: Option<u32>,
    /// Check the paths, names, commands and packages that the plan relies on against this repository
    #[arg(long, value_name = "DIR")]
    pub project: Option<PathBuf>,
    /// A model's reply to the request that --format request prints; may be repeated, oldest first
    #[arg(long, value_name = "FILE")]
    pub opinion: Vec<PathBuf>,
    /// Further comments and sign-offs, as the page saves them; PLAN.planproof.json is read without this
    #[arg(long, value_name = "FILE")]
    pub review_file: Vec<PathBuf>,
    /// The ticket that asked for the plan, whose criteria its tasks have to cover: a key, an address or a file
    #[arg(long, value_name = "TICKET")]
    pub ticket: Option<PathBuf>,
    /// Keep the review as one comment on this pull request: its address, or owner/repository#12
    #[arg(long, value_name = "PULL_REQUEST", value_parser = Item::parse, conflicts_with = "watch")]
    pub comment: Option<Item>,
    /// Withhold approval until these checks are made on this very text: code, opinion, sign-off
    #[arg(long, value_name = "CHECKS", value_delimiter = ',')]
    pub require: Vec<Check>,
    /// Review again whenever a plan or its settings change
    #[arg(long, conflicts_with = "ask")]
    pub watch: bool,
    /// List what a search of a folder passed over, and why
    #[arg(short = 'v', long)]
    pub show_skipped: bool,
    #[command(flatten)]
    pub evidence: ForReport,
    #[command(flatten)]
    pub reading: Reading,
    #[command(flatten)]
    pub asking: AskArgs,
}

impl ReviewArgs {
    /// What `-o` names, unless that is standard output.
    pub fn output_file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| !crate::files::is_dash(path))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum OutputFormat {
    /// Issues with excerpts, as a compiler prints them
    Text,
    /// One object for one plan, and JSON Lines for several
    Json,
    Markdown,
    /// What will change, what is hard to undo and what is left to decide, as Markdown
    Brief,
    /// One self-contained file for each plan
    Html,
    /// What to tell the agent that wrote the plan
    Prompt,
    /// What to give a model for a second opinion
    Request,
    /// One SARIF 2.1.0 log for all plans
    Sarif,
    /// Annotations for GitHub Actions
    Github,
    /// HTML to include in a documentation page; it needs no script
    Fragment,
    /// The score as an SVG image
    Badge,
}

impl OutputFormat {
    /// The end of the file's name, in the formats that give each plan a file of its own.
    pub fn file_ending(self) -> Option<&'static str> {
        match self {
            Self::Html => Some("html"),
            Self::Fragment => Some("fragment.html"),
            Self::Badge => Some("svg"),
            _ => None,
        }
    }
}
