//! The arguments that several tools share: a plan, its ticket, and a model's replies.

use planproof::{Analysis, Input, Settings, opinion};
use serde_json::Value;

use crate::boundary::Boundary;
use crate::error::{Error, Result};
use crate::loader::Loader;

/// The plan that is given as `text`, or at `path` inside the project, with its settings.
pub(super) fn plan_in(text: Option<&str>, path: Option<&str>, project: Option<&Boundary>) -> Result<(Input, Settings)> {
    match (text, path, project) {
        (Some(text), None, None) => Ok((Input::text("", text), Settings::default())),
        (Some(text), None, Some(project)) => {
            Ok((Input::text("", text), Loader::inside(project).settings_for(project.root())?))
        }
        (None, Some(path), Some(project)) => {
            Loader::inside(project).load(path.as_ref()).map(|plan| (plan.input, plan.settings))
        }
        _ => Err(Error::usage("Give either text, or project_path and plan_file_path.")),
    }
}

/// A reply comes as its text, or as its JSON.
pub(super) fn text_of(reply: &Value) -> String {
    reply.as_str().map_or_else(|| reply.to_string(), str::to_owned)
}

pub(super) fn with_replies(mut analysis: Analysis, replies: &[Value]) -> Result<Analysis> {
    for (index, reply) in replies.iter().enumerate() {
        let answer = opinion::read_answer(&text_of(reply), analysis.reading());
        let answer = answer.map_err(|cause| Error::refused(format!("answers[{index}]"), cause))?;
        analysis = analysis.with_answers(vec![answer])?;
    }
    Ok(analysis)
}

pub(super) fn add_ticket(input: &mut Input, ticket: Option<&str>) {
    if let Some(ticket) = ticket {
        input.set_attachment(planproof::Attachment::Ticket, ticket);
    }
}

pub(super) fn yes() -> bool {
    true
}
