//! Reads the fields of one object in a model's reply. Each fault names its field.

use crate::syntax::{Kind, Node};
use crate::text::{length, quote, shorten};

const MOST_LINES: usize = 30;
const LONGEST_TEXT: usize = 600;

/// The error is a sentence without its full stop, such as `cases[2].steps: it is missing`.
pub(super) type Field<T> = Result<T, String>;

#[derive(Debug, Clone)]
pub(super) struct Fields<'t> {
    node: Node<'t>,
    path: String,
}

impl<'t> Fields<'t> {
    pub fn of(node: Node<'t>, path: String) -> Self {
        Self { node, path }
    }

    pub fn fault(&self, key: &str, fault: &str) -> String {
        format!("{}{key}: {fault}", self.path)
    }

    fn get(&self, key: &str) -> Option<Node<'t>> {
        self.node.member(key).filter(|node| node.kind() != Kind::Null)
    }

    pub fn object(&self, key: &str) -> Option<Self> {
        self.get(key)
            .filter(|node| node.kind() == Kind::Object)
            .map(|node| Self::of(node, format!("{}{key}.", self.path)))
    }

    /// The items of a list that end before `end`, where the reply breaks off.
    pub fn whole_items(&self, key: &str, end: usize) -> Vec<Self> {
        let items = self.get(key).into_iter().flat_map(Node::children).filter(|item| item.span().end() < end);
        items.enumerate().map(|(index, item)| Self::of(item, format!("{key}[{index}]."))).collect()
    }

    pub fn is_true(&self, key: &str) -> bool {
        self.get(key).and_then(Node::boolean) == Some(true)
    }

    pub fn optional_text(&self, key: &str) -> Option<String> {
        Some(shorten(&self.get(key)?.text()?, LONGEST_TEXT)).filter(|text| !text.is_empty())
    }

    pub fn text(&self, key: &str) -> Field<String> {
        let fault = if self.get(key).is_some_and(Node::is_container) { "expected a string" } else { "it is missing" };
        self.optional_text(key).ok_or_else(|| self.fault(key, fault))
    }

    pub fn model(&self) -> Option<String> {
        self.optional_text("model").map(|name| shorten(&name, length::SHORT_NAME))
    }

    /// A list that is not there is empty.
    pub fn lines(&self, key: &str) -> Field<Vec<String>> {
        self.at_most(MOST_LINES, key)
    }

    pub fn at_most(&self, most: usize, key: &str) -> Field<Vec<String>> {
        let Some(list) = self.get(key) else { return Ok(Vec::new()) };
        let lines: Option<Vec<String>> =
            list.children().map(|line| Some(shorten(&line.string()?, LONGEST_TEXT))).collect();
        match lines.filter(|_| list.kind() == Kind::Array) {
            None => Err(self.fault(key, "expected a list of strings")),
            Some(lines) if lines.len() > most => Err(self.fault(key, &format!("the limit is {most} lines"))),
            Some(lines) => Ok(lines.into_iter().filter(|line| !line.is_empty()).collect()),
        }
    }

    pub fn score(&self, key: &str) -> Field<u32> {
        let score = self.text(key)?.parse().ok().filter(|score| (1..=5).contains(score));
        score.ok_or_else(|| self.fault(key, "expected a whole number from 1 to 5"))
    }

    /// The position of its value among `names`.
    pub fn one_of(&self, key: &str, names: &[&str]) -> Field<usize> {
        let given = self.text(key)?;
        let position = names.iter().position(|name| name.eq_ignore_ascii_case(&given));
        position.ok_or_else(|| self.fault(key, &format!("{} is not one of {}", quote(&given), names.join(", "))))
    }
}
