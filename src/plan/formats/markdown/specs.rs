//! The requirements in the spec files beside `tasks.md`, and the links from tasks to them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::sections::Sections;
use crate::error::Error;
use crate::limits::MAX_REFERENCES;
use crate::plan::formats::ids;
use crate::plan::formats::references::{Mention, Mentioner};
use crate::plan::{Plan, Reference, Requirement};
use crate::source::Text;
use crate::syntax::{Flaw, FlawKind};
use crate::text::{length, list, shorten, strip_prefix_any_case};

/// Adds the requirements that one spec file defines.
pub(super) fn read_requirements<'a>(plan: &mut Plan<'a>, sections: &Sections<'a>) {
    // The numbered requirement whose criteria are being listed, and its heading.
    let mut current: Option<(usize, usize)> = None;
    for (index, block) in sections.blocks.iter().enumerate() {
        let is_heading = block.heading_level().is_some();
        let mut add = |id: Option<String>, title: Text<'a>, parent, wants_link| {
            plan.requirements.push(Requirement { id, title, parent, wants_link });
            plan.requirements.len() - 1
        };
        if is_heading && let Some(story) = ids::split_worded_id(block.text, &["user story", "用户故事"]) {
            add(Some(format!("US{}", story.id.as_str())), block.text, None, true);
        } else if is_heading && let Some(numbered) = ids::split_worded_id(block.text, &["requirement", "需求", "要件"])
        {
            current = Some((add(Some(numbered.id.to_string()), block.text, None, true), index));
        } else if is_heading && let Some(name) = strip_prefix_any_case(block.text.as_str(), "requirement:") {
            add(None, block.text.part(name.trim()), None, true);
        } else if let Some(line) =
            ids::split_id(block.text).filter(|line| line.is_set_apart && is_requirement_code(&line.id))
        {
            add(Some(line.id.to_string()), block.text, None, false);
        } else if let (Some(number), Some((parent, heading))) = (block.list_number(), current)
            && sections.ancestors(index).any(|at| at == heading)
            && block.parent.is_some_and(|at| sections.blocks[at].heading_level().is_some())
        {
            let id = plan.requirements[parent].id.as_ref().map(|parent| format!("{parent}.{}", number.as_str()));
            plan.requirements.push(Requirement { id, title: block.text, parent: Some(parent), wants_link: true });
        }
    }
}

fn is_requirement_code(token: &str) -> bool {
    ["FR-", "NFR-"].iter().any(|prefix| token.strip_prefix(prefix).is_some_and(ids::is_number))
}

/// Resolves Kiro's `Requirements: 1.2, 3.4` lists, and Spec Kit's `[US1]` and `FR-001`.
pub(super) fn link(plan: &mut Plan<'_>, lines: &[Text<'_>], lists: &[(usize, Text<'_>)]) -> Result<(), Error> {
    let known = plan
        .requirements
        .iter()
        .enumerate()
        .rev()
        .filter_map(|(index, requirement)| Some((requirement.id.clone()?, index)));
    let by_id: FxHashMap<String, usize> = known.collect();
    // A link is unknown only if the spec has requirements of its kind.
    let has_kind = |prefix: fn(&str) -> bool| {
        plan.requirements.iter().any(|requirement| requirement.id.as_deref().is_some_and(prefix))
    };
    let (has_numbers, has_stories, has_codes) =
        (has_kind(ids::is_number), has_kind(|id| id.starts_with("US")), has_kind(is_requirement_code));
    let reference = |text: Text<'_>, id: &str| Reference {
        written: id.to_owned(),
        span: text.part(id).span(),
        target: by_id.get(id).copied(),
    };

    let mut spanned = 0;
    let numbered_lists = if has_numbers { lists } else { &[] };
    for &(task, list) in numbered_lists {
        let before_remark = list.split(['(', '（']).next().unwrap_or_default();
        if strip_prefix_any_case(before_remark, "all").is_some() {
            continue;
        }
        for part in before_remark.split([',', '、', '，', ';']) {
            let ends: Vec<Reference> = words(part)
                .flat_map(|word| word.split('-'))
                .filter(|word| ids::is_number(word))
                .map(|id| reference(list, id))
                .collect();
            if let [Reference { target: Some(first), span, .. }, Reference { target: Some(last), .. }] = ends[..]
                && part.contains(['-', '–', '~'])
            {
                spanned += last.saturating_sub(first);
                if spanned > MAX_REFERENCES {
                    return Err(Error::too_many_references());
                }
                let between =
                    (first + 1..last).map(|target| Reference { written: String::new(), span, target: Some(target) });
                plan.tasks[task].requirement_links.extend(between);
            }
            plan.tasks[task].requirement_links.extend(ends);
        }
    }
    for (task, &line) in lines.iter().enumerate() {
        let is_story = |word: &&str| has_stories && word.strip_prefix("US").is_some_and(ids::is_number);
        let stories = words(line.as_str()).flat_map(|word| word.split('-')).filter(is_story);
        let codes = words(line.as_str()).filter(|word| has_codes && is_requirement_code(word));
        plan.tasks[task].requirement_links.extend(stories.chain(codes).map(|id| reference(line, id)));
    }

    // Without story labels, a phase that is named after a story covers it.
    for task in &mut plan.tasks {
        let phase = task.phase.map_or("", |phase| &plan.phases[phase].name);
        let story =
            phase.split_once("User Story ").and_then(|(_, rest)| by_id.get(&format!("US{}", ids::leading_token(rest))));
        task.requirement_links.extend(story.map(|&target| Reference {
            written: String::new(),
            span: task.head,
            target: Some(target),
        }));
    }
    Ok(())
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphanumeric() && c != '.' && c != '-').map(|word| word.trim_matches(['.', '-']))
}

/// Says what could not be checked because the spec files were not given.
pub(super) fn note_missing_spec(plan: &mut Plan<'_>, has_spec_files: bool) {
    let Some(files) = plan.expects.spec_files else { return };
    let message = match (has_spec_files, plan.requirements.is_empty()) {
        (false, _) => format!(
            "{} keeps goals and criteria in {files}. Without them, the goal, the coverage of requirements and the \
             safety rules were not checked.",
            plan.format
        ),
        (true, true) if plan.expects.numbered_requirements => {
            format!("No requirements were found in {files}, so their coverage was not checked.")
        }
        (true, _) => return,
    };
    plan.flaws.push(Flaw::new(
        FlawKind::SpecNotGiven,
        plan.head,
        message,
        "Review the whole folder that holds this file.",
    ));
}

/// Takes the mentions of tasks whose files were not given out of `mentions`, and says so. Finished tasks are moved to
/// other folders, so only an id above all those of a folder is surely wrong.
pub(super) fn set_aside_other_files(plan: &mut Plan<'_>, mentions: &mut Vec<Mention<'_>>) {
    let ids = || plan.tasks.iter().filter_map(|task| task.id.as_deref());
    let number = |id: &str| id.rsplit('-').next()?.split('.').next()?.parse::<u32>().ok();
    let highest = ids().filter_map(number).max().filter(|_| plan.tasks.len() > 1);
    let known: FxHashSet<String> = ids().map(str::to_lowercase).collect();
    let may_be_elsewhere = |mention: &mut Mention<'_>| {
        let is_too_high = highest.is_some() && number(&mention.text) > highest;
        !known.contains(&mention.text.to_lowercase()) && !is_too_high
    };
    let mut elsewhere: Vec<Mention<'_>> = mentions.extract_if(.., may_be_elsewhere).collect();
    elsewhere.retain(|mention| matches!(mention.by, Mentioner::Dependencies(_)));
    let Some(first) = elsewhere.first() else { return };
    let names: Vec<String> = elsewhere.iter().map(|mention| shorten(&mention.text, length::ID)).collect();
    let message = format!("The plan depends on {}, which none of the given files defines.", list(&names, 4));
    let advice = "Review the whole folder of tasks. If it is not there either, and not finished, correct the id.";
    plan.flaws.push(Flaw::new(FlawKind::SpecNotGiven, first.text.span(), message, advice));
}
