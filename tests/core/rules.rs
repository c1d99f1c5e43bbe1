//! Laws that every rule obeys, and the parts of the review that are derived from the rules.

use planproof::{CHECKLIST, Lens, LensVerdict, RULES, Review, Rule, RuleSetting, Settings, report, template};

use crate::support::*;

fn review_example(rule: &Rule, example: &str) -> Review {
    let mut settings = Settings::default();
    settings.rules.insert(rule.id.to_owned(), RuleSetting::On);
    planproof::review(&Rule::example_input(example), &settings).unwrap_or_else(|error| panic!("{}: {error}", rule.id))
}

#[test]
fn each_failing_example_fires_its_rule_and_each_passing_one_does_not() {
    let mut messages = String::new();
    for rule in RULES {
        let failing = review_example(rule, rule.failing);
        let issue = *found(&failing, rule.id).first().unwrap_or_else(|| panic!("{} is quiet", rule.id));
        assert_eq!(found(&review_example(rule, rule.passing), rule.id).first(), None, "{}", rule.id);
        messages += &format!(
            "{} {} at “{}”\n  {}\n  {}\n",
            issue.severity.as_str(),
            rule.id,
            issue.excerpt.text,
            issue.issue,
            issue.suggestion
        );
    }
    insta::assert_snapshot!(messages);
}

#[test]
fn the_manual_is_the_rules_own_text() {
    assert!(include_str!("../../docs/rules.md") == report::rules_manual(), "run `cargo xtask generate`");
}

#[test]
fn each_checklist_item_can_fail_and_the_sound_sample_fails_none() {
    assert_eq!(review(SOUND).checklist_results.iter().filter(|(_, held)| *held).count(), 24);
    for item in CHECKLIST {
        for backing in item.rules {
            let failing = match backing.split_once(':') {
                Some((_, section)) => review(&sound_with(|plan| plan[section] = serde_json::json!({}))),
                None => planproof::rule(backing).map(|rule| review_example(rule, rule.failing)).unwrap(),
            };
            assert_eq!(failing.checklist_results.get(item.key), Some(false), "{} by {backing}", item.key);
            assert!(!failing.checklist_not_applicable.contains(&item.key.to_owned()));
        }
    }
}

#[test]
fn what_a_format_does_not_call_for_is_not_applicable() {
    let review = review(OPEN_SPEC);
    for key in ["risk_assessment_present", "security_addressed", "no_circular_dependencies"] {
        assert!(
            review.checklist_results.get(key) == Some(true)
                && review.checklist_not_applicable.contains(&key.to_owned()),
            "{key}"
        );
    }
    assert!(!review.checklist_not_applicable.contains(&"no_placeholder_text".to_owned()));
}

#[test]
fn each_lens_has_its_own_verdict() {
    use LensVerdict::*;
    let verdicts = |review: &Review| review.lenses.iter().map(|card| card.verdict).collect::<Vec<_>>();
    let flawed = review(FLAWED);
    assert_eq!(verdicts(&flawed), [Revise, Blocked, NotAssessed, NotAssessed, NotAssessed, Clear]);
    assert!(
        flawed.lenses[1].concerns[0].contains("DB-01")
            && flawed.lenses[1].passed.contains(&"Dependencies form no cycle".to_owned())
    );

    let rule = planproof::rule("no-accessibility").unwrap();
    let card =
        review_example(rule, rule.failing).lenses.into_iter().find(|card| card.lens == Lens::Accessibility).unwrap();
    assert_eq!((card.verdict, card.missing.len()), (Remarks, 1));
}

#[test]
fn recommendations_put_blockers_first_and_then_points() {
    let steps: Vec<_> = review(FAILING).recommendations.into_iter().map(|step| (step.rule, step.points)).collect();
    let expected = [
        ("missing-section", 20),
        ("outline-only", 10),
        ("dependency-cycle", 10),
        ("thin-description", 20),
        ("placeholder", 5),
    ];
    assert_eq!(steps, expected.map(|(rule, points)| (rule.to_owned(), points)));
}

#[test]
fn the_prompt_lists_the_issues_in_order_with_places_and_remedies() {
    insta::assert_snapshot!(report::fix_prompt(&review(FLAWED)));
}

#[test]
fn the_template_has_every_section_and_is_not_approved_unfilled() {
    let unfilled = review(template::PLAN);
    assert!(!unfilled.approved && found(&unfilled, "missing-section").is_empty());
    assert_eq!(
        found(&unfilled, "placeholder").len(),
        template::PLAN.matches("TODO").chain(template::PLAN.matches("TBD")).count()
    );
    for name in template::SECTIONS {
        let section: serde_json::Value = serde_json::from_str(&template::section(name).unwrap()).unwrap();
        assert!(section.is_object() || section.as_array().is_some_and(|lines| lines.len() >= 5), "{name}");
    }
    assert!(template::section("risks").unwrap_err().message.contains("2_risk_assessment"));
}

#[test]
fn a_plan_that_contradicts_itself_has_each_fault_reported_with_both_places() {
    let review = review(include_str!("../fixtures/contradictions.md"));
    for (rule, line, related) in [
        ("file-without-task", 13, None),
        ("count-mismatch", 15, None),
        ("name-mismatch", 21, Some(28)),
        ("value-conflict", 21, Some(3)),
        ("unknown-reference", 21, None),
        ("elided-code", 29, None),
        ("second-thoughts", 33, None),
        ("vague-order", 33, None),
        ("check-cannot-fail", 35, None),
        ("out-of-scope", 37, Some(7)),
        ("irreversible-step", 39, None),
        ("risky-command", 39, None),
    ] {
        let places: Vec<_> = found(&review, rule)
            .iter()
            .map(|issue| (issue.location.line, issue.related.as_ref().map(|other| other.line)))
            .collect();
        assert_eq!(places, [(line, related)], "{rule}");
    }
}

#[test]
fn a_destructive_step_counts_in_the_body_of_a_plan_whose_tasks_are_in_its_front_matter() {
    let plan = "---\nname: Cleanup\noverview: Clean up orders\ntodos:\n  - id: a\n    content: Add the nightly job\n    \
                status: pending\n---\n\n# Cleanup\n\n## Steps\n\nRun `DROP TABLE orders;` in production.\n";
    assert_eq!(crate::support::found(&crate::support::review(plan), "irreversible-step").len(), 1);
}
