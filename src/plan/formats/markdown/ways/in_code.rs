//! Tasks inside a code block, where the PRP template asks for them.

use rustc_hash::FxHashSet;

use crate::plan::formats::ids::{self, Numbered, TASK_WORDS};
use crate::plan::formats::markdown::find::{Finder, Found};
use crate::source::Text;
use crate::syntax::markdown::{Block, BlockKind, Outline};

fn task_line(line: Text<'_>) -> Option<Numbered<'_>> {
    let is_a_diagram = line.contains(['→', '│', '├']) && line.matches("Task").count() > 1;
    let words = line.as_str().trim_start_matches([' ', '#', '-']);
    let numbered =
        ids::split_worded_id(line.part(words), TASK_WORDS).filter(|_| words.starts_with(char::is_alphabetic));
    numbered.filter(|numbered| numbered.is_set_apart && !is_a_diagram)
}

/// Makes a block of each `Task N:` in a code block that has several, so that each can stand for its task.
pub(crate) fn split_tasks_in_code(outline: &mut Outline<'_>) {
    let starts_in = |block: &Block<'_>| -> Vec<usize> {
        if !matches!(block.kind, BlockKind::Code) || !block.text.contains("ask") {
            return Vec::new();
        }
        let lines = block.text.as_str().lines().map(|line| block.text.part(line));
        let starts = lines.filter(|&line| task_line(line).is_some());
        starts.map(|line| line.span().start() - block.text.span().start()).collect()
    };
    if outline.blocks.iter().all(|block| starts_in(block).iter().all(|&start| start == 0)) {
        return;
    }
    let mut blocks: Vec<Block<'_>> = Vec::new();
    let mut new_index = Vec::with_capacity(outline.blocks.len());
    for mut block in std::mem::take(&mut outline.blocks) {
        new_index.push(blocks.len());
        block.parent = block.parent.map(|parent| new_index[parent]);
        if let BlockKind::Row { header, .. } = &mut block.kind {
            *header = new_index[*header];
        }
        let mut start = 0;
        for end in starts_in(&block).into_iter().filter(|&end| end > 0) {
            blocks.push(Block { text: block.text.slice(start..end), ..block.clone() });
            start = end;
        }
        blocks.push(Block { text: block.text.slice(start..block.text.len()), ..block });
    }
    outline.blocks = blocks;
}

pub(super) fn tasks<'a>(finder: &Finder<'_, 'a>) -> Vec<Found<'a>> {
    let mut found = Vec::new();
    for (index, block) in finder.blocks() {
        if !matches!(block.kind, BlockKind::Code) || !finder.settings[index].is_work {
            continue;
        }
        let mut lines = block.text.as_str().lines().map(|line| block.text.part(line).trimmed());
        let Some(line) = lines.next().and_then(task_line) else { continue };
        // The order may stand on the line below: `Task 1:`, and then `MODIFY src/routes.py`.
        let title = Some(line.rest).filter(|rest| !rest.is_empty()).or_else(|| lines.find(|line| !line.is_empty()));
        found.push(Found { title: title.unwrap_or(line.rest), ..Found::with_id(index, line) });
    }
    // Pseudocode further down names some of the tasks again.
    let mut seen = FxHashSet::default();
    found.retain(|task| seen.insert(task.id.map(Text::as_str)));
    found
}
