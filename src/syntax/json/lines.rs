//! JSON Lines: one object to a line, read as a list of them.

use crate::error::Error;
use crate::limits::MAX_ISSUES;
use crate::source::{Span, Text};
use crate::syntax::tree::TreeBuilder;
use crate::syntax::{Flaw, FlawKind, Kind, Syntax, Tree};

/// Whether the first two lines are an object each, or the only one is an issue of a tracker.
pub(crate) fn is_one_to_a_line(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim_end).filter(|line| !line.is_empty());
    let Some(first) = lines.next().filter(|line| line.starts_with("{\"")) else { return false };
    let open_lists = |line: &str| line.matches('[').count().cmp(&line.matches(']').count());
    match lines.next() {
        // One list runs from the first line to the last, and has only lost its commas.
        Some(second) if open_lists(first).is_gt() && open_lists(lines.next_back().unwrap_or(second)).is_lt() => false,
        Some(second) => {
            second.starts_with("{\"") && (first.ends_with('}') || second.ends_with('}')) && !first.ends_with([',', '['])
        }
        None => first.starts_with("{\"id\"") && first.contains("\"issue_type\""),
    }
}

/// Each line is parsed by itself, so damage in one leaves the others whole.
pub(crate) fn parse_lines<'a>(source: &'a str, region: Span, _odd_spaces: &[usize]) -> Result<Tree<'a>, Error> {
    let text = Text::verbatim(source, region);
    let mut builder = TreeBuilder::new(source, Syntax::Json, Vec::new());
    builder.open(Kind::Array, region.start())?;
    let mut flaws = Vec::new();
    for line in text.as_str().lines().map(|line| text.part(line).trimmed()).filter(|line| !line.is_empty()) {
        if line.starts_with('{') {
            let mut tree = super::parse(source, line.span(), &[])?;
            flaws.extend(tree.flaws.drain(..).filter(|flaw| flaw.kind != FlawKind::RepeatedKey));
            builder.append(tree)?;
        } else {
            let (message, advice) = ("This line holds no JSON object, as the others do.", "Mend or remove the line.");
            flaws.push(Flaw::new(FlawKind::MalformedJson, line.span(), message, advice));
        }
        if flaws.len() > MAX_ISSUES {
            return Err(Error::too_many_issues());
        }
    }
    Ok(builder.finish(region.end(), flaws, false))
}
