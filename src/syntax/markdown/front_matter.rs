//! Finds the YAML at the top of a Markdown file.

use crate::source::Text;
use crate::syntax::yaml;

/// The front matter, if there is any, and the rest of `text`.
pub(super) fn split(text: Text<'_>) -> (Option<Text<'_>>, Text<'_>) {
    let parts = between_rules(text.as_str()).or_else(|| without_rules(text.as_str()));
    match parts.filter(|(yaml, _)| yaml::starts_here(yaml)) {
        Some((yaml, body)) => (Some(text.part(yaml)), text.part(body)),
        None => (None, text),
    }
}

fn between_rules(text: &str) -> Option<(&str, &str)> {
    let start = text.trim_start_matches('\n');
    let (first_line, rest) = start.split_once('\n').filter(|(line, _)| line.trim() == "---")?;
    // The whole file may be indented, and an indented rule further in is then part of a value.
    rest.split_once(&format!("\n{}", first_line.trim_end()))
}

/// A PRP opens with its name and description, and leaves out the first rule or both.
fn without_rules(text: &str) -> Option<(&str, &str)> {
    if !text.starts_with("name: ") || !text.lines().nth(1)?.starts_with("description:") {
        return None;
    }
    let (head, _) = text.split_once("\n## ")?;
    let end = ["\n---", "\n# "].iter().filter_map(|mark| head.find(mark)).min().unwrap_or(head.len());
    Some(text.split_at(end))
}
