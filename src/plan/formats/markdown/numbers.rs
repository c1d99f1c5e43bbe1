//! Lists what a Markdown plan numbers, so that rules can check the numbers and what points to them.

use super::sections::Sections;
use super::tasks::Owners;
use crate::plan::Numbered;
use crate::plan::formats::ids;
use crate::syntax::markdown::BlockKind;

const SERIES: &[&str] = &["task", "step", "phase", "wave", "property"];

pub(super) fn find<'a>(sections: &Sections<'a>, owners: &Owners) -> Vec<Numbered<'a>> {
    let mut all = Vec::new();
    for (index, block) in sections.blocks.iter().enumerate() {
        if matches!(block.kind, BlockKind::Code | BlockKind::Row { .. }) {
            continue;
        }
        let is_a_heading = block.heading_level().is_some();
        let mut add = |series, number, title| {
            all.push(Numbered {
                series,
                number,
                title,
                parent: block.parent,
                is_a_heading,
                is_a_task: owners.task[index].is_some(),
            });
        };
        if let Some(number) = block.list_number() {
            add("", number, block.text);
        }
        let start = ids::without_ornament(block.text.as_str());
        if start.starts_with(|c: char| c.is_ascii_digit()) && (is_a_heading || block.checkbox().is_some()) {
            if let Some(line) = ids::split_id(block.text) {
                add("", line.id, line.rest);
            }
        } else if start.starts_with(['T', 'S', 'P', 'W'])
            && let Some(line) =
                ids::split_worded_id(block.text, SERIES).filter(|line| is_a_heading || line.is_set_apart)
        {
            add(start.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default(), line.id, line.rest);
        }
    }
    all
}
