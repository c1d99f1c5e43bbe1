//! Atlassian Document Format to Markdown. A node that is not known gives its text and that of its children.
//!
//! This recurses, which is safe since `serde_json` refuses JSON that is more than 128 levels deep.

use planproof::Timestamp;
use serde_json::Value;

use crate::connectors::json::{each, text};
use crate::connectors::markup::{as_line, escaped, fenced};

pub(super) fn markdown(document: &Value) -> String {
    document.as_str().map_or_else(|| blocks(document, "\n\n"), str::to_owned)
}

fn kind(node: &Value) -> &str {
    node["type"].as_str().unwrap_or_default()
}

fn is_inline(node: &Value) -> bool {
    const INLINE: [&str; 10] = [
        "text", "hardBreak", "mention", "emoji", "status", "date", "inlineCard", "mediaInline", "inlineExtension",
        "placeholder",
    ];
    INLINE.contains(&kind(node))
}

/// The children of `node`, with `gap` between those that are blocks.
fn blocks(node: &Value, gap: &str) -> String {
    let children = node["content"].as_array().map_or(&[][..], Vec::as_slice);
    let runs = children.chunk_by(|one, next| is_inline(one) && is_inline(next));
    let written = runs.map(|run| run.iter().map(render).collect::<String>());
    written.filter(|block| !block.trim().is_empty()).collect::<Vec<_>>().join(gap)
}

fn render(node: &Value) -> String {
    let attributes = &node["attrs"];
    let first_of = |keys: &[&str]| as_line(keys.iter().find_map(|key| attributes[*key].as_str()).unwrap_or_default());
    let inside = || blocks(node, "\n\n");
    match kind(node) {
        "text" => marked(node),
        "hardBreak" => "  \n".to_owned(),
        "placeholder" => String::new(),
        "rule" => "---".to_owned(),
        "heading" => {
            let level = attributes["level"].as_u64().unwrap_or(2).clamp(1, 6) as usize;
            format!("{} {}", "#".repeat(level), inside().replace("  \n", " "))
        }
        "codeBlock" => fenced(
            &text(&attributes["language"]),
            &each(&node["content"]).map(|part| text(&part["text"])).collect::<String>(),
        ),
        "blockquote" => inside().lines().map(|line| format!("> {line}")).collect::<Vec<_>>().join("\n"),
        "bulletList" | "orderedList" | "taskList" | "decisionList" => list(node),
        "table" => table(node),
        "expand" | "nestedExpand" if !first_of(&["title"]).is_empty() => {
            format!("**{}**\n\n{}", first_of(&["title"]), inside())
        }
        "mention" => first_of(&["text", "id"]),
        "emoji" => first_of(&["text", "shortName"]),
        "date" => date(&attributes["timestamp"]),
        "inlineCard" | "blockCard" | "embedCard" => {
            let parts = [&attributes["url"], &attributes["data"]["name"], &attributes["data"]["url"]];
            let parts: Vec<&str> = parts.into_iter().filter_map(Value::as_str).collect();
            if parts.is_empty() { "(a linked list of issues)".to_owned() } else { as_line(&parts.join(" ")) }
        }
        "media" | "mediaInline" => format!("(attachment: {})", first_of(&["alt", "url", "id"])),
        "extension" | "inlineExtension" => format!("({})", first_of(&["text", "extensionKey"])),
        "syncBlock" => "(a synced block, whose text Jira does not give)".to_owned(),
        _ => [escaped(&text(&node["text"])), first_of(&["text"]), inside()].concat(),
    }
}

fn marked(node: &Value) -> String {
    let (written, has) = (text(&node["text"]), |mark: &str| each(&node["marks"]).find(|own| kind(own) == mark));
    // A mark with a space inside its edge is no mark in Markdown.
    let (core, start) = (written.trim(), written.len() - written.trim_start().len());
    if core.is_empty() {
        return written;
    }
    let mut marked = match has("code") {
        Some(_) if core.contains('`') => format!("`` {core} ``"),
        Some(_) => format!("`{core}`"),
        None => escaped(core),
    };
    for (mark, sign) in [("strike", "~~"), ("em", "*"), ("strong", "**")] {
        if has(mark).is_some() {
            marked = format!("{sign}{marked}{sign}");
        }
    }
    if let Some(link) = has("link") {
        marked = format!("[{marked}]({})", text(&link["attrs"]["href"]).replace(' ', "%20").replace(')', "%29"));
    }
    format!("{}{marked}{}", &written[..start], &written[start + core.len()..])
}

/// The schema says only that it is a string. So both seconds and milliseconds are taken.
fn date(timestamp: &Value) -> String {
    const LEAST_MILLISECONDS: i64 = 100_000_000_000;
    let Some(time) = timestamp.as_i64().or_else(|| timestamp.as_str()?.parse().ok()) else {
        return as_line(&text(timestamp));
    };
    let seconds = if time >= LEAST_MILLISECONDS { time / 1000 } else { time };
    Timestamp(seconds).iso().split('T').next().unwrap_or_default().to_owned()
}

fn list(node: &Value) -> String {
    let first = node["attrs"]["order"].as_u64().unwrap_or(1);
    let mut lines = Vec::new();
    for (position, item) in (0..).zip(each(&node["content"])) {
        // A list of tasks holds its sublists beside its items, and not inside them.
        if kind(item) == "taskList" {
            lines.extend(list(item).lines().map(|line| format!("  {line}")));
            continue;
        }
        let bullet =
            if kind(node) == "orderedList" { format!("{}. ", first.saturating_add(position)) } else { "- ".to_owned() };
        let state = match (kind(item), item["attrs"]["state"].as_str()) {
            ("decisionItem", state) => format!("Decision ({}): ", as_line(state.unwrap_or_default()).to_lowercase()),
            (_, Some("DONE")) => "[x] ".to_owned(),
            (_, Some(_)) => "[ ] ".to_owned(),
            (_, None) => String::new(),
        };
        let indent = format!("\n{}", " ".repeat(bullet.len()));
        lines.push(format!("{bullet}{state}{}", blocks(item, "\n").replace('\n', &indent)));
    }
    lines.join("\n")
}

fn table(node: &Value) -> String {
    let cell = |cell: &Value| blocks(cell, " ").split_whitespace().collect::<Vec<_>>().join(" ").replace('|', "\\|");
    let mut rows: Vec<Vec<String>> =
        each(&node["content"]).map(|row| each(&row["content"]).map(cell).collect()).collect();
    // Markdown drops the cells that the first row has no column for.
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    let Some(first) = rows.first_mut() else { return String::new() };
    first.resize(width, String::new());
    rows.insert(1, vec!["---".to_owned(); width]);
    rows.iter().map(|row| format!("| {} |", row.join(" | "))).collect::<Vec<_>>().join("\n")
}
