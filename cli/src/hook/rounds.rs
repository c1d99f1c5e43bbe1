//! Counts how often a plan has been sent back, so that no agent goes round for ever.

use std::path::PathBuf;

use crate::error::{Error, Result};
use crate::files;

pub const MOST_ROUNDS: u8 = 3;

/// The file that holds the count.
pub struct Rounds(PathBuf);

impl Rounds {
    /// `plan` tells the plans of one conversation apart.
    pub fn of(session_id: &str, plan: &str) -> Result<Self> {
        if session_id.is_empty() {
            return Err(Error::usage("The hook's input has no session_id, so its rounds cannot be counted."));
        }
        Ok(Self(files::state_folder()?.join("hook").join(files::name_for(&format!("{session_id}\0{plan}")))))
    }

    pub fn used(&self) -> u8 {
        let counted = std::fs::read_to_string(&self.0).ok();
        counted.map_or(0, |count| count.parse().unwrap_or(MOST_ROUNDS).min(MOST_ROUNDS))
    }

    pub fn set(&self, used: u8) -> Result<()> {
        let written = match used {
            0 if !self.0.exists() => Ok(()),
            0 => std::fs::remove_file(&self.0),
            _ => std::fs::create_dir_all(self.0.with_file_name(""))
                .and_then(|()| std::fs::write(&self.0, used.to_string())),
        };
        written.map_err(|cause| Error::io("write", &self.0, cause))
    }
}
