//! Tasks that are the rows of a table.

use crate::plan::Role;
use crate::plan::formats::ids;
use crate::plan::formats::markdown::find::{Finder, Found};
use crate::plan::formats::markdown::sections::{Caption, Setting};
use crate::source::Text;
use crate::syntax::markdown::{Block, BlockKind};

/// What a table's columns hold, by position.
pub(crate) fn columns(block: &Block<'_>) -> Vec<Caption> {
    cells(block).iter().map(|cell| Caption::new(if cell.trim() == "#" { "id" } else { cell })).collect()
}

pub(crate) fn cells<'b, 'a>(block: &'b Block<'a>) -> &'b [Text<'a>] {
    match &block.kind {
        BlockKind::Row { cells, .. } => cells,
        _ => &[],
    }
}

/// The rows of tables that have a column of tasks.
pub(super) fn rows<'a>(finder: &Finder<'_, 'a>) -> Vec<Found<'a>> {
    let mut found = Vec::new();
    let mut layout = None;
    for (index, block) in finder.blocks() {
        let BlockKind::Row { cells, header } = &block.kind else { continue };
        if *header == index {
            layout = task_columns(block, finder.settings[index]);
        }
        let Some(TaskColumns { id, title }) = layout.filter(|_| *header != index) else { continue };
        // In an index of plans, a column called "Tasks" says how many each has.
        let has_words = |title: &&Text<'_>| title.contains(char::is_alphabetic) && !title.ends_with(" tasks");
        let Some(&title) = cells.get(title).filter(has_words) else { continue };
        let id_cell = id.and_then(|id| cells.get(id));
        // A drawn table wraps a long cell onto further lines.
        let is_wrapped = finder.is_rendered() && cells.first().is_some_and(|first| first.is_empty());
        if !is_wrapped {
            found.push(Found {
                block: index,
                id: id_cell.and_then(|&cell| ids::split_id(cell)).map(|line| line.id),
                title,
            });
        }
    }
    found
}

#[derive(Debug, Clone, Copy)]
struct TaskColumns {
    id: Option<usize>,
    title: usize,
}

/// Where a table with this header keeps its tasks, if it lists any.
fn task_columns(header: &Block<'_>, setting: Setting) -> Option<TaskColumns> {
    const TASK: &[&str] =
        &["=task", "=tasks", "=milestone", "=step", "=story", "=work item", "=task name", "=任务", "=タスク"];
    if matches!(setting.role, Role::Risk | Role::Future | Role::History | Role::Decision) {
        return None;
    }
    let columns = columns(header);
    let column = |names: &[&str]| columns.iter().position(|column| column.name.matches(names));
    let id = column(&["=id", "task id", "=no", "=number"]);
    let description = column(&["=title", "=description", "task description", "=name", "=summary", "=action", "=内容"]);
    match (id, column(TASK), description) {
        // With a description beside it, a column called "Task" holds the ids.
        (None, Some(task), Some(title)) => Some(TaskColumns { id: Some(task), title }),
        (id, Some(title), _) => Some(TaskColumns { id, title }),
        (Some(_), None, Some(title)) if setting.is_work => Some(TaskColumns { id, title }),
        _ => None,
    }
}
