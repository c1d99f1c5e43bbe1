//! The written panel reviews that a plan carries, kept apart from Planproof's own result.

use maud::{Markup, html};

use super::prose::write_part;
use super::sheet::Sheet;
use crate::plan::panel::{Conflict, Content, Decision, Panel, Reviewer};
use crate::reading::Reading;
use crate::report::panel::with_panels;
use crate::source::Span;
use crate::text::without_markup;

/// Writes the newest review in full, and each older one folded.
pub(super) fn write(sheet: &mut Sheet<'_>, reading: &Reading) {
    with_panels(reading, |panels| write_all(sheet, &reading.source().text, panels));
}

fn write_all(sheet: &mut Sheet<'_>, source: &str, panels: &[Panel<'_>]) {
    let Some((newest, older)) = panels.split_last() else { return };

    let mut writer = Writer { sheet, source };
    writer.sheet.tags(r#"<section class="panel">"#);
    writer.sheet.heading(2, &without_markup(&newest.heading));
    writer
        .sheet
        .push(html! { p.advice { "This written review came with the plan. It has no bearing on Planproof's score." } });
    writer.panel(newest);
    for panel in older.iter().rev() {
        writer.sheet.tags(r#"<details class="older">"#);
        writer.sheet.push(html! {
            summary { "Older: " (without_markup(&panel.heading)) " " (panel.decision.map(badge).unwrap_or_default()) }
        });
        writer.panel(panel);
        writer.sheet.tags("</details>");
    }
    writer.sheet.tags("</section>");
}

fn badge(decision: Decision) -> Markup {
    let tone = match decision {
        Decision::Approve => "good",
        Decision::ApproveWithRevisions => "fair",
        Decision::Reject => "bad",
    };
    html! { span class={ "badge " (tone) } { (decision.label()) } }
}

struct Writer<'w, 's> {
    sheet: &'w mut Sheet<'s>,
    source: &'w str,
}

impl Writer<'_, '_> {
    fn prose(&mut self, open: &'static str, span: Span, level: usize, close: &'static str) {
        self.sheet.tags(open);
        write_part(self.sheet, self.source, span, level);
        self.sheet.tags(close);
    }

    fn panel(&mut self, panel: &Panel<'_>) {
        if let Some(decision) = panel.decision {
            self.sheet.push(html! { p { "The panel's decision: " (badge(decision)) } });
        }
        self.prose("", panel.introduction, 3, "");
        for section in &panel.sections {
            self.sheet.heading(3, &without_markup(&section.heading));
            match &section.content {
                Content::Prose => self.prose("", section.body, 4, ""),
                Content::Reviewers(before, reviewers) => {
                    self.prose("", *before, 4, r#"<div class="cards reviewers">"#);
                    for reviewer in reviewers {
                        self.reviewer(reviewer);
                    }
                    self.sheet.tags("</div>");
                }
                Content::Conflicts(conflicts) => self.conflicts(conflicts),
                // A rejection ends in a prompt for the agent, which gets a Copy button.
                Content::Decision => self.prose(
                    r#"<div class="decision copyable">"#, section.body, 4, r#"<span role="status"></span></div>"#,
                ),
                Content::RevisedPlan => {
                    self.prose("<details><summary>Show it</summary>", section.body, 4, "</details>");
                }
            }
        }
    }

    fn reviewer(&mut self, reviewer: &Reviewer<'_>) {
        self.sheet.tags(r#"<article class="card">"#);
        self.sheet.push(html! {
            header {
                h4 { (without_markup(&reviewer.role)) }
                @if reviewer.is_available {
                    (reviewer.vote.map(badge).unwrap_or_default())
                } @else {
                    span.badge.neutral { "Unavailable: not assessed" }
                }
            }
        });
        for &(label, text) in &reviewer.fields {
            if label.is_empty() {
                self.prose("", text, 5, "");
            } else {
                self.sheet.tags(r#"<dl><div class="wide">"#);
                self.sheet.push(html! { dt { (label) } });
                self.prose("<dd>", text, 5, "</dd></div></dl>");
            }
        }
        self.sheet.tags("</article>");
    }

    fn conflicts(&mut self, conflicts: &[Conflict]) {
        self.sheet.tags(r#"<div class="scroll" tabindex="0"><table>"#);
        self.sheet.push(html! {
            thead { tr { @for column in ["Topic", "Conflict", "Resolution"] { th scope="col" { (column) } } } }
        });
        self.sheet.tags(if conflicts.is_empty() {
            r#"<tbody><tr><td colspan="3">No conflicts identified.</td></tr>"#
        } else {
            "<tbody>"
        });
        for conflict in conflicts {
            self.prose("<tr><td>", conflict.topic, 4, "</td>");
            self.prose("<td>", conflict.conflict, 4, "</td>");
            self.prose("<td>", conflict.resolution, 4, "</td></tr>");
        }
        self.sheet.tags("</tbody></table></div>");
    }
}
