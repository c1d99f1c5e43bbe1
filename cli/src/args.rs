//! The command line.

use std::path::{Path, PathBuf};

use clap::{Parser, Subcommand, ValueEnum};
use planproof::Format;
use planproof::report::{Theme, View};

use crate::database::Place;
use crate::evidence::args::{FindingArgs, ForReport, ResultsArgs, RunArgs, Runner};
use crate::mcp::Boundary;
use crate::testing::args::{SuiteArgs, TestPlanArgs};

/// Reviews implementation plans before a coding agent runs them.
#[derive(Debug, Parser)]
#[command(name = "planproof", version, after_help = "Exit status: 0 approved, 1 not approved, 2 no answer.")]
pub struct Args {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Review plans, and say whether work may start
    Review(ReviewArgs),
    /// Show the fixes for a plan as a diff, or write them
    Fix(FixArgs),
    /// Compare two revisions of a plan
    Diff(DiffArgs),
    /// Describe a rule, or list them all
    Explain { rule: Option<String> },
    /// Print a plan to start from, one section of it, or guidance
    Template {
        /// A section such as 2_risk_assessment, or QUALITY_CHECKLIST_FOR_PLANS, COMMON_MISTAKES_TO_AVOID or
        /// USAGE_INSTRUCTIONS
        #[arg(default_value = "all")]
        section: String,
    },
    /// Rank what to test by risk, and write the test task
    TestPlan(TestPlanArgs),
    /// Make, review and keep suites of test cases
    Suite(SuiteArgs),
    /// Generate a Playwright test from an automation case, run it, and keep the run
    Run(RunArgs),
    /// Read test results, keep their history, and trace them to a plan
    Results(ResultsArgs),
    /// Say what an agent's run concluded
    Finding(FindingArgs),
    /// Serve agents over the Model Context Protocol, on standard input and output
    Mcp {
        #[command(flatten)]
        place: Place,
        #[command(flatten)]
        runner: Runner,
    },
    /// Review a plan as Claude Code leaves plan mode; reads the hook's JSON, and always exits 0
    Hook(HookArgs),
    /// Print the completion script for a shell
    Completions { shell: clap_complete::Shell },
}

/// How a plan is read.
#[derive(Debug, Default, clap::Args)]
pub struct Reading {
    /// Read it as this format, such as speckit, taskmaster or markdown [default: by its content]
    #[arg(long = "as", value_name = "PLAN_FORMAT")]
    pub plan_format: Option<Format>,
    /// The settings file [default: the nearest planproof.toml above the plan]
    #[arg(long, value_name = "PATH")]
    pub settings: Option<PathBuf>,
    /// Use the default settings, whatever planproof.toml says
    #[arg(long, conflicts_with = "settings")]
    pub no_settings: bool,
    /// Where set, no file outside it is read.
    #[arg(skip)]
    pub boundary: Option<Boundary>,
}

#[derive(Debug, clap::Args)]
pub struct ReviewArgs {
    /// Plan files, folders that hold plans, or saved reports; - is standard input
    #[arg(required = true, value_name = "FILE")]
    pub plans: Vec<PathBuf>,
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
    /// Check the plan's paths against the files of this repository
    #[arg(long, value_name = "DIR")]
    pub project: Option<PathBuf>,
    /// Review again whenever a plan or its settings change
    #[arg(long)]
    pub watch: bool,
    #[command(flatten)]
    pub evidence: ForReport,
    #[command(flatten)]
    pub reading: Reading,
}

impl ReviewArgs {
    /// What `-o` names, unless that is standard output.
    pub fn output_file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| !crate::files::is_dash(path))
    }
}

#[derive(Debug, clap::Args)]
pub struct HookArgs {
    /// The lowest score that is not sent back [default: from the settings, or 90]
    #[arg(long, value_name = "SCORE", value_parser = clap::value_parser!(u32).range(0..=100))]
    pub min_score: Option<u32>,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum OutputFormat {
    /// Issues with excerpts, as a compiler prints them
    Text,
    /// One object for one plan, and JSON Lines for several
    Json,
    Markdown,
    /// One self-contained file for each plan
    Html,
    /// What to tell the agent that wrote the plan
    Prompt,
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

#[derive(Debug, clap::Args)]
pub struct FixArgs {
    /// A plan file or plan folder; - is standard input
    #[arg(value_name = "FILE")]
    pub plan: PathBuf,
    /// Change the file, in place of printing a diff. For standard input, print the fixed plan
    #[arg(long)]
    pub write: bool,
    /// Also apply the guesses: brackets, misspelt keys and ids
    #[arg(long)]
    pub guesses: bool,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Debug, clap::Args)]
pub struct DiffArgs {
    pub before: PathBuf,
    pub after: PathBuf,
    #[arg(long, value_enum, default_value_t = TextOrJson::Text)]
    pub format: TextOrJson,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum TextOrJson {
    Text,
    Json,
}
