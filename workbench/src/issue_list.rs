//! Which issues and notes the list shows, and which of them the user is at.

use planproof::{Issue, Lens, Review, Severity};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Filter {
    pub severity: Option<Severity>,
    pub rule: Option<String>,
    pub lens: Option<Lens>,
    pub text: String,
}

impl Filter {
    /// The issues and then the notes that pass, worst first.
    pub fn apply<'r>(&self, review: &'r Review) -> Vec<&'r Issue> {
        let text = self.text.trim().to_lowercase();
        review.issues.iter().chain(&review.notes).filter(|issue| self.passes(issue, &text)).collect()
    }

    fn passes(&self, issue: &Issue, text: &str) -> bool {
        let has_severity = self.severity.is_none_or(|severity| issue.severity == severity);
        let has_rule = self.rule.as_ref().is_none_or(|rule| issue.rule == *rule);
        let has_lens = self.lens.is_none_or(|lens| issue.lens() == Some(lens));
        let all_words = [&issue.issue, &issue.suggestion, &issue.rule];
        let has_text = text.is_empty() || all_words.iter().any(|words| words.to_lowercase().contains(text));
        has_severity && has_rule && has_lens && has_text
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct IssueList {
    pub filter: Filter,
    /// The fingerprint of the issue that was last jumped to.
    pub selected: Option<String>,
    /// Its row, so that stepping goes on from there once it is mended.
    row: usize,
}

impl IssueList {
    pub(crate) fn filtered(filter: Filter) -> Self {
        Self { filter, ..Self::default() }
    }

    /// The row of the issue that was last jumped to.
    pub fn row(&self) -> usize {
        self.row
    }

    pub(crate) fn select(&mut self, review: &Review, fingerprint: &str) {
        self.selected = Some(fingerprint.to_owned());
        self.row = self.selected_row(&self.filter.apply(review)).unwrap_or(0);
    }

    /// Selects the next or the previous issue, going round at the ends.
    pub(crate) fn step<'r>(&mut self, review: &'r Review, is_forward: bool) -> Option<&'r Issue> {
        let issues = self.filter.apply(review);
        let last = issues.len().checked_sub(1)?;
        let current = self.selected_row(&issues);
        self.row = match (current, is_forward) {
            (Some(row), true) => row + 1,
            // The selected issue is gone, and the next has moved up into its row.
            (None, true) => self.row,
            (_, false) => current.unwrap_or(self.row).checked_sub(1).unwrap_or(last).min(last),
        };
        if self.row > last {
            self.row = 0;
        }
        self.selected = Some(issues[self.row].fingerprint.clone());
        Some(issues[self.row])
    }

    fn selected_row(&self, issues: &[&Issue]) -> Option<usize> {
        issues.iter().position(|issue| self.selected.as_ref() == Some(&issue.fingerprint))
    }
}
