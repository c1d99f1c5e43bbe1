//! Secrets are found, and leave by no path. The ones here are assembled, so that scanners do not mistake them for real.

use planproof::Timestamp;
use planproof::report::{self, HtmlOptions};
use planproof::{Input, Settings};
use serde_json::json;

use crate::support::*;

const RANDOM: &str = "q7Lm2Zr9Xw4pT1vB8nK3sD6fH0jG5aYcUe2R";

fn plans(words: &str) -> [String; 2] {
    [json!({"title": words, "tasks": [{"id": "A-1", "title": words}]}).to_string(), format!("- [ ] T001 Use {words}")]
}

#[test]
fn secrets_are_masked_in_every_output_even_with_the_rule_off() {
    let secrets = [
        format!("ghp_{RANDOM}"),
        format!("AWS_BEARER_TOKEN_BEDROCK=AB{}{RANDOM}{RANDOM}+/{RANDOM}==", "SK"),
        format!("bedrock-api-key-{RANDOM}/{RANDOM}"),
        format!("first\nsk-proj-{RANDOM}"),
        format!("postgres://shop:{RANDOM}@db.internal/shop"),
        format!("{{\"apiKey\": \"{RANDOM}\"}}"),
        format!("**Password:**\u{a0}`{RANDOM}`"),
        format!("Authorization: Bearer {RANDOM}"),
        format!("-----BEGIN RSA PRIVATE KEY-----\nMIIE{RANDOM}\n{RANDOM}==\n-----END RSA PRIVATE KEY-----"),
    ];
    for plan in secrets.iter().flat_map(|secret| plans(secret)) {
        let original = review(&plan);
        assert!(!found(&original, "secret").is_empty() && !original.approved, "{plan}");
        let (input, off) = (Input::text("", &plan), Settings::from_toml("[rules]\nsecret = \"off\"").unwrap());
        let review = planproof::review(&input, &off).unwrap();
        let outputs = [
            serde_json::to_string(&review).unwrap(),
            report::markdown(&review, Timestamp(0), off.report).report_markdown,
            report::fix_prompt(&review),
            report::html(&input, &off, &HtmlOptions::default()).unwrap(),
        ];
        assert!(outputs.iter().all(|output| !output.contains(&RANDOM[4..16])), "{plan}");

        let reopened = report::reopen(&report(&plan)).unwrap().unwrap();
        let again = planproof::review(&reopened.input, &reopened.settings).unwrap();
        assert_eq!(
            (reopened.redacted, again.score, issue_rules(&again)),
            (true, original.score, issue_rules(&original)),
            "{plan}"
        );
    }
}

#[test]
fn made_up_values_and_code_are_not_secrets() {
    let harmless = [
        "API_KEY=your-api-key-here-1234",
        "password: password123",
        "postgres://user:${DB_PASSWORD}@localhost/shop",
        "token = process.env.SHOP_TOKEN_V2",
        "secret: hashSha256(input)",
        "token: agent_9f3Kq2xL7mP...and_so_on_64",
        "the task-force-for-the-2026-release and sk-learn-is-a-library-v2",
    ];
    for plan in harmless.iter().flat_map(|words| plans(words)) {
        assert!(!fires("secret", &plan), "{plan}");
    }
}
