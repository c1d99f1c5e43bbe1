//! The answers that `--ask` has had, kept in the user's state folder.
//!
//! Each is filed under who gave it and the text that it is about, so that no text is paid for twice. The answers about
//! one plan's drafts are also filed together, whoever gave them, so that asking again or asking another model loses no
//! concern, and the next request can ask what became of each.

use std::path::{Path, PathBuf};

use planproof::opinion::{self, Answer};
use planproof::{FORMAT_VERSION, Input, Reading};
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::{files, output, save};

/// Of the answers about one plan's drafts, so many of the latest are kept.
const MOST_ANSWERS: usize = 20;

#[derive(Debug)]
pub struct Record {
    of_text: PathBuf,
    of_series: Option<PathBuf>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Kept {
    format_version: u32,
    answers: Vec<Answer>,
    /// The latest draft, masked. It tells the next draft from another plan that is saved under the same name.
    draft: Option<Input>,
}

impl Record {
    pub fn new(asked: &str, series: Option<&str>, plan: &Reading) -> Result<Self> {
        let folder = files::state_folder()?.join("opinions");
        let path = |kind: &str, key: &str| folder.join(format!("{kind}-{}.json", files::name_for(key)));
        Ok(Self {
            of_text: path("text", &format!("{asked}\0{}", opinion::draft_id(plan))),
            of_series: series.map(|series| path("drafts", series)),
        })
    }

    /// The answer about this very text.
    pub fn answer(&self) -> Option<Answer> {
        read(&self.of_text)?.answers.pop()
    }

    pub fn earlier_answers(&self, plan: &Reading) -> Vec<Answer> {
        let Some(Kept { answers, draft: Some(draft), .. }) = self.of_series.as_deref().and_then(read) else {
            return Vec::new();
        };
        let is_same_plan = planproof::identify(draft).into_plan().is_ok_and(|earlier| plan.is_draft_of(&earlier));
        if is_same_plan { answers } else { Vec::new() }
    }

    pub fn keep(&self, mut answers: Vec<Answer>, latest: &Answer, plan: &Reading) -> Result<()> {
        write(&self.of_text, vec![latest.clone()], None)?;
        let Some(path) = &self.of_series else { return Ok(()) };
        if !answers.contains(latest) {
            answers.push(latest.clone());
        }
        answers.drain(..answers.len().saturating_sub(MOST_ANSWERS));
        let (mut draft, _) = plan.input().redacted()?;
        draft.project = None;
        draft.take_feedback_of(&Input::text("", ""));
        write(path, answers, Some(draft))
    }
}

fn read(path: &Path) -> Option<Kept> {
    serde_json::from_str(&std::fs::read_to_string(path).ok()?).ok()
}

fn write(path: &Path, answers: Vec<Answer>, draft: Option<Input>) -> Result<()> {
    save::privately(path, &output::json_line(&Kept { format_version: FORMAT_VERSION, answers, draft }))
}
