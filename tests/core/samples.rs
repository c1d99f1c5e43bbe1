//! The page's samples are the plans of the sample shop, and each shows its own check.

use planproof::report::Saved;

fn read(path: &str) -> String {
    std::fs::read_to_string(format!("{}/samples/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn each_sample_is_current_and_shows_its_check() {
    for (name, checks, rules) in [
        ("text", "text.", &["unknown-dependency", "irreversible-step", "placeholder"][..]),
        ("code", "text, code.", &["missing-file", "unknown-symbol", "unknown-command"]),
        ("opinion", "text, second opinion.", &["concern"]),
        ("sign-off", "text, sign-off.", &[]),
    ] {
        let Saved { input, settings, .. } = Saved::from_json(&read(&format!("saved/{name}.json"))).unwrap();
        let source = read(&format!("shop/plans/{}", input.name()));
        assert!(input.plan_file().text == source, "run `cargo xtask generate`");

        let review = planproof::review(&input, &settings).unwrap();
        let mut found = crate::support::issue_rules(&review);
        found.dedup();
        assert_eq!(found, rules);
        assert!(review.checks_made().starts_with(&format!("Checks made: {checks}")), "{}", review.checks_made());
        assert_eq!(review.approved, rules.is_empty());
    }
}
