//! Knows a test by the line that declares it. No language is parsed.

use std::collections::BTreeSet;

use crate::text::start_of;

/// The line above a function that makes it a test.
const ATTRIBUTES: &[&str] = &["#[test]", "#[tokio::test", "#[rstest", "@Test", "[Fact", "[Theory", "[Test]"];
const DECLARATIONS: &[&str] = &["def test", "async def test", "func Test", "func test", "public function test"];
/// Calls whose first argument is the test's title.
const CALLS: &[&str] = &["it", "test", "xit", "xtest", "@test", "testWidgets"];

/// The names of the tests that these lines declare.
pub(crate) fn tests_in<'t>(lines: impl Iterator<Item = &'t str>) -> BTreeSet<&'t str> {
    let (mut names, mut follows_an_attribute) = (BTreeSet::new(), false);
    for line in lines.map(|line| start_of(line.trim(), 400)) {
        if ATTRIBUTES.iter().any(|attribute| line.starts_with(attribute)) {
            follows_an_attribute = true;
        }
        let is_an_attribute = line.starts_with(['#', '@', '[']) && !line.contains(" func ");
        let is_declared = DECLARATIONS.iter().any(|start| line.starts_with(start));
        if is_declared || (follows_an_attribute && !is_an_attribute) {
            follows_an_attribute = false;
            names.extend(line.split_once('(').and_then(|(head, _)| head.rsplit(' ').next()));
        } else {
            names.extend(title_in(line));
        }
    }
    names
}

/// The `adds a row` of `it("adds a row", …)`, and of `it.skip("adds a row", …)`.
fn title_in(line: &str) -> Option<&str> {
    let (head, rest) = line.split_at(line.find(['"', '\'', '`'])?);
    let mut parts = head.trim_end_matches(['(', ' ']).split('.');
    let is_a_call = parts.next().is_some_and(|call| CALLS.contains(&call))
        && parts.all(|modifier| ["skip", "only", "fixme", "concurrent"].contains(&modifier));
    rest[1..].split(&rest[..1]).next().filter(|_| is_a_call)
}
