//! A Slack message as Markdown: its text, its blocks, its attachments, and the names of its files.

use serde_json::Value;

use crate::connectors::json::{each, text};
use crate::connectors::markup::as_line;

pub(super) fn markdown(message: &Value) -> String {
    let mut parts = vec![text(&message["text"])];
    // What a person typed is in `text` too. An app's blocks are not, and its `text` may be only a stand-in for them.
    let has_text = !parts[0].trim().is_empty();
    for block in each(&message["blocks"]).filter(|block| !has_text || block["type"] != "rich_text") {
        parts.push(words_in(block));
    }
    for attachment in each(&message["attachments"]) {
        parts.extend(["pretext", "title", "text"].map(|key| text(&attachment[key])));
        parts.extend(
            each(&attachment["fields"]).map(|field| format!("{}: {}", text(&field["title"]), text(&field["value"]))),
        );
        parts.extend(each(&attachment["blocks"]).map(words_in));
    }
    parts.retain(|part| !part.trim().is_empty());
    parts.dedup();
    let files = each(&message["files"]).map(|file| format!("(file: {})", as_line(&text(&file["name"]))));
    parts.iter().map(|part| from_mrkdwn(part)).chain(files).collect::<Vec<_>>().join("\n\n")
}

/// The words of a block, however they are nested. `serde_json` bounds the depth.
fn words_in(block: &Value) -> String {
    let own = match (block["text"].as_str(), block["url"].as_str(), block["user_id"].as_str()) {
        (Some(label), Some(url), _) => format!("<{url}|{label}>"),
        (Some(words), ..) | (None, Some(words), _) => words.to_owned(),
        (None, None, Some(user)) => format!("<@{user}>"),
        (None, None, None) if block["text"].is_object() => words_in(&block["text"]),
        (None, None, None) => text(&block["alt_text"]),
    };
    let is_a_line = block["type"] == "rich_text_section";
    let bullet = if block["type"] == "rich_text_list" { "• " } else { "" };
    let children =
        each(&block["elements"]).chain(each(&block["fields"])).map(|child| format!("{bullet}{}", words_in(child)));
    let parts: Vec<String> = std::iter::once(own).chain(children).filter(|part| !part.is_empty()).collect();
    parts.join(if is_a_line { "" } else { "\n" })
}

fn from_mrkdwn(mrkdwn: &str) -> String {
    let mut pieces = mrkdwn.split('<');
    let mut linked = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece.split_once('>') {
            Some((inside, rest)) => linked.extend([reference(inside).as_str(), rest]),
            None => linked.extend(["&lt;", piece]),
        }
    }
    let mut markdown = String::new();
    for (index, piece) in linked.split("```").enumerate() {
        if index % 2 == 1 {
            markdown.extend(["\n```\n", unescaped(piece, true).trim_matches('\n'), "\n```\n"]);
        } else {
            let spans: Vec<&str> = piece.split('`').collect();
            let is_code = |index: usize| index % 2 == 1 && index + 1 < spans.len();
            let spans: Vec<String> =
                spans.iter().enumerate().map(|(index, span)| unescaped(span, is_code(index))).collect();
            markdown += &spans.join("`").lines().map(line).collect::<Vec<_>>().join("\n");
        }
    }
    markdown.trim().to_owned()
}

fn unescaped(mrkdwn: &str, is_code: bool) -> String {
    mrkdwn.replace("&gt;", ">").replace("&lt;", if is_code { "<" } else { "\\<" }).replace("&amp;", "&")
}

/// What stands between angle brackets: a person, a channel, a group or a link.
fn reference(inside: &str) -> String {
    let (target, label) = inside.split_once('|').map_or((inside, None), |(target, label)| (target, Some(label)));
    match (target.chars().next(), label) {
        (Some(sign @ ('@' | '#')), Some(label)) if !label.is_empty() => format!("{sign}{label}"),
        (Some('!'), Some(label)) => label.to_owned(),
        (Some('!'), None) => format!("@{}", &target[1..]),
        (_, Some(label)) if !label.is_empty() => format!("[{label}]({target})"),
        _ => target.to_owned(),
    }
}

/// Slack has no headings, so people write a line in bold, for which it takes one star.
fn line(line: &str) -> String {
    let words = line.trim();
    let indent = &line[..line.len() - line.trim_start().len()];
    let bold = words.strip_prefix('*').and_then(|rest| rest.strip_suffix('*')).filter(|inside| !inside.contains('*'));
    match (words.strip_prefix(['•', '◦', '▪']), bold) {
        (Some(item), _) => format!("{indent}- {}", item.trim_start_matches(['\u{fe0e}', ' '])),
        (None, Some(heading)) => format!("\n**{heading}**\n"),
        (None, None) => line.to_owned(),
    }
}
