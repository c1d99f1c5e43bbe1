//! What each line of rendered text is, as far as it shows that by itself and by the line before.

use crate::plan::formats::notations::{indent_of, without_margin};
use crate::source::Text;
use crate::syntax::markdown::split_checkbox;

const BULLETS: [char; 10] = ['•', '◦', '▪', '▫', '‣', '●', '○', '■', '·', '–'];
const TYPED_BULLETS: [char; 3] = ['-', '*', '+'];
const RULES: &str = "─━═╌┄-_=|:+┌┬┐├┼┤└┴┘╭╮╰╯ ";
const CODE_INDENT: usize = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Plain,
    /// It goes on with the line before, which was too long for the window.
    Wrapped,
    Heading(u8),
    Bullet,
    Numbered,
    Row,
    Code,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Line<'a> {
    /// Without its indentation and its bullet. A number and a checkbox stay.
    pub text: Text<'a>,
    pub kind: Kind,
    pub indent: usize,
    pub is_after_a_blank: bool,
}

impl<'a> Line<'a> {
    pub fn after_number(&self) -> &'a str {
        after_number(self.text.as_str()).unwrap_or(self.text.as_str())
    }

    pub fn cells(&self) -> impl Iterator<Item = Text<'a>> + '_ {
        let row = self.text.as_str();
        let separator = row.chars().next().filter(|c| ['|', '│'].contains(c)).unwrap_or('\t');
        let inside = row.strip_prefix(separator).map_or(row, |rest| rest.strip_suffix(separator).unwrap_or(rest));
        inside.split(separator).map(|cell| self.text.part(cell.trim()))
    }

    fn width(&self) -> usize {
        self.indent + self.text.chars().count()
    }
}

/// What follows `12. ` or `3) `.
fn after_number(text: &str) -> Option<&str> {
    const MOST_DIGITS: usize = 3;
    let after_digits = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let has_digits = (1..=MOST_DIGITS).contains(&(text.len() - after_digits.len()));
    after_digits.strip_prefix(['.', ')'])?.strip_prefix([' ', '\t']).filter(|_| has_digits)
}

/// The lines that hold words. Rules and the borders of tables are left out.
pub(super) fn read(prose: Text<'_>, margin: usize) -> Vec<Line<'_>> {
    let mut lines: Vec<Line<'_>> = Vec::new();
    let (mut is_after_a_blank, mut is_in_a_list) = (true, false);
    for written in prose.as_str().lines().map(|line| without_margin(line, margin)) {
        let words = written.trim();
        if words.chars().all(|c| RULES.contains(c)) {
            let is_inside_a_table = words.starts_with(['├', '|', '+']);
            is_after_a_blank |= !is_inside_a_table;
            continue;
        }
        let tabs = written.len() - written.trim_start_matches('\t').len();
        let indent = indent_of(written) + tabs * 2;
        let mut line = Line { text: prose.part(words), kind: Kind::Plain, indent, is_after_a_blank };
        let is_in_code = lines.last().is_some_and(|before| before.kind == Kind::Code);
        classify(&mut line, is_in_a_list && !is_in_code);
        is_in_a_list = matches!(line.kind, Kind::Bullet | Kind::Numbered) || (is_in_a_list && indent > 0);
        lines.push(line);
        is_after_a_blank = false;
    }
    unmake_lone_rows(&mut lines);
    join_wrapped(&mut lines);
    lines
}

fn classify(line: &mut Line<'_>, is_in_a_list: bool) {
    let words = line.text.as_str();
    let after_bullet = |bullets: &[char]| words.strip_prefix(bullets).filter(|rest| rest.starts_with([' ', '\t']));
    let is_a_drawn_box = !words.starts_with('[') && split_checkbox(line.text).is_some();
    let is_indented_as_code = line.indent >= CODE_INDENT && !is_in_a_list;
    if let Some(rest) = after_bullet(&BULLETS).or(after_bullet(&TYPED_BULLETS).filter(|_| !is_indented_as_code)) {
        (line.kind, line.text) = (Kind::Bullet, line.text.part(rest.trim_start()));
    } else if is_a_drawn_box {
        line.kind = Kind::Bullet;
    } else if is_indented_as_code {
        line.kind = Kind::Code;
    } else if split_checkbox(line.text).is_some() {
        line.kind = Kind::Bullet;
    } else if after_number(words).is_some() {
        line.kind = Kind::Numbered;
    } else if words.starts_with(['|', '│']) || words.contains('\t') {
        line.kind = Kind::Row;
    } else if looks_like_code(words) && (line.indent == 0 || !is_in_a_list) {
        line.kind = Kind::Code;
    }
}

fn looks_like_code(line: &str) -> bool {
    const STARTS: &[&str] =
        &["import ", "export ", "const ", "def ", "fn ", "pub ", "return ", "//", "# ", "$ ", "}", "</", "@", "├", "└"];
    let ends_like_code = line.ends_with(['{', '[']) || (line.ends_with(';') && line.contains(['(', '=']));
    ends_like_code || STARTS.iter().any(|start| line.starts_with(start))
}

/// A table has at least two rows.
fn unmake_lone_rows(lines: &mut [Line<'_>]) {
    for run in lines.chunk_by_mut(|one, next| one.kind == next.kind && !next.is_after_a_blank) {
        if let [only] = run
            && only.kind == Kind::Row
        {
            only.kind = Kind::Plain;
        }
    }
}

/// A line is wrapped if its first word would not have fitted on the line before, or if it plainly goes on.
fn join_wrapped(lines: &mut [Line<'_>]) {
    const NARROWEST_WINDOW: usize = 40;
    const WIDEST_WINDOW: usize = 220;
    /// Bullets were taken off, and wide characters take two columns.
    const SLACK: usize = 3;
    let is_prose = |line: &&Line<'_>| !matches!(line.kind, Kind::Row | Kind::Code);
    let window = lines.iter().filter(is_prose).map(Line::width).max().unwrap_or(0);
    let nearly_full = lines.iter().filter(is_prose).filter(|line| line.width() * 10 >= window * 9).count();
    let is_hard_wrapped =
        (NARROWEST_WINDOW..=WIDEST_WINDOW).contains(&window) && nearly_full * 10 >= lines.len().max(20);
    for index in 1..lines.len() {
        let (before, line) = (lines[index - 1], lines[index]);
        if line.kind != Kind::Plain || line.is_after_a_blank || !is_prose(&&before) {
            continue;
        }
        let first_word = line.text.split(' ').next().unwrap_or_default().chars().count();
        let did_not_fit = is_hard_wrapped && before.width() + 1 + first_word + SLACK > window;
        let follows_an_item = matches!(before.kind, Kind::Bullet | Kind::Numbered | Kind::Wrapped);
        let is_lower_case = line.text.starts_with(char::is_lowercase);
        let goes_on = (is_lower_case && before.width() >= NARROWEST_WINDOW)
            || (follows_an_item && (is_lower_case || line.indent > 0));
        if did_not_fit || goes_on {
            lines[index].kind = Kind::Wrapped;
        }
    }
}
