//! A test plan for the terminal.

use std::fmt::Write;

use planproof::testing::{Scenario, TestPlan};

use crate::output;

pub(super) fn preview(plan: &TestPlan) -> String {
    const MOST_LISTED: usize = 10;
    let mut text = format!("{}: {}.\n", plan.name, plan.headline());
    for warning in &plan.warnings {
        let _ = writeln!(text, "warning: {warning}");
    }
    let own: Vec<&Scenario> = plan.own_tests().collect();
    text += if own.is_empty() { "" } else { "\nThe plan's own tests, which are not proposed again:\n" };
    for test in own.iter().take(MOST_LISTED) {
        let _ = writeln!(text, "      {}: {}", test.id, test.statement);
    }
    if own.len() > MOST_LISTED {
        let _ = writeln!(text, "      and {} more", own.len() - MOST_LISTED);
    }
    for test in &plan.tests {
        let scenario = plan.scenario_of(test);
        let _ = writeln!(
            text,
            "\n{:>4}  {:<12} {}",
            scenario.map(Scenario::priority_label).unwrap_or_default(),
            test.level.label(),
            plan.statement_of(test)
        );
        if let Some(scenario) = scenario {
            let _ = writeln!(text, "{:19}{}, {}. {}", "", scenario.id, scenario.source(), scenario.reason);
            if let Some(model) = scenario.model() {
                let _ = writeln!(text, "{:19}Steps and scores by {model}.", "");
            }
        }
    }
    let risks: Vec<_> = plan.open_risks().collect();
    text += if risks.is_empty() { "" } else { "\nOpen risks, which are ranked MUST and matched to no test:\n" };
    for risk in risks.iter().take(MOST_LISTED) {
        let _ = writeln!(text, "{:>4}  {}: {}", risk.priority_label(), risk.id, risk.statement);
    }
    if risks.len() > MOST_LISTED {
        let _ = writeln!(text, "      and {} more", risks.len() - MOST_LISTED);
    }
    for (index, change) in plan.replan.iter().flatten().enumerate() {
        let _ = writeln!(
            text,
            "{}{:<9}{}: {}",
            if index == 0 { "\n" } else { "" },
            change.operation.label(),
            change.test,
            change.action
        );
    }
    let missing = &plan.analysis.missing_information;
    match &plan.analysis.model {
        _ if missing.is_empty() => {}
        Some(model) => _ = writeln!(text, "\nOpen questions, by {model}:"),
        None => text += "\nWhat the rules did not recognise:\n",
    }
    for what in missing {
        let _ = writeln!(text, "  - {what}");
    }
    if text.contains('≈') {
        text += "\n≈ marks a priority that is estimated from the wording.\n";
    }
    output::printable(&text)
}
