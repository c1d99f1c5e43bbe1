//! The command lines of `finding`, `results` and `run`.

use std::path::PathBuf;

use crate::database::Place;
use crate::options::{Reading, TextOrJson};

#[derive(Debug, clap::Args)]
pub struct FindingArgs {
    /// The JSON output or the transcript of Claude Code, Codex or Gemini CLI; - is standard input
    #[arg(required_unless_present = "instruction")]
    pub file: Option<PathBuf>,
    /// Print what to add to an agent's prompt, so that its run ends with a finding
    #[arg(long, conflicts_with = "file")]
    instruction: bool,
    /// After a preview, file the finding as an issue in this repository on GitHub
    #[arg(long, value_name = "OWNER/REPOSITORY", conflicts_with = "instruction")]
    pub file_issue: Option<String>,
    /// File it without waiting for the word confirm
    #[arg(long, requires = "file_issue")]
    pub auto_approve: bool,
    #[arg(long, value_enum, default_value_t = TextOrJson::Text)]
    pub format: TextOrJson,
}

#[derive(Debug, clap::Args)]
pub struct ResultsArgs {
    /// JUnit XML or Playwright's JSON, oldest first, or a folder of them; - is standard input
    #[arg(value_name = "FILE", required_unless_present = "project_id")]
    pub files: Vec<PathBuf>,
    /// Add the files to this project's history, and show all of it
    #[arg(long, value_name = "ID")]
    pub project_id: Option<String>,
    /// Trace the results to this plan's tasks and criteria
    #[arg(long, value_name = "FILE")]
    pub plan: Option<PathBuf>,
    /// A model's test cases for that plan, as `test-plan --answer` takes them; may be repeated
    #[arg(long, value_name = "FILE", requires = "plan")]
    pub answer: Vec<PathBuf>,
    #[arg(long, value_enum, default_value_t = TextOrJson::Text)]
    pub format: TextOrJson,
    #[command(flatten)]
    pub reading: Reading,
    #[command(flatten)]
    pub place: Place,
}

/// The evidence that goes into an HTML report.
#[derive(Debug, clap::Args)]
pub struct ForReport {
    /// Test results, or a folder of them; it can be repeated
    #[arg(long, value_name = "FILE")]
    pub results: Vec<PathBuf>,
    /// An agent's output for the HTML report; it can be repeated
    #[arg(long, value_name = "FILE")]
    pub agent_run: Vec<PathBuf>,
    /// The test project whose history goes into the HTML report
    #[arg(long, value_name = "ID")]
    pub project_id: Option<String>,
    #[command(flatten)]
    pub place: Place,
}

impl ForReport {
    pub fn is_asked_for(&self) -> bool {
        !self.results.is_empty() || !self.agent_run.is_empty() || self.project_id.is_some()
    }
}

#[derive(Debug, clap::Args)]
pub struct RunArgs {
    /// An automation case: a JSON file, or the id of one in the project or of its test case
    pub case: String,
    /// The project that keeps the case, its test and the run
    #[arg(long, value_name = "ID", default_value = crate::database::DEFAULT_PROJECT)]
    pub project_id: String,
    /// Write the test to this folder, and do not run it
    #[arg(long, value_name = "DIR")]
    pub write_to: Option<PathBuf>,
    #[arg(long, value_enum, default_value_t = TextOrJson::Text)]
    pub format: TextOrJson,
    #[command(flatten)]
    pub runner: Runner,
    #[command(flatten)]
    pub place: Place,
}

/// How a generated test is run.
#[derive(Debug, Clone, clap::Args)]
pub struct Runner {
    /// The site under test, to which relative addresses are joined
    #[arg(long, value_name = "URL", env = "BASE_URL", hide_env_values = true)]
    pub base_url: Option<String>,
    /// How long a test may take
    #[arg(long, value_name = "SECONDS", env = "QA_AUTOMATION_TIMEOUT_SECONDS", default_value_t = 60)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=86_400))]
    pub timeout: u64,
    /// The Python that has pytest-playwright [default: python, or python3]
    #[arg(long, value_name = "PATH", env = "PLANPROOF_PYTHON")]
    pub python: Option<PathBuf>,
    /// A Chromium to use in place of Playwright's own
    #[arg(long, value_name = "PATH", env = "BROWSER_EXECUTABLE")]
    pub browser: Option<PathBuf>,
}
