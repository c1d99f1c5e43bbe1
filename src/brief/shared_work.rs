//! The order that shared files and names imply, for a plan that states no dependencies.

use rustc_hash::FxHashMap;

use crate::plan::FileAction;
use crate::rules::{Context, identifiers_in};
use crate::text::{length, shorten};

/// The task `later` works on a file, or uses a name, that the task `earlier` has made or changed.
#[derive(Debug)]
pub(crate) struct SharedWork {
    pub earlier: usize,
    pub later: usize,
    pub shared: String,
}

pub(crate) fn shared_work(cx: &Context<'_>) -> Vec<SharedWork> {
    let mut found = Vec::new();
    let mut add = |earlier: usize, later: usize, shared: &str| {
        if earlier < later {
            found.push(SharedWork { earlier, later, shared: shorten(shared, length::SUBJECT) });
        }
    };

    let mut last_writer: FxHashMap<&str, usize> = FxHashMap::default();
    for mention in cx.paths().iter().filter(|mention| !mention.is_a_folder()) {
        let Some(task) = mention.task else { continue };
        if let Some(&earlier) = last_writer.get(mention.path.as_str()) {
            add(earlier, task, mention.name());
        }
        let is_in_title = cx.plan.tasks[task].title.span().contains(mention.path.span());
        let writes_it = match mention.action {
            Some(action) => !matches!(action, FileAction::Read | FileAction::Run),
            None => mention.is_listed || is_in_title,
        };
        if writes_it {
            last_writer.insert(mention.path.as_str(), task);
        }
    }

    let mut maker: FxHashMap<&str, usize> = FxHashMap::default();
    for definition in cx.definitions().iter().filter(|definition| definition.is_new) {
        let first = maker.entry(definition.name.as_str()).or_insert(definition.task);
        *first = definition.task.min(*first);
    }
    for passage in cx.plan.passages.iter().filter(|passage| passage.role.is_live() && !maker.is_empty()) {
        let Some(task) = passage.task else { continue };
        for name in identifiers_in(passage.text.as_str()) {
            if let Some(&earlier) = maker.get(name) {
                add(earlier, task, name);
            }
        }
    }
    found
}
