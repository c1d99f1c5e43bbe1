use rustc_hash::{FxHashMap, FxHashSet};

use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    id: "numbering-gap",
    title: "Numbers run on",
    severity: Severity::Note,
    section: "completeness",
    what: "Among phases, properties, numbered sections or the items of one list, a number is skipped or stands twice. \
        The ids of tasks, numbers that start again, and steps of ten are left alone.",
    why: "A part was lost in an edit, or two parts will be taken for one.",
    failing: "## Phase 1: Query

- [ ] Add the query

## Phase 2: Route

- [ ] Add the route

## Phase 4: Page

- [ ] Add the link",
    passing: "## Phase 1: Query

- [ ] Add the query

## Phase 2: Route

- [ ] Add the route

## Phase 3: Page

- [ ] Add the link",
    remedy: "Check the numbering",
    finds_absence: true,
    check,
    ..Rule::BASE
};

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    const WIDEST_GAP: u32 = 4;
    let mut latest: FxHashMap<_, (&Numbered<'_>, u32, usize)> = FxHashMap::default();
    let mut reported = FxHashSet::default();
    for line in cx.plan.numbered.iter().filter(|line| is_in_a_count(line)) {
        let (group, last) = line.number.as_str().rsplit_once('.').unwrap_or(("", &line.number));
        let Ok(number) = last.parse::<u32>() else { continue };
        // Waves and phases may share one count.
        let series = if is_one_of(line.series, &["phase", "wave"]) { "phase" } else { line.series };
        let key = (line.parent, line.is_a_heading, series, group);
        let run = latest.get(&key).filter(|(_, before, _)| before + 1 == number).map_or(1, |(_, _, run)| run + 1);
        let Some((earlier, before, run)) = latest.insert(key, (line, number, run)) else { continue };
        let problem = match number.checked_sub(before) {
            Some(0) if line.is_a_heading && number > 1 && line.series.is_empty() => "stands twice".to_owned(),
            Some(2..=WIDEST_GAP) if run > 1 => format!("follows {}", name_of(earlier)),
            _ => continue,
        };
        if reported.insert(key) {
            faults.push(fault(line, &problem).related_to(earlier.number.span()));
        }
    }
    check_properties(cx, faults);
}

/// Tasks keep their ids when one is dropped, and a line that names a phase may be one of a choice of them.
fn is_in_a_count(line: &Numbered<'_>) -> bool {
    if line.series.is_empty() {
        !line.is_a_task
    } else {
        line.is_a_heading && is_one_of(line.series, &["phase", "wave"])
    }
}

/// Kiro's tasks test the design's numbered properties, in any order.
fn check_properties(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    let lines = cx.plan.numbered.iter().filter(|line| line.series.eq_ignore_ascii_case("property"));
    let mut properties: Vec<(u32, &Numbered<'_>)> =
        lines.filter_map(|line| Some((line.number.parse().ok()?, line))).collect();
    properties.order_by_key(|(number, _)| *number);
    let gaps: Vec<_> = properties.windows(2).filter(|pair| pair[1].0 - pair[0].0 > 1).collect();
    if let Some(pair) = gaps.first().filter(|_| gaps.len() * 4 < properties.len()) {
        faults.push(fault(pair[1].1, &format!("has a task, and Property {} has none", pair[0].0 + 1)));
    }
}

fn name_of(line: &Numbered<'_>) -> String {
    format!("{} {}", if line.series.is_empty() { "number" } else { line.series }, line.number.as_str())
}

fn fault(line: &Numbered<'_>, problem: &str) -> Fault {
    let message = format!("{} {problem}.", capitalise(&name_of(line)));
    Fault::new(line.number.span(), message, "Put back what is missing, or correct the numbers.")
        .about_name(name_of(line))
}
