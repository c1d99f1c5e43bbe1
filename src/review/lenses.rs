//! The six lenses: the rules and the concerns, grouped by their point of view.

use serde::{Deserialize, Serialize};

use super::Issue;
use crate::rules::{Lens, Rule, Severity};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LensCard {
    pub lens: Lens,
    pub verdict: LensVerdict,
    /// The title of each rule that had something to check and found nothing.
    pub passed: Vec<String>,
    /// The first critical or major issue of each rule, and every concern of a second opinion.
    pub concerns: Vec<String>,
    /// The first issue or note of each rule about what the plan lacks.
    pub missing: Vec<String>,
    pub issues: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum LensVerdict {
    Clear,
    /// Only minor issues and notes.
    Remarks,
    Revise,
    Blocked,
    /// None of its rules had anything to look at, and there is no second opinion.
    NotAssessed,
}

impl LensVerdict {
    pub fn label(self) -> &'static str {
        match self {
            Self::Clear => "Clear",
            Self::Remarks => "Remarks",
            Self::Revise => "Revise",
            Self::Blocked => "Blocked",
            Self::NotAssessed => "Not assessed",
        }
    }
}

/// `found` is the issues, worst first, and then the notes.
pub(super) fn cards(checked: &[&Rule], found: &[&Issue], has_opinion: bool) -> Vec<LensCard> {
    Lens::ALL.iter().map(|&lens| card(lens, checked, found, has_opinion)).collect()
}

fn card(lens: Lens, checked: &[&Rule], found: &[&Issue], has_opinion: bool) -> LensCard {
    let (mut passed, mut concerns, mut missing) = (Vec::new(), Vec::new(), Vec::new());
    let mut severities = Vec::new();
    for rule in checked.iter().filter(|rule| rule.lens == lens) {
        let of_rule: Vec<&&Issue> = found.iter().filter(|issue| issue.rule == rule.id).collect();
        severities.extend(of_rule.iter().map(|issue| issue.severity));
        let words = |issue: &Issue| match of_rule.len() - 1 {
            0 => issue.issue.clone(),
            more => format!("{} ({more} more like it)", issue.issue),
        };
        match of_rule.first() {
            None => passed.push(rule.title.to_owned()),
            Some(issue) if rule.finds_absence && issue.severity != Severity::Critical => missing.push(words(issue)),
            Some(issue) if issue.severity <= Severity::Major => concerns.push(words(issue)),
            Some(_) => {}
        }
    }

    let is_raised_here = |issue: &&&Issue| issue.opinion.as_ref().is_some_and(|opinion| opinion.lens == lens);
    let raised: Vec<&&Issue> = found.iter().filter(is_raised_here).collect();
    severities.extend(raised.iter().map(|issue| issue.severity));
    concerns.extend(raised.iter().map(|issue| issue.labelled()));
    if has_opinion && raised.is_empty() {
        passed.push("The second opinion has no open concern here".to_owned());
    }

    let verdict = match severities.iter().min() {
        None if passed.is_empty() => LensVerdict::NotAssessed,
        None => LensVerdict::Clear,
        Some(Severity::Critical) => LensVerdict::Blocked,
        Some(Severity::Major) => LensVerdict::Revise,
        Some(_) => LensVerdict::Remarks,
    };
    let issues = severities.iter().filter(|&&severity| severity != Severity::Note).count();
    LensCard { lens, verdict, passed, concerns, missing, issues }
}
