//! The Markdown file in which a repository lists its stories and tasks. Lines are added to it, and none is taken away.

use std::path::{Path, PathBuf};

use planproof::File;

use crate::connectors::as_line;
use crate::connectors::linear::Issue;
use crate::error::Result;
use crate::{files, save};

pub const USUAL_PLACE: &str = "docs/tasks/kanban_board.md";
const CANCELED: &str = " (canceled)";

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Board {
    path: PathBuf,
    file: File,
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| !c.is_alphanumeric() && c != '-')
}

fn is_an_item(line: &str) -> bool {
    let line = line.trim_start();
    let after_number = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_numbered = after_number.len() < line.len() && after_number.starts_with(['.', ')']);
    is_numbered || (line.starts_with(['-', '*', '+', '📖']) && !line.starts_with("**"))
}

/// Whether the two differ at most in the number at their end, as `ENG-1` and `ENG-9` or `US017` and `US018` do.
fn is_of_the_same_series(word: &str, other: &str) -> bool {
    let [series, other_series] = [word, other].map(|word| word.trim_end_matches(|c: char| c.is_ascii_digit()));
    series.len() < word.len() && series.eq_ignore_ascii_case(other_series)
}

fn indent_of(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

impl Board {
    /// `None` if there is none.
    pub fn open(path: &Path) -> Result<Option<Self>> {
        if !path.is_file() {
            return Ok(None);
        }
        Ok(Some(Self { path: path.to_owned(), file: files::read(path, "")? }))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn save(&self) -> Result<()> {
        save::replace(&self.path, &self.file.to_bytes())
    }

    fn lines(&self) -> Vec<&str> {
        self.file.text.split(self.file.line_ending()).collect()
    }

    /// What it gives as the team's id, key or name, in table rows or in lines such as `Team ID: ENG`.
    pub fn team_names(&self) -> Vec<String> {
        let value = |line: &str| {
            let bare = line.replace(['*', '`'], "");
            let mut cells = bare.trim_start_matches(['|', '-', ' ']).split(['|', ':']).map(str::trim);
            let label = cells.next()?.to_lowercase();
            let is_of_the_team = ["team uuid", "team id", "team key", "team name", "team"].contains(&label.as_str());
            cells.next().filter(|value| is_of_the_team && !value.is_empty()).map(str::to_owned)
        };
        self.lines().into_iter().filter_map(value).collect()
    }

    /// The key in the link of the item that has the word `name`, such as `US017`.
    pub fn key_of(&self, name: &str) -> Option<String> {
        let line = self.lines()[self.item_with(name)?];
        words(line.split_once("/issue/")?.1).next().map(str::to_owned)
    }

    /// The index of the first list item that is about `word`. "ENG-9, blocked by ENG-1" is not about ENG-1.
    fn item_with(&self, word: &str) -> Option<usize> {
        let is_about_it = |line: &str| {
            let after_its_number = line.trim_start_matches(|c: char| c.is_ascii_digit() || c.is_whitespace());
            words(after_its_number)
                .find(|own| is_of_the_same_series(own, word))
                .is_some_and(|own| own.eq_ignore_ascii_case(word))
        };
        self.lines().iter().position(|line| is_an_item(line) && is_about_it(line))
    }

    fn backlog(&self) -> Option<usize> {
        self.lines().iter().position(|line| line.starts_with('#') && words(line).any(|word| word == "Backlog"))
    }

    pub fn has_a_place_under(&self, story: &Issue) -> bool {
        self.item_with(&story.key).or(self.backlog()).is_some()
    }

    /// Lists `task` as the last under its story, which is put into the backlog if it is not listed.
    pub fn add(&mut self, story: &Issue, task: &Issue) {
        if self.item_with(&task.key).is_some() {
            return;
        }
        let link = |issue: &Issue| {
            format!("[{}: {}]({})", issue.key, as_line(&issue.title), issue.url.replace([' ', '\n', ')'], ""))
        };
        let lines = self.lines();
        let (place, added) = match (self.item_with(&story.key), self.backlog()) {
            (Some(at), _) => {
                let indent = indent_of(lines[at]);
                let below = lines[at + 1..].iter().take_while(|line| indent_of(line).len() > indent.len()).count();
                // To be nested, it has to start where the story's own text does.
                let mark = lines[at].trim_start().split(' ').next().filter(|mark| mark.ends_with(['.', ')']));
                let deeper = " ".repeat(mark.map_or(2, |mark| mark.len() + 1));
                (at + 1 + below, vec![format!("{indent}{deeper}- ⚙️ {}", link(task))])
            }
            (None, Some(at)) => {
                (at + 1, vec![String::new(), format!("- 📖 {}", link(story)), format!("  - ⚙️ {}", link(task))])
            }
            (None, None) => return,
        };
        let added: Vec<&str> = added.iter().map(String::as_str).collect();
        self.file.text = [&lines[..place], &added, &lines[place..]].concat().join(self.file.line_ending());
    }

    pub fn mark_canceled(&mut self, task: &Issue) {
        let mut lines = self.lines();
        if let Some(at) = self.item_with(&task.key).filter(|&at| !lines[at].trim_end().ends_with(CANCELED)) {
            let marked = format!("{}{CANCELED}", lines[at].trim_end());
            lines[at] = &marked;
            self.file.text = lines.join(self.file.line_ending());
        }
    }
}
