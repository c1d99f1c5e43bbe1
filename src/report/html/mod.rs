//! The one HTML renderer. Its fragments serve both the report and the page.
//!
//! Plan text reaches the output only through `maud`, which escapes it. The only outside URLs are links that pass
//! [`prose::safe_url`].

mod brief;
mod checks;
mod data;
mod embed;
mod evidence;
mod graph;
mod layout;
mod opinions;
mod panel;
mod people;
mod prose;
mod sheet;
mod test_plan;
mod text_changes;
mod trace;
mod verification;

use std::str::FromStr;

use base64::Engine;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

pub use self::embed::{View, badge, embed_style, embedded, static_fragment};
pub use self::evidence::{evidence_fragment, work_fragment};
pub use self::people::{comment_fragment, other_comments_fragment, sign_offs_fragment};
use self::sheet::{Setting, Sheet};
pub use self::test_plan::test_task_fragment;
pub use self::verification::verification_fragment;
use super::CAVEAT;
use super::saved::{ELEMENT_ID, Saved};
use crate::analysis::Analysis;
use crate::brief::Brief;
use crate::error::Error;
use crate::evidence::{Evidence, Trace};
use crate::input::Input;
use crate::plan::formats::Document;
use crate::review::Review;
use crate::rules::Context;
use crate::settings::Settings;
use crate::timestamp::Timestamp;
use crate::verify::Verification;

static SHARED_STYLE: &str = concat!(
    include_str!("../../../style/tokens.css"),
    include_str!("../../../style/plan.css"),
    include_str!("../../../style/review.css"),
    include_str!("../../../style/brief.css")
);
const REPORT_STYLE: &str = include_str!("../../../style/report.css");
const SCRIPT: &str = include_str!("script.generated.js");

/// The look of a report. On a dark screen, each takes the colours of `Developer`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Theme {
    #[default]
    Default,
    Developer,
    Document,
    Minimal,
}

impl Theme {
    pub const ALL: &[Self] = &[Self::Default, Self::Developer, Self::Document, Self::Minimal];

    pub fn id(self) -> &'static str {
        match self {
            Self::Default => "default",
            Self::Developer => "developer",
            Self::Document => "document",
            Self::Minimal => "minimal",
        }
    }
}

impl FromStr for Theme {
    type Err = Error;

    fn from_str(id: &str) -> Result<Self, Error> {
        let unknown = || {
            Error::invalid(format!(
                "There is no theme {}. The themes are default, developer, document and minimal.",
                crate::text::quote(id)
            ))
        };
        Self::ALL.iter().copied().find(|theme| theme.id() == id).ok_or_else(unknown)
    }
}

#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct HtmlOptions {
    pub time: Timestamp,
    pub theme: Theme,
    /// The fixes that were applied to the plan before this review.
    pub fixes_applied: Vec<String>,
    tests: Option<Part>,
    evidence: Option<EvidencePart>,
}

#[derive(Debug, Clone)]
struct EvidencePart {
    html: String,
    /// How the work stands, for the top of the report.
    summary: String,
    style: &'static str,
    json: String,
}

/// A part that only some builds have. As a pointer, its code stays out of those that never ask for it.
#[derive(Debug, Clone, Copy)]
struct Part {
    render: fn(&Analysis) -> Option<Markup>,
    style: &'static str,
}

impl HtmlOptions {
    pub fn new(time: Timestamp, theme: Theme) -> Self {
        Self { time, theme, ..Self::default() }
    }

    /// Adds the evidence for this plan, if there is any.
    pub fn with_evidence(self, evidence: &Evidence, input: &Input, settings: &Settings) -> Result<Self, Error> {
        if evidence.work.is_some() {
            return Ok(self.with_evidence_for(evidence, &Analysis::new(input.clone(), settings.clone())?));
        }
        let trace = if evidence.runs.is_empty() { None } else { Some(evidence.trace(input, settings)?) };
        Ok(self.with_traced(evidence, trace.as_ref(), None))
    }

    /// Like [`HtmlOptions::with_evidence`], for a plan that has been analysed.
    pub fn with_evidence_for(self, evidence: &Evidence, analysis: &Analysis) -> Self {
        let trace = if evidence.runs.is_empty() { None } else { Some(evidence.trace_of(analysis)) };
        self.with_traced(evidence, trace.as_ref(), evidence.verification(analysis).as_ref())
    }

    fn with_traced(self, evidence: &Evidence, trace: Option<&Trace>, found: Option<&Verification>) -> Self {
        let part = || EvidencePart {
            html: work_fragment(evidence, trace, found, false),
            summary: evidence::summary(evidence, trace, found).into_string(),
            style: include_str!("../../../style/evidence.css"),
            json: serde_json::to_string(evidence).unwrap_or_default(),
        };
        Self { evidence: (!evidence.is_empty()).then(part), ..self }
    }

    /// Adds the test plan, where the plan has scenarios.
    pub fn with_tests(self) -> Self {
        Self {
            tests: Some(Part { render: test_plan::render, style: include_str!("../../../style/tests.css") }),
            ..self
        }
    }
}

/// The report: one file that makes no request, and reads fully without script.
pub fn html(input: &Input, settings: &Settings, options: &HtmlOptions) -> Result<String, Error> {
    Ok(Analysis::new(input.clone(), settings.clone())?.html(options))
}

pub fn plan_fragment(input: &Input, settings: &Settings) -> Result<String, Error> {
    Ok(Analysis::new(input.clone(), settings.clone())?.plan_fragment(""))
}

impl Analysis {
    /// The report: one file that makes no request, and reads fully without script.
    pub fn html(&self, options: &HtmlOptions) -> String {
        let (mut sheet, cx) = (Sheet::new(self.review(), Setting::Report), self.context());
        write_brief(&mut sheet, self, &cx);
        if let Some(evidence) = &options.evidence {
            sheet.heading(2, "Evidence");
            sheet.html.push_str(&evidence.html);
        }
        write_plan(&mut sheet, self);
        write_graph(&mut sheet, &cx);
        if !self.review().comments.is_empty() {
            sheet.heading(2, "Comments");
            sheet.push(people::comments(self.review()));
        }
        if !self.review().answers.is_empty() {
            sheet.heading(2, "Second opinion");
            sheet.push(html! { (opinions::answers(self.review())) (opinions::loose_concerns(self.review())) });
        }
        panel::write(&mut sheet, self.reading());
        if let Some(tests) = options.tests.and_then(|part| (part.render)(self)) {
            sheet.heading(2, "What to test");
            sheet.push(tests);
        }
        checks::write_appendix(&mut sheet, &options.fixes_applied);
        let saved = Saved::of(self, &options.fixes_applied, options.evidence.as_ref().map(|part| part.json.clone()));
        page(self.review(), sheet.html, &sheet.contents, &saved, options).into_string()
    }

    /// The plan as the report shows it, for a host page that has the same style sheets. Headings start at `h2`.
    ///
    /// Its words say where they stand in the text, and its comments have their buttons for someone called `reader`.
    #[doc(hidden)]
    pub fn plan_fragment(&self, reader: &str) -> String {
        let setting = Setting::Page { source: self.reading().source(), reader };
        let (mut sheet, cx) = (Sheet::new(self.review(), setting), self.context());
        write_brief(&mut sheet, self, &cx);
        sheet.html.push_str(&other_comments_fragment(self.review(), reader));
        write_graph(&mut sheet, &cx);
        panel::write(&mut sheet, self.reading());
        write_plan(&mut sheet, self);
        sheet.html
    }
}

/// The lens cards and the checklist. Headings start at `h3`.
pub fn checks_fragment(review: &Review) -> String {
    html! { (checks::lenses(review)) (checks::checklist(review)) }.into_string()
}

/// The concerns that are dismissed, or have no place in this draft. Headings are `h3`.
pub fn loose_concerns_fragment(review: &Review) -> String {
    html! { (opinions::dismissed_concerns(review)) (opinions::loose_concerns(review)) }.into_string()
}

/// A message or a rule's text, with what stands between backticks as code.
pub fn message_fragment(message: &str) -> String {
    sheet::message(message).into_string()
}

fn write_plan(sheet: &mut Sheet<'_>, analysis: &Analysis) {
    let reading = analysis.reading();
    match reading.document() {
        _ if analysis.review().imported => {}
        Document::Tree(tree, companions) => {
            data::write(sheet, tree, reading.plan());
            prose::write_files(sheet, reading, companions);
        }
        Document::Markdown(outlines) => prose::write_files(sheet, reading, outlines),
    }
}

/// It has to come before the plan, which then gets the targets of its links.
fn write_brief(sheet: &mut Sheet<'_>, analysis: &Analysis, cx: &Context<'_>) {
    if analysis.review().imported {
        return;
    }
    let brief = Brief::new(cx, analysis.reading().document());
    sheet.heading(2, "In brief");
    sheet.push(brief::render(&brief, analysis.review(), matches!(sheet.setting, Setting::Page { .. })));
    sheet.link_to(brief.places());
}

fn write_graph(sheet: &mut Sheet<'_>, cx: &Context<'_>) {
    if !cx.plan.tasks.is_empty() {
        sheet.heading(2, "Order of work");
        sheet.push(graph::render(cx, &sheet.review.plan));
    }
}

fn page(review: &Review, main: String, contents: &[(String, String)], saved: &Saved, options: &HtmlOptions) -> Markup {
    let script_hash = base64::engine::general_purpose::STANDARD.encode(Sha256::digest(SCRIPT));
    let policy = format!(
        "default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{script_hash}'; base-uri 'none'; \
         form-action 'none'"
    );
    let source = saved.input.name().rsplit(['/', '\\']).next().filter(|name| !name.is_empty()).unwrap_or("pasted text");
    let digest = saved
        .input
        .files
        .iter()
        .fold(Sha256::new(), |digest, file| digest.chain_update(file.to_unicode_bytes()))
        .finalize();
    let hash: String = digest.iter().take(8).map(|byte| format!("{byte:02x}")).collect();
    let styles = [
        Some(SHARED_STYLE),
        Some(REPORT_STYLE),
        options.tests.map(|part| part.style),
        options.evidence.as_ref().map(|part| part.style),
    ];
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(policy);
                meta name="generator" content={ "Planproof " (crate::VERSION) };
                title { (review.plan.name) " – plan review" }
                style { @for style in styles.into_iter().flatten() { (PreEscaped(style)) } }
            }
            body class={ "report theme-" (options.theme.id()) } {
                header.masthead {
                    p.eyebrow { "Plan review" @if saved.redacted { " · secrets masked" } }
                    h1 { (review.plan.name) }
                    p.facts {
                        @if review.imported { "Another tool's validation result, shown as given" }
                        @else { (review.plan.format) " · " (review.plan.counts().join(" · ")) }
                        " · " (source) " · " time datetime=(options.time.iso()) { (options.time.iso()) }
                    }
                    @if let Some(evidence) = &options.evidence { (PreEscaped(&evidence.summary)) }
                    (checks::verdict(review))
                }
                div.columns {
                    aside { nav aria-label="Table of contents" { ol {
                        @for (id, title) in contents { li { a href={ "#" (id) } { (title) } } }
                    } } }
                    main #main-content .plan { ({ PreEscaped(main) }) }
                }
                footer {
                    p { (CAVEAT) }
                    p {
                        "Planproof " (crate::VERSION) " · " (options.time.iso()) " · " (source) " · SHA-256 " code {
                            (hash)
                        }
                    }
                    p { "This report holds the whole plan, which may be confidential. Share it with care." }
                }
                template id=(ELEMENT_ID) { (saved.to_json()) }
                script { (PreEscaped(SCRIPT)) }
            }
        }
    }
}
