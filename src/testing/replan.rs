//! Compares the ideal tests with those of an earlier test task: keep, update, obsolete or create.

use serde::{Deserialize, Serialize};

use super::earlier::{self, EarlierTask, EarlierTest};
use super::steps::Steps;
use super::{Test, TestPlan};
use crate::error::Error;
use crate::labelled::labelled;
use crate::order::Order;
use crate::plan::Status;
use crate::source::{Attachment, Source};
use crate::text::{self, Gist, Words, quote};

labelled!(
    /// In the order in which they are carried out.
    Operation {
        Update = "UPDATE",
        Obsolete = "OBSOLETE",
        Create = "CREATE",
        Keep = "KEEP",
    }
);

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Change {
    pub operation: Operation,
    /// The test's name.
    pub test: String,
    /// What to do, given how far the earlier test had come.
    pub action: String,
}

pub(super) fn apply(plan: &mut TestPlan, source: &Source) -> Result<(), Error> {
    let Some(file) = source.attachment(Attachment::EarlierTestTask) else {
        return Ok(());
    };
    let task = earlier::read(source, file.span)?;
    check_is_about(plan, &task)?;
    let earlier = task.tests;
    (plan.notes, plan.ticked) = (task.notes, task.ticked);

    let ideal: Vec<&str> = plan.tests.iter().map(|test| plan.statement_of(test)).collect();
    let mut pairs = text::pair(&earlier.iter().map(|test| test.statement.as_str()).collect::<Vec<_>>(), &ideal);
    for (index, old) in earlier.iter().enumerate() {
        let namesake =
            plan.tests.iter().position(|test| test.name == old.name).filter(|test| !pairs.contains(&Some(*test)));
        pairs[index] = pairs[index].or(namesake);
    }
    let rivals = earlier.iter().zip(&pairs).filter(|(_, paired)| paired.is_none()).filter_map(|(old, _)| {
        let rival = ideal.iter().position(|new| Gist::of(new).likeness(&Gist::of(&old.statement)) >= text::REWORDED)?;
        let other = &earlier[pairs.iter().position(|paired| *paired == Some(rival))?].name;
        Some(format!("The earlier tests `{other}` and `{}` match the same scenario. Decide which to keep.", old.name))
    });
    let rivals: Vec<String> = rivals.collect();
    plan.warnings.extend(rivals);

    let mut changes = Vec::new();
    for (old, &paired) in earlier.iter().zip(&pairs) {
        let operation = match paired {
            None => Operation::Obsolete,
            Some(test) if is_unchanged(old, plan, &plan.tests[test]) => Operation::Keep,
            Some(_) => Operation::Update,
        };
        let is_free = plan.tests.iter().all(|test| test.name != old.name);
        let remark = paired.and_then(|test| plan.scenario_of(&plan.tests[test])?.remark.as_deref().map(Words::new));
        let notes = old.notes.iter().filter(|note| Some(Words::new(note)) != remark).cloned();
        if paired.is_none() {
            plan.notes.extend(notes.clone().map(|note| format!("On `{}`: {note}", old.name)));
        }
        if let Some(test) = paired.map(|test| &mut plan.tests[test]) {
            test.is_done = operation == Operation::Keep && old.status == Status::Done;
            (test.is_in_progress, test.notes) = (old.status == Status::InProgress, notes.collect());
            // Code may already go by the earlier name.
            if is_free && test.level == old.level {
                test.name.clone_from(&old.name);
            }
        }
        changes.push(Change { operation, test: old.name.clone(), action: action(operation, old.status).to_owned() });
    }
    for (_, test) in plan.tests.iter().enumerate().filter(|(index, _)| !pairs.contains(&Some(*index))) {
        changes.push(Change { operation: Operation::Create, test: test.name.clone(), action: "Write it.".to_owned() });
    }
    changes.order_by_key(|change| change.operation);
    plan.replan = Some(changes);
    Ok(())
}

fn check_is_about(plan: &TestPlan, task: &EarlierTask) -> Result<(), Error> {
    let Some(name) = &task.name else {
        return match task.tests.is_empty() {
            true => Err(Error::invalid(
                "The earlier test task has no tests. Each is a checkbox with a name, such as `- [ ] test_e2e_login`.",
            )),
            false => Ok(()),
        };
    };
    let has_its_name = Words::new(name) == Words::new(&plan.name);
    let written = task.tests.iter().map(|test| test.statement.as_str());
    let written: Vec<&str> = written.filter(|statement| !statement.starts_with("Placeholder")).collect();
    let statements: Vec<&str> = plan.scenarios.iter().map(|scenario| scenario.statement.as_str()).collect();
    let shares_a_scenario = text::pair(&written, &statements).iter().any(Option::is_some);
    if shares_a_scenario || written.is_empty() || (has_its_name && !text::is_generic_name(name)) {
        return Ok(());
    }
    Err(Error::invalid(format!(
        "The earlier test task is for {}, and none of its tests is about this plan or story.",
        quote(name)
    )))
}

fn is_unchanged(old: &EarlierTest, plan: &TestPlan, test: &Test) -> bool {
    let wording = |statement: &str, steps: &Steps| {
        Words::new(&steps.labelled().fold(statement.to_owned(), |text, (_, step)| text + " " + step))
    };
    let steps = plan.scenario_of(test).map(|scenario| scenario.steps.clone()).unwrap_or_default();
    old.level == test.level && wording(&old.statement, &old.steps) == wording(plan.statement_of(test), &steps)
}

fn action(operation: Operation, status: Status) -> &'static str {
    match (operation, status) {
        (Operation::Keep, _) => "Nothing to do.",
        (Operation::Update, Status::Done) => "It is done, so leave that record, and make the change as a follow-up.",
        (Operation::Obsolete, Status::Done) => "It is done, so it stays, though it would no longer be planned.",
        (_, Status::InProgress) => "Warning only: it is in progress, so tell whoever is writing it.",
        (Operation::Update, _) => "Rewrite it as described in this task.",
        _ => "Cancel it. Do not delete the record.",
    }
}
