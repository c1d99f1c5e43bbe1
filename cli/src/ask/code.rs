//! Puts a project's files into a request, once the user has been shown which.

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
    match output::agrees(&format!("Send them to {recipient}?")) {
        Some(false) => Err(Error::usage("Nothing was sent.")),
        Some(true) | None => Ok(()),
    }
}
