//! Runs the rules over a plan, and draws the conclusions.

use super::{
    Checks, Ignored, Issue, Locator, Origin, PlanSummary, Review, Sorted, Verdict, checklist, checks, concerns,
    imported, lenses, people, raise, score,
};
use crate::anchor::LazyDraft;
use crate::error::Error;
use crate::limits::MAX_ISSUES;
use crate::plan::formats::Document;
use crate::plan::identity::Identities;
use crate::reading::{Content, Reading};
use crate::rules::{Context, RULES, Rule, Severity};
use crate::settings::Settings;
use crate::text::count;

/// Judges a plan, or takes in another tool's validation result.
pub(crate) fn judge(reading: &Reading, settings: &Settings) -> Result<Review, Error> {
    let locator = Locator { source: reading.source(), document: reading.document() };
    if let (Content::ValidationResult, Document::Tree(tree, _)) = (reading.content(), reading.document()) {
        return imported::read(tree.root(), locator);
    }
    let secrets = reading.source().secrets_in_plan();
    let cx = &Context::new(reading.plan(), &secrets, reading.input().project.as_ref());
    let Raised { checked, mut found, mut settings_applied } = run_rules(cx, locator, settings)?;
    let draft = &LazyDraft::new(locator.source, cx.plan);
    let opinions = concerns::weigh(&reading.input().answers, draft, locator, &settings.ignore)?;
    found.extend(opinions.issues);

    let Sorted { mut issues, mut notes, ignored } = Sorted::new(found, settings);
    for Ignored { issue, reason, .. } in ignored.iter().filter(|ignored| ignored.issue.severity != Severity::Note) {
        let (severity, place) = (issue.severity.as_str(), issue.place());
        settings_applied.push(match issue.origin {
            Origin::Opinion => format!("A {severity} concern at {place} is dismissed: {reason}"),
            _ => format!("A {severity} {} issue at {place} is ignored: {reason}", issue.rule),
        });
    }
    if let Some(from) = settings.tasks_from.filter(|_| reading.input().tasks_from.is_none())
        && cx.plan.tasks_from == Some(from)
    {
        settings_applied.push(format!("The tasks are read from {from}."));
    }
    if let Some(from) = reading.input().tasks_from.filter(|&from| cx.plan.tasks_from != Some(from)) {
        settings_applied.push(format!("The tasks were to be read from {from}, but that finds none."));
    }
    if let (Some(chosen), Some(&(best, tasks))) = (reading.input().tasks_from, cx.plan.readings.first())
        && cx.plan.tasks_from == Some(chosen)
        && chosen != best
    {
        let tasks = count(tasks, "task");
        settings_applied.push(format!(
            "The tasks are read from {chosen}, by choice. Otherwise they would be {tasks}, from {best}."
        ));
    }
    if settings.approval_mark != Settings::DEFAULT_MARK {
        settings_applied.push(format!(
            "The approval mark is {}, not {}.",
            settings.approval_mark,
            Settings::DEFAULT_MARK
        ));
    }

    let score = score::charge(&mut issues);
    let heard = people::hear(reading, draft, locator)?;
    let blockers = issues.iter().filter(|issue| issue.severity == Severity::Critical).count() + heard.blockers.len();
    let looked_up = cx.looked_up();
    let checks = Checks::new(looked_up, opinions.state, heard.state, &settings.require);
    let by_score = Verdict::of(score, blockers, settings.approval_mark);
    let validation_result = if checks.missing().is_empty() { by_score } else { by_score.withheld() };
    let all: Vec<&Issue> = issues.iter().chain(&notes).collect();
    let (checklist_results, checklist_not_applicable) = checklist::evaluate(&checked, &all, settings);
    let lenses = lenses::cards(&checked, &all, checks.opinion.done);
    // What people say comes first, and belongs to no lens and no item of the checklist.
    issues.splice(..0, heard.blockers);
    notes.splice(..0, heard.notes);
    let mut review = Review {
        validation_result,
        looked_up,
        notes,
        comments: heard.comments,
        sign_offs: heard.sign_offs,
        ignored,
        answers: opinions.answers,
        unplaced: opinions.unplaced,
        addressed: opinions.addressed,
        checklist_results,
        checklist_not_applicable,
        lenses,
        settings_applied,
        plan: PlanSummary::new(cx.plan, locator.source),
        ..Review::new(score, validation_result == Verdict::Pass, settings.approval_mark, issues, Some(checks))
    };
    // The headline also depends on the notes and the unplaced concerns.
    review.headline = checks::headline(&review, Some(&checks));
    Ok(review)
}

struct Raised {
    /// The rules that had something to check.
    checked: Vec<&'static Rule>,
    found: Vec<Issue>,
    /// The rule settings that made a difference.
    settings_applied: Vec<String>,
}

fn run_rules(cx: &Context<'_>, locator: Locator<'_>, settings: &Settings) -> Result<Raised, Error> {
    let (mut checked, mut found, mut settings_applied) = (Vec::new(), Vec::new(), Vec::new());
    let identities = Identities::new(cx.plan);
    for &rule in RULES {
        let (severity, default) = (settings.severity_of(rule), rule.on_by_default.then_some(rule.severity));
        let is_never_on = severity.is_none() && default.is_none();
        let may_be_in_the_lost_part = rule.finds_absence && cx.plan.cut_short;
        if is_never_on || may_be_in_the_lost_part || !(rule.applies)(cx) {
            continue;
        }
        // A rule that is turned off still runs, so that the report can say what that hid.
        let mut faults = Vec::new();
        (rule.check)(cx, &mut faults);
        if found.len() + faults.len() > MAX_ISSUES {
            return Err(Error::too_many_issues());
        }
        let affected = faults.iter().filter(|fault| !fault.is_advisory).count();
        if severity != default && affected > 0 {
            let state = |severity: Option<Severity>| severity.map_or("off", Severity::as_str);
            settings_applied.push(format!(
                "{} is {}, not {}, which affects {}.",
                rule.id,
                state(severity),
                state(default),
                count(affected, "issue")
            ));
        }
        let Some(severity) = severity else { continue };
        checked.push(rule);
        found.extend(faults.into_iter().map(|fault| raise(rule, severity, fault, locator, &identities)));
    }
    Ok(Raised { checked, found, settings_applied })
}
