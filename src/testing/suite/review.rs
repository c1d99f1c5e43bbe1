//! What is wrong with a suite, and how much of its requirement it covers.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{TestCase, links, priority};
use crate::testing::{Band, Kind, Origin, Scenario, TestPlan, estimate};
use crate::text::{Words, count, ideas, quote};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SuiteReview {
    pub overall_quality: String,
    /// The share of the scenarios that have a case, in percent, weighted by priority. A draft counts half.
    pub coverage_score: u32,
    pub summary: String,
    pub(crate) duplicate_test_cases: Vec<String>,
    pub(crate) missing_scenarios: Vec<String>,
    pub(crate) weak_test_cases: Vec<String>,
    pub(crate) requirement_gaps: Vec<String>,
    pub(crate) priority_issues: Vec<String>,
    pub(crate) recommendations: Vec<String>,
}

impl SuiteReview {
    /// Whether it found no fault.
    pub fn has_passed(&self) -> bool {
        self.faults().iter().all(|(_, faults)| faults.is_empty())
    }

    /// Each list of faults, under its title.
    pub fn faults(&self) -> [(&'static str, &[String]); 5] {
        [
            ("Requirements with no case", &self.requirement_gaps),
            ("Missing scenarios", &self.missing_scenarios),
            ("Weak cases", &self.weak_test_cases),
            ("Duplicates", &self.duplicate_test_cases),
            ("Priority mismatches", &self.priority_issues),
        ]
    }
}

pub fn review(plan: &TestPlan, cases: &[TestCase]) -> SuiteReview {
    let mut review = SuiteReview {
        duplicate_test_cases: duplicates(cases),
        weak_test_cases: cases.iter().filter_map(|case| Some(format!("{} {}.", case.id, weakness(case)?))).collect(),
        ..SuiteReview::default()
    };
    let links = links(plan, cases);
    let mut kinds: Vec<Kind> = cases.iter().map(kind_of).collect();
    let (mut earned, mut possible) = (0, 0);
    for (scenario, linked) in plan.scenarios.iter().zip(&links) {
        let halves = linked.iter().map(|&case| if cases[case].is_incomplete() { 1 } else { 2 }).max().unwrap_or(0);
        (earned, possible) = (earned + halves * scenario.priority, possible + 2 * scenario.priority);
        for &case in linked {
            kinds[case] = scenario.kind;
        }
        review.priority_issues.extend(linked.iter().filter_map(|&case| mismatch(&cases[case], scenario)));
        let gaps = if scenario.origin == Origin::Criterion {
            &mut review.requirement_gaps
        } else {
            &mut review.missing_scenarios
        };
        let name = scenario.label.as_ref().unwrap_or(&scenario.id);
        gaps.extend(linked.is_empty().then(|| format!("{name} has no case: {}", quote(&scenario.statement))));
    }
    let absent = [Kind::Positive, Kind::Negative, Kind::Edge].into_iter().filter(|kind| !kinds.contains(kind));
    review.missing_scenarios.splice(..0, absent.map(|kind| format!("There is no {} case.", kind.label())));

    review.coverage_score = 100 * earned / possible.max(1);
    let remedies = [
        "Write a case for each requirement that has none",
        "Add the missing scenarios",
        "Complete the weak cases",
        "Merge the duplicates",
        "Correct the priorities",
    ];
    let advice = review.faults().into_iter().zip(remedies).filter(|((_, faults), _)| !faults.is_empty());
    review.recommendations = advice.map(|((_, faults), remedy)| format!("{remedy} ({}).", faults.len())).collect();
    let quality = match review.coverage_score {
        80.. if review.recommendations.len() < 2 => "Good",
        50.. => "Fair",
        _ => "Poor",
    };
    review.overall_quality = quality.to_owned();
    review.summary = format!(
        "{}, {} of them drafts, for {} of {}.",
        count(cases.len(), "case"),
        cases.iter().filter(|case| case.is_incomplete()).count(),
        links.iter().filter(|linked| !linked.is_empty()).count(),
        count(links.len(), "scenario"),
    );
    review
}

fn kind_of(case: &TestCase) -> Kind {
    match case.test_type.as_str() {
        "Negative" => Kind::Negative,
        "Boundary" => Kind::Edge,
        _ => estimate::kind(Origin::Criterion, &Words::new(&case.text())),
    }
}

/// Cases that differ in one value are how boundaries are tested, so only the same words count.
fn duplicates(cases: &[TestCase]) -> Vec<String> {
    let (mut titles, mut bodies) = (FxHashMap::default(), FxHashMap::default());
    let mut found = Vec::new();
    for case in cases {
        let body = Words::new(&case.text()[case.title.len()..]);
        let same_body =
            (!case.is_incomplete()).then(|| *bodies.entry(body).or_insert(&case.id)).filter(|first| **first != case.id);
        let same_title =
            Some(*titles.entry(Words::new(&case.title)).or_insert(&case.id)).filter(|first| **first != case.id);
        found.extend(match (same_body, same_title) {
            (Some(first), _) => Some(format!("{} has the steps and the result of {first}.", case.id)),
            (_, first) => first.map(|first| format!("{} has the title of {first}.", case.id)),
        });
    }
    found
}

fn weakness(case: &TestCase) -> Option<String> {
    let expected = Words::new(&case.expected_result);
    match (case.steps.iter().all(|step| step.trim().is_empty()), case.expected_result.trim().is_empty()) {
        (true, true) => Some("is a draft: it has no steps and no expected result".to_owned()),
        (true, false) => Some("is a draft: it has no steps".to_owned()),
        (false, true) => Some("is a draft: it has no expected result".to_owned()),
        (false, false) => {
            const WORDS_OF_A_FULL_RESULT: usize = 8;
            if expected.iter().count() >= WORDS_OF_A_FULL_RESULT {
                return None;
            }
            let lists = [ideas::UNSTATED_OUTCOME, ideas::VAGUE, &["^success*", "^ok", "^pass*"]];
            let vague = lists.into_iter().find_map(|phrases| expected.find(phrases))?;
            Some(format!("expects only “{vague}”, which nobody can check"))
        }
    }
}

fn mismatch(case: &TestCase, scenario: &Scenario) -> Option<String> {
    let is_off = match scenario.band {
        Band::Must => case.priority != "High",
        Band::Should => false,
        Band::Skip => case.priority == "High",
    };
    let basis = if scenario.is_estimated() { "estimated " } else { "" };
    is_off.then(|| {
        format!(
            "{} is {}, but the {basis}risk of {} makes it {}.",
            case.id,
            case.priority,
            scenario.id,
            priority(scenario.band)
        )
    })
}
