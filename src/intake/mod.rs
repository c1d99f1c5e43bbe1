//! The front door: what each file is. Every host asks here, and gets a plan that has already been read.

mod folders;

use serde::{Deserialize, Serialize};

pub use self::folders::{Gathered, gather, is_document_name, passes_over_file, passes_over_folder};
use crate::design;
use crate::error::{Error, ErrorKind};
use crate::evidence;
use crate::folder_layout::{ANTIGRAVITY, AUTO_CLAUDE, CONDUCTOR, WITH_SPECS};
use crate::input::Input;
use crate::opinion;
use crate::own_output::OwnOutput;
use crate::plan::{Format, Status, Syntax};
use crate::reading::{Content, Reading, Unread};
use crate::report;
use crate::settings::Settings;
use crate::source::{Attachment, File};
use crate::store::VersionedProject;
use crate::testing::{self, suite};
use crate::text::Words;

/// What a file is, where that is something other than a plan.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum FileKind {
    /// A spec, design or proposal, which goes with a `tasks.md`.
    Companion,
    /// A written review, manual test results, or a test task.
    Attachment(Attachment),
    Settings,
    /// One of our HTML reports, which holds its plan.
    Report,
    /// The address of the page with a plan in it.
    ShareLink,
    /// Anything else that Planproof wrote, apart from a test task and an export.
    OwnOutput(OwnOutput),
    TestResults,
    TestCases,
    /// The export of a test project.
    TestProject,
    /// An agent's output, which may hold a plan.
    AgentRun,
    /// A model's second opinion, whole or not.
    Answer,
    /// A plan's comments, second opinions and sign-offs.
    ReviewFile,
    /// A change to a repository.
    Diff,
}

/// The answer of [`identify`].
#[derive(Debug)]
pub enum Identified {
    /// A plan, or another tool's validation result.
    Plan(Box<Reading>),
    /// It is meant as a plan, and cannot be read.
    BrokenPlan(Input, Error),
    Other(FileKind, Input),
    /// Nothing that we know. The error says why it is no plan.
    Unknown(Input, Error),
}

/// In the address of the page, this comes before a packed plan.
#[doc(hidden)]
pub const LINK_PREFIX: &str = "#plan=";

impl FileKind {
    /// The kind that `file` shows at a glance. Whether any other file is a plan takes [`identify`], which reads it.
    pub fn of(file: &File) -> Option<Self> {
        let text = file.text.as_str();
        let kind = match OwnOutput::of(text) {
            Some(OwnOutput::HtmlReport) => Self::Report,
            Some(OwnOutput::TestTask) => Self::Attachment(Attachment::EarlierTestTask),
            Some(OwnOutput::TestProject) => Self::TestProject,
            Some(OwnOutput::ReviewFile) => Self::ReviewFile,
            // Like any tool's result, it is read so that it can be shown again.
            Some(OwnOutput::JsonReview) => return None,
            None if crate::verify::is_diff(text) => Self::Diff,
            // A whole chat may be copied, with the request at its start.
            Some(OwnOutput::Request) | None if design::is_answer(text) => Self::Attachment(Attachment::ModelTests),
            Some(OwnOutput::Request) | None if opinion::is_answer(text) => Self::Answer,
            Some(output) => Self::OwnOutput(output),
            None if is_share_link(text) => Self::ShareLink,
            None if is_settings(file) => Self::Settings,
            None if evidence::is_test_results(text) => Self::TestResults,
            None if evidence::is_agent_run(text) => Self::AgentRun,
            None if report::panel_review(text).is_some() => Self::Attachment(Attachment::PanelReview),
            None if testing::is_manual_results(text) => Self::Attachment(Attachment::ManualResults),
            None if VersionedProject::looks_like_export(text) => Self::TestProject,
            None if is_test_cases(text) => Self::TestCases,
            None => return None,
        };
        Some(kind)
    }

    /// What to call it in a sentence.
    pub fn description(self) -> &'static str {
        match self {
            Self::Companion => "a spec that goes with a tasks.md",
            Self::Attachment(Attachment::PanelReview) => "a written review of one",
            Self::Attachment(Attachment::Story) => "a story",
            Self::Attachment(Attachment::ManualResults) => "a comment with manual test results",
            Self::Attachment(Attachment::EarlierTestTask) => OwnOutput::TestTask.description(),
            Self::Attachment(Attachment::ModelTests) => "a model's test cases for one",
            Self::Attachment(Attachment::Ticket) => "the ticket that asked for one",
            Self::Settings => "a settings file",
            Self::Report => OwnOutput::HtmlReport.description(),
            Self::ShareLink => "a share link, which opens in a browser",
            Self::OwnOutput(output) => output.description(),
            Self::TestResults => "a file of test results",
            Self::TestCases => "a list of test cases",
            Self::TestProject => OwnOutput::TestProject.description(),
            Self::ReviewFile => "the review file of one, which is read along with its plan",
            Self::AgentRun => "an agent's run",
            Self::Diff => "a diff, which `planproof verify PLAN --diff FILE` sets against one",
            Self::Answer => "a model's second opinion on one",
        }
    }

    /// The error for a host that wanted a plan.
    pub fn refusal(self) -> Error {
        match self {
            Self::OwnOutput(output) => output.refusal(),
            _ => Error::not_a_plan(format!("This is not a plan: it is {}.", self.description())),
        }
    }
}

fn is_share_link(text: &str) -> bool {
    let text = text.trim();
    let is_address = ["http://", "https://", "file://"].iter().any(|scheme| text.starts_with(scheme));
    is_address && text.contains(LINK_PREFIX) && !text.contains(char::is_whitespace)
}

fn is_settings(file: &File) -> bool {
    const FIRST_WORDS: &[&str] = &["format_version =", "approval_mark =", "require =", "[rules]", "[[ignore]]"];
    let starts_like_settings = FIRST_WORDS.iter().any(|word| file.text.trim_start().starts_with(word));
    file.name.ends_with(".toml") || (starts_like_settings && Settings::from_toml(&file.text).is_ok())
}

/// Cases are JSON, bare or in a chat reply. A text with a title is a plan that quotes some.
fn is_test_cases(text: &str) -> bool {
    !text.trim_start().starts_with('#') && suite::looks_like_cases(text)
}

/// Says what a file or a plan folder is, where someone has named, dropped or pasted it.
pub fn identify(input: Input) -> Identified {
    if let Some(kind) = FileKind::of(input.plan_file()) {
        return Identified::Other(kind, input);
    }
    match Reading::of_plan(input) {
        Ok(reading) => Identified::Plan(Box::new(reading)),
        Err(Unread { input, error }) => match error.kind {
            ErrorKind::NotAPlan if folders::is_companion_name(input.name()) => {
                Identified::Other(FileKind::Companion, *input)
            }
            ErrorKind::NotAPlan | ErrorKind::Empty => Identified::Unknown(*input, error),
            _ => Identified::BrokenPlan(*input, error),
        },
    }
}

/// Like [`identify`], for a file that was only met in a folder. There, its name counts too: a `plan.yaml` that is no
/// plan is a broken one, and a `README.md` with steps in it is a plan only if it plainly says so.
pub fn identify_found(input: Input) -> Identified {
    let (is_plan_name, is_document_name) =
        (folders::is_plan_name(input.name()), folders::is_document_name(input.name()));
    match identify(input) {
        Identified::Plan(reading) if reading.content() == Content::ValidationResult => Identified::Unknown(
            reading.into_input(),
            Error::not_a_plan("This is not a plan: it is the result of a review."),
        ),
        Identified::Plan(reading) if is_document_name && !is_plainly_a_plan(&reading) => {
            let reason = "Its name is that of a document, and its text does not say that it is a plan.";
            Identified::Unknown(reading.into_input(), Error::not_a_plan(reason))
        }
        Identified::Plan(reading) if is_a_study(&reading) => {
            let reason = "It calls itself an audit, a study or notes, and not a plan.";
            Identified::Unknown(reading.into_input(), Error::not_a_plan(reason))
        }
        Identified::BrokenPlan(input, error) if is_document_name => Identified::Unknown(input, error),
        Identified::Unknown(input, error) if is_plan_name => Identified::BrokenPlan(input, error),
        identified => identified,
    }
}

/// Whether it shows more than the numbered steps and checklists that any manual has.
fn is_plainly_a_plan(reading: &Reading) -> bool {
    let plan = reading.plan();
    let has_known_format = plan.format != Format::Markdown || plan.syntax != Syntax::Markdown;
    let is_called_a_plan = plan.name.as_ref().is_some_and(|name| Words::new(name).iter().any(|word| word == "plan"));
    let tracks_tasks = plan.tasks.iter().any(|task| task.id.is_some() && task.status != Status::Unstated);
    !plan.tasks.is_empty() && (has_known_format || is_called_a_plan || tracks_tasks)
}

/// Such a document ends in things to do, and so reads like a plan. "Audit log" and "Code review tool" are features.
fn is_a_study(reading: &Reading) -> bool {
    const KINDS: &[&str] = &[
        "audit", "research", "notes", "analysis", "findings", "investigation", "retrospective", "postmortem", "report",
        "assessment", "comparison", "brainstorm", "evaluation", "summary", "review", "survey", "learnings",
    ];
    let plan = reading.plan();
    let name = reading.input().name();
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    let title = plan.name.as_deref().unwrap_or_default();
    let names_its_kind = |part: &str| {
        let words = Words::new(part);
        words.iter().filter(|word| word.contains(char::is_alphabetic)).last().is_some_and(|last| KINDS.contains(&last))
    };
    let is_called_so =
        title.split([':', '—', '–', '(']).any(names_its_kind) || (plan.name.is_none() && names_its_kind(stem));
    let is_also_a_plan =
        Words::new(stem).has(&["plan"]) || Words::new(title).has(&["^feat", "^fix", "^add", "^refactor"]);
    is_called_so && !is_also_a_plan && !is_plainly_a_plan(reading)
}

impl Identified {
    /// The plan, or why there is none.
    pub fn into_plan(self) -> Result<Reading, Error> {
        match self {
            Self::Plan(reading) => Ok(*reading),
            Self::Other(kind, _) => Err(kind.refusal()),
            Self::BrokenPlan(_, error) | Self::Unknown(_, error) => Err(error),
        }
    }

    pub fn into_input(self) -> Input {
        match self {
            Self::Plan(reading) => reading.into_input(),
            Self::Other(_, input) | Self::BrokenPlan(input, _) | Self::Unknown(input, _) => input,
        }
    }
}

impl Reading {
    /// Whether any of its work is ticked off, or it says that it is over.
    pub fn has_begun(&self) -> bool {
        self.plan().has_begun_a_step() || self.is_finished()
    }

    /// Whether the plan says that it is done or given up, or has no task left to do.
    pub fn is_finished(&self) -> bool {
        self.plan().is_finished()
    }

    /// Whether `file`, which came by itself, is a spec that goes with this plan.
    pub fn takes_companion(&self, file: &File) -> bool {
        if !folders::is_companion_name(&file.name) || file.name == self.input().name() {
            return false;
        }
        let has_it_already = self.input().file(Some(&file.name)).is_some();
        let layout = match self.plan().format {
            Format::SpecKit | Format::Kiro | Format::OpenSpec => Some(&WITH_SPECS),
            Format::AntigravityTasks => Some(&ANTIGRAVITY),
            Format::AutoClaude => Some(&AUTO_CLAUDE),
            Format::Conductor => Some(&CONDUCTOR),
            _ if self.plan().syntax != Syntax::Markdown => None,
            _ => [&WITH_SPECS, &ANTIGRAVITY].into_iter().find(|layout| layout.is_main(self.input().name())),
        };
        let may_take_it = has_it_already || layout.is_some_and(|layout| layout.is_companion(&file.name));
        // Any plan may be saved as plan.md, and so may the next draft of this one.
        let is_next_draft = || Self::of_plan(file.clone().into()).is_ok_and(|reading| reading.is_draft_of(self));
        may_take_it && !folders::is_another_plan(file, self.input().plan_file()) && !is_next_draft()
    }
}
