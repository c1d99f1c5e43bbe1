//! `planproof finding`

use std::fmt::Write;
use std::path::Path;

use planproof::evidence::{self, Finding};

use super::args::FindingArgs;
use crate::connectors::github::{GitHub, NewIssue, Repository};
use crate::error::Result;
use crate::options::TextOrJson;
use crate::status::Status;
use crate::{files, output};

pub fn run(args: &FindingArgs) -> Result<Status> {
    let Some(path) = &args.file else { return output::print(evidence::FINDING_INSTRUCTION).map(|()| Status::Approved) };
    let finding = read(path)?;
    output::print(&if args.format == TextOrJson::Json { output::indented_json(&finding) } else { card(&finding) })?;
    if let Some(repository) = &args.file_issue {
        file_issue(&finding, &Repository::named(repository)?, args.auto_approve)?;
    }
    Ok(Status::of_answer(finding.has_passed()))
}

fn file_issue(finding: &Finding, repository: &Repository, is_approved: bool) -> Result<()> {
    let github = GitHub::connect()?;
    let Some((title, body)) = finding.issue() else {
        output::say("The run found nothing that calls for an issue, so none is filed.");
        return Ok(());
    };
    let issue = NewIssue::new(title, body);
    if let Some(address) = github.find_filed(repository, &issue)? {
        output::say(&format!("It has been filed already: {address}"));
        return Ok(());
    }
    output::say(&format!("\nThis issue will be filed in {repository}:\n\n{}\n\n{}\n", issue.title, issue.body));
    output::confirm(is_approved)?;
    output::say(&format!("Filed {}", github.file(repository, &issue)?));
    Ok(())
}

pub(super) fn read(path: &Path) -> Result<Finding> {
    match files::read_text(path) {
        Err(reason) if path.is_file() || files::is_dash(path) => Ok(Finding::unreadable(&reason.to_string())),
        text => Ok(evidence::finding(&text?)),
    }
}

fn card(finding: &Finding) -> String {
    let facts = [finding.basis.label().to_owned(), finding.facts()].join(" · ");
    let mut text = format!("{}: {}\n{}\n", finding.status.label(), finding.title, facts.trim_end_matches([' ', '·']));
    for warning in &finding.warnings {
        let _ = writeln!(text, "warning: {warning}");
    }
    if finding.summary != finding.title {
        let _ = writeln!(text, "\n{}", finding.summary);
    }
    let has_own_issue = finding.issue_title.is_some() || finding.issue_body.is_some();
    if has_own_issue && let Some((title, body)) = finding.issue() {
        let _ = writeln!(text, "\nIssue: {title}\n\n{body}");
    }
    text
}
