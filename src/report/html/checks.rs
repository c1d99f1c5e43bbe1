//! The review itself: the verdict, the issues, the checklist and the lenses.

use maud::{Markup, html};

use super::sheet::{Sheet, message, severity_chip};
use crate::report::fix_prompt;
use crate::review::{Issue, LensVerdict, Review, Verdict};
use crate::text::count;

pub(super) fn verdict(review: &Review) -> Markup {
    let (tone, sign) = match review.validation_result {
        Verdict::Pass if review.doubt().is_some() => ("fair", "?"),
        Verdict::Pass => ("good", "✓"),
        Verdict::PassWithWarnings | Verdict::NeedsRevision => ("fair", "!"),
        Verdict::Fail => ("bad", "✕"),
        Verdict::Unknown => ("neutral", "?"),
    };
    html! {
        div class={ "verdict " (tone) } {
            div.dial style={ "--score:" (review.score) } { p { strong { (review.score) } span { "/100" } } }
            div.verdict-text role="status" {
                p.headline { (review.headline) }
                p {
                    span.badge {
                        span aria-hidden="true" { (sign) " " }
                        (review.given_result.as_deref().unwrap_or(review.validation_result.label()))
                    }
                    " Grade " (review.grade) " · " (review.tally())
                }
                p.facts.checks-made { (review.checks_made()) }
                (super::people::sign_offs(review))
                @for setting in &review.settings_applied { p.setting { "Setting: " (setting) } }
            }
            @if !review.recommendations.is_empty() {
                div.next-steps {
                    p.eyebrow { "Next steps" }
                    ol {
                        @for step in &review.recommendations { li { (step.text) " " span.gain { "+" (step.points) } } }
                    }
                }
            }
        }
    }
}

pub(super) fn write_appendix(sheet: &mut Sheet<'_>, fixes_applied: &[String]) {
    let review = sheet.review;
    sheet.contents.push(("full-review".to_owned(), "Full review".to_owned()));
    sheet.push(html! {
        // Another tool's result comes without its plan, so the review is all that there is to show.
        details #appendix .appendix open[review.imported] {
            summary {
                h2 #full-review { "Full review" }
                " " span.facts { (count(review.issues.len(), "issue")) " · " (count(review.notes.len(), "note")) }
            }
            h3 { "Issues" }
            @if review.issues.is_empty() { p { "No issues were found." } }
            (issue_list(review, 1, &review.issues))
            @if !review.notes.is_empty() { h3 { "Notes" } (issue_list(review, review.issues.len() + 1, &review.notes)) }
            @if !review.ignored.is_empty() {
                h3 { "Ignored and dismissed" }
                ul {
                    @for ignored in &review.ignored {
                        li { (message(&ignored.issue.labelled())) " " span.advice { "Reason: " (ignored.reason) } }
                    }
                }
            }
            (lenses(review))
            (checklist(review))
            h3 { "Fixes applied" }
            @if fixes_applied.is_empty() { p { "None: the plan is shown as it was given." } }
            @else { ul { @for fix in fixes_applied { li { (crate::source::mask_secrets(fix)) } } } }
            @if review.count_open() > 0 {
                h3 { "Prompt for the agent" }
                div.copyable {
                    pre tabindex="0" role="group" aria-label="Prompt for the agent" { (fix_prompt(review)) }
                    span role="status" {}
                }
            }
        }
    });
}

pub(super) fn issue_list(review: &Review, first_number: usize, issues: &[Issue]) -> Markup {
    html! {
        @for (number, issue) in (first_number..).zip(issues) {
            div id={ "issue-" (number) } class={ "issue " (issue.severity.as_str()) } {
                p.issue-head {
                    (severity_chip(issue))
                    @if review.imported { span { (issue.section) } } @else {
                        code { (issue.rule) } span { (issue.place()) }
                        @if let Some(points) = issue.points {
                            span.cost { @if points > 0 { "−" (points) } @else { "not counted" } }
                        }
                    }
                }
                @if let Some(opinion) = &issue.opinion {
                    p.model-label { (opinion.label()) @if let Some(label) = issue.standing.label() { " · " (label) } }
                }
                p.issue-text { (message(&issue.issue)) }
                @if !review.imported {
                    p.excerpt {
                        (issue.excerpt.before) mark class=(issue.severity.as_str()) { (issue.excerpt.text) }
                        (issue.excerpt.after)
                    }
                }
                p.advice { (message(&issue.suggestion)) }
                @for seconding in issue.secondings() { p.advice { (message(&seconding)) } }
            }
        }
    }
}

pub(super) fn checklist(review: &Review) -> Markup {
    html! {
        h3 { "Checklist" }
        ul.checklist {
            @for (title, held) in review.checklist() {
                @let (class, sign, state) = match held {
                    None => ("neutral", "–", "not applicable"),
                    Some(true) => ("good", "✓", "passed"),
                    Some(false) => ("bad", "✕", "failed"),
                };
                li class=(class) {
                    span.sign aria-hidden="true" { (sign) }
                    span { (title) " " span.state { (state) } }
                }
            }
        }
    }
}

pub(super) fn lenses(review: &Review) -> Markup {
    let list = |title: &str, lines: &[String]| {
        html! {
            @if !lines.is_empty() { p.eyebrow { (title) } ul { @for line in lines { li { (message(line)) } } } }
        }
    };
    html! {
        @if !review.lenses.is_empty() {
            h3 { "Lenses" }
            p.advice { "Each lens gathers the rules, and any model's concerns, from one point of view." }
            div.cards {
                @for card in &review.lenses {
                    @let tone = match card.verdict {
                        LensVerdict::Clear => "good",
                        LensVerdict::Remarks | LensVerdict::Revise => "fair",
                        LensVerdict::Blocked => "bad",
                        LensVerdict::NotAssessed => "neutral",
                    };
                    article class={ "card " (tone) } {
                        header { h4 { (card.lens.title()) } span.badge { (card.verdict.label()) } }
                        @if card.verdict == LensVerdict::NotAssessed {
                            p.advice { "This plan gave these rules nothing to look at." }
                        }
                        (list("Concerns", &card.concerns))
                        (list("Missing", &card.missing))
                        @if !card.passed.is_empty() {
                            details {
                                summary { (count(card.passed.len(), "check")) " passed" }
                                ul { @for title in &card.passed { li { (title) } } }
                            }
                        }
                    }
                }
            }
        }
    }
}
