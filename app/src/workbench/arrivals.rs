//! Takes in what was pasted, dropped or picked, and sends each thing where it belongs.

use gloo::file::futures::read_as_bytes;
use leptos::prelude::*;
use leptos::task::spawn_local;
use planproof::{Error, File, Input, MAX_BYTES};
use wasm_bindgen::{JsCast, JsValue};

use super::plans::new_record;
use super::{Dialog, Tab, Workbench};
use crate::host::Picked;
use crate::intake::{self, Arrival};
use crate::record::Record;

impl Workbench {
    pub fn paste(self, text: String) {
        spawn_local(self.receive(intake::sort(vec![File::new("", text)])));
    }

    /// Takes in a list of [`Picked`] files, or a promise of one.
    pub fn open_files(self, picked: JsValue) {
        spawn_local(async move {
            let picked = match wasm_bindgen_futures::JsFuture::from(js_sys::Promise::resolve(&picked)).await {
                Ok(picked) => js_sys::Array::from(&picked),
                Err(error) => return self.complain(error.unchecked_into::<js_sys::Error>().message()),
            };
            let (mut files, mut refusals) = (Vec::new(), Vec::new());
            for picked in picked.iter().map(Picked::unchecked_from_js) {
                match read(&picked).await {
                    Ok(file) => files.push(file),
                    Err(reason) => refusals.push(Arrival::Refused(format!("{}: {reason}", picked.path()))),
                }
            }
            if picked.length() == 0 {
                refusals.push(Arrival::Refused("There are no Markdown, JSON or YAML files in that.".to_owned()));
            }
            self.receive(intake::sort(files).into_iter().chain(refusals).collect()).await;
        });
    }

    pub(super) async fn receive(self, mut arrivals: Vec<Arrival>) {
        self.notice.set(None);
        // Settings apply to the plans that come with them, and the rest goes with those plans.
        arrivals.sort_by_key(|arrival| match arrival {
            Arrival::Settings(_) => 0,
            Arrival::Plan(..) | Arrival::Saved(_) => 1,
            Arrival::AgentRun { .. } => 2,
            _ => 3,
        });
        let plans = arrivals.iter().filter(|arrival| matches!(arrival, Arrival::Plan(..) | Arrival::Saved(_))).count();
        // A plan that was dropped stays open and gets the finding, so a run's own plan is put under Plans first.
        for arrival in arrivals.iter().filter(|_| plans > 0) {
            match arrival {
                Arrival::AgentRun { plans: written, origin, .. } if !written.is_empty() => {
                    self.open_plans_of_a_run(written.clone(), origin.clone()).await;
                }
                _ => {}
            }
        }
        let mut refusals = Vec::new();
        for arrival in arrivals {
            match arrival {
                Arrival::Plan(input, origin) if plans == 1 => self.take_plan(input, origin).await,
                Arrival::Plan(input, origin) => self.add_plan(input, origin).await,
                Arrival::Saved(saved) => {
                    let record = Record {
                        redacted: saved.redacted,
                        origin: saved.input.name().to_owned(),
                        ..new_record(saved.settings)
                    };
                    self.add_record(record, saved.input).await;
                }
                Arrival::Settings(settings) => {
                    self.change_settings(|current| *current = settings);
                    self.say("The settings are loaded.");
                }
                Arrival::PanelReview(text) => self.add_panel_review(&text),
                Arrival::ForTests(name, text) => self.attach(name, text).await,
                Arrival::TestCases(cases) => self.take_cases(cases),
                Arrival::TestProject(project) => refusals.extend(self.import_project(*project).await.err()),
                Arrival::TestResults(run) => refusals.extend(self.take_results(run).await.err()),
                Arrival::AgentRun { finding, plans: written, origin } => {
                    if plans > 0 || written.is_empty() {
                        self.show_evidence(false);
                    } else {
                        self.open_plans_of_a_run(written, origin).await;
                    }
                    self.change_findings(&|findings| {
                        findings.extend((!findings.contains(&finding)).then(|| (*finding).clone()));
                    });
                }
                Arrival::Refused(reason) => refusals.push(reason),
            }
        }
        if !refusals.is_empty() {
            self.complain(refusals.join("\n"));
        }
        if plans > 1 {
            self.dialog.set(Some(Dialog::Plans));
        }
    }

    fn add_panel_review(self, text: &str) {
        if self.is_blank() {
            return self.complain("That is a written review. Open the plan that it is about, and then paste it again.");
        }
        self.draft.update(|draft| match draft.files[1..].iter_mut().find(|file| file.name == Input::PANEL_FILE) {
            Some(file) => file.text = format!("{}\n\n{text}", file.text.trim_end()),
            None => draft.files.push(File::new(Input::PANEL_FILE, text)),
        });
        if self.file.get_untracked() != 0 {
            self.show_file(self.file.get_untracked());
        }
        self.changed(false);
        self.tab.set(Tab::Plan);
        self.say("The written review is now in the Plan view and the report. To edit or clear it, choose panel-review.md above the editor.");
    }
}

async fn read(picked: &Picked) -> Result<File, String> {
    let blob = gloo::file::File::from(picked.file());
    if blob.size() > MAX_BYTES as u64 {
        return Err(Error::too_large(blob.size()).message);
    }
    let bytes = read_as_bytes(&blob).await.map_err(|error| format!("It could not be read: {error}."))?;
    File::from_bytes(picked.path(), &bytes).map_err(|error| error.message)
}
