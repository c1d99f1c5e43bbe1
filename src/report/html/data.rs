//! A JSON or YAML plan as a document: headings, task cards, lists and tables, with no value left out.

use maud::{Markup, PreEscaped, html};
use rustc_hash::FxHashMap;

use super::sheet::{Sheet, checkbox_tag};
use crate::plan::{Plan, Status, Task};
use crate::source::Text;
use crate::syntax::markdown::split_checkbox;
use crate::syntax::{Kind, Node, Tree};
use crate::text::{capitalise, code_spans, is_one_of};

/// A table with more columns than this is easier to read as cards.
const MOST_COLUMNS: usize = 5;

/// What is still to be written. A stack of these takes the place of recursion.
enum Step<'a> {
    Tags(&'static str),
    Markup(Markup),
    /// A value under a heading of its own, at this level.
    Section(Node<'a>, usize),
    /// A value, and the level of any heading in it. Zero means that it has labels in place of headings.
    Value(Node<'a>, usize),
}

pub(super) fn write<'a>(sheet: &mut Sheet<'_>, tree: &'a Tree<'a>, plan: &Plan<'a>) {
    let mut issues: FxHashMap<usize, Vec<usize>> = FxHashMap::default();
    for (index, (_, issue)) in sheet.issues.iter().enumerate() {
        issues.entry(tree.node_at(issue.span).index).or_default().push(index);
    }
    let tasks = plan.tasks.iter().enumerate().map(|(index, task)| (tree.node_at(task.extent).index, index)).collect();
    let mut writer = Writer { sheet, plan, issues, tasks };
    let mut pending = writer.top(tree.root());
    pending.reverse();
    while let Some(step) = pending.pop() {
        let steps = match step {
            Step::Tags(tags) => {
                writer.sheet.tags(tags);
                continue;
            }
            Step::Markup(markup) => {
                writer.sheet.push(markup);
                continue;
            }
            Step::Section(node, level) => writer.section(node, level),
            Step::Value(node, level) => writer.value(node, level),
        };
        pending.extend(steps.into_iter().rev());
    }
}

/// Whether the key of `member` is something that the plan talks about, such as a variable, and no label of its own.
fn has_a_name_for_a_key(member: Node<'_>) -> bool {
    const OF_NAMES: &[&str] = &[
        "env", "environment", "variables", "vars", "fields", "columns", "properties", "parameters", "params",
        "headers", "scripts", "packages", "dependencies", "config", "settings", "flags", "functions", "methods",
        "tables", "schema", "payload", "props", "constants",
    ];
    let key = member.key().unwrap_or_default();
    let is_a_constant = !key.contains(char::is_lowercase) && !has_children(member);
    let above = member.parent().and_then(Node::key).and_then(|above| above.rsplit(['_', ' ', '-']).next());
    is_a_constant || above.is_some_and(|above| is_one_of(above, OF_NAMES))
}

/// `6_implementation_phases` and `testStrategy` as words. Paths, ids, names and the like stay as they are.
fn caption(member: Node<'_>) -> String {
    let key = member.key().unwrap_or_default();
    if has_a_name_for_a_key(member) || !key.chars().all(|c| c.is_alphanumeric() || c == '_') {
        return key.to_owned();
    }
    let numbered = key
        .split_once('_')
        .filter(|(number, rest)| number.starts_with(|c: char| c.is_ascii_digit()) && !rest.is_empty());
    let mut words = String::new();
    let mut previous = ' ';
    for c in numbered.map_or(key, |(_, rest)| rest).chars() {
        if c.is_uppercase() && previous.is_lowercase() {
            words.push(' ');
        }
        match c {
            '_' => words.push(' '),
            _ if words.is_empty() => words.push(c),
            _ => words.extend(c.to_lowercase()),
        }
        previous = c;
    }
    numbered.map(|(number, _)| format!("{number}. ")).unwrap_or_default() + &capitalise(words.trim())
}

fn has_children(node: Node<'_>) -> bool {
    node.children().next().is_some()
}

fn is_flat(node: Node<'_>) -> bool {
    node.children().all(|child| !child.is_container()) && node.kind() != Kind::Object || !has_children(node)
}

struct Writer<'w, 's, 'a> {
    sheet: &'w mut Sheet<'s>,
    plan: &'w Plan<'a>,
    /// By node. They are taken out as they are written.
    issues: FxHashMap<usize, Vec<usize>>,
    tasks: FxHashMap<usize, usize>,
}

impl<'a> Writer<'_, '_, 'a> {
    fn callouts(&mut self, node: Node<'_>) -> Markup {
        html! { @for index in self.issues.remove(&node.index).unwrap_or_default() { (self.sheet.callout(index)) } }
    }

    fn holds_tasks(&self, node: Node<'_>) -> bool {
        node.children().any(|child| self.tasks.contains_key(&child.index))
    }

    /// The root's single values under "Overview", and then a section for each of its other members.
    fn top(&mut self, root: Node<'a>) -> Vec<Step<'a>> {
        if root.kind() != Kind::Object {
            self.sheet.heading(2, "Tasks");
            return vec![Step::Value(root, 3)];
        }
        let (sections, values): (Vec<_>, Vec<_>) = root.children().partition(|&member| has_children(member));
        self.sheet.heading(2, "Overview");
        let mut steps = vec![Step::Markup(self.callouts(root))];
        // With nothing to put under it, the heading covers the first section, which is usually the metadata.
        let borrowed = sections
            .first()
            .filter(|&&first| values.is_empty() && first.key().is_some_and(|key| key.to_lowercase().contains("meta")));
        steps.extend(self.fields(&values));
        for &section in &sections {
            let is_wrapper = section
                .children()
                .filter(|&child| child.key().is_some_and(|key| key.starts_with(|c: char| c.is_ascii_digit())))
                .count()
                >= 4
                && !self.holds_tasks(section);
            if is_wrapper {
                steps.push(Step::Markup(self.callouts(section)));
                steps.extend(section.children().map(|child| Step::Section(child, 2)));
            } else {
                steps.push(Step::Section(
                    section,
                    if borrowed.is_some_and(|first| first.index == section.index) { 3 } else { 2 },
                ));
            }
        }
        if values.is_empty() && borrowed.is_none() {
            let facts = &self.sheet.review.plan;
            steps.insert(
                0,
                Step::Markup(
                    html! { p { "A " (facts.format) " plan with " (crate::text::list(&facts.counts(), 3)) "." } },
                ),
            );
        }
        steps
    }

    fn section(&mut self, node: Node<'a>, level: usize) -> Vec<Step<'a>> {
        let name =
            ["name", "title", "phase_name", "label", "phase", "id"].iter().find_map(|key| node.member(key)?.text());
        let title = if node.key().is_some() { caption(node) } else { name.map_or("Item", Text::as_str).to_owned() };
        self.sheet.heading(level, &title);
        vec![Step::Value(node, if level < 4 { level + 1 } else { 0 })]
    }

    fn value(&mut self, node: Node<'a>, level: usize) -> Vec<Step<'a>> {
        const LENGTH_OF_A_PHRASE: usize = 24;
        if let Some(&task) = self.tasks.get(&node.index) {
            return self.task(node, task);
        }
        if !has_children(node) {
            let scalar = self.scalar(node);
            return vec![Step::Markup(html! { (scalar) (self.callouts(node)) })];
        }
        let mut steps = vec![Step::Markup(self.callouts(node))];
        let children: Vec<Node<'a>> = node.children().collect();
        if self.holds_tasks(node) {
            for &child in &children {
                steps.extend(if child.key().is_some() && !self.tasks.contains_key(&child.index) {
                    self.fields(&[child])
                } else {
                    vec![Step::Value(child, 0)]
                });
            }
        } else if node.kind() == Kind::Object {
            let is_section = |member: &Node<'_>| level > 0 && (!is_flat(*member) || self.holds_tasks(*member));
            // Labelled values come first, so that none seems to belong to the section before it.
            let (sections, values): (Vec<_>, Vec<_>) = children.into_iter().partition(is_section);
            steps.extend(self.fields(&values));
            steps.extend(sections.into_iter().map(|member| Step::Section(member, level)));
        } else if let Some(columns) = self.columns(&children) {
            steps.extend(table(&children, &columns, |row| self.callouts(row)));
        } else if level > 0
            && children
                .iter()
                .all(|child| child.children().any(|member| self.holds_tasks(member) || member.key() == Some("tasks")))
        {
            steps.extend(children.into_iter().map(|phase| Step::Section(phase, level)));
        } else {
            let are_ids = children
                .iter()
                .all(|child| child.text().is_some_and(|text| text.len() < LENGTH_OF_A_PHRASE && !text.contains(' ')));
            steps.push(Step::Tags(if are_ids {
                r#"<ul class="inline">"#
            } else if is_flat(node) {
                "<ul>"
            } else {
                r#"<ul class="records">"#
            }));
            steps.extend(
                children.into_iter().flat_map(|child| [Step::Tags("<li>"), Step::Value(child, 0), Step::Tags("</li>")]),
            );
            steps.push(Step::Tags("</ul>"));
        }
        steps
    }

    fn fields(&self, members: &[Node<'a>]) -> Vec<Step<'a>> {
        let field = |&member: &Node<'a>| {
            let open = if is_flat(member) && !self.holds_tasks(member) { "<div>" } else { r#"<div class="wide">"# };
            let label = Step::Markup(html! { dt { (caption(member)) } });
            [Step::Tags(open), label, Step::Tags("<dd>"), Step::Value(member, 0), Step::Tags("</dd></div>")]
        };
        if members.is_empty() {
            return Vec::new();
        }
        [Step::Tags("<dl>")].into_iter().chain(members.iter().flat_map(field)).chain([Step::Tags("</dl>")]).collect()
    }

    /// The keys of `rows`, if they are flat objects that share a few.
    fn columns(&self, rows: &[Node<'a>]) -> Option<Vec<&'a str>> {
        let mut columns: Vec<&str> = Vec::new();
        for row in rows {
            let mut seen = Vec::new();
            for cell in row.children() {
                let key = cell.key().filter(|key| {
                    is_flat(cell)
                        && *key != "tasks"
                        && !self.holds_tasks(cell)
                        && !seen.contains(key)
                        && seen.len() < MOST_COLUMNS
                })?;
                seen.push(key);
                if !columns.contains(&key) {
                    columns.push(key);
                }
            }
            if seen.is_empty() || columns.len() > MOST_COLUMNS {
                return None;
            }
        }
        (rows.len() > 1).then_some(columns)
    }

    fn task(&mut self, node: Node<'a>, index: usize) -> Vec<Step<'a>> {
        const LONG_TITLE: usize = 120;
        let task: &Task<'_> = &self.plan.tasks[index];
        let is_in_header = |member: &Node<'_>| {
            let is_title = member.string().is_some_and(|text| text.span() == task.title.span());
            member.text().is_some_and(|text| text.trimmed().span() == task.head) || is_title
        };
        let (header, members): (Vec<_>, Vec<_>) = node.children().partition(is_in_header);
        // A task that is one line may say more than its id and its title.
        let line =
            node.string().filter(|line| line.len() > task.title.len() + task.id.as_ref().map_or(0, String::len) + 8);
        let title = self.prose(line.unwrap_or(task.title));
        let head = html! {
            header {
                @if let Some(id) = &task.id { span.task-id { (self.sheet.traced(task.head, html! { (id) })) } }
                div.task-title.long[task.title.len() > LONG_TITLE] { (title) }
                @match task.status {
                    Status::Done => span.badge.good { "✓ Done" },
                    Status::InProgress => span.badge.fair { "In progress" },
                    Status::Dropped => span.badge.neutral { "Dropped" },
                    Status::Open | Status::Unstated => {},
                }
            }
            (self.callouts(node))
            @for member in header { (self.callouts(member)) }
        };
        // `index` is a number, so the tag needs no escaping.
        self.sheet.html.push_str(&format!(r#"<article class="task" id="task-{index}">"#));
        [Step::Markup(head)].into_iter().chain(self.fields(&members)).chain([Step::Tags("</article>")]).collect()
    }

    fn scalar(&self, node: Node<'_>) -> Markup {
        let is_code = node.key().is_some_and(|key| is_one_of(key, &["code", "command", "file", "path"]));
        match node.text().filter(|text| !text.trim().is_empty()) {
            Some(text) if is_code && text.contains('\n') => self.sheet.code(text, ""),
            Some(text) if is_code => html! { code { (self.sheet.marked(text)) } },
            Some(text) => match split_checkbox(text) {
                Some((checkbox, rest)) if node.key().is_none() => {
                    html! { (PreEscaped(checkbox_tag(checkbox))) (self.prose(rest)) }
                }
                _ => self.prose(text),
            },
            None => html! { span.nothing { @if node.kind() == Kind::Null { "null" } @else { "none" } } },
        }
    }

    /// A string with its line breaks, its code spans and its fenced code.
    fn prose(&self, text: Text<'_>) -> Markup {
        html! {
            @for (index, part) in text.as_str().split("```").enumerate() {
                @if index % 2 == 1 {
                    (self.sheet.code(text.part(without_language(part).trim_matches('\n')), ""))
                } @else {
                    span.text { @for (piece, is_code) in code_spans(part.trim_matches('\n')) {
                        @if is_code {
                            code { (self.sheet.marked(text.part(piece))) }
                        } @else {
                            (self.sheet.marked(text.part(piece)))
                        }
                    } }
                }
            }
        }
    }
}

fn table<'a>(rows: &[Node<'a>], columns: &[&str], mut callouts: impl FnMut(Node<'a>) -> Markup) -> Vec<Step<'a>> {
    let caption_of = |column: &str| rows.iter().find_map(|row| row.member(column)).map(caption).unwrap_or_default();
    let header = html! { thead { tr { @for column in columns { th scope="col" { (caption_of(column)) } } } } };
    let mut steps =
        vec![Step::Tags(r#"<div class="scroll" tabindex="0"><table>"#), Step::Markup(header), Step::Tags("<tbody>")];
    for &row in rows {
        steps.push(Step::Tags("<tr>"));
        for column in columns {
            steps.extend([Step::Tags("<td>"), Step::Markup(callouts(row))]);
            steps.extend(row.member(column).map(|cell| Step::Value(cell, 0)));
            steps.push(Step::Tags("</td>"));
        }
        steps.push(Step::Tags("</tr>"));
    }
    steps.push(Step::Tags("</tbody></table></div>"));
    steps
}

/// What is inside a code fence, without a first line that names the language.
fn without_language(fenced: &str) -> &str {
    const LONGEST_LANGUAGE: usize = 11;
    match fenced.split_once('\n') {
        Some((language, code)) if language.len() <= LONGEST_LANGUAGE && !language.contains(' ') => code,
        _ => fenced,
    }
}
