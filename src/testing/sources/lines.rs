//! A line of Markdown as a label and a value.

use super::plain;

/// `**Given:** a user`, `✅ **Status:** PASS` or `Result: ✅ PASS`, as the label in lower case and the rest.
pub(super) fn field(line: &str) -> Option<(String, String)> {
    const LENGTH_OF_PROSE: usize = 30;
    let line = plain(line);
    let (label, rest) = line.split_once(':')?;
    let label = label.trim_matches(|c: char| !c.is_alphanumeric());
    (label.len() < LENGTH_OF_PROSE).then(|| (label.to_lowercase(), rest.trim().to_owned()))
}

/// `AC1: title`, `AC-2. title` or `AC 3 - title`, as `AC1` and the title.
pub(super) fn numbered_criterion(line: &str) -> Option<(String, String)> {
    let line = plain(line);
    let rest =
        line.trim_start_matches(|c: char| !c.is_alphanumeric()).strip_prefix("AC")?.trim_start_matches(['-', ' ', '#']);
    let end = rest.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(rest.len());
    let number = Some(rest[..end].trim_end_matches('.')).filter(|number| !number.is_empty())?;
    let title = rest[end..].trim_start_matches([':', '-', '–', '—', ')', ' ']);
    Some((format!("AC{number}"), title.to_owned()))
}
