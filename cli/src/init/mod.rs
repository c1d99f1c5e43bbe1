//! `planproof init`: shows what would set a repository up, and writes it on consent.

mod agents;
mod edit;
mod gate;

use std::path::PathBuf;

use self::agents::Agent;
use self::edit::Edits;
use crate::error::{Error, Result};
use crate::files;
use crate::output::{self, counted};
use crate::status::Status;

#[derive(Debug, clap::Args)]
pub struct InitArgs {
    /// The repository [default: the one that the current folder is in]
    pub folder: Option<PathBuf>,
    /// Write without asking
    #[arg(short, long)]
    pub yes: bool,
    /// Set these agents up [default: those that the repository shows signs of]
    #[arg(long, value_enum, value_name = "AGENTS", value_delimiter = ',')]
    pub agent: Vec<Agent>,
    /// Where the workflow gets Planproof's action from, as OWNER/REPOSITORY@REF
    #[arg(long, value_name = "ACTION")]
    pub action: Option<String>,
}

pub fn run(args: &InitArgs) -> Result<Status> {
    let here = files::real_path(args.folder.as_deref().unwrap_or(".".as_ref()));
    if !here.is_dir() {
        return Err(Error::Usage(format!("{} is not a folder.", here.display())));
    }
    let root = if args.folder.is_some() { &here } else { files::repository_around(&here) };
    let mut edits = Edits::new(root)?;
    let mut remarks = vec![gate::add_settings(&mut edits)?];
    // A release is built with the place that it came from.
    remarks.extend(gate::add_workflow(&mut edits, args.action.as_deref().or(option_env!("PLANPROOF_ACTION")))?);
    let agents = if args.agent.is_empty() { Agent::found_in(root) } else { args.agent.clone() };
    if agents.is_empty() {
        remarks.push("No sign of an agent was found. --agent claude, codex, gemini or cursor sets one up.".to_owned());
    }
    for agent in agents {
        remarks.push(agent.set_up(&mut edits)?.to_owned());
    }

    if let ignored @ [_, ..] = &edits.ignored()[..] {
        remarks
            .push(format!("Git ignores {}. The team gets those only if you commit them with -f.", ignored.join(", ")));
    }

    output::print(&output::printable(&edits.describe()))?;
    output::say(&remarks.join("\n"));
    let files = counted(edits.len(), "file");
    if edits.len() == 0 {
        output::say("All of that is set up already.");
    } else if args.yes || output::agrees(&format!("Write {files}?")) == Some(true) {
        edits.write()?;
        output::say(&format!("Wrote {files}. Commit them, so that the team has them too."));
    } else {
        output::say(&format!("Nothing was written. --yes writes {files}."));
    }
    Ok(Status::Approved)
}
