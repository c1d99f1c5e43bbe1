//! Reads what the ticket that asked for a plan requires of it.

use super::read_prose;
use crate::error::Error;
use crate::plan::{Plan, Role};
use crate::source::{Attachment, Source, Span, Text};
use crate::syntax::{Flaw, FlawKind, markdown};
use crate::text::{is_english, sentences, word_count};

const FEWEST_WORDS: usize = 3;

pub(super) fn add_criteria<'a>(plan: &mut Plan<'a>, source: &'a Source) -> Result<(), Error> {
    let Some(file) = source.attachment(Attachment::Ticket) else { return Ok(()) };
    let outline = markdown::parse(&source.text, file.span)?;
    let ticket = read_prose(&outline)?;

    let of_role = |role: Role| -> Vec<Span> {
        let passages = ticket.passages.iter().filter(|passage| passage.role == role && !passage.is_code);
        let texts =
            passages.flat_map(|passage| sentences(&passage.text).into_iter().map(|range| passage.text.slice(range)));
        texts.filter(|text| word_count(text) >= FEWEST_WORDS && !text.ends_with(':')).map(Text::span).collect()
    };
    // A ticket with no heading for its criteria often has them as boxes to tick.
    // One that starts with "I" is a template's, such as "I have searched the issues".
    let boxes = outline.blocks.iter().filter(|block| block.checkbox().is_some() && !block.text.starts_with("I "));
    let boxes = boxes.map(|block| block.text.span()).collect();
    let mut criteria = of_role(Role::Criterion);
    let code = ticket.passages.iter().filter(|passage| passage.is_code);
    criteria.extend(code.flat_map(|passage| outcomes_in_gherkin(passage.text)));
    let found = [criteria, of_role(Role::Requirement), boxes].into_iter().find(|spans| !spans.is_empty());
    plan.ticket_criteria = found.into_iter().flatten().map(|span| Text::verbatim(&source.text, span)).collect();
    plan.ticket_criteria.retain(|criterion| is_english(criterion) && !criterion.starts_with("~~"));
    if plan.ticket_criteria.is_empty() {
        let message =
            "No criteria in English were found in the ticket, so the rules could not hold the plan against it.";
        let advice = "List them there under \"Acceptance criteria\", or get a second opinion, which reads all of it.";
        plan.flaws.push(Flaw::new(FlawKind::SpecNotGiven, plan.head, message, advice));
    }
    Ok(())
}

fn outcomes_in_gherkin(code: Text<'_>) -> impl Iterator<Item = Span> {
    code.as_str().lines().filter_map(move |line| Some(code.part(line.trim().strip_prefix("Then ")?).span()))
}
