//! Second opinions: the request, the reply, where concerns land, and what becomes of them.

mod drafts;
mod placing;
mod replies;
mod request;
mod verdict;

use planproof::opinion::{self, Answer};
use planproof::{Analysis, Error, Input, Issue, Review, Settings};
use serde_json::{Value, json};

pub use crate::support::analysis;

pub const PLAN: &str = include_str!("../../fixtures/opinions/plan.md");
pub const ANSWER: &str = include_str!("../../fixtures/opinions/answer.json");

pub fn read(reply: &str, plan: &str) -> Result<Answer, Error> {
    opinion::read_answer(reply, analysis(plan).reading())
}

/// `text`, judged with answers that may be about other drafts.
pub fn judged(text: &str, answers: &[&Answer], settings: &Settings) -> Analysis {
    let answers = answers.iter().map(|&answer| answer.clone()).collect();
    Analysis::new(Input::text("plan.md", text), settings.clone()).unwrap().with_answers(answers).unwrap()
}

#[track_caller]
pub fn with_reply(plan: &str, reply: &str) -> Review {
    judged(plan, &[&read(reply, plan).unwrap()], &Settings::default()).into_review()
}

pub fn concern(quote: &str, severity: &str, words: &str) -> Value {
    json!({"quote": quote, "severity": severity, "concern": words})
}

pub fn reply(concerns: &[Value]) -> String {
    json!({"concerns": concerns}).to_string()
}

pub fn request_for(analysis: &Analysis) -> String {
    opinion::request(analysis.input(), analysis.review()).unwrap()
}

/// The id that the request gives `plan`.
pub fn id_of(plan: &str) -> String {
    request_for(&analysis(plan)).lines().next().unwrap().rsplit(' ').next().unwrap().trim_end_matches('.').to_owned()
}

pub fn concerns(review: &Review) -> Vec<&Issue> {
    crate::support::found(review, "concern")
}
