//! What can be done in the Tests view: adding to the test plan, and editing scores and cases.

use std::sync::Arc;

use planproof::testing::Scenario;
use planproof::testing::suite::{self, TestCase};
use planproof::{Attachment, File, FileKind, Input, ScenarioEdit};

use super::Workbench;
use super::plans::is_manual_results;
use crate::engine::{Job, Tests};
use crate::notice::Offer;
use crate::open_plan::OpenPlan;
use crate::record::Record;
use crate::screen::Tab;

impl Workbench {
    pub fn show_tests(&self, shows_suite: bool) {
        self.update_plan(|plan| {
            plan.shows_suite = shows_suite;
            plan.tab = Tab::Tests;
        });
    }

    /// Works out the test plan and the suite for the draft as it stands.
    pub fn refresh_tests(&self) {
        self.spawn(async |bench| _ = bench.current_tests().await);
    }

    pub(super) fn tests_job(&self) -> Job {
        self.plan(|plan| {
            let Record { cases, left_out, case_scenarios, .. } = &plan.record;
            Job::Tests { written: cases.clone(), left_out: left_out.clone(), known: case_scenarios.clone() }
        })
    }

    pub(super) async fn current_tests(&self) -> Result<Arc<Tests>, String> {
        let opening = self.opening();
        let tests: Result<Arc<Tests>, String> = self.ask(self.request(self.tests_job())).await;
        // Answers come in the order of asking, so the last is the newest.
        if self.opening() == opening {
            self.update_plan(|plan| {
                if let Ok(tests) = &tests {
                    plan.record.remember_ids(&tests.cases);
                }
                plan.tests = Some(tests.clone());
            });
        }
        tests
    }

    pub fn copy_tests_request(&self) {
        const NEXT_STEP: &str = "Paste it into a new chat with any model, and then paste the reply on this page. It \
            holds the whole plan, with any secret masked.";
        self.spawn(async |bench| match bench.ask(bench.request(Job::TestsRequest)).await {
            Ok(request) => bench.copy("Request for test cases", NEXT_STEP, request),
            Err(reason) => bench.complain(reason),
        });
    }

    /// Attaches a story, manual results, an earlier test task or a model's reply, unless it cannot be used.
    pub(super) async fn attach_for_tests(&self, kind: Attachment, text: String) -> Result<(), String> {
        let name = kind.file_name();
        if self.starts_a_plan(kind) {
            let settings = self.settings_for_new_plan().await;
            self.take_new_plan(Input::text(name, text), name.to_owned(), settings, false).await;
        } else {
            let (text, added) = self.checked_attachment(kind, text).await?;
            match added {
                Some(added) => self.change_draft_with_undo(&added, |draft| draft.set_attachment(kind, text)),
                None => self.add_file(File::new(name, text)),
            }
        }
        self.show_tests(false);
        Ok(())
    }

    pub(super) fn starts_a_plan(&self, kind: Attachment) -> bool {
        kind == Attachment::ManualResults && self.plan(|plan| plan.is_blank() || is_manual_results(&plan.draft))
    }

    /// The text to attach and, for a model's reply, what it adds.
    pub(super) async fn checked_attachment(
        &self,
        kind: Attachment,
        text: String,
    ) -> Result<(String, Option<String>), String> {
        if self.plan(OpenPlan::is_blank) {
            let what = FileKind::Attachment(kind).description();
            return Err(format!("That is {what}. Open its plan or story, and then add it again."));
        }
        if kind == Attachment::ModelTests {
            return self.ask(self.request(Job::ReadTestsAnswer(text))).await;
        }
        let mut request = self.request(self.tests_job());
        Arc::make_mut(&mut request.input).set_attachment(kind, text.clone());
        match self.ask::<Arc<Tests>>(request).await {
            Ok(_) => Ok((text, None)),
            Err(reason) => Err(format!("{reason} Nothing was added.")),
        }
    }

    pub fn edit_scenario(&self, scenario: &Scenario, change: &dyn Fn(&mut ScenarioEdit)) {
        // The index is into the settings that the shown plan was made with, which may have changed since.
        let shown_index = if self.plan(OpenPlan::is_stale) { None } else { scenario.edit };
        self.change_settings(|settings| {
            let edits = &mut settings.tests.edits;
            let mut edit = match edits.iter().position(|edit| edit.scenario == scenario.statement).or(shown_index) {
                Some(index) if index < edits.len() => edits.remove(index),
                _ => ScenarioEdit::default(),
            };
            edit.scenario.clone_from(&scenario.statement);
            change(&mut edit);
            if edit.impact.is_some() || edit.probability.is_some() || edit.test.is_some() {
                edits.push(edit);
            }
        });
    }

    /// Adds a blank case, and gives its id.
    pub fn add_case(&self) -> Option<String> {
        let taken = self.plan(|plan| Some([&plan.shown_tests()?.cases[..], &plan.record.cases].concat()))?;
        // A deleted case may have left its automation behind, which a new one must not inherit.
        let project = self.plan(|plan| plan.project.clone());
        let automated = || project.iter().flat_map(|project| &project.automation_cases);
        let is_new = |id: &String| {
            automated().all(|case| case.test_case_id != *id) && self.plan(|plan| !plan.record.left_out.contains(id))
        };
        let id = suite::free_ids(&taken).find(is_new)?;
        self.edit(|plan| plan.record.cases.push(TestCase::blank(id.clone())));
        Some(id)
    }

    /// Changes a case, which from then on is no longer made afresh from its scenario.
    pub fn edit_case(&self, shown: &TestCase, change: &dyn Fn(&mut TestCase)) {
        self.edit(|plan| {
            let mut case = take_case(&mut plan.record, &shown.id).unwrap_or_else(|| shown.clone());
            let before = case.clone();
            change(&mut case);
            // A model's browser steps were for what the case said before.
            if (&case.steps, &case.expected_result) != (&before.steps, &before.expected_result) {
                case.automation.clear();
            }
            plan.record.cases.push(case.marked());
        });
    }

    /// Deletes a written case, or the edits to one that comes from a scenario.
    pub fn discard_case(&self, id: &str) {
        if let Some(case) = self.edit(|plan| take_case(&mut plan.record, id)) {
            let text = match case.scenario {
                Some(_) => format!("Your edits to {id} are discarded."),
                None => format!("{id} is deleted."),
            };
            self.offer(text, Offer::RestoreCase(case.into()));
        }
    }

    pub fn toggle_case(&self, id: &str) {
        self.edit(|plan| {
            if !plan.record.left_out.remove(id) {
                plan.record.left_out.insert(id.to_owned());
            }
        });
    }

    /// Selects the cases that `is_chosen` takes, and no others.
    pub fn select_cases(&self, is_chosen: &dyn Fn(&Tests, &TestCase) -> bool) {
        let Some(tests) = self.plan(|plan| plan.shown_tests().cloned()) else { return };
        let left_out = tests.cases.iter().filter(|case| !is_chosen(&tests, case)).map(|case| case.id.clone());
        self.edit(|plan| plan.record.left_out = left_out.collect());
    }

    pub(super) fn take_cases(&self, arrived: &[TestCase]) -> Result<(), String> {
        if self.plan(OpenPlan::is_blank) {
            return Err("Those are test cases. Open their plan or story, and then add them again.".to_owned());
        }
        self.edit(|plan| {
            plan.record.add_cases(arrived);
            // The ticks of other cases stay. One whose id is taken gets a new id, and starts ticked.
            plan.record.left_out.retain(|id| arrived.iter().all(|case| case.id != *id));
        });
        self.close_dialog();
        self.show_tests(true);
        self.say(format!("Test cases added to the suite: {}.", arrived.len()));
        Ok(())
    }
}

fn take_case(record: &mut Record, id: &str) -> Option<TestCase> {
    let index = record.cases.iter().position(|case| case.id == id)?;
    Some(record.cases.remove(index))
}
