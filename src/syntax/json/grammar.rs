//! Tokens to a well-formed run of events, with commas, colons and values supplied where they are missing.

use super::lexer::{Token, TokenKind};
use super::liberties::{Liberties, Liberty};
use crate::limits::MAX_ISSUES;
use crate::source::Span;
use crate::syntax::{Flaw, FlawKind, Kind};
use crate::text::quote;

/// One step of the document. `Key` and `Scalar` hold a token's index; the others a byte offset.
#[derive(Debug, Clone, Copy)]
pub(super) enum Event {
    Open(Kind, u32),
    Close(u32),
    Key(u32),
    Scalar(u32),
    Missing(u32),
}

#[derive(Debug, Default)]
pub(super) struct Parsed {
    pub events: Vec<Event>,
    pub flaws: Vec<Flaw>,
    pub liberties: Liberties,
    pub mended_brackets: bool,
    pub cut_short: bool,
}

/// What a container has seen last.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Last {
    Opener,
    Key,
    Value,
    Comma,
}

/// An open object or array.
#[derive(Debug, Clone, Copy)]
pub(super) struct Frame {
    pub kind: Kind,
    pub last: Last,
    /// The index of its first token, and of its `Open` event.
    pub opener: usize,
    pub event: usize,
    /// The indentation of the line that it opens on.
    pub indent: u16,
    /// The indentation of its first item that starts a line.
    pub item_indent: Option<u16>,
    /// The first token and the first event of its latest value.
    pub latest_value: (usize, usize),
}

#[derive(Debug)]
pub(super) struct Parser<'a> {
    pub source: &'a str,
    pub tokens: &'a [Token],
    pub by_indentation: bool,
    pub at: usize,
    pub stack: Vec<Frame>,
    pub line_indent: u16,
    /// Openers less closers among the tokens not yet read.
    pub unread_balance: isize,
    pub out: Parsed,
    latest_flaw_at: Option<usize>,
}

pub(super) fn parse(source: &str, tokens: &[Token], by_indentation: bool) -> Parsed {
    let mut parser = Parser {
        source,
        tokens,
        by_indentation,
        at: 0,
        stack: Vec::new(),
        line_indent: 0,
        unread_balance: tokens.iter().map(|token| balance(token.kind)).sum(),
        out: Parsed { events: Vec::with_capacity(tokens.len() * 2 / 3), ..Parsed::default() },
        latest_flaw_at: None,
    };
    // Every turn reads a token, closes a container, or makes the next turn read one.
    while let Some(&token) = tokens.get(parser.at)
        && parser.out.flaws.len() <= MAX_ISSUES
    {
        parser.line_indent = token.indent.unwrap_or(parser.line_indent);
        match (parser.stack.last().copied(), token.kind) {
            (None, _) if parser.at == 0 => parser.value(token),
            (None, _) => {
                parser.after_the_end(token);
                break;
            }
            (Some(frame), TokenKind::Close(_) | TokenKind::Comma) if frame.last == Last::Key => parser.missing_value(),
            (Some(frame), TokenKind::Close(kind)) => parser.closer(frame, token, kind),
            (Some(frame), TokenKind::Comma) if frame.last == Last::Value => {
                parser.saw(Last::Comma);
                parser.advance();
            }
            (Some(_), TokenKind::Comma | TokenKind::Colon) => parser.skip_stray(token),
            (Some(frame), _) => parser.item(frame, token),
        }
    }
    parser.end_of_text();
    parser.out
}

fn balance(kind: TokenKind) -> isize {
    isize::from(matches!(kind, TokenKind::Open(_))) - isize::from(matches!(kind, TokenKind::Close(_)))
}

impl Parser<'_> {
    pub fn advance(&mut self) {
        self.unread_balance -= balance(self.tokens[self.at].kind);
        self.at += 1;
    }

    pub fn saw(&mut self, last: Last) {
        if let Some(frame) = self.stack.last_mut() {
            frame.last = last;
        }
    }

    pub fn kind_at(&self, index: usize) -> Option<TokenKind> {
        self.tokens.get(index).map(|token| token.kind)
    }

    pub fn is_key_at(&self, index: usize) -> bool {
        matches!(self.kind_at(index), Some(TokenKind::Scalar(_) | TokenKind::Bare))
            && self.kind_at(index + 1) == Some(TokenKind::Colon)
    }

    /// The last character of the token at `index`.
    pub fn last_character(&self, index: usize) -> Span {
        let end = self.tokens[index].span.end();
        Span::new(self.source.floor_char_boundary(end - 1), end)
    }

    /// Records a flaw. One that follows on the heels of another is the same mistake, and only adds to its repair.
    pub fn report(&mut self, span: Span, message: &str, advice: &str, edits: Vec<(Span, String)>) {
        let is_cascade = self.latest_flaw_at.replace(self.at).is_some_and(|latest| self.at <= latest + 1);
        let is_hopeless = |flaw: &Flaw| flaw.repair.as_ref().is_some_and(|repair| repair.edits.len() > MAX_ISSUES);
        let cause = if is_cascade { self.out.flaws.last_mut() } else { None };
        match cause {
            Some(flaw) if edits.is_empty() || is_hopeless(flaw) => flaw.repair = None,
            Some(flaw) => {
                if let Some(repair) = &mut flaw.repair {
                    repair.edits.extend(edits.iter().cloned());
                }
            }
            None => {
                let flaw = Flaw::new(FlawKind::MalformedJson, span, message, advice);
                self.out.flaws.push(if edits.is_empty() { flaw } else { flaw.with_guess(edits) });
            }
        }
    }

    fn item(&mut self, frame: Frame, token: Token) {
        let is_key = self.is_key_at(self.at);
        let is_cut_off = self.at + 1 == self.tokens.len() && balance(token.kind) == 0;
        match (frame.kind, is_key) {
            (_, true) if frame.last == Last::Key => self.key_for_a_value(frame, token),
            (_, false) if frame.last == Last::Key => self.value(token),
            _ if self.is_outdented(frame, token) => self.supply_closer(),
            (Kind::Object, true) => {
                self.key(frame, token);
                self.advance();
            }
            (Kind::Object, false) if is_cut_off => self.advance(),
            (Kind::Object, false) => self.value_for_a_key(frame, token),
            (_, true) => self.key_in_an_array(frame, token),
            (_, false) => {
                self.start_item(frame, token);
                self.value(token);
            }
        }
    }

    pub fn start_item(&mut self, frame: Frame, token: Token) {
        if frame.last == Last::Value {
            let place = self.last_character(self.at - 1);
            let edits = vec![(Span::empty(place.end()), ",".into())];
            self.report(place, "A comma is missing after this value.", "Add the comma.", edits);
        }
        if let Some(frame) = self.stack.last_mut() {
            frame.item_indent = frame.item_indent.or(token.indent);
        }
    }

    pub fn key(&mut self, frame: Frame, token: Token) {
        self.start_item(frame, token);
        if token.kind != TokenKind::Scalar(Kind::String) {
            self.out.liberties.take(Liberty::BareKey, Span::empty(token.span.start()), "\"");
            self.out.liberties.take(Liberty::BareKey, Span::empty(token.span.end()), "\"");
        }
        self.out.events.push(Event::Key(self.at as u32));
        self.saw(Last::Key);
        self.advance();
    }

    pub fn value(&mut self, token: Token) {
        if let TokenKind::Open(kind) = token.kind {
            self.open(kind, self.line_indent);
        } else {
            if token.kind == TokenKind::Bare && self.at + 1 < self.tokens.len() {
                let message = format!("{} is not a JSON value.", quote(&self.source[token.span.range()]));
                let quotes = [token.span.start(), token.span.end()].map(|at| (Span::empty(at), "\"".to_owned()));
                self.report(token.span, &message, "Put quotes around it.", quotes.into());
            }
            self.begin_value();
            self.out.events.push(Event::Scalar(self.at as u32));
        }
        self.advance();
    }

    fn begin_value(&mut self) {
        if let Some(frame) = self.stack.last_mut() {
            (frame.last, frame.latest_value) = (Last::Value, (self.at, self.out.events.len()));
        }
    }

    pub fn open(&mut self, kind: Kind, indent: u16) {
        self.begin_value();
        let (opener, event) = (self.at, self.out.events.len());
        let latest_value = (opener, event);
        self.stack.push(Frame { kind, last: Last::Opener, opener, event, indent, item_indent: None, latest_value });
        self.out.events.push(Event::Open(kind, self.tokens[self.at].span.start() as u32));
    }

    /// Closes the innermost container with the token at hand.
    pub fn close(&mut self, token: Token) {
        if self.stack.pop().is_some_and(|frame| frame.last == Last::Comma) {
            let comma = self.tokens[..self.at].iter().rfind(|token| token.kind == TokenKind::Comma);
            self.out.liberties.take(Liberty::TrailingComma, comma.map_or(token.span, |comma| comma.span), "");
        }
        self.out.events.push(Event::Close(token.span.end() as u32));
        self.advance();
    }

    pub fn missing_value(&mut self) {
        let place = self.tokens[self.at - 1].span;
        let edits = vec![(Span::empty(place.end()), " null".into())];
        self.report(place, "This key has no value.", "Give it a value, or null.", edits);
        self.begin_value();
        self.out.events.push(Event::Missing(place.end() as u32));
    }

    pub fn skip_stray(&mut self, token: Token) {
        let sign = &self.source[token.span.range()];
        let (message, advice) = (format!("This `{sign}` belongs to nothing."), format!("Remove the extra `{sign}`."));
        self.report(token.span, &message, &advice, vec![(token.span, String::new())]);
        self.advance();
    }

    fn after_the_end(&mut self, token: Token) {
        self.out.mended_brackets = true;
        if self.tokens[self.at..].iter().all(|token| matches!(token.kind, TokenKind::Close(_) | TokenKind::Comma)) {
            while let Some(&token) = self.tokens.get(self.at) {
                self.skip_stray(token);
            }
        } else {
            let message = "The JSON is complete before this point, so the rest was not read.";
            self.report(token.span, message, "Keep the plan in one object or list.", Vec::new());
        }
    }
}
