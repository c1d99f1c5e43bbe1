//! The one boundary between the page and the core. Requests and answers are bytes, so the core can run in a worker.

mod arrivals;
mod first_review;
mod other_files;
mod project;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use planproof::evidence::{Evidence, TraceRow};
use planproof::feedback::{Decision, ReviewFile};
use planproof::report::{self, HtmlOptions, Theme};
use planproof::testing::suite::{self, SuiteReview, TestCase};
use planproof::testing::{self, TestPlan};
use planproof::verify::{Diff, Work};
use planproof::{
    Analysis, Attachment, Decoder, Error, FixLevel, Input, Project, Reading, Settings, TestLink, Timestamp, design,
    opinion,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use self::arrivals::Sorted;
pub(crate) use self::arrivals::{Arrival, Purpose};

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Request<J = Job> {
    /// First, so that a reader that does not know the job stops at once.
    pub job: J,
    pub input: Arc<Input>,
    pub settings: Settings,
}

/// Each says what it is answered with.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Job {
    /// The `Review`.
    Review,
    /// HTML, for someone called `reader`.
    PlanView { reader: String },
    /// HTML of what differs from the earlier text. Without a `reader`, comments have no buttons.
    TextChanges { earlier: Arc<Input>, reader: Option<String> },
    /// The Markdown report.
    Markdown { time: i64 },
    /// The review as indented JSON.
    Json,
    /// The `Selection` between these offsets.
    Select { file: Option<String>, from: u32, to: u32 },
    /// The `SignOff`.
    SignOff { name: String, decision: Decision, remark: String, time: i64 },
    /// The JSON of the plan's review file.
    ReviewFile,
    /// Nothing, or an error if it is about another plan.
    CheckReviewFile(Box<ReviewFile>),
    /// Whether the input has the text of this one, secrets aside.
    HasTextOf(Arc<Input>),
    /// HTML.
    Report { time: i64, theme: Theme, fixes_applied: Vec<String>, evidence: Evidence },
    /// The fixed `Input`, and a list of what was done.
    SafeFixes,
    /// The `Comparison` with this earlier input.
    Compare(Arc<Input>),
    /// The `Answer` in this reply. `asked` names the model, if the page itself sent it the request.
    ReadAnswer { reply: String, asked: Option<String> },
    /// Whether the input is a new draft of this earlier one.
    IsDraftOf(Arc<Input>),
    /// [`Tests`], whose suite is these written cases and those made from scenarios.
    Tests { written: Vec<TestCase>, left_out: BTreeSet<String>, known: BTreeMap<String, String> },
    /// The request for a model's test cases.
    TestsRequest,
    /// The attachment with this reply added, and a sentence on what it added.
    ReadTestsAnswer(String),
    /// [`Traced`].
    Evidence(Evidence),
    /// The `Work` that this diff does on the plan. One of the earlier `drafts` may be the text that was signed off.
    ReadDiff { diff: String, drafts: Vec<Input> },
    /// A list of [`Arrival`]s. The files are given by path and length, and their bytes follow the request.
    Sort { files: Vec<(String, usize)>, purpose: Purpose },
    /// The JSON of the `Saved` plan.
    Saved,
    /// The paths that a request for a second opinion could show.
    ProjectFiles,
    /// That request, with these of them.
    RequestWithFiles(Vec<String>),
    /// Nothing. The files are given as for [`Job::Sort`], and are held for [`Job::OpenProject`].
    AddProjectFiles(Vec<(String, usize)>),
    /// Nothing. From now on each plan is checked against this project.
    OpenProject { paths: Vec<String>, passed_over: Vec<String> },
    /// Nothing.
    CloseProject,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Traced {
    pub html: String,
    /// What can be linked: the names of the tests, and each task or criterion as a link and its label.
    pub tests: Vec<String>,
    pub targets: Vec<(TestLink, String)>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Tests {
    pub plan: TestPlan,
    pub cases: Vec<TestCase>,
    /// Of the cases whose ids were not left out.
    pub review: SuiteReview,
}

/// Ends the JSON of a request. JSON never holds this byte.
const END_OF_JSON: u8 = 0;

const STOPPED: &str = "The review stopped unexpectedly: it ran out of memory, or met a fault in Planproof. \
    Your text is safe, and the next edit tries again.";

impl Request {
    pub fn without_a_plan(job: Job) -> Self {
        Self { input: Arc::new(Input::text("", "")), settings: Settings::default(), job }
    }

    pub fn to_bytes(&self, contents: &[Vec<u8>]) -> Vec<u8> {
        let mut bytes = to_json(self);
        bytes.push(END_OF_JSON);
        for content in contents {
            bytes.extend(content);
        }
        bytes
    }
}

/// Reads what [`Engine::answer`] gave, if it gave anything. The error is a message for the user.
pub(crate) fn read_answer<T: DeserializeOwned>(answer: Option<Vec<u8>>) -> Result<T, String> {
    answer.and_then(|json| from_json(&json)).unwrap_or_else(|| Err(STOPPED.to_owned()))
}

/// The request, and the bytes of the files that follow it.
fn read_request<J: DeserializeOwned>(message: &[u8]) -> Option<(Request<J>, &[u8])> {
    let mut parts = message.splitn(2, |&byte| byte == END_OF_JSON);
    Some((from_json(parts.next()?)?, parts.next().unwrap_or_default()))
}

fn to_json(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(value).unwrap_or_default()
}

/// By way of `str`, since `from_slice` would put a second copy of every reader in the wasm.
fn from_json<T: DeserializeOwned>(json: &[u8]) -> Option<T> {
    serde_json::from_str(str::from_utf8(json).ok()?).ok()
}

fn read(input: &Input) -> Result<Reading, Error> {
    planproof::identify(input.clone()).into_plan()
}

fn has_text_of(input: &Input, other: &Input) -> Result<bool, Error> {
    Ok(opinion::draft_id(&read(input)?) == opinion::draft_id(&read(other)?))
}

fn is_draft_of(input: &Input, earlier: &Input) -> Result<bool, Error> {
    Ok(read(input)?.is_draft_of(&read(earlier)?))
}

fn success(value: impl Serialize) -> Vec<u8> {
    to_json(&Ok::<_, String>(value))
}

/// The answer to a request that could not be carried out.
pub fn failure(message: &str) -> Vec<u8> {
    to_json(&Err::<(), _>(message))
}

/// The core's side of the boundary. It keeps the latest plan, so the views of one text share one reading of it.
#[derive(Debug)]
pub struct Engine {
    decode: Decoder,
    analysis: Option<Analysis>,
    /// The plan that arrived last, which is about to be reviewed.
    arrived: Option<Reading>,
    project: Option<Project>,
    /// The files of the project that is being read.
    incoming: project::Held,
}

impl Engine {
    pub fn new(decode: Decoder) -> Self {
        Self { decode, analysis: None, arrived: None, project: None, incoming: project::Held::default() }
    }

    pub fn answer(&mut self, message: &[u8]) -> Vec<u8> {
        let Some((request, contents)) = read_request(message) else { return failure("The request could not be read.") };
        self.run(request, contents).unwrap_or_else(|error| failure(&error.message))
    }

    fn run(&mut self, mut request: Request, contents: &[u8]) -> Result<Vec<u8>, Error> {
        let own_project = request.input.project.clone();
        self.add_project_to(&mut request.input);
        let Request { input, settings, job } = &request;
        Ok(match job {
            Job::Review => success(self.analyse(&request)?.review()),
            Job::PlanView { reader } => success(self.analyse(&request)?.plan_fragment(reader)),
            Job::TextChanges { earlier, reader } => {
                let earlier = Analysis::new(Input::clone(earlier), settings.clone())?;
                success(self.analyse(&request)?.changes_fragment(&earlier, reader.as_deref()))
            }
            Job::Markdown { time } => success(self.analyse(&request)?.markdown(Timestamp(*time)).report_markdown),
            Job::Json => {
                success(serde_json::to_string_pretty(self.analyse(&request)?.review()).unwrap_or_default() + "\n")
            }
            Job::Select { file, from, to } => success(self.analyse(&request)?.select(file.as_deref(), *from, *to)?),
            Job::SignOff { name, decision, remark, time } => {
                success(self.analyse(&request)?.sign_off(name, *decision, remark, Timestamp(*time)))
            }
            Job::ReviewFile => success(ReviewFile::of(self.analyse(&request)?).to_json()),
            Job::CheckReviewFile(file) => {
                file.check_is_about(self.analyse(&request)?.reading())?;
                success(())
            }
            Job::HasTextOf(other) => success(has_text_of(input, other)?),
            Job::Report { time, theme, fixes_applied, evidence } => {
                let analysis = self.analyse(&request)?;
                let mut options =
                    HtmlOptions::new(Timestamp(*time), *theme).with_tests().with_evidence_for(evidence, analysis);
                options.fixes_applied.clone_from(fixes_applied);
                success(analysis.html(&options))
            }
            Job::SafeFixes => {
                let mut fixed = planproof::fix(input, settings, FixLevel::Safe)?;
                // The draft is stored, and nothing of the open folder may be.
                fixed.input.project = own_project;
                success((fixed.input, fixed.applied))
            }
            Job::Compare(before) => {
                let mut before = Input::clone(before);
                before.project = self.project.clone().or(before.project);
                let before = Analysis::new(before, settings.clone())?;
                success(self.analyse(&request)?.changes_since(&before))
            }
            Job::ReadAnswer { reply, asked } => {
                let plan = self.analyse(&request)?.reading();
                success(match asked {
                    Some(model) => opinion::read_asked(reply, plan, model)?,
                    None => opinion::read_answer(reply, plan)?,
                })
            }
            Job::IsDraftOf(earlier) => success(is_draft_of(input, earlier)?),
            Job::Tests { written, left_out, known } => success(self.tests(&request, written, left_out, known)?),
            Job::TestsRequest => success(design::request(input, settings, design::USUAL_BATCH)?),
            Job::ReadTestsAnswer(reply) => {
                let mut input = Input::clone(input);
                let added = design::add_answer(&mut input, settings, reply, None)?;
                success((input.attachment(Attachment::ModelTests).map(|file| &file.text), added.sentence()))
            }
            Job::Evidence(evidence) => success(self.trace(&request, evidence)),
            Job::ReadDiff { diff, drafts } => {
                let (diff, plan) = (Diff::read(diff)?, self.analyse(&request)?);
                let changes = diff.changes_for(plan, input.name(), None);
                success(Work::new(changes, plan, drafts.iter().cloned()))
            }
            Job::Sort { files, purpose } => {
                let decode = self.decode;
                let open = self.analyse(&request).ok().map(Analysis::reading);
                let Sorted { found, last_plan, .. } = arrivals::sort(files, contents, decode, *purpose, open);
                let arrivals: Vec<Arrival> = found.into_iter().map(|found| other_files::read(found, open)).collect();
                self.arrived = last_plan;
                success(arrivals)
            }
            Job::Saved => success(report::Saved::new(input, settings)?.to_json()),
            Job::ProjectFiles => success(opinion::project_files(self.analyse(&request)?.reading())),
            Job::RequestWithFiles(agreed) => success(opinion::request_with_files(self.analyse(&request)?, agreed)?),
            Job::AddProjectFiles(files) => self.add_project_files(files, contents),
            Job::OpenProject { paths, passed_over } => self.open_project(paths, passed_over),
            Job::CloseProject => self.close_project(),
        })
    }

    fn analyse<J>(&mut self, Request { input, settings, .. }: &Request<J>) -> Result<&Analysis, Error> {
        let kept = self.analysis.take().filter(|kept| kept.input() == &**input && kept.settings() == settings);
        let arrived = self.arrived.take().filter(|arrived| arrived.input() == &**input);
        let analysis = match (kept, arrived) {
            (Some(analysis), _) => analysis,
            (None, Some(reading)) => Analysis::of(reading, settings.clone())?,
            (None, None) => Analysis::new(Input::clone(input), settings.clone())?,
        };
        Ok(self.analysis.insert(analysis))
    }

    fn tests(
        &mut self,
        request: &Request,
        written: &[TestCase],
        left_out: &BTreeSet<String>,
        known: &BTreeMap<String, String>,
    ) -> Result<Tests, Error> {
        let plan = match self.analyse(request) {
            Ok(analysis) => analysis.test_plan()?.clone(),
            // A story gets no review, and has things to test all the same.
            Err(_) => testing::plan(&request.input, &request.settings)?,
        };
        let cases = suite::cases_keeping_ids(&plan, written, known);
        let chosen: Vec<TestCase> = cases.iter().filter(|case| !left_out.contains(&case.id)).cloned().collect();
        Ok(Tests { review: suite::review(&plan, &chosen), plan, cases })
    }

    fn trace(&mut self, request: &Request, evidence: &Evidence) -> Traced {
        /// A drop-down list of more than this is of no use.
        const MOST_CHOICES: usize = 5000;
        let found = self.analyse(request).ok().and_then(|analysis| evidence.verification(analysis));
        let trace = match self.analyse(request) {
            Ok(analysis) => Some(evidence.trace_of(analysis)),
            // A story has criteria to trace to. With no text open, the evidence is shown by itself.
            Err(_) => evidence.trace(&request.input, &request.settings).ok(),
        };
        let choice = |row: &TraceRow| match &row.id {
            Some(id) => (row.link(""), format!("{id} {}", row.title)),
            None => (row.link(""), row.title.clone()),
        };
        Traced {
            html: report::work_fragment(evidence, trace.as_ref(), found.as_ref(), true),
            tests: evidence.history().tests.into_iter().take(MOST_CHOICES).map(|test| test.name).collect(),
            targets: trace.iter().flat_map(|trace| &trace.rows).take(MOST_CHOICES).map(choice).collect(),
        }
    }
}
