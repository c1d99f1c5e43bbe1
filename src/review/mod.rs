//! The review of a plan, as callers see it. `judging` makes it.

mod checklist;
mod checks;
pub(crate) mod concerns;
mod fingerprint;
mod fixes;
mod ignores;
mod imported;
mod issue;
mod judging;
mod lenses;
mod locator;
mod people;
mod raising;
mod recommendations;
mod score;
mod summary;

pub use checklist::{CHECKLIST, ChecklistItem, ChecklistResults};
pub use checks::{CheckState, Checks};
pub use concerns::{AnswerSummary, LooseConcern, Opinion, Seconding};
pub use fixes::{Edit, Fix};
pub use issue::{Excerpt, Issue, Location, Origin};
pub(crate) use judging::judge;
pub use lenses::{LensCard, LensVerdict};
pub(crate) use locator::Locator;
pub(crate) use people::string_around;
pub use people::{PlacedComment, SignOffSummary};
pub use recommendations::Recommendation;
use rustc_hash::FxHashSet;
pub use score::Verdict;
use serde::{Deserialize, Serialize};
pub(crate) use summary::name_from_file;
pub use summary::{PlanSummary, PossibleReading, Progress, TaskSummary};

pub(crate) use self::raising::{Sorted, raise};
use crate::project::LookedUp;
use crate::rules::Severity;
use crate::settings::Settings;
use crate::text::count;

/// Everything that Planproof concludes about a plan. Its JSON is the output of `planproof review --format json`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Review {
    pub format_version: u32,
    pub validation_result: Verdict,
    pub score: u32,
    pub grade: char,
    pub approved: bool,
    /// The one line that says how far the plan can be trusted.
    pub headline: String,
    pub approval_mark: u32,
    pub checks: Checks,
    /// How much was checked against the project, if one was given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub looked_up: Option<LookedUp>,
    /// Worst first, then in document order.
    pub issues: Vec<Issue>,
    pub notes: Vec<Issue>,
    pub ignored: Vec<Ignored>,
    /// One for each of [`Input::answers`](crate::Input::answers).
    pub answers: Vec<AnswerSummary>,
    /// The concerns that quote nothing in the plan. They cost nothing.
    pub unplaced: Vec<LooseConcern>,
    /// The concerns about earlier drafts whose words are gone, or that a later answer settled. They cost nothing.
    pub addressed: Vec<LooseConcern>,
    /// People's comments, in the plan's order. Those that are open and have a place are among the notes too.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub comments: Vec<PlacedComment>,
    /// Each person's latest decision, oldest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sign_offs: Vec<SignOffSummary>,
    pub recommendations: Vec<Recommendation>,
    pub checklist_results: ChecklistResults,
    pub checklist_not_applicable: Vec<String>,
    pub lenses: Vec<LensCard>,
    /// Each setting that made this review differ from one with the defaults.
    pub settings_applied: Vec<String>,
    pub plan: PlanSummary,
    /// Whether the input was another tool's validation result, which is taken as given.
    pub imported: bool,
    /// The result as that tool wrote it, if it is none of ours.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub given_result: Option<String>,
}

/// An issue or note that the settings accept.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ignored {
    pub issue: Issue,
    pub reason: String,
    /// Which of [`Settings::ignore`] accepts it.
    #[serde(default)]
    pub ignore: usize,
}

impl Review {
    /// A review with what follows from its score and issues filled in.
    fn new(score: u32, approved: bool, approval_mark: u32, issues: Vec<Issue>, checks: Option<Checks>) -> Self {
        let recommendations = recommendations::recommend(&issues);
        let mut review = Self { score, approved, approval_mark, issues, recommendations, ..Self::default() };
        review.format_version = crate::FORMAT_VERSION;
        review.grade = score::grade(score);
        review.headline = checks::headline(&review, checks.as_ref());
        review.checks = checks.unwrap_or_default();
        review
    }

    /// The number of issues of `severity`.
    pub fn count(&self, severity: Severity) -> usize {
        self.issues.iter().filter(|issue| issue.severity == severity).count()
    }

    /// The points that it is short of approval.
    pub fn gap(&self) -> u32 {
        self.approval_mark.saturating_sub(self.score)
    }

    /// Whether it has the score and no blocker, so that only a required check can still withhold approval.
    pub fn has_enough_points(&self) -> bool {
        self.gap() == 0 && self.count(Severity::Critical) == 0
    }

    /// The result's name, as given if it is another tool's own.
    pub fn result_name(&self) -> &str {
        self.given_result.as_deref().unwrap_or(self.validation_result.as_str())
    }

    /// Each item of the checklist by its title, and whether it held. `None` is "not applicable".
    pub(crate) fn checklist(&self) -> impl Iterator<Item = (&str, Option<bool>)> {
        let skipped: FxHashSet<&str> = self.checklist_not_applicable.iter().map(String::as_str).collect();
        self.checklist_results.iter().map(move |(key, held)| {
            let title = CHECKLIST.iter().find(|item| item.key == key).map_or(key, |item| item.title);
            (title, if skipped.contains(key) { None } else { Some(held) })
        })
    }

    /// The issue that says that the text is damaged, if it is. Whatever else was found rests on a guess about it.
    pub fn damage(&self) -> Option<&Issue> {
        self.issues.iter().find(|issue| issue.is_damage())
    }

    /// How many issues say that the text is damaged.
    pub fn count_damage(&self) -> usize {
        self.issues.iter().filter(|issue| issue.is_damage()).count()
    }

    /// The issue or note with this fingerprint.
    pub fn find(&self, fingerprint: &str) -> Option<&Issue> {
        self.issues.iter().chain(&self.notes).find(|issue| issue.fingerprint == fingerprint)
    }

    pub fn comment(&self, id: &str) -> Option<&PlacedComment> {
        self.comments.iter().find(|comment| comment.id == id)
    }

    /// The comments that nobody has resolved, whether or not their words are still there.
    pub fn open_comments(&self) -> impl Iterator<Item = &PlacedComment> {
        self.comments.iter().filter(|comment| !comment.resolved)
    }

    /// How many things the prompt for the agent has to say: issues, concerns, comments and requests for changes.
    pub fn count_open(&self) -> usize {
        let minor_concerns = self.notes.iter().filter(|note| note.opinion.is_some()).count();
        let unplaced = self.unplaced.iter().filter(|concern| concern.is_open_and_grave()).count();
        self.issues.len() + minor_concerns + unplaced + self.open_comments().count()
    }

    /// The note that says that the tasks may have been misread, if there is one.
    pub fn doubt(&self) -> Option<&Issue> {
        self.notes.iter().chain(&self.issues).find(|note| note.rule == "unsure-reading")
    }

    /// Whether choosing a reading would settle that doubt. It would not for garbled text.
    #[doc(hidden)]
    pub fn doubts_its_reading(&self) -> bool {
        self.doubt().is_some_and(|doubt| doubt.suggestion.contains("--tasks-from"))
    }

    /// Whether a note says that a part of the plan could not be checked.
    pub fn is_partial(&self) -> bool {
        self.lacks_its_spec() || self.notes.iter().any(|note| note.rule == "unread-tasks")
    }

    /// For each rule with issues that cost nothing, a sentence that says why mending one may give no points back.
    pub fn uncounted(&self) -> Vec<String> {
        if self.imported { Vec::new() } else { score::explain_uncounted(&self.issues) }
    }

    /// Gives each ignore in `settings` that matched by an issue's message the issue's own fingerprint, which lasts.
    /// They have to be the settings that this review was made with.
    pub fn renew_fingerprints(&self, settings: &mut Settings) {
        for ignored in &self.ignored {
            if let Some(stored) = settings.ignore.get_mut(ignored.ignore).and_then(|ignore| ignore.fingerprint.as_mut())
                && fingerprint::is_first_version(stored)
            {
                stored.clone_from(&ignored.issue.fingerprint);
            }
        }
    }

    /// Whether the plan refers to a spec file that it came without.
    pub fn lacks_its_spec(&self) -> bool {
        self.notes.iter().chain(&self.issues).any(|issue| issue.rule == "spec-not-read")
    }

    /// Which checks were made, in a sentence or three.
    pub fn checks_made(&self) -> String {
        if self.imported {
            return "Planproof made no check of its own.".to_owned();
        }
        let mut sentences = vec![self.checks.summary()];
        sentences.extend(self.looked_up.map(|looked_up| looked_up.to_string()));
        if !self.unplaced.is_empty() {
            sentences.push(format!("Not counted: {}.", count(self.unplaced.len(), "unplaced concern")));
        }
        sentences.join(" ")
    }

    /// `1 critical, 2 major, 0 minor`
    pub fn tally(&self) -> String {
        Severity::SCORED.map(|severity| format!("{} {}", self.count(severity), severity.as_str())).join(", ")
    }
}
