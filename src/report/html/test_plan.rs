//! The test plan: its part of the report, and the preview of the test task.

use maud::{Markup, PreEscaped, html};

use super::sheet::{checkbox_tag, message};
use crate::analysis::Analysis;
use crate::source::FileRole;
use crate::syntax::markdown::Checkbox;
use crate::testing::task::{Block, Task};
use crate::testing::{Band, Scenario, TestPlan};

/// Nothing unless there is a scenario, or something was attached that cannot be used.
pub(super) fn render(analysis: &Analysis) -> Option<Markup> {
    let has_test_input =
        analysis.input().roles().any(|(role, _)| matches!(role, FileRole::Attachment(kind) if kind.feeds_tests()));
    match analysis.test_plan() {
        Ok(plan) if !plan.scenarios.is_empty() => Some(overview(plan)),
        Err(error) if has_test_input => Some(html! { p { "There is no test plan. " (message(&error.message)) } }),
        _ => None,
    }
}

/// The whole test task, for a host page that has the report's style sheets. Headings start at `h3`.
pub fn test_task_fragment(plan: &TestPlan) -> String {
    let task = Task::new(plan);
    let markup = html! {
        h3 { (task.title) }
        (blocks(&task.preface))
        @for (heading, section) in &task.sections { h3 { (heading) } (blocks(section)) }
    };
    markup.into_string()
}

fn overview(plan: &TestPlan) -> Markup {
    const MOST_RISKS: usize = 10;
    let risks: Vec<&Scenario> = plan.open_risks().collect();
    html! {
        p {
            strong { (plan.headline()) "." }
            @if plan.scenarios.iter().any(Scenario::is_estimated) {
                " A priority marked ≈ is estimated from the wording."
            }
        }
        @for warning in &plan.warnings { div.callout.major { (message(warning)) } }
        div.ranking {
            (heat_map(plan))
            ol.planned { @for test in &plan.tests {
                li {
                    (message(plan.statement_of(test))) " " span.facts {
                        (test.level.label())
                        @if let Some(scenario) = plan.scenario_of(test) { " · " (priority(scenario)) }
                    }
                }
            } }
        }
        @if let Some(model) = plan.scenarios.iter().find_map(Scenario::model) {
            p.facts { "Cases and scores by " (model) " are among these. The test task marks each." }
        }
        @if !risks.is_empty() {
            h3 { "Open risks" }
            ul {
                @for risk in risks.iter().take(MOST_RISKS) {
                    li { (message(&risk.statement)) " " span.facts { (priority(risk)) } }
                }
                @if risks.len() > MOST_RISKS { li { "And " (risks.len() - MOST_RISKS) " more, in the test task." } }
            }
        }
        details.test-task { summary { "The whole test task" } (PreEscaped(test_task_fragment(plan))) }
    }
}

fn priority(scenario: &Scenario) -> String {
    format!("priority {}", scenario.priority_label())
}

fn heat_map(plan: &TestPlan) -> Markup {
    let count = |impact, probability| {
        plan.scenarios
            .iter()
            .filter(|scenario| (scenario.impact.value, scenario.probability.value) == (impact, probability))
            .count()
    };
    html! {
        table.heat-map {
            caption { "Impact ↑ and probability →" }
            @for impact in (1..=5).rev() { tr {
                th scope="row" aria-label={ "Impact " (impact) } { (impact) }
                @for probability in 1..=5 { td class=(Band::of(impact * probability).label()) {
                    @if let count @ 1.. = count(impact, probability) { (count) }
                } }
            } }
            tr {
                td {}
                @for probability in 1..=5 {
                    th scope="col" aria-label={ "Probability " (probability) } { (probability) }
                }
            }
        }
    }
}

fn blocks(blocks: &[Block]) -> Markup {
    html! { @for block in blocks { @match block {
        Block::Heading(title) => h4 { (title) },
        Block::Paragraph(text) => p { (message(text)) },
        Block::List(items) => ul { @for item in items { li {
            @if let Some(checked) = item.checkbox {
                (PreEscaped(checkbox_tag(Checkbox { checked, is_begun: false, starred: false })))
            }
            (message(&item.text))
            @if !item.details.is_empty() {
                ul { @for (label, text) in &item.details { li { strong { (label) ":" } " " (message(text)) } } }
            }
        } } },
        Block::Table(rows) => div.scroll tabindex="0" { table {
            thead { tr { @for name in &rows[0] { th scope="col" { (name) } } } }
            tbody { @for row in &rows[1..] { tr { @for cell in row { td { (message(cell)) } } } } }
        } },
    } } }
}
