//! Past a limit comes a refusal that names it; below it, depth of input never becomes depth of calls.

use planproof::{ErrorKind, File, Input, Settings};

use crate::support::*;

#[track_caller]
fn assert_refused(text: &str, limit: &str) {
    let error = try_review(text).map(|review| review.score).unwrap_err();
    assert!(error.kind == ErrorKind::Limit && error.message.contains(limit), "{error}");
}

fn nested(depth: usize) -> String {
    format!(r#"{{"tasks": ["Add a"], "notes": {}"deep"{}}}"#, "[".repeat(depth - 1), "]".repeat(depth - 1))
}

#[test]
fn each_limit_is_named() {
    assert_refused(&" ".repeat(planproof::MAX_BYTES + 1), "32 MB");
    assert_refused(&nested(257), "256 levels");
    assert_refused(&"[{\"a\":".repeat(100_000), "256 levels");
    assert_refused(&format!("tasks: {}", "[".repeat(300)), "256 levels");
    assert_refused(&format!("{}[ ] T001 Add a", "- ".repeat(300)), "256 levels");
    assert_refused(&format!(r#"{{"tasks": [{}"a b"]}}"#, r#""a b","#.repeat(100_000)), "100,000 tasks");
    assert_refused(&format!("- [ ] T001 Add a\n\n{} b", ">".repeat(300)), "256 levels");
    assert_refused(&format!("a: &a {}\ntasks: [{}]", "Add it ".repeat(10_000), "*a,".repeat(100)), "aliases");
    let aliases: String =
        (1..9).map(|level| format!("l{level}: &l{level} [{}]\n", format!("*l{},", level - 1).repeat(9))).collect();
    assert_refused(&format!("l0: &l0 [a]\n{aliases}tasks: [Add a]"), "aliases");
}

#[test]
fn deep_nesting_and_long_chains_fit_a_small_stack() {
    let work = || {
        assert!(report(&nested(256)).contains("deep"));
        let chain: String = (0..5000)
            .map(|n| format!("- [ ] T{n:05} Add part {n} of the export (depends on T{:05})\n", (n + 1) % 5000))
            .collect();
        let review = review(&chain);
        let [cycle] = found(&review, "dependency-cycle")[..] else { panic!("{:?}", issue_rules(&review)) };
        assert!(cycle.issue.ends_with("T00029 → 4970 more → T00000."), "{}", cycle.issue);
        assert!(report(&chain).contains("folded by"));
    };
    std::thread::Builder::new().stack_size(192 * 1024).spawn(work).unwrap().join().unwrap();
}

#[test]
fn ranges_of_requirements_are_counted_too() {
    let spec: String = (1..=2000).map(|n| format!("### Requirement {n}\n\n")).collect();
    let tasks: String = (1..=1100).map(|n| format!("- [ ] {n}. Add a\n  - _Requirements: 1-2000_\n")).collect();
    let input = Input::folder(vec![File::new("tasks.md", tasks), File::new("requirements.md", spec)]).unwrap();
    let error = planproof::review(&input, &Settings::default()).map(|review| review.score).unwrap_err();
    assert!(error.message.contains("2,000,000"), "{error}");
}

#[test]
fn what_every_issue_repeats_is_kept_short() {
    let long = "a".repeat(5000);
    let review = review(&format!(r#"{{"tasks": [{{"id": "{long}", "title": "Add a", "{long}": "Size: TBD"}}]}}"#));
    assert_eq!(review.plan.tasks[0].id.as_deref(), Some(&long[..256]));
    assert_eq!(found(&review, "placeholder")[0].location.pointer.as_deref(), Some("/tasks/0"));
}

#[test]
fn no_recommendation_promises_more_than_the_whole_score() {
    let tasks: String = (1..=20).map(|n| format!("- [ ] T{n:03} Add a (depends on T999)\n")).collect();
    assert_eq!(review(&tasks).recommendations[0].points, 100);
}

#[test]
fn too_many_sign_offs_are_refused_by_that_name() {
    let sign_off = |n| format!(r#"{{"name": "Reviewer {n}", "decision": "approve", "made_at": 0, "about": ""}}"#);
    let json =
        format!(r#"{{"planproof_review": 1, "sign_offs": [{}]}}"#, Vec::from_iter((0..1001).map(sign_off)).join(","));
    let (file, mut input) =
        (planproof::feedback::ReviewFile::from_json(&json).unwrap(), planproof::Input::text("", "- [ ] Add a"));
    let error = file.merge_into(&mut input, &mut planproof::Settings::default()).unwrap_err();
    assert!(error.message.contains("1,000 sign-offs") && input.sign_offs.is_empty());
}
