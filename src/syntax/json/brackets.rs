//! Works out which bracket is wrong, missing or left over.
//!
//! Three kinds of evidence decide: indentation, what the next tokens need, and whether the whole text has too many
//! openers or too many closers.

use super::grammar::{Event, Frame, Last, Parser};
use super::lexer::{Token, TokenKind};
use crate::source::Span;
use crate::syntax::Kind;

/// The readings of a closing bracket that does not fit.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Closer {
    /// It ends the innermost container.
    Innermost,
    /// It ends an outer container, and the innermost lacks its own.
    Outer,
    Stray,
}

fn opener_of(kind: Kind) -> &'static str {
    if kind == Kind::Object { "{" } else { "[" }
}

fn closer_of(kind: Kind) -> &'static str {
    if kind == Kind::Object { "}" } else { "]" }
}

impl Parser<'_> {
    /// Above zero if the text lacks closers, below zero if it lacks openers.
    fn closers_lacking(&self) -> isize {
        self.stack.len() as isize + self.unread_balance
    }

    fn outer(&self, levels: usize) -> Option<Frame> {
        self.stack.len().checked_sub(levels + 1).map(|index| self.stack[index])
    }

    /// A container in the user's terms, such as `the list "tasks"`.
    fn describe(&self, frame: Frame) -> String {
        let noun = if frame.kind == Kind::Object { "object" } else { "list" };
        match frame.opener.checked_sub(2).filter(|&key| self.is_key_at(key)) {
            Some(key) => {
                format!("the {noun} {}", crate::text::quote(&self.source[self.tokens[key].content.span.range()]))
            }
            None => format!("the {noun}"),
        }
    }

    fn report_bracket(&mut self, span: Span, message: &str, advice: &str, edit: (Span, String)) {
        self.out.mended_brackets = true;
        self.report(span, message, advice, vec![edit]);
    }

    pub fn closer(&mut self, frame: Frame, token: Token, kind: Kind) {
        match self.read_by_indentation(frame, token).unwrap_or_else(|| self.read_by_grammar(frame, kind)) {
            Closer::Innermost if kind == frame.kind => self.close(token),
            Closer::Innermost => {
                let (wrong, right) = (closer_of(kind), closer_of(frame.kind));
                let message = format!("`{wrong}` closes {}, which needs `{right}`.", self.describe(frame));
                let advice = format!("Replace `{wrong}` with `{right}`.");
                self.report_bracket(token.span, &message, &advice, (token.span, right.into()));
                self.close(token);
            }
            Closer::Outer => self.supply_closer(),
            Closer::Stray if self.is_surely_left_over(kind) => {
                self.out.mended_brackets = true;
                self.skip_stray(token);
            }
            Closer::Stray => {
                self.out.mended_brackets = true;
                let (closer, opener) = (closer_of(kind), opener_of(kind));
                let advice = format!("Add the `{opener}` that it closes, or remove it.");
                self.report(token.span, &format!("This `{closer}` belongs to nothing."), &advice, Vec::new());
                self.advance();
            }
        }
    }

    /// Whether the closer at hand is doubled. Any other that fits nowhere may as well lack its opener.
    fn is_surely_left_over(&self, kind: Kind) -> bool {
        let is_in_a_list = self.outer(1).is_some_and(|outer| outer.kind == Kind::Array);
        let may_start_the_next_item = kind == Kind::Object && is_in_a_list && self.is_key_at(self.at + 2);
        let is_doubled = [self.at - 1, self.at + 1].iter().any(|&at| self.kind_at(at) == Some(TokenKind::Close(kind)));
        is_doubled && !may_start_the_next_item
    }

    /// Whether the key after the closer at hand and its comma is the first key of `frame` over again.
    fn next_key_starts_over(&self, frame: Frame) -> bool {
        let key = |at: usize| self.is_key_at(at).then(|| &self.source[self.tokens[at].content.span.range()]);
        key(self.at + 2).is_some_and(|next| key(frame.opener + 1) == Some(next))
    }

    fn read_by_indentation(&self, frame: Frame, token: Token) -> Option<Closer> {
        if !self.by_indentation {
            return None;
        }
        let indent = token.indent?;
        if indent < frame.indent && self.outer(1).is_some_and(|outer| outer.indent >= indent) {
            Some(Closer::Outer)
        } else if indent > frame.indent && self.closers_lacking() < 0 {
            Some(Closer::Stray)
        } else {
            // Containers that open on one line, as in `[{`, share their indentation.
            let is_alone = self.outer(1).is_some_and(|outer| outer.indent < frame.indent);
            (indent == frame.indent && is_alone && frame.item_indent.is_some()).then_some(Closer::Innermost)
        }
    }

    fn read_by_grammar(&self, frame: Frame, kind: Kind) -> Closer {
        // The kind of container that the next tokens continue or close.
        let needed = match self.kind_at(self.at + 1) {
            Some(TokenKind::Comma) if self.is_key_at(self.at + 2) => Some(Kind::Object),
            Some(TokenKind::Comma) => match self.kind_at(self.at + 2) {
                Some(TokenKind::Close(kind)) => Some(kind),
                next => next.map(|_| Kind::Array),
            },
            Some(TokenKind::Close(kind)) => Some(kind),
            _ => None,
        };
        let fits = |levels| needed.is_none_or(|needed| self.outer(levels).is_some_and(|frame| frame.kind == needed));
        let lacking = self.closers_lacking();
        if kind == frame.kind {
            let ends_too_early = lacking < 0 && self.kind_at(self.at + 1) == Some(TokenKind::Comma) && !fits(1);
            let is_stray = ends_too_early && fits(0) && !self.next_key_starts_over(frame);
            return if is_stray { Closer::Stray } else { Closer::Innermost };
        }
        let closes_outer = self.outer(1).is_some_and(|outer| outer.kind == kind) && fits(2);
        if lacking < 0 && fits(0) {
            Closer::Stray
        } else if closes_outer && (lacking > 0 || !fits(1)) {
            Closer::Outer
        } else {
            Closer::Innermost
        }
    }

    /// Whether `token` stands too far left to be an item of `frame`.
    pub fn is_outdented(&self, frame: Frame, token: Token) -> bool {
        let may_close_one = self.by_indentation && self.stack.len() > 1 && self.closers_lacking() > 0;
        let is_past_opener = frame.opener < self.at;
        let is_as_far_left = token.indent.is_some_and(|indent| indent <= frame.indent);
        let indents_its_items = frame.item_indent.is_none_or(|items| items > frame.indent);
        may_close_one && is_past_opener && is_as_far_left && indents_its_items
    }

    /// The text that closes `frame`, on a line of its own if its items have theirs.
    fn closing_text(&self, frame: Frame) -> String {
        let line_break = frame.item_indent.map(|_| {
            let before = &self.source[..self.tokens[frame.opener].span.start()];
            let is_tabbed = before.rsplit('\n').next().is_some_and(|line| line.starts_with('\t'));
            format!("\n{}", if is_tabbed { "\t" } else { " " }.repeat(frame.indent.into()))
        });
        line_break.unwrap_or_default() + closer_of(frame.kind)
    }

    /// Closes the innermost container just before the token at hand.
    pub fn supply_closer(&mut self) {
        let Some(frame) = self.stack.pop() else { return };
        let previous = self.tokens[self.at - 1];
        let has_comma = previous.kind == TokenKind::Comma;
        let end = self.tokens[self.at - 1 - usize::from(has_comma)].span.end();
        let continues = !matches!(self.kind_at(self.at), Some(TokenKind::Close(_)));
        let comma = if continues && !has_comma && !self.is_outdented_for_outer() { "," } else { "" };
        let (place, edit) = match previous.indent {
            Some(_) if has_comma => (previous.span, (Span::empty(previous.span.start()), closer_of(frame.kind).into())),
            _ => {
                let own_line = frame.item_indent.is_some();
                let place = if own_line { self.tokens[self.at].span } else { self.last_character(self.at - 1) };
                (place, (Span::empty(end), self.closing_text(frame) + comma))
            }
        };
        let closer = closer_of(frame.kind);
        let message = format!("`{closer}` is missing here: {} is never closed.", self.describe(frame));
        self.report_bracket(place, &message, &format!("Add the missing `{closer}`."), edit);
        self.out.events.push(Event::Close(end as u32));
        self.saw(if continues || has_comma { Last::Comma } else { Last::Value });
    }

    fn is_outdented_for_outer(&self) -> bool {
        self.outer(0).is_some_and(|outer| self.is_outdented(outer, self.tokens[self.at]))
    }

    /// Opens an object at the key at hand.
    fn supply_opener(&mut self, token: Token, indent: u16) {
        let edit = (Span::empty(token.span.start()), "{ ".into());
        self.report_bracket(token.span, "`{` is missing before this key.", "Add the missing `{`.", edit);
        self.open(Kind::Object, indent);
    }

    /// Makes the innermost container, which is still empty, the other kind.
    fn swap_opener(&mut self, frame: Frame, kind: Kind) {
        let span = self.tokens[frame.opener].span;
        let (wrong, right) = (opener_of(frame.kind), opener_of(kind));
        let contents = if kind == Kind::Object { "keys and values" } else { "a list" };
        let message = format!("`{wrong}` opens {contents}, which must start with `{right}`.");
        self.report_bracket(span, &message, &format!("Replace `{wrong}` with `{right}`."), (span, right.into()));
        self.out.events[frame.event] = Event::Open(kind, span.start() as u32);
        self.stack.pop();
        self.stack.push(Frame { kind, ..frame });
    }

    /// `"a": "b":`
    pub fn key_for_a_value(&mut self, frame: Frame, token: Token) {
        let is_nested = token.indent.zip(frame.item_indent).map(|(indent, items)| indent > items);
        if is_nested.unwrap_or(self.closers_lacking() < 0) {
            self.supply_opener(token, frame.item_indent.unwrap_or(frame.indent));
        } else {
            self.missing_value();
            if let Some(repair) = self.out.flaws.last_mut().and_then(|flaw| flaw.repair.as_mut())
                && let Some((_, text)) = repair.edits.last_mut()
            {
                text.push(',');
            }
            self.saw(Last::Comma);
        }
    }

    /// `["a", "b":`
    pub fn key_in_an_array(&mut self, frame: Frame, token: Token) {
        let lacking = self.closers_lacking();
        let is_nested = token.indent.zip(frame.item_indent).is_some_and(|(indent, items)| indent > items);
        if frame.last == Last::Opener && lacking == 0 {
            self.swap_opener(frame, Kind::Object);
        } else if lacking < 0 || is_nested || self.stack.len() == 1 {
            self.start_item(frame, Token { indent: None, ..token });
            let step = token.indent.map_or(0, |indent| indent.saturating_sub(frame.indent) / 2);
            self.supply_opener(token, frame.item_indent.unwrap_or(frame.indent + step));
        } else if lacking > 0 {
            self.supply_closer();
        } else {
            // The brackets are all there, so this is one pair among the list's values.
            self.start_item(frame, token);
            let colon = self.tokens[self.at + 1].span;
            self.report(colon, "A list holds values, not keys.", "Wrap this pair in `{ }`.", Vec::new());
            self.advance();
            self.advance();
            self.saw(Last::Comma);
        }
    }

    /// `{"a": 1, 2`
    pub fn value_for_a_key(&mut self, frame: Frame, token: Token) {
        let next = self.kind_at(self.at + 1);
        let is_string = token.kind == TokenKind::Scalar(Kind::String);
        let lacking = self.closers_lacking();
        let starts_a_list =
            token.kind != TokenKind::Bare && !self.is_key_at(self.at + 1) || matches!(token.kind, TokenKind::Open(_));
        let starts_a_list = starts_a_list && !(next == Some(TokenKind::Comma) && self.is_key_at(self.at + 2));
        let in_array = self.outer(1).is_some_and(|outer| outer.kind == Kind::Array);
        if is_string && matches!(next, Some(TokenKind::Scalar(_) | TokenKind::Open(_))) && !self.is_key_at(self.at + 1)
        {
            self.key(frame, token);
            let edits = vec![(Span::empty(token.span.end()), ":".into())];
            self.report(token.span, "A colon is missing after this key.", "Add the colon.", edits);
        } else if in_array && lacking > 0 {
            self.supply_closer();
        } else if frame.last == Last::Opener && frame.opener < self.at && lacking == 0 && starts_a_list {
            self.swap_opener(frame, Kind::Array);
        } else if lacking < 0 && frame.last == Last::Comma {
            self.wrap_latest_value(frame);
        } else {
            self.report(token.span, "This value has no key.", "Give it a key, or remove it.", Vec::new());
            self.value(token);
        }
    }

    /// Opens a list before the latest value of `frame`, which has turned out to be the first of several.
    fn wrap_latest_value(&mut self, frame: Frame) {
        let (opener, event) = frame.latest_value;
        let first = self.tokens[opener];
        let colon = self.tokens[opener - 1].span;
        let message = "`[` is missing here: several values follow this key.";
        self.report_bracket(colon, message, "Add the missing `[`.", (Span::empty(colon.end()), " [".into()));
        self.out.events.insert(event, Event::Open(Kind::Array, first.span.start() as u32));
        self.saw(Last::Value);
        let indent = frame.item_indent.unwrap_or(frame.indent);
        self.stack.push(Frame { kind: Kind::Array, opener, event, indent, item_indent: first.indent, ..frame });
    }

    pub fn end_of_text(&mut self) {
        let Some(&frame) = self.stack.last() else { return };
        self.out.mended_brackets = true;
        self.out.cut_short = true;
        let message = format!("The JSON is cut short: it ends before {} is closed.", self.describe(frame));
        let advice = "Add the rest of the plan, or close the open brackets.";
        // No repair: closing the brackets would pass off what is left as the whole plan.
        self.report(self.last_character(self.tokens.len() - 1), &message, advice, Vec::new());
    }
}
