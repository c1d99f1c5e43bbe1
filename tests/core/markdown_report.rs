//! The Markdown report, of our own reviews and of other tools' results.

use planproof::Timestamp;
use planproof::report::markdown;
use planproof::{ReportSettings, Review};
use pulldown_cmark::{Event, Options, Parser, Tag};
use serde_json::{Value, json};

use crate::support::*;

fn written(review: &Review) -> String {
    markdown(review, Timestamp(1_772_442_300), ReportSettings::default()).report_markdown
}

fn result(score: u32, verdict: &str, issues: Vec<Value>) -> Value {
    json!({"score": score, "validation_result": verdict, "issues": issues, "checklist_results": {"no_questions": true}, "approved": verdict == "PASS"})
}

fn issue(severity: &str, text: &str) -> Value {
    json!({"severity": severity, "section": "quality", "issue": text, "suggestion": "Mend it"})
}

#[test]
fn a_flawed_plan() {
    let report = markdown(&review(FLAWED), Timestamp(1_772_442_300), ReportSettings::default());
    assert_eq!(
        (report.summary.as_str(), report.approval_status.as_str()),
        ("NEEDS_REVISION: 78/100 (C). Blocked by 1 critical issue.", "NEEDS_REVISION")
    );
    insta::assert_snapshot!(report.report_markdown);
}

#[test]
fn empty_parts_are_left_out() {
    let report = written(&review(SOUND));
    let headings: Vec<&str> = report.lines().filter(|line| line.starts_with("## ")).collect();
    assert_eq!(headings, ["## Summary", "## Checklist", "## Approval Status"]);
    assert!(report.contains("✅ APPROVED"));
}

#[test]
fn another_tools_result_is_formatted_as_given() {
    for (score, grade) in [(59, 'F'), (60, 'D'), (69, 'D'), (70, 'C'), (84, 'C'), (85, 'B'), (89, 'B'), (90, 'A')] {
        let report = written(&review(
            &result(score, "FAIL", vec![issue("critical", "Circular dependency: A -> A")]).to_string(),
        ));
        assert!(
            report.contains(&format!("**Score:** {score}/100 ({grade})"))
                && report.contains("1. Break the dependency cycles (1)"),
            "{report}"
        );
        assert_eq!(report.contains("**Gap:**"), score < 90);
    }
    let odd = written(&review(&result(50, "MAYBE", vec![issue("blocker", "Too long")]).to_string()));
    assert!(
        odd.contains("**Result:** MAYBE ⚪")
            && odd.contains("### ⚪ [quality]")
            && odd.contains("**Severity:** blocker"),
        "{odd}"
    );
}

#[test]
fn a_damaged_result_names_the_key() {
    let damaged = |change: fn(&mut Value)| {
        let mut result = result(90, "PASS", vec![]);
        change(&mut result);
        try_review(&result.to_string()).unwrap_err().message
    };
    assert!(
        damaged(|result| _ = result.as_object_mut().unwrap().remove("approved")).contains("lacks the key \"approved\"")
    );
    assert!(damaged(|result| result["issues"] = json!(["text"])).contains("/issues/0 is not an object"));
    assert!(damaged(|result| result["score"] = json!("high")).contains("/score is not a number"));
}

#[test]
fn any_text_reads_the_same_after_markdown_is_applied() {
    let long = "word ".repeat(99) + "final";
    for text in
        ["# a <script>b</script> **c** _d_ [e](javascript:f) ![g](h) &amp; \\ | ~~i~~ ``` j ` k", "<!-- a", &long]
    {
        let report = written(&review(&result(90, "PASS", vec![issue("minor", text)]).to_string()));
        let mut read = String::new();
        for event in Parser::new_ext(
            &report,
            Options::all() - Options::ENABLE_SMART_PUNCTUATION - Options::ENABLE_YAML_STYLE_METADATA_BLOCKS,
        ) {
            match event {
                Event::Text(text) => read += &text,
                Event::HardBreak => read.push('\n'),
                Event::Html(_)
                | Event::InlineHtml(_)
                | Event::SoftBreak
                | Event::Start(Tag::Link { .. } | Tag::Image { .. } | Tag::Emphasis | Tag::CodeBlock(_)) => {
                    panic!("{event:?} in {report}")
                }
                _ => {}
            }
        }
        assert!(read.contains(&format!("Issue: {text}\nSuggestion: Mend it")), "{read}");
    }
}

#[test]
fn long_reviews_are_whole_unless_the_settings_shorten_them() {
    let with_issues = |count| review(&result(0, "FAIL", vec![issue("major", "Placeholder found"); count]).to_string());
    assert!(written(&with_issues(20)).lines().count() < 500);
    assert_eq!(written(&with_issues(200)).matches("### ").count(), 200);
    let mut settings = ReportSettings::default();
    (settings.shorten, settings.emoji) = (true, false);
    let short = markdown(&with_issues(200), Timestamp(0), settings).report_markdown;
    assert!(short.matches("### Major [").count() == 20 && short.contains("180 more issues"));
    assert!(short.chars().all(|c| c.is_ascii() || "…“”".contains(c)), "{short}");
}
