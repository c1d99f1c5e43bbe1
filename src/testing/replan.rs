//! Compares the ideal tests with those of an earlier test task: keep, update, obsolete or create.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::scenario::Level;
use super::sources::plain;
use super::steps::{Part, Steps};
use super::{Test, TestPlan};
use crate::error::Error;
use crate::labelled::labelled;
use crate::order::Order;
use crate::plan::Status;
use crate::source::Attachment;
use crate::source::Source;
use crate::syntax::markdown::{self, Outline};
use crate::text::{self, Gist, Words};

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

#[derive(Debug, Default)]
struct Earlier {
    name: String,
    statement: String,
    level: Level,
    steps: Steps,
    status: Status,
}

pub(super) fn apply(plan: &mut TestPlan, source: &Source) -> Result<(), Error> {
    let Some(file) = source.attachment(Attachment::EarlierTestTask) else {
        return Ok(());
    };
    let text = source.text[file.span.range()].trim();
    let earlier = match text.chars().next() {
        None => return Ok(()),
        Some('{') => from_json(text)?,
        _ => from_markdown(&markdown::parse(&source.text, file.span)?),
    };
    if earlier.is_empty() {
        return Err(Error::invalid(
            "The earlier test task has no tests. Each is a checkbox with a name, such as `- [ ] test_e2e_login`.",
        ));
    }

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
        if let Some(test) = paired.map(|test| &mut plan.tests[test]) {
            test.is_done = operation == Operation::Keep && old.status == Status::Done;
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

fn is_unchanged(old: &Earlier, plan: &TestPlan, test: &Test) -> bool {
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

fn status(written: &str) -> Status {
    match Words::new(written) {
        words if words.has(&["^done", "^complete*"]) => Status::Done,
        words if words.has(&["in progress", "to review", "in review"]) => Status::InProgress,
        _ => Status::Open,
    }
}

fn from_json(text: &str) -> Result<Vec<Earlier>, Error> {
    let task: Value = serde_json::from_str(text)
        .map_err(|error| Error::invalid(format!("The earlier test task is not JSON: {error}.")))?;
    let lists = Level::ALL.into_iter().zip(super::task::LEVEL_KEYS);
    let tests = lists
        .flat_map(|(level, key)| task["testPlan"][key].as_array().into_iter().flatten().map(move |test| (level, test)));
    let earlier = |(level, test): (Level, &Value)| Earlier {
        name: plain(test["name"].as_str().unwrap_or_default()),
        statement: test["statement"].as_str().unwrap_or_default().to_owned(),
        steps: Steps::deserialize(&test["scenario"]["steps"]).unwrap_or_default(),
        status: status(test["status"].as_str().or(task["status"].as_str()).unwrap_or_default()),
        level,
    };
    Ok(tests.map(earlier).filter(|test| !test.name.is_empty()).take(super::MOST_SCENARIOS).collect())
}

fn from_markdown(outline: &Outline<'_>) -> Vec<Earlier> {
    let (mut tests, mut level, mut heading, mut whole) = (Vec::<Earlier>::new(), None, "", Status::Open);
    let mut latest = None;
    for (index, block) in outline.blocks.iter().enumerate() {
        let line = plain(&block.text);
        let (label, rest) = line.split_once(':').map_or((line.as_str(), ""), |(label, rest)| (label, rest.trim()));
        let name = line.split(|c: char| !c.is_alphanumeric() && c != '_').find(|word| word.starts_with("test_"));
        match (block.heading_level(), block.checkbox().zip(name).zip(level)) {
            (Some(..=2), _) => {
                level =
                    Level::ALL.into_iter().find(|level| Words::new(&line).has(&[&format!("{} tests", level.label())]));
            }
            (Some(_), _) => heading = block.text.as_str(),
            (_, Some(((checkbox, name), level))) if tests.len() < super::MOST_SCENARIOS => {
                let (rest, is_begun) = rest.strip_suffix("(in progress)").map_or((rest, false), |rest| (rest, true));
                let title = heading.split_once(": ").map_or(heading, |(_, title)| title);
                latest = Some(index);
                tests.push(Earlier {
                    name: name.to_owned(),
                    statement: if rest.is_empty() { plain(title) } else { rest.to_owned() },
                    status: if checkbox.checked {
                        Status::Done
                    } else if is_begun {
                        Status::InProgress
                    } else {
                        whole
                    },
                    steps: Steps::default(),
                    level,
                });
            }
            _ if tests.is_empty() && label == "Status" => whole = status(rest),
            _ => {
                let is_in_latest_test = latest.is_some() && block.parent == latest;
                if is_in_latest_test
                    && let Some(part) = Part::named(label, None)
                    && let Some(test) = tests.last_mut()
                {
                    test.steps.push(part, rest);
                }
            }
        }
    }
    tests
}
