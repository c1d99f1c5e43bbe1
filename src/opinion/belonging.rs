//! Decides which text a reply is about: this draft, an earlier one, or another plan.

use std::cell::LazyCell;

use super::plan_id::PlanId;
use super::reply::{self, Reply};
use crate::anchor::{Anchor, Draft};
use crate::answer::{Answer, Concern, Found, text_id};
use crate::error::Error;
use crate::limits::MAX_CONCERNS;
use crate::reading::{Content, Reading};
use crate::review::concerns::Placer;
use crate::source::mask_repeats;

/// Reads a model's reply about `plan`: bare JSON, a chat message with it, or JSON with the usual damage.
///
/// A reply that holds no whole answer is an error, and so is an answer about another plan. One that does not say which
/// draft it is about is taken to be about this one.
pub fn read_answer(text: &str, plan: &Reading) -> Result<Answer, Error> {
    let Reply { plan_id, mut answer } = read_for(text, plan)?;
    let own = PlanId::new(plan.source(), plan.plan().name.as_deref().unwrap_or("plan"));
    let placer = Placer::new(plan.source());
    let total = answer.concerns.len();
    let placed = count_placed(&answer.concerns, &placer);
    let refusal = || {
        let sign = match total {
            0 => "it repeats the id of another request".to_owned(),
            _ => format!("this one has only {placed} of the {total} passages that it quotes"),
        };
        Error::invalid(format!(
            "This answer is about another plan, or a draft that has changed much: {sign}. Ask again with this plan's \
             request."
        ))
    };

    match plan_id {
        Some(named) if named.text == own.text => tie(&mut answer, own.text, plan, &placer),
        Some(named) => {
            let has_same_title = named.title.is_some() && named.title == own.title;
            // Plans from one template share some passages, so a few right quotations among many prove nothing.
            let quotes_mostly_this_plan = placed * 2 > total;
            if !has_same_title && !quotes_mostly_this_plan {
                return Err(refusal());
            }
            answer.about = named.text;
        }
        None if total > 1 && placed * 3 < total => return Err(refusal()),
        // Wrong quotations may be a model's mistakes, but then too little shows that it read this plan.
        None if placed * 2 < total => tie(&mut answer, String::new(), plan, &placer),
        None => {
            // Otherwise an old answer, given again, would pass for one about each new draft.
            let is_the_same =
                |known: &&Answer| total > 0 && Answer { about: known.about.clone(), ..answer.clone() }.repeats(known);
            if let Some(known) = plan.input().answers.iter().find(is_the_same) {
                return Ok(known.clone());
            }
            tie(&mut answer, own.text, plan, &placer);
        }
    }
    Ok(answer)
}

/// Like [`read_answer`], for a host that has itself sent the request for this very text to `model`.
pub fn read_asked(text: &str, plan: &Reading, model: &str) -> Result<Answer, Error> {
    let Reply { mut answer, .. } = read_for(text, plan)?;
    model.clone_into(&mut answer.model);
    tied_to(plan, answer)
}

/// `answer`, which is known to be about this very text.
fn tied_to(plan: &Reading, mut answer: Answer) -> Result<Answer, Error> {
    let placer = Placer::new(plan.source());
    if answer.concerns.len() > 1 && count_placed(&answer.concerns, &placer) == 0 {
        return Err(Error::invalid("The answer quotes nothing that is in this plan, so it is no opinion on it."));
    }
    tie(&mut answer, text_id(plan.source()), plan, &placer);
    Ok(answer)
}

/// Reads the reply to a request that gave `id`, and was about more than the plan.
pub(crate) fn read_about(text: &str, plan: &Reading, id: &str) -> Result<Answer, Error> {
    let Reply { plan_id, answer } = read_for(text, plan)?;
    if plan_id.is_some_and(|named| named.text != id) {
        return Err(Error::invalid(
            "This answer repeats the id of another request: the plan or the change is not the same. Ask again.",
        ));
    }
    tied_to(plan, answer)
}

/// Names the exact text of `plan`, for a host that keeps answers.
pub fn draft_id(plan: &Reading) -> String {
    text_id(plan.source())
}

fn read_for(text: &str, plan: &Reading) -> Result<Reply, Error> {
    if plan.content() != Content::Plan {
        return Err(Error::not_a_plan("A second opinion needs the plan itself, and this is the result of a review."));
    }
    // A model that can read the repository may have seen the plan with its secrets.
    let mut text = text.to_owned();
    for file in &plan.input().files {
        mask_repeats(&mut text, &file.text);
    }
    let reply = reply::read(&text)?;
    let answers = plan.input().answers.iter().chain([&reply.answer]);
    if answers.map(|answer| answer.concerns.len()).sum::<usize>() > MAX_CONCERNS {
        return Err(Error::too_many_concerns());
    }
    Ok(reply)
}

fn count_placed(concerns: &[Concern], placer: &Placer<'_>) -> usize {
    concerns.iter().filter(|concern| placer.record(concern) != Found::Nowhere).count()
}

fn tie(answer: &mut Answer, about: String, plan: &Reading, placer: &Placer<'_>) {
    answer.about = about;
    let draft = LazyCell::new(|| Draft::new(plan.source(), plan.plan()));
    for concern in &mut answer.concerns {
        concern.found = placer.record(concern);
        concern.anchor = placer.find(concern).and_then(|span| Anchor::new(&draft, span));
    }
}
