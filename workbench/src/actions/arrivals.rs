//! Takes in what was pasted, dropped or picked, and sends each thing where it belongs.

use std::sync::Arc;

use futures::future::LocalBoxFuture;
use planproof::feedback::ReviewFile;
use planproof::report::Saved;
use planproof::{Attachment, Input, Settings};

use super::Workbench;
use crate::engine::{self, Arrival, Job, Purpose};
use crate::notice::Offer;
use crate::open_plan::OpenPlan;
use crate::record::Record;
use crate::screen::{Dialog, Tab};

/// A file that was dropped or picked, and has not been read yet.
pub struct Dropped {
    /// Its path inside what was dropped, such as `specs/001-login/tasks.md`.
    pub path: String,
    /// The error says why it could not be read.
    pub bytes: LocalBoxFuture<'static, Result<Vec<u8>, String>>,
}

impl std::fmt::Debug for Dropped {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.path.fmt(formatter)
    }
}

impl Dropped {
    /// Whether a search for plans goes into the folder at `path`. The one that was dropped is always entered.
    pub fn enters(path: &str) -> bool {
        !path.contains('/') || planproof::passes_over_folder(path).is_none()
    }

    fn is_worth_reading(&self, may_be_results: bool) -> bool {
        let Some((folder, name)) = self.path.rsplit_once('/') else { return true };
        if may_be_results && name.ends_with(".xml") {
            return true;
        }
        let mut folders = folder.match_indices('/').map(|(slash, _)| &folder[..slash]).chain([folder]);
        folders.all(Self::enters) && (name == "planproof.toml" || planproof::passes_over_file(name).is_none())
    }
}

/// What could not be taken in, for one notice at the end.
#[derive(Default)]
struct Leftovers {
    refusals: Vec<String>,
    passed_over: Vec<String>,
    offer: Option<Offer>,
}

impl Workbench {
    pub fn paste(&self, text: String) {
        self.queue(async |bench| {
            let mut arrivals = bench.sort(vec![(String::new(), text.into_bytes())], Purpose::Any).await;
            // Into an empty editor anything can be pasted, to be worked on there.
            if bench.plan(OpenPlan::awaits_a_plan) {
                arrivals = arrivals.into_iter().map(as_plan_if_stray).collect();
            }
            match &arrivals[..] {
                // A refusal, or a reply in prose, which can read like a plan.
                [Arrival::NoPlan { input, .. } | Arrival::Plan { input, is_draft_of_open_plan: false, .. }]
                    if bench.plan(|plan| plan.awaits_answer) =>
                {
                    if let Err(reason) = bench.take_reply(input.plan_file().text.clone()).await {
                        let offer = Offer::OpenAnyway { input: input.clone(), origin: String::new() };
                        bench.give_notice(reason, true, Some(offer));
                    }
                }
                _ => bench.receive(arrivals).await,
            }
        });
    }

    pub fn open_files(&self, mut dropped: Vec<Dropped>) {
        // A folder with Markdown in it is searched for plans, and its XML is mostly settings.
        let may_be_results = dropped.iter().all(|file| !file.path.ends_with(".md"));
        dropped.retain(|file| file.is_worth_reading(may_be_results));
        if dropped.is_empty() {
            return self.complain("There are no Markdown, JSON, YAML or XML files in that.");
        }
        self.queue(async |bench| {
            let (mut files, mut unread) = (Vec::new(), Vec::new());
            for Dropped { path, bytes } in dropped {
                match bytes.await {
                    Ok(bytes) => files.push((path, bytes)),
                    Err(reason) => unread.push(Arrival::Refused(format!("{path}: {reason}"))),
                }
            }
            let mut arrivals = bench.sort(files, Purpose::Any).await;
            arrivals.extend(unread);
            bench.receive(arrivals).await;
        });
    }

    /// Opens the plan that is packed in a share link.
    pub fn open_link(&self, packed: String) {
        self.queue(async |bench| bench.receive(vec![Arrival::Link(packed)]).await);
    }

    /// Takes text that was typed or pasted for the test plan. The error says why it was not taken.
    pub async fn add_for_tests(&self, text: String) -> Result<(), String> {
        let opening = self.opening();
        let arrivals = self.sort(vec![(String::new(), text.into_bytes())], Purpose::ForTests).await;
        match &arrivals[..] {
            [Arrival::Refused(reason)] => return Err(reason.clone()),
            // Checked now, so that the text can be mended where it was typed.
            [Arrival::Attachment(kind, text)] if kind.feeds_tests() && !self.starts_a_plan(*kind) => {
                self.checked_attachment(*kind, text.clone()).await?;
            }
            _ => {}
        }
        if self.opening() == opening {
            self.close_dialog();
            self.queue_for_plan(async |bench| bench.receive(arrivals).await);
        }
        Ok(())
    }

    async fn sort(&self, files: Vec<(String, Vec<u8>)>, purpose: Purpose) -> Vec<Arrival> {
        let (files, contents): (_, Vec<Vec<u8>>) =
            files.into_iter().map(|(path, bytes)| ((path, bytes.len()), bytes)).unzip();
        let mut request = self.request(Job::Sort { files, purpose });
        // While the text is cleared or broken, the latest revision shows what the plan is.
        self.plan(|plan| {
            if let Some(latest) = &plan.latest_revision
                && (plan.is_blank() || matches!(plan.outcome, Some(Err(_))))
            {
                request.input = Arc::clone(latest);
            }
        });
        let mut answer = self.send(request.to_bytes(&contents)).await;
        if answer.is_none() {
            // It may be the open plan that stops the core, and that must not keep the next one out.
            request.input = Arc::new(Input::text("", ""));
            answer = self.send(request.to_bytes(&contents)).await;
        }
        let size = answer.as_ref().map_or(0, Vec::len);
        let arrivals = engine::read_answer(answer).unwrap_or_else(|reason| vec![Arrival::Refused(reason)]);
        self.pause_for(size).await;
        arrivals
    }

    async fn receive(&self, mut arrivals: Vec<Arrival>) {
        self.dismiss_notice();
        for arrival in &mut arrivals {
            if let Arrival::Link(packed) = arrival {
                *arrival = self.host.unpack(packed).await.map_or_else(Arrival::Refused, |json| saved_in(&json));
            }
        }
        let is_plan = |arrival: &Arrival| matches!(arrival, Arrival::Plan { .. } | Arrival::Saved(_));
        let (plans, mut others): (Vec<Arrival>, Vec<Arrival>) = arrivals.into_iter().partition(is_plan);
        let plan_count = plans.len();
        if plan_count > 0 {
            self.take_plans(plans, &mut others).await;
        }
        // With no plan open, a run may open the one that the rest goes with. Otherwise the rest is for the open plan,
        // and has to be taken before a run leaves that.
        let is_a_plan_open = !self.plan(OpenPlan::is_blank);
        others.sort_by_key(|arrival| matches!(arrival, Arrival::AgentRun { .. }) == is_a_plan_open);
        let mut leftovers = Leftovers::default();
        for arrival in others {
            self.take(arrival, &mut leftovers).await;
        }
        self.report(leftovers, plan_count);
        if plan_count > 1 {
            self.show_dialog(Dialog::Plans);
        }
    }

    /// Opens each of `plans`, with the settings among `others`. The last stays open, and the rest of `others` is for
    /// it.
    async fn take_plans(&self, plans: Vec<Arrival>, others: &mut Vec<Arrival>) {
        let mut given = None;
        for arrival in others.extract_if(.., |arrival| matches!(arrival, Arrival::Settings(_))) {
            if let Arrival::Settings(settings) = arrival {
                given = Some(*settings);
            }
        }
        let (opening, usual) = (self.opening(), self.settings_for_new_plan().await);
        // The plan of a run goes under Plans first, so that the one that was dropped stays open and gets its finding.
        for arrival in others.iter_mut() {
            if let Arrival::AgentRun { drafts, origin, is_about_open_plan, .. } = arrival {
                self.take_drafts_of_run(std::mem::take(drafts), origin, *is_about_open_plan).await;
            }
        }
        let is_alone = plans.len() == 1;
        for plan in plans {
            let review_files = review_files_of(&plan, others, is_alone);
            match plan {
                Arrival::Plan { input, origin, is_draft_of_open_plan: true }
                    if is_alone && self.opening() == opening =>
                {
                    self.revise_from(input, &origin, given.clone()).await;
                }
                Arrival::Plan { input, origin, .. } => {
                    self.restore_cleared_text().await;
                    if let Some(earlier) = self.earlier_plan(&origin, &input).await {
                        self.switch_unless_open(earlier);
                        self.revise_from(input, &origin, given.clone()).await;
                    } else {
                        self.take_new_plan(input, origin, given.clone().unwrap_or_else(|| usual.clone()), is_alone)
                            .await;
                    }
                }
                Arrival::Saved(saved) => self.take_saved(*saved, given.clone()).await,
                _ => {}
            }
            for file in review_files {
                if let Err(reason) = self.take_review_file(file, true).await {
                    others.push(Arrival::Refused(reason));
                }
            }
        }
    }

    /// An editor that was cleared to make room for another plan gets its own text back.
    pub(super) async fn restore_cleared_text(&self) {
        if let Some(latest) = self.plan(|plan| if plan.is_blank() { plan.latest_revision.clone() } else { None }) {
            self.edit(|plan| plan.go_back_to(latest));
            self.review().await;
        }
    }

    pub(super) async fn take_new_plan(&self, input: Input, origin: String, settings: Settings, is_alone: bool) {
        self.restore_cleared_text().await;
        let earlier = self.plan(|plan| (!plan.is_blank()).then(|| plan.record.clone()));
        self.add_record(Record::new(&*self.host, origin, settings), input).await;
        if let Some(earlier) = earlier
            && is_alone
            && self.plan(|plan| plan.record.id != earlier.id)
        {
            let text = format!("Opened as a new plan. “{}” is kept under Plans.", earlier.name());
            self.offer_for_a_while(text, Offer::JoinTo(earlier.id));
        }
    }

    /// Opens the plan that a run wrote, with its earlier versions as revisions.
    async fn take_drafts_of_run(&self, mut drafts: Vec<Input>, origin: &str, is_about_open_plan: bool) {
        if drafts.is_empty() {
            return;
        }
        if is_about_open_plan {
            drafts.drain(..drafts.len() - 1);
        } else {
            let settings = self.settings_for_new_plan().await;
            self.take_new_plan(drafts.remove(0), origin.to_owned(), settings, false).await;
        }
        for draft in drafts {
            self.revise(draft).await;
        }
        self.show_tab(Tab::Review);
        self.say("This is the plan from the agent's run. Evidence has what the run concluded.");
    }

    /// Takes in anything but a plan.
    async fn take(&self, arrival: Arrival, leftovers: &mut Leftovers) {
        let mut taken = Ok(());
        match arrival {
            Arrival::Settings(settings) => self.load_settings(*settings),
            Arrival::Companion(file) => self.add_file(file),
            Arrival::Attachment(Attachment::PanelReview, text) => taken = self.add_written_review(&text),
            Arrival::Attachment(kind, text) => taken = self.attach_for_tests(kind, text).await,
            Arrival::Reply(reply) => taken = self.take_reply(reply).await,
            Arrival::ReviewFile { file, .. } => taken = self.take_review_file(*file, false).await,
            Arrival::TestCases(cases) => taken = self.take_cases(&cases),
            Arrival::TestProject(project) => taken = self.import_project(&project).await,
            Arrival::TestResults(run) => taken = self.take_results(&run).await,
            Arrival::Diff(diff) => taken = self.take_diff(diff).await,
            Arrival::AgentRun { finding, drafts, origin, is_about_open_plan } => {
                self.show_evidence(false);
                self.take_drafts_of_run(drafts, &origin, is_about_open_plan).await;
                self.edit(|plan| plan.record.add_finding(*finding));
            }
            Arrival::NoPlan { input, origin, reason } => {
                leftovers.offer = Some(Offer::OpenAnyway { input, origin });
                taken = Err(reason);
            }
            Arrival::PassedOver(path) => leftovers.passed_over.push(path),
            Arrival::Refused(reason) => taken = Err(reason),
            Arrival::Plan { .. } | Arrival::Saved(_) | Arrival::Link(_) => {}
        }
        leftovers.refusals.extend(taken.err());
    }

    fn report(&self, Leftovers { mut refusals, passed_over, offer }: Leftovers, plan_count: usize) {
        const MOST_NAMED: usize = 5;
        // With several refusals, it would not be plain which the offer is for.
        let offer = if refusals.len() == 1 { offer } else { None };
        let is_error = !refusals.is_empty() || plan_count == 0;
        if !passed_over.is_empty() {
            let named = passed_over[..passed_over.len().min(MOST_NAMED)].join(", ");
            let rest = match passed_over.len().saturating_sub(MOST_NAMED) {
                0 => String::new(),
                more => format!(", and {more} more"),
            };
            refusals.push(format!("Passed over, as no plan: {named}{rest}."));
        }
        if refusals.is_empty() {
            return;
        }
        match is_error {
            true => _ = self.give_notice(refusals.join("\n"), true, offer),
            false => self.say(refusals.join("\n")),
        }
    }
}

/// Takes the review files that go with `plan` out of `others`: those that are named after it, or after no plan.
fn review_files_of(plan: &Arrival, others: &mut Vec<Arrival>, is_alone: bool) -> Vec<ReviewFile> {
    let Arrival::Plan { input, origin, .. } = plan else { return Vec::new() };
    let in_its_folder = format!("{origin}{}", input.name());
    let is_its_path = |plan: &str| plan == origin || plan == in_its_folder || (is_alone && plan.is_empty());
    let goes_with_it = |other: &mut Arrival| matches!(other, Arrival::ReviewFile { plan, .. } if is_its_path(plan));
    let file = |arrival| if let Arrival::ReviewFile { file, .. } = arrival { Some(*file) } else { None };
    others.extract_if(.., goes_with_it).filter_map(file).collect()
}

fn saved_in(json: &str) -> Arrival {
    match Saved::from_json(json) {
        Ok(saved) => Arrival::Saved(saved.into()),
        Err(error) => Arrival::Refused(error.message),
    }
}

fn as_plan_if_stray(arrival: Arrival) -> Arrival {
    match arrival {
        Arrival::NoPlan { input, origin, .. } => Arrival::Plan { input, origin, is_draft_of_open_plan: false },
        other => other,
    }
}
