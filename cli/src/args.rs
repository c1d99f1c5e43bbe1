//! The command line.

use clap::{Parser, Subcommand};

use crate::diff::DiffArgs;
use crate::evidence::args::{FindingArgs, ResultsArgs, RunArgs};
use crate::fix::FixArgs;
use crate::hook::HookArgs;
use crate::init::InitArgs;
use crate::mcp::args::McpArgs;
use crate::open::OpenArgs;
use crate::review::args::ReviewArgs;
use crate::testing::args::{SuiteArgs, TestPlanArgs};
use crate::ticket::TicketArgs;
use crate::verify::args::VerifyArgs;

/// Reviews implementation plans before a coding agent runs them.
#[derive(Debug, Parser)]
#[command(name = "planproof", version, after_help = "Exit status: 0 approved, 1 not approved, 2 no answer.")]
pub struct Args {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Review plans by rules, and with a model's second opinion if you ask for one
    Review(ReviewArgs),
    /// Set a plan against what was changed: was it done, and nothing else?
    Verify(VerifyArgs),
    /// Open a plan on the review page, with nothing uploaded
    Open(OpenArgs),
    /// Set a repository up: its settings, a workflow, and the hook, MCP server and skill for its agents
    Init(InitArgs),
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
    /// Print a Linear, Jira or GitHub issue, a pull request or a Slack thread as Markdown
    Ticket(TicketArgs),
    /// Serve agents over the Model Context Protocol, on standard input and output
    Mcp(McpArgs),
    /// Review a plan as an agent writes it or leaves plan mode; reads the hook's JSON, and always exits 0
    Hook(HookArgs),
    /// Print the completion script for a shell
    Completions { shell: clap_complete::Shell },
}
