//! Text to structure: JSON and YAML to one [`Tree`], Markdown to an [`Outline`](markdown::Outline).
//!
//! Parsing does not fail on damaged text. It yields what could be read, and a [`Flaw`] for each repair.

mod flaw;
pub(crate) mod json;
pub(crate) mod markdown;
mod translation;
mod tree;
pub(crate) mod yaml;

pub(crate) use flaw::{Flaw, FlawKind, Repair};
pub(crate) use translation::Translation;
pub(crate) use tree::{Kind, Node, Tree};

/// The notation that a plan is written in.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Syntax {
    Json,
    Yaml,
    #[default]
    Markdown,
}
