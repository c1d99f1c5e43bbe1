//! A coding agent's output, read into one finding. Only the agent's own words count.

mod keywords;
mod plans;
mod records;

use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use self::plans::plans_in_run;
use self::records::Run;
pub use self::records::is_agent_run;
use super::clean_output;
use crate::labelled::labelled;
use crate::source::Span;
use crate::syntax::json;
use crate::text::shorten;

/// What to add to an agent's prompt, so that its run ends with a finding.
pub const FINDING_INSTRUCTION: &str = include_str!("instruction.md");

labelled!(FindingStatus {
    None = "Nothing to report",
    Informational = "For information",
    Actionable = "Needs action",
    Error = "Error",
});

labelled!(
    /// Where a finding's status comes from.
    FindingBasis {
        Unreadable = "The output could not be read",
        Failure = "The run failed",
        Block = "The agent's own finding",
        Guess = "A guess from the agent's wording",
    }
);

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Finding {
    pub(crate) format_version: u32,
    pub status: FindingStatus,
    pub title: String,
    pub summary: String,
    pub should_create_issue: bool,
    pub issue_title: Option<String>,
    pub issue_body: Option<String>,
    pub basis: FindingBasis,
    /// `Claude Code`, `Codex` or `Gemini CLI`.
    pub(crate) agent: Option<String>,
    pub(crate) cost_usd: Option<f64>,
    pub(crate) duration_ms: Option<u64>,
    pub(crate) turns: Option<u64>,
    /// Whether a stream ends before its closing event.
    pub incomplete: bool,
    pub warnings: Vec<String>,
}

const MOST_TEXT: usize = 60_000;

/// Whatever `output` is, the answer is a finding.
pub fn finding(output: &str) -> Finding {
    const LONGEST_ERROR_TITLE: usize = 100;
    const LONGEST_FAILURE: usize = 400;
    let run = Run::read(output);
    let mut warnings = run.warnings.clone();
    let concluded = match &run.failure {
        _ if !run.is_recognised => Finding::unreadable(&records::why_unreadable(output)),
        Some(failure) => Finding::error(
            FindingBasis::Failure,
            shorten(&clean_output(failure, LONGEST_FAILURE), LONGEST_ERROR_TITLE),
            failure,
        ),
        None => stated(&run, &mut warnings).unwrap_or_else(|| unstated(&run)),
    };
    if run.is_incomplete {
        warnings.push("The stream ends before its closing event, so the run may not have finished.".to_owned());
    }
    // A run that broke off, was hindered or was only partly read has not said that all is well.
    let is_in_doubt = concluded.basis == FindingBasis::Guess && !warnings.is_empty();
    Finding {
        format_version: crate::FORMAT_VERSION,
        status: concluded.status.max(if is_in_doubt { FindingStatus::Informational } else { FindingStatus::None }),
        agent: run.agent.map(str::to_owned),
        cost_usd: run.cost_usd,
        duration_ms: run.duration_ms,
        turns: run.turns,
        incomplete: run.is_incomplete,
        warnings: if run.is_recognised { warnings } else { Vec::new() },
        ..concluded
    }
}

/// The structured output, or else the last block in the agent's messages, or else a reply that is bare JSON.
fn stated(run: &Run, warnings: &mut Vec<String>) -> Option<Finding> {
    let mut read = |code: &str| {
        let parsed = serde_json::from_str::<Value>(code).or_else(|error| with_slips_forgiven(code).ok_or(error));
        let finding = parsed.as_ref().ok().and_then(from_block);
        if finding.is_none() && code.contains("finding_status") && warnings.len() < 5 {
            let fault = parsed.map_or_else(|error| error.to_string(), |_| "its status is none of the four".to_owned());
            warnings.push(format!("A finding block is broken, and was passed over: {fault}."));
        }
        finding
    };
    let mut in_fences = |text: &String| {
        let outline = crate::syntax::markdown::parse(text, Span::new(0, text.len())).ok()?;
        outline
            .fences
            .iter()
            .rev()
            .filter(|fence| fence.code.trim_start().starts_with('{'))
            .find_map(|fence| read(&fence.code))
    };
    let bare = || serde_json::from_str(run.texts.last()?).ok().as_ref().and_then(from_block);
    let mut fenced = run.texts.iter().rev().filter(|text| text.contains("status"));
    run.structured.as_ref().and_then(from_block).or_else(|| fenced.find_map(&mut in_fences)).or_else(bare)
}

/// The fields of a block with a slip in it, such as a trailing comma. One that is cut short may lack what matters.
fn with_slips_forgiven(code: &str) -> Option<Value> {
    let tree = json::parse(code, Span::new(0, code.len()), &[]).ok().filter(|tree| !tree.cut_short)?;
    let fields = tree.root().children().filter_map(|field| {
        let value = field.boolean().map(Value::from).or_else(|| Some(field.string()?.as_str().into()));
        Some((field.key()?.to_owned(), value.unwrap_or_default()))
    });
    Some(Value::Object(fields.collect()))
}

/// The finding of a run that states none.
fn unstated(run: &Run) -> Finding {
    let answer = run.texts.last().map_or("", String::as_str);
    let data = run.structured.clone().or_else(|| serde_json::from_str(answer).ok());
    match data.filter(|data| data.is_object() || data.is_array()) {
        // Keywords mean nothing in keys and quoted code.
        Some(data) => Finding {
            status: FindingStatus::Informational,
            title: "The agent answered with data of its own, which has to be read".to_owned(),
            summary: clean_output(&format!("{data:#}"), 2000),
            basis: FindingBasis::Guess,
            ..Finding::default()
        },
        None => keywords::guess(answer),
    }
}

fn from_block(block: &Value) -> Option<Finding> {
    const LONGEST_TITLE: usize = 300;
    let text = |keys: &[&str]| {
        keys.iter()
            .find_map(|key| block[key].as_str().filter(|text| !text.trim().is_empty()))
            .map(|text| clean_output(text, MOST_TEXT))
    };
    // A quoted API response has a `status` too, among keys that no finding has.
    let keys = block.as_object()?;
    if keys.len() > 1
        && ["finding_status", "title", "summary", "should_create_issue"].iter().all(|key| !keys.contains_key(*key))
    {
        return None;
    }
    let status = FindingStatus::deserialize(Value::from(text(&["finding_status", "status"])?.to_lowercase())).ok()?;
    Some(Finding {
        status,
        title: shorten(&text(&["title"]).unwrap_or_default(), LONGEST_TITLE),
        summary: text(&["summary"]).unwrap_or_default(),
        should_create_issue: block["should_create_issue"] == true || block["should_create_issue"] == "true",
        issue_title: text(&["suggested_issue_title", "issue_title"]),
        issue_body: text(&["suggested_issue_body", "issue_body"]),
        basis: FindingBasis::Block,
        ..Finding::default()
    })
}

impl Finding {
    fn error(basis: FindingBasis, title: String, summary: &str) -> Self {
        let summary = clean_output(summary, 2000);
        Self {
            format_version: crate::FORMAT_VERSION,
            status: FindingStatus::Error,
            title,
            summary,
            basis,
            ..Self::default()
        }
    }

    /// The finding for output that is not even text.
    pub fn unreadable(reason: &str) -> Self {
        Self::error(FindingBasis::Unreadable, "This is not an agent's output".to_owned(), reason)
    }

    /// The title and body of an issue: the agent's own, or else the finding's. There is none if there is nothing to act
    /// on.
    pub fn issue(&self) -> Option<(&str, &str)> {
        let is_due = self.should_create_issue || self.issue_title.is_some() || self.status >= FindingStatus::Actionable;
        let title = self.issue_title.as_deref().unwrap_or(&self.title);
        (is_due && self.basis != FindingBasis::Unreadable)
            .then(|| (title, self.issue_body.as_deref().unwrap_or(&self.summary)))
    }

    /// Whether the run finished with nothing to act on. `None` if its output could not be read.
    pub fn has_passed(&self) -> Option<bool> {
        (self.basis != FindingBasis::Unreadable).then_some(!self.incomplete && self.status < FindingStatus::Actionable)
    }

    /// `Claude Code · $0.25 · 8.7 s · 2 turns`, as far as it is known.
    pub fn facts(&self) -> String {
        let facts = [
            self.agent.clone(),
            self.cost_usd.map(|cost| format!("${cost:.2}")),
            self.duration_ms.map(|duration| crate::text::duration(duration as f64 / 1000.0)),
            self.turns.map(|turns| crate::text::count(turns as usize, "turn")),
        ];
        facts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
    }
}
