//! Decides which items of the task lists define a task, and which only restate or name one.

use rustc_hash::{FxHashMap, FxHashSet};

use super::keys::{Field, Keys};
use super::layout::{Item, Layout, Part};
use crate::order::Order;
use crate::plan::formats::ids;
use crate::source::Text;
use crate::syntax::markdown::split_checkbox;
use crate::syntax::{Kind, Node};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Use {
    Defines,
    /// It says more about the task that the item at this index defines.
    Restates(usize),
    /// It is an id, a range or a remark.
    Names,
}

#[derive(Debug, Clone)]
pub(super) struct Definition<'a> {
    pub written_id: Option<Text<'a>>,
    /// The id with its parents' in front, where subtasks are numbered within their parent.
    pub id: Option<String>,
    pub title: Option<Text<'a>>,
    pub scope: usize,
    pub used: Use,
}

/// One for each of the layout's items. With `nests_ids`, a subtask's id always gets its parent's in front.
pub(super) fn decide<'a>(layout: &Layout<'a>, keys: &Keys, nests_ids: bool) -> Vec<Definition<'a>> {
    let items = &layout.items;
    let mut definitions: Vec<Definition<'a>> = Vec::with_capacity(items.len());
    for item in items {
        let (written_id, title) = id_and_title(item.node, keys);
        let parent_id = item.place.parent.and_then(|parent| definitions[parent].id.as_deref());
        let id = written_id.map(|id| match parent_id {
            Some(parent) if is_local(&id, parent, nests_ids) => [ids::bounded(parent), ".", ids::bounded(&id)].concat(),
            _ => ids::bounded(&id).to_owned(),
        });
        definitions.push(Definition { written_id, id, title, scope: item.place.tag, used: Use::Names });
    }
    drop_chance_ids(items, &mut definitions);
    scope_restarted_numbers(layout, &mut definitions);
    settle_items_with_ids(items, &mut definitions);
    settle_items_without_ids(items, &mut definitions);
    drop_orphans(items, &mut definitions);
    definitions
}

/// What stands under an item that is no task is none either. If it is restated elsewhere, that defines it instead.
fn drop_orphans(items: &[Item<'_>], definitions: &mut [Definition<'_>]) {
    for (index, item) in items.iter().enumerate() {
        if item.place.parent.is_some_and(|parent| definitions[parent].used == Use::Names) {
            definitions[index].used = Use::Names;
        }
    }
    let mut successors = FxHashMap::default();
    for index in 0..items.len() {
        if let Use::Restates(first) = definitions[index].used
            && definitions[first].used == Use::Names
        {
            let successor = *successors.entry(first).or_insert(index);
            definitions[index].used = if successor == index { Use::Defines } else { Use::Restates(successor) };
        }
    }
}

fn is_local(id: &str, parent: &str, nests_ids: bool) -> bool {
    let is_full = id.strip_prefix(parent).is_some_and(|rest| rest.starts_with('.'));
    !is_full && (nests_ids || id.bytes().all(|byte| byte.is_ascii_digit()))
}

fn id_and_title<'a>(node: Node<'a>, keys: &Keys) -> (Option<Text<'a>>, Option<Text<'a>>) {
    let key = node.key_text();
    if node.kind() == Kind::Object {
        let stand_in = || {
            keys.member(node, &["=step", "=step number", "=key", "=number"])
                .and_then(Node::text)
                .filter(|id| ids::is_number(id) || ids::is_code(id) && !id.contains(' '))
        };
        let field = keys
            .field(node, Field::Id)
            .and_then(Node::text)
            .or_else(stand_in)
            .map(Text::trimmed)
            .filter(|id| !id.is_empty());
        // Some writers save every number with a decimal point.
        let is_a_number = keys.field(node, Field::Id).is_some_and(|id| id.kind() == Kind::Number);
        let field =
            field.map(|id| id.as_str().strip_suffix(".0").filter(|_| is_a_number).map_or(id, |whole| id.part(whole)));
        let id = field.map(|id| id.part(ids::without_workorder(id.as_str()))).or(key);
        let any_text = || {
            node.children()
                .filter(|&member| keys.of(member).role.is_none())
                .filter_map(Node::string)
                .find(|text| text.contains(' '))
        };
        return (id, if id.is_some() { keys.title(node).or_else(any_text) } else { keys.title(node) });
    }
    let Some(line) = node.string() else { return (None, None) };
    if key.is_some() {
        return (key, Some(line));
    }
    let line = split_checkbox(line).map_or(line, |(_, rest)| rest);
    match ids::split_id(line).or_else(|| ids::split_worded_id(line, ids::TASK_WORDS)) {
        Some(numbered) if numbered.rest.is_empty() || is_range(&numbered) => (None, None),
        Some(numbered)
            if numbered.id.bytes().all(|byte| byte.is_ascii_digit()) && line.starts_with(char::is_numeric) =>
        {
            (None, Some(line))
        }
        Some(numbered) if numbered.is_set_apart || numbered.id.bytes().filter(u8::is_ascii_digit).count() >= 2 => {
            (Some(numbered.id), Some(numbered.rest))
        }
        _ if line.contains(' ') || !line.is_ascii() => (None, Some(line)),
        _ => (None, None),
    }
}

fn is_range(line: &ids::Numbered<'_>) -> bool {
    let rest = ["through ", "to ", "thru ", "and "].iter().find_map(|word| line.rest.strip_prefix(word));
    rest.is_some_and(|rest| ids::is_code(ids::leading_token(rest)))
}

/// A line of prose can start like an id (`S3: create the bucket`). It has one only if most lines beside it do.
fn drop_chance_ids<'a>(items: &[Item<'a>], definitions: &mut [Definition<'a>]) {
    let mut balance: FxHashMap<usize, isize> = FxHashMap::default();
    for (item, definition) in items.iter().zip(definitions.iter()) {
        let is_prose = definition.id.is_none() && definition.title.is_some();
        *balance.entry(item.list.index).or_default() += if is_prose { -1 } else { 1 };
    }
    for (item, definition) in items.iter().zip(definitions) {
        let is_line = item.node.kind() == Kind::String;
        let is_doubtful = item.place.is_guessed
            && !definition.id.as_deref().is_some_and(|id| id.contains(|c: char| c.is_ascii_digit()));
        if is_doubtful || is_line && item.place.parent.is_some() {
            (definition.id, definition.title) = (None, None);
        } else if is_line && definition.id.is_some() && balance[&item.list.index] < 0 {
            (definition.id, definition.written_id, definition.title) = (None, None, item.node.string());
        }
    }
}

/// Where every phase numbers its tasks from the same start, each phase is a scope of its own.
fn scope_restarted_numbers(layout: &Layout<'_>, definitions: &mut [Definition<'_>]) {
    let mut first_ids: Vec<Option<&str>> = vec![None; layout.phases.len()];
    for (item, definition) in layout.items.iter().zip(definitions.iter()) {
        if let (Some(phase), Some(id)) = (item.place.phase, &definition.id) {
            first_ids[phase].get_or_insert(id);
        }
    }
    let first_ids: Vec<&str> = first_ids.into_iter().flatten().collect();
    if first_ids.len() > 1 && first_ids.iter().all(|&id| id == first_ids[0] && ids::is_number(id)) {
        for (item, definition) in layout.items.iter().zip(definitions) {
            definition.scope = item.place.phase.map_or(definition.scope, |phase| phase + 1);
        }
    }
}

fn settle_items_with_ids(items: &[Item<'_>], definitions: &mut [Definition<'_>]) {
    // The fullest statement of a task defines it: an object before a line, and either before a bare id.
    let fullness = |index: usize| match (definitions[index].title, items[index].node.kind()) {
        (Some(_), Kind::Object) => 0,
        (Some(_), _) => 1 + usize::from(items[index].place.is_guessed),
        (None, _) => 3,
    };
    let mut order: Vec<usize> = (0..items.len()).filter(|&index| definitions[index].id.is_some()).collect();
    order.order_by_key(|&index| fullness(index));

    let mut defined_by = FxHashMap::default();
    let mut listed = FxHashSet::default();
    let mut uses = Vec::with_capacity(order.len());
    for &index in &order {
        let (item, definition) = (items[index], &definitions[index]);
        let identity = (definition.scope, definition.id.as_deref());
        let first = *defined_by.entry(identity).or_insert(index);
        let is_again_in_list = !listed.insert((item.list.index, identity));
        let (first_place, place) = (items[first].place, item.place);
        let is_in_same_part = first_place.part == place.part && first_place.phase.is_some() == place.phase.is_some();
        // A shorter item, or a short one with the same title, only points to the first.
        let is_as_full = fullness(first) == fullness(index);
        let says_something_new =
            fullness(index) == 0 || definitions[first].title.as_deref() != definition.title.as_deref();
        let is_again_in_part = is_in_same_part && is_as_full && says_something_new;
        let is_duplicate = definition.title.is_some() && (is_again_in_list || is_again_in_part);
        uses.push(if first == index || is_duplicate { Use::Defines } else { Use::Restates(first) });
    }
    for (index, used) in order.into_iter().zip(uses) {
        definitions[index].used = used;
    }
}

/// Items without ids are tasks beside tasks of their own form, or in the largest part if no item has an id.
fn settle_items_without_ids(items: &[Item<'_>], definitions: &mut [Definition<'_>]) {
    let home = |item: &Item<'_>| match item.node.kind() {
        Kind::Object if item.place.parent.is_none() => (item.place.part, None),
        _ => (item.place.part, Some(item.list.index)),
    };
    let defined = || items.iter().zip(definitions.iter()).filter(|(_, definition)| definition.used == Use::Defines);
    let homes: FxHashSet<_> = defined().map(|(item, _)| home(item)).collect();

    let mut sizes: Vec<(Option<Part>, usize)> = Vec::new();
    for (item, _) in items.iter().zip(definitions.iter()).filter(|(_, definition)| definition.title.is_some()) {
        match sizes.last_mut() {
            Some((part, size)) if *part == item.place.part => *size += 1,
            _ => sizes.push((item.place.part, 1)),
        }
    }
    let largest = sizes.iter().rev().max_by_key(|(_, size)| *size).map(|(part, _)| *part);
    for (item, definition) in items.iter().zip(definitions) {
        let is_numbered_subtask = item.place.parent.is_some() && item.place.tag > 0;
        let is_at_home = if homes.is_empty() { largest == Some(item.place.part) } else { homes.contains(&home(item)) };
        let belongs = is_at_home || is_numbered_subtask;
        if definition.id.is_none() && definition.title.is_some() && belongs {
            definition.used = Use::Defines;
        }
    }
}
