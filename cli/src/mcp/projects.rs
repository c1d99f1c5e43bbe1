//! The tools that keep test projects and their versions.

use std::collections::BTreeMap;

use planproof::Settings;
use planproof::store::{QaProject, RequirementVersion, SuiteVersion, VersionedProject};
use planproof::testing::suite::{self, SuiteReview};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::design::GivenCases;
use super::tool::Tool;
use crate::database::{Database, Place};
use crate::error::{Error, Result};
use crate::host;

pub fn tools(place: &Place) -> Vec<Tool> {
    vec![
        Tool::with_database(
            place,
            "create_qa_project",
            "Starts a project, which holds requirement and suite versions.",
            create_project,
        )
        .writing(),
        Tool::with_database(place, "get_qa_project", "Gives a project's details.", |db, args: ProjectId| {
            Ok(db.project(&args.project_id)?.project)
        }),
        Tool::with_database(
            place,
            "export_qa_project",
            "Gives a project with all its versions, as JSON text in `payload`.",
            |db, args: ProjectId| {
                let project = db.project(&args.project_id)?;
                Ok(json!({
                    "project_id": args.project_id,
                    "export_version": project.export_version,
                    "payload": project.to_json(),
                }))
            },
        ),
        Tool::with_database(
            place,
            "import_qa_project",
            "Adds an exported project, whole or not at all.",
            |db, args: Payload| {
                let project =
                    VersionedProject::from_json(&args.payload).map_err(|cause| Error::refused("payload", cause))?;
                db.import(&project, false).map(|()| project.project)
            },
        )
        .writing(),
        Tool::with_database(
            place,
            "create_requirement_version",
            "Keeps a requirement as a project's next version, which never changes.",
            create_requirement,
        )
        .writing(),
        Tool::with_database(
            place,
            "get_requirement_version",
            "Gives one requirement version.",
            |db, args: VersionId| db.requirement(&args.version_id),
        ),
        Tool::with_database(
            place,
            "list_requirement_versions",
            "Lists a project's requirement versions, oldest first.",
            |db, args: ProjectId| Ok(db.project(&args.project_id)?.requirement_versions),
        ),
        Tool::with_database(
            place,
            "create_suite_version",
            "Keeps test cases as a project's next suite version, which never changes.",
            create_suite,
        )
        .writing(),
        Tool::with_database(place, "get_suite_version", "Gives one suite version.", |db, args: SuiteId| {
            db.suite(&args.suite_id)
        }),
        Tool::with_database(
            place,
            "list_suite_versions",
            "Lists a project's suite versions, oldest first.",
            |db, args: ProjectId| Ok(db.project(&args.project_id)?.suite_versions),
        ),
    ]
}

#[derive(Deserialize, JsonSchema)]
struct ProjectId {
    project_id: String,
}

#[derive(Deserialize, JsonSchema)]
struct VersionId {
    version_id: String,
}

#[derive(Deserialize, JsonSchema)]
struct SuiteId {
    suite_id: String,
}

#[derive(Deserialize, JsonSchema)]
struct Payload {
    /// The JSON text of an export.
    payload: String,
}

#[derive(Deserialize, JsonSchema)]
struct NewProject {
    project_id: String,
    name: String,
    application: String,
    environment: String,
    description: Option<String>,
    metadata: Option<BTreeMap<String, String>>,
}

fn create_project(database: Database, args: NewProject) -> Result<QaProject> {
    let mut project = QaProject::default();
    (project.project_id, project.name, project.application, project.environment) =
        (args.project_id, args.name, args.application, args.environment);
    (project.description, project.metadata) = (args.description.unwrap_or_default(), args.metadata.unwrap_or_default());
    let project = VersionedProject::new(project)?;
    database.import(&project, false).map(|()| project.project)
}

#[derive(Deserialize, JsonSchema)]
struct NewRequirement {
    project_id: String,
    requirement: String,
    application: String,
    environment: String,
}

fn create_requirement(database: Database, args: NewRequirement) -> Result<RequirementVersion> {
    let stamp = host::stamp()?;
    database.change(&args.project_id, None, |project| {
        project.add_requirement(&args.requirement, &args.application, &args.environment, stamp).cloned()
    })
}

#[derive(Deserialize, JsonSchema)]
struct NewSuite {
    project_id: String,
    requirement_version_id: String,
    test_cases: GivenCases,
    /// What review_test_cases gave. If it is left out, it is computed.
    #[schemars(extend("type" = ["object", "null"]))]
    review: Option<Value>,
}

fn create_suite(database: Database, args: NewSuite) -> Result<SuiteVersion> {
    let (cases, stamp) = (args.test_cases.read()?, host::stamp()?);
    let review: SuiteReview = match args.review {
        Some(review) => serde_path_to_error::deserialize(review)
            .map_err(|error| Error::Usage(format!("Correct the review: {error}.")))?,
        None => {
            let input = RequirementVersion::input_of(&database.requirement(&args.requirement_version_id)?.requirement);
            suite::review(&planproof::testing::plan(&input, &Settings::default())?, &cases)
        }
    };
    database.change(&args.project_id, None, |project| {
        project.add_suite(&args.requirement_version_id, cases, review, stamp).cloned()
    })
}
