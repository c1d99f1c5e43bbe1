//! The tree that JSON and YAML share: a flat list of nodes in document order, so that no walk or drop recurses.

use std::fmt::Write;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Flaw, FlawKind, Syntax};
use crate::error::Error;
use crate::limits::{MAX_DEPTH, MAX_ISSUES};
use crate::source::{Anchor, Span, Text};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Object,
    Array,
    String,
    Number,
    Bool,
    Null,
}

impl Kind {
    /// What a message calls a value of this kind.
    pub fn description(self) -> &'static str {
        match self {
            Self::Object => "an object",
            Self::Array => "a list",
            Self::String => "text",
            Self::Number => "a number",
            Self::Bool => "true or false",
            Self::Null => "null",
        }
    }
}

/// Where a scalar's characters are: in the source, or among the tree's decoded strings if it had escapes.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Content {
    pub span: Span,
    pub decoded: Option<u32>,
}

#[derive(Debug, Default)]
pub(super) struct Decoded {
    pub value: String,
    pub anchors: Vec<Anchor>,
}

#[derive(Debug, Clone, Copy)]
struct Slot {
    kind: Kind,
    span: Span,
    content: Content,
    /// For a member of an object, the index of its key in `keys`; for an element of an array, its position.
    label: u32,
    is_member: bool,
    key_span: Span,
    parent: u32,
    /// One past the last descendant.
    end: u32,
}

#[derive(Debug)]
pub(crate) struct Tree<'a> {
    source: &'a str,
    pub syntax: Syntax,
    slots: Vec<Slot>,
    decoded: Vec<Decoded>,
    /// Each distinct key, once.
    pub keys: Vec<String>,
    pub flaws: Vec<Flaw>,
    /// Whether the text ended, or stopped being readable, before the document did.
    pub cut_short: bool,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Node<'a> {
    tree: &'a Tree<'a>,
    pub index: usize,
}

impl Tree<'_> {
    pub fn root(&self) -> Node<'_> {
        self.node(0)
    }

    pub fn node(&self, index: usize) -> Node<'_> {
        Node { tree: self, index }
    }

    pub fn node_count(&self) -> usize {
        self.slots.len()
    }

    /// The innermost value whose key and text together hold `span`.
    pub fn node_at(&self, span: Span) -> Node<'_> {
        let started = self.slots.partition_point(|slot| slot.key_span.start() <= span.start());
        let mut node = self.node(started.saturating_sub(1));
        while !node.extent().contains(span)
            && let Some(parent) = node.parent()
        {
            node = parent;
        }
        node
    }
}

impl<'a> Node<'a> {
    // Readers ask for these dozens of times a value, and a build for size would make a call of each.
    #[inline(always)]
    fn slot(self) -> &'a Slot {
        &self.tree.slots.as_slice()[self.index]
    }

    pub fn kind(self) -> Kind {
        self.slot().kind
    }

    pub fn is_container(self) -> bool {
        matches!(self.kind(), Kind::Object | Kind::Array)
    }

    pub fn span(self) -> Span {
        self.slot().span
    }

    /// The value with its key.
    pub fn extent(self) -> Span {
        self.slot().key_span.to(self.span())
    }

    /// A short span that stands for the value: its key, or else its first character.
    pub fn head(self) -> Span {
        match self.key_index() {
            Some(_) => self.slot().key_span,
            None if self.is_container() => {
                let start = self.span().start();
                Span::new(start, self.tree.source.ceil_char_boundary(start + 1))
            }
            None => self.span(),
        }
    }

    pub fn parent(self) -> Option<Self> {
        (self.index > 0).then(|| self.tree.node(self.slot().parent as usize))
    }

    /// The index of this member's key in [`Tree::keys`].
    pub fn key_index(self) -> Option<usize> {
        let slot = self.slot();
        if slot.is_member { Some(slot.label as usize) } else { None }
    }

    pub fn key(self) -> Option<&'a str> {
        self.key_index().map(|index| self.tree.keys[index].as_str())
    }

    /// The key as it is written, without its quotes.
    pub fn key_text(self) -> Option<Text<'a>> {
        let written = Text::verbatim(self.tree.source, self.slot().key_span);
        self.key_index().map(|_| written.part(written.trim_matches(['"', '\'', '“', '”', '‘', '’'])))
    }

    /// The characters of a string, number or boolean.
    pub fn text(self) -> Option<Text<'a>> {
        let content = self.slot().content;
        matches!(self.kind(), Kind::String | Kind::Number | Kind::Bool).then(|| match content.decoded {
            Some(index) => {
                let decoded = &self.tree.decoded[index as usize];
                Text::decoded(&decoded.value, content.span.start(), &decoded.anchors)
            }
            None => Text::verbatim(self.tree.source, content.span),
        })
    }

    /// The trimmed text of a string that is not blank.
    pub fn string(self) -> Option<Text<'a>> {
        if self.kind() != Kind::String {
            return None;
        }
        self.text().map(Text::trimmed).filter(|text| !text.is_empty())
    }

    pub fn boolean(self) -> Option<bool> {
        if self.kind() != Kind::Bool {
            return None;
        }
        self.text().map(|text| text.eq_ignore_ascii_case("true"))
    }

    pub fn children(self) -> impl Iterator<Item = Self> + Clone {
        let end = self.slot().end as usize;
        let at = move |index: usize| (index < end).then(|| self.tree.node(index));
        std::iter::successors(at(self.index + 1), move |child| at(child.slot().end as usize))
    }

    /// The indices of this node and all below it.
    pub fn indices(self) -> Range<usize> {
        self.index..self.slot().end as usize
    }

    /// This node and all below it, in document order.
    pub fn subtree(self) -> impl Iterator<Item = Self> {
        self.indices().map(move |index| self.tree.node(index))
    }

    pub fn member(self, key: &str) -> Option<Self> {
        self.children().find(|child| child.key() == Some(key))
    }

    /// The JSON Pointer (RFC 6901) to this value or, if that would be kilobytes long, to the nearest that holds it.
    pub fn pointer(self) -> String {
        let path: Vec<Self> = std::iter::successors(Some(self), |node| node.parent()).collect();
        let mut pointer = String::new();
        for node in path.iter().rev().skip(1) {
            if pointer.len() + node.key().map_or(0, str::len) > 2000 {
                break;
            }
            let _ = match node.key() {
                Some(key) => write!(pointer, "/{}", key.replace('~', "~0").replace('/', "~1")),
                None => write!(pointer, "/{}", node.slot().label),
            };
        }
        pointer
    }
}

/// Builds a [`Tree`] from values in document order, and notices repeated keys.
#[derive(Debug)]
pub(super) struct TreeBuilder<'a> {
    tree: Tree<'a>,
    /// Each open container, and how many children it has so far.
    open: Vec<(usize, u32)>,
    key: Option<(u32, Span)>,
    key_indices: FxHashMap<String, u32>,
    /// For each distinct key, the object that it was last seen in.
    last_owner: Vec<usize>,
}

impl<'a> TreeBuilder<'a> {
    pub fn new(source: &'a str, syntax: Syntax, decoded: Vec<Decoded>) -> Self {
        let tree =
            Tree { source, syntax, slots: Vec::new(), decoded, keys: Vec::new(), flaws: Vec::new(), cut_short: false };
        Self { tree, open: Vec::new(), key: None, key_indices: FxHashMap::default(), last_owner: Vec::new() }
    }

    pub fn node_count(&self) -> usize {
        self.tree.slots.len()
    }

    pub fn reserve(&mut self, nodes: usize) {
        self.tree.slots.reserve_exact(nodes);
    }

    pub fn expects_key(&self) -> bool {
        self.key.is_none() && self.open.last().is_some_and(|&(index, _)| self.tree.slots[index].kind == Kind::Object)
    }

    pub fn store(&mut self, decoded: Decoded) -> u32 {
        self.tree.decoded.push(decoded);
        self.tree.decoded.len() as u32 - 1
    }

    pub fn key(&mut self, content: Content, span: Span) {
        let name = match content.decoded {
            Some(index) => &self.tree.decoded[index as usize].value,
            None => &self.tree.source[content.span.range()],
        };
        match self.key_indices.get(name) {
            Some(&index) => self.key = Some((index, span)),
            None => self.named_key(name.to_owned(), span),
        }
    }

    fn named_key(&mut self, name: String, span: Span) {
        let index = *self.key_indices.entry(name).or_insert_with_key(|name| {
            self.tree.keys.push(name.clone());
            self.last_owner.push(usize::MAX);
            self.tree.keys.len() as u32 - 1
        });
        self.key = Some((index, span));
    }

    pub fn scalar(&mut self, kind: Kind, span: Span, content: Content) {
        if self.expects_key() {
            self.key(Content::default(), Span::empty(span.start()));
        }
        let end = self.tree.slots.len() as u32 + 1;
        let (parent, position) = self.open.last_mut().map_or((0, 0), |(index, count)| {
            *count += 1;
            (*index as u32, *count - 1)
        });
        let is_member = self.open.last().is_some_and(|&(index, _)| self.tree.slots[index].kind == Kind::Object);
        let (label, key_span) = self.key.take().unwrap_or((position, Span::empty(span.start())));
        self.tree.slots.push(Slot { kind, span, content, label, is_member, key_span, parent, end });
    }

    pub fn open(&mut self, kind: Kind, start: usize) -> Result<(), Error> {
        if self.open.len() == MAX_DEPTH {
            return Err(Error::too_deep(self.tree.source, start));
        }
        self.scalar(kind, Span::empty(start), Content::default());
        self.open.push((self.tree.slots.len() - 1, 0));
        Ok(())
    }

    pub fn close(&mut self, end: usize) {
        self.key = None;
        let Some((index, _)) = self.open.pop() else { return };
        let count = self.tree.slots.len() as u32;
        let slot = &mut self.tree.slots[index];
        (slot.span, slot.end) = (Span::new(slot.span.start(), end), count);

        let mut flaws = Vec::new();
        for member in self.tree.node(index).children() {
            let Some(key) = member.key_index() else { break };
            if self.tree.flaws.len() + flaws.len() > MAX_ISSUES {
                break;
            }
            if std::mem::replace(&mut self.last_owner[key], index) == index && !self.tree.keys[key].is_empty() {
                let name = crate::text::quote(&self.tree.keys[key]);
                let message = format!("The key {name} appears twice in one object. Most readers keep only the last.");
                let advice = "Merge the two values, or rename one key.";
                flaws.push(Flaw::new(FlawKind::RepeatedKey, member.head(), message, advice));
            }
        }
        self.tree.flaws.append(&mut flaws);
    }

    /// About how many bytes the finished value at `original` would take if it were written out.
    pub fn weight(&self, original: usize) -> usize {
        let weight = |node: Node<'_>| 32 + node.key().map_or(0, str::len) + node.text().map_or(0, |text| text.len());
        self.tree.node(original).subtree().map(weight).fold(0, usize::saturating_add)
    }

    /// Repeats the finished value at `original`, as a YAML alias at `span` does.
    pub fn repeat(&mut self, original: usize, span: Span) -> Result<(), Error> {
        if self.open.iter().any(|&(index, _)| index == original) {
            return Err(Error::too_deep(self.tree.source, span.start()));
        }
        let mut ends = Vec::new();
        for index in self.tree.node(original).indices() {
            let slot = self.tree.slots[index];
            if index != original && self.expects_key() {
                self.key = Some((slot.label, span));
            }
            if matches!(slot.kind, Kind::Object | Kind::Array) {
                self.open(slot.kind, span.start())?;
                ends.push(slot.end as usize);
            } else {
                self.scalar(slot.kind, span, slot.content);
            }
            while ends.pop_if(|end| *end == index + 1).is_some() {
                self.close(span.end());
            }
        }
        Ok(())
    }

    /// Adds all of `other`, which is a tree of the same source, as the next value.
    pub fn append(&mut self, mut other: Tree<'a>) -> Result<(), Error> {
        let first_decoded = self.tree.decoded.len() as u32;
        self.tree.decoded.append(&mut other.decoded);
        let mut open: Vec<&Slot> = Vec::new();
        for (index, slot) in other.slots.iter().enumerate() {
            if slot.is_member {
                self.named_key(other.keys[slot.label as usize].clone(), slot.key_span);
            }
            if matches!(slot.kind, Kind::Object | Kind::Array) {
                self.open(slot.kind, slot.span.start())?;
                open.push(slot);
            } else {
                let decoded = slot.content.decoded.map(|own| first_decoded + own);
                self.scalar(slot.kind, slot.span, Content { decoded, ..slot.content });
            }
            while let Some(ended) = open.pop_if(|container| container.end as usize == index + 1) {
                self.close(ended.span.end());
            }
        }
        Ok(())
    }

    pub fn finish(mut self, end: usize, mut flaws: Vec<Flaw>, cut_short: bool) -> Tree<'a> {
        while !self.open.is_empty() {
            self.close(end);
        }
        if self.tree.slots.is_empty() {
            self.scalar(Kind::Null, Span::empty(end), Content::default());
        }
        self.tree.flaws.append(&mut flaws);
        self.tree.cut_short = cut_short;
        self.tree
    }
}
