//! The one reader for JSON and YAML plans, whatever their format.

mod definitions;
pub(super) mod keys;
mod layout;
mod passages;
mod recognise;
pub(super) mod tags;
mod tasks;
pub(super) mod template;
mod unread;

use self::definitions::Use;
use self::keys::Keys;
use super::profiles::{Shape, TreeShape};
use super::references;
use crate::error::Error;
use crate::limits::MAX_TASKS;
use crate::plan::{Format, Plan};
use crate::syntax::{Kind, Node, Tree};
use crate::text::{length, shorten};

pub(super) fn read<'a>(tree: &'a Tree<'a>, format: Option<Format>) -> Result<Plan<'a>, Error> {
    let (root, keys) = (tree.root(), Keys::new(tree));
    let is_chosen = format.is_some();
    let recognises =
        |format: &Format| matches!(&format.profile().shape, Shape::Tree(shape) if (shape.recognises)(root, &keys));
    let format = format.or_else(|| Format::ALL.iter().copied().find(recognises)).unwrap_or_default();
    let shape = if let Shape::Tree(shape) = &format.profile().shape { shape } else { &TreeShape::BASE };
    let (tags, tag_names) = if shape.has_tags { tags::find(root, &keys) } else { Default::default() };

    let find = |take_vague| {
        let layout = layout::find(tree, &keys, &tags, take_vague);
        let definitions = definitions::decide(&layout, &keys, shape.has_tags);
        let defining = layout.items.iter().zip(&definitions).filter(|(_, definition)| definition.used == Use::Defines);
        let nodes: Vec<Node<'a>> = defining.map(|(item, _)| item.node).collect();
        (layout, definitions, nodes)
    };
    // Lists such as `tasks` come first. One with a vague name, such as `items`, counts only where there is no other.
    let (in_task_lists, in_vague_lists_too) = (|| find(false), || find(true));
    let (mut layout, mut definitions, mut task_nodes) = in_task_lists();
    let has_template = shape.with_sections.is_some() && template::is_followed(root, &keys);
    if task_nodes.is_empty() {
        let (vague_layout, vague_definitions, items) = in_vague_lists_too();
        let is_feature = |node: &Node<'_>| {
            node.parent().is_some_and(|list| keys.of(list).role == Some(crate::plan::Role::Requirement))
        };
        let are_the_templates_features = has_template && items.iter().any(is_feature);
        if (shape.is_all_tasks || recognise::is_work(&items, &keys)) && !are_the_templates_features {
            (layout, definitions, task_nodes) = (vague_layout, vague_definitions, items);
        }
    }
    if task_nodes.len() > MAX_TASKS {
        return Err(Error::too_many_tasks());
    }
    if !is_chosen && format == Format::Custom {
        recognise::refuse_other_data(tree, &keys, &layout, &task_nodes)?;
    }

    let mut plan = Plan {
        format,
        syntax: tree.syntax,
        expects: match (shape.with_sections, shape.as_a_list) {
            (Some(expects), _) if has_template => expects,
            (_, Some(expects)) if root.kind() == Kind::Array => expects,
            _ => format.profile().expects,
        },
        name: name(root, &keys),
        head: root.head(),
        ..Plan::default()
    };
    (plan.flaws, plan.cut_short) = (tree.flaws.clone(), tree.cut_short);
    if has_template {
        template::read_sections(&mut plan, root, &keys);
    }

    let mut reader = tasks::Reader::new(&mut plan, &keys);
    reader.read(&layout, &definitions, if tag_names.len() > 1 { &tag_names } else { &[] });
    reader.read_passages(root, &tags.iter().map(|(tag, _)| tag.index).collect::<Vec<_>>());
    reader.report_unread(tree, &layout, &definitions);
    let mentions = reader.mentions;
    references::resolve(&mut plan, &mentions, true)?;
    Ok(plan)
}

fn name(root: Node<'_>, keys: &Keys) -> Option<String> {
    const NAMES: &[&str] =
        &["=feature name", "=plan name", "=project name", "=title", "=name", "=feature", "=project", "=workorder id"];
    let holders =
        root.children().filter(|&node| keys.of(node).name.matches(&["meta*", "=feature", "=project", "=plan"]));
    let holders: Vec<Node<'_>> = std::iter::once(root).chain(holders).collect();
    let name =
        NAMES.iter().find_map(|name| holders.iter().find_map(|&holder| keys.member(holder, &[name])?.string()))?;
    Some(shorten(&name, length::NAME))
}
