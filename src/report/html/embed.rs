//! A review inside someone else's page: the inside of `<plan-review>`, a static fragment, and a badge.

use std::str::FromStr;

use maud::{Markup, PreEscaped, html};

use super::sheet::{Setting, Sheet};
use super::{SHARED_STYLE, Theme, checks, opinions, panel, write_graph, write_plan};
use crate::analysis::Analysis;
use crate::check::Check;
use crate::error::Error;
use crate::input::Input;
use crate::report::CAVEAT;
use crate::review::{Review, Verdict};
use crate::settings::Settings;
use crate::text::{count, quote};

/// How much of a review a host page shows.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum View {
    Badge,
    /// The verdict and the next steps.
    #[default]
    Summary,
    /// Every issue too, with the checks and the plan folded below.
    Full,
}

impl FromStr for View {
    type Err = Error;

    fn from_str(id: &str) -> Result<Self, Error> {
        match id {
            "badge" => Ok(Self::Badge),
            "summary" => Ok(Self::Summary),
            "full" => Ok(Self::Full),
            _ => Err(Error::invalid(format!("There is no view {}. The views are badge, summary and full.", quote(id)))),
        }
    }
}

/// The style sheet for a shadow root that holds an embedded review in a `div` of class `embed`.
pub fn embed_style() -> String {
    [SHARED_STYLE, include_str!("../../../style/embed.css")].concat()
}

/// A review, and its HTML for a shadow root.
pub fn embedded(input: &Input, settings: &Settings, view: View) -> Result<(Review, String), Error> {
    let analysis = Analysis::new(input.clone(), settings.clone())?;
    let html = analysis.embedded(view);
    Ok((analysis.into_review(), html))
}

/// HTML that needs no script and brings its own shadow root. It can be included in a Markdown page as it is.
pub fn static_fragment(input: &Input, settings: &Settings, view: View, theme: Theme) -> Result<String, Error> {
    Ok(Analysis::new(input.clone(), settings.clone())?.static_fragment(view, theme))
}

impl Analysis {
    /// The review as HTML for a shadow root.
    #[doc(hidden)]
    pub fn embedded(&self, view: View) -> String {
        render(self, view).into_string()
    }

    /// HTML that needs no script and brings its own shadow root. It can be included in a Markdown page as it is.
    pub fn static_fragment(&self, view: View, theme: Theme) -> String {
        in_shadow_root(self.review(), &self.embedded(view), theme)
    }
}

fn in_shadow_root(review: &Review, inside: &str, theme: Theme) -> String {
    // A blank line would end the HTML in Markdown, and site generators act on `{{` and `{%`.
    let inside = inside.replace('\n', "&#10;").replace('\r', "").replace('{', "&#123;");
    let style = embed_style().replace('\n', " ");
    let fragment = html! {
        div.planproof {
            template shadowrootmode="open" {
                style { (PreEscaped(style)) }
                div class={ "embed theme-" (theme.id()) } { (PreEscaped(inside)) }
            }
            // Shown only where the shadow root is stripped or not understood.
            "Plan review: " (review.score) "/100. " (review.headline) ". " (review.checks_made())
        }
    };
    fragment.into_string() + "\n"
}

fn render(analysis: &Analysis, view: View) -> Markup {
    let review = analysis.review();
    if view == View::Badge {
        return PreEscaped(badge(review));
    }
    let plan = || {
        let mut sheet = Sheet::new(review, Setting::Embed);
        write_graph(&mut sheet, &analysis.context());
        panel::write(&mut sheet, analysis.reading());
        write_plan(&mut sheet, analysis);
        PreEscaped(sheet.html)
    };
    html! {
        p.eyebrow { "Plan review" }
        p.subject { strong { (review.plan.name) } " " span.facts { (review.plan.counts().join(" · ")) } }
        (checks::verdict(review))
        @if view == View::Full {
            div.findings { (checks::issue_list(review, 1, &review.issues)) }
            @if !review.notes.is_empty() {
                details {
                    summary { (count(review.notes.len(), "note")) }
                    (checks::issue_list(review, review.issues.len() + 1, &review.notes))
                }
            }
            @if !review.answers.is_empty() {
                details { summary { "Second opinion" } (opinions::answers(review)) (opinions::loose_concerns(review)) }
            }
            details { summary { "Lenses and checklist" } (checks::lenses(review)) (checks::checklist(review)) }
            @if !review.imported { details { summary { "The plan" } div.plan { (plan()) } } }
        }
        p.facts.caveat { (CAVEAT) }
    }
}

/// The score, the result and the checks that were made, as an SVG image. It holds none of the plan's text.
pub fn badge(review: &Review) -> String {
    let (state, colour) = match review.validation_result {
        _ if review.approved && review.doubt().is_some() => ("unsure", "#965200"),
        _ if review.approved && (review.checks.has_a_reader() || review.imported) => ("approved", "#136c36"),
        _ if review.approved => ("passes", "#136c36"),
        _ if review.count(crate::rules::Severity::Critical) > 0 => ("blocked", "#b3221c"),
        Verdict::Fail => ("fail", "#b3221c"),
        _ => ("not ready", "#965200"),
    };
    let made: Vec<&str> = review.checks.those(|state| state.done).into_iter().map(Check::id).collect();
    let checks = match made[..] {
        [] => "as given".to_owned(),
        [only] => format!("{only} only"),
        _ => made.join(", "),
    };
    let result = format!("{}/100 {state} ({checks})", review.score);
    // `textLength` makes the text fit these widths in any font.
    let (left, right) = (40, result.len() * 13 / 2 + 14);
    let label = format!("Plan review: {result}");
    let badge = html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(left + right) height="20" role="img" aria-label=(label) {
            title { (label) }
            rect width=(left + right) height="20" rx="3" fill=(colour) {}
            path d={ "M3 0H" (left) "V20H3a3 3 0 0 1-3-3V3a3 3 0 0 1 3-3" } fill="#444c56" {}
            g fill="#fff" font-family="Verdana,DejaVu Sans,sans-serif" font-size="11" {
                text x="8" y="14" textLength=(left - 16) { "plan" }
                text x=(left + 7) y="14" textLength=(right - 14) { (result) }
            }
        }
    };
    badge.into_string()
}
