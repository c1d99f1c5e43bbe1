//! JSON to a [`Tree`], made for recovery.
//!
//! No published parser yields a tree with spans after a wrong bracket, or uses indentation to find a missing one, so
//! this one is ours. [`lexer`] and [`string`] mend what one token shows; [`grammar`] and [`brackets`] mend the rest.

mod backslashes;
mod brackets;
mod grammar;
mod lexer;
mod liberties;
mod lines;
mod missing_quote;
mod string;

pub(crate) use lexer::{is_number, skip_comments};
pub(crate) use lines::{is_one_to_a_line, parse_lines};
pub(crate) use string::escape;

use self::grammar::Event;
use self::liberties::Liberty;
use super::tree::{Content, TreeBuilder};
use super::{Kind, Tree};
use crate::error::Error;
use crate::limits::MAX_ISSUES;
use crate::source::Span;

/// Reads the value that starts `region`. `odd_spaces` are the offsets of spaces that were unusual ones in the file.
pub(crate) fn parse<'a>(source: &'a str, region: Span, odd_spaces: &[usize]) -> Result<Tree<'a>, Error> {
    let mut tree = parse_once(source, region, odd_spaces)?;
    missing_quote::correct(source, region, tree.cut_short, &mut tree.flaws);
    Ok(tree)
}

fn parse_once<'a>(source: &'a str, region: Span, odd_spaces: &[usize]) -> Result<Tree<'a>, Error> {
    let mut lexed = lexer::lex(source, region)?;
    let tokens = &lexed.tokens;

    // Indentation means nothing in sound JSON, and can be careless in damaged JSON: trust it only if it explains the
    // damage at least as well as the grammar alone does.
    let mut parsed = grammar::parse(source, tokens, false);
    if parsed.flaws.len() > MAX_ISSUES {
        return Err(Error::too_many_issues());
    }
    if parsed.mended_brackets {
        let by_indentation = grammar::parse(source, tokens, true);
        if by_indentation.flaws.len() <= parsed.flaws.len() {
            parsed = by_indentation;
        }
    }

    let mut builder = TreeBuilder::new(source, super::Syntax::Json, lexed.decoded);
    builder.reserve(parsed.events.iter().filter(|event| !matches!(event, Event::Close(_) | Event::Key(_))).count());
    for event in parsed.events {
        match event {
            Event::Open(kind, at) => builder.open(kind, at as usize)?,
            Event::Close(at) => builder.close(at as usize),
            Event::Key(index) => builder.key(tokens[index as usize].content, tokens[index as usize].span),
            Event::Scalar(index) => {
                let token = tokens[index as usize];
                builder.scalar(token.scalar_kind(), token.span, token.content);
            }
            Event::Missing(at) => builder.scalar(Kind::Null, Span::empty(at as usize), Content::default()),
        }
    }

    let end = tokens.last().map_or(region.start(), |token| token.span.end());
    for &at in odd_spaces.iter().filter(|&&at| region.start() <= at && at < end) {
        if tokens[tokens.partition_point(|token| token.span.end() <= at)].span.start() > at {
            lexed.liberties.take(Liberty::OddSpace, Span::new(at, at + 1), " ");
        }
    }
    lexed.liberties.merge(parsed.liberties);
    // A damaged string often sits badly among its neighbours too, which is still one mistake.
    let token_at = |span: Span| tokens.partition_point(|token| token.span.end() <= span.start());
    let damaged: Vec<usize> = lexed.flaws.iter().map(|flaw| token_at(flaw.span)).collect();
    parsed.flaws.retain(|flaw| parsed.cut_short || damaged.binary_search(&token_at(flaw.span)).is_err());
    let is_intact = lexed.flaws.is_empty() && parsed.flaws.is_empty();
    let flaws = [lexed.flaws, parsed.flaws, lexed.liberties.into_flaws(is_intact)].concat();
    Ok(builder.finish(end, flaws, parsed.cut_short))
}

/// Whether `text`, after any comments, starts the way a JSON object or list does, and not a Markdown link or checkbox.
pub(crate) fn starts_here(text: &str) -> bool {
    const LOOK_AHEAD: usize = 200;
    let rest = lexer::skip_comments(text);
    let mut chars = rest.chars();
    let opener = chars.next();
    let inside = lexer::skip_comments(chars.as_str());
    let after_word = inside.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_' || c == '$');
    match opener {
        Some('{') => {
            inside.is_empty()
                || inside.starts_with(string::is_quote)
                || after_word.starts_with([':', '}'])
                || inside[..inside.floor_char_boundary(LOOK_AHEAD)].contains("\":")
        }
        Some('[') => {
            let is_whole = rest.trim_end().ends_with(']') && !rest.contains(char::is_alphabetic);
            is_whole
                || inside.starts_with(['{', '[']) && !inside.starts_with("[x")
                || inside.starts_with(string::is_quote)
        }
        _ => false,
    }
}

#[cfg(test)]
mod tests;
