use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    id: "missing-section",
    title: "The template's sections are all filled",
    severity: Severity::Critical,
    section: "structure",
    what: "A plan that follows the CodeRef template lacks its metadata or one of its ten sections. A section that \
        is empty, or says only \"N/A\" or \"TBD\", is missing. Other plans are not asked for these sections.",
    why: "Each section answers a question that the agent would otherwise answer by guessing.",
    failing: r#"{"META_DOCUMENTATION": {"feature_name": "export"},
 "UNIVERSAL_PLANNING_STRUCTURE": {
  "0_preparation": "Orders live in orders.rs",
  "1_executive_summary": "Export orders as CSV",
  "2_risk_assessment": {},
  "3_current_state_analysis": "There is no export",
  "4_key_features": ["CSV export"],
  "5_task_id_system": {"tasks": ["API-001: Add the export route"]},
  "6_implementation_phases": [{"name": "Export", "tasks": ["API-001"]}],
  "7_testing_strategy": ["Export 3 orders"],
  "8_success_criteria": ["The file has 4 lines"],
  "9_implementation_checklist": ["API-001"]}}"#,
    passing: r#"{"META_DOCUMENTATION": {"feature_name": "export"},
 "UNIVERSAL_PLANNING_STRUCTURE": {
  "0_preparation": "Orders live in orders.rs",
  "1_executive_summary": "Export orders as CSV",
  "2_risk_assessment": ["Large exports time out: stream the rows"],
  "3_current_state_analysis": "There is no export",
  "4_key_features": ["CSV export"],
  "5_task_id_system": {"tasks": ["API-001: Add the export route"]},
  "6_implementation_phases": [{"name": "Export", "tasks": ["API-001"]}],
  "7_testing_strategy": ["Export 3 orders"],
  "8_success_criteria": ["The file has 4 lines"],
  "9_implementation_checklist": ["API-001"]}}"#,
    remedy: "Write the missing sections",
    finds_absence: true,
    applies: |cx| !cx.plan.sections.is_empty(),
    check,
    ..Rule::BASE
};

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    for section in &cx.plan.sections {
        let message = match section.state {
            SectionState::Filled => continue,
            SectionState::Empty => format!("The section {} is empty.", section.key),
            SectionState::Absent => format!("The section {} is missing.", section.key),
        };
        faults.push(
            Fault::new(section.head, message, format!("Write down {}.", section.purpose)).about_name(section.key),
        );
    }
}
