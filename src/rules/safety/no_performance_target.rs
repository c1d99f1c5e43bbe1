use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    id: "no-performance-target",
    title: "Heavy data work has a performance target",
    severity: Severity::Note,
    section: "quality",
    what: "Two or more tasks move data in bulk, and the plan gives no time or rate to stay within.",
    why: "Code that is right on ten rows can take a day on ten million, and no test will say so.",
    failing: "# Export plan

## Tasks

- [ ] Backfill the totals of all past orders
- [ ] Add a bulk import of orders",
    passing: "# Export plan

## Tasks

- [ ] Backfill the totals of all past orders
- [ ] Add a bulk import of orders
- [ ] Check that a million orders take under 5 minutes",
    remedy: "Set a performance target",
    finds_absence: true,
    phrases: &[&HEAVY],
    applies: |cx| cx.is_about(&HEAVY, 2),
    check,
    ..Rule::BASE
};

static HEAVY: Phrases = Phrases::new(&[
    "backfill*", "bulk import", "bulk insert", "bulk export", "bulk load*", "bulk update", "batch process*",
    "millions of", "million rows", "million records", "large dataset*", "etl", "data migration", "full table scan",
    "crawl", "high throughput",
]);

const UNITS_OF_PACE: &[&str] =
    &["ms", "s", "sec", "second", "seconds", "min", "minute", "minutes", "rps", "qps", "fps"];

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    if !cx.plan.passages.iter().any(sets_a_target) {
        let advice = "Say how much data there is, and how long it may take.";
        faults.extend(cx.never_addressed(&HEAVY, "heavy data work", "no performance target", advice));
    }
}

fn sets_a_target(passage: &Passage<'_>) -> bool {
    if !passage.role.is_live() || passage.role.is_bookkeeping() {
        return false;
    }
    quantities(&passage.text).any(|(_, unit)| is_one_of(unit, UNITS_OF_PACE)) || passage.text.contains(" per second")
}
