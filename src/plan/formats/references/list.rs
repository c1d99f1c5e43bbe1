//! Reads a list of tasks, such as `T1, T2 (the schema) and T5-T7`.
//!
//! In prose the list ends at the first other word. In a field, known ids still count after it, until the sentence ends
//! or turns to something else.

use super::Mentioner;
use super::resolver::{Range, Resolver};
use super::signs::{after_task_word, aside_length, ends_the_dependencies, is_a_bare_id, is_elsewhere, is_range_sign};
use crate::plan::Reference;
use crate::plan::formats::ids;
use crate::source::{Span, Text};
use crate::text::is_one_of;

pub(super) fn read(resolver: &Resolver<'_, '_>, text: Text<'_>, by: Mentioner) -> Vec<Reference> {
    let mut list = List {
        resolver,
        text,
        by,
        found: Vec::new(),
        is_interrupted: false,
        previous: None,
        range_start: None,
        task_word_at: None,
    };
    let mut rest = ids::without_workorder(text.as_str());
    while let Some(token) = Token::at_start_of(rest, text)
        && !resolver.is_past_the_limit()
    {
        match list.take(token) {
            Next::Skip(bytes) => rest = &rest[bytes..],
            Next::Stop => break,
        }
    }
    list.found
}

/// A word or an id, or else one other character.
#[derive(Debug, Clone, Copy)]
struct Token<'a> {
    first: char,
    /// Empty where `first` is a sign or a letter of another script.
    word: &'a str,
    span: Span,
    /// The text from the token's start.
    rest: &'a str,
}

impl<'a> Token<'a> {
    fn at_start_of(rest: &'a str, text: Text<'a>) -> Option<Self> {
        let first = rest.chars().next()?;
        let word = if first.is_ascii_alphanumeric() { ids::leading_token(rest) } else { &rest[..0] };
        // `1..4` is a range.
        let word = word.split("..").next().unwrap_or(word);
        Some(Self { first, word, span: text.part(word).span(), rest })
    }

    fn after(&self) -> &'a str {
        &self.rest[self.word.len()..]
    }

    fn skip(&self) -> Next {
        Next::Skip(self.word.len().max(self.first.len_utf8()))
    }
}

enum Next {
    Skip(usize),
    Stop,
}

/// A task, and where the list names it.
#[derive(Debug, Clone, Copy)]
struct Named {
    task: usize,
    span: Span,
}

struct List<'r, 'p, 'a> {
    resolver: &'r Resolver<'p, 'a>,
    text: Text<'r>,
    by: Mentioner,
    found: Vec<Reference>,
    /// Whether other words have come between the ids. After those, only an unmistakable id counts.
    is_interrupted: bool,
    previous: Option<Named>,
    /// The task before a dash or "to", while the end of its range is awaited.
    range_start: Option<Named>,
    /// Where a word such as "Task" last said that the numbers here are tasks.
    task_word_at: Option<usize>,
}

impl List<'_, '_, '_> {
    fn take(&mut self, token: Token<'_>) -> Next {
        if self.by != Mentioner::Checklist && ends_the_dependencies(token.word, token.rest, self.previous.is_some()) {
            return Next::Stop;
        }
        let may_be_an_id = self.may_be_an_id(token);
        if self.take_known_id(token, may_be_an_id) {
            return token.skip();
        }
        if let Some(after_word) = after_task_word(token.rest) {
            // In `Task 2 Step 7`, the step is a part of that task.
            self.is_interrupted = self.previous.is_some_and(|previous| previous.span.end() + 1 == token.span.start());
            // In "plan 1's Task 10", it is another plan's.
            self.is_interrupted |= self.text[..self.text.len() - token.rest.len()].ends_with("'s ");
            self.task_word_at = Some(token.span.start());
            return Next::Skip(token.rest.len() - after_word.len());
        }
        if may_be_an_id && self.take_range_or_unknown_id(token) {
            return token.skip();
        }
        self.take_other(token)
    }

    /// A number may as well be a quantity.
    fn may_be_an_id(&self, token: Token<'_>) -> bool {
        if !token.first.is_ascii_digit() {
            return true;
        }
        let follows_a_task_word =
            self.task_word_at.is_some_and(|word| self.previous.is_none_or(|previous| previous.span.start() < word));
        let stands_alone = is_a_bare_id(token.word, token.after(), self.by, self.task_word_at.is_some());
        !self.is_interrupted && (follows_a_task_word || stands_alone)
    }

    /// Whether `token` was taken as the id of a task, of this plan or another.
    fn take_known_id(&mut self, token: Token<'_>, may_be_an_id: bool) -> bool {
        let (resolver, from) = (self.resolver, self.by.task());
        let range_start = self.range_start.map(|start| start.task);
        let known = resolver.task(token.word, from).or_else(|| resolver.respelt(token.word, from, range_start));
        let is_of_another_plan = may_be_an_id && is_elsewhere(token.word, token.after());
        if is_of_another_plan && (known.is_some() || resolver.is_failed_id(token.word)) {
            self.is_interrupted = true;
            return true;
        }
        let Some(task) = known else { return false };
        let counts_here = may_be_an_id && (!self.is_interrupted || ids::is_code(token.word));
        match self.range_start.take() {
            Some(start) => self.add_range(start.task, task, token.span.to(start.span)),
            None if counts_here => self.add(token.word, token.span, Some(task)),
            None => return false,
        }
        self.previous = Some(Named { task, span: token.span });
        true
    }

    /// Whether `token` was taken as a range in one word, or as an id that no task has.
    fn take_range_or_unknown_id(&mut self, token: Token<'_>) -> bool {
        match self.resolver.range(token.word, self.by.task()) {
            Some(Range::Tasks { first, last }) => self.add_range(first, last, token.span),
            Some(Range::UnknownEnd(id)) => self.add(id, self.text.part(id).span(), None),
            None if !self.is_interrupted && self.resolver.is_failed_id(token.word) => {
                self.add(token.word, token.span, None);
                (self.previous, self.range_start) = (None, None);
            }
            None => return false,
        }
        true
    }

    /// Takes an aside, the sign of a range, a separator, or a word that is no part of the list.
    fn take_other(&mut self, token: Token<'_>) -> Next {
        let has_named_one = self.previous.is_some();
        let next_word = ids::leading_token(&token.rest[token.first.len_utf8()..]);
        let number_is_a_task = self.task_word_at.is_some() || self.resolver.task(next_word, self.by.task()).is_some();
        if let Some(length) = aside_length(token.rest, has_named_one, number_is_a_task) {
            return Next::Skip(length);
        }
        if has_named_one && (is_one_of(token.word, &["through", "thru", "to"]) || is_range_sign(token.rest)) {
            self.range_start = self.previous;
            return token.skip();
        }
        let is_a_conjunction = is_one_of(token.word, &["and", "et", "both"]) || "和与及".contains(token.first);
        let is_another_word = token.first.is_alphanumeric() && !is_a_conjunction;
        let closes_the_list = has_named_one && ":：;；)）\n".contains(token.first);
        if is_another_word || closes_the_list {
            match self.by {
                Mentioner::Prose(_) => return Next::Stop,
                Mentioner::Phase(_) if has_named_one => return Next::Stop,
                _ => (self.is_interrupted, self.range_start) = (true, None),
            }
        }
        token.skip()
    }

    fn add(&mut self, written: &str, span: Span, target: Option<usize>) {
        self.resolver.count_step();
        self.found.push(Reference { written: written.to_owned(), span, target });
    }

    /// Adds every task from `first` to `last` that is of the first one's series: on its level, with its letters.
    fn add_range(&mut self, first: usize, last: usize, span: Span) {
        let tasks = &self.resolver.plan.tasks;
        let series = |task: usize| {
            let letters = tasks[task].id.as_deref().and_then(|id| id.split(|c: char| c.is_ascii_digit()).next());
            (tasks[task].parent.is_some(), letters)
        };
        for task in (first..last).chain([last]) {
            if task == last || series(task) == series(first) {
                self.add(tasks[task].id.as_deref().unwrap_or_default(), span, Some(task));
            } else {
                self.resolver.count_step();
            }
        }
    }
}
