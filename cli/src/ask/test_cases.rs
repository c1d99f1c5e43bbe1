//! Asks a model for test cases, in as many batches as it takes, and for a case's browser steps.

use std::fs;
use std::path::Path;

use planproof::evidence::automation::AutomationCase;
use planproof::{Attachment, Input, Settings, design, testing};
use serde_json::{Value, json};

use super::Asker;
use crate::error::{Error, Result};
use crate::{cancellation, files, output, save};

const MOST_REQUESTS: usize = 4;
const SMALLEST_BATCH: usize = 3;

impl Asker {
    /// Attaches a model's cases to `input`. After an error, `input` is as it was.
    pub fn add_test_cases(&self, input: &mut Input, settings: &Settings) -> Result<()> {
        let (name, place) = self.name_and_place();
        let first_request = design::request(input, settings, design::USUAL_BATCH)?;
        let key = files::name_for(&format!("{name}{place}\0{first_request}"));
        let folder = files::state_folder()?.join("test-cases");
        let (whole, begun) = (folder.join(format!("{key}.json")), folder.join(format!("{key}-begun.json")));

        let mut answered = input.clone();
        if self.reuse(&whole, &mut answered, settings) {
            output::say(&format!("{name} has answered for this text before. --ask-again asks anew."));
        } else {
            self.reuse(&begun, &mut answered, settings);
            self.ask_in_batches(&mut answered, settings, &begun)?;
            keep(&answered, &whole);
            let _ = fs::remove_file(&begun);
        }
        if whole.is_file() {
            output::say(&format!("The answer is kept in {}, which --answer takes.", whole.display()));
        }
        *input = answered;
        Ok(())
    }

    fn reuse(&self, path: &Path, input: &mut Input, settings: &Settings) -> bool {
        let kept = fs::read_to_string(path).ok().filter(|_| self.may_reuse);
        kept.is_some_and(|kept| design::add_answer(input, settings, &kept, None).is_ok())
    }

    /// What has come is kept at `begun`, so that it is not paid for again if a later request fails.
    fn ask_in_batches(&self, input: &mut Input, settings: &Settings, begun: &Path) -> Result<()> {
        let (name, place) = self.name_and_place();
        let mut batch = design::USUAL_BATCH;
        for number in 1..=MOST_REQUESTS {
            cancellation::check()?;
            let request = design::request(input, settings, batch)?;
            let kilobytes = request.len().div_ceil(1000);
            output::say(&format!(
                "Asking {name}{place} for up to {batch} test cases ({kilobytes} KB). Ctrl+C cancels."
            ));
            let reply = match self.send(&request, &design::schema()) {
                Err(failure) if failure.is_cut_short && batch > SMALLEST_BATCH && number < MOST_REQUESTS => {
                    output::say(&failure.message);
                    batch /= 2;
                    continue;
                }
                reply => reply.map_err(|failure| self.no_answer(&failure.message))?,
            };
            let added = design::add_answer(input, settings, &reply, Some(&name));
            let added = added.map_err(|error| self.no_answer(&error.message))?;
            output::say(&added.sentence());
            keep(input, begun);
            let has_no_more_to_say = added.cases == 0 && added.scores == 0;
            if has_no_more_to_say || design::shortfall(&testing::plan(input, settings)?).is_empty() {
                break;
            }
        }
        Ok(())
    }

    /// `case` in the step language. If the model cannot write that, the reason joins its limitations.
    pub fn add_steps(&self, mut case: AutomationCase) -> Result<AutomationCase> {
        if case.validate().valid {
            return Ok(case);
        }
        cancellation::check()?;
        let (name, place) = self.name_and_place();
        output::say(&format!("Asking {name}{place} for the steps of {}.", case.test_case_id));
        let reply = self.send(&design::steps_request(&case), &design::steps_schema());
        let reply = reply.map_err(|failure| self.no_answer(&failure.message))?;
        Ok(design::read_steps(&reply, &case, Some(&name)).unwrap_or_else(|error| {
            case.limitations.push(format!("{name} was asked for its steps. {error}"));
            case
        }))
    }

    /// The model's name, and its reply to any prompt.
    pub fn try_out(&self, prompt: &str) -> Result<(String, String)> {
        let schema = json!({
            "type": "object", "properties": {"reply": {"type": "string"}}, "required": ["reply"],
            "additionalProperties": false,
        });
        let reply = self.send(&planproof::mask_secrets(prompt), &schema);
        let reply = reply.map_err(|failure| self.no_answer(&failure.message))?;
        let shaped: Value = serde_json::from_str(&reply).unwrap_or_default();
        Ok((self.name(), planproof::mask_secrets(shaped["reply"].as_str().unwrap_or(&reply))))
    }

    pub fn name(&self) -> String {
        self.name_and_place().0
    }

    fn no_answer(&self, reason: &str) -> Error {
        Error::Environment(format!("No answer from {}. {reason}", self.name()))
    }
}

/// The answer is paid for, so it is used even if it cannot be kept.
fn keep(input: &Input, path: &Path) {
    if let Some(answer) = input.attachment(Attachment::ModelTests)
        && let Err(error) = save::privately(path, &answer.text)
    {
        output::say(&format!("The answer could not be kept for next time. {error}"));
    }
}
