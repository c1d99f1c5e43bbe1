//! Reads an earlier test task: its tests, how far they have come, and what people have added to it.

use serde::Deserialize;
use serde_json::Value;

use super::MOST_SCENARIOS;
use super::scenario::Level;
use super::sources::plain;
use super::steps::{Part, Steps};
use super::task::{KEPT_NOTE, LEVEL_KEYS};
use crate::error::Error;
use crate::plan::Status;
use crate::source::{Source, Span};
use crate::syntax::markdown::{self, Block, BlockKind, Checkbox};
use crate::text::{Words, shorten, unescaped, without_links};

const TITLE_START: &str = "Tests for Story: ";
/// The labels of the lines that Planproof writes under a test, beside its steps.
const OUR_LABELS: [&str; 8] = ["Part of", "Case", "Waits for", "To write", "Note", "Source", "Priority", "Why"];
/// How the paragraphs start that Planproof writes, or wrote in an earlier release.
const OUR_PARAGRAPHS: &[&str] = &[
    "^user story", "^warning", "^status", "^none", "^no task is marked", "^no goal was", "^the source gives",
    "^the source states", "^the scenarios that were found", "^the plan orders these", "^priority is impact",
    "^use the real database", "^use the projects own parts", "^the caps are raised", "^planned by planproof",
];
const HEADLINES: &[&str] = &["scenario", "scenarios", "more proposed"];
const MOST_NOTES: usize = 200;

#[derive(Debug, Default)]
pub(super) struct EarlierTask {
    /// The name of its plan or story.
    pub name: Option<String>,
    pub tests: Vec<EarlierTest>,
    pub notes: Vec<String>,
    /// The ticked lines that are no tests.
    pub ticked: Vec<String>,
}

#[derive(Debug, Default)]
pub(super) struct EarlierTest {
    pub name: String,
    pub statement: String,
    pub level: Level,
    pub steps: Steps,
    pub status: Status,
    pub notes: Vec<String>,
}

pub(super) fn read(source: &Source, span: Span) -> Result<EarlierTask, Error> {
    let text = source.text[span.range()].trim();
    if text.starts_with('{') {
        return from_json(text);
    }
    let mut reader = Reader::default();
    for (index, block) in markdown::parse(&source.text, span)?.blocks.iter().enumerate() {
        reader.take(index, block);
    }
    Ok(reader.task)
}

fn status(written: &str) -> Status {
    match Words::new(written) {
        words if words.has(&["^done", "^complete*"]) => Status::Done,
        words if words.has(&["in progress", "to review", "in review"]) => Status::InProgress,
        _ => Status::Open,
    }
}

fn from_json(text: &str) -> Result<EarlierTask, Error> {
    let task: Value = serde_json::from_str(text)
        .map_err(|error| Error::invalid(format!("The earlier test task is not JSON: {error}.")))?;
    let lists = Level::ALL.into_iter().zip(LEVEL_KEYS);
    let tests = lists
        .flat_map(|(level, key)| task["testPlan"][key].as_array().into_iter().flatten().map(move |test| (level, test)));
    let earlier = |(level, test): (Level, &Value)| EarlierTest {
        name: plain(test["name"].as_str().unwrap_or_default()),
        statement: test["statement"].as_str().unwrap_or_default().to_owned(),
        steps: Steps::deserialize(&test["scenario"]["steps"]).unwrap_or_default(),
        status: status(test["status"].as_str().or(task["status"].as_str()).unwrap_or_default()),
        notes: test["notes"].as_array().into_iter().flatten().filter_map(Value::as_str).map(plain).collect(),
        level,
    };
    Ok(EarlierTask {
        name: task["title"].as_str().and_then(|title| title.strip_prefix(TITLE_START)).map(str::to_owned),
        tests: tests.map(earlier).filter(|test| !test.name.is_empty()).take(MOST_SCENARIOS).collect(),
        ..EarlierTask::default()
    })
}

#[derive(Debug, Default)]
struct Reader {
    task: EarlierTask,
    /// That of the section being read, if it is one of tests.
    level: Option<Level>,
    /// The latest heading below the sections' own, until a paragraph has followed it.
    heading: String,
    /// What a `Status:` line says of all the tests.
    whole: Status,
    /// The index of the block of the latest test.
    latest: Option<usize>,
}

impl Reader {
    fn take(&mut self, index: usize, block: &Block<'_>) {
        let line = as_written(&block.text);
        let name = line.split(|c: char| !c.is_alphanumeric() && c != '_').find(|word| word.starts_with("test_"));
        let is_in_latest_test = self.latest.is_some() && block.parent == self.latest;
        match (block.heading_level(), block.checkbox(), name.zip(self.level)) {
            (Some(..=2), ..) => {
                let is_its_section = |level: &Level| Words::new(&line).has(&[&format!("{} tests", level.label())]);
                self.level = Level::ALL.into_iter().find(is_its_section);
                self.task.name = self.task.name.take().or(line.strip_prefix(TITLE_START).map(str::to_owned));
            }
            (Some(_), ..) => self.heading = line,
            (_, Some(checkbox), Some((name, level))) if self.task.tests.len() < MOST_SCENARIOS => {
                self.latest = Some(index);
                self.add_test(&line, name, level, checkbox);
            }
            _ if is_in_latest_test => self.add_detail(&line),
            (_, Some(checkbox), _) if checkbox.checked && self.task.ticked.len() < MOST_NOTES => {
                self.task.ticked.push(line);
            }
            _ => match line.strip_prefix("Status:") {
                Some(written) if self.task.tests.is_empty() => self.whole = status(written),
                _ if matches!(block.kind, BlockKind::Paragraph) => self.add_paragraph(line),
                _ => {}
            },
        }
    }

    fn add_test(&mut self, line: &str, name: &str, level: Level, checkbox: Checkbox) {
        let rest = line.split_once(':').map_or("", |(_, rest)| rest.trim());
        let (rest, says_so) = rest.strip_suffix("(in progress)").map_or((rest, false), |rest| (rest.trim(), true));
        let title = self.heading.split_once(": ").map_or(self.heading.as_str(), |(_, title)| title);
        let status = match checkbox {
            Checkbox { checked: true, .. } => Status::Done,
            Checkbox { is_begun, .. } if is_begun || says_so => Status::InProgress,
            _ => self.whole,
        };
        let (name, statement) = (name.to_owned(), if rest.is_empty() { title } else { rest }.to_owned());
        self.task.tests.push(EarlierTest { name, statement, status, level, ..EarlierTest::default() });
    }

    fn add_detail(&mut self, line: &str) {
        let Some(test) = self.task.tests.last_mut() else { return };
        let (label, rest) = line.split_once(':').map_or(("", line), |(label, rest)| (label, rest.trim()));
        // A note of ours starts with its own label, or comes from a test by hand.
        let is_peoples_note = label == "Note" && !rest.starts_with("Mitigation:");
        match Part::named(label, None) {
            Some(part) => test.steps.push(part, rest),
            None if test.notes.len() >= MOST_NOTES => {}
            None if label == KEPT_NOTE || is_peoples_note => test.notes.push(rest.to_owned()),
            None if OUR_LABELS.contains(&label) => {}
            None => test.notes.push(line.to_owned()),
        }
    }

    fn add_paragraph(&mut self, line: String) {
        let is_the_goal = self.heading == "Story Goal";
        if is_the_goal {
            self.heading.clear();
        }
        let words = Words::new(&line);
        let is_a_headline = line.starts_with(|c: char| c.is_ascii_digit()) && words.has(HEADLINES);
        if !is_the_goal && !is_a_headline && !words.has(OUR_PARAGRAPHS) && self.task.notes.len() < MOST_NOTES {
            self.task.notes.push(line);
        }
    }
}

/// A line as it was before it was written as Markdown, and before a tracker made links of its names. It is not cut as
/// short as a statement is, since that would look like a change.
fn as_written(markdown: &str) -> String {
    const LONGEST: usize = 3000;
    let line = shorten(markdown, LONGEST);
    unescaped(&without_links(&line).replace("**", ""))
}
