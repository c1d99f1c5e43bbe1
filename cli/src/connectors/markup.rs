//! Puts a stranger's text into Markdown, where it stays text.

/// Plain text that stays text in Markdown.
pub(super) fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for (at, c) in text.char_indices() {
        // Inside a word an underscore means nothing, and a backslash would hide the name from the rules.
        let is_inside_a_word =
            || text[..at].ends_with(char::is_alphanumeric) && text[at + 1..].starts_with(char::is_alphanumeric);
        let could_start_a_heading = at == 0 && text.starts_with("# ");
        if "\\*<[]".contains(c) || (c == '_' && !is_inside_a_word()) || could_start_a_heading {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

/// The same, on one line.
pub fn as_line(text: &str) -> String {
    escaped(&text.split_whitespace().collect::<Vec<_>>().join(" "))
}

/// `code` in a fence that nothing in it can close.
pub fn fenced(language: &str, code: &str) -> String {
    let longest_run = code.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("{fence}{}\n{}\n{fence}", language.replace(|c: char| !c.is_alphanumeric(), ""), code.trim_end())
}
