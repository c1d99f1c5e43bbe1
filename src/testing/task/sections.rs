//! What each section of the test task holds.

use super::{Block, Item, Task};
use crate::order::Order;
use crate::testing::{Band, Decision, Level, Scenario, Test, TestPlan};
use crate::text::{count, list};

/// A longer list is cut, and says so.
const MOST_ITEMS: usize = 25;

fn paragraph(text: impl Into<String>) -> Block {
    Block::Paragraph(text.into())
}

fn items(lines: impl IntoIterator<Item = String>, checkbox: Option<bool>) -> Vec<Item> {
    let mut items: Vec<Item> = lines.into_iter().map(|text| Item { checkbox, text, details: Vec::new() }).collect();
    if items.len() > MOST_ITEMS + 1 {
        let text = format!("And {} more.", items.len() - MOST_ITEMS);
        items.splice(MOST_ITEMS.., [Item { text, ..Item::default() }]);
    }
    items
}

/// A list, or `otherwise` if it would be empty.
fn list_or(lines: impl IntoIterator<Item = String>, otherwise: &str) -> Block {
    Some(items(lines, None)).filter(|items| !items.is_empty()).map_or_else(|| paragraph(otherwise), Block::List)
}

/// A heading over a list, or nothing.
fn titled(title: &str, lines: impl IntoIterator<Item = String>) -> Vec<Block> {
    let items = items(lines, None);
    if items.is_empty() { Vec::new() } else { vec![Block::Heading(title.to_owned()), Block::List(items)] }
}

impl Task {
    pub fn new(plan: &TestPlan) -> Self {
        let work = &plan.housekeeping;
        let unseen = if work.has_project { "" } else { " No project folder was given." };
        let housekeeping = |lines: &[String], none: &str| vec![list_or(lines.to_vec(), none)];
        let of_level = |level: Level, least: usize| {
            (format!("{} Tests ({least}-{} max)", level.label(), level.cap()), tests(plan, level))
        };
        Self {
            title: format!("Tests for Story: {}", plan.name),
            preface: preface(plan),
            sections: [
                ("Context".to_owned(), context(plan)),
                ("Risk Priority Matrix".to_owned(), matrix(plan)),
                of_level(Level::E2e, 2),
                of_level(Level::Integration, 0),
                of_level(Level::Unit, 0),
                ("Critical Path Coverage".to_owned(), coverage(plan)),
                ("Definition of Done".to_owned(), definition_of_done(plan)),
                (
                    "Existing Tests to Fix/Update".to_owned(),
                    housekeeping(&work.existing_tests, &format!("None: the plan changes no existing test.{unseen}")),
                ),
                (
                    "Infrastructure Changes".to_owned(),
                    housekeeping(
                        &work.infrastructure,
                        &format!("None: the plan names no package, container or test configuration.{unseen}"),
                    ),
                ),
                (
                    "Documentation Updates".to_owned(),
                    housekeeping(&work.documentation, "None: the plan names no document to change."),
                ),
                (
                    "Legacy Code Cleanup".to_owned(),
                    housekeeping(&work.cleanup, "None: the plan removes no file and names no legacy code."),
                ),
            ],
        }
    }
}

fn line(scenario: &Scenario) -> String {
    format!("{} (priority {}): {}", scenario.id, scenario.priority, scenario.statement)
}

fn preface(plan: &TestPlan) -> Vec<Block> {
    let story = plan.manual_results.as_ref().and_then(|results| results.story_id.as_ref()).unwrap_or(&plan.name);
    let mut blocks = vec![paragraph(format!("User Story: {story}")), paragraph(format!("{}.", plan.headline()))];
    blocks.extend(plan.warnings.iter().map(|warning| paragraph(format!("Warning: {warning}"))));
    if let Some(changes) = &plan.replan {
        let rows = changes.iter().map(|change| {
            vec![change.operation.label().to_owned(), format!("`{}`", change.test), change.action.clone()]
        });
        blocks.push(Block::Table(
            [["Replan", "Test", "What to do"].map(str::to_owned).to_vec()].into_iter().chain(rows).collect(),
        ));
    }
    blocks
}

fn context(plan: &TestPlan) -> Vec<Block> {
    let analysis = &plan.analysis;
    let kinds = format!(
        "The source gives {} positive, {} negative and {} edge scenarios.",
        analysis.positive_scenarios.len(),
        analysis.negative_scenarios.len(),
        analysis.edge_cases.len()
    );
    let manual = plan.manual_results.as_ref().map(|results| {
        format!(" By hand, {} of {} passed.", results.criteria_passed, count(results.criteria, "criterion"))
    });
    let mut blocks = vec![
        Block::Heading("Story Goal".to_owned()),
        paragraph(if analysis.summary.is_empty() { "The source states no goal." } else { &analysis.summary }),
        Block::Heading("Implemented Features".to_owned()),
        list_or(plan.implemented.clone(), "No task is marked as done."),
        Block::Heading("What to Test".to_owned()),
        paragraph(kinds + &manual.unwrap_or_default()),
    ];
    blocks.extend(titled("Missing from the Source", analysis.missing_information.clone()));
    blocks
}

fn matrix(plan: &TestPlan) -> Vec<Block> {
    let mut ranked: Vec<&Scenario> = plan.scenarios.iter().collect();
    ranked.order_by_key(|scenario| std::cmp::Reverse((scenario.is_planned(), scenario.band, scenario.priority)));
    let row = |scenario: &Scenario| {
        let level = if scenario.is_planned() { scenario.level.label() } else { "SKIP" };
        let notes = match scenario.decision {
            Decision::Skipped if scenario.band != Band::Must => scenario.band.label().to_owned(),
            Decision::Baseline | Decision::Planned => {
                format!("{}, {}", scenario.band.label(), scenario.decision.label().to_lowercase())
            }
            decision => format!("{}. {}", decision.label(), scenario.reason),
        };
        let name = format!("{}: {}", scenario.id, scenario.statement);
        vec![
            name,
            scenario.impact.label(),
            scenario.probability.label(),
            scenario.priority.to_string(),
            level.to_owned(),
            notes,
        ]
    };
    let header =
        ["Scenario", "Business Impact", "Probability", "Priority", "Test Type", "Notes"].map(str::to_owned).to_vec();
    let estimates = if plan.scenarios.iter().any(Scenario::is_estimated) {
        " ≈ marks an estimate from the wording, not a judgement."
    } else {
        ""
    };
    vec![
        paragraph(format!(
            "Priority is impact times probability: MUST from {}, SHOULD from {}, and SKIP below.{estimates}",
            Band::LEAST_MUST,
            Band::LEAST_SHOULD
        )),
        Block::Table(std::iter::once(header).chain(ranked.into_iter().map(row)).collect()),
    ]
}

fn tests(plan: &TestPlan, level: Level) -> Vec<Block> {
    let tests: Vec<Item> =
        plan.tests.iter().filter(|test| test.level == level).map(|test| test_item(plan, test)).collect();
    match level {
        _ if tests.is_empty() => {
            vec![paragraph(format!("None: no scenario is selected for the {} level.", level.label()))]
        }
        Level::Integration => vec![
            paragraph("Use the real database, files and own services. Mock outside APIs, mail and payments."),
            Block::List(tests),
        ],
        _ => vec![Block::List(tests)],
    }
}

fn test_item(plan: &TestPlan, test: &Test) -> Item {
    let mut details = Vec::new();
    if let Some(scenario) = plan.scenario_of(test) {
        let steps = &scenario.steps;
        details.extend(
            (!scenario.context.is_empty() && scenario.context != scenario.statement)
                .then(|| ("Part of", scenario.context.clone())),
        );
        details.extend(steps.labelled().map(|(label, step)| (label, step.to_owned())));
        let lacking = match (
            steps.when.is_empty(),
            steps.then.is_empty() && scenario.origin > crate::testing::Origin::StatedTest,
        ) {
            (true, true) => Some("the steps and the expected result"),
            (true, false) => Some("the steps"),
            (false, true) => Some("the expected result"),
            (false, false) => None,
        };
        details.extend(lacking.map(|lacking| ("To write", format!("{lacking}, which the source does not give"))));
        details.extend(scenario.remark.clone().map(|remark| ("Note", remark)));
        let outcome = scenario.outcome.map(|outcome| format!("; {} by hand", outcome.label())).unwrap_or_default();
        details.push(("Source", format!("{}, {}{outcome}", scenario.id, scenario.source())));
        let (impact, probability) = (scenario.impact.explained(), scenario.probability.explained());
        details.push(("Priority", format!("{} = impact {impact} × probability {probability}", scenario.priority)));
        details.push(("Why", scenario.reason.clone()));
    }
    Item { checkbox: Some(test.is_done), text: format!("`{}`: {}", test.name, plan.statement_of(test)), details }
}

fn coverage(plan: &TestPlan) -> Vec<Block> {
    let band = |band: Band| {
        let ids = |is_planned: bool| {
            let scenarios =
                plan.scenarios.iter().filter(|scenario| scenario.band == band && scenario.is_planned() == is_planned);
            let ids: Vec<&str> = scenarios.map(|scenario| scenario.id.as_str()).collect();
            if ids.is_empty() { "none".to_owned() } else { list(&ids, 30) }
        };
        format!("{}. Tested: {}. Not tested: {}.", band.label(), ids(true), ids(false))
    };
    let mut risks: Vec<&Scenario> = plan.open_risks().collect();
    risks.order_by_key(|scenario| std::cmp::Reverse(scenario.priority));
    let mut blocks = vec![Block::List(items([Band::Must, Band::Should, Band::Skip].map(band), None))];
    blocks.extend(titled("Blockers: Failed in Manual Testing", plan.blockers().map(line)));
    blocks.extend(titled("Open Risks: Must Be Tested, and Are Not", risks.into_iter().map(line)));
    blocks
}

fn definition_of_done(plan: &TestPlan) -> Vec<Block> {
    let risks = match plan.open_risks().count() {
        0 => format!("Every scenario of priority {} or more is tested, covered or on a skip list", Band::LEAST_MUST),
        risks => format!("Someone has accepted, or added tests for, the {}", count(risks, "open risk")),
    };
    let [e2e, integration, unit] = Level::ALL.map(Level::cap);
    let ours = [
        format!("All {} pass, and none is flaky", count(plan.tests.len(), "test")),
        risks,
        format!("There are at most {e2e} E2E, {integration} integration and {unit} unit tests"),
        "Each test past the baseline checks our own logic, and something that no other test does".to_owned(),
        "What is skipped is recorded in the matrix above".to_owned(),
    ];
    let chores = plan.chores.iter().take(8).map(|chore| format!("From the plan: {chore}"));
    vec![Block::List(items(ours.into_iter().chain(chores), Some(false)))]
}
