use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    id: "check-cannot-fail",
    title: "Checks can fail",
    severity: Severity::Minor,
    section: "quality",
    what: "A run of the tests whose failure is thrown away, as with `|| true`; a test that asserts nothing, or only \
        that true is true; or a check that only prints. A test with no assertion is a note, since some only have to \
        run.",
    why: "It passes whatever was built, and everyone believes it.",
    failing: "- [ ] T001 Add the route to src/routes.ts, then run `npm test || true`",
    passing: "- [ ] T001 Add the route to src/routes.ts, then run `npm test`",
    remedy: "Make the checks able to fail",
    check,
    ..Rule::BASE
};

const ASSERTING: &[&str] = &[
    "assert", "expect", "should", "require", "t.error", "t.fatal", "t.fail", "raises", "throw", "verify", "check",
    "must", "unwrap", "panic", "fail", "skip", "todo", "waitfor", "findby", "getby", "?;", "...", "mock", "t.run",
];
const TAUTOLOGIES: &[&str] = &[
    "expect(true).toBe(true)", "assert True\n", "assert!(true)", "assertTrue(true)", "assert.ok(true)",
    "XCTAssertTrue(true)",
];

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    for command in cx.commands() {
        let speaker = || cx.speaker(command.passage);
        let swallowing = ["|| true", "|| exit 0", "; exit 0", "|| echo ok"]
            .iter()
            .find_map(|sign| command.text.find(sign).map(|at| command.text.slice(at..at + sign.len())));
        if let Some(sign) =
            swallowing.filter(|_| command.is_a_check() && !contains_any(&command.text, &["grep", "--help"]))
        {
            let message = format!("{} throws away the result of its check: {}.", speaker(), quote(&command.text));
            faults.push(
                Fault::new(sign.span(), message, format!("Remove `{}`.", sign.as_str())).about(quote(&command.text)),
            );
        }
        let is_the_whole_check =
            command.passage.role.is_check() && command.passage.text.len() < command.text.len() + 16;
        if is_the_whole_check && command.text.starts_with("echo ") && !command.text.contains(['|', '$', '&', '>']) {
            let message = format!("{} has a check that only prints: {}.", speaker(), quote(&command.text));
            faults.push(
                Fault::new(command.text.span(), message, "Run something that fails when the work is wrong.")
                    .about(quote(&command.text)),
            );
        }
    }
    for listing in cx.listings().iter().filter(|listing| listing.purpose == Purpose::Test) {
        let (code, advice) = (listing.code, "Assert what the result has to be.");
        let tautology =
            TAUTOLOGIES.iter().find_map(|sign| code.find(sign).map(|at| code.slice(at..at + sign.trim_end().len())));
        if let Some(assertion) =
            tautology.filter(|_| !contains_any(&code.to_lowercase(), &["smoke", "sanity", "setup"]))
        {
            let message = format!("{} has a test that asserts only that true is true.", cx.speaker(listing.passage));
            faults.push(Fault::new(assertion.span(), message, advice).about(quote(&assertion)));
        } else if let Some(opening) = test_without_assertion(code.as_str()) {
            let message =
                format!("{} has a test that asserts nothing: {}.", cx.speaker(listing.passage), quote(opening));
            faults.push(Fault::new(code.part(opening).span(), message, advice).about(quote(opening)).advisory_if(true));
        }
    }
}

/// The first line of a test that has code in it, and no word that could make it fail.
fn test_without_assertion(code: &str) -> Option<&str> {
    const OPENERS: &[&str] = &["it(", "test(", "def test_", "async def test_", "func Test", "func test"];
    let indent = |line: &str| line.len() - line.trim_start().len();
    let mut lines = code.lines().filter(|line| !line.trim().is_empty()).peekable();
    while let Some(line) = lines.next() {
        let opening = line.trim();
        if !OPENERS.iter().any(|opener| opening.starts_with(opener)) || !opening.ends_with(['{', ':']) {
            continue;
        }
        let body: Vec<&str> =
            std::iter::from_fn(|| lines.next_if(|next| indent(next) > indent(line))).map(str::trim).collect();
        let is_whole =
            opening.ends_with(':') || lines.peek().is_some_and(|closing| closing.trim_start().starts_with('}'));
        let has_code = body.iter().any(|line| !line.starts_with(['/', '#']));
        let only_has_to_run = contains_any(
            &opening.to_lowercase(),
            &["not", "without", "crash", "smoke", "safe", "noop", "no_", "import", "panic", "main("],
        );
        if is_whole && has_code && !only_has_to_run && !contains_any(&body.concat().to_lowercase(), ASSERTING) {
            return Some(opening);
        }
    }
    None
}
