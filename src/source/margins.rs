//! Blanks what a terminal or an editor draws beside a text: a frame, or line numbers.
//!
//! Each such character becomes one space, so every word keeps its line and column.

use std::borrow::Cow;

const FRAME_SIDES: [char; 3] = ['│', '┃', '║'];
const FRAME_LINES: &str = "│┃║─━═╌╭╮╰╯┌┐└┘╔╗╚╝┏┓┗┛";
/// So many lines at the start show whether there is a margin.
const SAMPLE: usize = 40;
const FEWEST_LINES: usize = 3;

pub(super) fn blank(text: &str) -> Cow<'_, str> {
    let mut text = Cow::Borrowed(text);
    if has_a_frame(&text) {
        text = text.split_inclusive('\n').map(without_frame).collect::<String>().into();
    }
    if has_line_numbers(&text) {
        text = text.split_inclusive('\n').map(without_number).collect::<String>().into();
    }
    text
}

fn sample(text: &str) -> Vec<&str> {
    crate::text::start_of(text, SAMPLE * 200).lines().filter(|line| !line.trim().is_empty()).take(SAMPLE).collect()
}

/// A table's rows start with the same sign, but it has joints between its columns.
fn has_a_frame(text: &str) -> bool {
    let lines = sample(text);
    let framed = lines.iter().filter(|line| line.trim_start().starts_with(FRAME_SIDES)).count();
    let is_a_table = lines.iter().any(|line| line.trim_start().starts_with(['┌', '├']) && line.contains(['┬', '┼']));
    framed >= FEWEST_LINES && framed * 2 > lines.len() && !is_a_table
}

fn without_frame(line: &str) -> String {
    let is_frame = |c: char| c.is_whitespace() || FRAME_LINES.contains(c);
    let is_side = |c: char| c.is_whitespace() || FRAME_SIDES.contains(&c);
    let inside = line.trim_matches(is_side);
    let kept = if line.chars().all(is_frame) {
        &line[..0]
    } else if inside.contains(FRAME_SIDES) {
        // A row of a table keeps its own sides.
        let within = line.trim();
        let within = within.strip_prefix(FRAME_SIDES).unwrap_or(within);
        within.strip_suffix(FRAME_SIDES).unwrap_or(within)
    } else {
        inside
    };
    let start = kept.as_ptr() as usize - line.as_ptr() as usize;
    format!("{}{kept}{}", spaces_for(&line[..start]), spaces_for(&line[start + kept.len()..]))
}

fn spaces_for(text: &str) -> String {
    text.chars().map(|c| if c == '\n' || c == '\r' { c } else { ' ' }).collect()
}

/// Whether most lines start with numbers that run on. Those of a list have a dot or a bracket after them.
fn has_line_numbers(text: &str) -> bool {
    let lines = sample(text);
    let numbers: Vec<u32> = lines.iter().filter_map(|line| split_number(line)).map(|(number, _)| number).collect();
    let run_on = numbers.len() >= FEWEST_LINES && numbers.windows(2).all(|pair| pair[1] == pair[0] + 1);
    // A margin also numbers the blank lines and the headings, which a list that lacks its dots does not.
    let is_no_list_item = |rest: &str| rest.trim().is_empty() || rest.trim_start().starts_with(['#', '-', '{', '•']);
    let is_no_list = || lines.iter().filter_map(|line| split_number(line)).any(|(_, rest)| is_no_list_item(rest));
    run_on && numbers.len() * 3 >= lines.len() * 2 && is_no_list()
}

/// The number that starts `line`, and what follows its separator.
fn split_number(line: &str) -> Option<(u32, &str)> {
    const MOST_DIGITS: usize = 6;
    let start = line.trim_start_matches(' ');
    let after = start.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = Some(&start[..start.len() - after.len()]).filter(|digits| digits.len() <= MOST_DIGITS)?;
    let after_sign = after.trim_start_matches(' ').strip_prefix(['→', '\t', '|', '│']).or(after.strip_prefix(':'));
    let is_spaced = after.is_empty() || after.starts_with([' ', '\n', '\r']);
    Some((digits.parse().ok()?, after_sign.or(is_spaced.then_some(after))?))
}

fn without_number(line: &str) -> String {
    let rest = split_number(line).map_or(line, |(_, rest)| rest);
    spaces_for(&line[..line.len() - rest.len()]) + rest
}
