//! What a requirement says, sorted by kind, and what it leaves out.

use serde::{Deserialize, Serialize};

use super::design::Design;
use super::scenario::{Kind, Origin, Scenario};
use super::sources::{plain, sentences};
use super::suite::test_type;
use crate::plan::{Plan, Role};
use crate::text::{Words, contains_any, ideas};
use crate::text::{count, list};

/// Unless it has a `model`, all but the last two lists are in the source's own words.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Analysis {
    /// The model that wrote the summary, the actors, rules, preconditions and workflows, and what is missing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model: Option<String>,
    pub(crate) summary: String,
    pub actors: Vec<String>,
    pub functional_requirements: Vec<String>,
    pub business_rules: Vec<String>,
    pub preconditions: Vec<String>,
    pub main_workflows: Vec<String>,
    pub(crate) positive_scenarios: Vec<String>,
    pub(crate) negative_scenarios: Vec<String>,
    pub(crate) edge_cases: Vec<String>,
    pub missing_information: Vec<String>,
    pub(crate) recommended_test_types: Vec<String>,
}

const ACTORS: [&str; 14] = [
    "user", "customer", "admin", "administrator", "visitor", "guest", "owner", "member", "operator", "manager",
    "developer", "staff", "player", "agent",
];
const RULES: &[&str] = &[
    "only", "at least", "at most", "no more than", "within", "never", "must not", "cannot", "maximum", "minimum",
    "up to", "expire*", "limit*", "unique",
];

fn is_vague(statement: &str) -> bool {
    let words = Words::new(statement);
    let gives_a_value = statement.contains(|c: char| c.is_ascii_digit()) || contains_any(statement, &[": '", ": \""]);
    !gives_a_value && (words.has(ideas::VAGUE) || words.has(ideas::UNSTATED_OUTCOME))
}

fn distinct(items: impl Iterator<Item = String>) -> Vec<String> {
    let mut seen = rustc_hash::FxHashSet::default();
    items.filter(|item| !item.is_empty() && seen.insert(item.to_lowercase())).take(super::MOST_SCENARIOS).collect()
}

pub(super) fn analyse(plans: &[&Plan<'_>], scenarios: &[Scenario], design: Option<&Design>) -> Analysis {
    const PASSAGES_IN_OPENING: usize = 200;
    let prose = |role: Role| {
        let passages = plans.iter().flat_map(|plan| &plan.passages);
        passages.filter(move |passage| passage.role == role && !passage.is_code).map(|passage| passage.text)
    };
    let of_kind = |kind| scenarios.iter().filter(move |scenario| scenario.kind == kind);
    let statements = |kind| of_kind(kind).map(|scenario| scenario.statement.clone()).collect();
    let criteria = scenarios
        .iter()
        .filter(|scenario| scenario.origin == Origin::Criterion)
        .map(|scenario| scenario.statement.clone());
    let stated = plans.iter().flat_map(|plan| &plan.requirements).map(|requirement| requirement.title);
    let stated = stated.chain(prose(Role::Requirement)).flat_map(sentences).map(|sentence| plain(&sentence));
    let functional_requirements = distinct(stated.chain(criteria));
    let opening: Vec<String> = [Role::Goal, Role::Requirement, Role::Other]
        .into_iter()
        .flat_map(prose)
        // Every ExecPlan opens with this.
        .filter(|text| !text.contains("is a living document"))
        .take(PASSAGES_IN_OPENING)
        .map(|text| plain(&text))
        .collect();
    let is_workflow = |scenario: &&Scenario| !scenario.steps.when.is_empty() && !scenario.steps.then.is_empty();
    let workflow = |scenario: &Scenario| [&scenario.steps.when[..], &scenario.steps.then].concat().join(" → ");

    let mut analysis = Analysis {
        summary: summary(&opening),
        actors: distinct(
            opening.iter().chain(scenarios.iter().map(|scenario| &scenario.statement)).flat_map(|text| actors(text)),
        ),
        business_rules: functional_requirements.iter().filter(|text| Words::new(text).has(RULES)).cloned().collect(),
        functional_requirements,
        preconditions: distinct(scenarios.iter().flat_map(|scenario| scenario.steps.given.clone())),
        main_workflows: distinct(of_kind(Kind::Positive).filter(is_workflow).map(workflow)),
        positive_scenarios: statements(Kind::Positive),
        negative_scenarios: statements(Kind::Negative),
        edge_cases: statements(Kind::Edge),
        recommended_test_types: distinct(scenarios.iter().map(|scenario| test_type(scenario).to_owned())),
        ..Analysis::default()
    };
    analysis.missing_information = missing(&analysis, plans, scenarios);
    match design.and_then(|design| design.analysis.clone()) {
        Some(by_model) => Analysis {
            model: Some(by_model.model),
            summary: by_model.summary,
            actors: by_model.actors,
            business_rules: by_model.business_rules,
            preconditions: by_model.preconditions,
            main_workflows: by_model.main_workflows,
            missing_information: by_model.missing_information,
            ..analysis
        },
        None => analysis,
    }
}

/// The first paragraph that says something by itself, and does not just open a list or name the file.
fn summary(opening: &[String]) -> String {
    let stands_alone = |text: &&String| {
        crate::text::word_count(text) > 3 && !text.ends_with(':') && !text.starts_with("Task list for")
    };
    opening.iter().find(stands_alone).cloned().unwrap_or_default()
}

/// The role in "As a shop owner, I want", and the usual names of people.
fn actors(text: &str) -> Vec<String> {
    const LENGTH_OF_PROSE: usize = 60;
    let words = Words::new(text);
    let in_story = ["As a ", "As an "].iter().find_map(|start| text.split_once(start)?.1.split_once(" I "));
    match in_story.map(|(role, _)| role.trim_end_matches(',')).filter(|role| role.len() < LENGTH_OF_PROSE) {
        Some(role) => vec![role.to_owned()],
        None => words
            .iter()
            .map(|word| word.trim_end_matches('s'))
            .filter(|word| ACTORS.contains(word))
            .map(str::to_owned)
            .collect(),
    }
}

fn missing(analysis: &Analysis, plans: &[&Plan<'_>], scenarios: &[Scenario]) -> Vec<String> {
    let ids = |keep: &dyn Fn(&Scenario) -> bool| {
        let ids: Vec<&str> =
            scenarios.iter().filter(|scenario| keep(scenario)).map(|scenario| scenario.id.as_str()).collect();
        (!ids.is_empty()).then(|| format!("{} ({})", count(ids.len(), "scenario"), list(&ids, 5)))
    };
    let lacks_its_spec =
        plans.first().is_some_and(|plan| plan.expects.spec_files.is_some() && !plan.expects.self_contained);
    let has_criteria = scenarios
        .iter()
        .any(|scenario| scenario.origin == Origin::Criterion && scenario.is_listed || scenario.outcome.is_some());
    let gaps = [
        (lacks_its_spec, "The spec files beside tasks.md, which hold the criteria. Give the whole folder."),
        (!has_criteria, "Acceptance criteria: none are listed."),
        (analysis.summary.is_empty(), "A goal."),
        (analysis.actors.is_empty(), "Who uses it."),
        (analysis.positive_scenarios.is_empty(), "A positive scenario: what happens when all goes well."),
        (analysis.negative_scenarios.is_empty(), "A negative scenario: what is refused, and how."),
        (analysis.edge_cases.is_empty(), "An edge case: empty, largest, repeated or simultaneous input."),
    ];
    let about_scenarios = [
        ids(&|scenario| scenario.is_planned() && scenario.steps.when.is_empty()).map(|ids| format!("Steps for {ids}.")),
        ids(&|scenario| {
            scenario.origin == Origin::EdgeCase && scenario.steps.then.is_empty() && scenario.outcome.is_none()
        })
        .map(|ids| format!("The expected outcome of the edge case in {ids}.")),
        ids(&|scenario| scenario.origin == Origin::Criterion && is_vague(&scenario.statement))
            .map(|ids| format!("A result that can be observed, in place of words such as “correctly”, for {ids}.")),
    ];
    let gaps = gaps.into_iter().filter(|(is_missing, _)| *is_missing).map(|(_, what)| what.to_owned());
    gaps.chain(about_scenarios.into_iter().flatten()).collect()
}
