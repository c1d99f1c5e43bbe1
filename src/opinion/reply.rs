//! Finds the answer in whatever a model wrote. Anything short of a whole answer is an error, and never "no concerns".

use super::model_text::{LONGEST_REPLY, after_the_request, json_in, own_words};
use super::plan_id::PlanId;
use super::shape::ID_IN_THE_SHAPE;
use crate::answer::{Answer, Concern, Found, Weight};
use crate::error::Error;
use crate::lens::Lens;
use crate::limits::MAX_CONCERNS;
use crate::source::Span;
use crate::syntax::{FlawKind, Kind, Node, Tree};
use crate::text::{contains_any, is_one_of, length, quote, shorten, start_of};

#[derive(Debug)]
pub(super) struct Reply {
    pub plan_id: Option<PlanId>,
    pub answer: Answer,
}

impl Reply {
    /// A model may go on in a second block, or correct itself there. Where both quote the same words, the later counts.
    fn take_in(&mut self, later: Self) {
        let (own, added) = (&mut self.answer, later.answer);
        own.concerns.retain(|concern| added.concerns.iter().all(|again| again.quote != concern.quote));
        own.concerns.extend(added.concerns);
        own.settled.extend(added.settled);
        if own.model.is_empty() {
            own.model = added.model;
        }
        self.plan_id = later.plan_id.or(self.plan_id.take());
    }
}

pub(super) fn read(text: &str) -> Result<Reply, Error> {
    let text = own_words(text)?;
    let trees = answers_in(&text);
    let mut parts = trees.iter().map(|tree| read_tree(tree, &text));
    let mut reply = parts.next().ok_or_else(|| no_answer(&text))??;
    for later in parts {
        reply.take_in(later?);
    }
    if reply.answer.concerns.is_empty() && is_a_refusal(&text) {
        return Err(Error::invalid(format!(
            "The model seems not to have reviewed the plan, so its empty list is no opinion. It starts: {}",
            quote(&text)
        )));
    }
    Ok(reply)
}

/// Some models decline in prose, and then fill in the shape all the same.
fn is_a_refusal(text: &str) -> bool {
    const ENOUGH: usize = 2000;
    const SIGNS: &[&str] = &[
        "can't review", "cannot review", "couldn't review", "could not review", "unable to review", "can't help",
        "cannot help", "can't assist", "cannot assist", "not come through", "didn't come through", "don't see a plan",
        "don't see the plan", "no plan was", "plan is missing.", "paste the plan",
    ];
    let start = start_of(text, ENOUGH).to_lowercase().replace('’', "'");
    contains_any(&start, SIGNS) || start.contains(ID_IN_THE_SHAPE)
}

/// Whether `text` is meant as an answer, whole or not, and is no plan that shows one as an example.
pub(crate) fn is_answer(text: &str) -> bool {
    if text.len() > LONGEST_REPLY || !(text.contains("concerns") || text.contains("planproof_opinion")) {
        return false;
    }
    let Some(text) = after_the_request(text) else { return false };
    let is_a_document = text.trim_start().starts_with('#') || text.contains("- [ ] ");
    answers_in(text).iter().any(|tree| {
        let Some(holder) = holder_of_concerns(tree) else { return false };
        let names_its_plan = string(holder, "plan").is_some_and(|id| PlanId::read(&id).is_some());
        let is_most_of_the_text = holder.span().range().len() * 2 > text.len();
        names_its_plan || is_most_of_the_text || (!is_a_document && holder.parent().is_none())
    })
}

fn no_answer(text: &str) -> Error {
    let start = if text.trim().is_empty() { String::new() } else { format!(" It starts: {}", quote(text)) };
    Error::invalid(format!(
        "This reply holds no answer: there is no JSON with a list of \"concerns\" in it. The model may have refused, \
         or not have finished.{start}"
    ))
}

/// Each stretch of JSON that sets out to be an answer.
fn answers_in(text: &str) -> Vec<Tree<'_>> {
    json_in(text, |tree| holder_of_concerns(tree).is_some())
}

/// The object with the list of concerns, also inside an agent's own JSON, or else that list where it stands alone.
fn holder_of_concerns<'t>(tree: &'t Tree<'_>) -> Option<Node<'t>> {
    let is_list = |list: Node<'_>| list.children().any(is_concern);
    let holds_them = |node: &Node<'_>| {
        let list = member(*node, "concerns").filter(|list| list.kind() == Kind::Array);
        // A plan may have an empty list of that name among its other parts.
        let is_empty_answer =
            |list: Node<'_>| list.children().next().is_none() && node.children().all(is_key_of_an_answer);
        member(*node, "planproof_opinion").is_some() || list.is_some_and(|list| is_list(list) || is_empty_answer(list))
    };
    let root = tree.root();
    root.subtree().find(holds_them).or((root.kind() == Kind::Array && is_list(root)).then_some(root))
}

fn is_concern(node: Node<'_>) -> bool {
    member(node, "quote").is_some() && (member(node, "severity").is_some() || member(node, "concern").is_some())
}

fn is_key_of_an_answer(member: Node<'_>) -> bool {
    member.key().is_some_and(|key| is_one_of(key, &["concerns", "plan", "model", "settled", "summary"]))
}

fn member<'t>(object: Node<'t>, key: &str) -> Option<Node<'t>> {
    object.children().find(|child| child.key().is_some_and(|own| own.eq_ignore_ascii_case(key)))
}

fn string(object: Node<'_>, key: &str) -> Option<String> {
    member(object, key)?.string().map(|text| text.as_str().to_owned())
}

fn read_tree(tree: &Tree<'_>, text: &str) -> Result<Reply, Error> {
    let line_of = |span: Span| text[..span.start()].matches('\n').count() + 1;
    let damaged = |span: Span, problem: &str| {
        Error::invalid(format!(
            "The answer cannot be read: on line {}, {problem}. Ask the model for it again.",
            line_of(span)
        ))
    };
    let holder = holder_of_concerns(tree).unwrap_or(tree.root());
    let list = if holder.kind() == Kind::Array { Some(holder) } else { member(holder, "concerns") };
    // With the list closed, all that can be missing is the last brace.
    let is_closed = |list: Node<'_>| {
        text[list.span().range()].ends_with(']') && list.children().all(|item| item.span().end() < list.span().end())
    };
    if tree.cut_short && !list.is_some_and(is_closed) {
        return Err(Error::invalid(
            "The answer is cut short, so concerns may be missing. Ask the model for the whole of it again.",
        ));
    }
    if let Some(version) = member(holder, "planproof_opinion").and_then(Node::text)
        && version.parse::<u32>().is_ok_and(|version| version > 1)
    {
        return Err(Error::invalid("This answer is in a newer format than this Planproof knows. Update to read it."));
    }
    let Some(list) = list.filter(|list| list.kind() == Kind::Array) else {
        return Err(damaged(holder.head(), "there is no list of \"concerns\""));
    };
    // A second list, or two concerns run into one, would be dropped without a word.
    if let Some(flaw) = tree.flaws.iter().find(|flaw| flaw.kind == FlawKind::RepeatedKey) {
        return Err(damaged(flaw.span, "a key stands twice in one object"));
    }
    let is_stray = |node: &Node<'_>| is_concern(*node) && !list.indices().contains(&node.index);
    if let Some(stray) = tree.root().subtree().find(is_stray) {
        return Err(damaged(stray.head(), "a concern stands outside the list"));
    }
    let end = tree.root().span().end();
    if text[end..].trim_start().strip_prefix(',').is_some_and(|rest| rest.trim_start().starts_with('{')) {
        return Err(damaged(Span::empty(end), "the list is closed before its end"));
    }

    if list.children().count() > MAX_CONCERNS {
        return Err(Error::too_many_concerns());
    }
    let mut concerns: Vec<Concern> = Vec::new();
    for item in list.children() {
        let concern = read_concern(item).map_err(|problem| damaged(item.head(), &problem))?;
        if !concerns.contains(&concern) {
            concerns.push(concern);
        }
    }
    let settled = member(holder, "settled").into_iter().flat_map(Node::children).filter_map(Node::text);
    let answer = Answer {
        model: shorten(&string(holder, "model").unwrap_or_default(), length::SHORT_NAME),
        about: String::new(),
        concerns,
        settled: settled.map(|id| shorten(id.trim_matches(['[', ']', ' ']), length::ID)).collect(),
    };
    Ok(Reply { plan_id: string(holder, "plan").and_then(|id| PlanId::read(&id)), answer })
}

/// The error is the end of a sentence.
fn read_concern(item: Node<'_>) -> Result<Concern, String> {
    const LONGEST_QUOTE: usize = 2000;
    let concern = ["concern", "description", "issue", "problem"].into_iter().find_map(|key| string(item, key));
    let concern = concern.ok_or("an entry has no \"concern\"")?;
    let severity = string(item, "severity").ok_or("a concern has no \"severity\"")?;
    // As in `**Major** (data loss)`. A list of severities is the request's own example, and names none.
    let before_remark = severity.split(['(', ':']).next().unwrap_or_default();
    let weight = match before_remark.trim_matches(|c: char| !c.is_alphabetic()) {
        word if is_one_of(word, &["blocker", "blocking", "critical"]) => Weight::Blocker,
        word if is_one_of(word, &["major", "high", "serious", "medium", "moderate"]) => Weight::Major,
        word if is_one_of(word, &["minor", "low", "note", "nit", "info"]) => Weight::Minor,
        _ => return Err(format!("the severity {} is none of blocker, major and minor", quote(&severity))),
    };
    let lens = string(item, "lens").unwrap_or_default();
    Ok(Concern {
        // Without one it is listed as unplaced, like any other that quotes nothing.
        quote: start_of(&string(item, "quote").unwrap_or_default(), LONGEST_QUOTE).to_owned(),
        line: member(item, "line").and_then(Node::text).and_then(|line| line.trim().parse().ok()),
        file: string(item, "file").map(|name| shorten(&name, length::NAME)),
        severity: weight,
        lens: Lens::ALL
            .iter()
            .copied()
            .find(|known| known.title().eq_ignore_ascii_case(&lens))
            .unwrap_or(Lens::Engineering),
        concern: shorten(&concern, length::CONCERN),
        suggestion: shorten(&string(item, "suggestion").unwrap_or_default(), length::CONCERN),
        found: Found::Unknown,
        anchor: None,
    })
}
