//! `analyze_project_for_planning`: what an agent should know of a repository before it writes a plan.

mod code;
mod stack;

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::boundary::Boundary;
use crate::error::{Error, Result};
use crate::{files, host, output, project, save};
use planproof::OwnOutput;

const FOUNDATION_DOCS: &[&str] = &["README", "API", "ARCHITECTURE", "COMPONENTS", "SCHEMA", "USER-GUIDE"];
const STANDARDS: &[&str] =
    &["BEHAVIOR-STANDARDS", "COMPONENT-PATTERN", "UI-STANDARDS", "UX-PATTERNS", "COMPONENT-INDEX"];
/// Where a team tells its agents how to work.
const INSTRUCTIONS: &[&str] = &["AGENTS", "CLAUDE", "GEMINI", "CONTRIBUTING"];
const CI_FILES: &[&str] =
    &[".github/workflows/", ".gitlab-ci.yml", ".circleci/", "azure-pipelines.yml", "jenkinsfile", ".ci/"];

#[derive(Deserialize, JsonSchema)]
pub struct Args {
    /// The absolute path of the repository.
    project_path: String,
    /// Letters, digits, `_` and `-`. With it, files are matched by its words, and the survey is saved as
    /// `coderef/workorder/<feature_name>/analysis.json`.
    feature_name: Option<String>,
}

struct Repository<'a> {
    boundary: &'a Boundary,
    paths: Vec<&'a str>,
}

impl Repository<'_> {
    /// Nothing for a file that is absent, is not text, or links to a place outside.
    fn read(&self, path: &str) -> Option<String> {
        files::read_text(&self.boundary.resolve(path).ok().filter(|path| path.is_file())?).ok()
    }

    /// The path of each of `names` that is a Markdown file in one of `folders`.
    fn documents(&self, names: &[&str], folders: &[&str]) -> Vec<(String, Option<&str>)> {
        let find = |name: &String| {
            let at =
                |folder: &&str| self.paths.iter().find(|path| path.eq_ignore_ascii_case(&format!("{folder}{name}")));
            folders.iter().find_map(at).copied()
        };
        names.iter().map(|name| format!("{name}.md")).map(|name| (name.clone(), find(&name))).collect()
    }
}

pub fn analyze(args: Args) -> Result<Value> {
    let boundary = Boundary::new(&args.project_path)?;
    let is_safe = |name: &&String| {
        !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte))
    };
    if let Some(name) = args.feature_name.as_ref().filter(|name| !is_safe(name)) {
        return Err(Error::Usage(format!(
            "feature_name may hold only letters, digits, _ and -, and {name:?} does not."
        )));
    }
    let project = project::open(boundary.root())?;
    let repository = Repository { boundary: &boundary, paths: project.paths().collect() };
    let docs = repository.documents(FOUNDATION_DOCS, &["", "coderef/foundation-docs/", "docs/"]);
    let standards = repository.documents(STANDARDS, &["coderef/standards/"]);
    let contents: BTreeMap<_, _> = docs
        .iter()
        .take(5)
        .filter_map(|(name, path)| Some((name, outline((*path)?, &repository.read((*path)?)?))))
        .collect();
    let instructions = repository.documents(INSTRUCTIONS, &["", ".claude/", ".github/"]);
    let outlines = instructions.iter().filter_map(|(_, path)| Some(outline((*path)?, &repository.read((*path)?)?)));
    let mut survey = json!({
        "agent_instructions": Value::from_iter(outlines),
        "foundation_docs": availability(&docs),
        "foundation_doc_content": contents,
        "coding_standards": availability(&standards),
        "reference_components": code::references(&repository, args.feature_name.as_deref().unwrap_or_default()),
        "key_patterns_identified": code::patterns(&repository),
        "technology_stack": stack::detect(&repository),
        "project_structure": code::structure(&repository),
        "gaps_and_risks": gaps(&repository, &docs, &standards),
    });
    if let Some(name) = args.feature_name {
        let path = format!("coderef/workorder/{name}/analysis.json");
        let workorder_id = format!("WO-{}-001", name.to_uppercase().replace('_', "-"));
        let metadata = json!({
            "saved_to": path,
            "feature_name": name,
            "workorder_id": workorder_id,
            "generated_at": host::now()?.iso(),
        });
        // These come first, since a saved survey is known by how it starts.
        if let Some(members) = survey.as_object_mut() {
            members.shift_insert(0, "coding_standards".to_owned(), availability(&standards));
            members.shift_insert(0, "_metadata".to_owned(), metadata);
        }
        save::output_in_new_folder(
            &boundary.resolve(path)?,
            OwnOutput::ProjectSurvey,
            &output::indented_json(&survey),
        )?;
    }
    Ok(survey)
}

fn names<'a>(documents: &'a [(String, Option<&str>)], are_there: bool) -> Vec<&'a str> {
    documents.iter().filter(|(_, path)| path.is_some() == are_there).map(|(name, _)| name.as_str()).collect()
}

fn availability(documents: &[(String, Option<&str>)]) -> Value {
    json!({"available": names(documents, true), "missing": names(documents, false)})
}

fn outline(path: &str, text: &str) -> Value {
    const PREVIEW_LENGTH: usize = 500;
    const MOST_HEADINGS: usize = 10;
    let masked = planproof::mask_secrets(text);
    let prose = masked.split("```").step_by(2).flat_map(str::lines);
    let headers: Vec<&str> = prose
        .filter(|line| line.starts_with('#'))
        .map(|line| line.trim_matches(['#', ' ']))
        .take(MOST_HEADINGS)
        .collect();
    json!({
        "location": path,
        "preview": masked.chars().take(PREVIEW_LENGTH).collect::<String>(),
        "headers": headers,
        "size": text.len(),
    })
}

fn gaps(
    repository: &Repository<'_>,
    docs: &[(String, Option<&str>)],
    standards: &[(String, Option<&str>)],
) -> Vec<String> {
    let has = |test: &dyn Fn(&str) -> bool| repository.paths.iter().any(|path| test(path));
    let coverage = repository.read("coverage/coverage-summary.json").or_else(|| repository.read("coverage.json"));
    let coverage = coverage
        .and_then(|text| serde_json::from_str::<Value>(&text).ok())
        .and_then(|report| report["total"]["lines"]["pct"].as_f64().or(report["totals"]["percent_covered"].as_f64()));
    // The other documents are CodeRef's own, and no gap where that is not used.
    let uses_coderef =
        has(&|path| path.starts_with("coderef/foundation-docs/") || path.starts_with("coderef/standards/"));
    let mut missing_docs = names(docs, false);
    missing_docs.retain(|name| uses_coderef || *name == "README.md");
    let gaps = [
        (!missing_docs.is_empty()).then(|| format!("Missing foundation docs: {}.", missing_docs.join(", "))),
        (uses_coderef && names(standards, true).is_empty())
            .then(|| "No coding standards in coderef/standards/.".to_owned()),
        (!has(&planproof::Project::is_test)).then(|| "No test folder or test file was found.".to_owned()),
        (!has(&|path| CI_FILES.iter().any(|start| path.to_lowercase().starts_with(start))))
            .then(|| "No CI configuration was found.".to_owned()),
        coverage
            .filter(|&percent| percent < 50.0)
            .map(|percent| format!("Test coverage is low: {percent:.0}% in the last report.")),
    ];
    gaps.into_iter().flatten().collect()
}
