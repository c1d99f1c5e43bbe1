//! Cases, ticks, scores, links and results stay with what they are about.

use std::sync::Arc;

use planproof::TestLink;
use planproof_workbench::Workbench;
use planproof_workbench::engine::Tests;
use serde_json::{Value, json};

use crate::tab::{SOUND, Tab};

const DESKS: &str = include_str!("../../../tests/fixtures/testing/desks.md");
const ANSWER: &str = include_str!("../../../tests/fixtures/testing/desks-answer.json");
const RESULTS: &str = include_str!("../../../tests/fixtures/testing/results-a.md");
const JUNIT: &str = r#"<testsuite><testcase name="API-001 answers"/></testsuite>"#;

impl Tab {
    fn tests(&self) -> Arc<Tests> {
        self.act(Workbench::refresh_tests);
        self.bench.read(|state| state.plan.shown_tests().cloned()).unwrap()
    }

    fn unticked(&self) -> Vec<String> {
        let cases = self.tests().cases.clone();
        cases.into_iter().filter(|case| self.record().left_out.contains(&case.id)).map(|case| case.title).collect()
    }

    fn has_results(&self) -> bool {
        let bench = self.bench.clone();
        self.browser.finish(async move { bench.evidence().await }).has_results()
    }

    fn export(&self, id: &str) -> String {
        let bench = self.bench.clone();
        let projects = self.browser.finish(async move { bench.projects().await });
        self.act(|bench| bench.export_project(projects.iter().find(|one| one.project.project_id == id).unwrap()));
        self.last_download()
    }
}

fn run(plan: Option<&str>) -> String {
    let offer = json!({"type": "assistant", "message": {"content": [{"type": "tool_use", "name": "ExitPlanMode", "input": {"plan": plan}}]}});
    let result = json!({"type": "result", "subtype": "success", "result": "I found a bug in the route."});
    if plan.is_some() { format!("{offer}\n{result}") } else { result.to_string() }
}

#[test]
fn a_tick_stays_with_its_case_through_new_criteria_rewording_and_a_reload() {
    let mut tab = Tab::with(SOUND);
    let id = tab.tests().cases.iter().find(|case| case.title == "No orders in the range").unwrap().id.clone();
    tab.act(|bench| bench.toggle_case(&id));
    tab.reload();
    tab.replace("\"edge_cases\": [", "\"edge_cases\": [\"A range of ten years\", ");
    assert_eq!(tab.unticked(), ["No orders in the range"]);
    tab.replace("No orders in the range", "No orders in the chosen range");
    assert_eq!(tab.unticked(), ["No orders in the chosen range"]);
    tab.replace("No orders in the chosen range", "A gift card among them");
    assert_eq!(tab.unticked(), [""; 0]);
}

#[test]
fn saving_under_a_new_name_keeps_the_evidence_and_a_double_click_saves_once() {
    let tab = Tab::with(SOUND);
    tab.drop_files(&[("junit.xml", JUNIT)]);
    tab.act(|bench| {
        bench.save_suite("shop".to_owned());
        bench.save_suite("shop".to_owned());
    });
    assert!(tab.has_results() && tab.record().project_id == "shop");
    let export: Value = serde_json::from_str(&tab.export("shop")).unwrap();
    assert_eq!(export["suite_versions"].as_array().unwrap().len(), 1);
}

#[test]
fn an_export_brings_scores_links_and_agent_runs_to_another_browser() {
    let tab = Tab::with(SOUND);
    let (scenario, mut link) = (tab.tests().plan.scenarios[0].clone(), TestLink::default());
    (link.test, link.to) = ("answers".to_owned(), "UI-001".to_owned());
    tab.act(|bench| bench.edit_scenario(&scenario, &|edit| edit.impact = Some(1)));
    tab.act(|bench| bench.link_test(link));
    tab.drop_files(&[("run.json", &run(None))]);
    tab.act(|bench| bench.save_suite("shop".to_owned()));

    let other = Tab::new();
    other.drop_files(&[("shop.json", &(tab.export("shop") + &" ".repeat(planproof::MAX_BYTES)))]);
    let bench = other.bench.clone();
    let projects = other.browser.finish(async move { bench.projects().await });
    other.act(|bench| bench.open_suite(&projects[0], 0));
    assert_eq!(
        (other.record().settings.tests, other.record().findings),
        (tab.record().settings.tests, tab.record().findings)
    );

    let case = other.tests().cases[0].clone();
    other.act(|bench| bench.edit_case(&case, &|case| case.steps = vec!["Mine".to_owned()]));
    other.act(|bench| bench.open_suite(&projects[0], 0));
    assert_eq!(other.tests().cases[0].steps, ["Mine"], "opening it again discards no edit");
}

#[test]
fn refused_results_do_not_replace_good_ones() {
    let tab = Tab::with(SOUND);
    tab.drop_files(&[("results.md", RESULTS)]);
    let before = tab.tests();
    tab.drop_files(&[("notes.md", "# Manual Testing Results\n\n- [x] It loads")]);
    assert!(tab.notice().ends_with("Nothing was added."), "{}", tab.notice());
    assert_eq!(tab.tests(), before);
}

#[test]
fn a_deleted_plans_results_do_not_come_back() {
    let tab = Tab::with(SOUND);
    tab.drop_files(&[("junit.xml", JUNIT)]);
    let record = tab.record();
    tab.act(|bench| bench.delete_plan(&record));
    tab.drop_files(&[("again.json", &SOUND.replace("401", "403"))]);
    assert!(!tab.has_results());
    tab.drop_files(&[("other.xml", &JUNIT.replace("answers", "refuses"))]);
    tab.act(Workbench::download_html);
    assert!(!tab.last_download().contains("API-001 answers"));
}

#[test]
fn results_stay_with_the_open_plan_when_a_run_brings_another_and_a_folder_of_them_is_taken() {
    let tab = Tab::with(SOUND);
    let other = "# Warm the cache\n\n- [ ] Read the keys from `keys.txt`\n- [ ] Request each key once\n";
    tab.drop_files(&[("a-run.jsonl", &run(Some(other))), ("target/reports/junit.xml", JUNIT)]);
    assert!(!tab.has_results());
    tab.switch_to("order-export");
    assert!(tab.has_results());
}

#[test]
fn a_models_reply_is_pasted_merged_and_undone_and_a_refusal_changes_nothing() {
    let mut tab = Tab::new();
    tab.drop_files(&[("desks.md", DESKS)]);
    tab.paste(&ANSWER[..ANSWER.find("A taken desk").unwrap()]);
    tab.paste(ANSWER);
    assert_eq!((tab.notice().as_str(), tab.tests().cases.len()), ("Added 2 cases and 0 scores.", 3));
    tab.undo();
    assert_eq!(tab.tests().cases.len(), 1);
    tab.paste(r#"I cannot do that. {"planproof_tests": 1, "cases": [{"title": "None"}]}"#);
    assert!(tab.notice().starts_with("No case in the answer can be used"), "{}", tab.notice());
    tab.reload();
    assert_eq!((tab.tests().cases[0].model.as_deref(), tab.text().as_str()), (Some("stand-in"), DESKS));
}
