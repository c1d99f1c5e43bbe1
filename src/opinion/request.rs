//! The request for a second opinion: one text that any model can answer without knowing anything else.

use super::excerpts::{self, project_files};
use super::material::{LONGEST_PLAN, Request};
use super::plan_id::PlanId;
use crate::analysis::Analysis;
use crate::error::{Error, ErrorKind};
use crate::input::Input;
use crate::own_output::REQUEST_START;
use crate::review::{Origin, Review};
use crate::rules::Severity;
use crate::source::Attachment;
use crate::text::{length, shorten};

/// The request for `input`, whose review is `review`. Secrets are masked. A plan is never cut: a long one is refused.
pub fn request(input: &Input, review: &Review) -> Result<String, Error> {
    write_request(input, review, &[])
}

/// The same, with excerpts of the project's files. Of `agreed`, the paths that the user has seen and agreed to, only
/// those that [`project_files`] offers are read.
pub fn request_with_files(analysis: &Analysis, agreed: &[String]) -> Result<String, Error> {
    let mut excerpts = Vec::new();
    if let Some(project) = analysis.input().project.as_ref().filter(|_| !agreed.is_empty()) {
        let paths = project_files(analysis.reading()).into_iter().filter(|path| agreed.contains(path));
        excerpts.extend(paths.map(|path| excerpts::of(&path, project, analysis.reading())));
    }
    write_request(analysis.input(), analysis.review(), &excerpts)
}

fn write_request(input: &Input, review: &Review, excerpts: &[Vec<String>]) -> Result<String, Error> {
    if review.imported {
        return Err(Error::not_a_plan("A second opinion needs the plan itself, and this is the result of a review."));
    }
    let source = input.source()?;
    let id = PlanId::new(&source, &review.plan.name);
    let opening = format!("{REQUEST_START} The plan's id is {id}.\n\n{}", include_str!("request.md"));
    let mut request = Request::new(opening, &id.text, &source)?;
    if let Some(ticket) = source.attachment(Attachment::Ticket) {
        if ticket.span.range().len() > LONGEST_PLAN {
            return Err(Error::new(ErrorKind::Limit, "The ticket is over the limit of 500 KB for a second opinion."));
        }
        request.add(
            "The ticket that asked for this plan. Raise each thing that it requires and no task delivers. Quote only \
             the plan.",
            &source.text[ticket.span.range()].lines().map(|line| format!("| {line}")).collect::<Vec<_>>(),
        );
    }
    for excerpt in excerpts {
        request.add(
            "A file of the project, as it is before the work. Hold the plan against it, and against any rules in it \
             on how the project is built. Quote only the plan.",
            excerpt,
        );
    }
    let looked_up: Vec<String> = review.looked_up.iter().map(ToString::to_string).collect();
    request.add("Automatic rules have checked the plan against the project's code.", &looked_up);
    request.add_findings(&review.issues);
    request.add(
        "These concerns were raised earlier, each under its id. Put the id of each one that this draft deals with in \
         `settled`. Raise again each one that still stands, quoting this draft.",
        &earlier_concerns(review),
    );
    request.add(
        "The plan's owner has dismissed these concerns. Do not raise one again unless the reason is plainly wrong.",
        &dismissed_concerns(review),
    );
    Ok(request.finish())
}

/// Those about earlier drafts. What another model says of this very text is left out, so that each answer is its own.
fn earlier_concerns(review: &Review) -> Vec<String> {
    let mut lines = Vec::new();
    for issue in review.issues.iter().chain(&review.notes) {
        if let Some(opinion) = issue.opinion.as_ref().filter(|opinion| opinion.out_of_date) {
            let severity = match issue.severity {
                Severity::Critical => "blocker",
                Severity::Major => "major",
                _ => "minor",
            };
            let (id, quote, place) = (&opinion.id, &opinion.quote, issue.place());
            lines.push(format!("- {id} ({severity}), on “{quote}”, which still stands at {place}: {}", issue.issue));
        }
    }
    for gone in review.addressed.iter().filter(|gone| !gone.settled && gone.dismissed.is_none()) {
        lines.push(format!("- {} ({}), on “{}”, which is gone: {}", gone.id, gone.severity, gone.quote, gone.concern));
    }
    lines
}

fn dismissed_concerns(review: &Review) -> Vec<String> {
    let line = |concern: &str, reason: &str| format!("- {concern} Reason: {}", shorten(reason, length::CONCERN));
    let standing = review.ignored.iter().filter(|ignored| ignored.issue.origin == Origin::Opinion);
    let gone = review.addressed.iter().filter_map(|gone| Some(line(&gone.concern, gone.dismissed.as_ref()?)));
    standing.map(|ignored| line(&ignored.issue.issue, &ignored.reason)).chain(gone).collect()
}
