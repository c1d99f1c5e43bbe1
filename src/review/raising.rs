//! Turns faults into issues, and sorts those by what the settings make of them.

use super::fingerprint::{self, Topic};
use super::{Ignored, Issue, Locator, ignores};
use crate::order::Order;
use crate::plan::identity::Identities;
use crate::rules::{Fault, Rule, Severity};
use crate::settings::Settings;
use crate::source::mask_secrets;

pub(crate) fn raise(
    rule: &Rule,
    severity: Severity,
    fault: Fault,
    locator: Locator<'_>,
    identities: &Identities<'_, '_>,
) -> Issue {
    let topic = Topic::new(rule.id, &fault.identity, fault.span, &locator.source.text, identities);
    let severity = if fault.is_advisory { Severity::Note } else { severity };
    Issue { topic, ..locator.issue(rule, severity, fault) }
}

/// Each list has the worst first, and then goes by the plan's order.
#[derive(Debug, Default)]
pub(crate) struct Sorted {
    pub issues: Vec<Issue>,
    pub notes: Vec<Issue>,
    pub ignored: Vec<Ignored>,
}

impl Sorted {
    pub fn new(mut found: Vec<Issue>, settings: &Settings) -> Self {
        found.order_by_key(|issue| (issue.severity, issue.span.start()));
        fingerprint::assign(&mut found);
        let mut sorted = Self::default();
        let accepted_by = ignores::find(&settings.ignore, &found);
        for (issue, accepted_by) in found.into_iter().zip(accepted_by) {
            match accepted_by {
                Some(ignore) => {
                    let reason = mask_secrets(&settings.ignore[ignore].reason);
                    sorted.ignored.push(Ignored { issue, reason, ignore });
                }
                None if issue.severity == Severity::Note => sorted.notes.push(issue),
                None => sorted.issues.push(issue),
            }
        }
        sorted
    }
}
