//! The final test task: eleven sections, as Markdown and as JSON.

mod sections;

use std::fmt::Write;

use serde::Serialize;

use super::{Analysis, Change, Level, ManualResults, Scenario, TestPlan};
use crate::text::{escape_markdown as escape, without_bom};

/// Where the JSON keeps the tests of each level.
pub(super) const LEVEL_KEYS: [&str; 3] = ["e2eTests", "integrationTests", "unitTests"];

/// The label of a line that someone added under a test.
pub(super) const KEPT_NOTE: &str = "Kept note";

/// A piece of the task. Its text is plain, with code between backticks.
#[derive(Debug)]
pub(crate) enum Block {
    Heading(String),
    Paragraph(String),
    List(Vec<Item>),
    /// The first row is the header.
    Table(Vec<Vec<String>>),
}

#[derive(Debug, Default)]
pub(crate) struct Item {
    pub checkbox: Option<bool>,
    pub text: String,
    /// Labelled lines below it.
    pub details: Vec<(&'static str, String)>,
}

#[derive(Debug)]
pub(crate) struct Task {
    pub title: String,
    /// What a reader has to know first: warnings, blockers, open risks, and the changes of a replan.
    pub preface: Vec<Block>,
    pub sections: [(String, Vec<Block>); 11],
}

fn markdown(blocks: &[Block]) -> String {
    let mut lines = Vec::new();
    for block in blocks {
        match block {
            Block::Heading(title) => lines.push(format!("### {}", escape(title))),
            Block::Paragraph(words) => lines.push(escape_line(words)),
            Block::List(items) => {
                for item in items {
                    let checkbox = item.checkbox.map_or("", |is_done| if is_done { "[x] " } else { "[ ] " });
                    lines.push(format!("- {checkbox}{}", escape_line(&item.text)));
                    for (label, detail) in &item.details {
                        lines.push(format!("  - **{label}:** {}", escape(detail)));
                    }
                }
            }
            Block::Table(rows) => {
                for (index, row) in rows.iter().enumerate() {
                    lines.push(table_row(row));
                    if index == 0 {
                        lines.push(format!("|{}", "---|".repeat(row.len())));
                    }
                }
            }
        }
        lines.push(String::new());
    }
    lines.iter().map(|line| format!("{line}\n")).collect()
}

/// A line of the source's own must not turn into a list or a rule.
fn escape_line(text: &str) -> String {
    let escaped = escape(text);
    if escaped.starts_with(['-', '+', '=']) { format!("\\{escaped}") } else { escaped }
}

fn table_row(row: &[String]) -> String {
    // A bar ends a cell even inside code.
    let cells: Vec<String> = row.iter().map(|cell| escape(cell).replace("\\|", "|").replace('|', "\\|")).collect();
    format!("| {} |", cells.join(" | "))
}

impl TestPlan {
    pub fn task_markdown(&self) -> String {
        let task = Task::new(self);
        let mut text = format!("# {}\n\n{}", escape(&task.title), markdown(&task.preface));
        for (heading, blocks) in &task.sections {
            let _ = write!(text, "## {heading}\n\n{}", markdown(blocks));
        }
        text.pop();
        text
    }

    /// The keys in camel case are those of the payload that task trackers' skills take.
    pub fn task_json(&self) -> String {
        #[derive(Serialize)]
        struct Json<'a> {
            format_version: u32,
            #[serde(rename = "taskType")]
            task_type: &'a str,
            title: &'a str,
            headline: String,
            warnings: &'a [String],
            open_risks: Vec<&'a str>,
            blockers: Vec<&'a str>,
            replan: &'a Option<Vec<Change>>,
            #[serde(flatten)]
            payload: Payload<'a>,
            sections: Vec<Section<'a>>,
        }
        #[derive(Serialize)]
        #[serde(rename_all = "camelCase")]
        struct Payload<'a> {
            story_data: &'a Analysis,
            manual_test_results: &'a Option<ManualResults>,
            test_plan: Tests<'a>,
            existing_tests: &'a [String],
            infrastructure_changes: &'a [String],
            documentation_updates: &'a [String],
            legacy_cleanup: &'a [String],
        }
        #[derive(Serialize)]
        #[serde(rename_all = "camelCase")]
        struct Tests<'a> {
            e2e_tests: Vec<Test<'a>>,
            integration_tests: Vec<Test<'a>>,
            unit_tests: Vec<Test<'a>>,
            risk_priority_matrix: &'a [Scenario],
        }
        #[derive(Serialize)]
        struct Test<'a> {
            name: &'a str,
            status: &'a str,
            statement: &'a str,
            #[serde(skip_serializing_if = "<[String]>::is_empty")]
            notes: &'a [String],
            scenario: Option<&'a Scenario>,
        }
        #[derive(Serialize)]
        struct Section<'a> {
            heading: &'a str,
            markdown: String,
        }

        let [e2e_tests, integration_tests, unit_tests] = Level::ALL.map(|level| {
            let tests = self.tests.iter().filter(|test| test.level == level).map(|test| Test {
                name: &test.name,
                status: match (test.is_done, test.is_in_progress) {
                    (true, _) => "done",
                    (false, true) => "in progress",
                    (false, false) => "todo",
                },
                notes: &test.notes,
                statement: self.statement_of(test),
                scenario: self.scenario_of(test),
            });
            tests.collect()
        });
        let (task, work) = (Task::new(self), &self.housekeeping);
        let json = Json {
            format_version: crate::FORMAT_VERSION,
            task_type: "test",
            title: &task.title,
            headline: self.headline(),
            warnings: &self.warnings,
            open_risks: self.open_risks().map(|scenario| scenario.id.as_str()).collect(),
            blockers: self.blockers().map(|scenario| scenario.id.as_str()).collect(),
            replan: &self.replan,
            payload: Payload {
                story_data: &self.analysis,
                manual_test_results: &self.manual_results,
                test_plan: Tests { e2e_tests, integration_tests, unit_tests, risk_priority_matrix: &self.scenarios },
                existing_tests: &work.existing_tests,
                infrastructure_changes: &work.infrastructure,
                documentation_updates: &work.documentation,
                legacy_cleanup: &work.cleanup,
            },
            sections: task
                .sections
                .iter()
                .map(|(heading, blocks)| Section { heading, markdown: markdown(blocks) })
                .collect(),
        };
        serde_json::to_string_pretty(&json).unwrap_or_default() + "\n"
    }
}

/// Whether `text` is a test task, in Markdown or JSON.
pub fn is_test_task(text: &str) -> bool {
    const LOOK_AHEAD: usize = 300;
    let start = without_bom(&text[..text.floor_char_boundary(LOOK_AHEAD)]).trim_start();
    start.starts_with("# Tests for Story:") || start.starts_with('{') && start.contains("\"taskType\"")
}
