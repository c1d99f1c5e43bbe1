//! The numbers of tasks that a plan states.

use crate::rules::support::{Context, Hit, Phrases};
use crate::source::Text;
use crate::text::start_of;

pub(super) static WORDS: Phrases = Phrases::new(&[
    "total tasks", "total task count", "total number of tasks", "tasks total", "tasks in total", "total", "plan has",
    "tasks marked", "tasks are marked",
]);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Counted {
    Tasks,
    ParallelTasks,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Total<'a> {
    pub counted: Counted,
    pub number: Text<'a>,
}

pub(super) fn find<'a>(cx: &Context<'a>) -> Vec<Total<'a>> {
    let in_fields = cx.plan.stated_totals.iter().map(|&number| Total { counted: Counted::Tasks, number });
    let in_prose = cx.hits(&WORDS).iter().filter(|hit| hit.passage.task.is_none() && !hit.passage.is_code);
    in_fields.chain(in_prose.filter_map(|hit| total_at(cx, hit))).collect()
}

fn total_at<'a>(cx: &Context<'a>, hit: &Hit<'a>) -> Option<Total<'a>> {
    const MARKS: [char; 3] = ['*', ':', ' '];
    let (words, text) = (hit.text().to_ascii_lowercase(), hit.passage.text);
    if words.starts_with("tasks") {
        let before = hit.before().trim_end_matches(MARKS);
        let number = &before[before.trim_end_matches(|c: char| c.is_ascii_digit()).len()..];
        let is_marked = words.ends_with("marked");
        let counted = if is_marked { Counted::ParallelTasks } else { Counted::Tasks };
        let is_exact = !number.is_empty() && !before[..before.len() - number.len()].ends_with(['~', '-']);
        let starts_its_line = before[..before.len() - number.len()].trim_matches(MARKS).is_empty();
        let is_of_the_whole = if is_marked { start_of(hit.after(), 12).contains("[P]") } else { starts_its_line };
        return (is_exact && is_of_the_whole).then(|| Total { counted, number: text.part(number) });
    }
    // In a table, the number is in the next cell.
    let after = hit.after().trim_start_matches(MARKS);
    let stated = if after.is_empty() { cx.plan.passages.get(hit.index + 1)?.text } else { text.part(after) };
    let start = stated.as_str().trim_start_matches(MARKS);
    let rest = start.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = &start[..start.len() - rest.len()];
    let is_of_tasks = rest.trim_start_matches('*').starts_with(" tasks")
        || (words.contains("task") && !rest.starts_with(['-', '+', '/', '.']));
    let is_of_the_whole = hit.before().trim_matches(MARKS).is_empty() || words == "plan has";
    (!number.is_empty() && is_of_tasks && is_of_the_whole)
        .then(|| Total { counted: Counted::Tasks, number: stated.part(number) })
}
