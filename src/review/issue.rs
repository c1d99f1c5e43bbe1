//! Issues and notes as callers see them: located, excerpted and fingerprinted.

use serde::{Deserialize, Serialize};

use super::concerns::{Opinion, Seconding};
use super::fingerprint::Topic;
use super::fixes::Fix;
use crate::anchor::Standing;
use crate::rules::{self, Lens, Severity};
use crate::settings::Ignore;
use crate::source::Span;

/// An issue, which costs points, or a note, which does not. A note's JSON has no `severity` and no `points`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Issue {
    pub rule: String,
    pub origin: Origin,
    #[serde(skip_serializing_if = "Severity::is_note")]
    pub severity: Severity,
    pub section: String,
    /// What it costs: nothing past the first five of a major or minor rule.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub points: Option<u32>,
    pub issue: String,
    pub suggestion: String,
    pub location: Location,
    /// Another place that it involves, such as the first use of a duplicate id.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub related: Option<Location>,
    pub excerpt: Excerpt,
    /// Identifies it by its rule, its task and the words that are wrong, so that it survives other edits to the plan.
    pub fingerprint: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fix: Option<Fix>,
    /// For a concern: who raised it. Its `issue` and `suggestion` are then a model's words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opinion: Option<Box<Opinion>>,
    /// For a person's comment: its id among [`Review::comments`](crate::Review::comments).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub comment: Option<String>,
    /// For a comment or a concern about an earlier draft: what has become of its words.
    #[serde(skip_serializing_if = "Standing::is_current")]
    pub standing: Standing,
    /// From [`verify`](crate::verify): the changed file that it is about, where the plan does not name that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub changed_file: Option<String>,
    /// The severity as another tool wrote it, if that is none of ours.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub given_severity: Option<String>,
    #[serde(skip)]
    pub(crate) span: Span,
    #[serde(skip)]
    pub(crate) subject: String,
    #[serde(skip)]
    pub(crate) topic: Topic,
    /// The fingerprint that the first release gave it, which stored settings and code scanning services may hold.
    #[serde(skip)]
    pub(crate) message_fingerprint: String,
}

/// Who raised an issue.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Origin {
    #[default]
    Rule,
    /// A model, in a second opinion.
    Opinion,
    Person,
}

/// A stretch of a file. Lines and columns count from 1, in characters; the end is just past the last one.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Location {
    pub line: u32,
    pub column: u32,
    pub end_line: u32,
    pub end_column: u32,
    /// The JSON Pointer to the value. Markdown has none.
    pub pointer: Option<String>,
    /// The same stretch as browser editors count: in UTF-16 code units, with every line ending as one.
    pub offset: u32,
    pub end_offset: u32,
    /// The spec file that it is in, if that is not the file with the tasks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
}

/// The faulty text and what stands around it on its line, with secrets masked.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Excerpt {
    pub before: String,
    pub text: String,
    pub after: String,
}

impl Issue {
    /// The points that it costs.
    pub fn cost(&self) -> u32 {
        self.points.unwrap_or(0)
    }

    pub fn lens(&self) -> Option<Lens> {
        match &self.opinion {
            Some(opinion) => Some(opinion.lens),
            None => rules::rule(&self.rule).map(|rule| rule.lens),
        }
    }

    /// Its message, after the label that a model's words always carry.
    pub fn labelled(&self) -> String {
        match &self.opinion {
            Some(opinion) => format!("{}: {}", opinion.label(), self.issue),
            None => self.issue.clone(),
        }
    }

    /// For a concern that several answers raise, what each of the others says.
    pub fn secondings(&self) -> Vec<String> {
        self.opinion.iter().flat_map(|opinion| &opinion.also).map(Seconding::sentence).collect()
    }

    /// Whether it says that the JSON or YAML is broken.
    pub(crate) fn is_damage(&self) -> bool {
        ["malformed-json", "malformed-yaml"].contains(&self.rule.as_str())
    }

    /// `line 41`, or `spec.md, line 41`; with the column too, far along a very long line.
    pub fn place(&self) -> String {
        if let Some(path) = &self.changed_file {
            return path.clone();
        }
        self.location.place()
    }
}

impl Location {
    pub(crate) fn place(&self) -> String {
        let Self { file, line, column, .. } = self;
        let file = file.as_ref().map(|file| format!("{file}, ")).unwrap_or_default();
        if *column > 500 { format!("{file}line {line}, column {column}") } else { format!("{file}line {line}") }
    }
}

impl Ignore {
    /// Ignores exactly one issue.
    pub fn issue(issue: &Issue, reason: impl Into<String>) -> Self {
        Self {
            rule: issue.rule.clone(),
            fingerprint: Some(issue.fingerprint.clone()),
            contains: None,
            reason: reason.into(),
        }
    }
}
