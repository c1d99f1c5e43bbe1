use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    id: "value-conflict",
    title: "The tasks use the values of the goal",
    severity: Severity::Minor,
    section: "completeness",
    what: "The goal states a rate, such as 100 requests per minute, which no task uses, and a task or a check has \
        another.",
    why: "The work is built and checked to the wrong figure.",
    failing: "**Goal:** Allow 100 requests per minute.

## Tasks

- [ ] Set a limit of 60 requests per minute in src/server.ts",
    passing: "**Goal:** Allow 100 requests per minute.

## Tasks

- [ ] Set a limit of 100 requests per minute in src/server.ts",
    remedy: "Settle on one value",
    phrases: &[&RATES],
    check,
    ..Rule::BASE
};

static RATES: Phrases = Phrases::new(&["per second", "per minute", "per hour", "per day", "per page"]);

struct Rate<'h, 'a> {
    hit: &'h Hit<'a>,
    number: &'a str,
    /// `requests per minute`
    unit: String,
}

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    let rates: Vec<Rate<'_, '_>> = cx.hits(&RATES).iter().filter_map(rate_at).collect();
    let mut goals = rates.iter().filter(|rate| rate.hit.passage.role == Role::Goal);
    // With several, the goal may tell of today's figure too, or of a figure for each kind of user.
    let (Some(goal), None) = (goals.next(), goals.next()) else { return };
    let is_of_the_work =
        |rate: &&Rate<'_, '_>| rate.hit.passage.role == Role::Instruction || rate.hit.passage.role.is_check();
    let used: Vec<&Rate<'_, '_>> = rates.iter().filter(is_of_the_work).filter(|rate| rate.unit == goal.unit).collect();
    if used.iter().any(|rate| rate.number == goal.number) {
        return;
    }
    for Rate { hit, number, unit } in used.into_iter().take(3) {
        let message = format!("{} has {number} {unit}, and the goal has {}.", cx.speaker(hit.passage), goal.number);
        let fault = Fault::new(
            hit.passage.text.part(number).span(),
            message,
            "Use the goal's figure, or say why this one differs.",
        );
        faults.push(fault.about(format!("{number} {unit}")).related_to(goal.hit.passage.text.part(goal.number).span()));
    }
}

fn rate_at<'h, 'a>(hit: &'h Hit<'a>) -> Option<Rate<'h, 'a>> {
    let mut words = hit.before().split_whitespace().rev();
    let (noun, number) = (words.next()?, words.next()?.trim_matches(['*', '(']));
    let is_a_rate = number.parse::<u32>().is_ok() && noun.chars().all(char::is_alphabetic) && hit.is_prose();
    is_a_rate.then(|| Rate { hit, number, unit: format!("{noun} {}", hit.text().as_str()).to_lowercase() })
}
