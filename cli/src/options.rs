//! The options that several commands share.

use std::path::PathBuf;

use clap::ValueEnum;
use planproof::{Format, TasksFrom};

use crate::loader::{Loader, SettingsFile};

/// How a plan is read.
#[derive(Debug, Default, clap::Args)]
pub struct Reading {
    /// Read it as this format, such as speckit, taskmaster or markdown [default: by its content]
    #[arg(long = "as", value_name = "PLAN_FORMAT")]
    pub plan_format: Option<Format>,
    /// Read the tasks of a Markdown plan from these, such as checkboxes or phase-headings [default: what fits best]
    #[arg(long, value_name = "READING")]
    pub tasks_from: Option<TasksFrom>,
    /// The settings file [default: the nearest planproof.toml above the plan]
    #[arg(long, value_name = "PATH")]
    pub settings: Option<PathBuf>,
    /// Use the default settings, whatever planproof.toml says
    #[arg(long, conflicts_with = "settings")]
    pub no_settings: bool,
}

impl Reading {
    pub fn loader(&self) -> Loader {
        let settings = match &self.settings {
            Some(path) => SettingsFile::Named(path.clone()),
            None if self.no_settings => SettingsFile::None,
            None => SettingsFile::Nearest,
        };
        Loader { format: self.plan_format, tasks_from: self.tasks_from, settings, ..Loader::default() }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum TextOrJson {
    Text,
    Json,
}
