//! The difference between the texts of two drafts, word by word, with what was said about the earlier one.

mod moves;
mod numbering;
mod pieces;
mod remarks;

use serde::{Deserialize, Serialize};

use self::numbering::Numbering;
use self::pieces::{Comparer, Passage};
pub use self::remarks::Remark;
use super::Analysis;
use crate::order::Order;
use crate::plan::matching::Matches;
use crate::plan::{Plan, Syntax};
use crate::reading::Reading;
use crate::source::{FileRole, SourceFile, Span};
use crate::text::{length, sentences, shorten, without_markup};

/// Spacing, and the numbers of tasks and list items, are no change. Secrets are masked.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TextChanges {
    /// In the order of the later draft.
    pub passages: Vec<ChangedPassage>,
    /// The old and the new id of each task that has another.
    pub renumbered: Vec<(String, String)>,
    /// The comments and concerns that stand in none of the passages.
    pub other_remarks: Vec<Remark>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ChangedPassage {
    /// `None` for the plan's own file.
    pub file: Option<String>,
    /// In the later draft.
    pub line: u32,
    pub end_line: u32,
    /// The task or the heading that it is under.
    pub under: String,
    /// For a task that has changed places, the line that it was on. It has no pieces: any edit to it follows.
    pub moved_from: Option<u32>,
    pub pieces: Vec<Piece>,
    pub remarks: Vec<Remark>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Piece {
    pub change: Change,
    pub text: String,
    /// Where it stands in the later text, if it does.
    #[serde(skip)]
    pub(crate) span: Option<Span>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Change {
    Same,
    Removed,
    Added,
}

impl ChangedPassage {
    /// `spec.md, line 12`
    pub fn place(&self) -> String {
        format!("{}line {}", self.file.as_ref().map(|file| format!("{file}, ")).unwrap_or_default(), self.line)
    }
}

impl TextChanges {
    /// `T002 → T003, T003 → T004 and 5 more`
    pub fn renumbering(&self) -> String {
        const MOST_NAMED: usize = 12;
        let pairs: Vec<String> = self.renumbered.iter().map(|(old, new)| format!("{old} → {new}")).collect();
        crate::text::list(&pairs, MOST_NAMED)
    }
}

impl Analysis {
    /// What reads differently from `earlier`. The comments and concerns are those that this draft's input has.
    pub fn text_changes_since(&self, earlier: &Self) -> TextChanges {
        let (old, new) = (earlier.reading(), self.reading());
        let matches = Matches::new(old.plan(), new.plan());
        let comparer = Comparer {
            old: Numbering::new(&old.source().text, old.plan(), &|task| matches.later_of(task)),
            new: Numbering::new(&new.source().text, new.plan(), &|task| matches.earlier_of(task).map(|_| task)),
            is_json: new.plan().syntax == Syntax::Json,
        };
        let (mut old_side, mut new_side) = (Side::new(old), Side::new(new));
        let titles = titles(new);
        let located = |passage: Passage| locate(passage, new, &titles);

        let mut passages = Vec::new();
        for (was, is) in moves::moved_tasks(old.plan(), new.plan(), &matches) {
            let (head, old_head) = (new.plan().tasks[is].head, old.plan().tasks[was].head);
            let moved_from = Some(old.source().position(old_head.start()).line);
            passages.push(ChangedPassage { moved_from, ..located(Passage { span: head, pieces: Vec::new() }) });
            let (before, after) = (old_side.take_task(was), new_side.take_task(is));
            passages.extend(comparer.passages(&before, &after, head.start()).into_iter().map(located));
        }
        for (was, next) in moves::removed_tasks(old.plan(), &matches) {
            let place =
                next.or(new.plan().tasks.len().checked_sub(1)).map_or(0, |task| new.plan().tasks[task].extent.start());
            let pieces =
                comparer.passages(&old_side.take_task(was), &[], 0).into_iter().flat_map(|passage| passage.pieces);
            let under = format!("Removed: {}", super::comparison::name(&old.plan().tasks[was]));
            passages.push(ChangedPassage {
                under,
                ..located(Passage { span: Span::empty(place), pieces: pieces.collect() })
            });
        }
        for file in new.source().reviewed_files() {
            let earlier_file = old.source().reviewed_files().find(|other| is_same_file(file, other));
            let before = earlier_file.map(|file| old_side.left_in(file)).unwrap_or_default();
            passages.extend(
                comparer.passages(&before, &new_side.left_in(file), file.span.start()).into_iter().map(located),
            );
        }
        for lost in old
            .source()
            .reviewed_files()
            .filter(|file| !new.source().reviewed_files().any(|other| is_same_file(file, other)))
        {
            let pieces =
                comparer.passages(&old_side.left_in(lost), &[], 0).into_iter().flat_map(|passage| passage.pieces);
            let (file, under) = (Some(lost.name.clone()), "The whole file".to_owned());
            passages.push(ChangedPassage {
                file,
                line: 1,
                under,
                pieces: pieces.collect(),
                ..ChangedPassage::default()
            });
        }
        passages.order_by(|a, b| (&a.file, a.line).cmp(&(&b.file, b.line)));
        let other_remarks = remarks::share_out(self.review(), &mut passages);
        TextChanges { passages, renumbered: renumbered(old.plan(), new.plan(), &matches), other_remarks }
    }
}

/// One draft's sentences. Those of moved and removed tasks are taken out, and compared by themselves.
struct Side<'a> {
    reading: &'a Reading,
    sentences: Vec<Span>,
    is_taken: Vec<bool>,
}

impl<'a> Side<'a> {
    fn new(reading: &'a Reading) -> Self {
        let mut spans = Vec::new();
        for file in reading.source().reviewed_files() {
            let (start, text) = (file.span.start(), reading.source().text[file.span.range()].trim_end());
            spans.extend(sentences(text).into_iter().map(|range| Span::new(start + range.start, start + range.end)));
        }
        Self { reading, is_taken: vec![false; spans.len()], sentences: spans }
    }

    fn take_task(&mut self, task: usize) -> Vec<Span> {
        let reach = moves::reach_of(self.reading.plan(), task);
        moves::take(&self.sentences, &mut self.is_taken, &self.reading.source().text, reach)
    }

    fn left_in(&self, file: &SourceFile) -> Vec<Span> {
        let before = |offset: usize| self.sentences.partition_point(|span| span.start() < offset);
        let left = (before(file.span.start())..before(file.span.end())).filter(|&index| !self.is_taken[index]);
        left.map(|index| self.sentences[index]).collect()
    }
}

fn is_same_file(one: &SourceFile, other: &SourceFile) -> bool {
    one.role == other.role && (one.role == FileRole::Plan || one.name == other.name)
}

/// What a passage can be said to be under, in order: a task by its index, or a heading.
enum Title<'a> {
    Task(usize),
    Heading(&'a str),
}

fn titles(reading: &Reading) -> Vec<(usize, Title<'_>)> {
    let blocks = reading.document().outlines().iter().flat_map(|outline| &outline.blocks);
    let headings = blocks.filter(|block| block.heading_level().is_some());
    let mut titles: Vec<_> =
        headings.map(|block| (block.text.span().start(), Title::Heading(block.text.as_str()))).collect();
    titles
        .extend(reading.plan().tasks.iter().enumerate().map(|(index, task)| (task.extent.start(), Title::Task(index))));
    titles.order_by_key(|(start, _)| *start);
    titles
}

fn locate(Passage { span, pieces }: Passage, reading: &Reading, titles: &[(usize, Title<'_>)]) -> ChangedPassage {
    let (source, plan) = (reading.source(), reading.plan());
    let file = source.file_at(span.start());
    let first_line = crate::text::start_of(&source.text[span.range()], length::LINE).lines().next().unwrap_or_default();
    let passed = titles.partition_point(|(start, _)| *start <= span.start() + first_line.len());
    let under = match titles[..passed].last().filter(|(start, _)| *start >= file.span.start()) {
        Some((_, Title::Heading(heading))) => without_markup(&shorten(heading, length::NAME)),
        Some(&(_, Title::Task(task)))
            if plan.syntax == Syntax::Markdown || plan.tasks[task].extent.end() > span.start() =>
        {
            super::comparison::name(&plan.tasks[task])
        }
        _ => reading.document().pointer(span).unwrap_or_default(),
    };
    ChangedPassage {
        file: (file.role != FileRole::Plan).then(|| file.name.clone()),
        line: source.position(span.start()).line,
        end_line: source.position(span.end().min(file.span.end())).line,
        under,
        pieces,
        ..ChangedPassage::default()
    }
}

fn renumbered(earlier: &Plan<'_>, later: &Plan<'_>, matches: &Matches) -> Vec<(String, String)> {
    let ids = |task: usize| {
        let (old, new) = (earlier.tasks[matches.earlier_of(task)?].id.as_ref()?, later.tasks[task].id.as_ref()?);
        (old != new).then(|| (shorten(old, length::ID), shorten(new, length::ID)))
    };
    (0..later.tasks.len()).filter_map(ids).collect()
}
