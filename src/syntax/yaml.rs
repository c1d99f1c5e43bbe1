//! YAML to a [`Tree`], through `granit-parser`.

use granit_parser::{Event, Parser, ScalarStyle};
use rustc_hash::FxHashMap;

use super::tree::{Content, Decoded, TreeBuilder};
use super::{Flaw, FlawKind, Kind, Translation, Tree};
use crate::error::Error;
use crate::limits::{MAX_BYTES, MAX_DEPTH};
use crate::source::{Anchor, Span, Text};

/// Reads the YAML in `region`. After a syntax error, the tree holds what came before it.
pub(crate) fn parse(source: &str, region: Span) -> Result<Tree<'_>, Error> {
    let text = Text::verbatim(source, region);
    let tree = parse_as(source, region, &Translation::unchanged(text.as_str().into(), region))?;
    let Some(tab) = text.find("\n\t").filter(|_| tree.cut_short) else { return Ok(tree) };

    // An editor may have put a tab for every two spaces, or for every four.
    for spaces in ["  ", "    "] {
        let mut spaced = Translation::default();
        for line in text.as_str().split_inclusive('\n') {
            let words = line.trim_start_matches('\t');
            spaced.insert(&spaces.repeat(line.len() - words.len()));
            spaced.copy(text.part(words));
        }
        let mut mended = parse_as(source, region, &spaced)?;
        if !mended.cut_short {
            let message = "This YAML is indented with tabs. Planproof reads it, but a strict YAML reader stops.";
            let span = text.slice(tab + 1..tab + 2).span();
            mended.flaws.push(Flaw::new(FlawKind::TabsInYaml, span, message, "Indent it with spaces."));
            return Ok(mended);
        }
    }
    Ok(tree)
}

fn parse_as<'a>(source: &'a str, region: Span, translation: &Translation<'_>) -> Result<Tree<'a>, Error> {
    let text = translation.as_str();
    let offset = |byte: Option<usize>| {
        let byte = byte.unwrap_or(0);
        source.floor_char_boundary(translation.span(byte..byte).start().max(region.start()))
    };
    let (mut repeated, allowance) = (0_usize, (10 * text.len() + (1 << 20)).min(MAX_BYTES));
    let options = granit_parser::options! { flow_nesting_limit: MAX_DEPTH + 1, block_nesting_limit: MAX_DEPTH + 1 };

    let mut builder = TreeBuilder::new(source, super::Syntax::Yaml, Vec::new());
    let mut anchors = FxHashMap::default();
    let mut end = region.start();
    let mut documents = 0;
    for next in Parser::new_from_str_with_options(text, options) {
        let (event, place) = match next {
            Ok(next) => next,
            Err(error) => {
                let at = offset(error.marker().byte_offset());
                if error.info().contains("recursion limit") {
                    return Err(Error::too_deep(source, at));
                }
                let message = format!("The YAML cannot be read past this point: {}.", error.info());
                let advice = "Check the indentation, and put quotes around a value that holds `: ` or ` #`.";
                let span = Span::new(at, source.ceil_char_boundary(at + 1).min(region.end()));
                return Ok(builder.finish(end, vec![Flaw::new(FlawKind::MalformedYaml, span, message, advice)], true));
            }
        };
        let span = Span::new(offset(place.start.byte_offset()), offset(place.end.byte_offset()));
        let is_key = builder.expects_key();
        match event {
            Event::DocumentStart { .. } => documents += 1,
            Event::MappingStart { .. } | Event::SequenceStart { .. } if documents > 1 => {
                let message = "A second YAML document starts here, and was not read.";
                let flaw = Flaw::new(FlawKind::UnreadTasks, span, message, "Keep the plan in one document.");
                return Ok(builder.finish(end, vec![flaw], false));
            }
            _ if documents > 1 => {}
            Event::Scalar { value, style, anchor_id, .. } => {
                let content = content(source, span, &value, &mut builder);
                end = end.max(span.end());
                if is_key {
                    builder.key(content, span);
                } else {
                    anchors.insert(anchor_id, builder.node_count());
                    builder.scalar(scalar_kind(&value, style), span, content);
                }
            }
            Event::MappingStart { anchor_id, .. } | Event::SequenceStart { anchor_id, .. } => {
                anchors.insert(anchor_id, builder.node_count());
                let kind = if matches!(event, Event::MappingStart { .. }) { Kind::Object } else { Kind::Array };
                builder.open(kind, span.start())?;
            }
            Event::MappingEnd { .. } | Event::SequenceEnd { .. } => builder.close(end),
            Event::Alias { anchor_id, .. } => {
                end = end.max(span.end());
                match anchors.get(&anchor_id) {
                    Some(&original) if !is_key => {
                        repeated = repeated.saturating_add(builder.weight(original));
                        if repeated > allowance {
                            return Err(Error::too_much_repeated(source, span.start(), allowance));
                        }
                        builder.repeat(original, span)?;
                    }
                    _ if is_key => builder.key(Content { span, decoded: None }, span),
                    _ => builder.scalar(Kind::Null, span, Content::default()),
                }
            }
            _ => {}
        }
    }
    Ok(builder.finish(end, Vec::new(), false))
}

fn scalar_kind(value: &str, style: ScalarStyle) -> Kind {
    match value {
        _ if !matches!(style, ScalarStyle::Plain { .. }) => Kind::String,
        "" | "~" | "null" | "Null" | "NULL" => Kind::Null,
        "true" | "True" | "TRUE" | "false" | "False" | "FALSE" => Kind::Bool,
        _ if super::json::is_number(value) => Kind::Number,
        _ => Kind::String,
    }
}

/// Lines a scalar's value up with how it is written, which quotes, escapes and folding make different.
fn content(source: &str, span: Span, value: &str, builder: &mut TreeBuilder<'_>) -> Content {
    let written = &source[span.range()];
    if written == value {
        return Content { span, decoded: None };
    }
    let mut anchors = Vec::new();
    let mut cursor = 0;
    for word in value.split_whitespace() {
        let decoded = word.as_ptr() as usize - value.as_ptr() as usize;
        // A word that escapes have changed is not found; the bound keeps the search from running far ahead.
        let near = &written[cursor..written.floor_char_boundary(cursor + word.len() + 200)];
        let found = near.find(word);
        cursor += found.unwrap_or(0);
        anchors.push(Anchor::new(decoded, span.start() + cursor));
        cursor += found.map_or(0, |_| word.len());
    }
    Content { span, decoded: Some(builder.store(Decoded { value: value.to_owned(), anchors })) }
}

/// Whether the first line that is not a comment is a YAML key, alone or as a list item.
pub(crate) fn starts_here(text: &str) -> bool {
    let is_content = |line: &&str| !line.is_empty() && !line.starts_with(['#', '%']) && *line != "---";
    let line = text.lines().map(str::trim).find(is_content).unwrap_or_default();
    let is_key = |key: &str| !key.is_empty() && key.chars().all(|c| c.is_alphanumeric() || "_-$\"'.".contains(c));
    let pair = line.strip_prefix("- ").unwrap_or(line).split_once(':');
    pair.is_some_and(|(key, value)| is_key(key) && (value.is_empty() || value.starts_with(' ')))
}
