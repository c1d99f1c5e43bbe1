//! Puts a project's files into a request, once the user has been shown which.

use std::io::IsTerminal;

use planproof::{Analysis, opinion};

use crate::error::{Error, Result};
use crate::output;

/// The files that a request will hold, which are named on standard error.
pub fn listed(analysis: &Analysis) -> Vec<String> {
    let files = opinion::project_files(analysis.reading());
    match files.is_empty() {
        true => output::say("The request holds no code: the plan changes no file of the project that could be shown."),
        false => output::say(&format!("The request holds excerpts of these files: {}.", files.join(", "))),
    }
    files
}

/// Where someone is at the terminal, nothing is sent until they say so. In a script, the flag has said it.
pub fn confirm(recipient: &str) -> Result<()> {
    if !std::io::stdin().is_terminal() || !std::io::stderr().is_terminal() {
        return Ok(());
    }
    output::say(&format!("Send them to {recipient}? [y/N]"));
    let mut reply = String::new();
    let agrees = std::io::stdin().read_line(&mut reply).is_ok() && reply.trim_start().starts_with(['y', 'Y']);
    if agrees { Ok(()) } else { Err(Error::usage("Nothing was sent.")) }
}
