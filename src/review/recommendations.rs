//! What to fix first: blockers, then whatever wins back the most points.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::{Issue, Origin};
use crate::order::Order;
use crate::rules::{self, Severity};
use crate::text::list;

const MOST: usize = 5;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Recommendation {
    pub rule: String,
    pub severity: Severity,
    /// What to do, to how many, and to which.
    pub text: String,
    pub count: usize,
    /// The points that fixing them all wins back, which cannot be more than 100.
    pub points: u32,
}

/// `issues` must be in order of severity.
pub(super) fn recommend(issues: &[Issue]) -> Vec<Recommendation> {
    let mut groups: Vec<Vec<&Issue>> = Vec::new();
    // A request for changes wins no points back, and the headline already has it.
    for issue in issues.iter().filter(|issue| issue.origin != Origin::Person) {
        match groups.iter_mut().find(|group| group[0].rule == issue.rule) {
            Some(group) => group.push(issue),
            None => groups.push(vec![issue]),
        }
    }
    let mut recommendations: Vec<Recommendation> = groups.iter().map(|group| for_rule(group)).collect();
    recommendations
        .order_by_key(|recommendation| (recommendation.severity != Severity::Critical, Reverse(recommendation.points)));
    recommendations.truncate(MOST);
    recommendations
}

fn for_rule(issues: &[&Issue]) -> Recommendation {
    let first = issues[0];
    let rule = rules::rule(&first.rule);
    let remedy = rule.map_or("Address the other issues", |rule| rule.remedy);
    let mut subjects: Vec<String> = issues
        .iter()
        .map(|issue| if issue.subject.is_empty() { issue.place() } else { issue.subject.clone() })
        .collect();
    subjects.dedup();
    let text = match (issues.len(), first.subject.is_empty() && rule.is_some_and(|rule| rule.finds_absence)) {
        (1, true) => format!("{remedy}."),
        (count, _) => format!("{remedy} ({count}): {}.", list(&subjects, 3)),
    };
    Recommendation {
        rule: first.rule.clone(),
        severity: first.severity,
        text,
        count: issues.len(),
        points: issues.iter().map(|issue| issue.cost()).sum::<u32>().min(100),
    }
}
