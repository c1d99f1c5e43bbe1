//! From test cases to Playwright tests, by way of steps that are checked. Prose is never guessed into selectors.

mod execution;
mod language;
mod pytest;
mod python;

use serde::{Deserialize, Serialize};

pub use self::execution::{Execution, ExecutionReport, ExecutionStatus, FailureAnalysis};
use self::language::Line;
pub use self::language::is_absolute_url;
pub use self::pytest::PytestOutput;
pub use self::python::python_module;
use super::digest;
use crate::error::Error;
use crate::testing::suite::TestCase;
use crate::text::{Gist, REWORDED, Words, quote, without_bom};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Candidates {
    pub candidate_ids: Vec<String>,
    pub(crate) manual_ids: Vec<String>,
    pub(crate) total: usize,
    /// By the id of the test case.
    pub(crate) reasons: std::collections::BTreeMap<String, String>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct AutomationCase {
    pub id: String,
    pub test_case_id: String,
    pub title: String,
    pub(crate) automation_type: String,
    pub(crate) framework: String,
    pub(crate) priority: String,
    /// `High` if the test case was written in the step language, `Medium` if a model put it so, and otherwise `Low`.
    pub(crate) confidence: String,
    pub(crate) preconditions: Vec<String>,
    /// Other tools fill it. It is read and written back, and never used.
    pub(crate) test_data: Vec<String>,
    pub steps: Vec<String>,
    pub assertions: Vec<String>,
    pub limitations: Vec<String>,
    /// The statement of the scenario that it tests.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) scenario: Option<String>,
    /// The model that wrote its steps, if one did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model: Option<String>,
    /// When it was last stored. Of two copies, the later wins.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) updated_at: String,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Validation {
    pub(crate) automation_case_id: String,
    pub(crate) test_case_id: String,
    pub valid: bool,
    pub errors: Vec<String>,
    pub warnings: Vec<String>,
}

/// A generated test. It never changes.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Artifact {
    pub id: String,
    pub(crate) automation_case_id: String,
    pub(crate) framework: String,
    pub(crate) language: String,
    pub file_name: String,
    pub code: String,
    /// What it was generated from. To run it, the code is generated from this again.
    pub automation_case: AutomationCase,
}

const FRAMEWORK: &str = "Playwright";

fn case_id(test_case_id: &str, title: &str) -> String {
    format!("AC-{}", digest(&[test_case_id, title]))
}

/// Whether a case is a candidate by the default rule, and why.
pub fn candidacy(case: &TestCase) -> (bool, String) {
    match () {
        () if case.test_type != "Functional" => {
            (false, format!("Its type is {}, and only Functional cases are candidates.", case.test_type))
        }
        () if !["High", "Medium"].contains(&case.priority.as_str()) => {
            (false, format!("Its priority is {}, not High or Medium.", case.priority))
        }
        () if case.clone().marked().draft => (false, "It is a draft, without steps or an expected result.".to_owned()),
        () => (true, format!("It is Functional, of {} priority, and has steps and a result.", case.priority)),
    }
}

/// `promoted` are the ids of cases that are to be automated whatever the rule says.
pub fn candidates(cases: &[TestCase], promoted: &[String]) -> Result<Candidates, Error> {
    if let Some(unknown) = promoted.iter().find(|id| cases.iter().all(|case| case.id != **id)) {
        return Err(Error::invalid(format!("There is no test case {} to promote.", quote(unknown))));
    }
    let mut split = Candidates { total: cases.len(), ..Candidates::default() };
    for case in cases {
        let (is_candidate, reason) = match candidacy(case) {
            (false, reason) if promoted.contains(&case.id) => (true, format!("It was promoted. {reason}")),
            by_rule => by_rule,
        };
        if is_candidate { &mut split.candidate_ids } else { &mut split.manual_ids }.push(case.id.clone());
        split.reasons.insert(case.id.clone(), reason);
    }
    Ok(split)
}

impl AutomationCase {
    /// Takes over the case's lines as they are. [`AutomationCase::validate`] then says which are still prose.
    pub fn of(case: &TestCase) -> Self {
        let is_a_check = |line: &String| Line::assertion(line).is_ok();
        let (checks, steps): (Vec<String>, Vec<String>) = case.steps.iter().cloned().partition(is_a_check);
        let expected = case.expected_result.lines().filter(|line| !line.trim().is_empty()).map(str::to_owned);
        let made = Self {
            id: case_id(&case.id, &case.title),
            test_case_id: case.id.clone(),
            title: case.title.clone(),
            automation_type: "UI".to_owned(),
            framework: FRAMEWORK.to_owned(),
            priority: case.priority.clone(),
            preconditions: case.preconditions.clone(),
            assertions: checks.into_iter().chain(expected).collect(),
            scenario: case.scenario.clone(),
            steps,
            ..Self::default()
        };
        if case.automation.is_empty() { made.assessed() } else { made.with_lines(&case.automation, case.model.clone()) }
    }

    /// With `lines`, which `model` wrote, as its steps and assertions.
    pub(crate) fn with_lines(self, lines: &[String], model: Option<String>) -> Self {
        let (assertions, steps) = lines.iter().cloned().partition(|line| Line::assertion(line).is_ok());
        Self { steps, assertions, model, framework: FRAMEWORK.to_owned(), ..self }.assessed()
    }

    fn assessed(mut self) -> Self {
        self.limitations = self.validate().errors;
        let confidence = match self.model {
            _ if !self.limitations.is_empty() => "Low",
            Some(_) => "Medium",
            None => "High",
        };
        Self { confidence: confidence.to_owned(), ..self }
    }

    /// Whether it automates `case`, whatever that has been retitled or renumbered to.
    pub fn is_of(&self, case: &TestCase) -> bool {
        let has_its_id = self.test_case_id == case.id;
        match (&self.scenario, &case.scenario) {
            (Some(own), Some(its)) if own == its => has_its_id || self.title == case.title,
            (Some(own), Some(its)) => has_its_id && Gist::of(own).likeness(&Gist::of(its)) >= REWORDED,
            (None, None) => has_its_id,
            _ => has_its_id && self.title == case.title,
        }
    }

    /// Reads one case from JSON. One without an id gets its own.
    pub fn from_json(json: &str) -> Result<Self, Error> {
        let mut case: Self = serde_json::from_str(without_bom(json))
            .map_err(|error| Error::invalid(format!("This is not an automation case: {error}.")))?;
        if case.id.is_empty() {
            case.id = case_id(&case.test_case_id, &case.title);
        }
        Ok(case)
    }

    fn lines(&self) -> impl Iterator<Item = Result<Line, String>> {
        let lists =
            [("Step", &self.steps, Line::step as fn(&str) -> _), ("Assertion", &self.assertions, Line::assertion)];
        lists.into_iter().flat_map(|(what, lines, read)| {
            let written = (1..).zip(lines).filter(|(_, line)| !line.trim().is_empty());
            written.map(move |(number, line)| {
                read(line).map_err(|fault| format!("{what} {number}, {}: {fault}.", quote(line)))
            })
        })
    }

    pub fn validate(&self) -> Validation {
        let is_blank = |lines: &[String]| lines.iter().all(|line| line.trim().is_empty());
        let lacks = [
            (!self.framework.eq_ignore_ascii_case(FRAMEWORK), "The framework has to be Playwright."),
            (is_blank(&self.steps), "There is no step. Start with `goto: /path`."),
            (is_blank(&self.assertions), "There is no assertion, so the test could never fail."),
        ];
        let remarks = [
            (
                self.lines().next().is_some_and(|line| line.is_ok_and(|line| !matches!(line, Line::Goto(_)))),
                "The first step is not `goto`, so it acts on a blank page.",
            ),
            (
                !self.preconditions.is_empty(),
                "The test does not set up its preconditions. The steps or the site have to.",
            ),
        ];
        let holding = |list: &[(bool, &str)]| {
            list.iter().filter(|(holds, _)| *holds).map(|(_, words)| (*words).to_owned()).collect::<Vec<_>>()
        };
        let errors: Vec<String> = self.lines().filter_map(Result::err).chain(holding(&lacks)).collect();
        Validation {
            automation_case_id: self.id.clone(),
            test_case_id: self.test_case_id.clone(),
            valid: errors.is_empty(),
            errors,
            warnings: holding(&remarks),
        }
    }

    /// An error, with a line for each fault, if no test can be generated from it.
    pub fn check(&self) -> Result<(), Error> {
        let errors = self.validate().errors;
        if errors.is_empty() {
            return Ok(());
        }
        Err(Error::invalid(format!("No test can be generated for {}.\n{}", quote(&self.title), errors.join("\n"))))
    }

    /// Whether it has a relative address, which is joined to `BASE_URL`.
    pub fn needs_base_url(&self) -> bool {
        self.lines().flatten().any(|line| matches!(line, Line::Goto(url) | Line::Url(url) if !is_absolute_url(&url)))
    }

    /// The name of its test and of its file: safe anywhere, and different for each case.
    pub fn function_name(&self) -> String {
        let words = Words::new(&format!("{} {}", self.test_case_id, self.title));
        let words = words.for_identifier().take(7);
        words.fold("test_".to_owned(), |name, word| name + word + "_") + &digest(&[&self.id])[..8]
    }

    pub fn generate(&self) -> Result<Artifact, Error> {
        let code = python_module(std::slice::from_ref(self))?;
        Ok(Artifact {
            id: format!("GA-{}", digest(&[&self.id, &code])),
            automation_case_id: self.id.clone(),
            framework: FRAMEWORK.to_owned(),
            language: "Python".to_owned(),
            file_name: self.function_name() + ".py",
            automation_case: Self { updated_at: String::new(), ..self.clone() },
            code,
        })
    }
}
