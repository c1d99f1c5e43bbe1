//! JUnit XML. The elements are counted, since the counts that a file declares are often wrong.

use roxmltree::{Document, Node, ParsingOptions};

use super::{TestResult, TestStatus};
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
    // XML forbids the colour codes that many runners write into it.
    let xml = without_controls(
        &["&#27;", "&#x1B;", "&#x1b;"].iter().fold(xml.to_owned(), |xml, escape| xml.replace(escape, "\x1b")),
    );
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
    let cases = root.descendants().filter(|node| node.has_tag_name("testcase"));
    let too_deep =
        || Error::new(ErrorKind::Limit, format!("The XML is nested deeper than the limit of {MAX_DEPTH} levels."));
    cases.map(|case| case.ancestors().nth(MAX_DEPTH).map_or_else(|| Ok(result(case)), |_| Err(too_deep()))).collect()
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

fn result(case: Node<'_, '_>) -> TestResult {
    let child = |name: &str| case.children().find(|child| child.has_tag_name(name));
    let by_attribute = match case.attribute("status").or(case.attribute("result")) {
        Some("disabled" | "skipped" | "notrun" | "ignored") => TestStatus::Skipped,
        Some("failed" | "fail") => TestStatus::Failed,
        Some("error" | "errored") => TestStatus::Error,
        _ => TestStatus::Passed,
    };
    let ranked = [("error", TestStatus::Error), ("failure", TestStatus::Failed), ("skipped", TestStatus::Skipped)];
    let (detail, status) = ranked.into_iter().find_map(|(name, status)| Some((child(name)?, status))).unzip();
    let status = status.unwrap_or(by_attribute);
    let message = detail.and_then(|detail| {
        let text = detail.children().filter(|node| node.is_text()).find_map(|node| node.text());
        [detail.attribute("message"), text, detail.attribute("type")]
            .into_iter()
            .flatten()
            .find(|words| !words.trim().is_empty())
    });
    // A time may have a thousands comma, or a decimal one.
    let time = case.attribute("time").unwrap_or_default().trim();
    let seconds = time.replace(',', if time.contains('.') { "" } else { "." }).parse().unwrap_or(0.0);
    let suite = case.parent_element().and_then(|suite| suite.attribute("name"));
    let group = case.attribute("classname").filter(|name| !name.trim().is_empty()).or(suite);
    let name = case.attribute("name").unwrap_or_default();
    // jest-junit repeats the name as the class.
    let group = if group == Some(name) { suite } else { group };
    let result = TestResult::new(&[group.unwrap_or_default(), name], status, seconds, message.unwrap_or_default());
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
