//! Asks a model whether a change does what each task says, and reads its reply.

use std::fmt::Write;

use sha2::{Digest, Sha256};

use super::Verification;
use super::diff::{Diff, FileDiff};
use super::file_kinds::{is_generated, is_lock_file, is_planning};
use crate::analysis::Analysis;
use crate::answer::{Answer, TEXT_ID_LENGTH, text_id};
use crate::error::{Error, ErrorKind};
use crate::opinion::{self, Request};
use crate::own_output::WORK_REQUEST_START;
use crate::source::mask_secrets;

/// With the longest plan that anyone writes, this still fits the models that most people have.
const LONGEST_CHANGE: usize = 400_000;

impl Diff {
    /// Names this very change to this very plan.
    #[doc(hidden)]
    pub fn id_with(&self, plan: &Analysis) -> String {
        let mut digest = Sha256::new().chain_update(text_id(plan.reading().source()));
        // The file that the request is being written to is still empty.
        for file in self.files.iter().filter(|file| !file.hunks.is_empty()) {
            digest.update(&file.path);
            for hunk in &file.hunks {
                digest.update(&hunk.lines);
            }
        }
        digest.finalize().iter().take(TEXT_ID_LENGTH / 2).map(|byte| format!("{byte:02x}")).collect()
    }

    /// What to give a model, with the plan and the changed lines. Secrets are masked, and a long change is refused.
    pub fn request(&self, plan: &Analysis, found: &Verification) -> Result<String, Error> {
        let mut change = String::new();
        for file in &self.files {
            write_file(&mut change, file);
        }
        if change.len() > LONGEST_CHANGE {
            let message = format!(
                "This change is {} KB, and the limit for a second opinion is 400 KB. Give --diff a part of it.",
                change.len().div_ceil(1000)
            );
            return Err(Error::new(ErrorKind::Limit, message));
        }
        let id = self.id_with(plan);
        let opening = format!("{WORK_REQUEST_START} The plan's id is {id}.\n\n{}", include_str!("request.md"));
        let mut request = Request::new(opening, &id, plan.reading().source())?;
        let lines = if change.is_empty() { "No file has changed.".to_owned() } else { mask_secrets(change.trim_end()) };
        request.add("The change, as a diff. Quote only the plan.", &[lines]);
        request.add_findings(&found.issues);
        Ok(request.finish())
    }

    /// Reads the reply to [`Diff::request`]. One about another plan or another change is an error.
    pub fn read_answer(&self, reply: &str, plan: &Analysis) -> Result<Answer, Error> {
        opinion::read_about(reply, plan.reading(), &self.id_with(plan))
    }
}

fn write_file(change: &mut String, file: &FileDiff) {
    let was = file.earlier_path.as_ref().map(|path| format!(" from {path}")).unwrap_or_default();
    let _ = writeln!(change, "file: {} ({}{was})", file.path, file.state.as_str());
    let is_private = crate::project::may_hold_keys(&file.path);
    let is_no_work = is_lock_file(&file.path) || is_generated(&file.path) || is_planning(&file.path);
    if is_private || is_no_work || file.state == super::FileState::Deleted {
        return change.push_str("Its lines are left out.\n");
    }
    for hunk in &file.hunks {
        let _ = write!(change, "@@ line {}\n{}", hunk.start, hunk.lines);
    }
}
