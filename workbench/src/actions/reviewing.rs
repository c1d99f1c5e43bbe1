//! Keeps the review in step with the text.

use std::sync::Arc;

use planproof::Review;

use super::Workbench;
use crate::engine::{self, Job};
use crate::issue_list::{Filter, IssueList};
use crate::library::Change;
use crate::open_plan::{OpenPlan, Outcome};

/// How long half-typed text keeps the last good review on screen, in milliseconds.
const PATIENCE: u32 = 1000;

impl Workbench {
    /// The Plan view, as HTML.
    pub async fn plan_view(&self) -> Result<String, String> {
        let baseline = self.plan(|plan| {
            plan.record.baseline().filter(|_| plan.shows_changes).map(|(_, revision)| revision.id.clone())
        });
        match baseline {
            Some(id) => self.text_changes(Some(&id), None).await,
            None => {
                self.ask(self.request(Job::PlanView { reader: self.read(|state| state.screen.name.clone()) })).await
            }
        }
    }

    pub fn change_filter(&self, change: impl FnOnce(&mut Filter)) {
        self.update_plan(|plan| change(&mut plan.issue_list.filter));
    }

    /// Narrows the list to one rule, and goes to its first issue.
    pub fn show_rule(&self, rule: String) {
        let filter = Filter { rule: Some(rule), ..Filter::default() };
        self.update_plan(|plan| plan.issue_list = IssueList::filtered(filter));
        self.step(true);
    }

    pub fn select_issue(&self, fingerprint: &str) {
        let Some(review) = self.plan(|plan| plan.review().cloned()) else { return };
        let Some(issue) = review.find(fingerprint) else { return };
        self.update_plan(|plan| plan.issue_list.select(&review, fingerprint));
        self.jump_to(&issue.location);
    }

    /// Moves to the next or the previous issue in the list as it is filtered.
    pub fn step(&self, is_forward: bool) {
        let Some(review) = self.plan(|plan| plan.review().cloned()) else { return };
        if let Some(issue) = self.update_plan(|plan| plan.issue_list.step(&review, is_forward)) {
            self.jump_to(&issue.location);
        }
    }

    pub(super) fn review_soon(&self) {
        self.spawn(async |bench| bench.review().await);
    }

    /// Reviews the draft, unless that has been done. One review runs at a time, so fast typing skips versions.
    pub(super) async fn review(&self) {
        let _turn = self.turns.reviewing.lock().await;
        self.pause_for_the_draft().await;
        let version = self.plan(|plan| plan.version);
        if self.update_plan(|plan| plan.asked_version.replace(version)) == Some(version) {
            return;
        }
        if self.plan(OpenPlan::is_blank) {
            return self.show(None);
        }
        let answer = self.send(self.request(Job::Review).to_bytes(&[])).await;
        let is_current = || self.plan(|plan| plan.version == version);
        if !is_current() {
            return;
        }
        let size = answer.as_ref().map_or(0, Vec::len);
        let outcome = engine::read_answer::<Review>(answer).map(Arc::new);
        self.pause_for(size).await;
        if is_current() {
            self.show_calmly(outcome);
        }
    }

    /// Shows `outcome` at once, unless typing has just broken the syntax: the next key usually mends that.
    fn show_calmly(&self, outcome: Outcome) {
        let is_worse_than = |shown: &Arc<Review>| match &outcome {
            Ok(review) => review.count_damage() > shown.count_damage(),
            Err(_) => true,
        };
        if !self.plan(|plan| plan.was_typed && plan.review().is_some_and(is_worse_than)) {
            return self.show(Some(outcome));
        }
        let version = self.plan(|plan| plan.version);
        self.spawn(async move |bench| {
            bench.host.sleep(PATIENCE).await;
            if bench.plan(|plan| plan.version == version) {
                bench.show(Some(outcome));
            }
        });
    }

    fn show(&self, outcome: Option<Outcome>) {
        let before = self.plan(|plan| plan.record.clone());
        self.update_plan(|plan| plan.show(outcome));
        if self.plan(|plan| plan.record != before) {
            self.save(Change::Derived);
        }
    }
}
