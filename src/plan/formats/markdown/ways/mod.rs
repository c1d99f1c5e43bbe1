//! The ways in which Markdown plans list their tasks. Each gives one candidate, and [`super::weighing`] chooses.

mod headings;
mod in_code;
mod lists;
mod sections;
mod tables;

use std::fmt;
use std::str::FromStr;

pub(crate) use in_code::split_tasks_in_code;
pub(crate) use lists::only_numbered_checkboxes;
use serde::{Deserialize, Serialize};
pub(super) use tables::{cells, columns};

use super::find::{Finder, Found};
use crate::error::Error;

pub(super) struct Way {
    id: &'static str,
    /// It follows "7 tasks, from".
    description: &'static str,
    /// How surely that mark means a task, before anything else is known: from 0 to 60.
    pub sureness: i32,
    pub find: for<'a> fn(&Finder<'_, 'a>) -> Vec<Found<'a>>,
}

macro_rules! ways {
    ($($name:ident: $id:literal, $description:literal, $sureness:literal, $find:expr;)+) => {
        /// What the tasks of a Markdown plan are read from.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(into = "&str", try_from = "String")]
        #[non_exhaustive]
        pub enum TasksFrom {
            $(#[doc = $description] $name,)+
        }

        impl TasksFrom {
            pub const ALL: &[Self] = &[$(Self::$name),+];

            pub(super) fn way(self) -> &'static Way {
                match self {
                    $(Self::$name => &Way { id: $id, description: $description, sureness: $sureness, find: $find },)+
                }
            }
        }
    };
}

// Of two candidates that weigh the same, the one that stands first here wins.
ways! {
    Tags: "tags", "the task tags", 60, headings::in_tags;
    FrontMatter: "front-matter", "the front matter", 60, super::front_matter::listed_tasks;
    WholeFile: "whole-file", "the task files", 60, super::front_matter::file_as_a_task;
    NumberedCheckboxes: "numbered-checkboxes", "the numbered checkboxes", 60, lists::numbered_checkboxes;
    TaskHeadings: "task-headings", "the Task headings", 60, headings::of_tasks;
    StepHeadings: "step-headings", "the Step headings", 52, headings::of_steps;
    IdLines: "id-lines", "the lines with an id", 50, lists::with_ids;
    IdHeadings: "id-headings", "the headings with an id", 48, headings::with_ids;
    CodeBlock: "code-block", "the Task lines of a code block", 50, in_code::tasks;
    Checkboxes: "checkboxes", "the checkboxes", 44, lists::checkboxes;
    Pieces: "pieces", "the numbered pieces of work", 38, headings::of_pieces;
    NumberedHeadings: "numbered-headings", "the numbered headings", 36, headings::numbered;
    NumberedItems: "numbered-items", "the numbered lists", 30, lists::numbered_items;
    TableRows: "table-rows", "the rows of a table", 32, tables::rows;
    PhaseHeadings: "phase-headings", "the phase headings", 22, headings::of_phases;
    FileHeadings: "file-headings", "the headings that name a file", 28, headings::of_files;
    Progress: "progress", "the checkboxes under Progress", 24, lists::progress;
    Subsections: "subsections", "the subsections", 14, headings::under_work;
    Bullets: "bullets", "the bullets", 4, lists::bullets;
    Sections: "sections", "the sections of prose", 0, sections::of_prose;
}

impl TasksFrom {
    /// The name in JSON, in the settings and on the command line.
    pub fn id(self) -> &'static str {
        self.way().id
    }

    /// Whether its mark means a task beyond doubt, so that the file is a plan whatever else it holds.
    pub(super) fn is_a_sure_mark(self) -> bool {
        self.way().sureness >= 48
    }

    /// Whether the ids are only the numbers of a list, which may start again at any point.
    pub(super) fn has_list_numbers(self) -> bool {
        use TasksFrom::*;
        matches!(self, NumberedItems | NumberedHeadings | PhaseHeadings | FileHeadings | Subsections | Sections)
    }
}

/// `the Step headings`
impl fmt::Display for TasksFrom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.way().description)
    }
}

impl From<TasksFrom> for &str {
    fn from(way: TasksFrom) -> Self {
        way.id()
    }
}

impl TryFrom<String> for TasksFrom {
    type Error = Error;

    fn try_from(id: String) -> Result<Self, Error> {
        id.parse()
    }
}

impl FromStr for TasksFrom {
    type Err = Error;

    fn from_str(id: &str) -> Result<Self, Error> {
        Self::ALL.iter().copied().find(|way| way.id().eq_ignore_ascii_case(id)).ok_or_else(|| {
            let (id, ids) = (crate::text::quote(id), Vec::from_iter(Self::ALL.iter().map(|way| way.id())));
            Error::invalid(format!("Tasks cannot be read from {id}. They can be read from {}.", ids.join(", ")))
        })
    }
}
