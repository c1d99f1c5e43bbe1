//! Text as a terminal, a chat or a web page shows it: plain lines for headings, `•` for bullets, drawn tables.

mod headings;
mod lines;

use self::lines::{Kind, Line};
use super::without_margin;
use crate::source::Text;
use crate::syntax::Translation;

/// Whether `text` has none of the marks that rendering takes away. What is indented may be code, and proves nothing.
pub(super) fn lacks_markdown_marks(text: &str, margin: usize) -> bool {
    let mut lines = text.lines().map(|line| without_margin(line, margin)).filter(|line| !line.trim().is_empty());
    let is_marked = |line: &str| {
        let is_bold = line.trim_start_matches(['-', ' ']).starts_with("**") && line.matches("**").count() >= 2;
        let is_underlined = line.len() >= 3 && line.trim_end().bytes().all(|byte| byte == b'=');
        let is_a_heading = line.starts_with("##") && line.trim_start_matches('#').starts_with(' ');
        !line.starts_with("    ") && (is_a_heading || is_bold || is_underlined)
    };
    // Further down, one `#` may start a comment in code that has lost its fence.
    let opens_with_a_title = lines.clone().take(3).any(|line| line.starts_with("# "));
    !opens_with_a_title && !lines.any(is_marked)
}

pub(super) fn translate(prose: Text<'_>, margin: usize) -> Translation<'static> {
    let mut lines = lines::read(prose, margin);
    headings::find(&mut lines);
    let mut writer = Writer::default();
    for (index, line) in lines.iter().enumerate() {
        writer.write(line, index.checked_sub(1).map(|before| &lines[before]));
    }
    writer.out
}

#[derive(Debug, Default)]
struct Writer {
    out: Translation<'static>,
    /// For each open list item, its indentation in the source, and the column that its text is written at.
    items: Vec<(usize, usize)>,
    /// The indentation in the source of the first line of the latest code.
    code_indent: usize,
}

impl Writer {
    fn write(&mut self, line: &Line<'_>, before: Option<&Line<'_>>) {
        let follows = |kind: Kind| before.is_some_and(|before| before.kind == kind);
        match line.kind {
            Kind::Wrapped => {
                self.out.insert("\n");
                self.out.copy(line.text);
            }
            Kind::Heading(level) => {
                self.items.clear();
                self.start_block("\n\n", 0);
                self.out.insert(&"###### "[6 - usize::from(level)..]);
                self.out.copy(line.text);
            }
            Kind::Bullet | Kind::Numbered => self.item(line),
            Kind::Row => self.row(line, !follows(Kind::Row) || line.is_after_a_blank),
            Kind::Code => {
                if !follows(Kind::Code) {
                    self.items.clear();
                    self.code_indent = line.indent;
                    // Without a rule between them, code after a list would be read as part of its last item.
                    let ends_a_list = before.is_some_and(|before| !matches!(before.kind, Kind::Heading(_)));
                    self.out.insert(if ends_a_list { "\n\n[_]: _\n" } else { "\n" });
                }
                self.start_block("\n", 4 + line.indent.saturating_sub(self.code_indent));
                self.out.copy(line.text);
            }
            Kind::Plain => {
                let column = self.close_items_from(line.indent);
                self.start_block("\n\n", column);
                self.out.copy(line.text);
            }
        }
    }

    /// Closes the items that are indented as far as `indent`, and gives the column of the one that stays open.
    fn close_items_from(&mut self, indent: usize) -> usize {
        while self.items.pop_if(|(open, _)| *open >= indent).is_some() {}
        self.items.last().map_or(0, |&(_, column)| column)
    }

    fn start_block(&mut self, breaks: &str, column: usize) {
        const MOST_COLUMNS: usize = 200;
        self.out.insert(breaks);
        self.out.insert(&" ".repeat(column.min(MOST_COLUMNS)));
    }

    fn item(&mut self, line: &Line<'_>) {
        let column = self.close_items_from(line.indent);
        // Only after a blank line may a list start with another number than 1.
        self.start_block(if line.kind == Kind::Numbered { "\n\n" } else { "\n" }, column);
        let marker_width = match line.kind {
            Kind::Numbered => line.text.len() - line.after_number().len(),
            _ => {
                self.out.insert("- ");
                2
            }
        };
        self.out.copy(line.text);
        self.items.push((line.indent, column + marker_width));
    }

    fn row(&mut self, line: &Line<'_>, is_header: bool) {
        self.items.clear();
        self.out.insert(if is_header { "\n\n|" } else { "\n|" });
        for cell in line.cells() {
            self.out.copy(cell);
            self.out.insert("|");
        }
        if is_header {
            self.out.insert("\n|");
            self.out.insert(&"-|".repeat(line.cells().count()));
        }
    }
}
