//! Finds the JSON or YAML that is the plan, in a text that may start with something else: a title, a chat reply.

use super::tree;
use crate::error::{Error, ErrorKind};
use crate::source::{Encoding, Source, Span, Text};
use crate::syntax::markdown::Outline;
use crate::syntax::{Flaw, FlawKind, Kind, Repair, Syntax, Tree, json, yaml};
use crate::text::start_of;

/// A text with this many headings is a document in its own right, and data in it is a sample.
const HEADINGS_OF_A_DOCUMENT: usize = 3;

/// Bare JSON is looked for in this many bytes at the start.
const LONGEST_PREAMBLE: usize = 4096;

/// `has_own_tasks` says whether the text, read as Markdown, has tasks beyond doubt.
pub(super) fn find<'a>(
    source: &'a Source,
    outline: &Outline<'a>,
    has_own_tasks: &dyn Fn() -> bool,
) -> Result<Option<Tree<'a>>, Error> {
    let text = outline.text;
    let mut other_data = None;
    for (syntax, candidate) in candidates(outline) {
        let is_whole = candidate.span() == text.span();
        let is_a_sample = !is_whole && candidate.len() * 2 <= text.len() && is_a_document(outline);
        if is_a_sample {
            continue;
        } else if !is_whole && has_own_tasks() {
            break;
        }
        let tree = match syntax {
            Syntax::Json => parse_json(source, candidate.span())?,
            _ => yaml::parse(&source.text, candidate.span())?,
        };
        let is_most_of_the_text = tree.root().span().range().len() * 2 > text.len();
        // Markdown can start like YAML, and then breaks off early or reads as one long string.
        let is_sound = !tree.cut_short && tree.root().kind() != Kind::String;

        match tree::read(&tree, None).map(|plan| !plan.tasks.is_empty()) {
            Ok(has_tasks) => {
                let is_the_plan = if is_whole {
                    (is_sound && has_tasks) || ((has_tasks || is_most_of_the_text) && !has_own_tasks())
                } else {
                    is_most_of_the_text || (has_tasks && !is_a_document(outline))
                };
                if is_the_plan {
                    return Ok(Some(tree));
                }
            }
            Err(error) if error.kind == ErrorKind::Limit => return Err(error),
            Err(_) => {
                let is_broken_plan = is_whole && tree.cut_short && has_key_for_tasks(text);
                if is_broken_plan
                    && !has_own_tasks()
                    && let Some(flaw) = tree.flaws.last()
                {
                    let line = source.position(flaw.span.start()).line;
                    return Err(Error::invalid(format!("Line {line}: {} {}", flaw.message, flaw.advice)));
                }
                let is_data = is_most_of_the_text && (syntax == Syntax::Json || is_sound);
                if is_data && !text.contains("\n## ") && !has_own_tasks() {
                    other_data = other_data.or(Some(tree));
                }
            }
        }
    }
    // It is data, though no plan: the tree's reader will say why.
    Ok(other_data)
}

/// The stretches that could be the plan, the likeliest first.
fn candidates<'a>(outline: &Outline<'a>) -> Vec<(Syntax, Text<'a>)> {
    let text = outline.text;
    let mut candidates = Vec::new();
    let has_body_below_front_matter = outline.front_matter.is_some() && text.contains("\n---\n");
    if !has_body_below_front_matter && yaml::starts_here(&text) {
        candidates.push((Syntax::Yaml, text));
    }
    if let Some(json) = first_bare_json(text)
        && !outline.fences.iter().any(|fence| fence.span.contains(Span::empty(json.span().start())))
    {
        candidates.push((Syntax::Json, json));
    }
    if let Some(code) = outline.fences.iter().map(|fence| fence.code).max_by_key(|code| code.len()) {
        if json::starts_here(&code) {
            candidates.push((Syntax::Json, code));
        }
        if yaml::starts_here(&code) {
            candidates.push((Syntax::Yaml, code));
        }
    }
    if let Some(front_matter) = &outline.front_matter {
        candidates.push((Syntax::Yaml, front_matter.text));
    }
    candidates
}

pub(super) fn is_a_document(outline: &Outline<'_>) -> bool {
    outline.blocks.iter().filter(|block| block.heading_level().is_some()).count() >= HEADINGS_OF_A_DOCUMENT
}

fn has_key_for_tasks(yaml: Text<'_>) -> bool {
    yaml.lines().any(|line| ["tasks:", "stories:", "phases:"].contains(&line.trim()))
}

/// The text from the first `{` or `[` that starts JSON, at the start of a line or after "Here is the plan:".
fn first_bare_json(text: Text<'_>) -> Option<Text<'_>> {
    for at in memchr::memchr2_iter(b'{', b'[', start_of(&text, LONGEST_PREAMBLE).as_bytes()) {
        let before = text[..at].trim_end_matches([' ', '\t']);
        let follows_a_sentence = before.ends_with(':') && before.contains(' ');
        let rest = text.slice(at..text.len());
        if (before.ends_with('\n') || follows_a_sentence) && json::starts_here(&rest) {
            return Some(rest);
        }
    }
    None
}

/// Parses the JSON in `region`, and notes what else in its file would stop a strict reader.
pub(super) fn parse_json(source: &Source, region: Span) -> Result<Tree<'_>, Error> {
    let parse = if json::is_one_to_a_line(&source.text[region.range()]) { json::parse_lines } else { json::parse };
    let mut tree = parse(&source.text, region, &source.odd_spaces)?;
    let flaws = [text_around(source, &tree), wrong_encoding(source, &tree)];
    tree.flaws.extend(flaws.into_iter().flatten());
    // Then what was read is only a part of a plan that has lost its first `{`, and any repair would cut the rest away.
    let follows_a_key = source.text[..region.start()].trim_end().ends_with("\":");
    if follows_a_key {
        for flaw in &mut tree.flaws {
            flaw.repair = None;
        }
    }
    Ok(tree)
}

fn nonstandard(span: Span, what: &str, advice: &str) -> Flaw {
    let message = format!("{what}. Planproof reads it, but a strict JSON reader stops.");
    Flaw::new(FlawKind::NonstandardJson, span, message, advice)
}

fn text_around(source: &Source, tree: &Tree<'_>) -> Option<Flaw> {
    let (file, json) = (source.plan_file().span, tree.root().span());
    let outside = [Span::new(file.start(), json.start()), Span::new(json.end(), file.end())];
    let [before, after] = outside.map(|span| Text::verbatim(&source.text, span).trimmed());
    let is_prose = |text: &Text<'_>| json::skip_comments(text).contains(|c: char| c.is_alphanumeric() || c == '`');
    let prose = [before, after].into_iter().find(is_prose)?;
    let first_line = prose.part(prose.as_str().lines().next().unwrap_or_default());
    let mut flaw = nonstandard(first_line.span(), "There is other text around this JSON", "Save the JSON on its own.");

    // Where the JSON is damaged, what seems to follow it may be the rest of the plan.
    let is_damaged = tree.cut_short || tree.flaws.iter().any(|flaw| flaw.kind == FlawKind::MalformedJson);
    if !is_damaged {
        let is_only_a_fence = matches!(before.as_str(), "```" | "```json") && after.as_str() == "```";
        let title = if is_only_a_fence { "Remove the code fence" } else { "Remove the text around the JSON" };
        let edits = vec![(outside[0], String::new()), (outside[1], "\n".to_owned())];
        // Removing somebody's words is never safe.
        flaw.repair = Some(Repair { safe: is_only_a_fence, ..Repair::new(title.to_owned(), edits) });
    }
    Some(flaw)
}

fn wrong_encoding(source: &Source, tree: &Tree<'_>) -> Option<Flaw> {
    let (what, advice) = match source.plan_file().encoding {
        Encoding::Utf8 => return None,
        Encoding::Utf8Bom => ("This file starts with a byte order mark", "Save it as UTF-8 without one."),
        _ => ("This file is not saved as UTF-8", "Save it as UTF-8."),
    };
    // An encoding that was only assumed may be the wrong one, and the repair would then garble the text for good.
    let safe = source.plan_file().encoding != Encoding::Windows1252;
    let repair = Repair { safe, saves_as_utf8: true, ..Repair::new("Save as plain UTF-8".to_owned(), Vec::new()) };
    Some(Flaw { repair: Some(repair), ..nonstandard(tree.root().head(), what, advice) })
}
