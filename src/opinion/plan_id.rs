//! The id that a request gives its plan, and that the answer repeats: the id of the text, and then that of the title.

use std::fmt;

use crate::answer::{TEXT_ID_LENGTH, text_id};
use crate::review::name_from_file;
use crate::source::Source;
use crate::text::{hash, is_generic_name};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct PlanId {
    pub text: String,
    /// `None` where the title is one that many plans have.
    pub title: Option<u16>,
}

impl PlanId {
    pub fn new(source: &Source, name: &str) -> Self {
        let is_its_own = !is_generic_name(name) && name != name_from_file(&source.plan_file().name);
        Self { text: text_id(source), title: is_its_own.then(|| hash(name) as u16) }
    }

    /// `None` for anything but an id, such as the plan's name.
    pub fn read(written: &str) -> Option<Self> {
        let written = written.trim().to_ascii_lowercase();
        let (text, title) = written.split_once('-').unwrap_or((&written, ""));
        let is_an_id = text.len() == TEXT_ID_LENGTH && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        is_an_id.then(|| Self { text: text.to_owned(), title: u16::from_str_radix(title, 16).ok() })
    }
}

impl fmt::Display for PlanId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.title {
            Some(title) => write!(f, "{}-{title:04x}", self.text),
            None => f.write_str(&self.text),
        }
    }
}
