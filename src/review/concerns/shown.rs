//! Concerns and answers as callers see them, and the words that every host shows them with.

use serde::{Deserialize, Serialize};

use crate::answer::Weight;
use crate::review::Location;
use crate::rules::Lens;
use crate::text::count;

/// What only a concern has among issues.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Opinion {
    /// What a later request calls it.
    pub id: String,
    /// Empty if the answer does not say.
    pub model: String,
    pub lens: Lens,
    pub quote: String,
    /// Whether it was raised only about another draft.
    pub out_of_date: bool,
    /// The other answers that raise it.
    pub also: Vec<Seconding>,
}

/// A concern in the words of a further answer.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Seconding {
    pub model: String,
    pub concern: String,
    /// Whether it makes the same point. If not, it only quotes the same words.
    pub agrees: bool,
}

/// A concern that has no place in this draft.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LooseConcern {
    pub id: String,
    pub model: String,
    /// As the model gave it: `blocker`, `major` or `minor`.
    pub severity: String,
    pub quote: String,
    pub concern: String,
    pub suggestion: String,
    /// Whether a later answer found it dealt with.
    pub settled: bool,
    /// Why a person dismissed it, if one did.
    pub dismissed: Option<String>,
    /// The words that have taken the place of the quoted ones, if any have.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub location: Option<Location>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AnswerSummary {
    pub model: String,
    pub concerns: usize,
    /// Whether it is about this very text.
    pub current: bool,
    /// Whether it is about another draft. With neither, nothing shows what it is about.
    pub out_of_date: bool,
}

/// What to call the model of an answer that names none.
fn name_or(model: &str, unnamed: &'static str) -> String {
    if model.is_empty() { unnamed } else { model }.to_owned()
}

impl Opinion {
    /// `Model's concern (llama3, 2 answers agree, on an earlier draft)`
    pub fn label(&self) -> String {
        // A model that repeats itself is no second voice.
        let is_another_model = |other: &Seconding| other.model.is_empty() || other.model != self.model;
        let voices = 1 + self.also.iter().filter(|other| other.agrees && is_another_model(other)).count();
        let agreement = (voices > 1).then(|| format!("{voices} answers agree"));
        let model = (!self.model.is_empty()).then(|| self.model.clone());
        let age = self.out_of_date.then(|| "on an earlier draft".to_owned());
        let facts: Vec<String> = [model, agreement, age].into_iter().flatten().collect();
        if facts.is_empty() { "Model's concern".to_owned() } else { format!("Model's concern ({})", facts.join(", ")) }
    }
}

impl Seconding {
    /// `llama3 agrees: The mount is not moved.`
    pub fn sentence(&self) -> String {
        let verb = if self.agrees { "agrees" } else { "adds" };
        format!("{} {verb}: {}", name_or(&self.model, "Another answer"), self.concern)
    }
}

impl LooseConcern {
    pub(crate) fn is_open_and_grave(&self) -> bool {
        self.severity != Weight::Minor.as_str() && !self.settled && self.dismissed.is_none()
    }

    /// What became of one of [`Review::addressed`](crate::Review::addressed).
    pub fn fate(&self) -> &'static str {
        match (self.settled, &self.dismissed) {
            (true, _) => "Addressed, says a later answer",
            (_, Some(_)) => "Dismissed",
            _ => "Perhaps addressed",
        }
    }

    /// `major, llama3: The mount is not moved.`
    pub fn sentence(&self) -> String {
        format!("{}, {}: {}", self.severity, name_or(&self.model, "a model"), self.concern)
    }
}

impl AnswerSummary {
    /// `llama3: 3 concerns, on this text`
    pub fn sentence(&self) -> String {
        let concerns = if self.concerns == 0 { "no concerns".to_owned() } else { count(self.concerns, "concern") };
        let about = match (self.current, self.out_of_date) {
            (true, _) => "on this text",
            (_, true) => "on an earlier draft",
            _ => "with no sign that it read this plan",
        };
        format!("{}: {concerns}, {about}", name_or(&self.model, "A model"))
    }
}
