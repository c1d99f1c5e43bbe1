//! A review as something to read: Markdown, HTML, a prompt for an agent, or the formats of CI services.

mod brief;
mod github;
mod html;
mod manual;
mod markdown;
mod overview;
mod panel;
mod prompt;
mod sarif;
mod saved;
mod verification;

pub use github::{github, github_verification};
pub use html::{HtmlOptions, Theme, View, badge, html, static_fragment};
#[doc(hidden)]
pub use html::{
    checks_fragment, comment_fragment, embed_style, embedded, evidence_fragment, loose_concerns_fragment,
    message_fragment, other_comments_fragment, plan_fragment, sign_offs_fragment, test_task_fragment,
    verification_fragment, work_fragment,
};
pub use manual::explain;
#[doc(hidden)]
pub use manual::rules_manual;
pub use markdown::{MarkdownReport, markdown};
pub use overview::Overview;
#[doc(hidden)]
pub use panel::{panel_markdown, panel_prompt, panel_review};
pub use prompt::fix_prompt;
#[doc(hidden)]
pub use sarif::uri;
pub use sarif::{SarifLog, sarif};
pub use saved::{Saved, reopen};

/// What a pass does and does not mean. Every report says it.
#[doc(hidden)]
pub const CAVEAT: &str = "A pass means that the checks which were made found too little wrong. Rules do not \
    understand a plan, and a model can be mistaken.";

/// `<plan stem>-review.<extension>`, in letters and signs that are safe in any file system.
pub fn file_name(plan_path: &str, extension: &str) -> String {
    const LONGEST_STEM: usize = 100;
    let name = plan_path.rsplit(['/', '\\']).next().unwrap_or_default();
    let stem = crate::source::mask_secrets(name.rsplit_once('.').map_or(name, |(stem, _)| stem));
    let parts: Vec<&str> =
        stem.split(|c: char| !c.is_alphanumeric() && c != '.' && c != '_').filter(|part| !part.is_empty()).collect();
    let stem = parts.join("-");
    let stem = crate::text::start_of(stem.trim_matches('.'), LONGEST_STEM);
    format!("{}-review.{extension}", if stem.is_empty() { "plan" } else { stem })
}

/// A review, and where its plan is in the repository.
#[derive(Debug, Clone, Copy)]
pub struct PlanAt<'a> {
    path: &'a str,
    review: &'a crate::review::Review,
}

impl<'a> PlanAt<'a> {
    /// `path` is that of the file with the tasks, with forward slashes.
    pub fn new(path: &'a str, review: &'a crate::review::Review) -> Self {
        Self { path, review }
    }
}

/// The file that `location` is in, for the plan at `plan_path`.
fn path_of(plan_path: &str, location: &crate::review::Location) -> String {
    let folder = &plan_path[..plan_path.rfind('/').map_or(0, |slash| slash + 1)];
    location.file.as_ref().map_or_else(|| plan_path.to_owned(), |spec| format!("{folder}{spec}"))
}
