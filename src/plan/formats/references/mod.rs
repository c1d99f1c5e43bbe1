//! Resolves what tasks, phases and checklists say about other tasks.

mod list;
mod phases;
mod resolver;
mod signs;

use rustc_hash::FxHashSet;

use self::resolver::Resolver;
use crate::error::Error;
use crate::limits::MAX_REFERENCES;
use crate::plan::{Plan, Reference, StrayId};
use crate::source::Text;
use crate::syntax::{Flaw, FlawKind};

/// Below this, a chain of parents that a tracker's links make is not followed.
const DEEPEST_NESTING: usize = 16;

/// Text that may name tasks.
#[derive(Debug, Clone, Copy)]
pub(super) struct Mention<'a> {
    pub text: Text<'a>,
    pub by: Mentioner,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Mentioner {
    /// A field of this task that lists its dependencies.
    Dependencies(usize),
    /// The text after a `Depends on:` label or in such a column, which may also be prose.
    Labelled(usize),
    /// The words after "depends on" in this task's prose.
    Prose(usize),
    /// A field of this task that lists the tasks that wait for it.
    Blocks(usize),
    /// A field of this task that names the task that it is part of.
    Parent(usize),
    Phase(usize),
    /// What this phase says that it waits for.
    PhaseDependencies(usize),
    Checklist,
}

impl Mentioner {
    /// The task that speaks.
    fn task(self) -> Option<usize> {
        match self {
            Self::Dependencies(task) | Self::Labelled(task) | Self::Prose(task) | Self::Blocks(task) => Some(task),
            Self::Parent(_) | Self::Phase(_) | Self::PhaseDependencies(_) | Self::Checklist => None,
        }
    }
}

/// Puts each mention's references on the plan. With `bare_is_sibling`, a subtask's `2` means the subtask beside it.
pub(super) fn resolve(plan: &mut Plan<'_>, mentions: &[Mention<'_>], bare_is_sibling: bool) -> Result<(), Error> {
    if mentions.is_empty() {
        return Ok(());
    }
    let resolver = Resolver::new(plan, mentions, bare_is_sibling);
    let mut found = Vec::new();
    let phases = phases::Labels::new(plan);
    for &mention in mentions {
        let references = match mention.by {
            Mentioner::PhaseDependencies(_) => phases.read(mention.text),
            _ => resolver.read(mention),
        };
        found.extend(references.into_iter().map(|reference| (mention.by, reference)));
        if found.len() > MAX_REFERENCES || resolver.is_past_the_limit() {
            return Err(Error::too_many_references());
        }
    }

    let mut edges = FxHashSet::default();
    for (by, reference) in found {
        match (by, reference.target) {
            (Mentioner::Dependencies(task) | Mentioner::Labelled(task) | Mentioner::Prose(task), target) => {
                if target.is_none_or(|target| edges.insert((task, target))) {
                    if bare_is_sibling {
                        plan.flaws.extend(ambiguity(plan, task, &reference));
                    }
                    plan.tasks[task].dependencies.push(reference);
                }
            }
            (Mentioner::Blocks(task), Some(waiting)) if edges.insert((waiting, task)) => {
                plan.tasks[waiting].dependencies.push(Reference { target: Some(task), ..reference });
            }
            (Mentioner::Parent(task), Some(parent)) if parent != task => {
                plan.tasks[parent].has_subtasks = true;
                // A parent has to stand before its subtasks, so that no chain of parents can be a circle.
                let is_shallow = plan.lineage(parent).nth(DEEPEST_NESTING).is_none();
                plan.tasks[task].parent = Some(parent).filter(|&parent| parent < task && is_shallow);
            }
            (Mentioner::Blocks(_) | Mentioner::Parent(_), _) => {}
            (Mentioner::PhaseDependencies(phase), _) => {
                if let Some(phase) = plan.phases.get_mut(phase) {
                    phase.dependencies.push(reference);
                }
            }
            (Mentioner::Phase(phase), Some(task)) => {
                plan.tasks[task].phase.get_or_insert(phase);
            }
            (Mentioner::Phase(phase), None) => plan.stray_ids.push(StrayId { reference, phase: Some(phase) }),
            (Mentioner::Checklist, Some(task)) => plan.tasks[task].in_checklist = true,
            (Mentioner::Checklist, None) => plan.stray_ids.push(StrayId { reference, phase: None }),
        }
    }
    Ok(())
}

/// A subtask's bare number that names no sibling but a top-level task: Task Master's own commands disagree about it.
fn ambiguity(plan: &Plan<'_>, task: usize, reference: &Reference) -> Option<Flaw> {
    let (task, target) = (&plan.tasks[task], &plan.tasks[reference.target?]);
    let is_bare_number = reference.written.bytes().all(|byte| byte.is_ascii_digit());
    let is_dotted = task.id.as_ref().is_some_and(|id| id.contains('.'));
    (task.parent.is_some() && is_dotted && target.parent.is_none() && is_bare_number).then(|| {
        let message = format!(
            "{} depends on {}, which is no other subtask of its parent. It was read as {}.",
            task.subject(),
            reference.written,
            target.label()
        );
        let advice = "Move the dependency to the parent task, or write a subtask's full id.";
        Flaw::new(FlawKind::AmbiguousReference, reference.span, message, advice)
    })
}
