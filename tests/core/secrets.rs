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

/// Whether `words` give an issue, a note or nothing, and how they read once masked.
fn judged(words: &str) -> (&'static str, String) {
    let plan = format!("- [ ] T001 Use this:\n\n{words}");
    let review = review(&plan);
    let weight = found(&review, "secret")
        .first()
        .map_or("nothing", |issue| if review.issues.contains(issue) { "issue" } else { "note" });
    let masked = planproof::mask_secrets(&plan);
    assert_eq!(self::review(&masked).score, review.score, "{masked}");
    (weight, masked)
}

#[test]
fn each_prefix_is_found_and_its_look_alike_is_not() {
    let long = format!("{RANDOM}{RANDOM}");
    let prefixes = "lin_api_ ATATT3 xapp-1- pypi-AgE ntn_ secret_ GOCSPX- gsk_ shpat_ sb_secret_ hf_ glpat- sk-ant-api03- ghs_12_ \
        https://hooks.slack.com/services/T1/B2/ https://discord.com/api/webhooks/42/";
    for prefix in prefixes.split(' ') {
        let (weight, masked) = judged(&format!("{prefix}{long}"));
        assert!(weight == "issue" && !masked.contains(&RANDOM[24..]), "{masked}");
        assert_eq!(judged(&format!("{prefix}{}", "x".repeat(72))).0, "nothing", "{prefix}");
    }
    let letters: String = long.chars().filter(char::is_ascii_alphabetic).collect();
    for whole in [
        format!("hf_{letters}"),
        format!("S{}.{}.{long}", 'G', &RANDOM[..22]),
        format!("ghs_7_{RANDOM}.{RANDOM}.{RANDOM}"),
    ] {
        assert!(judged(&whole).1.ends_with(&format!("\n\nMASKEDxx{}", "x".repeat(whole.len() - 8))), "{whole}");
    }
}

#[test]
fn each_name_and_form_is_found_and_its_look_alike_is_not() {
    for form in [
        "DB_PASS=@", "Server=db;Pwd=@;", "ENCRYPTION_KEY=@", "SECRET_KEY_BASE=@", "AccountKey=@==;", "passphrase: @",
        "Authorization: Basic @==", "authorization: bearer @", "curl -u admin:@ localhost", "psql --password @",
        "apiKey := \"@\"", "'password' => '@'", "password: “@”", "| API_KEY | `@` |",
    ] {
        let (weight, masked) = judged(&form.replace('@', RANDOM));
        assert!(weight == "issue" && !masked.contains(&RANDOM[24..]), "{masked}");
        assert_eq!(judged(&form.replace('@', "$FROM_THE_VAULT_2")).0, "nothing", "{form}");
    }
}

#[test]
fn a_key_is_masked_whole_however_it_is_set() {
    let lines = format!("MIIE{RANDOM}\n{RANDOM}/+\nZr9Xw4==");
    for (name, headers) in
        [("RSA PRIVATE KEY", "Proc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,00\n\n"), ("PGP PRIVATE KEY BLOCK", "\n")]
    {
        let key = format!("-----BEGIN {name}-----\n{headers}{lines}\n-----END {name}-----");
        for margin in ["", "> ", "# ", "// "] {
            let (weight, masked) = judged(&key.lines().map(|line| format!("{margin}{line}\n")).collect::<String>());
            assert!(weight == "issue" && !masked.contains("Zr9Xw4"), "{masked}");
        }
        assert_eq!(judged(&key.replace(&lines, "the key goes here")).0, "nothing");
    }
}

#[test]
fn a_password_with_odd_signs_is_masked_whole() {
    for password in ["q7L(m2)Zr9,Xw4pT", "\"q7Lm 2Zr9, [Xw4]pT\"", "q7L{m2Zr9]Xw4pT"] {
        let (weight, masked) = judged(&format!("DB_PASSWORD={password}"));
        assert!(weight == "issue" && !masked.contains("q7L") && !masked.contains("pT"), "{masked}");
    }
}

#[test]
fn a_suspicion_is_masked_and_stops_nothing() {
    for words in [
        "password: Autumn2031!",
        "Test the login with password: q7Lm2Zr9Xw4p",
        "postgres://shop:shop_dev_1@localhost/shop",
    ] {
        let (weight, masked) = judged(words);
        assert!(weight == "note" && masked.contains("MASKEDoo"), "{masked}");
    }
    let amazons_example = format!("secret_key = wJalrXUtnFEMI/K7MDENG/bPxRfiCY{}", "EXAMPLEKEY");
    for words in [
        "Forgot password: /api/v1/auth/forgot", "Password: argon2id", "token = client_v2.access_token",
        &amazons_example,
    ] {
        assert_eq!(judged(words).0, "nothing", "{words}");
    }
}

#[test]
fn errors_about_settings_and_results_show_no_secret() {
    let token = format!("ghp_{RANDOM}");
    let mut errors = Vec::new();
    for toml in [
        format!("{token} = 1"),
        format!("[rules]\n{token} = \"off\""),
        format!("require = [\"{token}\"]"),
        format!("tasks_from = \"{token}\""),
    ] {
        errors.push(Settings::from_toml(&toml).unwrap_err());
    }
    for xml in [
        format!("<testsuite><{token}></a></testsuite>"),
        format!("<testsuite>&{token};</testsuite>"),
        format!("<{token}/>"),
    ] {
        errors.push(planproof::evidence::read_results("results.xml", &xml).unwrap_err());
    }
    assert!(errors.iter().all(|error| !error.message.contains(&RANDOM[4..16])), "{errors:?}");
}

#[test]
fn a_test_project_keeps_no_secret() {
    let mut project = planproof::store::QaProject::named("shop");
    project.description = format!("Uses ghp_{RANDOM}");
    project.metadata.insert("token".to_owned(), format!("ghp_{RANDOM}"));
    assert!(!json!(planproof::store::VersionedProject::new(project).unwrap()).to_string().contains(&RANDOM[4..16]));
}

#[test]
fn a_random_word_near_a_name_is_masked_in_any_syntax() {
    for form in [
        "api_key: str = \"@\"", "const API_KEY: &str = \"@\";", "os.getenv(\"SECRET_KEY\", \"@\")",
        "process.env.JWT_SECRET || \"@\"", "- name: DB_PASSWORD\n  value: @", "ENV API_TOKEN @",
        "CREATE USER shop WITH PASSWORD '@'", "<password>@</password>", "The admin password is `@`",
        "mysql -u root -p@",
    ] {
        let masked = planproof::mask_secrets(&form.replace('@', "Kq8vLm2Zr9Xw4pT7"));
        assert_eq!(masked, form.replace('@', "MASKEDooxxxxxxxx"));
    }
    for harmless in ["The secret is in commit 3f9a2c71b0de44aa", "Set the password with `hashPasswordV2Async`"] {
        assert_eq!(planproof::mask_secrets(harmless), harmless);
    }
}
