//! Markdown to an outline: a flat list of headings, items, paragraphs, table rows and code, through `pulldown-cmark`.

mod fences;
mod front_matter;

use std::borrow::Cow;
use std::ops::Range;

pub(crate) use fences::Fence;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::{Flaw, Translation, Tree, yaml};
use crate::error::Error;
use crate::limits::MAX_DEPTH;
use crate::source::{Span, Text};

#[derive(Debug)]
pub(crate) struct Outline<'a> {
    pub text: Text<'a>,
    pub blocks: Vec<Block<'a>>,
    pub fences: Vec<Fence<'a>>,
    /// The YAML between `---` lines at the top.
    pub front_matter: Option<FrontMatter<'a>>,
    pub flaws: Vec<Flaw>,
    pub notation: Notation,
    /// The text as Markdown, with front matter and code blanked out, and a rule (`___`) where each fence opens.
    prose: Translation<'a>,
}

#[derive(Debug)]
pub(crate) struct FrontMatter<'a> {
    pub text: Text<'a>,
    pub tree: Tree<'a>,
}

/// How the text is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Notation {
    Markdown,
    /// As a terminal or a web page shows Markdown, so that its headings are guesses.
    Rendered,
    /// With its tasks in tags. Each is a heading of level 3.
    Tags,
}

/// Takes the text outside front matter and fences, and whether there are fences. It gives `None` for plain Markdown.
pub(crate) type Translator = dyn Fn(Text<'_>, bool) -> Option<(Notation, Translation<'static>)>;

#[derive(Debug, Clone)]
pub(crate) struct Block<'a> {
    pub kind: BlockKind<'a>,
    /// Its own text as written, without the bullet, checkbox or heading marks.
    pub text: Text<'a>,
    /// The list item that it is nested in, or else the heading or bold numbered line that it is under.
    pub parent: Option<usize>,
    pub is_in_item: bool,
}

#[derive(Debug, Clone)]
pub(crate) enum BlockKind<'a> {
    Heading {
        level: u8,
    },
    Item {
        number: Option<Text<'a>>,
        checkbox: Option<Checkbox>,
    },
    Paragraph,
    /// A table row, and the index of its table's header row.
    Row {
        cells: Vec<Text<'a>>,
        header: usize,
    },
    Code,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Checkbox {
    pub checked: bool,
    /// `[~]` or `[/]`
    pub is_begun: bool,
    /// Whether a star follows the box, as Kiro marks optional tasks.
    pub starred: bool,
}

impl<'a> Block<'a> {
    pub fn heading_level(&self) -> Option<u8> {
        match self.kind {
            BlockKind::Heading { level } => Some(level),
            _ => None,
        }
    }

    pub fn checkbox(&self) -> Option<Checkbox> {
        match self.kind {
            BlockKind::Item { checkbox, .. } => checkbox,
            _ => None,
        }
    }

    pub fn is_item(&self) -> bool {
        matches!(self.kind, BlockKind::Item { .. })
    }

    pub fn list_number(&self) -> Option<Text<'a>> {
        match self.kind {
            BlockKind::Item { number, .. } => number,
            _ => None,
        }
    }
}

impl Outline<'_> {
    /// The parser's events with their spans. A fenced block shows as a rule at the start of its [`Fence`].
    pub fn events(&self) -> impl Iterator<Item = (Event<'_>, Span)> {
        let parser = Parser::new_ext(self.prose.as_str(), Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH);
        parser.into_offset_iter().map(|(event, range)| (event, self.prose.span(range)))
    }
}

pub(crate) fn parse(source: &str, region: Span) -> Result<Outline<'_>, Error> {
    parse_translated(source, region, &|_, _| None)
}

pub(crate) fn parse_translated<'a>(
    source: &'a str,
    region: Span,
    translate: &Translator,
) -> Result<Outline<'a>, Error> {
    let text = Text::verbatim(source, region);
    let (front_matter, body) = front_matter::split(text);
    let front_matter = match front_matter {
        Some(text) => Some(FrontMatter { text, tree: yaml::parse(source, text.span())? }),
        None => None,
    };
    let (fences, flaws) = fences::pair(body);

    let is_all_prose = front_matter.is_none() && fences.is_empty();
    let prose: Cow<'_, str> = if is_all_prose { text.as_str().into() } else { blanked(text, body, &fences).into() };
    let (notation, prose) = translate(Text::decoded(&prose, region.start(), &[]), !fences.is_empty())
        .unwrap_or((Notation::Markdown, Translation::unchanged(prose, region)));

    let mut outline = Outline { text, blocks: Vec::new(), fences, front_matter, flaws, notation, prose };
    let mut builder = Builder { source, ..Builder::default() };
    let mut fences = outline.fences.iter().peekable();
    for (event, span) in outline.events() {
        let at = if matches!(event, Event::End(_)) { span.end() } else { span.start() + 1 };
        while let Some(fence) = fences.next_if(|fence| fence.span.start() < at) {
            builder.end_text();
            builder.push(BlockKind::Code, fence.code);
            builder.code_end = fence.span.end();
        }
        builder.event(&event, span);
        if builder.items.len() + builder.quotes > MAX_DEPTH {
            return Err(Error::too_deep(source, span.start()));
        }
    }
    let mut blocks = builder.blocks;
    blocks.shrink_to_fit();
    treat_bold_lines_as_headings(&mut blocks);
    outline.blocks = blocks;
    Ok(outline)
}

/// `text` with spaces in place of the fences and of all that comes before `body`.
fn blanked(text: Text<'_>, body: Text<'_>, fences: &[Fence<'_>]) -> String {
    let (mut prose, origin) = (text.as_bytes().to_vec(), text.span().start());
    let mut blank = |range: Range<usize>, mark: &[u8]| {
        let bytes = &mut prose[range.start - origin..range.end - origin];
        for byte in bytes.iter_mut().filter(|byte| **byte != b'\n') {
            *byte = b' ';
        }
        bytes[..mark.len()].copy_from_slice(mark);
    };
    blank(origin..body.span().start(), b"");
    for fence in fences {
        blank(fence.span.range(), b"___");
    }
    String::from_utf8(prose).unwrap_or_default()
}

/// `**Step 2: Add the route**`, with or without a checkbox, heads the unindented blocks that follow it.
fn treat_bold_lines_as_headings(blocks: &mut [Block<'_>]) {
    let is_bold_and_numbered = |text: &str| {
        let mut words = text.strip_prefix("**").unwrap_or_default().split(' ').take(2);
        words.any(|word| {
            word.starts_with(|c: char| c.is_ascii_digit()) && word.trim_end_matches('*').ends_with([':', '.'])
        })
    };
    let mut head: Option<usize> = None;
    for index in 0..blocks.len() {
        let block = &blocks[index];
        if block.is_in_item {
            continue;
        }
        let is_a_sibling = block.checkbox().is_some() && head.is_some_and(|head| blocks[head].is_item());
        if is_bold_and_numbered(&block.text)
            && (block.checkbox().is_some() || matches!(block.kind, BlockKind::Paragraph))
        {
            head = Some(index);
        } else if block.heading_level().is_some() || is_a_sibling {
            head = None;
        } else if head.is_some() {
            blocks[index].parent = head;
        }
    }
}

#[derive(Debug, Default)]
struct Builder<'a> {
    source: &'a str,
    blocks: Vec<Block<'a>>,
    /// The open headings and list items, as block indices.
    headings: Vec<usize>,
    items: Vec<usize>,
    /// For each open list, whether it is numbered.
    lists: Vec<bool>,
    quotes: usize,
    /// The inline text seen since the last block boundary.
    text: Option<Span>,
    /// Whether that text belongs to the latest block, which is still empty.
    fills_latest: bool,
    in_code: bool,
    code_end: usize,
    table_header: usize,
}

impl<'a> Builder<'a> {
    fn event(&mut self, event: &Event<'_>, span: Span) {
        let written = Text::verbatim(self.source, span);
        let empty = written.slice(0..0);
        match event {
            Event::Start(Tag::Heading { level, .. }) => {
                self.end_text();
                let level = *level as u8;
                if self.items.is_empty() {
                    let blocks = &self.blocks;
                    self.headings.retain(|&open| blocks[open].heading_level() < Some(level));
                    self.push(BlockKind::Heading { level }, empty);
                    self.headings.push(self.blocks.len() - 1);
                    self.fills_latest = true;
                }
            }
            Event::Start(Tag::Item) => {
                self.end_text();
                let marker = written.as_str().trim_start();
                let digits = &marker[..marker.find(|c: char| !c.is_ascii_digit()).unwrap_or(0)];
                let is_ordered = self.lists.last() == Some(&true);
                let number = (is_ordered && !digits.is_empty()).then(|| written.part(digits));
                self.push(BlockKind::Item { number, checkbox: None }, empty);
                self.items.push(self.blocks.len() - 1);
                self.fills_latest = true;
            }
            Event::Start(Tag::BlockQuote(_)) => self.quotes += 1,
            Event::End(TagEnd::BlockQuote(_)) => self.quotes -= 1,
            Event::End(TagEnd::Item) => {
                self.end_text();
                self.items.pop();
            }
            Event::Start(tag @ (Tag::TableHead | Tag::TableRow)) => {
                self.end_text();
                if *tag == Tag::TableHead {
                    self.table_header = self.blocks.len();
                }
                self.push(BlockKind::Row { cells: Vec::new(), header: self.table_header }, written.trimmed());
            }
            Event::End(TagEnd::TableCell) => {
                self.text = None;
                if let Some(BlockKind::Row { cells, .. }) = self.blocks.last_mut().map(|block| &mut block.kind) {
                    cells.push(written.trimmed());
                }
            }
            Event::Start(Tag::CodeBlock(_) | Tag::HtmlBlock) => {
                self.end_text();
                self.in_code = true;
                if span.start() >= self.code_end {
                    self.push(BlockKind::Code, written);
                }
            }
            Event::End(TagEnd::CodeBlock | TagEnd::HtmlBlock) => self.in_code = false,
            Event::Start(Tag::List(first_number)) => {
                self.end_text();
                self.lists.push(first_number.is_some());
            }
            Event::End(TagEnd::List(_)) => drop(self.lists.pop()),
            Event::End(TagEnd::Paragraph | TagEnd::Heading(_)) => self.end_text(),
            Event::SoftBreak | Event::HardBreak if starts_its_own_block(&self.source[span.end()..]) => self.end_text(),
            Event::Text(_)
            | Event::Code(_)
            | Event::InlineHtml(_)
            | Event::Start(Tag::Emphasis | Tag::Strong | Tag::Strikethrough | Tag::Link { .. } | Tag::Image { .. })
                if !self.in_code && span.start() >= self.code_end =>
            {
                self.text = Some(self.text.map_or(span, |text| text.to(span)));
            }
            _ => {}
        }
    }

    fn push(&mut self, kind: BlockKind<'a>, text: Text<'a>) {
        let parent = self.items.last().or(self.headings.last()).copied();
        self.blocks.push(Block { kind, text, parent, is_in_item: !self.items.is_empty() });
    }

    fn end_text(&mut self) {
        let fills_latest = std::mem::take(&mut self.fills_latest);
        let Some(span) = self.text.take() else { return };
        let text = Text::verbatim(self.source, span);
        let boxed = split_checkbox(text);
        let latest = if fills_latest { self.blocks.last_mut() } else { None };
        match (latest, boxed) {
            (Some(Block { kind: BlockKind::Item { checkbox, .. }, text, .. }), Some((found, rest))) => {
                (*checkbox, *text) = (Some(found), rest);
            }
            (Some(block), _) => block.text = text,
            (None, Some((found, rest))) => self.push(BlockKind::Item { number: None, checkbox: Some(found) }, rest),
            (None, None) => self.push(BlockKind::Paragraph, text),
        }
    }
}

/// Whether a line inside a paragraph is really its own thing: a labelled line, or a checkbox without a bullet.
fn starts_its_own_block(rest: &str) -> bool {
    const LONGEST_LABEL: usize = 48;
    let line = rest.trim_start_matches([' ', '\t', '>']);
    let line = line[..line.floor_char_boundary(LONGEST_LABEL)].lines().next().unwrap_or_default();
    let label = line.split_once([':', '：']).map(|(label, _)| label);
    let is_marked = line.starts_with(['*', '_']) && label.is_some();
    let is_plain = label.is_some_and(|label| label.starts_with(char::is_uppercase) && label.split(' ').count() <= 3);
    is_marked || is_plain || split_checkbox(Text::decoded(line, 0, &[])).is_some()
}

/// The checkbox that starts `text`, and the rest. Any mark but a letter makes a box; only a tick or an `x` is done.
pub(crate) fn split_checkbox(text: Text<'_>) -> Option<(Checkbox, Text<'_>)> {
    const WIDEST_BOX: usize = 10;
    let written = text.as_str();
    let (mark, rest) = match written.strip_prefix('[').or_else(|| written.strip_prefix("\\[")) {
        Some(inside) => {
            let close = inside[..inside.floor_char_boundary(WIDEST_BOX)].find(']')?;
            (inside[..close].trim_matches([' ', '\\']), &inside[close + 1..])
        }
        None => written.split_at(written.chars().next().filter(|c| "☐□☑☒".contains(*c))?.len_utf8()),
    };
    let mut signs = mark.chars().filter(|&c| c != '\u{fe0f}');
    let sign = signs.next().unwrap_or(' ');
    let checked = "xX✓✔✅☑☒".contains(sign);
    let is_a_label = signs.next().is_some() || (sign.is_alphanumeric() && !checked);
    let is_a_link = checked && rest.starts_with(['(', '[']);
    if is_a_label || is_a_link {
        return None;
    }
    let after_star = rest.strip_prefix("\\*").or(rest.strip_prefix('*')).filter(|rest| rest.starts_with(' '));
    let checkbox = Checkbox { checked, is_begun: "~/".contains(sign), starred: after_star.is_some() };
    Some((checkbox, text.part(after_star.unwrap_or(rest).trim_start())))
}
