//! Sorts what was dropped, picked or pasted, and reads the plans in it. The core says what each file is.

use std::collections::BTreeMap;

use planproof::evidence::{Finding, TestRun};
use planproof::feedback::ReviewFile;
use planproof::report::Saved;
use planproof::store::VersionedProject;
use planproof::testing::suite::TestCase;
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

/// What is no plan is left to `other_files`, since a first review needs none of its readers.
#[derive(Debug)]
pub(super) enum Found {
    Read(Arrival),
    Other { kind: FileKind, text: String, origin: String },
    ForTests(File),
}

#[derive(Debug)]
pub(super) struct Sorted<'o> {
    pub found: Vec<Found>,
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
    let mut sorted = Sorted { found: Vec::new(), last_plan: None, open };
    // Two files that were dropped together can have one name.
    let mut decoded: BTreeMap<String, Vec<File>> = BTreeMap::new();
    for (path, length) in files {
        let bytes = contents.split_off(..*length).unwrap_or_default();
        // Only an export may be this large.
        if let Some(export) = str::from_utf8(bytes).ok().filter(|text| text.len() > MAX_BYTES && is_an_export(text)) {
            let (text, origin) = (export.to_owned(), path.clone());
            sorted.found.push(Found::Other { kind: FileKind::TestProject, text, origin });
            continue;
        }
        match File::decoded_by(path.clone(), bytes, decode) {
            Ok(file) => decoded.entry(path.clone()).or_default().push(file),
            Err(error) => sorted.found.push(Found::Read(refused(path, &error))),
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
                    Err(error) => sorted.found.push(Found::Read(refused(&folder, &error))),
                }
            }
            Gathered::PassedOver(path, _) => {
                decoded.remove(&path);
                sorted.found.push(Found::Read(Arrival::PassedOver(path)));
            }
            Gathered::File(_) => {}
        }
    }
    // A spec goes with the open plan only if it comes without a plan of its own.
    let may_join_open_plan = decoded.values().flatten().all(|file| open.is_some_and(|open| open.takes_companion(file)));
    let may_join_open_plan = may_join_open_plan && sorted.found.is_empty();
    for file in decoded.into_values().flatten() {
        match purpose {
            Purpose::ForTests => sorted.found.push(Found::ForTests(file)),
            Purpose::Any if may_join_open_plan => sorted.found.push(Found::Read(Arrival::Companion(file))),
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
                self.found.push(Found::Read(Arrival::PassedOver(path)));
            }
            identified => self.add(identified, &path),
        }
    }

    fn add(&mut self, identified: Identified, origin: &str) {
        let arrival = match identified {
            Identified::Plan(reading) => {
                let is_draft_of_open_plan = self.open.is_some_and(|open| reading.is_draft_of(open));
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
                let (text, origin) = (input.plan_file().text.clone(), origin.to_owned());
                return self.found.push(Found::Other { kind, text, origin });
            }
        };
        self.found.push(Found::Read(arrival));
    }
}

fn is_an_export(text: &str) -> bool {
    OwnOutput::of(text) == Some(OwnOutput::TestProject)
}

fn no_plan(input: Input, origin: &str, error: &Error) -> Arrival {
    Arrival::NoPlan { input, origin: origin.to_owned(), reason: message(origin, error) }
}

pub(super) fn refused(origin: &str, error: &Error) -> Arrival {
    Arrival::Refused(message(origin, error))
}

fn message(origin: &str, error: &Error) -> String {
    if origin.is_empty() { error.message.clone() } else { format!("{origin}: {error}") }
}
