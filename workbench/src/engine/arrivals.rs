//! Opens what was dropped, picked or pasted. The core says what each file is.

use std::collections::BTreeMap;

use planproof::evidence::{self, Finding, TestRun};
use planproof::feedback::ReviewFile;
use planproof::report::{self, Saved};
use planproof::store::VersionedProject;
use planproof::testing::suite::{self, TestCase};
use planproof::{
    Attachment, Decoder, Error, ErrorKind, File, FileKind, Gathered, Identified, Input, MAX_BYTES, OwnOutput, Reading,
    Settings,
};
use serde::{Deserialize, Serialize};

/// Where the files were handed in.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Purpose {
    Any,
    /// In the Tests view, where what is nothing else is a story.
    ForTests,
}

/// `origin` is the file or folder that something came from. Pasted text has none.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Arrival {
    Plan {
        input: Input,
        origin: String,
        is_draft_of_open_plan: bool,
    },
    /// A plan from a report or a link, with its own settings.
    Saved(Box<Saved>),
    /// The packed part of a share link.
    Link(String),
    Settings(Box<Settings>),
    /// A spec that goes with the open plan.
    Companion(File),
    Attachment(Attachment, String),
    /// What should be a model's reply to the request for a second opinion.
    Reply(String),
    ReviewFile {
        file: Box<ReviewFile>,
        /// The path of the plan's file that its own name points at.
        plan: String,
    },
    TestCases(Vec<TestCase>),
    TestProject(Box<VersionedProject>),
    TestResults(Box<TestRun>),
    /// It is read once the plan that it carries out is open.
    Diff(String),
    /// What the run concluded, and each version of the plan that it wrote.
    AgentRun {
        finding: Box<Finding>,
        drafts: Vec<Input>,
        origin: String,
        is_about_open_plan: bool,
    },
    /// Text that is no plan, and the reason.
    NoPlan {
        input: Input,
        origin: String,
        reason: String,
    },
    /// The path of a file in a folder that is no plan.
    PassedOver(String),
    /// A message that says what is wrong with it.
    Refused(String),
}

#[derive(Debug)]
pub(super) struct Sorted<'o> {
    pub arrivals: Vec<Arrival>,
    pub last_plan: Option<Reading>,
    open: Option<&'o Reading>,
}

/// `files` are paths and lengths, and `contents` their bytes in a row. Pasted text is one file without a path.
pub(super) fn sort<'o>(
    files: &[(String, usize)],
    mut contents: &[u8],
    decode: Decoder,
    purpose: Purpose,
    open: Option<&'o Reading>,
) -> Sorted<'o> {
    let mut sorted = Sorted { arrivals: Vec::new(), last_plan: None, open };
    // Two files that were dropped together can have one name.
    let mut decoded: BTreeMap<String, Vec<File>> = BTreeMap::new();
    for (path, length) in files {
        let bytes = contents.split_off(..*length).unwrap_or_default();
        // Only an export may be this large.
        if let Some(export) = str::from_utf8(bytes).ok().filter(|text| text.len() > MAX_BYTES && is_an_export(text)) {
            let arrival = read_for_tests(FileKind::TestProject, export);
            sorted.arrivals.push(arrival.unwrap_or_else(|error| refused(path, &error)));
            continue;
        }
        match File::decoded_by(path.clone(), bytes, decode) {
            Ok(file) => decoded.entry(path.clone()).or_default().push(file),
            Err(error) => sorted.arrivals.push(refused(path, &error)),
        }
    }

    let paths: Vec<String> = decoded.keys().cloned().collect();
    for gathered in planproof::gather(&paths, &|path| decoded.get(path)?.last().cloned()) {
        match gathered {
            Gathered::Folder { folder, names } => {
                let take = |name: String| {
                    let mut file = decoded.get_mut(&format!("{folder}{name}"))?.pop()?;
                    file.name = name;
                    Some(file)
                };
                match Input::folder(names.into_iter().filter_map(take).collect()) {
                    Ok(input) => {
                        let origin = if folder.is_empty() { input.name().to_owned() } else { folder };
                        sorted.add(planproof::identify(input), &origin);
                    }
                    Err(error) => sorted.arrivals.push(refused(&folder, &error)),
                }
            }
            Gathered::PassedOver(path, _) => {
                decoded.remove(&path);
                sorted.arrivals.push(Arrival::PassedOver(path));
            }
            Gathered::File(_) => {}
        }
    }
    // A spec goes with the open plan only if it comes without a plan of its own.
    let may_join_open_plan = decoded.values().flatten().all(|file| open.is_some_and(|open| open.takes_companion(file)));
    let may_join_open_plan = may_join_open_plan && sorted.arrivals.is_empty();
    for file in decoded.into_values().flatten() {
        match purpose {
            Purpose::ForTests => sorted.arrivals.push(for_tests(file)),
            Purpose::Any if may_join_open_plan => sorted.arrivals.push(Arrival::Companion(file)),
            Purpose::Any => sorted.add_single(file),
        }
    }
    sorted
}

impl Sorted<'_> {
    fn add_single(&mut self, mut file: File) {
        let path = file.name.clone();
        let Some((_, name)) = path.rsplit_once('/') else {
            return self.add(planproof::identify(file.into()), &path);
        };
        file.name = name.to_owned();
        match planproof::identify_found(file.into()) {
            Identified::Unknown(..)
            | Identified::Other(FileKind::Companion | FileKind::OwnOutput(_) | FileKind::Answer, _) => {
                self.arrivals.push(Arrival::PassedOver(path));
            }
            identified => self.add(identified, &path),
        }
    }

    fn add(&mut self, identified: Identified, origin: &str) {
        let arrival = match identified {
            Identified::Plan(reading) => {
                let is_draft_of_open_plan = self.is_draft_of_open_plan(&reading);
                let input = self.last_plan.insert(*reading).input().clone();
                Arrival::Plan { input, origin: origin.to_owned(), is_draft_of_open_plan }
            }
            // It opens all the same, so that it can be mended in the editor.
            Identified::BrokenPlan(input, _) => {
                Arrival::Plan { input, origin: origin.to_owned(), is_draft_of_open_plan: false }
            }
            Identified::Unknown(_, error) if error.kind == ErrorKind::Empty => {
                let what = if origin.is_empty() { "the text" } else { origin };
                Arrival::Refused(format!("There is nothing to review: {what} is empty."))
            }
            Identified::Unknown(input, error) => no_plan(input, origin, &error),
            Identified::Other(FileKind::Companion, input) => no_plan(input, origin, &FileKind::Companion.refusal()),
            Identified::Other(kind, input) => {
                self.read(kind, &input.plan_file().text, origin).unwrap_or_else(|error| refused(origin, &error))
            }
        };
        self.arrivals.push(arrival);
    }

    fn is_draft_of_open_plan(&self, reading: &Reading) -> bool {
        self.open.is_some_and(|open| reading.is_draft_of(open))
    }

    fn read(&self, kind: FileKind, text: &str, origin: &str) -> Result<Arrival, Error> {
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
                    is_about_open_plan: latest.is_some_and(|latest| self.is_draft_of_open_plan(&latest)),
                    origin: origin.to_owned(),
                    drafts,
                }
            }
            _ => read_for_tests(kind, text)?,
        })
    }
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

fn for_tests(file: File) -> Arrival {
    let kind = match FileKind::of(&file) {
        Some(FileKind::OwnOutput(OwnOutput::Request)) => FileKind::Attachment(Attachment::ModelTests),
        _ if file.text.trim().is_empty() => return Arrival::Refused("There is no text to add.".to_owned()),
        Some(kind) => kind,
        // So that cases with a fault get its message, and do not pass for a story.
        None if file.text.trim_start().starts_with(['{', '[']) => FileKind::TestCases,
        None => FileKind::Attachment(Attachment::Story),
    };
    read_for_tests(kind, &file.text).unwrap_or_else(|error| refused("", &error))
}

fn is_an_export(text: &str) -> bool {
    OwnOutput::of(text) == Some(OwnOutput::TestProject)
}

fn no_plan(input: Input, origin: &str, error: &Error) -> Arrival {
    Arrival::NoPlan { input, origin: origin.to_owned(), reason: message(origin, error) }
}

fn refused(origin: &str, error: &Error) -> Arrival {
    Arrival::Refused(message(origin, error))
}

fn message(origin: &str, error: &Error) -> String {
    if origin.is_empty() { error.message.clone() } else { format!("{origin}: {error}") }
}
