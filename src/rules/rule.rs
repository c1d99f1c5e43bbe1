//! What a rule is.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Fault;
use super::support::{Context, Phrases};
use crate::input::Input;
use crate::lens::Lens;
use crate::project::Project;
use crate::source::{Encoding, File};

/// How much a fault weighs.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// Blocks approval, whatever the score.
    Critical,
    Major,
    Minor,
    /// Another tool's issue, whose severity is none of ours.
    Unknown,
    /// Advice that costs nothing.
    #[default]
    Note,
}

impl Severity {
    /// The severities that cost points, worst first.
    pub(crate) const SCORED: [Self; 3] = [Self::Critical, Self::Major, Self::Minor];

    pub fn points(self) -> u32 {
        match self {
            Self::Critical => 10,
            Self::Major => 5,
            Self::Minor => 1,
            Self::Unknown | Self::Note => 0,
        }
    }

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Critical => "critical",
            Self::Major => "major",
            Self::Minor => "minor",
            Self::Unknown => "unknown",
            Self::Note => "note",
        }
    }

    /// The severity that [`Severity::as_str`] calls `name`.
    pub fn from_name(name: &str) -> Option<Self> {
        [Self::Critical, Self::Major, Self::Minor, Self::Note]
            .into_iter()
            .find(|known| known.as_str().eq_ignore_ascii_case(name))
    }

    pub(crate) fn is_note(&self) -> bool {
        *self == Self::Note
    }
}

/// One check, with the text that explains it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Rule {
    /// The name of the fault, not of its remedy. People store it, so it never changes.
    pub id: &'static str,
    /// What holds when the rule finds nothing.
    pub title: &'static str,
    /// Critical if the plan cannot be run, major if the run is likely to go wrong, and otherwise minor.
    pub severity: Severity,
    /// Its heading in the Markdown report: `structure`, `completeness`, `quality`, `workorder` or `autonomy`.
    pub section: &'static str,
    /// The card that its issues count towards.
    pub lens: Lens,
    /// If not, the settings have to turn it on.
    pub on_by_default: bool,
    /// What it reports, and why that matters.
    pub what: &'static str,
    pub why: &'static str,
    /// A plan that the rule faults, and one that it does not. A line `--- NAME ---` starts another file of a folder,
    /// `--- project files ---` a list of paths, and `--- project/PATH ---` a file of the project.
    pub failing: &'static str,
    pub passing: &'static str,
    /// The start of a recommendation.
    pub(crate) remedy: &'static str,
    /// Whether it reports what a plan lacks. Such a rule keeps quiet when the text is cut short.
    pub(crate) finds_absence: bool,
    /// Every list of phrases that `check` asks [`Context::hits`] about.
    pub(crate) phrases: &'static [&'static Phrases],
    /// Whether this plan gives it anything to check.
    pub(crate) applies: fn(&Context<'_>) -> bool,
    /// Adds a [`Fault`] for each thing that it finds.
    pub(crate) check: fn(&Context<'_>, &mut Vec<Fault>),
}

impl Rule {
    pub(super) const BASE: Self = Self {
        id: "",
        title: "",
        severity: Severity::Minor,
        section: "quality",
        lens: Lens::Engineering,
        on_by_default: true,
        what: "",
        why: "",
        failing: "",
        passing: "",
        remedy: "",
        finds_absence: false,
        phrases: &[],
        applies: |_| true,
        check: |_, _| {},
    };

    /// [`Rule::failing`] or [`Rule::passing`] as something to review.
    #[doc(hidden)]
    pub fn example_input(example: &str) -> Input {
        let mut parts = example.split("\n--- ");
        let mut input = Input::text("", parts.next().unwrap_or_default());
        let mut project = BTreeMap::new();
        for (name, text) in parts.filter_map(|part| part.split_once(" ---\n")) {
            match name {
                "project files" => input.project = Project::new(text.lines().map(str::to_owned)).ok(),
                "saved as" if text == "Windows-1252" => input.files[0].encoding = Encoding::Windows1252,
                _ if name.starts_with("project/") => {
                    project.insert(name["project/".len()..].to_owned(), text.to_owned());
                }
                _ => input.files.push(File::new(name, text)),
            }
        }
        if !project.is_empty() {
            input.project = Some(Project::open(project.keys().cloned().collect::<Vec<_>>(), project));
        }
        input
    }
}
