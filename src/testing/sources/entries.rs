//! Scenarios from a plan's criteria, tests, edge cases and risks, with the steps and scores that stand beside them.

use super::prose::{plain, sentences, separate_tests};
use super::statements::{self, Owners};
use super::{chores, lines, manual, own_tests};
use crate::plan::formats::Document;
use crate::plan::{Entry, Plan, Role, Status};
use crate::source::{Span, Text};
use crate::syntax::Kind;
use crate::syntax::markdown::{Block, BlockKind, Outline};
use crate::testing::estimate;
use crate::testing::scenario::{Level, Origin, OwnTest, Scenario};
use crate::testing::steps::Part;
use crate::text::{Words, length, word_count};

/// `known` are those that were read from the same text in another way, in document order.
pub(super) fn scenarios(
    plan: &Plan<'_>,
    document: Option<&Document<'_>>,
    outlines: &[Outline<'_>],
    known: &[Scenario],
) -> Vec<Scenario> {
    const LONGEST_STATEMENT: usize = 160;
    let comments: Vec<Span> = outlines.iter().filter_map(manual::extent).collect();
    let (mut found, mut owners) = (Vec::new(), Owners::default());
    for entry in &plan.entries {
        let origin = match entry.role {
            Role::Criterion => Origin::Criterion,
            Role::Test => Origin::StatedTest,
            Role::EdgeCase => Origin::EdgeCase,
            Role::Risk if entry.is_named => Origin::Risk,
            _ => continue,
        };
        let (span, passages) = (entry.lead.span(), &plan.passages[entry.passages.clone()]);
        let is_dropped = entry.task.is_some_and(|task| plan.state_of(task) == Status::Dropped);
        let is_code = passages.iter().all(|passage| passage.is_code) || is_only_code(&entry.lead);
        if statements::overlaps(known, span)
            || is_dropped
            || is_code
            || holding(&comments, span, |comment| *comment).is_some()
        {
            continue;
        }
        if is_a_remark(outlines, entry) || captions(outlines, span).any(|text| chores::holds_no_scenarios(&text)) {
            continue;
        }
        let (fields, group) = fields(plan, entry, document, outlines);
        if origin == Origin::StatedTest && group.has(&["tools", "tooling", "frameworks", "considerations"]) {
            continue;
        }
        let is_one_scenario = Words::new(&entry.lead).has(&["^given"]);
        // One string often holds a whole list of tests.
        let is_a_list = origin == Origin::StatedTest
            && !is_one_scenario
            && (entry.lead.len() > LONGEST_STATEMENT || entry.lead.contains('\n'));
        let mut texts = if is_a_list { sentences(entry.lead) } else { vec![entry.lead] };
        if origin == Origin::StatedTest {
            texts.retain(|text| !chores::is_a_remark_on_testing(text) && !chores::is_about_a_check(text));
            texts = texts.into_iter().flat_map(separate_tests).collect();
        }
        for &text in &texts {
            let mut scenario = statements::scenario(text, origin);
            owners.assign(&mut scenario, plan, entry.task);
            if texts.len() == 1 {
                fill(&mut scenario, &fields);
            }
            let requirement = plan.requirements.binary_search_by_key(&span, |requirement| requirement.title.span());
            scenario.label = scenario.label.or(requirement.ok().and_then(|index| plan.requirements[index].id.clone()));
            // "Validation rules" are what the product enforces, and no way to check the work.
            if group.has(&["validation rule*"]) {
                scenario.origin = Origin::Criterion;
            }
            scenario.level = if group.has(&["unit"]) {
                Level::Unit
            } else if group.has(&["integration"]) {
                Level::Integration
            } else {
                Level::E2e
            };
            if scenario.origin == Origin::StatedTest && own_tests::is_listed_as_a_test(&scenario, &group) {
                scenario.own_test = Some(OwnTest::default());
            }
            found.extend(Some(scenario).filter(|scenario| word_count(&scenario.full_text()) > 2));
        }
    }
    found
}

/// The criteria that stand as sentences under their heading, and in no list.
pub(super) fn in_sentences(plan: &Plan<'_>, known: &[Scenario]) -> Vec<Scenario> {
    const FEWEST_WORDS: usize = 4;
    let mut is_in_an_entry = vec![false; plan.passages.len()];
    for entry in &plan.entries {
        is_in_an_entry[entry.passages.clone()].fill(true);
    }
    let (mut found, mut owners) = (Vec::new(), Owners::default());
    for (passage, _) in plan.passages.iter().zip(is_in_an_entry).filter(|(_, is_in_an_entry)| !is_in_an_entry) {
        let is_dropped = passage.task.is_some_and(|task| plan.state_of(task) == Status::Dropped);
        if passage.role != Role::Criterion || passage.is_code || is_dropped {
            continue;
        }
        for sentence in sentences(passage.text) {
            let says_something = word_count(&sentence) >= FEWEST_WORDS
                && !is_only_code(&sentence)
                && !chores::is_about_a_check(&sentence)
                && !is_the_output_of_a_command(&passage.text);
            if says_something && !statements::overlaps(known, sentence.span()) {
                let mut scenario = statements::scenario(sentence, Origin::Criterion);
                owners.assign(&mut scenario, plan, passage.task);
                found.push(scenario);
            }
        }
    }
    found
}

/// The one of `parts`, which are in document order and do not overlap, that holds `span`.
fn holding<T>(parts: &[T], span: Span, extent: impl Fn(&T) -> Span) -> Option<&T> {
    parts.get(parts.partition_point(|part| extent(part).end() < span.end())).filter(|part| extent(part).contains(span))
}

/// The blocks of the file that holds `span`, and the index of the one that does.
pub(super) fn block_at<'o>(outlines: &'o [Outline<'o>], span: Span) -> Option<(&'o [Block<'o>], usize)> {
    let blocks = &holding(outlines, span, |outline| outline.text.span())?.blocks;
    Some((blocks, blocks.partition_point(|block| block.text.span().start() <= span.start()).checked_sub(1)?))
}

/// Takes out those that stand in a section such as "QA Results".
pub(super) fn drop_other_matter(scenarios: &mut Vec<Scenario>, outlines: &[Outline<'_>]) {
    let sections: Vec<Span> = outlines.iter().flat_map(sections_without_scenarios).collect();
    scenarios.retain(|scenario| holding(&sections, scenario.span, |section| *section).is_none());
}

/// In document order, each with its subsections.
fn sections_without_scenarios(outline: &Outline<'_>) -> Vec<Span> {
    let (mut sections, mut open) = (Vec::new(), None);
    for (level, heading) in outline.blocks.iter().filter_map(|block| Some((block.heading_level()?, block.text))) {
        let start = heading.span().start();
        if let Some((_, from)) = open.take_if(|(open_level, _)| level <= *open_level) {
            sections.push(Span::new(from, start));
        }
        if open.is_none() && chores::holds_no_scenarios(&heading) {
            open = Some((level, start));
        }
    }
    sections.extend(open.map(|(_, from)| Span::new(from, outline.text.span().end())));
    sections
}

/// What stands over `span`: the line that introduces its list, and the items and the heading that it is under.
pub(super) fn captions<'o>(outlines: &'o [Outline<'o>], span: Span) -> impl Iterator<Item = Text<'o>> {
    const MOST_BLOCKS: usize = 16;
    block_at(outlines, span).into_iter().flat_map(|(blocks, index)| {
        let before_list = blocks[..index].iter().rev().take(MOST_BLOCKS).find(|block| !block.is_item());
        let introduction = before_list.filter(|block| block.text.trim_end_matches('*').ends_with(':'));
        let above = std::iter::successors(blocks[index].parent, |&parent| blocks[parent].parent).take(MOST_BLOCKS);
        let captions = introduction.into_iter().chain(above.map(|parent| &blocks[parent]));
        captions.map(|block| block.text).filter(|text| text.len() <= length::LINE)
    })
}

/// A label such as "Checkpoint:" or "Expected:" is no part of an entry's lead, so its whole line is looked at.
fn is_a_remark(outlines: &[Outline<'_>], entry: &Entry<'_>) -> bool {
    let line = block_at(outlines, entry.lead.span()).map(|(blocks, index)| blocks[index].text).unwrap_or(entry.lead);
    match entry.role {
        Role::Test => chores::is_a_remark_on_testing(&line),
        _ => is_the_output_of_a_command(&line) || is_the_output_of_a_command(&entry.lead),
    }
}

fn is_the_output_of_a_command(line: &str) -> bool {
    ["Expected:", "**Expected", "**Checkpoint"].iter().any(|start| line.starts_with(start))
}

/// A command or a path, with at most a word beside it.
fn is_only_code(text: &str) -> bool {
    let prose = text.split('`').step_by(2).map(word_count).sum::<usize>();
    text.contains('`') && prose < 2
}

/// The named values beside an entry's lead, and the key or heading of the list that it is in.
fn fields(
    plan: &Plan<'_>,
    entry: &Entry<'_>,
    document: Option<&Document<'_>>,
    outlines: &[Outline<'_>],
) -> (Vec<(String, String)>, Words) {
    const MOST_LINES: usize = 100;
    let span = entry.lead.span();
    if let Some(Document::Tree(tree, _)) = document {
        let lead = tree.node_at(span);
        let object = lead.parent().filter(|parent| parent.kind() == Kind::Object && entry.passages.len() > 1);
        let members =
            object.into_iter().flat_map(|object| object.children()).filter(|member| member.index != lead.index);
        let values = members.flat_map(|member| {
            let name = member.key().unwrap_or_default().to_lowercase();
            member.subtree().filter_map(move |node| Some((name.clone(), plain(&node.text()?))))
        });
        let group = object.unwrap_or(lead).parent().and_then(|list| list.key());
        return (values.take(MOST_LINES).collect(), Words::new(group.unwrap_or_default()));
    }
    let Some((blocks, index)) = block_at(outlines, span) else { return Default::default() };
    let block = &blocks[index];
    let group = Words::new(block.parent.map_or("", |parent| &blocks[parent].text));
    if let BlockKind::Row { cells, header } = &block.kind
        && let BlockKind::Row { cells: names, .. } = &blocks[*header].kind
    {
        let others = names.iter().zip(cells).filter(|(_, cell)| cell.span() != span);
        return (others.map(|(name, cell)| (plain(name).to_lowercase(), plain(cell))).collect(), group);
    }
    let below =
        plan.passages[entry.passages.clone()].iter().skip(1).filter(|passage| !passage.is_code).take(MOST_LINES);
    let named =
        below.map(|passage| lines::field(&passage.text).unwrap_or_else(|| (String::new(), plain(&passage.text))));
    (named.collect(), group)
}

fn fill(scenario: &mut Scenario, fields: &[(String, String)]) {
    // "After a reset:", and the list of what then holds.
    let outcomes: Vec<&str> =
        fields.iter().filter(|(name, _)| name.is_empty()).map(|(_, outcome)| outcome.as_str()).collect();
    if scenario.statement.ends_with(':') && !outcomes.is_empty() {
        for outcome in &outcomes {
            scenario.steps.push(Part::Then, outcome);
        }
        scenario.statement = plain(&format!("{} {}", scenario.statement, outcomes.join("; ")));
    }
    let orders: Vec<&str> =
        fields.iter().filter(|(name, _)| name == "steps").map(|(_, order)| order.as_str()).collect();
    scenario.steps.push_orders(&orders);
    for (name, value) in fields.iter().filter(|(name, _)| name != "steps") {
        let words = Words::new(name);
        if let Some(part) = Part::named(name, None) {
            scenario.steps.push(part, value);
        } else if words.has(&["impact", "severity"]) {
            if let Some(score) = estimate::stated(value, "") {
                scenario.impact = score;
            }
        } else if words.has(&["probability", "likelihood"]) {
            if let Some(score) = estimate::stated(value, "") {
                scenario.probability = score;
            }
        } else if words.has(&["mitigation*"]) {
            scenario.remark.get_or_insert_with(|| format!("Mitigation: {value}"));
        } else if words.has(&["^description", "^target", "^expected"]) && word_count(&scenario.statement) < 8 {
            scenario.statement = plain(&format!("{}: {value}", scenario.statement));
        }
    }
}
