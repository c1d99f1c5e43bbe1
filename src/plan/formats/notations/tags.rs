//! Tasks in tags, as GSD writes them. It is not XML: the tags hold Markdown, with raw `<` and `&`.
//!
//! A tag outside the tasks becomes a heading of level 2, a task one of level 3, and its fields headings of level 4.

use rustc_hash::FxHashSet;

use super::{indent_of, without_margin};
use crate::source::Text;
use crate::syntax::Translation;
use crate::text::start_of;

const TASK_TAGS: &[&str] = &["task", "feature"];
/// These stand inside `<verify>`, and add nothing to what it means.
const PARTS_OF_A_CHECK: &[&str] = &["automated", "manual"];

#[derive(Debug, Clone, Copy)]
struct Tag<'a> {
    whole: &'a str,
    name: &'a str,
    closes: bool,
}

impl<'a> Tag<'a> {
    fn at_start_of(text: &'a str) -> Option<Self> {
        const LONGEST: usize = 300;
        let inside = text.strip_prefix('<')?;
        let (closes, inside) = inside.strip_prefix('/').map_or((false, inside), |rest| (true, rest));
        let inside = start_of(inside, LONGEST);
        let after_name = inside.trim_start_matches(|c: char| c.is_ascii_lowercase() || c == '_' || c == '-');
        let name = &inside[..inside.len() - after_name.len()];
        let end = after_name.find(['>', '\n']).filter(|&end| after_name[end..].starts_with('>'))?;
        let length = 1 + usize::from(closes) + name.len() + end + 1;
        (!name.is_empty() && after_name.starts_with([' ', '>'])).then(|| Self { whole: &text[..length], name, closes })
    }
}

fn tags_in(text: &str) -> impl Iterator<Item = (usize, Tag<'_>)> {
    memchr::memchr_iter(b'<', text.as_bytes()).filter_map(|at| Some((at, Tag::at_start_of(&text[at..])?)))
}

fn starts_its_line(text: &str, at: usize) -> bool {
    let before = text[..at].trim_end_matches([' ', '\t']);
    before.is_empty() || before.ends_with(['\n', '>'])
}

pub(super) fn are_used_in(text: &str) -> bool {
    let has = |closes: bool| {
        tags_in(text).any(|(at, tag)| {
            TASK_TAGS.contains(&tag.name) && tag.closes == closes && (closes || starts_its_line(text, at))
        })
    };
    has(false) && has(true)
}

pub(super) fn translate(prose: Text<'_>) -> Translation<'static> {
    let text = prose.as_str();
    let closed: FxHashSet<&str> = tags_in(text).filter(|(_, tag)| tag.closes).map(|(_, tag)| tag.name).collect();
    let mut writer = Writer { prose, written_to: 0, out: Translation::default() };
    let (mut task, mut field): (Option<&str>, Option<&str>) = (None, None);
    let mut open_sections = FxHashSet::default();
    for (at, tag) in tags_in(text) {
        if at < writer.written_to {
            continue;
        }
        let opens = !tag.closes && closed.contains(tag.name) && starts_its_line(text, at);
        let is_a_task = TASK_TAGS.contains(&tag.name);
        if opens && is_a_task && field.is_none() {
            writer.pass(at, tag, true);
            writer.task_heading(tag);
            task = Some(tag.name);
        } else if tag.closes && Some(tag.name) == task {
            writer.pass(at, tag, true);
            (task, field) = (None, None);
        } else if tag.closes && Some(tag.name) == field {
            writer.pass(at, tag, true);
            field = None;
        } else if field.is_some() && PARTS_OF_A_CHECK.contains(&tag.name) {
            writer.pass(at, tag, true);
        } else if opens && task.is_some() && field.is_none() {
            writer.pass(at, tag, true);
            writer.heading("#### ", tag.name);
            field = Some(tag.name);
        } else if opens && task.is_none() {
            writer.pass(at, tag, !open_sections.is_empty());
            writer.heading("## ", tag.name);
            open_sections.insert(tag.name);
        } else if tag.closes && task.is_none() && open_sections.remove(tag.name) {
            writer.pass(at, tag, true);
        }
    }
    writer.content(text.len(), false);
    writer.out
}

struct Writer<'a> {
    prose: Text<'a>,
    written_to: usize,
    out: Translation<'static>,
}

impl Writer<'_> {
    /// Writes what comes before the tag at `at`, and leaves the tag out.
    fn pass(&mut self, at: usize, tag: Tag<'_>, is_inside_a_tag: bool) {
        self.content(at, is_inside_a_tag);
        self.written_to = at + tag.whole.len();
    }

    fn heading(&mut self, marks: &str, words: &str) {
        self.out.insert(marks);
        self.out.copy(self.prose.part(words));
        self.out.insert("\n\n");
    }

    /// A task goes by its `<name>`. A checkpoint has none, and goes by its type.
    fn task_heading(&mut self, task: Tag<'_>) {
        const LONGEST_NAME: usize = 1000;
        let text = self.prose.as_str();
        let rest = text[self.written_to..].trim_start();
        let naming = Tag::at_start_of(rest).filter(|tag| !tag.closes && matches!(tag.name, "name" | "title" | "n"));
        let name = naming.and_then(|tag| {
            let line = start_of(rest[tag.whole.len()..].trim_start(), LONGEST_NAME).lines().next()?;
            let name = tags_in(line).find(|(_, inner)| inner.closes).map_or(line, |(end, _)| &line[..end]);
            let after = text[name.as_ptr() as usize - text.as_ptr() as usize + name.len()..].trim_start();
            let closer = Tag::at_start_of(after).filter(|closer| closer.closes && closer.name == tag.name);
            Some((name, after.len() - closer.map_or(0, |closer| closer.whole.len())))
        });
        match name {
            Some((name, left)) => {
                self.heading("### ", name);
                self.written_to = text.len() - left;
            }
            None => self.heading("### ", task.whole.split('"').nth(1).unwrap_or(task.name)),
        }
    }

    /// Writes the Markdown up to `end` without its indentation. Its own headings go below those of the tags.
    fn content(&mut self, end: usize, is_inside_a_tag: bool) {
        let content = &self.prose.as_str()[self.written_to..end];
        let later_lines = content.lines().skip(1).filter(|line| !line.trim().is_empty());
        let margin = later_lines.map(indent_of).min().unwrap_or(0);
        for (number, line) in content.split_inclusive('\n').enumerate() {
            let mut line = if number == 0 { line.trim_start_matches(' ') } else { without_margin(line, margin) };
            let after_marks = line.trim_start().trim_start_matches('#');
            let level = line.trim_start().len() - after_marks.len();
            if level > 0 && after_marks.starts_with(' ') && (is_inside_a_tag || level > 2) {
                self.out.insert("#####");
                line = after_marks;
            }
            self.out.copy(self.prose.part(line));
        }
        self.out.insert("\n\n");
    }
}
