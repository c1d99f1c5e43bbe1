//! The `planproof` command. It reads and writes files; all review logic is in the core.

mod args;
mod ask;
mod boundary;
mod cancellation;
mod connectors;
mod database;
mod diff;
mod environment;
mod error;
mod evidence;
mod files;
mod fix;
mod git;
mod hook;
mod host;
mod http;
mod init;
mod loader;
mod mcp;
mod open;
mod options;
mod output;
mod parallel;
mod process;
mod project;
mod review;
mod save;
mod search;
mod status;
mod terminal;
mod testing;
mod ticket;
mod tracking;
mod verify;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use planproof::{CONCERN, RULES, WORK_RULES, report, template};

use self::args::{Args, Command};
use self::error::{Error, Result};
use self::status::Status;

fn main() -> ExitCode {
    let args = match Args::try_parse() {
        // Clap's status for bad usage is 2, which would veto every plan.
        Err(error) if error.use_stderr() && std::env::args_os().nth(1).is_some_and(|word| word == "hook") => {
            return ExitCode::from(hook::step_aside(error.to_string().lines().next().unwrap_or_default()) as u8);
        }
        parsed => parsed.unwrap_or_else(|error| error.exit()),
    };
    ExitCode::from(run(args.command).unwrap_or_else(|error| output::complain(&error)) as u8)
}

fn run(command: Command) -> Result<Status> {
    match command {
        Command::Mcp(args) => mcp::run(&args),
        Command::Run(args) => evidence::run::run(&args),
        Command::Results(args) => evidence::results::run(&args),
        Command::Finding(args) => evidence::finding::run(&args),
        Command::TestPlan(args) => testing::run(&args),
        Command::Ticket(args) => ticket::run(&args),
        Command::Suite(args) => testing::suite::run(&args),
        Command::Hook(args) => Ok(hook::run(&args)),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Args::command(), "planproof", &mut script);
            output::print_bytes(&script).map(|()| Status::Approved)
        }
        Command::Review(args) => review::run(&args),
        Command::Verify(args) => verify::run(&args),
        Command::Open(args) => open::run(&args),
        Command::Init(args) => init::run(&args),
        Command::Fix(args) => fix::run(&args),
        Command::Diff(args) => diff::run(&args),
        Command::Explain { rule } => output::print(&explain(rule.as_deref())?).map(|()| Status::Approved),
        Command::Template { section } => {
            output::print(&(template::section(&section)? + "\n")).map(|()| Status::Approved)
        }
    }
}

fn explain(id: Option<&str>) -> Result<String> {
    match id {
        Some(id) => planproof::rule(id)
            .map(report::explain)
            .ok_or_else(|| Error::Usage(format!("There is no rule \"{id}\". `planproof explain` lists them."))),
        None => Ok(RULES
            .iter()
            .chain([&&CONCERN])
            .chain(WORK_RULES)
            .map(|rule| format!("{:<28}{:<10}{}\n", rule.id, rule.severity.as_str(), rule.title))
            .collect()),
    }
}
