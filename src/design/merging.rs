//! Adds an answer to those that a plan has had, and says what they still lack.

use serde::{Deserialize, Serialize};

use super::reply::{self, Reply};
use crate::error::{Error, ErrorKind};
use crate::input::Input;
use crate::settings::Settings;
use crate::source::Attachment;
use crate::testing::design::{Case, Design, MOST_CASES, MOST_SCORES, Quotations};
use crate::testing::{self, Kind, Scenario, TestPlan};
use crate::text::{Words, count, list};

const MOST_FAULTS: usize = 10;

/// What an answer has added.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Added {
    pub cases: usize,
    pub scores: usize,
    /// Each part that was not used, and why.
    pub faults: Vec<String>,
}

impl Added {
    /// `Added 9 cases and 20 scores.`, and what was not used.
    pub fn sentence(&self) -> String {
        let added = format!("Added {} and {}.", count(self.cases, "case"), count(self.scores, "score"));
        if self.faults.is_empty() { added } else { format!("{added} Not used:\n{}", lines(&self.faults)) }
    }
}

fn lines(faults: &[String]) -> String {
    let mut lines: Vec<String> = faults.iter().take(MOST_FAULTS).map(|fault| format!("{fault}.")).collect();
    if faults.len() > MOST_FAULTS {
        lines.push(format!("And {} more.", faults.len() - MOST_FAULTS));
    }
    lines.join("\n")
}

/// Attaches what is sound in a model's `reply` to `input`. After an error, `input` is as it was. `model` is the one
/// that was asked, if that is known.
pub fn add_answer(input: &mut Input, settings: &Settings, reply: &str, model: Option<&str>) -> Result<Added, Error> {
    let (plan, source) = (testing::plan(input, settings)?, input.source()?);
    let Reply { design: new, faults } = reply::read(reply, model, &plan, &Quotations::of(&source)?)?;
    let earlier = Design::of(&source)?;
    // A model that is asked for more may rightly have nothing to add.
    let has_nothing_to_add = earlier.is_some() && faults.is_empty() && !new.is_partial;
    if new.cases.is_empty() && (earlier.is_none() || new.scores.is_empty()) && !has_nothing_to_add {
        return Err(Error::invalid(match (faults.is_empty(), new.is_partial) {
            (true, true) => "The answer is cut short before its first case. Ask the model for it again.".to_owned(),
            (true, false) => "The answer has no test case. The model may have refused.".to_owned(),
            (false, _) => format!("No case in the answer can be used. Is it about this plan?\n{}", lines(&faults)),
        }));
    }

    let mut design = earlier.unwrap_or_default();
    let (cases, scores) = (design.cases.len(), design.scores.len());
    design.planproof_tests = crate::FORMAT_VERSION;
    design.is_partial =
        new.is_partial || faults.iter().any(|fault| fault.starts_with("cases[") && !fault.contains(".automation"));
    design.analysis = design.analysis.or(new.analysis);
    for case in new.cases {
        match design.cases.iter_mut().find(|known| is_the_same_case(known, &case)) {
            // A case that comes again with another result has been corrected.
            Some(known) if known.expected_result != case.expected_result => *known = case,
            Some(_) => {}
            None => design.cases.push(case),
        }
    }
    for score in new.scores {
        if design.scores.iter().all(|known| known.scenario != score.scenario) {
            design.scores.push(score);
        }
    }
    for (known, added) in [(&mut design.missed_tests, new.missed_tests), (&mut design.not_tests, new.not_tests)] {
        for line in added {
            if !known.contains(&line) {
                known.push(line);
            }
        }
    }
    if design.is_over_the_limits() {
        let message = format!("With this answer there would be over {MOST_CASES} cases or {MOST_SCORES} scores.");
        return Err(Error::new(ErrorKind::Limit, message));
    }
    input.set_attachment(Attachment::ModelTests, serde_json::to_string_pretty(&design).unwrap_or_default() + "\n");
    Ok(Added { cases: design.cases.len() - cases, scores: design.scores.len() - scores, faults })
}

/// Cases that differ in one value are how boundaries are tested, so only the same words count.
fn is_the_same_case(one: &Case, other: &Case) -> bool {
    let body = |case: &Case| Words::new(&[&case.preconditions[..], &case.steps].concat().join(" "));
    let has_the_same_result = Words::new(&one.expected_result) == Words::new(&other.expected_result);
    Words::new(&one.title) == Words::new(&other.title) || (has_the_same_result && body(one) == body(other))
}

/// What a model's answers for `plan` still lack. While there is anything, a further [request](super::request) asks for
/// it.
pub fn shortfall(plan: &TestPlan) -> Vec<String> {
    let mut lacks = Vec::new();
    if plan.has_a_partial_answer {
        lacks.push("The last reply was cut short, or had cases that could not be used.".to_owned());
    }
    for kind in [Kind::Positive, Kind::Negative, Kind::Edge] {
        if !plan.scenarios.iter().any(|scenario| scenario.kind == kind && scenario.model_case.is_some()) {
            lacks.push(format!("There is no {} case.", kind.label()));
        }
    }
    let is_bare = |scenario: &&Scenario| scenario.is_planned() && scenario.model_case.is_none();
    let bare: Vec<String> =
        plan.scenarios.iter().filter(is_bare).map(|own| format!("{} ({})", own.id, own.key())).collect();
    if !bare.is_empty() {
        lacks.push(format!("A test is planned, and has no case yet, for {}.", list(&bare, MOST_FAULTS)));
    }
    lacks
}
