//! The command line of `verify`.

use std::path::PathBuf;

use clap::ValueEnum;

use crate::ask::args::AskArgs;
use crate::connectors::github::Item;
use crate::evidence::args::ForReport;
use crate::options::Reading;

#[derive(Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("change").required(true))]
#[command(after_help = "Exit status: 0 no issue, 1 an issue or nothing that could be checked, 2 no answer.")]
pub struct VerifyArgs {
    /// A plan file, a plan folder, or the key or address of an issue that holds a plan
    pub plan: PathBuf,
    /// The Git commit or branch that the work started from; uncommitted and new files count too
    #[arg(long, value_name = "REF", group = "change")]
    pub base: Option<String>,
    /// The change as a unified diff; - is standard input
    #[arg(long, value_name = "FILE", group = "change")]
    pub diff: Option<PathBuf>,
    /// The change as a pull request on GitHub: its address, or owner/repository#12
    #[arg(long, value_name = "PULL_REQUEST", value_parser = Item::parse, group = "change")]
    pub pull_request: Option<Item>,
    /// Keep the verification as one comment on this pull request
    #[arg(long, value_name = "PULL_REQUEST", value_parser = Item::parse)]
    pub comment: Option<Item>,
    /// The repository as it is after the work [default with --base: the plan's, or else the current one]
    #[arg(long, value_name = "DIR")]
    pub project: Option<PathBuf>,
    #[arg(long, value_enum, default_value_t = VerifyFormat::Text)]
    pub format: VerifyFormat,
    /// Where to write; - is standard output [default: standard output, and for html a file beside the plan]
    #[arg(short, long, value_name = "PATH")]
    pub output: Option<PathBuf>,
    /// A model's reply to the request that --format request prints; may be repeated
    #[arg(long, value_name = "FILE")]
    pub opinion: Vec<PathBuf>,
    /// Further sign-offs, as the page saves them; PLAN.planproof.json is read without this
    #[arg(long, value_name = "FILE")]
    pub review_file: Vec<PathBuf>,
    #[command(flatten)]
    pub evidence: ForReport,
    #[command(flatten)]
    pub reading: Reading,
    #[command(flatten)]
    pub asking: AskArgs,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum VerifyFormat {
    Text,
    Json,
    Markdown,
    /// The plan's report, with the change under Evidence
    Html,
    Sarif,
    /// Annotations for GitHub Actions
    Github,
    /// What to give a model, to ask whether the change does what each task says
    Request,
}

impl VerifyFormat {
    pub fn shows_tasks(self) -> bool {
        matches!(self, Self::Text | Self::Json | Self::Markdown | Self::Html)
    }
}
