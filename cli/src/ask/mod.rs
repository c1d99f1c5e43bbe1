//! `--ask`: gets an answer from an agent's command or a provider, and never pays twice for one text.

mod agent;
pub mod args;
pub mod code;
mod codex_tools;
mod record;
mod service;
mod test_cases;
mod waiting;

use std::time::Duration;

use planproof::opinion::providers::{Failure, Provider};
use planproof::opinion::{self, Answer};
use planproof::{Analysis, Attachment, Reading};
use serde_json::Value;

use self::agent::Agent;
use self::args::{AskArgs, Asked};
use self::record::Record;
use self::service::Service;
use self::waiting::Waiting;
use crate::environment::variable;
use crate::error::{Error, Result};
use crate::output;

#[derive(Debug)]
pub struct Asker {
    route: Route,
    timeout: Duration,
    may_reuse: bool,
    with_code: bool,
}

#[derive(Debug)]
enum Route {
    Agent(Agent),
    Service(Service),
}

impl Asker {
    /// `None` if nobody is to be asked.
    pub fn new(args: &AskArgs) -> Result<Option<Self>> {
        let Some(asked) = args.ask else { return Ok(None) };
        let model = args.model.clone().or_else(|| variable("PLANPROOF_MODEL"));
        let service = |provider| Service::new(provider, args.base_url.clone(), model.clone()).map(Route::Service);
        let agent = |kind| match args.base_url {
            Some(_) => Err(Error::usage("--base-url is for a provider. An agent has its address in its own settings.")),
            None => Agent::new(kind, model.clone()).map(Route::Agent),
        };
        let route = match asked {
            Asked::Claude => agent(agent::Kind::Claude),
            Asked::Codex => agent(agent::Kind::Codex),
            Asked::Gemini => agent(agent::Kind::Gemini),
            Asked::Anthropic => service(Provider::Anthropic),
            Asked::Openai => service(Provider::OpenAi),
            Asked::Ollama => service(Provider::Ollama),
            Asked::Bedrock => service(Provider::Bedrock),
        }?;
        Ok(Some(Self {
            route,
            timeout: Duration::from_secs(args.timeout),
            may_reuse: !args.ask_again,
            with_code: args.with_code,
        }))
    }

    /// `analysis` with an answer about this very text, and with those that it has had before. `series` names what
    /// stays the same from draft to draft, such as the plan's path.
    pub fn add_opinion(&self, analysis: Analysis, series: Option<&str>) -> Result<Analysis> {
        let (name, place) = self.name_and_place();
        let sight = if self.with_code { " with code" } else { "" };
        let ticket = analysis.input().attachment(Attachment::Ticket).map_or("", |ticket| &ticket.text);
        let record = Record::new(&format!("{name}{place}{sight}{ticket}"), series, analysis.reading())?;
        let earlier = record.earlier_answers(analysis.reading());
        let analysis = analysis.with_answers(earlier.clone())?;

        let known = if self.may_reuse { record.answer() } else { None };
        let answer = match known {
            Some(answer) => {
                output::say(&format!("{name} has answered for this text before. --ask-again asks anew."));
                answer
            }
            None => {
                let files = if self.with_code { code::listed(&analysis) } else { Vec::new() };
                if !files.is_empty() {
                    code::confirm(&format!("{name}{place}"))?;
                }
                let request = opinion::request_with_files(&analysis, &files)?;
                let kilobytes = request.len().div_ceil(1000);
                output::say(&format!("Asking {name}{place} for a second opinion ({kilobytes} KB). Ctrl+C cancels."));
                self.ask(&request, analysis.reading(), &name)?
            }
        };
        keep(&record, earlier, &answer, analysis.reading());
        Ok(analysis.with_answers(vec![answer])?)
    }

    /// The answer to `request`, which is about `plan` and the change that `id` names.
    pub fn ask_about_change(&self, request: &str, id: &str, plan: &Reading) -> Result<Answer> {
        let (name, place) = self.name_and_place();
        let record = Record::new(&format!("{name}{place} on the change {id}"), None, plan)?;
        if let Some(answer) = record.answer().filter(|_| self.may_reuse) {
            output::say(&format!("{name} has answered for this change before. --ask-again asks anew."));
            return Ok(answer);
        }
        let kilobytes = request.len().div_ceil(1000);
        output::say(&format!(
            "Sending the plan and the changed lines to {name}{place} ({kilobytes} KB). Ctrl+C cancels."
        ));
        let answer = self.ask(request, plan, &name)?;
        keep(&record, Vec::new(), &answer, plan);
        Ok(answer)
    }

    fn name_and_place(&self) -> (String, String) {
        match &self.route {
            Route::Agent(agent) => (agent.name(), String::new()),
            Route::Service(service) => (service.name(), format!(" at {}", service.address())),
        }
    }

    fn send(&self, request: &str, schema: &Value) -> std::result::Result<String, Failure> {
        let _waiting = Waiting::show(self.timeout);
        match &self.route {
            Route::Agent(agent) => agent.ask(request, schema, self.timeout),
            Route::Service(service) => service.ask(request, schema, self.timeout),
        }
    }

    fn ask(&self, request: &str, plan: &Reading, name: &str) -> Result<Answer> {
        let reply = self.send(request, &opinion::schema());
        let no_opinion = |reason: String| Error::NoOpinion { asked: name.to_owned(), reason };
        let reply = reply.map_err(|failure| no_opinion(failure.message))?;
        opinion::read_asked(&reply, plan, name).map_err(|error| no_opinion(error.message))
    }
}

/// The answer is paid for, so it is shown even if it cannot be kept.
fn keep(record: &Record, earlier: Vec<Answer>, answer: &Answer, plan: &Reading) {
    if let Err(error) = record.keep(earlier, answer, plan) {
        output::say(&format!("The answer could not be kept for next time. {error}"));
    }
}
