//! Compares the ideal tests with those of an earlier test task: keep, update, obsolete or create.

use serde::{Deserialize, Serialize};

use super::earlier::{self, EarlierTask, EarlierTest};
use super::steps::Steps;
use super::{Decision, Scenario, Test, TestPlan};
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
    let gists: Vec<Gist> = ideal.iter().map(|new| Gist::of(new)).collect();
    let rivals = earlier.iter().zip(&pairs).filter(|(_, paired)| paired.is_none()).filter_map(|(old, _)| {
        let gist = Gist::of(&old.statement);
        let rival = gists.iter().position(|new| new.likeness(&gist) >= text::REWORDED)?;
        let other = &earlier[pairs.iter().position(|paired| *paired == Some(rival))?].name;
        Some(format!("The earlier tests `{other}` and `{}` match the same scenario. Decide which to keep.", old.name))
    });
    let rivals: Vec<String> = rivals.collect();
    plan.warnings.extend(rivals);

    let (mut changes, planned) = (Vec::new(), plan.tests.len());
    for (old, &paired) in earlier.iter().zip(&pairs) {
        let asides = paired.map(|test| asides_in(old, plan, &plan.tests[test])).unwrap_or_default();
        let operation = match paired {
            None => Operation::Obsolete,
            Some(test) if is_unchanged(old, plan, &plan.tests[test]) => Operation::Keep,
            Some(_) => Operation::Update,
        };
        let is_free = plan.tests.iter().all(|test| test.name != old.name);
        let remark = paired.and_then(|test| plan.scenario_of(&plan.tests[test])?.remark.as_deref().map(Words::new));
        let notes = old.notes.iter().filter(|note| Some(Words::new(note)) != remark).cloned().chain(asides);
        let is_begun = matches!(old.status, Status::InProgress | Status::Done);
        let stays = paired.is_none() && is_begun && keep_begun_test(plan, old);
        if paired.is_none() && !stays {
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
    for (_, test) in plan.tests[..planned].iter().enumerate().filter(|(index, _)| !pairs.contains(&Some(*index))) {
        changes.push(Change { operation: Operation::Create, test: test.name.clone(), action: "Write it.".to_owned() });
    }
    changes.order_by_key(|change| change.operation);
    plan.replan = Some(changes);
    Ok(())
}

/// Keeps the record of a test that is begun or done, and would no longer be planned: among the tests if its scenario is
/// still there, which is the answer, and otherwise as a note.
fn keep_begun_test(plan: &mut TestPlan, old: &EarlierTest) -> bool {
    let (is_done, name, words) = (old.status == Status::Done, old.name.clone(), Words::new(&old.statement));
    let is_its_own = |scenario: &Scenario| {
        !scenario.is_planned() && scenario.own_test.is_none() && Words::new(&scenario.statement) == words
    };
    let is_free = plan.tests.iter().all(|test| test.name != name);
    let Some(index) = plan.scenarios.iter().position(is_its_own).filter(|_| is_free) else {
        let state = if is_done { "done" } else { "in progress" };
        plan.notes.push(format!("No longer planned, and {state}: `{name}` ({}).", old.statement));
        return false;
    };
    let scenario = &mut plan.scenarios[index];
    (scenario.decision, scenario.level) = (Decision::Planned, old.level);
    "Work on it had begun, so it stays, though it would no longer be planned.".clone_into(&mut scenario.reason);
    let (level, kind, notes) = (old.level, scenario.kind, old.notes.clone());
    plan.tests.push(Test { name, level, scenario: Some(index), is_done, is_in_progress: !is_done, notes, kind });
    true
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

/// The step of `new` that `step` is, with a remark in brackets after it.
fn step_before_aside<'s>(step: &str, new: &'s Steps) -> Option<&'s str> {
    let (before, _) = step.strip_suffix(')')?.rsplit_once(" (")?;
    new.labelled().map(|(_, step)| step).find(|step| Words::new(step) == Words::new(before))
}

/// The steps to which someone has added a remark.
fn asides_in(old: &EarlierTest, plan: &TestPlan, test: &Test) -> Vec<String> {
    let Some(scenario) = plan.scenario_of(test) else { return Vec::new() };
    let steps = old.steps.labelled().map(|(_, step)| step);
    steps.filter(|step| step_before_aside(step, &scenario.steps).is_some()).map(str::to_owned).collect()
}

fn is_unchanged(old: &EarlierTest, plan: &TestPlan, test: &Test) -> bool {
    let steps = plan.scenario_of(test).map(|scenario| scenario.steps.clone()).unwrap_or_default();
    let wording = |statement: &str, own: &Steps| {
        let bare = own.labelled().map(|(_, step)| step_before_aside(step, &steps).unwrap_or(step));
        Words::new(&bare.fold(statement.to_owned(), |text, step| text + " " + step))
    };
    old.level == test.level && wording(&old.statement, &old.steps) == wording(plan.statement_of(test), &steps)
}

fn action(operation: Operation, status: Status) -> &'static str {
    match (operation, status) {
        (Operation::Keep, Status::Done) => "Nothing to do.",
        (Operation::Keep, _) => "It has not changed, and is still to be finished.",
        (Operation::Update, Status::Done) => "It was done in its earlier form. Make the change as a follow-up.",
        (Operation::Obsolete, Status::Done) => "It is done, so it stays, though it would no longer be planned.",
        (_, Status::InProgress) => "Warning only: it is in progress, so tell whoever is writing it.",
        (Operation::Update, _) => "Rewrite it as described in this task.",
        _ => "Cancel it. Do not delete the record.",
    }
}
