//! What each section of the test task holds.

use super::{Block, Item, KEPT_NOTE, Task};
use crate::order::Order;
use crate::source::mask_secrets;
use crate::testing::{Band, Decision, Level, Origin, Scenario, Test, TestPlan};
use crate::text::{Words, count, list};

/// A longer list is cut, and says so.
const MOST_ITEMS: usize = 25;

const OWN_TESTS: &str = "The plan orders these or writes them out. One line may stand for several tests, and the plan \
    may have more.";
const BY_RULES_ALONE: &str = "Rules matched the plan's tests to these by their wording and by the requirements that \
    they cite. Before you write one, check that no test of the plan proves it in other words.";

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
        let housekeeping = |title: &str, lines: &[String], unseen: &str| {
            let none = format!("None is listed here. The rules read only the plan's task titles and files.{unseen}");
            (title.to_owned(), vec![list_or(lines.to_vec(), &none)])
        };
        let of_level = |level: Level, least: usize| {
            (format!("{} Tests ({least}-{} max)", level.label(), level.cap(&plan.settings)), tests(plan, level))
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
                housekeeping("Existing Tests to Fix/Update", &work.existing_tests, unseen),
                housekeeping("Infrastructure Changes", &work.infrastructure, unseen),
                housekeeping("Documentation Updates", &work.documentation, ""),
                housekeeping("Legacy Code Cleanup", &work.cleanup, ""),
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
    let exceptions = [
        plan.settings.regulated.as_ref().map(|rule| format!("regulated work, under {}", mask_secrets(rule))),
        plan.settings.legacy.then(|| "legacy code".to_owned()),
        plan.settings.public_api.then(|| "a public API".to_owned()),
    ];
    let exceptions: Vec<String> = exceptions.into_iter().flatten().collect();
    if !exceptions.is_empty() {
        blocks.push(paragraph(format!("The caps are raised for {}.", list(&exceptions, 3))));
    }
    blocks.extend(plan.notes.iter().map(paragraph));
    if let Some(changes) = plan.replan.as_ref().filter(|changes| !changes.is_empty()) {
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
        "The scenarios that were found are taken for {} positive, {} negative and {} edge ones.",
        analysis.positive_scenarios.len(),
        analysis.negative_scenarios.len(),
        analysis.edge_cases.len()
    );
    let manual = plan.manual_results.as_ref().map(|results| {
        format!(" By hand, {} of {} passed.", results.criteria_passed, count(results.criteria, "criterion"))
    });
    let goal = match &analysis.model {
        _ if analysis.summary.is_empty() => "No goal was found.".to_owned(),
        // One requirement of many is no goal.
        None if analysis.summary.contains(" SHALL ") || analysis.summary.contains(" MUST ") => {
            "No goal was found.".to_owned()
        }
        Some(model) => format!("{} (Summed up by {model}.)", analysis.summary),
        None => analysis.summary.clone(),
    };
    let mut blocks = vec![
        Block::Heading("Story Goal".to_owned()),
        paragraph(goal),
        Block::Heading("Implemented Features".to_owned()),
        list_or(plan.implemented.clone(), "No task is marked as done."),
    ];
    if !plan.implemented.is_empty() {
        blocks.extend(titled("Not Done Yet, So Their Tests Have to Wait", plan.pending.clone()));
    }
    blocks.extend([Block::Heading("What to Test".to_owned()), paragraph(kinds + &manual.unwrap_or_default())]);
    if let Some(model) = &analysis.model {
        blocks.extend(titled(&format!("Shared Set-Up, by {model}"), analysis.preconditions.clone()));
    }
    let own: Vec<Item> = plan.own_tests().map(|test| Item { text: own_line(test), ..Item::default() }).collect();
    if !own.is_empty() {
        blocks.push(Block::Heading("First, the Plan's Own Tests".to_owned()));
        blocks.push(paragraph(OWN_TESTS));
        blocks.push(Block::List(own));
    }
    let missing = match &analysis.model {
        Some(model) => format!("Open Questions, by {model}"),
        None => "What the Rules Did Not Recognise".to_owned(),
    };
    blocks.extend(titled(&missing, analysis.missing_information.clone()));
    blocks
}

fn own_line(test: &Scenario) -> String {
    let file = test.own_test.as_ref().and_then(|own| own.file.as_ref()).filter(|file| !test.statement.contains(*file));
    // A task without an id would be called by its title, which is often this very line.
    let place = test.tasks.first().filter(|task| !task.starts_with('“')).cloned().unwrap_or_else(|| test.place());
    let file = file.map(|file| format!(", in `{file}`")).unwrap_or_default();
    format!("{}: {} ({place}{file})", test.id, test.statement)
}

fn matrix(plan: &TestPlan) -> Vec<Block> {
    let mut ranked: Vec<&Scenario> =
        plan.scenarios.iter().filter(|scenario| scenario.decision != Decision::InThePlan).collect();
    if ranked.is_empty() {
        return vec![paragraph("None: every scenario that was found is one of the plan's own tests.")];
    }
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
        let notes = match &scenario.risk_reason {
            Some(reason) => format!("{}. Model: {reason}", notes.trim_end_matches('.')),
            None => notes,
        };
        let proposed = if scenario.origin == Origin::Model { " (proposed by a model)" } else { "" };
        let name = format!("{}: {}{proposed}", scenario.id, scenario.statement);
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
    let estimates = if ranked.iter().any(|scenario| scenario.is_estimated()) {
        " ≈ marks an estimate from the wording, not a judgement."
    } else {
        ""
    };
    let is_unread = plan.own_tests().next().is_some() && plan.analysis.model.is_none();
    let caution = if is_unread { format!(" {BY_RULES_ALONE}") } else { String::new() };
    vec![
        paragraph(format!(
            "Priority is impact times probability: MUST from {}, SHOULD from {}, and SKIP below.{estimates}{caution}",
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
            vec![paragraph(format!("None is proposed at the {} level.", level.label()))]
        }
        Level::Integration => vec![
            paragraph("Use the project's own parts as they are, and mock only outside services."),
            Block::List(tests),
        ],
        _ => vec![Block::List(tests)],
    }
}

fn test_item(plan: &TestPlan, test: &Test) -> Item {
    let mut details = plan.scenario_of(test).map(details_of).unwrap_or_default();
    details.extend(test.notes.iter().map(|note| (KEPT_NOTE, note.clone())));
    let progress = if test.is_in_progress { " (in progress)" } else { "" };
    let text = format!("`{}`: {}{progress}", test.name, plan.statement_of(test));
    Item { checkbox: Some(test.is_done), text, details }
}

fn details_of(scenario: &Scenario) -> Vec<(&'static str, String)> {
    let mut details = Vec::new();
    if !scenario.context.is_empty() && scenario.context != scenario.statement {
        details.push(("Part of", scenario.context.clone()));
    }
    if let Some(case) = &scenario.model_case {
        let title = if case.title == scenario.statement { String::new() } else { format!("“{}”, ", case.title) };
        details.push(("Case", format!("{title}written by {}", case.model)));
    }
    if scenario.has_to_wait {
        details.push(("Waits for", format!("{}, which is not marked as done", list(&scenario.tasks, 3))));
    }
    let steps = &scenario.steps;
    details.extend(steps.labelled().map(|(label, step)| (label, step.to_owned())));
    let lacking = match (steps.when.is_empty(), steps.then.is_empty() && scenario.origin > Origin::StatedTest) {
        (true, true) => Some("the steps and the expected result"),
        (true, false) => Some("the steps"),
        (false, true) => Some("the expected result"),
        (false, false) => None,
    };
    details.extend(lacking.map(|lacking| ("To write", lacking.to_owned())));
    details.extend(scenario.remark.clone().map(|remark| ("Note", remark)));
    let outcome = scenario.outcome.map(|outcome| format!("; {} by hand", outcome.label())).unwrap_or_default();
    details.push(("Source", format!("{}, {}{outcome}", scenario.id, scenario.source())));
    let (impact, probability) = (scenario.impact.explained(), scenario.probability.explained());
    details.push(("Priority", format!("{} = impact {impact} × probability {probability}", scenario.priority)));
    details.push(("Why", scenario.reason.clone()));
    details
}

fn coverage(plan: &TestPlan) -> Vec<Block> {
    let band = |band: Band| {
        let ids = |is_tested: bool| {
            let is_meant = |scenario: &&Scenario| scenario.band == band && scenario.is_tested() == is_tested;
            let ranked = plan.scenarios.iter().filter(|scenario| scenario.decision != Decision::InThePlan);
            let ids: Vec<&str> = ranked.filter(is_meant).map(|scenario| scenario.id.as_str()).collect();
            if ids.is_empty() { "none".to_owned() } else { list(&ids, 30) }
        };
        format!("{}. Matched to a test: {}. Not matched: {}.", band.label(), ids(true), ids(false))
    };
    let mut risks: Vec<&Scenario> = plan.open_risks().collect();
    risks.order_by_key(|scenario| std::cmp::Reverse(scenario.priority));
    let mut blocks = vec![Block::List(items([Band::Must, Band::Should, Band::Skip].map(band), None))];
    blocks.extend(titled("Blockers: Failed in Manual Testing", plan.blockers().map(line)));
    let mut lines = items(risks.iter().copied().map(line), None);
    // A case that a model has written is there for whoever takes the risk on.
    for (item, risk) in lines.iter_mut().zip(risks).take(MOST_ITEMS).filter(|(_, risk)| risk.model_case.is_some()) {
        item.details = risk.steps.labelled().map(|(label, step)| (label, step.to_owned())).collect();
    }
    if !lines.is_empty() {
        blocks
            .extend([Block::Heading("Open Risks: Ranked MUST, and Matched to No Test".to_owned()), Block::List(lines)]);
    }
    blocks
        .extend(titled("Stories That Are Matched to No Test", plan.untested_stories().into_iter().map(str::to_owned)));
    blocks
}

fn definition_of_done(plan: &TestPlan) -> Vec<Block> {
    let risks = match plan.open_risks().count() {
        0 => format!("Every scenario of priority {} or more is tested, covered or on a skip list", Band::LEAST_MUST),
        risks => format!("Someone has accepted, or added tests for, the {}", count(risks, "open risk")),
    };
    let setup = &plan.housekeeping.setup;
    let own = if plan.own_tests().next().is_some() {
        "The plan's own automated tests and those above"
    } else {
        "The tests above"
    };
    let command = setup.command.as_ref().map(|command| format!(" with `{command}`")).unwrap_or_default();
    let has_waiting_tests = !plan.implemented.is_empty() && !plan.pending.is_empty();
    let exception =
        if has_waiting_tests { ". Those that need a task which is not done yet are skipped until it is" } else { "" };
    let ours = [
        format!("{own} pass{command}, and none is flaky{exception}"),
        risks,
        "The tests that this task adds stay within the caps in its headings".to_owned(),
        "Each test past the baseline checks our own logic, and something that no other test does".to_owned(),
        "What is skipped is recorded in the matrix above".to_owned(),
    ];
    let thresholds = setup.thresholds.iter().map(|threshold| format!("This is met: {threshold}"));
    let chores = plan.chores.iter().take(8).map(|chore| format!("From the plan: {chore}"));
    let mut items = items(ours.into_iter().chain(thresholds).chain(chores), Some(false));
    for item in &mut items {
        item.checkbox = Some(plan.ticked.iter().any(|line| Words::new(line) == Words::new(&item.text)));
    }
    vec![Block::List(items)]
}
