//! The order that a plan gives its tasks in a block of JSON: `{"waves": [{"tasks": ["1.1"]}, {"tasks": ["1.2"]}]}`.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::error::Error;
use crate::limits::MAX_REFERENCES;
use crate::plan::{Plan, Reference};
use crate::source::{Span, Text};
use crate::syntax::markdown::Outline;
use crate::syntax::{Node, json};

/// Makes each task wait for those of the wave before its own.
pub(super) fn read(plan: &mut Plan<'_>, outline: &Outline<'_>) -> Result<(), Error> {
    let is_a_graph = |code: &Text<'_>| code.contains("\"waves\"") && json::starts_here(code);
    let Some(code) = outline.fences.iter().map(|fence| fence.code).find(is_a_graph) else { return Ok(()) };
    let tree = json::parse(&code, Span::new(0, code.len()), &[])?;
    let ids = plan.tasks.iter().enumerate().rev().filter_map(|(index, task)| Some((task.id.clone()?, index)));
    let by_id: FxHashMap<String, usize> = ids.collect();
    let reference = |id: Text<'_>| Reference {
        written: id.to_string(),
        span: code.slice(id.span().range()).span(),
        target: by_id.get(id.as_str()).copied(),
    };
    let tasks_of = |wave: Node<'_>| -> Vec<Reference> {
        wave.member("tasks").unwrap_or(wave).children().filter_map(Node::text).map(reference).collect()
    };
    let waves: Vec<Vec<Reference>> =
        tree.root().member("waves").into_iter().flat_map(Node::children).map(tasks_of).collect();
    let known = waves.iter().flatten().filter(|named| named.target.is_some()).count();
    // Then it is a sample of something else.
    if known * 2 <= waves.iter().map(Vec::len).sum() {
        return Ok(());
    }
    if waves.windows(2).map(|pair| pair[0].len() * pair[1].len()).sum::<usize>() > MAX_REFERENCES {
        return Err(Error::too_many_references());
    }
    let mut placed = FxHashSet::default();
    let mut earlier: Vec<&Reference> = Vec::new();
    for wave in &waves {
        let own: Vec<&Reference> =
            wave.iter().filter(|named| named.target.is_none_or(|task| placed.insert(task))).collect();
        for (position, task) in own.iter().filter_map(|named| named.target).enumerate() {
            let stated: FxHashSet<_> =
                plan.tasks[task].dependencies.iter().filter_map(|needed| needed.target).collect();
            for &needed in &earlier {
                match needed.target {
                    Some(target) if stated.contains(&target) => {}
                    Some(_) => {
                        plan.tasks[task].dependencies.push(Reference { written: String::new(), ..needed.clone() });
                    }
                    // An id that no task has is reported once.
                    None if position == 0 => plan.tasks[task].dependencies.push(needed.clone()),
                    None => {}
                }
            }
        }
        earlier = own;
    }
    Ok(())
}
