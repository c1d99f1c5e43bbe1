//! JUnit XML. The elements are counted, since the counts that a file declares are often wrong.

use roxmltree::{Document, Node, ParsingOptions};
use rustc_hash::FxHashMap;

use super::{INTERRUPTED, TestResult, TestStatus};
use crate::error::{Error, ErrorKind};
use crate::evidence::without_controls;
use crate::limits::MAX_DEPTH;
use crate::source::mask_secrets;
use crate::text::Words;
use crate::text::quote;

/// The parser compares each attribute of a tag with all those before it.
const MOST_ATTRIBUTES: usize = 256;

/// `lines_above` were cut from the file's start.
pub(super) fn read(xml: &str, lines_above: usize) -> Result<Vec<TestResult>, Error> {
    if xml.split("<testsuite").next().is_some_and(|head| head.contains("<!ENTITY")) {
        return Err(Error::invalid("This XML defines entities, which are never expanded. Remove its DOCTYPE."));
    }
    let xml = without_forbidden_characters(xml);
    if has_a_wide_tag(&xml) {
        let message = format!("A tag of the XML has more than the limit of {MOST_ATTRIBUTES} attributes.");
        return Err(Error::new(ErrorKind::Limit, message));
    }
    let has_plain_doctype = !xml.contains("<!ENTITY");
    let document = Document::parse_with_options(
        &xml,
        ParsingOptions { allow_dtd: has_plain_doctype, ..ParsingOptions::default() },
    )
    .map_err(|error| {
        let is_cut_short =
            matches!(error, roxmltree::Error::UnexpectedEndOfStream | roxmltree::Error::UnclosedRootNode);
        let line = lines_above + if is_cut_short { xml.lines().count() } else { error.pos().row as usize };
        let fault = if is_cut_short {
            "it is cut short".to_owned()
        } else {
            mask_secrets(error.to_string().split(" at ").next().unwrap_or_default())
        };
        Error::invalid(format!("Line {line} of the XML cannot be read: {fault}."))
    })?;
    let root = document.root_element();
    if !root.has_tag_name("testsuites") && !root.has_tag_name("testsuite") {
        return Err(Error::invalid(format!(
            "This XML is not JUnit's: its root is {}, not testsuites.",
            quote(&mask_secrets(root.tag_name().name()))
        )));
    }
    let mut parts = root.descendants().filter(|node| node.has_tag_name("testcase") || node.has_tag_name("testsuite"));
    if parts.any(|part| part.ancestors().nth(MAX_DEPTH).is_some()) {
        let message = format!("The XML is nested deeper than the limit of {MAX_DEPTH} levels.");
        return Err(Error::new(ErrorKind::Limit, message));
    }
    Ok(results(root))
}

/// XML forbids control characters, also as references like `&#27;`, and many runners write them all the same.
fn without_forbidden_characters(xml: &str) -> String {
    let mut pieces = xml.split("&#");
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (digits, rest) = piece.split_once(';').unwrap_or_default();
        let code = match digits.strip_prefix('x') {
            Some(hex) => u8::from_str_radix(hex, 16),
            None => digits.parse(),
        };
        match code {
            Ok(code) if code.is_ascii_control() && !b"\t\n\r".contains(&code) => {
                // A colour code goes as a whole, so its first character has to be there.
                plain.push(char::from(code));
                plain.push_str(rest);
            }
            _ => plain.extend(["&#", piece]),
        }
    }
    without_controls(&plain)
}

fn results(root: Node<'_, '_>) -> Vec<TestResult> {
    let is_pytest = root.attribute("name") == Some("pytest tests")
        || root.descendants().any(|node| node.has_tag_name("testsuite") && node.attribute("name") == Some("pytest"));
    let mut results: Vec<TestResult> = Vec::new();
    let mut earlier_attempts = FxHashMap::default();
    for node in root.descendants() {
        if node.has_tag_name("testsuite") {
            results.extend(broken_set_up(node));
        } else if !node.has_tag_name("testcase") {
            continue;
        } else if !is_pytest {
            results.push(result(node, &groups(node)));
        } else if let Some(name) = node.attribute("name") {
            let result = result(node, &[class_or_suite(node)]);
            // pytest-rerunfailures writes each failed attempt but the last as if it had passed.
            let key = (node.parent().map(|suite| suite.id()), node.attribute("classname"), name);
            let index = *earlier_attempts.entry(key).or_insert(results.len());
            match results.get_mut(index).filter(|attempt| attempt.status == TestStatus::Passed) {
                Some(attempt) => *attempt = TestResult { flaky: result.status == TestStatus::Passed, ..result },
                None => results.push(result),
            }
        } else {
            // pytest leaves the test that it was running without a name.
            results.push(TestResult::outside_any_test("", INTERRUPTED));
        }
    }
    results
}

/// A failure of the suite itself: one that it holds, or one that it counts while it has no tests.
fn broken_set_up(suite: Node<'_, '_>) -> Option<TestResult> {
    let name = suite.attribute("name").unwrap_or_default();
    if let Some(error) = suite.children().find(|child| child.has_tag_name("error") || child.has_tag_name("failure")) {
        return Some(TestResult::outside_any_test(name, message(error)));
    }
    let counts = |key: &str| suite.attribute(key).and_then(|number| number.parse().ok()).unwrap_or(0_usize) > 0;
    let has_tests = suite.children().any(|child| child.has_tag_name("testcase") || child.has_tag_name("testsuite"));
    let has_failed = !has_tests && (counts("errors") || counts("failures"));
    has_failed.then(|| TestResult::outside_any_test(name, "The suite failed before any of its tests ran."))
}

/// Counts the `=` signs outside quotes in each tag. Whether the XML is sound is for the parser to say.
fn has_a_wide_tag(mut xml: &str) -> bool {
    const NO_TAGS: [(&str, &str); 3] = [("!--", "-->"), ("![CDATA[", "]]>"), ("?", "?>")];
    while let Some((_, tag)) = xml.split_once('<') {
        if let Some((inside, end)) = NO_TAGS.iter().find_map(|(start, end)| Some((tag.strip_prefix(start)?, end))) {
            xml = inside.split_once(end).map_or("", |(_, rest)| rest);
            continue;
        }
        let (mut quote, mut attributes) = (None, 0);
        let end = tag.bytes().position(|byte| {
            match (quote, byte) {
                (Some(open), _) => quote = (byte != open).then_some(open),
                (None, b'"' | b'\'') => quote = Some(byte),
                (None, b'=') => attributes += 1,
                _ => {}
            }
            quote.is_none() && matches!(byte, b'<' | b'>')
        });
        if attributes > MOST_ATTRIBUTES {
            return true;
        }
        xml = &tag[end.unwrap_or(tag.len())..];
    }
    false
}

/// What stands before a test's own name.
fn groups<'x>(case: Node<'x, '_>) -> Vec<&'x str> {
    let suites = case.ancestors().filter(|node| node.has_tag_name("testsuite"));
    // Node's runner gives every test this class, and nests a suite for each `describe`.
    if case.attribute("classname") == Some("test") && suites.clone().next().is_some() {
        let mut names: Vec<&str> = suites.filter_map(|suite| suite.attribute("name")).collect();
        names.reverse();
        return names;
    }
    vec![class_or_suite(case)]
}

fn class_or_suite<'x>(case: Node<'x, '_>) -> &'x str {
    // jest-junit repeats the name as the class.
    let class =
        case.attribute("classname").filter(|&class| !class.trim().is_empty() && Some(class) != case.attribute("name"));
    class.or_else(|| case.parent_element()?.attribute("name")).unwrap_or_default()
}

fn message<'x>(detail: Node<'x, '_>) -> &'x str {
    let text = detail.children().filter(|node| node.is_text()).find_map(|node| node.text());
    let mut candidates = [detail.attribute("message"), text, detail.attribute("type")].into_iter().flatten();
    candidates.find(|words| !words.trim().is_empty()).unwrap_or_default()
}

fn result(case: Node<'_, '_>, groups: &[&str]) -> TestResult {
    let child = |name: &str| case.children().find(|child| child.has_tag_name(name));
    let stated = case.attribute("status").or(case.attribute("result")).unwrap_or_default();
    let by_attribute = match stated.to_ascii_lowercase().as_str() {
        "disabled" | "skipped" | "notrun" | "ignored" => TestStatus::Skipped,
        "failed" | "fail" | "failure" => TestStatus::Failed,
        "error" | "errored" => TestStatus::Error,
        _ => TestStatus::Passed,
    };
    // Node's runner writes a failure into a test that is still to do, and does not count it.
    let to_do = child("skipped").filter(|skipped| skipped.attribute("type") == Some("todo"));
    let ranked = [
        (to_do, TestStatus::Skipped),
        (child("error"), TestStatus::Error),
        (child("failure"), TestStatus::Failed),
        (child("skipped"), TestStatus::Skipped),
    ];
    let (detail, status) = ranked.into_iter().find_map(|(detail, status)| Some((detail?, status))).unzip();
    let status = status.unwrap_or(by_attribute);
    // A time may have a thousands comma, or a decimal one.
    let time = case.attribute("time").unwrap_or_default().trim();
    let seconds = time.replace(',', if time.contains('.') { "" } else { "." }).parse().unwrap_or(0.0);
    let names = [groups, &[case.attribute("name").unwrap_or_default()]].concat();
    let result = TestResult::new(&names, status, seconds, detail.map(message).unwrap_or_default());
    TestResult {
        flaky: status == TestStatus::Passed && child("flakyFailure").or(child("flakyError")).is_some(),
        timed_out: status.is_failure() && Words::new(result.message.lines().next().unwrap_or_default()).has(TIMEOUTS),
        ..result
    }
}

const TIMEOUTS: &[&str] = &[
    "timed out", "timeouterror", "timeoutexception", "exceeded timeout", "test timeout", "timeout of", "^timeout",
    "failed timeout",
];
