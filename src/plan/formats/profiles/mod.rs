//! The formats, one to a file: how each is recognised, and what its template calls for. The two readers do the rest.

mod coderef;
mod custom;
mod kiro;
mod markdown;
mod openspec;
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
    CodeRef in coderef,
    Ralph in ralph,
    TaskMaster in taskmaster,
    SpecKit in speckit,
    Kiro in kiro,
    OpenSpec in openspec,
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
    /// Gives the tasks, or none if the file is not in this format.
    Markdown(for<'a> fn(&Finder<'_, 'a>) -> Tasks<'a>),
}

#[derive(Debug)]
pub(super) struct TreeShape {
    /// Whether the document with this root is in this format.
    pub recognises: fn(Node<'_>, &Keys) -> bool,
    /// Whether it can hold several lists of tasks under tags, and numbers subtasks within their parent.
    pub has_tags: bool,
    /// What is expected of a document that has CodeRef's numbered sections, if those are read.
    pub with_sections: Option<Expectations>,
    /// What is expected of one that is only a list, if that is less.
    pub as_a_list: Option<Expectations>,
}

impl TreeShape {
    pub const BASE: Self = Self { recognises: |_, _| true, has_tags: false, with_sections: None, as_a_list: None };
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
        Self::ALL.iter().copied().find(|format| format.id().eq_ignore_ascii_case(id)).ok_or_else(|| {
            let (id, ids) = (crate::text::quote(id), Vec::from_iter(Self::ALL.iter().map(|format| format.id())));
            Error::invalid(format!("There is no plan format {id}. The formats are {}.", ids.join(", ")))
        })
    }
}
