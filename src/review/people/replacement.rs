//! The edit that carries out a comment's replacement or removal.

use crate::comment::{Comment, CommentKind};
use crate::plan::Syntax;
use crate::plan::formats::Document;
use crate::review::{Fix, Locator};
use crate::source::{Span, Text, mask_secrets};
use crate::syntax::{Node, Repair};

/// `span` holds the quoted words. `None` where the edit could damage the file.
pub(super) fn fix_for(comment: &Comment, span: Span, locator: Locator<'_>, syntax: Syntax) -> Option<Fix> {
    let source = locator.source.text.as_str();
    let string = string_around(locator.document, span);
    let (title, edit) = match comment.kind {
        CommentKind::Replace => {
            // The words were offered for editing with their secrets masked, and a mask must never be written back.
            if comment.text.contains("MASKED") || mask_secrets(&comment.text) != comment.text {
                return None;
            }
            let text = match string {
                Some((node, _)) => inside_a_string(&comment.text, &source[node.span().range()], syntax)?,
                None => comment.text.clone(),
            };
            ("Apply the replacement", (span, text))
        }
        CommentKind::Remove if string.is_some() => ("Remove the words", (with_a_space(source, span), String::new())),
        CommentKind::Remove => ("Remove the words", (with_what_is_left_over(source, span), String::new())),
        CommentKind::Comment | CommentKind::Question => return None,
    };
    Some(locator.fix(Repair { title: title.to_owned(), safe: false, edits: vec![edit], saves_as_utf8: false }))
}

/// The JSON or YAML string that `span` is inside of, and its text.
pub(crate) fn string_around<'d>(document: &'d Document<'_>, span: Span) -> Option<(Node<'d>, Text<'d>)> {
    let Document::Tree(tree, _) = document else { return None };
    let node = tree.node_at(span);
    node.string().filter(|text| text.span().contains(span)).map(|text| (node, text))
}

/// `text` as it has to be written inside the string `written`.
fn inside_a_string(text: &str, written: &str, syntax: Syntax) -> Option<String> {
    if written.starts_with('"') {
        let quoted = serde_json::to_string(text).ok()?;
        return Some(quoted[1..quoted.len() - 1].to_owned());
    }
    // YAML's other styles each have rules of their own, which plain words on one line cannot break.
    let has_a_sign = text.contains(['\n', '\'', '"', '#', '\\']) || text.contains(": ") || text.ends_with(':');
    (syntax == Syntax::Yaml && !has_a_sign && text.starts_with(char::is_alphanumeric)).then(|| text.to_owned())
}

/// `span`, or all its lines where only a bullet and a box would be left of them.
fn with_what_is_left_over(source: &str, span: Span) -> Span {
    let start = source[..span.start()].rfind('\n').map_or(0, |newline| newline + 1);
    let end = source[span.end()..].find('\n').map_or(source.len(), |newline| span.end() + newline);
    let margin = source[start..span.start()].replace("[x]", "");
    let is_only_a_marker = margin.chars().all(|c| c.is_ascii_digit() || " \t-*+#.)[]".contains(c));
    if is_only_a_marker && source[span.end()..end].trim().is_empty() && start > 0 {
        Span::new(start - 1, end)
    } else {
        with_a_space(source, span)
    }
}

/// `span` with the space before it, unless a word follows at once.
fn with_a_space(source: &str, span: Span) -> Span {
    let leaves_a_gap = source[..span.start()].ends_with(' ') && source[span.end()..].starts_with([' ', ',', '.', '\n']);
    Span::new(span.start() - usize::from(leaves_a_gap), span.end())
}
