//! Written panel reviews that a plan carries: six roles' opinions, their conflicts and a decision.
//!
//! Real ones drift from their template, so every part is optional, and what is not recognised is kept as prose.

mod decision;

pub(crate) use self::decision::Decision;
use crate::source::{Span, Text};
use crate::syntax::markdown::{Block, BlockKind, Outline};
use crate::text::{Words, strip_prefix_any_case, without_markup};

#[derive(Debug)]
pub(crate) struct Panel<'a> {
    pub heading: Text<'a>,
    /// The whole review, its heading included.
    pub extent: Span,
    /// The text before the first section. A free-form review is all introduction.
    pub introduction: Span,
    pub sections: Vec<PanelSection<'a>>,
    pub decision: Option<Decision>,
}

#[derive(Debug)]
pub(crate) struct PanelSection<'a> {
    pub heading: Text<'a>,
    pub body: Span,
    pub content: Content<'a>,
}

#[derive(Debug)]
pub(crate) enum Content<'a> {
    Prose,
    /// The span is the text before the first reviewer.
    Reviewers(Span, Vec<Reviewer<'a>>),
    Conflicts(Vec<Conflict>),
    Decision,
    /// A copy of the whole plan.
    RevisedPlan,
}

#[derive(Debug)]
pub(crate) struct Reviewer<'a> {
    pub role: Text<'a>,
    pub is_available: bool,
    pub vote: Option<Decision>,
    /// Each label with its text. Text before the first label has none.
    pub fields: Vec<(&'a str, Span)>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Conflict {
    pub topic: Span,
    pub conflict: Span,
    pub resolution: Span,
}

pub(crate) fn is_heading(text: &str) -> bool {
    // After any marks, and an emoji.
    let words = text.trim_start_matches(|c: char| !c.is_alphanumeric());
    ["panel review", "product plan review"].iter().any(|start| strip_prefix_any_case(words, start).is_some())
}

/// Whether `line` is the title of one of the template's sections, such as `3. Highest-Risk Issues`.
pub(crate) fn is_section(line: &str) -> bool {
    const LONGEST: usize = 80;
    const TITLES: &[&str] = &[
        "=executive summary", "^role by role", "^highest risk", "^recommended changes", "^conflicts or",
        "=final decision", "=revised plan",
    ];
    line.len() <= LONGEST && Words::new(line.trim_start_matches(|c: char| !c.is_alphabetic())).has(TITLES)
}

/// The reviews in a plan's `outline`, oldest first.
pub(crate) fn find<'a>(outline: &Outline<'a>) -> Vec<Panel<'a>> {
    // Its sections may stand at the level of its own heading.
    find_until(outline, |own, next| next.heading_level() <= own.heading_level() && !is_section(&next.text))
}

/// The same in a text that holds nothing else, where each runs on to the next.
pub(crate) fn find_in_own_file<'a>(outline: &Outline<'a>) -> Vec<Panel<'a>> {
    find_until(outline, |_, _| false)
}

/// `ends_it` is given a review's own heading, and each later one.
fn find_until<'a>(outline: &Outline<'a>, ends_it: fn(&Block<'_>, &Block<'_>) -> bool) -> Vec<Panel<'a>> {
    let whole = Part { text: outline.text, blocks: &outline.blocks, extent: outline.text.span() };
    let opens_one = |block: &Block<'_>| block.heading_level().is_some() && is_heading(&block.text);
    let mut panels: Vec<Panel<'a>> = Vec::new();
    for (at, own) in whole.blocks.iter().enumerate().filter(|(_, block)| opens_one(block)) {
        if panels.last().is_none_or(|last| !last.extent.contains(own.text.span())) {
            let is_the_next = |next: &Block<'_>| opens_one(next) && next.heading_level() <= own.heading_level();
            let body = whole.after(at, &|next| is_the_next(next) || ends_it(own, next));
            panels.push(read(own.text, whole.line_start(own), body));
        }
    }
    panels
}

/// The blocks under a heading, and the text that they span.
#[derive(Debug, Clone, Copy)]
struct Part<'b, 'a> {
    text: Text<'a>,
    blocks: &'b [Block<'a>],
    extent: Span,
}

impl<'a> Part<'_, 'a> {
    fn slice(self, span: Span) -> &'a str {
        let origin = self.text.span().start();
        &self.text.as_str()[span.start() - origin..span.end() - origin]
    }

    fn line_start(self, block: &Block<'_>) -> usize {
        let before = Span::new(self.extent.start(), block.text.span().start());
        before.start() + self.slice(before).rfind('\n').map_or(0, |newline| newline + 1)
    }

    /// What is under the heading at `at`.
    fn under(self, at: usize) -> Self {
        self.after(at, &|next| next.heading_level() <= self.blocks[at].heading_level())
    }

    /// What follows the heading at `at`, up to the first heading that `ends_it`.
    fn after(self, at: usize, ends_it: &dyn Fn(&Block<'_>) -> bool) -> Self {
        let (heading, rest) = (&self.blocks[at], &self.blocks[at + 1..]);
        let length = rest.iter().take_while(|block| block.heading_level().is_none() || !ends_it(block)).count();
        let end = rest.get(length).map_or(self.extent.end(), |next| self.line_start(next));
        Self { blocks: &rest[..length], extent: Span::new(heading.text.span().end(), end), ..self }
    }

    /// The text before the first subheading, then each of the outermost subheadings with what is under it.
    fn split(self) -> (Span, Vec<(Text<'a>, Self)>) {
        let (mut starts, mut outermost) = (Vec::new(), None);
        for (at, level) in self.blocks.iter().enumerate().filter_map(|(at, block)| Some((at, block.heading_level()?))) {
            if outermost.is_none_or(|outermost| level <= outermost) {
                starts.push(at);
                outermost = Some(level);
            }
        }
        let end = starts.first().map_or(self.extent.end(), |&at| self.line_start(&self.blocks[at]));
        (
            Span::new(self.extent.start(), end),
            starts.into_iter().map(|at| (self.blocks[at].text, self.under(at))).collect(),
        )
    }
}

fn read<'a>(heading: Text<'a>, start: usize, body: Part<'_, 'a>) -> Panel<'a> {
    let (introduction, parts) = body.split();
    let mut decision = None;
    let section = |(heading, part): (Text<'a>, Part<'_, 'a>)| {
        let title = heading.to_lowercase();
        let content = if title.contains("role-by-role") || title.contains("role by role") {
            let (before, reviewers) = part.split();
            Content::Reviewers(before, reviewers.into_iter().map(|(role, part)| reviewer(role, part)).collect())
        } else if title.contains("conflicts") {
            conflicts(part).map_or(Content::Prose, Content::Conflicts)
        } else if title.contains("final decision") {
            // The phrase also turns up in summaries, where it is not the decision.
            let stated = |block: &Block<'_>| {
                Decision::parse(strip_prefix_any_case(&without_markup(&block.text), "final decision:")?)
            };
            let bare = || Decision::parse(&part.blocks.first()?.text);
            decision = part.blocks.iter().find_map(stated).or_else(bare);
            Content::Decision
        } else if title.contains("revised plan") {
            Content::RevisedPlan
        } else {
            Content::Prose
        };
        PanelSection { heading, body: part.extent, content }
    };
    let sections = parts.into_iter().map(section).collect();
    Panel { heading, extent: Span::new(start, body.extent.end()), introduction, sections, decision }
}

/// `**Label:** text` or `_Label:_ text`, as the label and where its text starts.
fn split_label(text: Text<'_>) -> Option<(&str, usize)> {
    const LENGTH_OF_PROSE: usize = 60;
    let (label, rest) = text.as_str().strip_prefix(['*', '_'])?.split_once(':')?;
    (label.len() < LENGTH_OF_PROSE).then(|| {
        (label.trim_matches(['*', '_']), text.part(rest.trim_start_matches(['*', '_']).trim_start()).span().start())
    })
}

fn reviewer<'a>(role: Text<'a>, part: Part<'_, 'a>) -> Reviewer<'a> {
    let has_paragraphs =
        part.blocks.iter().any(|block| matches!(block.kind, BlockKind::Paragraph) && split_label(block.text).is_some());
    let top = part.blocks.first().and_then(|block| block.parent);
    let mut fields = vec![("", part.extent)];
    for block in part.blocks.iter().filter(|block| block.parent == top && block.is_item() != has_paragraphs) {
        let Some((label, start)) = split_label(block.text) else { continue };
        if let Some((_, previous)) = fields.last_mut() {
            *previous = Span::new(previous.start(), part.line_start(block));
        }
        fields.push((label, Span::new(start, part.extent.end())));
    }
    let says_unavailable = |text: &str| text.to_lowercase().contains("unavailable");
    let is_available = !says_unavailable(&role) && (fields.len() > 2 || !says_unavailable(part.slice(part.extent)));
    fields.retain(|&(_, text)| part.slice(text).contains(char::is_alphanumeric));
    let vote = fields.iter().find(|(label, _)| strip_prefix_any_case(label, "approval").is_some());
    Reviewer { role, is_available, vote: vote.and_then(|&(_, text)| Decision::parse(part.slice(text))), fields }
}

/// The rows of the conflicts table, if every paragraph is a bold topic, prose and a resolution.
fn conflicts(part: Part<'_, '_>) -> Option<Vec<Conflict>> {
    if part.blocks.len() == 1
        && strip_prefix_any_case(part.blocks[0].text.trim_start_matches(['*', '_']), "no conflicts").is_some()
    {
        return Some(Vec::new());
    }
    let starts: Vec<&Block<'_>> = part
        .blocks
        .iter()
        .filter(|block| !block.text.trim_start_matches(['*', '_']).starts_with("Resolution"))
        .collect();
    let ends = starts.iter().skip(1).map(|next| part.line_start(next)).chain([part.extent.end()]);
    let conflict = |(block, end): (&&Block<'_>, usize)| {
        let whole = part.text.part(part.slice(Span::new(block.text.span().start(), end)));
        let (topic, rest) = whole.as_str().strip_prefix("**")?.split_once("**")?;
        let (conflict, resolution) = rest.split_at(rest.rfind("Resolution")?);
        let marks = conflict.len() - conflict.trim_end_matches(['*', '_']).len();
        let span = |text: &str| whole.part(text).span();
        let resolution =
            Span::new(span(resolution).start() - marks, span(resolution.trim_end().trim_end_matches('-')).end());
        Some(Conflict { topic: span(topic), conflict: span(conflict.trim_end_matches(['*', '_']).trim()), resolution })
    };
    starts.iter().zip(ends).map(conflict).collect::<Option<Vec<_>>>().filter(|rows| !rows.is_empty())
}
