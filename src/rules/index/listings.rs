//! Tells code that a plan writes from commands that it has run, and both from samples and from tests.

use crate::plan::{FileAction, FileChange, Passage, Plan, Role};
use crate::project::{Import, Language, extension_of, imports_in};
use crate::source::Text;
use crate::text::{contains_any, is_one_of, start_of};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// The agent is to run it.
    Commands,
    /// It goes into the project.
    Written,
    /// The same, as a test. What it holds is data, however alarming.
    Test,
    /// Output, a diagram, a document, or code as it is today.
    Sample,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Listing<'a> {
    pub passage: &'a Passage<'a>,
    /// The index of that passage.
    pub index: usize,
    pub code: Text<'a>,
    /// The word after its fence.
    pub tag: &'a str,
    pub purpose: Purpose,
    /// The file that it goes into, as far as the words before it say.
    pub file: Option<Text<'a>>,
    /// Whether its task creates that file, so that nothing can be left out as being there already.
    pub is_of_a_new_file: bool,
}

impl<'a> Listing<'a> {
    pub fn language(&self) -> Option<Language> {
        let of_its_file = self.file.filter(|_| self.tag.is_empty()).map(|file| extension_of(file.as_str()));
        Language::named(of_its_file.unwrap_or(self.tag))
    }

    pub fn imports(&self) -> Vec<Import<'a>> {
        self.language().map(|language| imports_in(language, self.code.as_str())).unwrap_or_default()
    }
}

const SHELLS: &[&str] = &["bash", "sh", "shell", "zsh", "console", "powershell", "pwsh", "cmd", "fish"];
const NO_CODE: &[&str] =
    &["markdown", "md", "mdx", "text", "txt", "mermaid", "diff", "dot", "plaintext", "gherkin", "http"];

pub(super) fn find<'a>(plan: &'a Plan<'a>, paths: &[FileChange<'a>]) -> Vec<Listing<'a>> {
    let mut listings = Vec::new();
    for (index, passage) in plan.passages.iter().enumerate().filter(|(_, passage)| passage.is_code) {
        let lead = index.checked_sub(1).map(|before| &plan.passages[before]).filter(|lead| !lead.is_code);
        let lead = lead.map_or("", |lead| start_of(lead.text.as_str(), 400));
        let (language, code) = language_of(plan, passage.text);
        let (file, is_of_a_new_file) = file_of(paths, passage, index);
        let purpose = purpose_of(passage, language, &code, lead, file.as_deref());
        listings.push(Listing { passage, index, code, tag: language, purpose, file, is_of_a_new_file });
    }
    listings
}

/// In a JSON string, the language is still the first line of the code.
fn language_of<'a>(plan: &Plan<'a>, code: Text<'a>) -> (&'a str, Text<'a>) {
    let fence = plan.fences.partition_point(|(span, _)| span.end() <= code.span().start());
    if let Some((_, language)) = plan.fences.get(fence).filter(|(span, _)| span.contains(code.span())) {
        return (language, code);
    }
    match code.as_str().split_once('\n') {
        Some((first, rest)) if first.bytes().all(|byte| byte.is_ascii_lowercase()) => (first, code.part(rest)),
        _ => ("", code),
    }
}

/// The file that was named last, shortly before the code, or else the only one that its task names.
fn file_of<'a>(paths: &[FileChange<'a>], passage: &Passage<'_>, index: usize) -> (Option<Text<'a>>, bool) {
    const MOST_LOOKED_AT: usize = 40;
    const NEAR: usize = 2;
    let before = &paths[..paths.partition_point(|path| path.passage < index)];
    let of_task = || before.iter().rev().take(MOST_LOOKED_AT).take_while(|path| path.task == passage.task);
    let Some(latest) = of_task().next() else { return (None, false) };
    let is_created = |name: &str| of_task().any(|path| path.action == Some(FileAction::Create) && path.name() == name);
    let only_creates = of_task().all(|path| is_created(path.name()) || path.is_a_test());
    if latest.passage + NEAR >= index && !latest.is_listed {
        return (Some(latest.path), is_created(latest.name()));
    }
    let is_the_only_one = of_task().all(|path| path.name() == latest.name());
    (
        is_the_only_one.then_some(latest.path),
        passage.task.is_some() && only_creates && of_task().any(|path| is_created(path.name())),
    )
}

fn purpose_of(passage: &Passage<'_>, language: &str, code: &str, lead: &str, file: Option<&str>) -> Purpose {
    let lead = lead.to_ascii_lowercase();
    let shows_what_is =
        contains_any(&lead, &["current", "before:", "before**", "expected", "output", "example", "usage", "old code"]);
    let is_of_the_work = passage.role.is_live() && !matches!(passage.role, Role::Background | Role::Risk | Role::Goal);
    if !is_of_the_work || is_one_of(language, NO_CODE) || code.starts_with('<') && language.is_empty() {
        return Purpose::Sample;
    }
    let first_line = code.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with("# "));
    let is_shell = is_one_of(language, SHELLS)
        || (language.is_empty() && first_line.is_some_and(super::commands::starts_with_a_program));
    let is_a_script = code.starts_with("#!")
        || (file.is_some_and(|file| contains_any(file, &[".sh", ".bats", ".env", ".md"])) && !lead.contains("run"));
    if is_shell && !is_a_script {
        return if contains_any(&lead, &["example", "usage"]) { Purpose::Sample } else { Purpose::Commands };
    }
    const TEST_SIGNS: &[&str] = &[
        "def test_", "#[test]", "::test]", "func Test", "func test", "@Test", "describe(", " it(", "\nit(", "test(\"",
        "test('", "[Fact]", "@test ",
    ];
    if contains_any(code, TEST_SIGNS) || code.starts_with("it(") || file.is_some_and(crate::plan::is_a_test_file) {
        Purpose::Test
    } else if shows_what_is || (language.is_empty() && file.is_none() && !code.contains(['{', ';'])) {
        Purpose::Sample
    } else {
        Purpose::Written
    }
}
