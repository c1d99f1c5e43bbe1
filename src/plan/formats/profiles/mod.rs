//! The formats, one to a file: how each is recognised, and what its template calls for. The two readers do the rest.

mod antigravity;
mod antigravity_tasks;
mod auto_claude;
mod backlog;
mod beads;
mod bmad;
mod coderef;
mod conductor;
mod copilot;
mod cursor;
mod custom;
mod execplan;
mod gsd;
mod kiro;
mod markdown;
mod openspec;
mod prp;
mod ralph;
mod speckit;
mod taskmaster;

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::markdown::find::{Finder, Tasks};
use super::tree::keys::Keys;
use crate::error::Error;
use crate::plan::Expectations;
use crate::syntax::Node;

macro_rules! formats {
    ($($(#[$attribute:meta])* $format:ident in $file:ident,)+) => {
        /// A family of plans.
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(into = "&str", try_from = "String")]
        #[non_exhaustive]
        pub enum Format {
            $($(#[$attribute])* $format,)+
        }

        impl Format {
            /// Every format, in the order in which they are tried.
            pub const ALL: &[Self] = &[$(Self::$format),+];

            pub(super) fn profile(self) -> &'static Profile {
                match self {
                    $(Self::$format => &$file::PROFILE,)+
                }
            }

            /// The name in JSON and on the command line.
            pub fn id(self) -> &'static str {
                match self {
                    $(Self::$format => stringify!($file),)+
                }
            }
        }
    };
}

// The first to recognise a plan has it, so the two that take anything stay last.
formats! {
    Beads in beads,
    AutoClaude in auto_claude,
    CodeRef in coderef,
    Ralph in ralph,
    TaskMaster in taskmaster,
    Backlog in backlog,
    Cursor in cursor,
    Gsd in gsd,
    Copilot in copilot,
    Bmad in bmad,
    ExecPlan in execplan,
    Prp in prp,
    SpecKit in speckit,
    Conductor in conductor,
    Kiro in kiro,
    OpenSpec in openspec,
    Antigravity in antigravity,
    AntigravityTasks in antigravity_tasks,
    /// Free-form Markdown.
    Markdown in markdown,
    /// Home-made JSON or YAML.
    #[default]
    Custom in custom,
}

#[derive(Debug)]
pub(super) struct Profile {
    pub title: &'static str,
    pub expects: Expectations,
    pub shape: Shape,
}

#[derive(Debug)]
pub(super) enum Shape {
    /// JSON or YAML.
    Tree(TreeShape),
    /// Gives `None` if the file is not in this format, and otherwise the tasks as the format has them, which may be
    /// none. They are one candidate among others, with the format as evidence for it.
    Markdown(for<'a> fn(&Finder<'_, 'a>) -> Option<Tasks<'a>>),
}

#[derive(Debug)]
pub(super) struct TreeShape {
    /// Whether the document with this root is in this format.
    pub recognises: fn(Node<'_>, &Keys) -> bool,
    /// Whether it can hold several lists of tasks under tags, and numbers subtasks within their parent.
    pub has_tags: bool,
    /// Whether the document is a list in which every item is a task, whatever it says.
    pub is_all_tasks: bool,
    /// What is expected of a document that has CodeRef's numbered sections, if those are read.
    pub with_sections: Option<Expectations>,
    /// What is expected of one that is only a list, if that is less.
    pub as_a_list: Option<Expectations>,
}

impl TreeShape {
    pub const BASE: Self =
        Self { recognises: |_, _| true, has_tags: false, is_all_tasks: false, with_sections: None, as_a_list: None };
}

impl Format {
    pub(super) fn is_markdown(self) -> bool {
        matches!(self.profile().shape, Shape::Markdown(_))
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.profile().title)
    }
}

impl From<Format> for &str {
    fn from(format: Format) -> Self {
        format.id()
    }
}

impl TryFrom<String> for Format {
    type Error = Error;

    fn try_from(id: String) -> Result<Self, Error> {
        id.parse()
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(id: &str) -> Result<Self, Error> {
        Self::ALL.iter().copied().find(|format| format.id().eq_ignore_ascii_case(&id.replace('-', "_"))).ok_or_else(
            || {
                let (id, ids) = (crate::text::quote(id), Vec::from_iter(Self::ALL.iter().map(|format| format.id())));
                Error::invalid(format!("There is no plan format {id}. The formats are {}.", ids.join(", ")))
            },
        )
    }
}
