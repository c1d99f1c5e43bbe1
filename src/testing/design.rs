//! What a model has written for a test plan, as it is stored, and how it joins the scenarios of the source.
//!
//! The model proposes and scores. The rules of `selection` still decide which tests are planned.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::scenario::{Basis, Kind, Level, ModelCase, Origin, Scenario, Score};
use super::sources::Found;
use super::steps::Steps;
use crate::error::{Error, ErrorKind};
use crate::source::{Attachment, FileRole, Source, Span};
use crate::text::{self, Words, count};

pub(crate) const MOST_CASES: usize = 100;
pub(crate) const MOST_SCORES: usize = 500;

/// Its JSON is the attachment, and is an answer too.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Design {
    pub planproof_tests: u32,
    pub analysis: Option<Understanding>,
    pub cases: Vec<Case>,
    pub scores: Vec<Judgement>,
    /// Quotations of tests that the plan orders, and the rules missed.
    pub missed_tests: Vec<String>,
    /// The statements that the rules took for a test or a scenario, and that are neither.
    pub not_tests: Vec<String>,
    /// Whether the latest reply broke off, or had parts that could not be used.
    pub is_partial: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Understanding {
    pub model: String,
    pub summary: String,
    pub actors: Vec<String>,
    pub business_rules: Vec<String>,
    pub preconditions: Vec<String>,
    pub main_workflows: Vec<String>,
    pub missing_information: Vec<String>,
}

/// The risk of one scenario. Scenarios are named by their statements.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Judgement {
    /// `None` for a case that the source has no scenario for.
    pub scenario: Option<String>,
    pub impact: u32,
    pub probability: u32,
    pub reason: String,
    /// The statement of a scenario, or the title of a case, whose test would prove this too.
    pub covered_by: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Case {
    pub model: String,
    pub title: String,
    /// A few English words for the name of its test.
    pub name: String,
    /// The words of the source that it rests on.
    pub quote: String,
    pub risk: Judgement,
    pub kind: Kind,
    pub level: Level,
    pub test_type: String,
    pub preconditions: Vec<String>,
    pub steps: Vec<String>,
    pub expected_result: String,
    pub automation: Vec<String>,
}

/// Finds a quotation in the files that a model is shown, whatever became of its punctuation.
#[derive(Debug)]
pub(crate) struct Quotations(Vec<(Words, Span)>);

impl Quotations {
    pub fn of(source: &Source) -> Result<Self, Error> {
        /// A request holds far less. The rest is room for a plan that has grown since.
        const MOST_BYTES: usize = 2_000_000;
        /// JSON may stand on one line, and only so much of a text is cut into words.
        const LONGEST_PIECE: usize = 1500;
        if source.text.len() > MOST_BYTES {
            return Err(Error::new(
                ErrorKind::Limit,
                "A model's test cases cannot be used with more than 2 MB of text.",
            ));
        }
        let mut pieces = Vec::new();
        for file in source.files().iter().filter(|file| is_shown_to_a_model(file.role)) {
            let mut start = file.span.start();
            for line in source.text[file.span.range()].split_inclusive('\n') {
                let mut rest = line;
                while !rest.is_empty() {
                    let piece = text::start_of(rest, LONGEST_PIECE);
                    let words = Words::new(&piece.replace("\\n", " "));
                    pieces.push((words, Span::new(start, start + piece.trim_end().len())));
                    // Pieces overlap, so that no quotation is cut in two.
                    let step = if piece == rest { rest.len() } else { rest.floor_char_boundary(LONGEST_PIECE / 2) };
                    (start, rest) = (start + step, &rest[step..]);
                }
            }
        }
        Ok(Self(pieces))
    }

    /// The line that holds it.
    pub fn find(&self, quotation: &str) -> Option<Span> {
        let wanted = Words::new(quotation);
        let holds_it = |(words, _): &&(Words, Span)| words.as_str().contains(wanted.as_str());
        self.0.iter().find(holds_it).filter(|_| !wanted.as_str().is_empty()).map(|&(_, span)| span)
    }
}

pub(crate) fn is_shown_to_a_model(role: FileRole) -> bool {
    use Attachment::{ManualResults, Story};
    matches!(role, FileRole::Plan | FileRole::Companion | FileRole::Attachment(Story | ManualResults))
}

impl Design {
    /// The one that is attached, if any.
    pub fn of(source: &Source) -> Result<Option<Self>, Error> {
        let Some(file) = source.attachment(Attachment::ModelTests) else { return Ok(None) };
        let damaged = |reason: &dyn std::fmt::Display| {
            Error::invalid(format!("{} cannot be used: {reason}. Mend it, or remove it.", file.name))
        };
        let design: Self = serde_json::from_str(&source.text[file.span.range()]).map_err(|error| damaged(&error))?;
        if design.planproof_tests != crate::FORMAT_VERSION {
            return Err(damaged(&"it is in another format than this Planproof knows"));
        }
        if design.is_over_the_limits() {
            return Err(damaged(&format_args!("the limit is {MOST_CASES} cases and {MOST_SCORES} scores")));
        }
        Ok(Some(design))
    }

    pub fn is_over_the_limits(&self) -> bool {
        let lists = [self.scores.len(), self.missed_tests.len(), self.not_tests.len()];
        self.cases.len() > MOST_CASES || lists.iter().any(|&length| length > MOST_SCORES)
    }

    /// Corrects what the rules took for the plan's tests and scenarios.
    fn correct(&self, quotations: &Quotations, found: &mut Found<'_>) {
        // What someone has tested by hand, or has numbered as a criterion, is a scenario whatever a model says.
        let is_beyond_doubt = |scenario: &Scenario| {
            scenario.outcome.is_some() || (scenario.origin == Origin::Criterion && scenario.label.is_some())
        };
        let before = found.scenarios.len();
        found.scenarios.retain(|scenario| is_beyond_doubt(scenario) || !self.not_tests.contains(&scenario.statement));
        if found.scenarios.len() < before {
            let lines = count(before - found.scenarios.len(), "line");
            found.warnings.push(format!("Left out, as a model judged them to be no tests: {lines} of the source."));
        }
        for quote in &self.missed_tests {
            let Some(span) = quotations.find(quote) else { continue };
            let wanted = Words::new(quote);
            let is_it = |scenario: &Scenario| {
                let words = Words::new(&scenario.statement);
                overlap(scenario.span, span)
                    && (words.as_str().contains(wanted.as_str()) || wanted.as_str().contains(words.as_str()))
            };
            let index = found.scenarios.iter().position(is_it).unwrap_or_else(|| add_at(quote, span, found));
            found.scenarios[index].origin = Origin::StatedTest;
            found.scenarios[index].own_test.get_or_insert_default();
        }
    }

    /// Gives its scores and steps to the scenarios that were found, and adds those that it proposes.
    pub(super) fn apply(&self, source: &Source, found: &mut Found<'_>) -> Result<(), Error> {
        let quotations = Quotations::of(source)?;
        self.correct(&quotations, found);
        let statements: Vec<String> = found.scenarios.iter().map(|scenario| scenario.statement.clone()).collect();
        let statements: Vec<&str> = statements.iter().map(String::as_str).collect();
        let places = |judgements: &[&Judgement]| {
            let named: Vec<&str> = judgements.iter().map(|own| own.scenario.as_deref().unwrap_or_default()).collect();
            text::pair(&named, &statements)
        };

        let mut index_of: FxHashMap<&str, usize> = statements.iter().copied().zip(0..).collect();
        for quote in &self.missed_tests {
            let span = quotations.find(quote).unwrap_or_default();
            let is_it = |own: &Scenario| own.own_test.is_some() && overlap(own.span, span);
            index_of.extend(found.scenarios.iter().position(is_it).map(|index| (quote.as_str(), index)));
        }
        let mut homeless = 0;
        let risks: Vec<&Judgement> = self.cases.iter().map(|case| &case.risk).collect();
        for (case, place) in self.cases.iter().zip(places(&risks)) {
            let place = place.filter(|&index| found.scenarios[index].own_test.is_none());
            match place.or_else(|| Some(add_at(&case.title, quotations.find(&case.quote)?, found))) {
                Some(index) => {
                    case.fill(&mut found.scenarios[index]);
                    index_of.insert(&case.title, index);
                }
                None => homeless += 1,
            }
        }
        let scores: Vec<&Judgement> = self.scores.iter().collect();
        for (judgement, place) in scores.iter().zip(places(&scores)) {
            let scenario = place.map(|index| &mut found.scenarios[index]);
            if let Some(scenario) = scenario.filter(|scenario| scenario.model_case.is_none()) {
                judgement.score(scenario);
                scenario.covered_by = judgement.covered_by.as_deref().and_then(|other| index_of.get(other)).copied();
            }
        }
        if homeless > 0 {
            let cases = count(homeless, "case");
            found.warnings.push(format!("Left out, as their words are no longer in the source: {cases} of a model."));
        }
        Ok(())
    }
}

fn overlap(one: Span, other: Span) -> bool {
    one.start() < other.end() && other.start() < one.end()
}

/// Adds a scenario that rests on the line at `span`, and gives its index.
fn add_at(statement: &str, span: Span, found: &mut Found<'_>) -> usize {
    let is_on_that_line = |other: Span| overlap(other, span);
    let mut scenario = Scenario { statement: statement.to_owned(), origin: Origin::Model, span, ..Scenario::default() };
    if let Some(beside) = found.scenarios.iter().find(|other| is_on_that_line(other.span)) {
        (scenario.task, scenario.tasks) = (beside.task, beside.tasks.clone());
        scenario.has_to_wait = beside.has_to_wait;
        (scenario.context, scenario.story) = (beside.context.clone(), beside.story.clone());
    } else if let Some(plan) = found.plans.first() {
        let passage = plan.passages.iter().find(|passage| is_on_that_line(passage.text.span()));
        scenario.task = passage.and_then(|passage| passage.task);
        scenario.tasks.extend(scenario.task.map(|task| plan.tasks[task].label()));
    }
    found.scenarios.push(scenario);
    found.scenarios.len() - 1
}

impl Judgement {
    /// A score that the source states stays.
    fn score(&self, scenario: &mut Scenario) {
        for (score, value) in [(&mut scenario.impact, self.impact), (&mut scenario.probability, self.probability)] {
            if score.value == 0 {
                *score = Score::new(value.clamp(1, 5), Basis::Model, "");
            }
        }
        scenario.risk_reason = Some(self.reason.clone()).filter(|reason| !reason.is_empty());
    }
}

impl Case {
    fn fill(&self, scenario: &mut Scenario) {
        self.risk.score(scenario);
        (scenario.kind, scenario.level) = (self.kind, self.level);
        let then = vec![self.expected_result.clone()];
        scenario.steps = Steps { given: self.preconditions.clone(), when: self.steps.clone(), then };
        scenario.model_case = Some(ModelCase {
            model: self.model.clone(),
            title: self.title.clone(),
            name: self.name.clone(),
            test_type: self.test_type.clone(),
            automation: self.automation.clone(),
        });
    }
}
