//! The copy of the plan inside an HTML report, from which the report can be opened again.

use serde::{Deserialize, Serialize};

use crate::analysis::Analysis;
use crate::error::Error;
use crate::evidence::Evidence;
use crate::input::Input;
use crate::own_output::OwnOutput;
use crate::reading::Reading;
use crate::rules::facts_for;
use crate::settings::Settings;
use crate::source::mask_secrets;

/// A plan and the settings that it was reviewed with, as a report or a share link holds them.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Saved {
    pub format_version: u32,
    pub input: Input,
    pub settings: Settings,
    /// Whether secrets were masked, so that this is not the original text.
    pub redacted: bool,
    /// The fixes that had been applied to the plan.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fixes_applied: Vec<String>,
    /// The JSON of the [`Evidence`] that a report showed. Only a host that shows evidence has to read it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    evidence: Option<String>,
}

pub(super) const ELEMENT_ID: &str = "planproof-data";

impl Saved {
    /// A copy with its secrets masked, and with only those facts about the project that the review rests on.
    pub fn new(input: &Input, settings: &Settings) -> Result<Self, Error> {
        if input.project.is_some() {
            return Ok(Self::of_reading(&Reading::of_plan(input.clone())?, settings));
        }
        // Without a project nothing has to be read, so a story or a broken plan can be saved too.
        let (input, redacted) = input.redacted()?;
        Ok(Self::of_masked(input, settings, redacted))
    }

    pub(super) fn of(analysis: &Analysis, fixes_applied: &[String], evidence: Option<String>) -> Self {
        let fixes_applied = fixes_applied.iter().map(|fix| mask_secrets(fix)).collect();
        Self { fixes_applied, evidence, ..Self::of_reading(analysis.reading(), analysis.settings()) }
    }

    fn of_reading(reading: &Reading, settings: &Settings) -> Self {
        let (mut input, redacted) = reading.input().masked_as(reading.source());
        input.project = input.project.map(|project| facts_for(reading.plan(), &project));
        Self::of_masked(input, settings, redacted)
    }

    fn of_masked(input: Input, settings: &Settings, redacted: bool) -> Self {
        let (format_version, settings) = (crate::FORMAT_VERSION, masked(settings));
        Self { format_version, input, settings, redacted, fixes_applied: Vec::new(), evidence: None }
    }

    /// The test results and agent runs that the report showed.
    pub fn evidence(&self) -> Result<Evidence, Error> {
        let Some(json) = &self.evidence else { return Ok(Evidence::default()) };
        serde_json::from_str(json)
            .map_err(|error| Error::invalid(format!("The report's evidence is damaged: {error}.")))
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

fn masked(settings: &Settings) -> Settings {
    let mut settings = settings.clone();
    for ignore in &mut settings.ignore {
        ignore.reason = mask_secrets(&ignore.reason);
        ignore.contains = ignore.contains.as_deref().map(mask_secrets);
    }
    for edit in &mut settings.tests.edits {
        edit.scenario = mask_secrets(&edit.scenario);
    }
    for link in &mut settings.tests.links {
        link.test = mask_secrets(&link.test);
        link.to = mask_secrets(&link.to);
    }
    settings
}

/// The plan inside `text`, if `text` is one of our HTML reports.
pub fn reopen(text: &str) -> Option<Result<Saved, Error>> {
    if OwnOutput::of(text) != Some(OwnOutput::HtmlReport) {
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
