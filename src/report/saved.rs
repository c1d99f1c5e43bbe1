//! The copy of the plan inside an HTML report, from which the report can be opened again.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::input::Input;
use crate::project::{FileIndex, normalise};
use crate::review::examine;
use crate::settings::Settings;

/// A plan and the settings that it was reviewed with, as a report or a share link holds them.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Saved {
    pub format_version: u32,
    pub input: Input,
    pub settings: Settings,
    /// Whether secrets were masked, so that this is not the original text.
    pub redacted: bool,
}

pub(super) const ELEMENT_ID: &str = "planproof-data";

impl Saved {
    /// A copy with its secrets masked, and with only those of the project's file names that the review rests on.
    pub fn new(input: &Input, settings: &Settings) -> Result<Self, Error> {
        let (mut input, redacted) = input.redacted()?;
        if let Some(project) = input.project.take() {
            let index = FileIndex::new(&project);
            let needed: FxHashSet<&str> = examine(&input, settings, |examined| {
                examined
                    .plan
                    .file_changes()
                    .iter()
                    .flat_map(|change| index.evidence(&normalise(&change.path)))
                    .collect()
            })?;
            input.project = Some(project.only(|path| needed.contains(path)));
        }
        let mut settings = settings.clone();
        for ignore in &mut settings.ignore {
            ignore.reason = crate::source::mask_secrets(&ignore.reason);
            ignore.contains = ignore.contains.as_deref().map(crate::source::mask_secrets);
        }
        settings.tests.edits.iter_mut().for_each(|edit| edit.scenario = crate::source::mask_secrets(&edit.scenario));
        for link in &mut settings.tests.links {
            (link.test, link.to) = (crate::source::mask_secrets(&link.test), crate::source::mask_secrets(&link.to));
        }
        Ok(Self { format_version: crate::FORMAT_VERSION, input, settings, redacted })
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }

    pub fn from_json(json: &str) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Versioned {
            format_version: u32,
        }
        let damaged = |error: serde_json::Error| Error::invalid(format!("The saved plan is damaged: {error}."));
        let Versioned { format_version } = serde_json::from_str(json).map_err(damaged)?;
        if format_version > crate::FORMAT_VERSION {
            return Err(Error::invalid(format!(
                "This was saved by a newer Planproof, in format {format_version}. Update to open it."
            )));
        }
        serde_json::from_str(json).map_err(damaged)
    }
}

/// The plan inside `text`, if `text` is one of our HTML reports.
pub fn reopen(text: &str) -> Option<Result<Saved, Error>> {
    let start = &text[..text.floor_char_boundary(2000)];
    if !start.trim_start().starts_with('<') || !start.contains(r#"name="generator" content="Planproof"#) {
        return None;
    }
    // A plan's own text is escaped, so it cannot forge this tag.
    let data = text
        .rsplit_once(&format!(r#"<template id="{ELEMENT_ID}">"#))
        .and_then(|(_, rest)| rest.split_once("</template>"));
    let Some((escaped, _)) = data else {
        return Some(Err(Error::invalid("This report is cut short: the copy of the plan at its end is missing.")));
    };
    let entities = [("&quot;", "\""), ("&lt;", "<"), ("&gt;", ">"), ("&nbsp;", "\u{a0}"), ("&amp;", "&")];
    Some(Saved::from_json(&entities.iter().fold(escaped.to_owned(), |json, (entity, c)| json.replace(entity, c))))
}
