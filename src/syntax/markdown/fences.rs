//! Pairs code fences the way their author meant.
//!
//! CommonMark lets one stray fence turn the rest of a file into code, and ends a fenced Markdown sample at the first
//! fence inside it. Either would hide real tasks or invent false ones, so fences are paired here, before parsing.

use crate::source::{Span, Text};
use crate::syntax::{Flaw, FlawKind};

#[derive(Debug, Clone, Copy)]
pub(crate) struct Fence<'a> {
    /// From the opening backticks to the end of the closing ones.
    pub span: Span,
    pub language: &'a str,
    pub code: Text<'a>,
}

/// A line that starts with three or more backticks or tildes.
#[derive(Debug, Clone, Copy)]
struct Mark<'a> {
    line: Text<'a>,
    run: Text<'a>,
    info: &'a str,
}

impl<'a> Mark<'a> {
    fn parse(line: Text<'a>) -> Option<Self> {
        let rest = line.as_str().trim_start();
        let rest = rest
            .trim_start_matches(|c: char| c.is_ascii_digit())
            .strip_prefix(['-', '*', '+', '.', ')'])
            .filter(|rest| rest.starts_with(' '))
            .unwrap_or(rest)
            .trim_start();
        let sign = rest.chars().next().filter(|c| matches!(c, '`' | '~'))?;
        let info = rest.trim_start_matches(sign);
        let run = &rest[..rest.len() - info.len()];
        (run.len() >= 3 && !info.contains(sign)).then(|| Self { line, run: line.part(run), info: info.trim() })
    }

    /// Whether this is long enough, and of the right character, to end the block that `opener` began.
    fn matches(self, opener: Self) -> bool {
        self.run.starts_with(opener.run.as_str())
    }
}

/// The fenced blocks of `text` in order, and a flaw for each that is never closed.
pub(super) fn pair(text: Text<'_>) -> (Vec<Fence<'_>>, Vec<Flaw>) {
    let marks: Vec<Mark<'_>> =
        lines_with_a_run(text.as_str()).filter_map(|line| Mark::parse(text.part(line))).collect();

    let (mut closers, unclosed_marks) = closers_of(&marks, None);
    // One stray fence shifts every later pair. It shows as a bare fence that seems to hold others.
    let holds_others = |&at: &usize| marks[at].info.is_empty() && closers[at].is_some_and(|closer| closer > at + 1);
    if let Some(stray) = (0..marks.len()).rfind(holds_others).filter(|_| unclosed_marks == 1)
        && let (without_it, 0) = closers_of(&marks, Some(stray))
    {
        closers = without_it;
    }

    let (mut fences, mut flaws) = (Vec::new(), Vec::new());
    let origin = text.span().start();
    let mut index = 0;
    while let Some(&mark) = marks.get(index) {
        let start = (mark.line.span().end() + 1 - origin).min(text.len());
        // A fence that was only text inside an unclosed block has not been paired yet.
        let closer = closers[index].or_else(|| {
            marks.get(index + 1).filter(|next| next.info.is_empty() && next.matches(mark)).map(|_| index + 1)
        });
        let (code, end) = match closer.map(|closer| marks[closer]) {
            Some(closer) => (text.slice(start..closer.line.span().start() - origin), closer.line.span().end()),
            None => {
                let limit = marks.get(index + 1).map_or(text.len(), |next| next.line.span().start() - origin);
                let code = unclosed_code(text.slice(start..limit), mark);
                flaws.push(unclosed(mark, code));
                (code, if code.is_empty() { mark.line.span().end() } else { code.span().end() })
            }
        };
        let language = mark.info.split_whitespace().next().unwrap_or_default();
        fences.push(Fence { span: Span::new(mark.run.span().start(), end), language, code });
        index = closer.unwrap_or(index) + 1;
    }
    (fences, flaws)
}

/// For each mark, the one that closes it; and how many stay open. `stray` takes no part.
fn closers_of(marks: &[Mark<'_>], stray: Option<usize>) -> (Vec<Option<usize>>, usize) {
    let mut closers = vec![None; marks.len()];
    let mut open: Vec<usize> = Vec::new();
    for (index, mark) in marks.iter().enumerate().filter(|&(index, _)| Some(index) != stray) {
        match open.last() {
            Some(&opener) if !mark.matches(marks[opener]) => {}
            Some(&opener) if mark.info.is_empty() => closers[open.pop().unwrap_or(opener)] = Some(index),
            // A fence with a language cannot close anything, so inside a block it opens a nested one.
            _ => open.push(index),
        }
    }
    (closers, open.len())
}

/// The lines that have three backticks or tildes in a row.
fn lines_with_a_run(text: &str) -> impl Iterator<Item = &str> {
    let (bytes, mut end) = (text.as_bytes(), 0);
    memchr::memchr2_iter(b'`', b'~', bytes).filter_map(move |at| {
        if at < end || !bytes[at..].starts_with(&[bytes[at]; 3]) {
            return None;
        }
        end = memchr::memchr(b'\n', &bytes[at..]).map_or(bytes.len(), |length| at + length);
        Some(&text[memchr::memrchr(b'\n', &bytes[..at]).map_or(0, |newline| newline + 1)..end])
    })
}

/// The part of `rest` that is code: up to the next heading or checkbox, unless the block is itself Markdown.
fn unclosed_code<'a>(rest: Text<'a>, mark: Mark<'_>) -> Text<'a> {
    let is_structure = |line: &&str| {
        let line = line.trim_start();
        ["## ", "### ", "#### ", "- [", "* [", "**"].iter().any(|start| line.starts_with(start))
    };
    let wraps_the_file = matches!(mark.info, "markdown" | "md") && rest.trim_start().starts_with("# ");
    let next = if wraps_the_file { None } else { rest.lines().find(is_structure) };
    let end = next.map_or(rest.len(), |line| rest.part(line).span().start() - rest.span().start());
    rest.part(rest[..end].trim_end())
}

fn unclosed(mark: Mark<'_>, code: Text<'_>) -> Flaw {
    let message = "This code fence is never closed, so most tools read everything after it as code.";
    if code.is_empty() {
        let flaw = Flaw::new(FlawKind::UnclosedFence, mark.run.span(), message, "Remove the stray fence.");
        return flaw.with_guess(vec![(mark.run.span().to(Span::empty(mark.line.span().end())), String::new())]);
    }
    let indent = " ".repeat(mark.run.span().start() - mark.line.span().start());
    let flaw = Flaw::new(FlawKind::UnclosedFence, mark.run.span(), message, "Close the fence where the code ends.");
    flaw.with_guess(vec![(Span::empty(code.span().end()), format!("\n{indent}{}", mark.run.as_str()))])
}
