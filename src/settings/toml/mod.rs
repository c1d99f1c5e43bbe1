//! Reads as much of TOML 1.1 as settings can use. The `toml` crate would be a fifteenth of the embed.
//!
//! No setting takes a float or a date, so those are only [`Data::Other`]. A table may be opened twice, which TOML
//! forbids and which can mean just one thing.

#[cfg(test)]
mod tests;

use std::ops::Range;

/// Settings nest four deep, so the few frames that this allows are safe on any stack.
const MOST_LEVELS: usize = 12;
/// Far more than there are rules. Keys are looked up one by one.
const MOST_KEYS: usize = 300;

#[derive(Debug)]
pub(super) struct Value {
    pub span: Range<usize>,
    pub data: Data,
}

#[derive(Debug)]
pub(super) enum Data {
    Text(String),
    Number(i64),
    Flag(bool),
    List(Vec<Value>),
    Table(Table),
    Other,
}

pub(super) type Table = Vec<(Key, Value)>;

#[derive(Debug)]
pub(super) struct Key {
    pub name: String,
    pub offset: usize,
}

/// An offset, and what is wrong there.
pub(super) type Mistake = (usize, &'static str);

/// Lines of `text` end in a line feed alone.
pub(super) fn parse(text: &str) -> Result<Table, Mistake> {
    let (mut reader, mut root) = (Reader { text, at: 0 }, Table::new());
    let mut table = &mut root;
    while reader.has_more() {
        if reader.rest().starts_with('[') {
            table = reader.header(&mut root)?;
        } else {
            reader.pair(table, 0)?;
        }
        reader.skip_spaces();
        if !reader.rest().is_empty() && !reader.rest().starts_with(['\n', '#']) {
            return Err((reader.at, "expected the end of the line; text with a space in it needs quotes"));
        }
    }
    Ok(root)
}

/// The value of `key`, which is `new` if there was none.
fn entry(table: &mut Table, key: Key, new: Value) -> Result<&mut Value, Mistake> {
    let index = table.iter().position(|(known, _)| known.name == key.name).unwrap_or(table.len());
    if index == MOST_KEYS {
        return Err((key.offset, "this table has more than the limit of 300 keys"));
    }
    if index == table.len() {
        table.push((key, new));
    }
    Ok(&mut table[index].1)
}

/// The table that `value` is, or the latest of its list.
fn as_open_table(value: &mut Value, offset: usize) -> Result<&mut Table, Mistake> {
    match &mut value.data {
        Data::Table(table) => Ok(table),
        Data::List(list) => as_open_table(list.last_mut().ok_or((offset, SET_TWICE))?, offset),
        _ => Err((offset, SET_TWICE)),
    }
}

const SET_TWICE: &str = "this key has a value already";

struct Reader<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Reader<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn take(&mut self, sign: &str) -> bool {
        let is_next = self.rest().starts_with(sign);
        self.at += if is_next { sign.len() } else { 0 };
        is_next
    }

    fn take_while(&mut self, keep: fn(u8) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.bytes().take_while(|&byte| keep(byte)).count();
        self.at += length;
        &rest[..length]
    }

    fn expect(&mut self, sign: &str, mistake: &'static str) -> Result<(), Mistake> {
        self.take(sign).then_some(()).ok_or((self.at, mistake))
    }

    fn skip_spaces(&mut self) {
        self.take_while(|byte| matches!(byte, b' ' | b'\t'));
    }

    /// Skips blank lines and comments too.
    fn has_more(&mut self) -> bool {
        self.take_while(|byte| byte.is_ascii_whitespace());
        while self.take("#") {
            self.take_while(|byte| byte != b'\n');
            self.take_while(|byte| byte.is_ascii_whitespace());
        }
        self.at < self.text.len()
    }

    /// `[a.b]` or `[[a.b]]`, and the table that it opens.
    fn header<'t>(&mut self, root: &'t mut Table) -> Result<&'t mut Table, Mistake> {
        let (start, is_in_a_list) = (self.at, self.take("[["));
        self.at += usize::from(!is_in_a_list);
        let (parent, key, _) = self.path(root, 0)?;
        self.expect(if is_in_a_list { "]]" } else { "]" }, "expected the closing bracket of this heading")?;
        let value = |data| Value { span: start..self.at, data };
        let empty = if is_in_a_list { Data::List(Vec::new()) } else { Data::Table(Table::new()) };
        let opened = entry(parent, key, value(empty))?;
        match &mut opened.data {
            Data::List(list) if is_in_a_list => list.push(value(Data::Table(Table::new()))),
            Data::Table(_) if !is_in_a_list => {}
            _ => return Err((start, SET_TWICE)),
        }
        as_open_table(opened, start)
    }

    /// `a.b.c`: the table `a.b`, the key `c`, and how deep its value lies.
    fn path<'t>(&mut self, mut table: &'t mut Table, mut level: usize) -> Result<(&'t mut Table, Key, usize), Mistake> {
        loop {
            level = self.deeper(level)?;
            self.skip_spaces();
            let offset = self.at;
            let name = match self.take_while(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-')) {
                "" => self.string()?.ok_or((offset, "expected the name of a setting"))?,
                bare => bare.to_owned(),
            };
            let (key, span) = (Key { name, offset }, offset..self.at);
            self.skip_spaces();
            if !self.take(".") {
                return Ok((table, key, level));
            }
            table = as_open_table(entry(table, key, Value { span, data: Data::Table(Table::new()) })?, offset)?;
        }
    }

    fn deeper(&self, level: usize) -> Result<usize, Mistake> {
        (level < MOST_LEVELS).then_some(level + 1).ok_or((self.at, "this nests deeper than any setting does"))
    }

    fn pair(&mut self, table: &mut Table, level: usize) -> Result<(), Mistake> {
        let (table, key, level) = self.path(table, level)?;
        self.expect("=", "expected = after the name of a setting")?;
        self.skip_spaces();
        let (offset, known) = (key.offset, table.len());
        entry(table, key, self.value(level)?)?;
        (table.len() > known).then_some(()).ok_or((offset, SET_TWICE))
    }

    fn value(&mut self, level: usize) -> Result<Value, Mistake> {
        let start = self.at;
        let data = if self.take("[") {
            let (mut list, level) = (Vec::new(), self.deeper(level)?);
            self.items("]", &mut |reader| reader.value(level).map(|item| list.push(item)))?;
            Data::List(list)
        } else if self.take("{") {
            let mut table = Table::new();
            self.items("}", &mut |reader| reader.pair(&mut table, level))?;
            Data::Table(table)
        } else if let Some(text) = self.string()? {
            Data::Text(text)
        } else {
            match self.take_while(|byte| !byte.is_ascii_whitespace() && !b",]}#".contains(&byte)) {
                "" => return Err((start, "expected a value")),
                word @ ("true" | "false") => Data::Flag(word == "true"),
                word => number(word).map_or(Data::Other, Data::Number),
            }
        };
        Ok(Value { span: start..self.at, data })
    }

    /// Reads up to `closer`, with a comma after each `item` but perhaps the last.
    fn items(&mut self, closer: &str, item: &mut dyn FnMut(&mut Self) -> Result<(), Mistake>) -> Result<(), Mistake> {
        let (opener, mut expects_item) = (self.at - 1, true);
        while self.has_more() {
            if self.take(closer) {
                return Ok(());
            }
            if expects_item { item(self) } else { self.expect(",", "expected a comma or a closing bracket") }?;
            expects_item = !expects_item;
        }
        Err((opener, "this bracket is never closed"))
    }

    /// Any of the four kinds of string, if one comes next.
    fn string(&mut self) -> Result<Option<String>, Mistake> {
        let start = self.at;
        let Some(quotes) = ["\"\"\"", "'''", "\"", "'"].into_iter().find(|quotes| self.take(quotes)) else {
            return Ok(None);
        };
        let (mut text, is_long, sign) = (String::new(), quotes.len() > 1, &quotes[..1]);
        if is_long {
            self.take("\n");
        }
        while !self.take(quotes) {
            let c = self.rest().chars().next().filter(|&c| is_long || c != '\n');
            let c = c.ok_or((start, "these quotes are never closed"))?;
            self.at += c.len_utf8();
            if c != '\\' || sign == "'" {
                text.push(c);
            } else if !is_long || self.take_while(|byte| byte.is_ascii_whitespace()).is_empty() {
                let advice = "this backslash starts no escape; double it, or use single quotes";
                text.push(self.escape().ok_or((self.at, advice))?);
            }
        }
        // A long string may end in quotes of its own.
        while is_long && self.take(sign) {
            text.push_str(sign);
        }
        Ok(Some(text))
    }

    fn escape(&mut self) -> Option<char> {
        let letter = self.rest().bytes().next().filter(u8::is_ascii)?;
        self.at += 1;
        if let Some(index) = b"btnfre\"\\".iter().position(|&known| known == letter) {
            return Some(b"\x08\t\n\x0c\r\x1b\"\\"[index].into());
        }
        let digits = self.rest().get(..2 << b"xuU".iter().position(|&known| known == letter)?)?;
        self.at += digits.len();
        char::from_u32(digits.chars().try_fold(0, |code, digit| Some(code << 4 | digit.to_digit(16)?))?)
    }
}

fn number(word: &str) -> Option<i64> {
    let (digits, radix) = match word.split_at_checked(2) {
        Some(("0x", digits)) => (digits, 16),
        Some(("0o", digits)) => (digits, 8),
        Some(("0b", digits)) => (digits, 2),
        _ => (word, 10),
    };
    i64::from_str_radix(&digits.replace('_', ""), radix).ok()
}
