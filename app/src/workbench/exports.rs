//! What leaves the page: downloads, prompts and share links. None of it goes over the network.

use leptos::prelude::*;
use leptos::task::spawn_local;
use planproof::Timestamp;
use planproof::report::{self, Saved};
use planproof::{MAX_BYTES, Review, Syntax};

use super::{Dialog, Workbench};
use crate::engine::Job;
use crate::host;
use crate::intake::Arrival;

const LINK_PREFIX: &str = "#plan=";
/// Chat and mail programs cut links well before browsers do.
const LONGEST_LINK: usize = 60_000;

impl Workbench {
    pub(super) fn report_name(self, extension: &str) -> String {
        let (file, plan) = (
            self.draft.with_untracked(|draft| draft.name().to_owned()),
            self.record.with_untracked(|record| record.summary.name.clone()),
        );
        let unnamed =
            if plan == "Untitled plan" { String::new() } else { format!("{}.", plan.replace(['/', '\\'], " ")) };
        report::file_name(if file.is_empty() { &unnamed } else { &file }, extension)
    }

    pub async fn html_report(self) -> Result<String, String> {
        let fixes_applied = self.record.with_untracked(|record| record.fixes_applied.clone());
        let evidence = self.evidence().await;
        self.ask(Job::Report { time: host::now(), theme: self.theme.get_untracked(), fixes_applied, evidence })
            .await
            .into_html()
    }

    pub fn download_html(self) {
        spawn_local(async move {
            match self.html_report().await {
                Ok(html) => host::download(&self.report_name("html"), "text/html", html.as_bytes()),
                Err(reason) => self.complain(reason),
            }
        });
    }

    /// Acts on a review of the text as it stands, which the one on screen may not be.
    fn with_fresh_review(self, act: impl FnOnce(&Review) + 'static) {
        spawn_local(async move {
            self.ask(Job::Review)
                .await
                .into_review()
                .map_or_else(|reason| self.complain(reason), |review| act(&review));
        });
    }

    pub fn download_markdown(self) {
        self.with_fresh_review(move |review| {
            let report = report::markdown(
                review,
                Timestamp(host::now()),
                self.record.with_untracked(|record| record.settings.report),
            );
            host::download(&self.report_name("md"), "text/markdown", report.report_markdown.as_bytes());
        });
    }

    pub fn download_json(self) {
        self.with_fresh_review(move |review| {
            let json = serde_json::to_string_pretty(review).unwrap_or_default() + "\n";
            host::download(&self.report_name("json"), "application/json", json.as_bytes());
        });
    }

    /// Downloads the file in the editor, in its own encoding and with its own line endings.
    pub fn save_file(self) {
        let file = self.draft.with_untracked(|draft| draft.files[self.file.get_untracked()].clone());
        let name = match self.review().map(|review| review.plan.syntax) {
            _ if !file.name.is_empty() => file.name.rsplit('/').next().unwrap_or_default(),
            Some(Syntax::Json) => "plan.json",
            Some(Syntax::Yaml) => "plan.yaml",
            Some(_) => "plan.md",
            None => "plan.txt",
        };
        host::download(name, "application/octet-stream", &file.to_bytes());
    }

    pub fn download_settings(self) {
        host::download(
            "planproof.toml",
            "application/toml",
            self.record.with_untracked(|record| record.settings.to_toml()).as_bytes(),
        );
    }

    pub fn copy_fix_prompt(self) {
        if let Some(review) = self.review() {
            self.copy(
                "Prompt for the agent",
                "Paste it to the agent that wrote the plan.",
                report::fix_prompt(&review),
            );
        }
    }

    pub fn copy_panel_prompt(self) {
        self.copy(
            "Prompt for a panel review",
            "Give it to your agent, and paste the answer on this page.",
            report::panel_prompt().to_owned(),
        );
    }

    /// Copies `text`, or shows it to be copied by hand if the browser refuses.
    pub fn copy(self, title: &'static str, next_step: &'static str, text: String) {
        spawn_local(async move {
            match host::copy(&text).await {
                Ok(_) => self.say(format!("Copied. {next_step}")),
                Err(_) => self.dialog.set(Some(Dialog::Copy(title, next_step, text))),
            }
        });
    }

    pub fn share(self) {
        spawn_local(async move {
            match self.share_link().await {
                Ok(link) => {
                    let explanation = "The plan and its settings are inside the link, with any secret masked. Nothing is uploaded, and anyone who has the link can read the plan.";
                    self.dialog.set(Some(Dialog::Copy("Share link", explanation, link)));
                }
                Err(reason) => self.complain(format!(
                    "{reason} Send the HTML report instead: dropped on this page, it opens the plan again."
                )),
            }
        });
    }

    async fn share_link(self) -> Result<String, String> {
        let address = location().href().ok().filter(|address| address.starts_with("http"));
        let address =
            address.ok_or("This page was opened from disk, so a link to it would not work for anyone else.")?;
        let saved =
            Saved::new(&self.draft.get_untracked(), &self.record.with_untracked(|record| record.settings.clone()));
        let packed = host::pack(&saved.map_err(|error| error.message)?.to_json())
            .await
            .ok()
            .and_then(|packed| packed.as_string());
        let link = format!(
            "{}{LINK_PREFIX}{}",
            address.split('#').next().unwrap_or_default(),
            packed.ok_or("This browser cannot make the link.")?
        );
        if link.len() > LONGEST_LINK { Err("This plan is too large for a link.".to_owned()) } else { Ok(link) }
    }

    /// Opens the plan in the address, if there is one, and takes it out of the address bar and the history.
    pub async fn open_shared_link(self) {
        let fragment = location().hash().unwrap_or_default();
        let Some(packed) = fragment.strip_prefix(LINK_PREFIX) else { return };
        let page = location().pathname().unwrap_or_default() + &location().search().unwrap_or_default();
        let _ = window()
            .history()
            .and_then(|history| history.replace_state_with_url(&wasm_bindgen::JsValue::NULL, "", Some(&page)));
        let arrival = match host::unpack(packed, MAX_BYTES).await.map(|json| json.as_string()) {
            Ok(Some(json)) => {
                Saved::from_json(&json).map_or_else(|error| Arrival::Refused(error.message), Arrival::Saved)
            }
            Ok(None) => Arrival::Refused("This link unpacks to more than the limit of 32 MB.".to_owned()),
            Err(_) => Arrival::Refused(
                "This link is damaged or cut short. Ask for it again, or for the HTML report.".to_owned(),
            ),
        };
        self.receive(vec![arrival]).await;
    }
}
