//! The settings and the workflow that make a gate, for a repository that has plans already.

use std::collections::BTreeSet;
use std::path::Path;

use planproof::PlanSearch;

use super::edit::Edits;
use crate::error::{Error, Result};
use crate::files;
use crate::loader::Loader;
use crate::output::counted;
use crate::search::{self, Outcome};

const STEPS_BY_VARIABLE: &str = include_str!("steps-by-variable.txt");
const SETTINGS: &str = "planproof.toml";
/// People and tools keep plans in folders of these names.
const HOMES: &[&str] = &["plans", "plan", "planning", "exec-plans", "changes", "tasks", "tracks", "stories", "prps"];

/// What a search of the repository finds today.
#[derive(Debug, Default)]
struct Census {
    approved: usize,
    finished: usize,
    /// A pattern for each plan that is not approved, or cannot be read.
    refused: Vec<String>,
    /// A pattern for each place where plans are kept.
    homes: BTreeSet<String>,
}

/// Gives what was found.
pub fn add_settings(edits: &mut Edits) -> Result<String> {
    let mut search = Loader::default().settings_for(edits.root())?.plans;
    if search != PlanSearch::default() || edits.text_of(SETTINGS)?.is_some_and(|text| text.contains("[plans]")) {
        return Ok(Census::of(edits.root(), &search).sentence());
    }
    (search.gitignore, search.skip_finished) = (true, true);
    let everywhere = Census::of(edits.root(), &search);
    let mut comments = String::new();
    // With no plan to go by, none may be kept out.
    if !everywhere.homes.is_empty() {
        comments += "# Only what `include` matches is searched for plans.\n";
        let others = everywhere.homes.iter().filter(|home| !home.ends_with("/plans/")).cloned();
        search.include = std::iter::once("plans/".to_owned()).chain(others).collect();
    }
    let included = Census::of(edits.root(), &search);
    let mut found = included.sentence();
    if !included.refused.is_empty() {
        comments +=
            "# What is excluded was not approved when the gate was set up. Take a line out to have it reviewed.\n";
        found += " The settings exclude those, so that the gate starts out passing.";
    }
    if let strays @ 1.. = everywhere.total().saturating_sub(included.total()) {
        found += &format!(" They leave out {} with steps in other places, such as guides.", counted(strays, "file"));
    }
    search.exclude = included.refused;
    if edits.text_of(SETTINGS)?.is_none() {
        edits.append(SETTINGS, &format!("format_version = {}\n", planproof::FORMAT_VERSION))?;
    }
    edits.append(SETTINGS, &(comments + &search.to_toml()))?;
    Ok(found)
}

impl Census {
    fn of(root: &Path, search: &PlanSearch) -> Self {
        let loader = Loader { search: Some(search.clone()), ..Loader::default() };
        let mut census = Self::default();
        for target in search::find(&[root.to_owned()], &loader, None).targets {
            let path = files::path_from(root, &target.path);
            match target.review(&loader, |_| Ok(())) {
                Ok(Outcome::NoPlan(_)) => continue,
                Ok(Outcome::Finished) => census.finished += 1,
                Ok(Outcome::Reviewed(plan)) if plan.analysis.review().approved => census.approved += 1,
                _ if path.is_empty() => census.refused.push("/tasks.md".to_owned()),
                _ => census.refused.push(pattern_for(&path)),
            }
            census.homes.extend(home_of(&path, target.path.is_dir()));
        }
        census
    }

    fn total(&self) -> usize {
        self.approved + self.finished + self.refused.len()
    }

    fn sentence(&self) -> String {
        let Self { approved, finished, refused, .. } = self;
        let total = counted(self.total(), "plan");
        format!("Found {total}: {finished} finished, {approved} approved, {} not approved.", refused.len())
    }
}

/// The pattern for the place of the plan at `path`, if its place or its name shows that it is meant as one.
fn home_of(path: &str, is_a_folder: bool) -> Option<String> {
    let parts: Vec<&str> = path.split('/').collect();
    let (name, folders) = parts.split_last()?;
    if folders.iter().any(|folder| ["testdata", "fixtures", "examples", "skills", "guides"].contains(folder)) {
        return None;
    }
    let up_to = |end: usize| if end == 0 { "/*.md".to_owned() } else { pattern_for(&parts[..end].join("/")) + "/" };
    let name = name.to_lowercase();
    let mut words = name.split(|c: char| !c.is_alphabetic());
    match folders.iter().position(|folder| HOMES.contains(&folder.to_lowercase().as_str())) {
        Some(home) => Some(up_to(home + 1)),
        // Each feature has a folder, and the next one will lie beside it.
        None if is_a_folder => Some(up_to(folders.len().max(usize::from(!path.is_empty())))),
        None if folders.len() > 1 && ["tasks.md", "plan.md", "plan.json"].contains(&name.as_str()) => {
            Some(up_to(folders.len() - 1))
        }
        None => words.any(|word| ["plan", "tasks", "prd", "issues"].contains(&word)).then(|| pattern_for(path)),
    }
}

/// The pattern that matches `path`, and nothing else.
fn pattern_for(path: &str) -> String {
    let escaped = path.chars().flat_map(|c| "\\*?[]{}".contains(c).then_some('\\').into_iter().chain([c]));
    std::iter::once('/').chain(escaped).collect()
}

/// Gives what the user has yet to do, if anything.
pub fn add_workflow(edits: &mut Edits, action: Option<&str>) -> Result<Option<String>> {
    const WORKFLOW: &str = ".github/workflows/planproof.yml";
    let is_plain = |action: &str| action.chars().all(|c| c.is_ascii_alphanumeric() || "/@._-".contains(c));
    let (steps, remark) = match action {
        Some(action) if action.contains('/') && action.contains('@') && is_plain(action) => {
            (format!("      - uses: {action}\n"), None)
        }
        Some(action) => {
            return Err(Error::Usage(format!("The action {action:?} is not written as OWNER/REPOSITORY@REF.")));
        }
        None => {
            let remark = "The workflow does not know where Planproof is published. Give --action \
                OWNER/REPOSITORY@REF, or set the repository's variable PLANPROOF_REPOSITORY to OWNER/REPOSITORY.";
            (STEPS_BY_VARIABLE.to_owned(), Some(remark.to_owned()))
        }
    };
    let workflow = |steps: &str| format!("{}{steps}", include_str!("workflow.txt"));
    // Only our own workflow that is still waiting to be told is replaced.
    let is_open = edits.text_of(WORKFLOW)?.is_none_or(|text| text == workflow(STEPS_BY_VARIABLE));
    if is_open {
        edits.set(WORKFLOW, workflow(&steps))?;
    }
    Ok(remark.filter(|_| is_open))
}
