//! Scenarios that are written out over several lines: Gherkin, OpenSpec's `#### Scenario:`, and `**AC1:**` with
//! bullets.

use super::{lines, manual, plain};
use crate::source::Text;
use crate::syntax::markdown::{BlockKind, Outline};
use crate::testing::scenario::Scenario;
use crate::testing::steps::{Part, Steps};
use crate::text::is_one_of;

pub(super) fn scenarios(outline: &Outline<'_>) -> Vec<Scenario> {
    let mut found = Vec::new();
    let mut open: Option<(Scenario, Option<Part>)> = None;
    let (mut context, mut is_removed) = (String::new(), false);
    for block in outline.blocks.iter().take_while(|block| !manual::is_heading(block)) {
        let is_gherkin = || block.text.contains("Scenario") && block.text.contains("Then ");
        // OpenSpec lists the behaviour that a change takes away.
        if block.heading_level().is_some_and(|level| level <= 2) {
            is_removed = block.text.starts_with("REMOVED");
        }
        if is_removed
            || matches!(block.kind, BlockKind::Row { .. })
            || matches!(block.kind, BlockKind::Code) && !is_gherkin()
        {
            continue;
        }
        for line in
            block.text.as_str().lines().map(|line| block.text.part(line).trimmed()).filter(|line| !line.is_empty())
        {
            let current = open.as_ref().and_then(|(_, part)| *part);
            // A new "Given", or a "When" after a "Then" that had no title, starts the next scenario.
            let goes_on = |part: Part, (scenario, _): &(Scenario, Option<Part>)| {
                current != Some(Part::Then) || part == Part::Then || !scenario.statement.is_empty()
            };
            match (title(line), step(&line, current)) {
                (Some(scenario), _) => found.extend(open.replace((scenario, None)).and_then(finish)),
                (_, Some((part, text))) => {
                    if !open.as_ref().is_some_and(|open| goes_on(part, open)) {
                        found.extend(
                            open.replace((Scenario { span: line.span(), ..Scenario::default() }, None))
                                .and_then(finish),
                        );
                    }
                    if let Some((scenario, current)) = &mut open {
                        scenario.steps.push(part, &text);
                        (scenario.span, *current) = (scenario.span.to(line.span()), Some(part));
                    }
                }
                _ => {
                    found.extend(open.take().and_then(finish));
                    if block.heading_level().is_some() {
                        context = plain(&line);
                    }
                }
            }
            if let Some((scenario, _)) = open.as_mut().filter(|(scenario, _)| scenario.context.is_empty()) {
                scenario.context.clone_from(&context);
            }
        }
    }
    found.extend(open.and_then(finish));
    found
}

fn title(line: Text<'_>) -> Option<Scenario> {
    const LOOK_AHEAD: usize = 24;
    let start = line[..line.floor_char_boundary(LOOK_AHEAD)].trim_start_matches(['*', ' ']);
    let (label, statement) = if start.starts_with("AC") {
        lines::numbered_criterion(&line).map(|(label, title)| (Some(label), title))?
    } else if start.starts_with("Scenario") {
        (None, lines::field(&line)?.1)
    } else {
        return None;
    };
    Some(Scenario { label, steps: Steps::of(&statement), statement, span: line.span(), ..Scenario::default() })
}

/// The part that `line` gives, unless it is a whole scenario in itself.
fn step(line: &str, current: Option<Part>) -> Option<(Part, String)> {
    let keyword = line.trim_start_matches(['*', '-', ' ']).split(|c: char| !c.is_alphabetic()).next()?;
    if !is_one_of(keyword, &["given", "when", "then", "and", "but"]) {
        return None;
    }
    let part = Part::named(keyword, current)?;
    let line = plain(line);
    let text = line.split_once(keyword)?.1.trim_start_matches([':', '*', ' ']);
    let is_whole =
        || !Steps::of(&line).is_empty() && (line.contains("SHALL") || line.to_lowercase().contains(" then "));
    (part == Part::Then || !is_whole()).then(|| (part, text.to_owned()))
}

fn finish((mut scenario, _): (Scenario, Option<Part>)) -> Option<Scenario> {
    if scenario.statement.is_empty() {
        let mut previous = "";
        let steps = scenario.steps.labelled().map(|(label, step)| {
            format!("{} {step}", if std::mem::replace(&mut previous, label) == label { "and" } else { label })
        });
        scenario.statement = plain(&steps.collect::<Vec<_>>().join(", "));
        return Some(scenario)
            .filter(|scenario| !scenario.steps.then.is_empty() && scenario.steps.labelled().count() > 1);
    }
    Some(scenario).filter(|scenario| scenario.label.is_some() || !scenario.steps.then.is_empty())
}
