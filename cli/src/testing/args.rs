//! The command lines of `test-plan` and `suite`.

use std::path::PathBuf;

use clap::{Subcommand, ValueEnum};

use crate::ask::args::AskArgs;
use crate::database::Place;
use crate::options::Reading;

/// Where the scenarios come from.
#[derive(Debug, clap::Args)]
pub struct Sources {
    /// A plan, a plan folder, a story, a "Manual Testing Results" comment, or a ticket; - is standard input
    #[arg(value_name = "FILE")]
    pub file: PathBuf,
    /// A requirement or story that goes with it: a file, or a ticket's key or address
    #[arg(long, value_name = "FILE")]
    pub story: Option<PathBuf>,
    /// A "Manual Testing Results" comment that goes with it
    #[arg(long, value_name = "FILE")]
    pub results: Option<PathBuf>,
    /// A model's reply to the request that `test-plan --format request` prints; may be repeated
    #[arg(long, value_name = "FILE")]
    pub answer: Vec<PathBuf>,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Debug, clap::Args)]
pub struct TestPlanArgs {
    #[command(flatten)]
    pub sources: Sources,
    /// [default: text, or with -o the one that the file's name suggests]
    #[arg(long, value_enum)]
    pub format: Option<TestPlanFormat>,
    /// Write the test task here, and show its preview
    #[arg(short, long, value_name = "PATH")]
    pub output: Option<PathBuf>,
    /// An earlier test task to plan again, in Markdown or JSON
    #[arg(long, value_name = "FILE")]
    pub earlier: Option<PathBuf>,
    /// The repository whose tests and test set-up to take into account
    #[arg(long, value_name = "DIR")]
    pub project: Option<PathBuf>,
    /// The most tests to plan [default: from the settings, or 7]
    #[arg(long, value_name = "N")]
    pub limit: Option<u32>,
    /// The rule that calls for more tests than the caps allow, such as "PCI DSS 6.2.4"
    #[arg(long, value_name = "RULE", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    pub regulated: Option<String>,
    /// The work is on old code that often breaks: allow 20 unit tests
    #[arg(long)]
    pub legacy: bool,
    /// The work is on an API that outsiders use: allow 12 integration tests
    #[arg(long)]
    pub public_api: bool,
    /// Take FILE for a story in Linear, and after a preview create or replan its test task there
    #[arg(long, conflicts_with_all = ["output", "earlier", "story", "results"])]
    pub to_linear: bool,
    /// Write to Linear without waiting for the word confirm
    #[arg(long, requires = "to_linear")]
    pub auto_approve: bool,
    /// The key, name or id of the Linear team [default: that of docs/tasks/kanban_board.md, or else the story's]
    #[arg(long, value_name = "TEAM", requires = "to_linear")]
    pub team: Option<String>,
    #[command(flatten)]
    pub asking: AskArgs,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum TestPlanFormat {
    /// A preview: the tests, the open risks, and what the source lacks
    Text,
    /// The test task, in eleven sections
    Markdown,
    Json,
    /// What to give a model, to have it add scenarios, scores and test cases
    Request,
}

#[derive(Debug, clap::Args)]
pub struct SuiteArgs {
    #[command(subcommand)]
    pub command: SuiteCommand,
    #[command(flatten)]
    pub place: Place,
}

#[derive(Debug, clap::Args)]
pub struct Cases {
    #[command(flatten)]
    pub sources: Sources,
    /// Test cases as JSON, in place of those made from the scenarios
    #[arg(long, value_name = "FILE")]
    pub cases: Option<PathBuf>,
    /// Only the cases with these ids
    #[arg(long, value_name = "ID,...", value_delimiter = ',')]
    pub select: Vec<String>,
    #[command(flatten)]
    pub asking: AskArgs,
}

#[derive(Debug, Subcommand)]
pub enum SuiteCommand {
    /// Print the analysis, the test cases and their review, as JSON
    Generate(Cases),
    /// Say what is wrong with the test cases, and what they cover; exits 1 if anything is
    Review(Cases),
    /// Split the test cases into candidates and manual ones, and print an automation case for each candidate, as JSON
    Automate {
        #[command(flatten)]
        cases: Cases,
        /// Cases to automate although the rule leaves them manual
        #[arg(long, value_name = "ID,...", value_delimiter = ',', help_heading = None)]
        promote: Vec<String>,
    },
    /// Keep the test cases as the next suite version of a project, which is made if it is new
    Save {
        #[command(flatten)]
        cases: Cases,
        /// The project to keep them in
        #[arg(long, value_name = "ID", help_heading = None)]
        project_id: String,
    },
    /// List the projects, or the versions of one
    List { project_id: Option<String> },
    /// Print a suite or requirement version as JSON
    Show { version_id: String },
    /// Print a project with all its versions, for `import` or for the page
    Export {
        project_id: String,
        #[arg(short, long, value_name = "PATH")]
        output: Option<PathBuf>,
    },
    /// Add the project in an export file, whole or not at all
    Import {
        file: PathBuf,
        /// If the project is already there, add what this copy of it has gained
        #[arg(long)]
        merge: bool,
    },
}
