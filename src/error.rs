//! The reasons for which there is no review.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Why an input got no review. Its `Display` text names the cause and, where there is one, the place.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Error {
    pub kind: ErrorKind,
    pub message: String,
}

/// The class of an [`Error`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ErrorKind {
    Empty,
    Binary,
    /// The input is past a limit, such as that on its size, its nesting or the number of its tasks.
    Limit,
    NotAPlan,
    /// Settings, a saved report or another tool's result lacks a key or holds a wrong value.
    Invalid,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into() }
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    pub(crate) fn not_a_plan(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::NotAPlan, message)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
