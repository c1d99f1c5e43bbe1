//! Spec Kit's `tasks.md`: lines with ids such as `T001`.

use rustc_hash::FxHashSet;

use super::{Profile, Shape};
use crate::plan::Expectations;
use crate::plan::formats::ids;
use crate::plan::formats::markdown::find::{Finder, Found, Tasks};
use crate::source::Text;

pub(super) static PROFILE: Profile = Profile {
    title: "Spec Kit",
    expects: Expectations { verification: true, ..Expectations::beside("spec.md and plan.md") },
    shape: Shape::Markdown(|finder| Tasks::marked(lines(finder))),
};

fn lines<'a>(finder: &Finder<'_, 'a>) -> Vec<Found<'a>> {
    let with_t_id = |index: usize, text: Text<'a>| {
        // Labels sometimes come first: `[P] T004 …`
        let after_labels = text.as_str().trim_start_matches("[P] ");
        ids::split_id(text.part(after_labels))
            .filter(|line| ids::is_spec_kit_id(&line.id))
            .map(|line| Found::with_id(index, line))
    };
    let mut boxes: Vec<_> = finder.boxes().filter_map(|(index, block)| with_t_id(index, block.text)).collect();
    // A closing checklist cites tasks by their ids, and defines none.
    let mut seen = FxHashSet::default();
    boxes.retain(|task| {
        let first_id = task.id.and_then(|id| id.as_str().split('-').next());
        seen.insert(first_id)
            || !finder.settings[task.block]
                .named_by
                .and_then(|at| finder.sections.caption(at))
                .is_some_and(|caption| caption.name.matches(&["checklist*"]))
    });
    let headings = || finder.headings().filter_map(|(index, block)| with_t_id(index, block.text)).collect::<Vec<_>>();
    let rows = || {
        finder
            .table_rows()
            .into_iter()
            .filter(|row| row.id.is_some_and(|id| ids::is_spec_kit_id(&id)))
            .collect::<Vec<_>>()
    };
    let bullets = || {
        let items = finder.blocks().filter(|&(index, block)| block.is_item() && finder.settings[index].is_work);
        items.filter_map(|(index, block)| with_t_id(index, block.text)).collect()
    };
    let others: [&dyn Fn() -> Vec<Found<'a>>; 3] = [&headings, &rows, &bullets];
    if boxes.is_empty() {
        others.iter().map(|way| way()).find(|found| !found.is_empty()).unwrap_or_default()
    } else {
        boxes
    }
}
