//! What leaves the page: downloads, prompts and share links. None of it goes over the network.

use planproof::report::{self, Theme};
use planproof::{Encoding, LINK_PREFIX, Syntax};

use super::Workbench;
use crate::engine::Job;
use crate::screen::Dialog;

/// Chat and mail programs cut links well before browsers do.
const LONGEST_LINK: usize = 60_000;

impl Workbench {
    pub fn set_theme(&self, theme: Theme) {
        self.update_screen(|screen| screen.theme = theme);
    }

    pub async fn html_report(&self) -> Result<String, String> {
        // Taken now, since another plan may be open once the evidence has been read.
        let mut request = self.request(Job::Review);
        let (theme, fixes_applied) = self.read(|state| (state.screen.theme, state.plan.record.fixes_applied.clone()));
        request.job = Job::Report { time: self.host.now(), theme, fixes_applied, evidence: self.evidence().await };
        self.ask(request).await
    }

    pub fn download_html(&self) {
        self.spawn(async |bench| {
            let name = bench.report_name("html");
            match bench.html_report().await {
                Ok(html) => bench.host.download(&name, "text/html", html.as_bytes()),
                Err(reason) => bench.complain(reason),
            }
        });
    }

    pub fn download_markdown(&self) {
        self.download_text("md", "text/markdown", Job::Markdown { time: self.host.now() });
    }

    pub fn download_json(&self) {
        self.download_text("json", "application/json", Job::Json);
    }

    /// It is about the text as it stands, which the review on screen may not be.
    fn download_text(&self, extension: &str, media_type: &'static str, job: Job) {
        let (name, request) = (self.report_name(extension), self.request(job));
        self.spawn(async move |bench| match bench.ask::<String>(request).await {
            Ok(text) => bench.host.download(&name, media_type, text.as_bytes()),
            Err(reason) => bench.complain(reason),
        });
    }

    /// The name that the plan's file `name` is saved under. Pasted text has none of its own.
    pub(super) fn name_to_save(&self, name: String) -> String {
        let name = match self.plan(|plan| plan.review().map(|review| review.plan.syntax)) {
            _ if !name.is_empty() => name.rsplit('/').next().unwrap_or_default(),
            Some(Syntax::Json) => "plan.json",
            Some(Syntax::Yaml) => "plan.yaml",
            Some(_) => "plan.md",
            None => "plan.txt",
        };
        name.to_owned()
    }

    /// Downloads the file in the editor, in its own encoding and with its own line endings.
    pub fn save_file(&self) {
        let file = self.plan(|plan| plan.file().clone());
        let bytes = file.encoded_by(self.host.decoder());
        self.host.download(&self.name_to_save(file.name.clone()), "application/octet-stream", &bytes);
        if file.encoding == Encoding::Windows1252 && bytes.len() != file.text.chars().count() {
            self.complain("The file is saved as UTF-8, since Windows-1252 has no place for some of its characters.");
        }
    }

    pub fn download_settings(&self) {
        let toml = self.plan(|plan| plan.record.settings.to_toml());
        self.host.download("planproof.toml", "application/toml", toml.as_bytes());
    }

    pub fn download_test_task(&self, as_json: bool) {
        let Some(tests) = self.plan(|plan| plan.shown_tests().cloned()) else { return };
        let name = |extension: &str| self.report_name(extension).replace("-review.", "-test-plan.");
        if as_json {
            self.host.download(&name("json"), "application/json", tests.plan.task_json().as_bytes());
        } else {
            self.host.download(&name("md"), "text/markdown", tests.plan.task_markdown().as_bytes());
        }
    }

    fn report_name(&self, extension: &str) -> String {
        self.plan(|plan| match (plan.draft.name(), plan.record.summary.name.as_str()) {
            ("", "Untitled plan") => report::file_name("", extension),
            ("", title) => report::file_name(&as_file_name(title), extension),
            (file, _) => report::file_name(file, extension),
        })
    }

    pub fn copy_fix_prompt(&self) {
        if let Some(prompt) = self.plan(|plan| plan.review().map(|review| report::fix_prompt(review))) {
            self.copy("Prompt for the agent", "Paste it to the agent that wrote the plan.", prompt);
        }
    }

    pub fn copy_panel_prompt(&self) {
        let next_step = "Give it to your agent, and paste the answer on this page.";
        self.copy("Prompt for a panel review", next_step, report::panel_prompt().to_owned());
    }

    /// Copies `text`, or shows it to be copied by hand if the browser refuses.
    pub fn copy(&self, title: &'static str, next_step: &'static str, text: String) {
        self.spawn(async move |bench| {
            if bench.host.copy(&text).await {
                bench.say(format!("Copied. {next_step}"));
            } else {
                bench.show_dialog(Dialog::Copy { title, explanation: next_step, text });
            }
        });
    }

    pub fn share(&self) {
        const EXPLANATION: &str = "The plan, its settings, comments, sign-offs and second opinions are inside the \
            link, with any secret masked. Nothing is uploaded, and anyone who has the link can read the plan.";
        self.queue_for_plan(async |bench| match bench.share_link().await {
            Ok(text) => bench.show_dialog(Dialog::Copy { title: "Share link", explanation: EXPLANATION, text }),
            Err(reason) => bench.complain(reason),
        });
    }

    async fn share_link(&self) -> Result<String, String> {
        const FROM_DISK: &str = "This page was opened from disk, so a link to it would not work for anyone else.";
        let with_a_way_out = |reason: &str| {
            format!("{reason} Send the HTML report instead: dropped on this page, it opens the plan again.")
        };
        let address = self.host.address().ok_or_else(|| with_a_way_out(FROM_DISK))?;
        let saved: String = self.ask(self.request(Job::Saved)).await?;
        let packed =
            self.host.pack(&saved).await.ok_or_else(|| with_a_way_out("This browser cannot make the link."))?;
        let link = format!("{address}{LINK_PREFIX}{packed}");
        if link.len() > LONGEST_LINK { Err(with_a_way_out("This plan is too large for a link.")) } else { Ok(link) }
    }
}

/// `title` as the name of a file with an empty extension, so that a dot in it is not taken for the start of one.
pub(super) fn as_file_name(title: &str) -> String {
    format!("{}.", title.replace(['/', '\\'], " "))
}
