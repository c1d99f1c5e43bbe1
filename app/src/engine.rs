//! The one boundary between the page and the core: asynchronous, serialisable and revision-numbered.

use std::collections::BTreeSet;

use planproof::evidence::{Evidence, TraceRow};
use planproof::report::{self, HtmlOptions, Theme};
use planproof::testing::suite::{self, SuiteReview, TestCase};
use planproof::testing::{self, TestPlan};
use planproof::{Comparison, Error, FixLevel, Input, Review, Settings, Timestamp};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wasm_bindgen::JsCast;

#[derive(Debug, Serialize, Deserialize)]
pub struct Request {
    /// Comes back in the response, so that an answer about older text can be told from a current one.
    pub revision: u32,
    pub input: Input,
    pub settings: Settings,
    pub job: Job,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Job {
    Review,
    PlanView,
    Report {
        time: i64,
        theme: Theme,
        fixes_applied: Vec<String>,
        evidence: Evidence,
    },
    SafeFixes,
    /// Compares the request's input with this earlier one.
    Compare(Input),
    /// The test plan, and a suite of these written cases and those made from scenarios.
    Tests {
        written: Vec<TestCase>,
        left_out: BTreeSet<String>,
    },
    Evidence(Evidence),
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Traced {
    pub html: String,
    /// What can be linked: the names of the tests, and each task or criterion as its target and its label.
    pub tests: Vec<String>,
    pub targets: Vec<(String, String)>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Tests {
    pub plan: TestPlan,
    pub cases: Vec<TestCase>,
    /// Of the cases whose ids were not left out.
    pub review: SuiteReview,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Response {
    pub revision: u32,
    /// The error is a message for the user.
    pub outcome: Result<Outcome, String>,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Outcome {
    Review(Box<Review>),
    Html(String),
    Fixed(Input, Vec<String>),
    Comparison(Box<Comparison>),
    Tests(Box<Tests>),
    Traced(Traced),
}

/// A drop-down list of more than this is of no use.
const MOST_CHOICES: usize = 5000;
const STOPPED: &str = "The review stopped unexpectedly: it ran out of memory, or met a fault in Planproof. \
    Your text is safe, and the next edit tries again.";

/// The core's side: a [`Request`] to a [`Response`]. Both are JSON in bytes, which cross much faster than strings.
pub fn answer(request: &[u8]) -> Vec<u8> {
    let response = match from_json::<Request>(request) {
        Ok(request) => Response { revision: request.revision, outcome: run(request).map_err(|error| error.message) },
        Err(error) => Response { revision: 0, outcome: Err(format!("The request could not be read: {error}.")) },
    };
    serde_json::to_vec(&response).unwrap_or_default()
}

/// By way of `str`, since `from_slice` would put a second copy of every reader in the wasm.
fn from_json<T: DeserializeOwned>(json: &[u8]) -> serde_json::Result<T> {
    serde_json::from_str(str::from_utf8(json).unwrap_or_default())
}

fn run(Request { input, settings, job, .. }: Request) -> Result<Outcome, Error> {
    Ok(match job {
        Job::Review => Outcome::Review(planproof::review(&input, &settings)?.into()),
        Job::PlanView => Outcome::Html(report::plan_fragment(&input, &settings)?),
        Job::Report { time, theme, fixes_applied, evidence } => {
            let mut options =
                HtmlOptions::new(Timestamp(time), theme).with_tests().with_evidence(&evidence, &input, &settings)?;
            options.fixes_applied = fixes_applied;
            Outcome::Html(report::html(&input, &settings, &options)?)
        }
        Job::Evidence(evidence) => {
            let trace = evidence.trace(&input, &settings)?;
            let label = |row: &TraceRow| row.id.iter().fold(row.title.clone(), |title, id| format!("{id} {title}"));
            Outcome::Traced(Traced {
                html: report::evidence_fragment(&evidence, Some(&trace)),
                tests: evidence.history().tests.into_iter().take(MOST_CHOICES).map(|test| test.name).collect(),
                targets: trace
                    .rows
                    .iter()
                    .take(MOST_CHOICES)
                    .map(|row| (row.target().to_owned(), label(row)))
                    .collect(),
            })
        }
        Job::SafeFixes => {
            let fixed = planproof::fix(&input, &settings, FixLevel::Safe)?;
            Outcome::Fixed(fixed.input, fixed.applied)
        }
        Job::Compare(before) => Outcome::Comparison(planproof::compare(&before, &input, &settings)?.into()),
        Job::Tests { written, left_out } => {
            let plan = testing::plan(&input, &settings)?;
            let cases = suite::cases(&plan, &written);
            let chosen: Vec<TestCase> = cases.iter().filter(|case| !left_out.contains(&case.id)).cloned().collect();
            Outcome::Tests(Tests { review: suite::review(&plan, &chosen), plan, cases }.into())
        }
    })
}

/// A response that is still to be read. Reading a large one takes time, which is wasted if the text has changed since.
pub(crate) struct Unread {
    pub revision: u32,
    json: Option<js_sys::Uint8Array>,
}

/// The page's side.
pub(crate) async fn send(request: Request) -> Unread {
    let answer = crate::host::ask(serde_json::to_vec(&request).unwrap_or_default()).await;
    Unread { revision: request.revision, json: answer.ok().map(JsCast::unchecked_into) }
}

impl Unread {
    pub fn is_large(&self) -> bool {
        self.json.as_ref().is_some_and(|json| json.length() > 500_000)
    }

    pub fn read(self) -> Response {
        let response = self.json.and_then(|json| from_json(&json.to_vec()).ok());
        response.unwrap_or(Response { revision: self.revision, outcome: Err(STOPPED.to_owned()) })
    }
}

impl Response {
    pub fn into_review(self) -> Result<Review, String> {
        if let Outcome::Review(review) = self.outcome? { Ok(*review) } else { Err(STOPPED.to_owned()) }
    }

    pub fn into_html(self) -> Result<String, String> {
        if let Outcome::Html(html) = self.outcome? { Ok(html) } else { Err(STOPPED.to_owned()) }
    }

    pub fn into_traced(self) -> Result<Traced, String> {
        if let Outcome::Traced(traced) = self.outcome? { Ok(traced) } else { Err(STOPPED.to_owned()) }
    }

    pub fn into_tests(self) -> Result<Tests, String> {
        if let Outcome::Tests(tests) = self.outcome? { Ok(*tests) } else { Err(STOPPED.to_owned()) }
    }

    pub fn into_comparison(self) -> Result<Comparison, String> {
        if let Outcome::Comparison(comparison) = self.outcome? { Ok(*comparison) } else { Err(STOPPED.to_owned()) }
    }
}
