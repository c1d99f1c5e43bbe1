//! Second opinions: gives the request, takes the replies in, and lets the user take one out again.

use std::sync::Arc;

use planproof::opinion::providers::{Provider, Response};
use planproof::opinion::{self, Answer};
use planproof::{Input, Review};

use super::Workbench;
use crate::engine::{Job, Request};
use crate::notice::Offer;
use crate::open_plan::OpenPlan;
use crate::screen::{Dialog, Tab};

const NEXT_STEP: &str = "Paste it into a new chat with any model, and then paste the reply on this page.";

/// The request for a second opinion, and the draft that it is about.
#[derive(Debug, Clone)]
pub struct OpinionRequest {
    pub text: String,
    draft: Arc<Input>,
    opening: u32,
}

impl Workbench {
    pub async fn opinion_request(&self) -> Result<OpinionRequest, String> {
        let (request, opening) = (self.request(Job::Review), self.opening());
        let draft = Arc::clone(&request.input);
        let agreed = self.plan(|plan| plan.shared_files.clone());
        if !agreed.is_empty() {
            let text = self.ask(self.request(Job::RequestWithFiles(agreed))).await?;
            return Ok(OpinionRequest { text, draft, opening });
        }
        // Safari lets a page copy only straight after a click, so the worker is asked only if it must be.
        let review = match self.plan(|plan| plan.current_review().cloned()) {
            Some(review) => review,
            None => Arc::new(self.ask::<Review>(request).await?),
        };
        let text = opinion::request(&draft, &review).map_err(|error| error.message)?;
        Ok(OpinionRequest { text, draft, opening })
    }

    pub fn copy_opinion_request(&self) {
        self.spawn(async |bench| {
            let request = match bench.opinion_request().await {
                Ok(request) => request,
                Err(reason) => return bench.complain(reason),
            };
            let is_copied = bench.host.copy(&request.text).await;
            if bench.opening() != request.opening {
                return;
            }
            bench.update_plan(|plan| {
                plan.awaits_answer = true;
                plan.tab = Tab::Review;
            });
            if !is_copied {
                let title = "Request for a second opinion";
                bench.show_dialog(Dialog::Copy { title, explanation: NEXT_STEP, text: request.text });
            }
        });
    }

    pub fn stop_awaiting_answer(&self) {
        self.update_plan(|plan| plan.awaits_answer = false);
    }

    /// Takes text that was given as a model's reply, whatever it looks like.
    pub fn paste_reply(&self, reply: String) {
        self.queue_for_plan(async |bench| {
            if let Err(reason) = bench.take_reply(reply).await {
                bench.complain(reason);
            }
        });
    }

    /// It has to be called from the queue, so that the plan stays open meanwhile.
    pub(super) async fn take_reply(&self, reply: String) -> Result<(), String> {
        self.restore_cleared_text().await;
        if self.plan(OpenPlan::is_blank) {
            return Err("That belongs to a second opinion. Open its plan, and then paste the reply again.".to_owned());
        }
        let answer = self.ask(self.request(Job::ReadAnswer { reply, asked: None })).await?;
        self.add_answer(answer).await;
        Ok(())
    }

    /// Takes what `provider` sent back for `request`. The error says why it is no opinion.
    pub async fn take_response(
        &self,
        request: &OpinionRequest,
        provider: Provider,
        model: &str,
        response: &Response,
    ) -> Result<(), String> {
        let reply = provider.reply(response, &request.text).map_err(|failure| failure.message)?;
        let job = Job::ReadAnswer { reply, asked: Some(provider.name_of(model)) };
        let answer = self.ask(Request { input: Arc::clone(&request.draft), ..self.request(job) }).await?;
        if self.opening() != request.opening {
            return Err("This answer is about the plan that was open before.".to_owned());
        }
        self.close_dialog();
        self.add_answer(answer).await;
        Ok(())
    }

    async fn add_answer(&self, answer: Answer) {
        let mut is_new = false;
        self.edit(|plan| {
            plan.change_answers(|draft| is_new = draft.add_answer(answer));
            (plan.awaits_answer, plan.tab, plan.issue_list) = (false, Tab::Review, Default::default());
        });
        if !is_new {
            return self.say("This plan has that answer already.");
        }
        let opening = self.opening();
        self.review().await;
        let summary = self.plan(|plan| Some(plan.current_review()?.answers.last()?.sentence()));
        if self.opening() == opening
            && let Some(summary) = summary
        {
            self.say(format!("The second opinion is added. {summary}."));
        }
    }

    /// `index` is its place in the review's `answers`.
    pub fn remove_answer(&self, index: usize) {
        let is_as_shown =
            |plan: &OpenPlan| plan.review().is_some_and(|review| review.answers.len() == plan.draft.answers.len());
        let Some(answer) =
            self.plan(|plan| if is_as_shown(plan) { plan.draft.answers.get(index).cloned() } else { None })
        else {
            return;
        };
        self.edit(|plan| plan.change_answers(|draft| _ = draft.answers.remove(index)));
        self.offer("That second opinion is removed.", Offer::RestoreAnswer(index, answer));
    }

    pub(super) fn restore_answer(&self, index: usize, answer: Answer) {
        self.edit(|plan| plan.change_answers(|draft| draft.answers.insert(index.min(draft.answers.len()), answer)));
    }
}
