//! Reads what was handed in and is no plan: reports, settings, test results, agent runs and the like.

use planproof::evidence;
use planproof::feedback::ReviewFile;
use planproof::report;
use planproof::store::VersionedProject;
use planproof::testing::suite;
use planproof::{Attachment, Error, File, FileKind, Input, OwnOutput, Reading, Settings};

use super::arrivals::{Arrival, Found, refused};

pub(super) fn read(found: Found, open: Option<&Reading>) -> Arrival {
    match found {
        Found::Read(arrival) => arrival,
        Found::Other { kind, text, origin } => {
            read_as(kind, &text, &origin, open).unwrap_or_else(|error| refused(&origin, &error))
        }
        Found::ForTests(file) => for_tests(&file),
    }
}

fn read_as(kind: FileKind, text: &str, origin: &str, open: Option<&Reading>) -> Result<Arrival, Error> {
    Ok(match kind {
        FileKind::Report => Arrival::Saved(report::reopen(text).ok_or_else(|| kind.refusal())??.into()),
        FileKind::ShareLink => {
            let (_, packed) = text.trim().split_once(planproof::LINK_PREFIX).unwrap_or_default();
            Arrival::Link(packed.to_owned())
        }
        FileKind::Answer | FileKind::OwnOutput(OwnOutput::Request) => Arrival::Reply(text.to_owned()),
        FileKind::ReviewFile => Arrival::ReviewFile {
            file: ReviewFile::from_json(text)?.into(),
            plan: origin.strip_suffix(ReviewFile::ENDING).unwrap_or_default().to_owned(),
        },
        FileKind::Diff => Arrival::Diff(text.to_owned()),
        FileKind::Settings => Arrival::Settings(Settings::from_toml(text)?.into()),
        FileKind::TestResults => Arrival::TestResults(evidence::read_results(origin, text)?.into()),
        FileKind::AgentRun => {
            let plans = evidence::plans_in_run(text)?;
            let drafts: Vec<Input> = plans.into_iter().map(|plan| Input::text("plan.md", plan)).collect();
            let latest = drafts.last().and_then(|draft| planproof::identify(draft.clone()).into_plan().ok());
            Arrival::AgentRun {
                finding: evidence::finding(text).into(),
                is_about_open_plan: latest.zip(open).is_some_and(|(latest, open)| latest.is_draft_of(open)),
                origin: origin.to_owned(),
                drafts,
            }
        }
        _ => read_for_tests(kind, text)?,
    })
}

/// Reads the kinds that the Tests view takes, and written reviews.
fn read_for_tests(kind: FileKind, text: &str) -> Result<Arrival, Error> {
    Ok(match kind {
        FileKind::Attachment(Attachment::PanelReview) => Arrival::Attachment(
            Attachment::PanelReview,
            report::panel_markdown(report::panel_review(text).unwrap_or(text)),
        ),
        FileKind::Attachment(attachment) => Arrival::Attachment(attachment, text.to_owned()),
        FileKind::TestCases => Arrival::TestCases(suite::read_cases(text)?),
        FileKind::TestProject => Arrival::TestProject(VersionedProject::from_json(text)?.into()),
        _ => return Err(kind.refusal()),
    })
}

fn for_tests(file: &File) -> Arrival {
    let kind = match FileKind::of(file) {
        Some(FileKind::OwnOutput(OwnOutput::Request)) => FileKind::Attachment(Attachment::ModelTests),
        _ if file.text.trim().is_empty() => return Arrival::Refused("There is no text to add.".to_owned()),
        Some(kind) => kind,
        // So that cases with a fault get its message, and do not pass for a story.
        None if file.text.trim_start().starts_with(['{', '[']) => FileKind::TestCases,
        None => FileKind::Attachment(Attachment::Story),
    };
    read_for_tests(kind, &file.text).unwrap_or_else(|error| refused("", &error))
}
