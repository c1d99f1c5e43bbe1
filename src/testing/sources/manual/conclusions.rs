//! What follows from a comment: its errors and warnings, its bearing on the story, and its stated scores.

use rustc_hash::FxHashSet;

use super::ManualResults;
use super::comment::{Comment, Section, cell};
use crate::error::{Error, ErrorKind};
use crate::source::Span;
use crate::testing::estimate;
use crate::testing::scenario::{Origin, Outcome, Scenario};
use crate::testing::sources::plain;
use crate::text::{self, Gist, Words};
use crate::text::{count, list, noun_for};

/// Each required section, and its headings in dialects A and B.
const REQUIRED: [(Section, &str, &str); 5] = [
    (Section::Criteria, "Acceptance Criteria", "Main Scenarios (Acceptance Criteria)"),
    (Section::Results, "Test Results by AC", ""),
    (Section::EdgeCases, "Edge Cases Discovered", "Edge Cases"),
    (Section::Errors, "Error Handling Verified", "Error Handling"),
    (Section::Integration, "Integration Testing", "Integration Points"),
];

/// Each row of the risk table is compared with every scenario.
const MOST_RISKS: usize = 500;

impl Comment {
    fn criteria(&self) -> impl Iterator<Item = &Scenario> {
        self.scenarios.iter().filter(|scenario| scenario.origin == Origin::Criterion)
    }

    pub fn summary(&self) -> ManualResults {
        let has_passed =
            |scenario: &&Scenario| matches!(scenario.outcome, Some(Outcome::Passed | Outcome::PassedWithConcern));
        ManualResults {
            dialect: if self.is_dialect_b { 'B' } else { 'A' },
            story_id: self.header("story id"),
            date: self.date(),
            criteria_passed: self.criteria().filter(has_passed).count(),
            criteria: self.criteria().count(),
        }
    }

    /// Refuses a comment that cannot be planned from, and warns of one that is at odds with itself.
    pub fn check(&mut self, line: &dyn Fn(Span) -> u32) -> Result<(), Error> {
        if self.risks.len() > MOST_RISKS {
            let message = format!("The risk table has {} rows. The limit is {MOST_RISKS}.", self.risks.len());
            return Err(Error::new(ErrorKind::Limit, message));
        }
        let refuse = |fault: String| {
            Err(Error::invalid(format!("The manual testing results at line {} {fault}", line(self.title))))
        };
        let missing = REQUIRED.iter().filter(|(section, ..)| !self.sections.contains(section));
        let missing = missing.map(|&(_, a, b)| if self.is_dialect_b { b } else { a }).filter(|name| !name.is_empty());
        let missing: Vec<String> = missing.map(|name| format!("“{name}”")).collect();
        if !missing.is_empty() {
            let sections = noun_for(missing.len(), "section");
            return refuse(format!(
                "lack the {sections} {}. Write the report again, with all its sections.",
                list(&missing, 5)
            ));
        }
        if let Some(blank) = self.criteria().find(|scenario| scenario.statement.is_empty() && scenario.steps.is_empty())
        {
            return refuse(format!(
                "have a criterion with no text, at line {}. Correct it in the story.",
                line(blank.span)
            ));
        }
        let ManualResults { criteria_passed, criteria, .. } = self.summary();
        if criteria == 0 {
            return refuse(
                "have no criterion that can be read. Write each as “**AC1:** …”, as in the story.".to_owned(),
            );
        } else if criteria_passed == 0 {
            return refuse("have no criterion that passed. Fix the implementation, and test it again.".to_owned());
        }

        let mut warnings = Vec::new();
        match self.header("format version") {
            None if !self.is_dialect_b => {
                warnings.push("The comment has no Format Version, so it was read leniently.".to_owned());
            }
            Some(version) if !["1", "1.0", "1.1"].contains(&version.trim_start_matches('v')) => {
                warnings.push(format!("Format Version {version} is not known, so the comment was read as 1.0."));
            }
            _ => {}
        }
        let status = self.header("status").or(self.header("verdict")).unwrap_or_default();
        let counted = status.split(['(', ' ', ')']).find(|word| word.contains('/'));
        let is_called_a_pass = Words::new(&status).has(&["^pass*"]);
        let is_an_unexplained_failure = Words::new(&status).has(&["^fail*"])
            && self.scenarios.iter().all(|scenario| scenario.outcome != Some(Outcome::Failed));
        // A failed header may count either the passes or the failures.
        let fits = |counted: &str| {
            [criteria_passed, criteria - criteria_passed]
                .iter()
                .take(2 - usize::from(is_called_a_pass))
                .any(|part| counted == format!("{part}/{criteria}"))
        };
        if counted.is_some_and(|counted| !fits(counted))
            || is_called_a_pass && criteria_passed < criteria
            || is_an_unexplained_failure
        {
            warnings.push(format!(
                "The header says “{status}”, but {criteria_passed} of {criteria} criteria passed. \
                The items are trusted."
            ));
        }
        let untested =
            self.criteria().filter(|scenario| scenario.outcome.is_none_or(|outcome| outcome == Outcome::Untested));
        let untested: Vec<&str> = untested.filter_map(|scenario| scenario.label.as_deref()).collect();
        if !untested.is_empty() {
            warnings.push(format!("No result is given for {}.", list(&untested, 10)));
        }
        self.warnings.extend(warnings);
        Ok(())
    }

    /// Drops the story's own copy of each criterion. A story's criteria and the comment's have to be the same ones.
    pub fn replace_criteria(&mut self, known: &mut Vec<Scenario>, is_a_story: bool) -> Result<(), Error> {
        let is_numbered = |scenario: &&Scenario| scenario.label.as_ref().is_some_and(|label| label.starts_with("AC"));
        let label = |scenario: &Scenario| scenario.label.clone().unwrap_or_default();
        let tested: Vec<String> = self.criteria().map(label).collect();
        let mut stated: Vec<String> = known.iter().filter(is_numbered).map(label).collect();
        // Where a story does not number its criteria, their order does.
        let is_its_criterion = |scenario: &Scenario| {
            scenario.origin == Origin::Criterion && scenario.is_listed && scenario.tasks.is_empty()
        };
        if stated.is_empty() && is_a_story {
            let listed = known.iter_mut().filter(|scenario| is_its_criterion(scenario));
            for (number, scenario) in (1..).zip(listed) {
                stated.push(scenario.label.insert(format!("AC{number}")).clone());
            }
        }
        if !stated.is_empty() && stated.len() != tested.len() {
            let only_in = |ids: &[String], others: &[String], place: &str| {
                let others: FxHashSet<&String> = others.iter().collect();
                let alone: Vec<&String> = ids.iter().filter(|id| !others.contains(id)).collect();
                if alone.is_empty() { String::new() } else { format!(" Only in the {place}: {}.", list(&alone, 10)) }
            };
            return Err(Error::invalid(format!(
                "The story has {}, and the manual testing results have {}.{}{} Test each criterion of the story, and \
                 write the report again.",
                count(stated.len(), "criterion"),
                tested.len(),
                only_in(&stated, &tested, "story"),
                only_in(&tested, &stated, "results"),
            )));
        }
        known.retain(|known| {
            let index = known.label.as_ref().and_then(|label| self.criteria_by_label.get(label));
            let Some(tested) = index.map(|&index| &mut self.scenarios[index]) else { return true };
            if tested.steps.is_empty() {
                tested.steps = known.steps.clone();
            }
            false
        });
        Ok(())
    }

    /// Rows name their scenarios as `AC1: …`, `Edge Case 1: …` or `Error: HTTP 400 …`.
    pub fn apply_risks(&mut self) {
        let wording = |scenario: &Scenario| (scenario.label.as_deref().map(Words::new), Gist::of(&scenario.statement));
        let wordings: Vec<(Option<Words>, Gist)> = self.scenarios.iter().map(wording).collect();
        for row in std::mem::take(&mut self.risks) {
            let name = plain(cell(&row, &["scenario"]));
            let (label, rest) = name.split_once(':').unwrap_or((&name, &name));
            let (label, gist) = (Words::new(label), Gist::of(rest));
            let is_status_code = |word: &&str| word.len() == 3 && word.parse::<u16>().is_ok();
            let code = if label.has(&["error"]) { rest.split(' ').find(is_status_code) } else { None };
            let fit = |scenario: &Scenario, (own_label, own_gist): &(Option<Words>, Gist)| match (own_label, code) {
                (Some(own), _) if *own == label => 1000,
                (_, Some(code)) if scenario.origin != Origin::ErrorCase || !scenario.statement.starts_with(code) => 0,
                _ => gist.likeness(own_gist) + if code.is_some() { text::REWORDED } else { 0 },
            };
            let unscored =
                self.scenarios.iter_mut().zip(&wordings).rev().filter(|(scenario, _)| scenario.impact.value == 0);
            let best =
                unscored.map(|(scenario, wording)| (fit(scenario, wording), scenario)).max_by_key(|(fit, _)| *fit);
            let reason = plain(cell(&row, &["reason"]));
            let scores = estimate::stated(cell(&row, &["impact"]), &reason)
                .zip(estimate::stated(cell(&row, &["probability"]), ""));
            match (best.filter(|(fit, _)| *fit >= text::REWORDED), scores) {
                (None, _) => {
                    self.warnings.push(format!("The risk table's row “{name}” names no scenario of the comment."));
                }
                (_, None) => {
                    self.warnings.push(format!("The scores of “{name}” are not from 1 to 5, so they are estimated."));
                }
                (Some((_, scenario)), Some((impact, probability))) => {
                    let product = impact.value * probability.value;
                    if cell(&row, &["priority"]).parse().is_ok_and(|stated: u32| stated != product) {
                        self.warnings
                            .push(format!("The priority of “{name}” is {product}, not {}.", cell(&row, &["priority"])));
                    }
                    (scenario.impact, scenario.probability) = (impact, probability);
                }
            }
        }
    }
}
