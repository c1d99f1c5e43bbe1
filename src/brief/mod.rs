//! What a person needs to know of a plan before approving it. Every line is the plan's own words, or a count.

mod dangers;
mod decisions;
mod files;
mod goal;
mod packages;
mod shared_work;
mod verification;

pub(crate) use self::files::{FileLine, Folder};
pub(crate) use self::shared_work::{SharedWork, shared_work};
use crate::order::Order;
use crate::plan::formats::Document;
use crate::plan::{Passage, Plan, Role, Status};
use crate::rules::Context;
use crate::source::{Span, Text};
use crate::text::{length, sentences, shorten};

/// A longer quotation is cut, and its link leads to the rest.
const LONGEST_LINE: usize = 170;

#[derive(Debug, Default)]
pub(crate) struct Brief {
    /// With what to call it: a plan that states no goal may still give its context.
    pub goal: Option<(&'static str, Line)>,
    /// Where it says that it is finished, or given up.
    pub status: Option<Line>,
    /// The titles of its tasks, where it states no goal.
    pub steps: Vec<Line>,
    pub folders: Vec<Folder>,
    pub packages: Vec<Line>,
    /// Migrations, deletions, releases and commands that overwrite work.
    pub dangers: Vec<Line>,
    pub decisions: Vec<Line>,
    pub verification: Vec<Line>,
}

/// Some of the plan's words on one line. What stands between backticks is code.
#[derive(Debug, Clone)]
pub(crate) struct Line {
    pub text: String,
    pub span: Span,
}

impl Brief {
    pub fn new(cx: &Context<'_>, document: &Document<'_>) -> Self {
        let captions = captions(document);
        let goal = goal::find(cx.plan, &captions);
        let states_a_goal = matches!(goal, Some(("Goal", _)));
        Self {
            goal,
            status: cx.plan.declared_end().map(Line::of_prose),
            steps: if states_a_goal { Vec::new() } else { steps(cx.plan) },
            folders: files::find(cx),
            packages: distinct(packages::find(cx)),
            dangers: distinct(dangers::find(cx)),
            decisions: distinct(decisions::find(cx, &captions)),
            verification: verification::find(cx),
        }
    }

    /// The places that it links to, in order.
    pub fn places(&self) -> Vec<Span> {
        let lists = [&self.steps, &self.packages, &self.dangers, &self.decisions, &self.verification];
        let opening = self.goal.iter().map(|(_, line)| line).chain(&self.status);
        let lines = opening.chain(lists.into_iter().flatten()).map(|line| line.span);
        let files = self.folders.iter().flat_map(|folder| &folder.files).map(|file| file.span);
        let mut places: Vec<Span> = lines.chain(files).collect();
        places.order();
        places.dedup_by_key(|place| place.start());
        places
    }
}

impl Line {
    fn of_prose(text: Text<'_>) -> Self {
        Self::cut_at(text, LONGEST_LINE)
    }

    fn cut_at(text: Text<'_>, most: usize) -> Self {
        let text = text.trimmed();
        let start = shorten(text.trim_start_matches("- "), 2 * most).replace("**", "");
        // Backticks are kept, so they are hidden from the step that takes out the targets of links.
        let plain = crate::text::without_markup(&start.replace('`', "\0")).replace('\0', "`");
        let mut words = shorten(&plain, most);
        if words.matches('`').count() % 2 == 1 {
            words.push('`');
        }
        Self { text: words, span: text.span() }
    }

    fn of_code(code: Text<'_>) -> Self {
        Self { text: format!("`{}`", shorten(&code.replace('`', "'"), LONGEST_LINE)), span: code.span() }
    }

    /// The sentence that `span` starts in.
    fn around(plan: &Plan<'_>, span: Span) -> Option<Self> {
        let passage = passage_at(plan, span)?;
        let at = passage.text.offset_of(span.start());
        // A passage may be one endless line.
        const REACH: usize = 1000;
        let from = passage.text.floor_char_boundary(at.saturating_sub(REACH));
        let near = passage.text.slice(from..passage.text.ceil_char_boundary((at + REACH).min(passage.text.len())));
        if passage.is_code {
            let start = near[..at - from].rfind('\n').map_or(0, |newline| newline + 1);
            return Some(Self::of_code(near.part(near.as_str()[start..].lines().next()?.trim())));
        }
        let sentence = sentences(&near).into_iter().find(|sentence| sentence.end > at - from)?;
        Some(Self::of_prose(near.slice(sentence)))
    }
}

fn steps(plan: &Plan<'_>) -> Vec<Line> {
    let wanted = plan.tasks.iter().filter(|task| task.parent.is_none() && task.status != Status::Dropped);
    wanted
        .filter(|task| !task.title.trim().is_empty())
        .map(|task| Line::cut_at(task.title, length::QUOTATION))
        .collect()
}

fn passage_at<'p, 'a>(plan: &'p Plan<'a>, span: Span) -> Option<&'p Passage<'a>> {
    plan.passages[..plan.passages.partition_point(|passage| passage.text.span().start() <= span.start())].last()
}

/// The keys and headings, in order.
fn captions<'a>(document: &'a Document<'a>) -> Vec<Text<'a>> {
    let mut captions = match document {
        Document::Tree(tree, _) => tree.root().subtree().filter_map(|node| node.key_text()).collect(),
        Document::Markdown(_) => Vec::new(),
    };
    let blocks = document.outlines().iter().flat_map(|outline| &outline.blocks);
    captions.extend(blocks.filter(|block| block.heading_level().is_some()).map(|block| block.text));
    captions
}

/// In the plan's order, with each place and each wording once.
fn distinct(mut lines: Vec<Line>) -> Vec<Line> {
    lines.order_by_key(|line| (line.span.start(), std::cmp::Reverse(line.span.end())));
    lines.dedup_by(|later, earlier| later.span.start() < earlier.span.end());
    let mut seen = rustc_hash::FxHashSet::default();
    lines.retain(|line| seen.insert(line.text.to_lowercase()));
    lines
}

/// Whether `passage` is of work that is still wanted.
fn is_wanted(plan: &Plan<'_>, passage: &Passage<'_>) -> bool {
    passage.role.is_live() && passage.task.is_none_or(|task| plan.state_of(task) != Status::Dropped)
}

/// Each sentence of prose that says what is to be done.
fn orders<'a>(plan: &'a Plan<'a>) -> impl Iterator<Item = Text<'a>> {
    let is_an_order = |passage: &&Passage<'_>| {
        matches!(passage.role, Role::Instruction | Role::Files | Role::Other) && !passage.is_code
    };
    let passages = plan.passages.iter().filter(is_an_order).filter(|passage| is_wanted(plan, passage));
    passages.flat_map(|passage| sentences(&passage.text).into_iter().map(|range| passage.text.slice(range).trimmed()))
}
