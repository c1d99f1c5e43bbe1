//! A project's requirement and suite versions, which never change, and the export file that holds them all.

mod records;

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::error::{Error, ErrorKind};
use crate::evidence::automation::{Artifact, AutomationCase, Execution};
use crate::evidence::{Finding, TestRun};
use crate::input::Input;
use crate::settings::{ScenarioEdit, TestLink};
use crate::source::{Attachment, File, FileRole};
use crate::stamp::Stamp;
use crate::testing::suite::{SuiteReview, TestCase};
use crate::text::{quote, without_bom};

const EXPORT_VERSION: &str = "1.0";
const MOST_DECISIONS: usize = 10_000;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct QaProject {
    pub project_id: String,
    pub name: String,
    #[serde(default)]
    pub description: String,
    pub application: String,
    pub environment: String,
    #[serde(default)]
    pub metadata: BTreeMap<String, String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RequirementVersion {
    pub version_id: String,
    pub(crate) project_id: String,
    pub version: u32,
    pub requirement: String,
    pub(crate) application: String,
    pub(crate) environment: String,
    pub created_at: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SuiteVersion {
    pub suite_id: String,
    pub project_id: String,
    pub requirement_version_id: String,
    pub version: u32,
    test_cases: CaseList,
    pub review: SuiteReview,
    pub created_at: String,
}

/// The export format wraps the list a second time.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
struct CaseList {
    test_cases: Vec<TestCase>,
}

/// A project with all its versions. Its JSON is the export file.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct VersionedProject {
    pub export_version: String,
    pub project: QaProject,
    #[serde(default)]
    pub requirement_versions: Vec<RequirementVersion>,
    #[serde(default)]
    pub suite_versions: Vec<SuiteVersion>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub automation_cases: Vec<AutomationCase>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub artifacts: Vec<Artifact>,
    /// Oldest first, as are the test runs.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub executions: Vec<Execution>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub test_runs: Vec<TestRun>,
    /// What people decided about its scenarios and its trace.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub scenario_edits: Vec<ScenarioEdit>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub test_links: Vec<TestLink>,
    /// What agent runs concluded, oldest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub findings: Vec<Finding>,
}

impl SuiteVersion {
    pub fn cases(&self) -> &[TestCase] {
        &self.test_cases.test_cases
    }
}

impl QaProject {
    /// A project that is known by its id alone.
    pub fn named(id: &str) -> Self {
        let [project_id, name, application, environment] = [id.trim(), id.trim(), "Unknown", "qa"].map(str::to_owned);
        Self { project_id, name, application, environment, ..Self::default() }
    }
}

impl VersionedProject {
    /// An export holds every run, so it may be larger than any other input.
    const MAX_EXPORT_BYTES: usize = 256 * 1024 * 1024;

    /// An error if an export of this size is over the limit, for writing and reading alike.
    pub fn check_export_size(bytes: u64) -> Result<(), Error> {
        if bytes <= Self::MAX_EXPORT_BYTES as u64 {
            return Ok(());
        }
        Err(Error::new(
            ErrorKind::Limit,
            format!("This export is {} MB. The limit is 256 MB.", bytes.div_ceil(1 << 20)),
        ))
    }

    /// Secrets in its description and metadata are masked.
    pub fn new(mut project: QaProject) -> Result<Self, Error> {
        if project.project_id.trim().is_empty() {
            return Err(Error::invalid("A project needs an id, and project_id is empty."));
        }
        for text in project.metadata.values_mut().chain([&mut project.name, &mut project.description]) {
            *text = crate::source::mask_secrets(text);
        }
        Ok(Self { export_version: EXPORT_VERSION.to_owned(), project, ..Self::default() })
    }

    /// Whether `text` is meant as an export file, sound or not.
    pub fn looks_like_export(text: &str) -> bool {
        without_bom(text).trim_start().starts_with('{')
            && text.contains("\"export_version\":")
            && text.contains("\"project_id\":")
    }

    /// Reads an export file. One fault refuses all of it.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Versioned {
            export_version: String,
        }
        let text = without_bom(text);
        let damaged =
            |error: serde_json::Error| Error::invalid(format!("This is not a sound project export: {error}."));
        let Versioned { export_version } = serde_json::from_str(text).map_err(damaged)?;
        if export_version != EXPORT_VERSION {
            return Err(Error::invalid(format!(
                "This export has version {}. This Planproof reads {EXPORT_VERSION}.",
                quote(&export_version)
            )));
        }
        let export: Self = serde_json::from_str(text).map_err(damaged)?;
        Self::new(export.project.clone())?;
        export.check().map_err(|fault| Error::invalid(format!("This is not a sound project export: {fault}.")))?;
        Ok(export)
    }

    fn check(&self) -> Result<(), String> {
        if let Some(list) = self.list_with_a_repeat() {
            return Err(format!("an id repeats in {list}"));
        }
        let requirements =
            self.requirement_versions.iter().map(|version| (&version.version_id, &version.project_id, version.version));
        let suites =
            self.suite_versions.iter().map(|version| (&version.suite_id, &version.project_id, version.version));
        for (list, versions) in
            [("requirement_versions", requirements.collect::<Vec<_>>()), ("suite_versions", suites.collect())]
        {
            let (mut ids, mut numbers) = (FxHashSet::default(), FxHashSet::default());
            for (index, (id, project, number)) in versions.into_iter().enumerate() {
                if *project != self.project.project_id {
                    return Err(format!("{list}[{index}] belongs to another project, {}", quote(project)));
                } else if !ids.insert(id) || !numbers.insert(number) {
                    return Err(format!("{list}[{index}] has the id or the number of an earlier version"));
                }
            }
        }
        let known: FxHashSet<&String> = self.requirement_versions.iter().map(|version| &version.version_id).collect();
        let stray =
            self.suite_versions.iter().enumerate().find(|(_, suite)| !known.contains(&suite.requirement_version_id));
        if [self.scenario_edits.len(), self.test_links.len(), self.findings.len()].iter().any(|&n| n > MOST_DECISIONS) {
            return Err(format!("the limit is {MOST_DECISIONS} each of scenario_edits, test_links and findings"));
        }
        let review = self.suite_versions.iter().position(|suite| suite.review.coverage_score > 100);
        match (stray, review) {
            (Some((index, suite)), _) => Err(format!(
                "suite_versions[{index}] names the unknown requirement version {}",
                quote(&suite.requirement_version_id)
            )),
            (_, Some(index)) => Err(format!("suite_versions[{index}].review.coverage_score is over 100")),
            _ => Ok(()),
        }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).unwrap_or_default() + "\n"
    }

    /// Adds `text` as the next requirement version. Secrets are masked.
    pub fn add_requirement(
        &mut self,
        text: &str,
        application: &str,
        environment: &str,
        stamp: Stamp,
    ) -> Result<&RequirementVersion, Error> {
        self.add_masked_requirement(crate::source::mask_secrets(text), application, environment, stamp)
    }

    fn add_masked_requirement(
        &mut self,
        text: String,
        application: &str,
        environment: &str,
        stamp: Stamp,
    ) -> Result<&RequirementVersion, Error> {
        if text.trim().is_empty() {
            return Err(Error::invalid("The requirement is empty."));
        }
        let version = RequirementVersion {
            version_id: stamp.uuid(),
            project_id: self.project.project_id.clone(),
            version: next_number(self.requirement_versions.iter().map(|version| version.version))?,
            requirement: text,
            application: application.to_owned(),
            environment: environment.to_owned(),
            created_at: stamp.1.iso(),
        };
        Ok(self.requirement_versions.push_mut(version))
    }

    pub fn add_suite(
        &mut self,
        requirement_version_id: &str,
        cases: Vec<TestCase>,
        review: SuiteReview,
        stamp: Stamp,
    ) -> Result<&SuiteVersion, Error> {
        if self.requirement_versions.iter().all(|version| version.version_id != requirement_version_id) {
            let (project, version) = (quote(&self.project.project_id), quote(requirement_version_id));
            return Err(Error::invalid(format!("The project {project} has no requirement version {version}.")));
        } else if cases.is_empty() {
            return Err(Error::invalid("A suite needs at least one test case."));
        } else if review.coverage_score > 100 {
            return Err(Error::invalid("review.coverage_score has to be from 0 to 100."));
        }
        let version = SuiteVersion {
            suite_id: stamp.uuid(),
            project_id: self.project.project_id.clone(),
            requirement_version_id: requirement_version_id.to_owned(),
            version: next_number(self.suite_versions.iter().map(|version| version.version))?,
            test_cases: CaseList { test_cases: cases },
            review,
            created_at: stamp.1.iso(),
        };
        Ok(self.suite_versions.push_mut(version))
    }

    /// Adds a suite for `input`, and before it a requirement version unless one has the same text. Secrets are masked.
    pub fn save(
        &mut self,
        input: &Input,
        cases: Vec<TestCase>,
        review: SuiteReview,
        stamps: [Stamp; 2],
    ) -> Result<&SuiteVersion, Error> {
        let text = RequirementVersion::text_of(&input.redacted()?.0);
        let QaProject { application, environment, .. } = self.project.clone();
        let id = match self.requirement_versions.iter().rfind(|version| version.requirement == text) {
            Some(version) => version.version_id.clone(),
            None => self.add_masked_requirement(text, &application, &environment, stamps[0])?.version_id.clone(),
        };
        self.add_suite(&id, cases, review, stamps[1])
    }
}

fn next_number(numbers: impl Iterator<Item = u32>) -> Result<u32, Error> {
    numbers
        .max()
        .unwrap_or(0)
        .checked_add(1)
        .ok_or_else(|| Error::invalid("The project has run out of version numbers."))
}

/// In a requirement's text, this line starts each further file.
const FILE_MARK: (&str, &str) = ("\n<!-- planproof file: ", " -->\n");

impl RequirementVersion {
    fn text_of(input: &Input) -> String {
        let mut text = input.plan_file().text.clone();
        for (role, file) in input.further_files() {
            let says_what_to_test =
                !matches!(role, FileRole::Attachment(Attachment::PanelReview | Attachment::EarlierTestTask));
            if says_what_to_test {
                text.extend([FILE_MARK.0, &file.name, FILE_MARK.1, &file.text]);
            }
        }
        text.replace("\r\n", "\n")
    }

    /// The plan or story in a requirement's text, with its further files.
    pub fn input_of(text: &str) -> Input {
        let mut parts = text.split(FILE_MARK.0);
        let mut input = Input::text("", parts.next().unwrap_or_default());
        input.files.extend(
            parts
                .map(|part| part.split_once(FILE_MARK.1).unwrap_or(("", part)))
                .map(|(name, text)| File::new(name, text)),
        );
        input
    }
}
