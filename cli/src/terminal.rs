//! One issue as a compiler would print it.

use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};
use planproof::{Issue, Severity};

use crate::loader;
use crate::output::printable;

pub fn diagnostic(plan: &loader::Origin, issue: &Issue) -> String {
    let level = match issue.severity {
        Severity::Critical => Level::ERROR,
        Severity::Major => Level::WARNING,
        Severity::Minor => Level::INFO,
        _ => Level::NOTE,
    };
    let path = printable(&plan.label_of(issue.location.file.as_deref()));
    let (line, excerpt) = (issue.location.line as usize, &issue.excerpt);
    let source = format!("{}{}{}", excerpt.before, excerpt.text, excerpt.after);
    let span = excerpt.before.len()..excerpt.before.len() + excerpt.text.len();
    let title = level.with_name(issue.severity.as_str()).primary_title(issue.labelled()).id(&issue.rule);
    let mut group = match &issue.changed_file {
        Some(changed) => title.element(Origin::path(changed)),
        None => (title.element(Origin::path(&path).line(line).char_column(issue.location.column as usize)))
            .element(Snippet::source(&source).line_start(line).annotation(AnnotationKind::Primary.span(span))),
    };
    group = group.elements(issue.secondings().into_iter().map(|seconding| Level::NOTE.message(seconding)));
    if let Some(label) = issue.standing.label() {
        group = group.element(Level::NOTE.message(format!("made on an earlier draft: {label}")));
    }
    if !issue.suggestion.is_empty() {
        group = group.element(Level::HELP.message(&issue.suggestion));
    }
    if issue.opinion.is_some() {
        group =
            group.element(Level::NOTE.message(format!("to dismiss it, ignore the fingerprint {}", issue.fingerprint)));
    }
    // The excerpt is cut from its line, so the true column needs an origin of its own. That leaves the snippet with an
    // empty one, `:::`, after a spacer line.
    let rendered = Renderer::styled().term_width(240).render(&[group]);
    let mut lines: Vec<&str> = rendered.lines().collect();
    if let Some(at) = lines.iter().position(|line| anstream::adapter::strip_str(line).to_string().trim() == ":::") {
        lines.remove(at);
    }
    lines.join("\n")
}
