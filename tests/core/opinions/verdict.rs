//! The verdict claims only what was checked, and every output says what that was.

use planproof::report::{self, HtmlOptions, PlanAt, Theme, View};
use planproof::{Lens, LensVerdict, Project, Timestamp, Verdict};
use serde_json::json;

use super::*;

fn outputs(plan: &Analysis) -> [String; 6] {
    let (review, at) = (plan.review(), PlanAt::new("plan.md", plan.review()));
    [
        plan.html(&HtmlOptions::default()),
        plan.static_fragment(View::Full, Theme::Default),
        report::markdown(review, Timestamp(0), plan.settings().report).report_markdown,
        report::sarif(&[at], &[]),
        report::github(&at),
        report::fix_prompt(review),
    ]
}

#[test]
fn rules_alone_never_say_that_work_may_start() {
    let plan = analysis(PLAN);
    let review = plan.review();
    assert_eq!((review.approved, review.headline.as_str()), (true, "Passes the text check: get a second opinion next"));
    assert_eq!(review.checks_made(), "Checks made: text. Not made: code, second opinion, sign-off.");
    assert!(
        outputs(&plan).iter().all(|output| output.contains(&review.headline) && !output.contains("work may start"))
    );
    assert!(report::badge(review).contains("100/100 passes (text only)"));

    let mut input = Input::text("plan.md", PLAN);
    input.project = Project::new(["compose.yml", "scripts/start.sh", "docs/upgrade.md"].map(str::to_owned)).ok();
    assert!(
        planproof::review(&input, &Settings::default())
            .unwrap()
            .headline
            .starts_with("Passes the text and code checks")
    );
}

#[test]
fn a_required_check_withholds_approval_until_it_is_made_on_this_text() {
    let settings = Settings::from_toml("require = [\"opinion\"]").unwrap();
    assert_eq!(Settings::from_toml(&settings.to_toml()).as_ref(), Ok(&settings));
    let nothing = read(r#"{"concerns": []}"#, PLAN).unwrap();
    let without = judged(PLAN, &[], &settings).into_review();
    assert_eq!((without.score, without.approved, without.validation_result), (100, false, Verdict::PassWithWarnings));
    assert_eq!(without.headline, "Not approved yet: this text needs a second opinion");

    let with = judged(PLAN, &[&nothing], &settings).into_review();
    assert!(with.approved && report::badge(&with).contains("approved (text, opinion)"));
    assert!(!judged(&PLAN.replace("Guard", "Check"), &[&nothing], &settings).review().approved);
}

#[test]
fn an_approval_says_that_concerns_are_open_even_if_they_have_no_place() {
    let placed = concern("Guard the start", "major", "Nothing calls the guard.");
    let review = with_reply(PLAN, &reply(&[placed, concern("is backed up nightly", "blocker", "No backup is made.")]));
    assert_eq!(review.headline, "Approved, with 2 concerns open: work may start");
    assert!(review.checks_made().ends_with("Not counted: 1 unplaced concern."));
    assert!(report::fix_prompt(&review).contains("quotes nothing in the plan (blocker, a model: No backup is made.)"));
}

#[test]
fn settings_can_name_no_provider_and_cannot_turn_concerns_off() {
    for toml in [
        "ask = \"openai\"",
        "[opinion]\naddress = \"http://127.0.0.1\"",
        "[rules]\nconcern = \"off\"",
        "require = [\"luck\"]",
    ] {
        assert!(Settings::from_toml(toml).unwrap_err().message.starts_with("Line "), "{toml}");
    }
}

#[test]
fn concerns_join_the_issues_and_fill_the_lenses() {
    let review = with_reply(PLAN, ANSWER);
    let json = json!(review);
    assert_eq!((&json["issues"][0]["severity"], &json["issues"][1]["severity"]), (&json!("critical"), &json!("major")));
    assert_eq!((&json["notes"][0]["origin"], &json["checks"]["sign_off"]["done"]), (&json!("opinion"), &json!(false)));
    let verdict = |lens| review.lenses.iter().find(|card| card.lens == lens).unwrap().verdict;
    let verdicts = [Lens::Engineering, Lens::Product, Lens::Ux, Lens::Frontend].map(verdict);
    assert_eq!(verdicts, [LensVerdict::Blocked, LensVerdict::Revise, LensVerdict::Remarks, LensVerdict::Clear]);
}

#[test]
fn a_models_words_are_labelled_and_stay_text() {
    let words = "<img src=x onerror=alert(1)> [a](b)\n::error::x \u{1b}[2J";
    let hostile = json!({"model": words, "concerns": [
        {"quote": "Guard the start", "severity": "major", "concern": words, "suggestion": words},
        {"quote": words, "severity": "major", "concern": words},
    ]});
    let plan = judged(PLAN, &[&read(&hostile.to_string(), PLAN).unwrap()], &Settings::default());
    let outputs = outputs(&plan);
    for output in &outputs {
        assert!(
            output.contains("Model's concern") && !output.contains('\u{1b}') && !output.contains("\n::error::"),
            "{output}"
        );
    }
    assert!(outputs[..3].iter().all(|output| !output.replace("\\<", "").contains("<img")));
}
