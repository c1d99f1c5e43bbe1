//! Agent runs, automation, test results and the trace.

mod automation;
mod findings;
mod results;
mod runners;
mod standing;
mod ties;
mod trace;

use planproof::evidence::{Evidence, read_results};

const JUNIT: &str = include_str!("../../fixtures/evidence/junit.xml");

/// A JUnit file. A name that starts with `!` fails, and one with `?` is skipped.
fn junit(names: &[&str]) -> String {
    let case = |name: &&str| match name.split_at(1) {
        ("!", name) => format!(r#"<testcase name="{name}"><failure/></testcase>"#),
        ("?", name) => format!(r#"<testcase name="{name}"><skipped/></testcase>"#),
        _ => format!(r#"<testcase name="{name}"/>"#),
    };
    format!("<testsuite>{}</testsuite>", names.iter().map(case).collect::<String>())
}

/// Runs from one source, oldest first.
fn evidence(runs: &[&[&str]]) -> Evidence {
    Evidence::new(Vec::new(), runs.iter().map(|names| read_results("junit.xml", &junit(names)).unwrap()).collect())
}
