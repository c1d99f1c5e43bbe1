//! Each rule's cases in `tests/fixtures/rule-cases`, which go beyond the two examples in its own text.
//!
//! A case starts with `=== fires: why` or `=== quiet: why`. Below its plan, `+++ spec.md` starts a companion, and
//! `+++ project` the paths of a repository, or `+++ project/PATH` one of its files.

use planproof::{File, Input, Project, RULES, RuleSetting, Settings};

use crate::support::found;

fn input_of(case: &str) -> Input {
    let mut parts = case.split("\n+++ ");
    let mut input = Input::text("", format!("{}\n", parts.next().unwrap()));
    let mut project = std::collections::BTreeMap::new();
    for (name, text) in parts.map(|part| part.split_once('\n').unwrap()) {
        if name == "project" {
            input.project = Some(Project::new(text.lines().map(str::to_owned)).unwrap());
        } else if let Some(path) = name.strip_prefix("project/") {
            project.insert(path.to_owned(), text.to_owned());
            input.project = Some(Project::open(project.keys().cloned(), project.clone()));
        } else if name == "saved as Windows-1252" {
            input.files[0].encoding = planproof::Encoding::Windows1252;
        } else {
            input.files[0].name = "tasks.md".to_owned();
            input.add_file(File::new(name, text));
        }
    }
    input
}

#[test]
fn every_rule_has_firing_and_quiet_cases_and_gets_them_right() {
    let mut wrong = Vec::new();
    for rule in RULES {
        let path = format!("{}/tests/fixtures/rule-cases/{}.txt", env!("CARGO_MANIFEST_DIR"), rule.id);
        let cases = format!("\n{}", std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path}: {error}")));
        let (firing, quiet) = (cases.matches("\n=== fires: ").count(), cases.matches("\n=== quiet: ").count());
        assert!(firing >= 1 && quiet >= 2, "{path} needs one case that fires and two that are quiet");

        let mut settings = Settings::default();
        settings.rules.insert(rule.id.to_owned(), RuleSetting::On);
        for (title, case) in cases.split("\n=== ").skip(1).map(|case| case.split_once('\n').unwrap()) {
            let review =
                planproof::review(&input_of(case), &settings).unwrap_or_else(|error| panic!("{title}: {error}"));
            if found(&review, rule.id).is_empty() == title.starts_with("fires") {
                wrong.push(format!("{}: {title}", rule.id));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}
