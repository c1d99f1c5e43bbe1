//! Issues and notes as callers see them: located, excerpted and fingerprinted.

use serde::{Deserialize, Serialize};

use super::concerns::{Opinion, Seconding};
use super::fingerprint::Topic;
use super::fixes::{Edit, Fix};
use crate::anchor::Standing;
use crate::plan::formats::Document;
use crate::rules::{self, Fault, Lens, Rule, Severity};
use crate::settings::Ignore;
use crate::source::{FileRole, Source, Span};
use crate::syntax::Repair;

/// An issue, which costs points, or a note, which does not. A note's JSON has no `severity` and no `points`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Issue {
    pub rule: String,
    pub origin: Origin,
    #[serde(skip_serializing_if = "Severity::is_note")]
    pub severity: Severity,
    pub section: String,
    /// What it costs: nothing past the first five of a major or minor rule.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub points: Option<u32>,
    pub issue: String,
    pub suggestion: String,
    pub location: Location,
    /// Another place that it involves, such as the first use of a duplicate id.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub related: Option<Location>,
    pub excerpt: Excerpt,
    /// Identifies it by its rule, its task and the words that are wrong, so that it survives other edits to the plan.
    pub fingerprint: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fix: Option<Fix>,
    /// For a concern: who raised it. Its `issue` and `suggestion` are then a model's words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opinion: Option<Box<Opinion>>,
    /// For a person's comment: its id among [`Review::comments`](crate::Review::comments).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub comment: Option<String>,
    /// For a comment or a concern about an earlier draft: what has become of its words.
    #[serde(skip_serializing_if = "Standing::is_current")]
    pub standing: Standing,
    /// From [`verify`](crate::verify): the changed file that it is about, where the plan does not name that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub changed_file: Option<String>,
    /// The severity as another tool wrote it, if that is none of ours.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub given_severity: Option<String>,
    #[serde(skip)]
    pub(crate) span: Span,
    #[serde(skip)]
    pub(crate) subject: String,
    #[serde(skip)]
    pub(crate) topic: Topic,
    /// The fingerprint that the first release gave it, which stored settings and code scanning services may hold.
    #[serde(skip)]
    pub(crate) message_fingerprint: String,
}

/// Who raised an issue.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Origin {
    #[default]
    Rule,
    /// A model, in a second opinion.
    Opinion,
    Person,
}

/// A stretch of a file. Lines and columns count from 1, in characters; the end is just past the last one.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Location {
    pub line: u32,
    pub column: u32,
    pub end_line: u32,
    pub end_column: u32,
    /// The JSON Pointer to the value. Markdown has none.
    pub pointer: Option<String>,
    /// The same stretch as browser editors count: in UTF-16 code units, with every line ending as one.
    pub offset: u32,
    pub end_offset: u32,
    /// The spec file that it is in, if that is not the file with the tasks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
}

/// The faulty text and what stands around it on its line, with secrets masked.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Excerpt {
    pub before: String,
    pub text: String,
    pub after: String,
}

impl Issue {
    /// The points that it costs.
    pub fn cost(&self) -> u32 {
        self.points.unwrap_or(0)
    }

    pub fn lens(&self) -> Option<Lens> {
        match &self.opinion {
            Some(opinion) => Some(opinion.lens),
            None => rules::rule(&self.rule).map(|rule| rule.lens),
        }
    }

    /// Its message, after the label that a model's words always carry.
    pub fn labelled(&self) -> String {
        match &self.opinion {
            Some(opinion) => format!("{}: {}", opinion.label(), self.issue),
            None => self.issue.clone(),
        }
    }

    /// For a concern that several answers raise, what each of the others says.
    pub fn secondings(&self) -> Vec<String> {
        self.opinion.iter().flat_map(|opinion| &opinion.also).map(Seconding::sentence).collect()
    }

    /// Whether it says that the JSON or YAML is broken.
    pub(crate) fn is_damage(&self) -> bool {
        ["malformed-json", "malformed-yaml"].contains(&self.rule.as_str())
    }

    /// `line 41`, or `spec.md, line 41`; with the column too, far along a very long line.
    pub fn place(&self) -> String {
        if let Some(path) = &self.changed_file {
            return path.clone();
        }
        let Location { file, line, column, .. } = &self.location;
        let file = file.as_ref().map(|file| format!("{file}, ")).unwrap_or_default();
        if *column > 500 { format!("{file}line {line}, column {column}") } else { format!("{file}line {line}") }
    }
}

impl Ignore {
    /// Ignores exactly one issue.
    pub fn issue(issue: &Issue, reason: impl Into<String>) -> Self {
        Self {
            rule: issue.rule.clone(),
            fingerprint: Some(issue.fingerprint.clone()),
            contains: None,
            reason: reason.into(),
        }
    }
}

/// Turns spans into what callers see.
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
