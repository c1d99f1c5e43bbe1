//! Turns the spans of faults into the places, excerpts and fixes that callers see.

use super::fixes::{Edit, Fix};
use super::issue::{Excerpt, Issue, Location};
use crate::plan::formats::Document;
use crate::rules::{Fault, Rule, Severity};
use crate::source::{FileRole, Source, Span};
use crate::syntax::Repair;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Locator<'a> {
    pub source: &'a Source,
    pub document: &'a Document<'a>,
}

impl Locator<'_> {
    pub fn location(self, span: Span) -> Location {
        let (start, end) = (self.source.position(span.start()), self.source.position(span.end()));
        Location {
            line: start.line,
            column: start.column,
            end_line: end.line,
            end_column: end.column,
            pointer: self.document.pointer(span),
            offset: start.utf16,
            end_offset: end.utf16,
            file: self.file_name(span),
        }
    }

    fn file_name(self, span: Span) -> Option<String> {
        let file = self.source.file_at(span.start());
        if file.role == FileRole::Plan { None } else { Some(file.name.clone()) }
    }

    pub fn issue(self, rule: &Rule, severity: Severity, fault: Fault) -> Issue {
        Issue {
            rule: rule.id.to_owned(),
            severity,
            section: rule.section.to_owned(),
            related: fault.related.map(|span| self.location(span)),
            fix: fault.repair.map(|repair| self.fix(repair)),
            subject: fault.subject,
            ..self.at(fault.span, fault.message, fault.advice)
        }
    }

    pub(super) fn fix(self, repair: Repair) -> Fix {
        let edits = repair.edits.into_iter().map(|(span, text)| Edit {
            offset: self.source.position(span.start()).utf16,
            end_offset: self.source.position(span.end()).utf16,
            text,
        });
        let edits = Edit::in_order(edits.collect());
        Fix { title: repair.title, safe: repair.safe, edits, saves_as_utf8: repair.saves_as_utf8 }
    }

    /// An issue with only its words and its place filled in.
    pub fn at(self, span: Span, issue: String, suggestion: String) -> Issue {
        Issue {
            location: self.location(span),
            excerpt: self.excerpt(span),
            issue,
            suggestion,
            span,
            ..Issue::default()
        }
    }

    fn excerpt(self, span: Span) -> Excerpt {
        const AROUND: usize = 48;
        const INSIDE: usize = 120;
        let text = &self.source.text;
        let (start, end) = (text.floor_char_boundary(span.start()), text.floor_char_boundary(span.end()));
        let printable = |c: char| if c.is_control() { ' ' } else { c };
        let line_from = |at: usize, most: usize| {
            let mut chars = text[at..].chars().take_while(|&c| c != '\n');
            (chars.by_ref().take(most).map(printable).collect::<String>(), chars.next().is_some())
        };

        let mut backwards = text[..start].chars().rev().take_while(|&c| c != '\n');
        let mut before: Vec<char> = backwards.by_ref().take(AROUND).map(printable).collect();
        let is_only_indent = before.iter().all(|&c| c == ' ');
        if backwards.next().is_some() && !is_only_indent {
            before.push('…');
        }
        let inside = text[start..end].chars().take_while(|&c| c != '\n').take(INSIDE);
        let (after, goes_on) = line_from(start + inside.clone().map(char::len_utf8).sum::<usize>(), AROUND);
        Excerpt {
            before: before.into_iter().rev().skip_while(|&c| c == ' ').collect(),
            text: inside.map(printable).collect(),
            after: if goes_on { after + "…" } else { after },
        }
    }
}
