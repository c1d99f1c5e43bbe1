//! Hostile forms of what comes with a plan: answers, review files, diffs, projects and the replies of services.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;

use super::command::seconds_under_caps;
use super::hostile::each;
use crate::{Result, shell};

const FOLDER: &str = "build/hostile/companions";

#[derive(Debug, Clone, Copy)]
enum Kind {
    Answer,
    TestCases,
    ReviewFile,
    Diff,
    /// It is the text of each of the project's files.
    Project,
    /// It is what a stand-in for Jira says to every request.
    Reply,
}

/// Its name, its kind, words of the refusal that is due, and its text.
type Case = (&'static str, Kind, Option<&'static str>, fn() -> String);

const CASES: &[Case] = &[
    ("answer-too-large", Kind::Answer, Some("1 MB"), || answer(20_000, |_| "the export".into())),
    ("answer-too-many", Kind::Answer, Some("1,000"), || answer(1001, |n| format!("part {n} of"))),
    ("answer-of-braces", Kind::Answer, Some("reply"), || "{\"a\":[".repeat(150_000)),
    ("answer-quoting-all", Kind::Answer, None, || answer(1000, |_| "of the export".into())),
    ("answer-of-gaps", Kind::Answer, None, || {
        answer(1000, |n| if n % 2 == 0 { format!("part {n} of") } else { "the export … ".repeat(50) + "is gone" })
    }),
    ("cases-too-many", Kind::TestCases, Some("100 cases"), || {
        format!(r#"{{"planproof_tests": 1, "cases": [{}]}}"#, each(50_000, ",", |_| r#"{"title": "A"}"#.into()))
    }),
    ("review-file-too-large", Kind::ReviewFile, Some("32 MB"), || " ".repeat(33 << 20)),
    ("comments-too-many", Kind::ReviewFile, Some("1,000 comments"), || comments(50_000, 1)),
    ("comments-on-lost-words", Kind::ReviewFile, None, || comments(1000, 1)),
    ("comments-on-long-sentences", Kind::ReviewFile, None, || comments(1000, 500)),
    ("sign-offs-too-many", Kind::ReviewFile, Some("1,000 sign-offs"), || sign_offs(200_000)),
    ("sign-offs", Kind::ReviewFile, None, || sign_offs(1000)),
    ("diff-too-large", Kind::Diff, Some("32 MB"), || diff(1, &"a".repeat(33 << 20))),
    ("diff-too-many", Kind::Diff, Some("200,000 files"), || diff(200_001, "a")),
    ("diff-of-namesakes", Kind::Diff, None, || diff(100_000, "fn export_part() {}")),
    ("diff-of-one-line", Kind::Diff, None, || diff(1, &"test('export_part', () => ".repeat(1_000_000))),
    ("project-too-deep", Kind::Project, None, || "{\"scripts\":[".repeat(150_000)),
    ("project-of-one-name", Kind::Project, None, || "a".repeat(2_000_000)),
    ("project-of-near-names", Kind::Project, None, || each(100_000, " ", |n| format!("exportPart{n}s"))),
    ("reply-too-large", Kind::Reply, Some("32 MB"), || " ".repeat(33 << 20)),
    ("reply-too-deep", Kind::Reply, Some("not JSON"), || "[".repeat(1_000_000)),
    ("reply-of-numbers", Kind::Reply, None, || issue(&format!("[{}1]", "1,".repeat(4_000_000)))),
    ("reply-of-nested-lists", Kind::Reply, None, || {
        let text = format!(r#"{{"type": "text", "text": "{}"}}"#, "a\\n".repeat(1_000_000));
        let list = r#"{"type": "bulletList", "content": [{"type": "listItem", "content": ["#;
        issue(&format!(r#"{{"content": [{}{text}{}]}}"#, list.repeat(28), "]}]}".repeat(28)))
    }),
];

/// Its 20,000 tasks are nearly alike, so every search in it meets many near misses.
fn plan() -> String {
    let task = |n| format!("- [ ] T{n:05} Add part {n} of the export to `p{n}/export.ts`, and call `exportPart{n}`");
    let criteria = "## Acceptance criteria\n\n- The file has one row for each order";
    format!("# Export plan\n\n{}\n\n{criteria}\n", each(20_000, "\n", task))
}

fn answer(concerns: usize, quote: fn(usize) -> String) -> String {
    let concern = |n| format!(r#"{{"quote": "{}", "severity": "major", "concern": "Fault {n}"}}"#, quote(n));
    format!(r#"{{"concerns": [{}]}}"#, each(concerns, ",", concern))
}

fn comments(count: usize, repeats: usize) -> String {
    let comment = |n| {
        let sentence = format!("Add piece {n} of the export to the ledger, ").repeat(repeats);
        format!(
            r#"{{"id": "{n}", "author": "Reviewer", "made_at": 0, "kind": "comment", "text": "Why?", "about": "",
            "anchor": {{"quote": "Add", "first": {{"sentence": "{sentence}", "from": 0, "to": 3, "twins": 0,
            "task": 0, "in_task": [0, 1], "rival": 0, "above": [1, 1], "below": [1, 1]}}}}}}"#
        )
    };
    format!(r#"{{"planproof_review": 1, "comments": [{}]}}"#, each(count, ",", comment))
}

fn sign_offs(count: usize) -> String {
    let sign_off = |n| format!(r#"{{"name": "Reviewer {n}", "decision": "approve", "made_at": 0, "about": ""}}"#);
    format!(r#"{{"planproof_review": 1, "sign_offs": [{}]}}"#, each(count, ",", sign_off))
}

fn diff(files: usize, line: &str) -> String {
    each(files, "", |n| format!("--- /dev/null\n+++ b/q{n}/export.ts\n@@ -0,0 +1 @@\n+{line}\n"))
}

fn issue(description: &str) -> String {
    format!(r#"{{"key": "A-1", "comments": [], "fields": {{"summary": "A", "description": {description}}}}}"#)
}

/// Answers every request on loopback with `body`, until xtask ends. The answer is the address.
fn serve(body: String) -> Result<String> {
    let cannot_listen = |error| format!("Cannot listen on loopback: {error}.");
    let listener = TcpListener::bind("127.0.0.1:0").map_err(cannot_listen)?;
    let address = format!("http://{}", listener.local_addr().map_err(cannot_listen)?);
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let _end_of_request = BufReader::new(&stream).lines().map_while(|line| line.ok()).find(String::is_empty);
            // The command hangs up on a reply that is too large.
            let _ = write!(stream, "HTTP/1.1 200 OK\r\ncontent-length: {}\r\n\r\n{body}", body.len());
        }
    });
    Ok(address)
}

fn seconds(&(name, kind, refusal, make): &Case) -> Result<f64> {
    let (path, plan, text) = (format!("{FOLDER}/{name}"), format!("{FOLDER}/plan.md --no-settings"), make());
    let arguments = match kind {
        Kind::Answer => format!("review {plan} --format html -o - --opinion {path}"),
        Kind::TestCases => format!("test-plan {plan} --answer {path}"),
        Kind::ReviewFile => format!("review {plan} --format html -o - --review-file {path}"),
        Kind::Diff => format!("verify {plan} --format html -o - --diff {path}"),
        Kind::Project => {
            for file in ["p1/export.ts", "package.json", "tsconfig.json", "Cargo.toml", "Makefile"] {
                shell::write(&format!("{path}/{file}"), &text)?;
            }
            return seconds_under_caps(&format!("review {plan} --project {path}"), &[], refusal);
        }
        Kind::Reply => {
            let address = serve(text)?;
            let jira = [("JIRA_URL", &*address), ("JIRA_EMAIL", "a@example.com"), ("JIRA_API_TOKEN", "made-up")];
            return seconds_under_caps(&format!("ticket {address}/browse/A-1"), &jira, refusal);
        }
    };
    shell::write(&path, text)?;
    seconds_under_caps(&arguments, &[], refusal)
}

pub fn under_caps() -> Result {
    shell::write(&format!("{FOLDER}/plan.md"), plan())?;
    println!("\nHostile companions of a plan with 20,000 tasks, under the same caps: seconds.");
    let mut failed = Vec::new();
    for case @ &(name, _, refusal, _) in CASES {
        match seconds(case) {
            Ok(seconds) => {
                println!("  {name:<30}{} in {seconds:.2}", if refusal.is_some() { "refused" } else { "read" });
            }
            Err(error) => {
                println!("  {name:<30}FAILED, {error}");
                failed.push(name);
            }
        }
    }
    if failed.is_empty() { Ok(()) } else { Err(format!("These broke a cap or a limit: {}.", failed.join(", "))) }
}
