//! What became of each file, told on standard error after the reviews.

use crate::loader::Reviewed;
use crate::output::{self, counted};
use crate::search::{Skipped, SkippedKind};
use crate::status::Status;

#[derive(Debug)]
pub struct Summary {
    plans: Vec<Row>,
    failures: usize,
    skipped: Vec<Skipped>,
}

#[derive(Debug)]
struct Row {
    label: String,
    score: u32,
    approved: bool,
    headline: String,
}

impl Summary {
    pub fn new(skipped: Vec<Skipped>) -> Self {
        Self { plans: Vec::new(), failures: 0, skipped }
    }

    pub fn add_plan(&mut self, plan: &Reviewed) {
        let review = plan.analysis.review();
        let (label, headline) = (plan.origin.label.clone(), review.headline.clone());
        self.plans.push(Row { label, score: review.score, approved: review.approved, headline });
    }

    pub fn add_failure(&mut self) {
        self.failures += 1;
    }

    pub fn add_skipped(&mut self, skipped: Skipped) {
        self.skipped.push(skipped);
    }

    /// The worst of the plans' statuses. `None` if there was no plan at all.
    pub fn status(&self) -> Option<Status> {
        if self.failures > 0 {
            return Some(Status::NoAnswer);
        }
        self.plans.iter().map(|row| Status::of(row.approved)).max()
    }

    pub fn list_plans(&mut self) {
        // The worst come last, where the eye lands.
        self.plans.sort_by_key(|row| std::cmp::Reverse((row.approved, row.score)));
        let width = self.plans.iter().map(|row| row.headline.len()).max().unwrap_or(0);
        for Row { label, score, headline, .. } in &self.plans {
            output::say(&format!("{score:>3}  {headline:width$}  {label}"));
        }
        let approved = self.plans.iter().filter(|row| row.approved).count();
        let others = match self.count(SkippedKind::NoPlan) {
            0 => String::new(),
            1 => " 1 other file is not a plan.".to_owned(),
            count => format!(" {count} other files are not plans."),
        };
        let finished = match self.count(SkippedKind::Finished) {
            0 => String::new(),
            count => format!(" Left alone: {}.", counted(count, "finished plan")),
        };
        output::say(&format!(
            "{}: {approved} approved, {} not approved, {} not read.{finished}{others}",
            counted(self.plans.len() + self.failures, "plan"),
            self.plans.len() - approved,
            self.failures
        ));
    }

    pub fn list_skipped(&mut self) {
        self.skipped.sort_by(|a, b| a.path.cmp(&b.path));
        for Skipped { path, reason, kind } in &self.skipped {
            let slash = if *kind == SkippedKind::Folder { "/" } else { "" };
            output::say(&format!("Skipped {}{slash}: {reason}", path.display()));
        }
    }

    /// Speaks up only where a plan could be among what was passed over.
    pub fn mention_skipped(&self) {
        let folders = self.count(SkippedKind::Folder);
        if self.count(SkippedKind::NoPlan) + folders > 0 {
            let files = counted(self.skipped.len() - folders, "file");
            output::say(&format!("Skipped {files} and {}. --show-skipped says why.", counted(folders, "folder")));
        }
    }

    pub fn count(&self, kind: SkippedKind) -> usize {
        self.skipped.iter().filter(|skipped| skipped.kind == kind).count()
    }
}
