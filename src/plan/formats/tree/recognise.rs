//! Tells plans from other JSON and YAML.

use super::keys::{Field, Keys, Listing};
use super::layout::Layout;
use crate::error::Error;
use crate::plan::Role;
use crate::syntax::{Node, Tree};
use crate::text::{list, quote, starts_with_a_verb};

/// Whether an object has a field that only work has.
pub(super) fn has_work_fields(node: Node<'_>, keys: &Keys) -> bool {
    const OF_WORK: &[&str] =
        &["=passes", "=completed", "=complete", "=done", "=completion status", "=steps", "files to*"];
    node.children().map(|member| keys.of(member)).any(|key| {
        // A step of a CI workflow has `run` too.
        let is_check = key.role.is_some_and(Role::is_check) && key.name.as_str() != "run";
        let is_estimate = key.role == Some(Role::Effort);
        key.field == Some(Field::Dependencies) || is_check || is_estimate || key.name.matches(OF_WORK)
    })
}

/// Whether most of these items, from lists with vague names, read as things to do.
pub(super) fn is_work(nodes: &[Node<'_>], keys: &Keys) -> bool {
    let is_work = |&&node: &&Node<'_>| {
        let status = keys.field(node, Field::Status).and_then(Node::string);
        let is_tracked = status.is_some_and(|status| {
            crate::text::is_one_of(&status, &["todo", "pending", "done", "in_progress", "completed", "open"])
        });
        let title = node.string().or_else(|| keys.title(node));
        let description = keys.field(node, Field::Description).and_then(Node::string);
        let is_order = title.into_iter().chain(description).any(|text| starts_with_a_verb(&text) && text.contains(' '));
        let is_more_than_a_name = title.is_some_and(|title| title.contains(' ') || !title.is_ascii());
        has_work_fields(node, keys) || is_order || (is_tracked && is_more_than_a_name)
    };
    nodes.iter().filter(is_work).count() * 2 > nodes.len()
}

/// Refuses a file that has neither tasks nor a plan's sections, or whose "tasks" are commands for a runner.
pub(super) fn refuse_other_data(
    tree: &Tree<'_>,
    keys: &Keys,
    layout: &Layout<'_>,
    tasks: &[Node<'_>],
) -> Result<(), Error> {
    const MOST_KEYS: usize = 100;
    let root = tree.root();
    let runs_a_command = |item: &&super::layout::Item<'_>| {
        keys.member(
            item.node,
            &[
                "=command", "=cmd", "=cmds", "=run", "=uses", "=script", "=args", "=shell", "=outputs", "=apt",
                "=become", "ansible",
            ],
        )
        .is_some()
            && keys.member(item.node, &["=id", "=status", "acceptance*", "=expected", "=completed", "=done"]).is_none()
    };
    let is_playbook = root.children().take(5).any(|play| keys.member(play, &["=hosts"]).is_some());
    let is_runner = layout.items.iter().filter(runs_a_command).count() * 2 >= layout.items.len().max(1);
    if is_playbook || is_runner || keys.member(root, &["=jobs"]).is_some() {
        return Err(Error::not_a_plan(
            "This is not a plan: its tasks are commands for a task runner, not work to be done.",
        ));
    }

    let is_section = |&member: &Node<'_>| {
        let key = keys.of(member);
        matches!(key.role, Some(Role::Goal | Role::Risk | Role::Criterion | Role::EdgeCase | Role::Mitigation))
            || matches!(key.listing, Some(Listing::Phases | Listing::Registry))
            || key.name.matches(&["implementation*", "testing strategy", "=solution"])
    };
    let has_task_list = layout.task_keys.iter().any(|list| list.children().next().is_none());
    if !tasks.is_empty() || has_task_list || root.children().filter(is_section).count() >= 2 {
        return Ok(());
    }
    let found: Vec<String> = root.children().filter_map(Node::key).take(MOST_KEYS).map(quote).collect();
    let mut message = "This is not a plan: it has no list of tasks and none of a plan's sections.".to_owned();
    if !found.is_empty() {
        message += &format!(" It holds {}.", list(&found, 4));
    }
    if tree.cut_short {
        message += " It is also cut short, so the plan may be in the part that is missing.";
    }
    Err(Error::not_a_plan(message))
}
