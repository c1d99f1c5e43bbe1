//! The 24-item checklist, derived from which rules ran and what they found.

use std::collections::BTreeMap;

use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Issue;
use crate::rules::Rule;
use crate::settings::{RuleSetting, Settings};

#[derive(Debug)]
#[non_exhaustive]
pub struct ChecklistItem {
    pub key: &'static str,
    pub title: &'static str,
    /// The rules that can fail it. `missing-section:KEY` is that rule, about that section.
    pub rules: &'static [&'static str],
}

const fn item(key: &'static str, title: &'static str, rules: &'static [&'static str]) -> ChecklistItem {
    ChecklistItem { key, title, rules }
}

/// The items, in the order of `checklist_results`.
pub static CHECKLIST: &[ChecklistItem] = &[
    item(
        "executive_summary_complete",
        "The goal or summary is complete",
        &["missing-section:1_executive_summary", "incomplete-summary", "no-goal"],
    ),
    item("risk_assessment_present", "Risks are assessed", &["missing-section:2_risk_assessment", "unmitigated-risk"]),
    item("current_state_documented", "The current state is described", &["missing-section:3_current_state_analysis"]),
    item(
        "key_features_defined",
        "Key features are defined and covered",
        &["missing-section:4_key_features", "uncovered-requirement"],
    ),
    item("all_tasks_have_ids", "Every task has an id of its own", &["task-without-id", "duplicate-id"]),
    item(
        "phases_defined",
        "Phases hold all the tasks",
        &["missing-section:6_implementation_phases", "task-without-phase", "unknown-task"],
    ),
    item("testing_strategy_present", "The work is tested", &["missing-section:7_testing_strategy", "unverified-plan"]),
    item("success_criteria_defined", "Success criteria are defined", &["missing-section:8_success_criteria"]),
    item(
        "implementation_checklist_present",
        "The checklist is complete",
        &["missing-section:9_implementation_checklist", "task-not-in-checklist"],
    ),
    item("no_placeholder_text", "No placeholders or filler", &["placeholder", "boilerplate"]),
    item("task_descriptions_imperative", "Tasks are written as orders", &["not-imperative"]),
    item("success_criteria_measurable", "Criteria can be measured", &["unmeasurable-criterion"]),
    item("edge_cases_comprehensive", "At least five edge cases", &["few-edge-cases"]),
    item("effort_estimates_realistic", "Estimates are plausible", &["implausible-effort"]),
    item("dependencies_valid", "Dependencies are valid", &["unknown-dependency", "later-phase-dependency"]),
    item("security_addressed", "Sensitive work has a security step", &["no-security-step"]),
    item("performance_targets_specified", "Heavy data work has a target", &["no-performance-target"]),
    item("no_ambiguous_phrases", "No choice is left open", &["undecided"]),
    item("no_questions", "No question is left open", &["open-question"]),
    item("edge_case_behavior_defined", "Edge cases have outcomes", &["edge-case-without-outcome"]),
    item("acceptance_criteria_clear", "Each task says how it is checked", &["unverified-task"]),
    item("review_gates_specified", "Someone reviews the work", &["no-review-gate"]),
    item("technical_decisions_documented", "Decisions give their reasons", &["unexplained-decision"]),
    item("no_circular_dependencies", "Dependencies form no cycle", &["dependency-cycle"]),
];

/// Each key, and whether no rule found a fault. In JSON it is an object, in checklist order.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct ChecklistResults(pub(super) Vec<(String, bool)>);

impl ChecklistResults {
    pub fn get(&self, key: &str) -> Option<bool> {
        self.iter().find(|(known, _)| *known == key).map(|(_, held)| held)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, bool)> {
        self.0.iter().map(|(key, held)| (key.as_str(), *held))
    }
}

impl Serialize for ChecklistResults {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(self.0.len()))?;
        for (key, held) in self.iter() {
            map.serialize_entry(key, &held)?;
        }
        map.end()
    }
}

impl<'de> Deserialize<'de> for ChecklistResults {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut results = BTreeMap::<String, bool>::deserialize(deserializer)?;
        let mut ordered: Vec<_> = CHECKLIST.iter().filter_map(|item| results.remove_entry(item.key)).collect();
        ordered.extend(results);
        Ok(Self(ordered))
    }
}

/// The results, and the keys that cannot be called passed: no rule had anything to check, or one is turned off.
pub(super) fn evaluate(checked: &[&Rule], found: &[&Issue], settings: &Settings) -> (ChecklistResults, Vec<String>) {
    let (mut results, mut not_applicable) = (Vec::new(), Vec::new());
    for item in CHECKLIST {
        let rules = || {
            item.rules
                .iter()
                .map(|rule| rule.split_once(':').map_or((*rule, None), |(rule, subject)| (rule, Some(subject))))
        };
        let fails = |(rule, subject): (&str, Option<&str>)| {
            found.iter().any(|issue| issue.rule == rule && subject.is_none_or(|subject| issue.subject == subject))
        };
        results.push((item.key.to_owned(), !rules().any(fails)));
        let is_off = |(id, _): (&str, _)| settings.rules.get(id) == Some(&RuleSetting::Off);
        if !rules().any(|(id, _)| checked.iter().any(|rule| rule.id == id))
            || rules().any(is_off) && !rules().any(fails)
        {
            not_applicable.push(item.key.to_owned());
        }
    }
    (ChecklistResults(results), not_applicable)
}
