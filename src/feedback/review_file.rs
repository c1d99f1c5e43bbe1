//! The small file that is committed beside a plan, and holds what people and models have said of it.

use serde::{Deserialize, Serialize};

use super::Merged;
use crate::analysis::Analysis;
use crate::anchor::Draft;
use crate::answer::{Answer, text_id};
use crate::comment::Comment;
use crate::error::Error;
use crate::input::Input;
use crate::reading::Reading;
use crate::rules::CONCERN;
use crate::settings::{Ignore, Settings};
use crate::sign_off::{SignOff, signed_id};
use crate::source::mask_secrets;
use crate::text::{is_generic_name, length, shorten, without_bom};

const VERSION: u32 = 1;

/// Comments, second opinions and sign-offs, with secrets masked. Of the plan it holds only what they quote.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReviewFile {
    planproof_review: u32,
    /// The plan's title.
    #[serde(default)]
    plan: String,
    #[serde(default)]
    sign_offs: Vec<SignOff>,
    #[serde(default)]
    comments: Vec<Comment>,
    #[serde(default)]
    answers: Vec<Answer>,
    /// The concerns that a person has dismissed. Without them, the answers would block what was approved.
    #[serde(default)]
    dismissed: Vec<Dismissal>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
struct Dismissal {
    fingerprint: String,
    reason: String,
}

impl ReviewFile {
    /// What is put after the name of a plan's file, to give the name of its review file.
    pub const ENDING: &str = ".planproof.json";

    pub fn of(analysis: &Analysis) -> Self {
        let input = analysis.input();
        let dismissal = |ignore: &Ignore| {
            let fingerprint = ignore.fingerprint.clone().filter(|_| ignore.rule == CONCERN.id)?;
            Some(Dismissal { fingerprint, reason: mask_secrets(&ignore.reason) })
        };
        Self {
            planproof_review: VERSION,
            plan: analysis.review().plan.name.clone(),
            sign_offs: input.sign_offs.iter().map(SignOff::masked).collect(),
            comments: input.comments.iter().map(Comment::masked).collect(),
            answers: input.answers.clone(),
            dismissed: analysis.settings().ignore.iter().filter_map(dismissal).collect(),
        }
    }

    /// Each comment, answer and sign-off has one line, so that a diff of the file is short, and a merge is easy.
    pub fn to_json(&self) -> String {
        fn member<T: Serialize>(key: &str, items: &[T]) -> String {
            let line = |item| format!("\n    {}", serde_json::to_string(item).unwrap_or_default());
            let lines: Vec<String> = items.iter().map(line).collect();
            format!("  \"{key}\": [{}{}]", lines.join(","), if lines.is_empty() { "" } else { "\n  " })
        }
        let members = [
            format!("  \"planproof_review\": {}", self.planproof_review),
            format!("  \"plan\": {}", serde_json::Value::from(self.plan.as_str())),
            member("sign_offs", &self.sign_offs),
            member("comments", &self.comments),
            member("answers", &self.answers),
            member("dismissed", &self.dismissed),
        ];
        format!("{{\n{}\n}}\n", members.join(",\n"))
    }

    pub fn from_json(json: &str) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Versioned {
            planproof_review: u32,
        }
        let json = without_bom(json);
        if let Some(line) = json.lines().position(|line| line.starts_with("<<<<<<< ")) {
            return Err(Error::invalid(format!("The review file has a merge conflict at line {}.", line + 1)));
        }
        let damaged = |error: serde_json::Error| Error::invalid(format!("The review file is damaged: {error}."));
        let Versioned { planproof_review: version } = serde_json::from_str(json).map_err(damaged)?;
        if version > VERSION {
            return Err(Error::invalid(format!(
                "This review file is from a newer Planproof, in format {version}. Update to read it."
            )));
        }
        serde_json::from_str(json).map_err(damaged)
    }

    /// Adds all that it holds to a plan and its settings.
    pub fn merge_into(&self, input: &mut Input, settings: &mut Settings) -> Result<Merged, Error> {
        let mut held = Input::text("", "");
        (held.comments, held.sign_offs) = (self.comments.clone(), self.sign_offs.clone());
        held.answers.clone_from(&self.answers);
        let merged = input.merge_feedback(&held)?;
        for Dismissal { fingerprint, reason } in &self.dismissed {
            if settings.ignore.iter().all(|ignore| ignore.fingerprint.as_ref() != Some(fingerprint)) {
                let (rule, fingerprint) = (CONCERN.id.to_owned(), Some(fingerprint.clone()));
                settings.ignore.push(Ignore { rule, fingerprint, contains: None, reason: reason.clone() });
            }
        }
        Ok(merged)
    }

    /// An error unless something in it shows that it is about this plan. One that lies beside its plan needs no sign.
    pub fn check_is_about(&self, reading: &Reading) -> Result<(), Error> {
        let (source, plan) = (reading.source(), reading.plan());
        let (text, signed, draft) = (text_id(source), signed_id(source, plan), Draft::new(source, plan));
        let has_its_title = plan.name.as_ref() == Some(&self.plan) && !is_generic_name(&self.plan);
        let is_known = |comment: &Comment| reading.input().comments.iter().any(|own| own.id == comment.id);
        let is_in_place = |comment: &&Comment| comment.anchor.find(&draft).is_some_and(|place| place.is_untouched);
        let is_about_it = has_its_title
            || self.sign_offs.iter().any(|sign_off| sign_off.about == signed)
            || self.answers.iter().any(|answer| answer.about == text)
            || self.comments.iter().any(is_known)
            || 2 * self.comments.iter().filter(is_in_place).count() > self.comments.len();
        let title = shorten(&mask_secrets(&self.plan), length::NAME);
        let refusal = format!("This review file is about “{title}”. Open that plan first, or drop the two together.");
        if is_about_it { Ok(()) } else { Err(Error::invalid(refusal)) }
    }
}
