//! Sets a plan against the change that was to carry it out: was it done, and nothing else?
//!
//! ```
//! use planproof::verify::Diff;
//! use planproof::{Analysis, Input, Settings};
//!
//! let plan = "- [x] T001 Update src/routes.rs\n- [x] T002 Create src/csv.rs";
//! let plan = Analysis::new(Input::text("tasks.md", plan), Settings::default())?;
//! let diff = Diff::read("--- a/src/routes.rs\n+++ b/src/routes.rs\n@@ -1 +1 @@\n-old\n+new\n")?;
//! let verification = plan.verify(&diff.changes_for(&plan, "tasks.md", None), &[])?;
//! assert_eq!(verification.issues[0].rule, "done-without-change");
//! # Ok::<(), planproof::Error>(())
//! ```

mod changes;
mod diff;
mod file_kinds;
mod finder;
mod made_names;
mod orders;
mod other_files;
mod planned;
mod progress;
mod promised_tests;
mod removed_tests;
mod request;
mod tasks;
mod test_signs;
mod unplanned;
mod verification;
mod work;

use std::collections::BTreeSet;

pub use self::changes::{Changes, FileState};
pub use self::diff::Diff;
pub(crate) use self::diff::is_diff;
use self::finder::Finder;
pub use self::other_files::OtherFile;
use self::planned::Planned;
use self::progress::Progress;
pub use self::tasks::{FileOutcome, TaskOutcome, TaskState};
pub use self::verification::Verification;
pub use self::work::Work;
use crate::analysis::Analysis;
use crate::anchor::LazyDraft;
use crate::answer::Answer;
use crate::error::Error;
use crate::order::Order;
use crate::plan::identity::Identities;
use crate::plan::{FileAction, FileChange};
use crate::project::normalise;
use crate::review::{self, Issue, Locator, Sorted};
use crate::rules::work::CHANGED_SINCE_SIGN_OFF;
use crate::rules::{Context, Fault, Rule};
use crate::sign_off::Decision;

/// A plan and a change, and what all checks need to know of the two.
struct Case<'w> {
    cx: &'w Context<'w>,
    /// The text of the plan and its companions.
    text: &'w str,
    has_companions: bool,
    changes: &'w Changes,
    progress: Progress,
    /// In the order of their tasks, after those of the whole plan.
    planned: Vec<Planned>,
    /// The tasks that work in a folder which Git ignores. It may be a repository of its own.
    out_of_sight: BTreeSet<usize>,
}

impl Case<'_> {
    /// Where a task's files are missing, that is the issue, and what they would have held is no further one.
    fn is_to_be_looked_into(&self, task: usize) -> bool {
        let has_its_files = self.planned_by(Some(task)).iter().all(|file| !file.changed.is_empty());
        self.progress.is_due(Some(task)) && has_its_files && !self.out_of_sight.contains(&task)
    }

    fn planned_by(&self, task: Option<usize>) -> Vec<&Planned> {
        let first = self.planned.partition_point(|file| file.task < task);
        self.planned[first..].iter().take_while(|file| file.task == task).collect()
    }
}

struct Finding {
    rule: &'static Rule,
    fault: Fault,
    changed_file: Option<String>,
}

impl Finding {
    fn new(rule: &'static Rule, fault: Fault) -> Self {
        Self { rule, fault, changed_file: None }
    }

    fn about_file(rule: &'static Rule, fault: Fault, path: &str) -> Self {
        Self { rule, fault, changed_file: Some(path.to_owned()) }
    }
}

impl Analysis {
    /// Sets the plan against `changes`, with the `answers` that models gave to [`Diff::request`].
    pub fn verify(&self, changes: &Changes, answers: &[Answer]) -> Result<Verification, Error> {
        if self.review().imported {
            return Err(Error::not_a_plan("The work is set against a plan, and this is the result of a review."));
        }
        let (plan, source) = (self.reading().plan(), self.reading().source());
        let (cx, finder) = (Context::new(plan, &[], None), Finder::new(&changes.files));
        let mut planned = planned::find(&cx, changes, &finder);
        planned.order_by_key(|file| file.task);
        let (has_companions, progress) = (source.companions().next().is_some(), Progress::new(plan, source, changes));
        let is_unseen = |path: &&FileChange<'_>| {
            path.action != Some(FileAction::Delete) && changes.unseen_paths.contains(&normalise(&path.path))
        };
        let out_of_sight = cx.paths().iter().filter(is_unseen).filter_map(|path| path.task).collect();
        let case = Case { cx: &cx, text: &source.text, has_companions, changes, progress, planned, out_of_sight };

        let (outcomes, others) = (tasks::outcomes(&case), other_files::find(&case, &finder));
        let mut found = Vec::from_iter(self.stale_sign_off());
        tasks::check(&case, &outcomes, &mut found);
        made_names::check(&case, &mut found);
        promised_tests::check(&case, &mut found);
        removed_tests::check(&case, &mut found);
        unplanned::check(&case, &outcomes, &others, &mut found);

        let locator = Locator { source, document: self.reading().document() };
        let mut opinions =
            review::concerns::weigh(answers, &LazyDraft::new(locator.source, plan), locator, &self.settings().ignore)?;
        let identities = Identities::new(plan);
        let mut settings_applied = BTreeSet::new();
        for Finding { rule, fault, changed_file } in found {
            if let Some(setting) = self.settings().rules.get(rule.id) {
                settings_applied.insert(format!("{} is set to {}.", rule.id, setting.as_str()));
            }
            if let Some(severity) = self.settings().severity_of(rule) {
                let issue = review::raise(rule, severity, fault, locator, &identities);
                opinions.issues.push(Issue { changed_file, ..issue });
            }
        }
        let Sorted { issues, notes, ignored } = Sorted::new(opinions.issues, self.settings());
        let verification = Verification {
            plan: self.review().plan.name.clone(),
            files_changed: changes.files.len(),
            tasks: outcomes,
            other_files: others.into_iter().map(|(_, file)| file).collect(),
            answers: opinions.answers,
            unplaced: opinions.unplaced,
            issues,
            notes,
            ignored,
            settings_applied: settings_applied.into_iter().collect(),
            ..Verification::default()
        };
        Ok(verification.concluded(!case.planned.is_empty()))
    }

    /// Whether somebody's approval holds for this very text.
    fn is_signed_off(&self) -> bool {
        self.review().sign_offs.iter().any(|sign_off| sign_off.current && sign_off.decision == Decision::Approve)
    }

    fn stale_sign_off(&self) -> Option<Finding> {
        let mut sign_offs = self.review().sign_offs.iter().filter(|_| !self.is_signed_off());
        let latest = sign_offs.rfind(|sign_off| sign_off.decision == Decision::Approve)?;
        let message = format!("The plan's words have changed since {} approved it.", latest.name);
        let fault = Fault::of_plan(self.reading().plan().head, message, "Read what changed, and sign off again.");
        Some(Finding::new(&CHANGED_SINCE_SIGN_OFF, fault))
    }
}
