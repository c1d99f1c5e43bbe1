//! The four checks that a review can hold.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::text::quote;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Check {
    /// The rules, on the plan's text.
    Text,
    /// The rules, against the project's files.
    Code,
    /// A model's second opinion.
    Opinion,
    /// A person's approval.
    SignOff,
}

impl Check {
    pub const ALL: &[Self] = &[Self::Text, Self::Code, Self::Opinion, Self::SignOff];

    /// The name in settings and on the command line.
    pub fn id(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Code => "code",
            Self::Opinion => "opinion",
            Self::SignOff => "sign-off",
        }
    }

    /// The name for people, in lower case.
    pub fn label(self) -> &'static str {
        if self == Self::Opinion { "second opinion" } else { self.id() }
    }
}

impl FromStr for Check {
    type Err = Error;

    fn from_str(id: &str) -> Result<Self, Error> {
        // The review's JSON has it as `sign_off`.
        let wanted = id.trim().replace('_', "-");
        Self::ALL.iter().copied().find(|check| check.id().eq_ignore_ascii_case(&wanted)).ok_or_else(|| {
            Error::invalid(format!("There is no check {}. The checks are text, code, opinion and sign-off.", quote(id)))
        })
    }
}
