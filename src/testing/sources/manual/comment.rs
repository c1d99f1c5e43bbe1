//! The grammar of one comment, in either dialect.

use rustc_hash::FxHashMap;

use crate::source::Span;
use crate::syntax::markdown::{Block, BlockKind};
use crate::testing::scenario::{Origin, Outcome, Scenario};
use crate::testing::sources::{lines, plain};
use crate::testing::steps::{Part, Steps};
use crate::text::Words;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Section {
    Header,
    Criteria,
    Results,
    EdgeCases,
    Errors,
    Integration,
    Risks,
    Other,
}

#[derive(Debug, Default)]
pub(super) struct Comment {
    pub title: Span,
    pub is_dialect_b: bool,
    header: Vec<(String, String)>,
    pub sections: Vec<Section>,
    pub scenarios: Vec<Scenario>,
    /// The index of each criterion among the scenarios, by its label.
    pub criteria_by_label: FxHashMap<String, usize>,
    edge_cases: usize,
    /// The rows of the risk table, as named cells.
    pub risks: Vec<Vec<(Words, String)>>,
    pub warnings: Vec<String>,
}

fn section_of(block: &Block<'_>) -> Option<Section> {
    /// A shorter paragraph may stand for a heading.
    const LENGTH_OF_PROSE: usize = 50;
    let words = Words::new(&block.text);
    let named: [(Section, &[&str]); 7] = [
        (Section::Results, &["^test results", "^results by"]),
        (Section::Criteria, &["^acceptance criteria", "^main scenarios"]),
        (Section::EdgeCases, &["^edge cases"]),
        (Section::Errors, &["^error handling"]),
        (Section::Integration, &["^integration testing", "^integration points", "^integration tests"]),
        (Section::Risks, &["^risk assessment"]),
        (Section::Other, &["^summary", "^temporary testing script"]),
    ];
    let section = named.iter().find(|(_, cues)| words.has(cues)).map(|(section, _)| *section);
    match block.kind {
        BlockKind::Heading { level } => {
            section.or((level < 4 && lines::numbered_criterion(&block.text).is_none()).then_some(Section::Other))
        }
        // Text that was copied from the rendered comment has lost its heading marks.
        BlockKind::Paragraph if block.text.len() < LENGTH_OF_PROSE && !block.text.contains(':') => section,
        _ => None,
    }
}

impl Comment {
    pub fn read(blocks: &[Block<'_>]) -> Self {
        /// "None found" is shorter than this, and "None of the buttons work on a phone" is not.
        const LENGTH_OF_A_FINDING: usize = 30;
        let is_dialect_b = blocks
            .iter()
            .any(|block| Words::new(&block.text).has(&["^main scenarios", "^verdict", "^integration points"]));
        let mut comment = Self { title: blocks[0].text.span(), is_dialect_b, ..Self::default() };
        let (mut section, mut current, mut group, mut columns) = (Section::Header, None, String::new(), Vec::new());
        for block in blocks[1..].iter().filter(|block| !matches!(block.kind, BlockKind::Code)) {
            if let Some(next) = section_of(block) {
                (section, current) = (next, None);
                comment.sections.push(next);
                continue;
            }
            let is_detail = || lines::field(&block.text).is_some_and(|(name, _)| DETAILS.contains(&name.as_str()));
            match (section, &block.kind) {
                (Section::Header, _) => comment.header.extend(block.text.lines().filter_map(lines::field)),
                (Section::Other, _) => {}
                (_, BlockKind::Row { cells, .. }) if columns.is_empty() => {
                    columns = cells.iter().map(|cell| Words::new(cell)).collect();
                }
                (_, BlockKind::Row { cells, .. }) => {
                    let row = columns.iter().cloned().zip(cells.iter().map(|cell| cell.replace("**", ""))).collect();
                    comment.add_row(section, row, block.text.span());
                }
                (Section::Risks, _) => {}
                _ if block.text.len() < LENGTH_OF_A_FINDING
                    && Words::new(&block.text).has(&["^none", "^n a", "^not applicable"]) => {}
                (Section::Criteria | Section::Results, _) if lines::numbered_criterion(&block.text).is_some() => {
                    current = comment.criterion(block, section);
                }
                (Section::Integration, BlockKind::Paragraph | BlockKind::Heading { .. }) => group = plain(&block.text),
                (Section::EdgeCases | Section::Errors | Section::Integration, BlockKind::Item { .. })
                    if !block.is_in_item && !is_detail() =>
                {
                    current = Some(comment.scenarios.len());
                    comment.add_item(section, block, &group);
                }
                _ => {
                    if let Some(index) = current {
                        comment.add_detail(index, &block.text);
                    }
                }
            }
            if !matches!(block.kind, BlockKind::Row { .. }) {
                columns.clear();
            }
        }
        comment
    }

    pub fn header(&self, name: &str) -> Option<String> {
        self.header.iter().find(|(key, _)| key == name).map(|(_, value)| value.clone())
    }

    pub fn date(&self) -> Option<String> {
        self.header("date").or(self.header("tested"))
    }

    /// The outcome that `text` starts with. The warning sign means untested in A, and a concern in B.
    fn outcome(&self, text: &str) -> Option<Outcome> {
        let start = text.trim_start_matches(['*', ' ', '[']);
        let words = Words::new(start);
        match with_marks(start).chars().next()? {
            '❌' | '✗' | '✘' => Some(Outcome::Failed),
            '✅' | '✓' | '✔' => Some(Outcome::Passed),
            _ if words.has(&["^not tested", "^untested", "^skipped", "^blocked"]) => Some(Outcome::Untested),
            '⚠' => Some(if self.is_dialect_b { Outcome::PassedWithConcern } else { Outcome::Untested }),
            _ if words.has(&["^fail", "^failed", "^no"]) => Some(Outcome::Failed),
            _ if words.has(&["^pass", "^passed", "^yes"]) => Some(Outcome::Passed),
            _ => words.has(&["^warn"]).then_some(Outcome::PassedWithConcern),
        }
    }

    fn criterion(&mut self, block: &Block<'_>, section: Section) -> Option<usize> {
        let (label, line) = lines::numbered_criterion(&block.text)?;
        let (statement, outcome, _) = self.split_at_outcome(&line);
        let starts_with_label = block.text.trim_start_matches('*').starts_with("AC");
        let outcome = if starts_with_label { outcome } else { outcome.or(self.outcome(&block.text)) };
        let listed = self.criteria_by_label.get(&label).copied();
        let index = listed.unwrap_or_else(|| {
            if section == Section::Results {
                self.warnings.push(format!("{label} has a result, but is not among the comment's criteria."));
            }
            let (steps, span) = (Steps::of(&statement), block.text.span());
            self.criteria_by_label.insert(label.clone(), self.scenarios.len());
            self.scenarios.push(Scenario { label: Some(label), statement, steps, span, ..Scenario::default() });
            self.scenarios.len() - 1
        });
        self.scenarios[index].outcome = outcome.or(self.scenarios[index].outcome);
        Some(index)
    }

    /// The name, the outcome and the details in `name: ✅ PASS - details`, `name - FAIL` or `✅ name`.
    fn split_at_outcome(&self, line: &str) -> (String, Option<Outcome>, Option<String>) {
        let line = with_marks(&line.replace("**", ""));
        let starts = line.match_indices(MARKS).map(|(at, _)| at);
        let worded = ["PASS", "FAIL", "WARN"]
            .iter()
            .filter_map(|word| line.find(word))
            .filter(|&at| line[..at].trim_end().ends_with([':', '-', '–', '—']));
        match starts.chain(worded).min() {
            None => (plain(&line), None, None),
            Some(0) => {
                (plain(line.trim_start_matches(MARKS).trim_start_matches('\u{fe0f}')), self.outcome(&line), None)
            }
            Some(at) => {
                let details = [" - ", " – ", " — "].iter().find_map(|dash| line[at..].split_once(dash));
                (
                    plain(line[..at].trim_end_matches([':', '-', '–', '—', ' '])),
                    self.outcome(&line[at..]),
                    details.map(|(_, details)| plain(details)),
                )
            }
        }
    }

    fn add_item(&mut self, section: Section, block: &Block<'_>, group: &str) {
        let (statement, outcome, seen) = self.split_at_outcome(&block.text);
        // What was seen when it passed is what to expect.
        let mut steps = Steps::default();
        if outcome == Some(Outcome::Passed)
            && let Some(seen) = &seen
        {
            steps.push(Part::Then, seen);
        }
        let origin = origin_of(section);
        self.edge_cases += usize::from(origin == Origin::EdgeCase);
        self.scenarios.push(Scenario {
            label: (origin == Origin::EdgeCase).then(|| format!("Edge Case {}", self.edge_cases)),
            remark: if steps.is_empty() { seen.map(|seen| format!("Seen: {seen}")) } else { None },
            statement,
            steps,
            context: if origin == Origin::Integration { group.to_owned() } else { String::new() },
            origin,
            outcome,
            span: block.text.span(),
            ..Scenario::default()
        });
    }

    fn add_detail(&mut self, index: usize, line: &str) {
        let (name, value) = lines::field(line).unwrap_or_default();
        let is_status = name.ends_with("status") || name == "result" && self.is_dialect_b;
        let mut outcome = if is_status { self.outcome(&value) } else { None };
        if outcome.is_none() && with_marks(line).starts_with(MARKS) {
            outcome = self.outcome(line);
        }
        let scenario = &mut self.scenarios[index];
        scenario.outcome = outcome.or(scenario.outcome);
        match (Part::named(&name, None), name.as_str()) {
            (Some(_), "input") => scenario.steps.push(Part::When, &value),
            (Some(part), _) => scenario.steps.push(part, &value),
            (_, "and") => {
                scenario.steps.push(if scenario.steps.then.is_empty() { Part::Given } else { Part::Then }, &value);
            }
            (_, "result" | "actual" | "details") if !is_status => scenario.remark = Some(format!("Seen: {value}")),
            _ => {}
        }
    }

    fn add_row(&mut self, section: Section, row: Vec<(Words, String)>, span: Span) {
        if section == Section::Risks {
            return self.risks.push(row);
        }
        let code = cell(&row, &["code"]);
        let trigger = cell(&row, &["scenario", "case"]);
        let message = cell(&row, &["message", "expected"]);
        let verified = cell(&row, &["verified", "status", "result"]);
        if trigger.is_empty() || !matches!(section, Section::Errors | Section::EdgeCases | Section::Integration) {
            return;
        }
        self.edge_cases += usize::from(section == Section::EdgeCases);
        let mut steps = Steps::default();
        steps.push(Part::When, &plain(trigger));
        steps.push(Part::Then, &plain(&format!("{code} {message}")));
        let (statement, outcome) = (plain(&format!("{code} {trigger}")), self.outcome(verified));
        self.scenarios.push(Scenario {
            statement,
            steps,
            outcome,
            origin: origin_of(section),
            span,
            ..Scenario::default()
        });
    }
}

const MARKS: [char; 3] = ['✅', '❌', '⚠'];

/// Trackers keep emoji as short codes.
fn with_marks(text: &str) -> String {
    let codes = [(":x:", "❌"), (":white_check_mark:", "✅"), (":heavy_check_mark:", "✅"), (":warning:", "⚠")];
    codes.iter().fold(text.to_owned(), |text, (code, mark)| text.replace(code, mark))
}

/// The labels of the lines under an item.
const DETAILS: &[&str] = &["input", "expected", "actual", "status", "result", "details", "notes", "method"];

fn origin_of(section: Section) -> Origin {
    match section {
        Section::EdgeCases => Origin::EdgeCase,
        Section::Errors => Origin::ErrorCase,
        _ => Origin::Integration,
    }
}

pub(super) fn cell<'r>(row: &'r [(Words, String)], names: &[&str]) -> &'r str {
    row.iter().find(|(name, _)| name.has(names)).map_or("", |(_, value)| value.trim())
}
