//! `planproof run`: one generated test, under pytest.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use planproof::OwnOutput;
use planproof::evidence::automation::{Artifact, AutomationCase, Execution, PytestOutput, is_absolute_url};
use planproof::store::QaProject;

use super::args::{RunArgs, Runner};
use crate::database::Database;
use crate::error::{Error, Result};
use crate::options::TextOrJson;
use crate::process;
use crate::status::Status;
use crate::{cancellation, files, host, output, save};

/// All that the test sees of our environment. Tokens and keys stay out.
const INHERITED: &[&str] = &[
    "PATH", "HOME", "LANG", "LC_ALL", "TZ", "LD_LIBRARY_PATH", "XDG_CACHE_HOME", "VIRTUAL_ENV", "PYENV_VERSION",
    "PLAYWRIGHT_BROWSERS_PATH", "SYSTEMROOT", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "PATHEXT",
];
const RESULT: &str = "result.xml";

pub fn run(args: &RunArgs) -> Result<Status> {
    let (database, path, id) = (Database::open(&args.place)?, Path::new(&args.case), args.project_id.trim());
    let case = if path.is_file() || files::is_dash(path) || args.case.ends_with(".json") {
        AutomationCase::from_json(&files::read_text(path)?).map_err(|error| Error::refused(&args.case, error))?
    } else {
        let mut cases = database.project(id)?.automation_cases;
        cases.retain(|case| case.id == args.case || case.test_case_id == args.case);
        let choice = |fault: &str| {
            Error::Usage(format!(
                "{fault} automation case in {id:?} has the id {:?}. `planproof suite list` names them.",
                args.case
            ))
        };
        cases
            .pop()
            .ok_or_else(|| choice("No"))
            .and_then(|case| if cases.is_empty() { Ok(case) } else { Err(choice("More than one")) })?
    };
    let artifact = generate(&database, id, &case)?;
    if let Some(folder) = &args.write_to {
        let file = folder.join(&artifact.file_name);
        save::output_in_new_folder(&file, OwnOutput::GeneratedTest, &artifact.code)?;
        return output::print(&format!("{}\n", file.display())).map(|()| Status::Approved);
    }
    let execution = args.runner.execute_and_keep(&database, id, &artifact)?;
    output::print(&match args.format {
        TextOrJson::Json => output::indented_json(&execution),
        TextOrJson::Text => {
            let reason = execution.error.as_ref().map(|error| format!("{error}\n")).unwrap_or_default();
            format!(
                "{} in {:.1} s: {}\n{reason}",
                execution.status.label(),
                execution.duration_seconds,
                artifact.file_name
            )
        }
    })?;
    Ok(Status::of_answer(execution.has_passed()))
}

/// Generates a case's test, and keeps both in the project.
pub fn generate(database: &Database, project_id: &str, case: &AutomationCase) -> Result<Artifact> {
    // A fault of the case is not one of the database, whose messages name its file.
    case.check()?;
    let time = host::now()?;
    database.change(project_id, Some(QaProject::named(project_id)), |project| project.keep_artifact(case, time))
}

/// Chromium makes a socket in the test's folder, and Unix allows the path of one about a hundred bytes.
fn short_temporary_folder() -> PathBuf {
    const LONGEST: usize = 30;
    let usual = std::env::temp_dir();
    if cfg!(unix) && usual.as_os_str().len() > LONGEST { PathBuf::from("/tmp") } else { usual }
}

impl Runner {
    pub fn execute_and_keep(&self, database: &Database, project_id: &str, artifact: &Artifact) -> Result<Execution> {
        let stamp = host::stamp()?;
        // Stored code may have come in an export, so only what the checked steps give now is run.
        let fresh = artifact.automation_case.generate()?;
        let execution = Execution::new(artifact, stamp, self.pytest(&fresh).map_err(|error| error.to_string()));
        // A run that the caller gave up says nothing about the test.
        cancellation::check()?;
        database.change(project_id, None, |project| Ok(project.executions.push_mut(execution).clone()))
    }

    /// An error means that pytest could not start.
    fn pytest(&self, artifact: &Artifact) -> Result<PytestOutput> {
        let base_url = self.base_url.as_deref().filter(|url| is_absolute_url(url));
        if base_url.is_none() && artifact.automation_case.needs_base_url() {
            return Err(Error::usage(
                "The test has a relative address. Give --base-url or BASE_URL, starting with http:// or https://.",
            ));
        }
        let folder = tempfile::Builder::new()
            .prefix("planproof-")
            .tempdir_in(short_temporary_folder())
            .map_err(|cause| Error::Io { action: "make", place: "a folder for the test".to_owned(), cause })?;
        save::replace(&folder.path().join(&artifact.file_name), artifact.code.as_bytes())?;
        // With its own configuration, pytest looks for none, and for no conftest.py, in the folders above.
        save::replace(&folder.path().join("pytest.ini"), b"[pytest]\n")?;
        let from_here = |path: &PathBuf| {
            if path.components().count() > 1 { std::path::absolute(path).unwrap_or(path.clone()) } else { path.clone() }
        };
        let pythons =
            self.python.as_ref().map_or(vec!["python".into(), "python3".into()], |python| vec![from_here(python)]);
        let start = |python: &PathBuf| {
            let mut command = Command::new(python);
            command
                .args(["-m", "pytest", &artifact.file_name, "-q", "--tb=short", "--junitxml", RESULT])
                .current_dir(&folder);
            command.env_clear().envs(INHERITED.iter().filter_map(|name| Some((name, std::env::var_os(name)?))));
            command.envs(["TMPDIR", "TEMP", "TMP"].map(|name| (name, folder.path()))).env("PYTHONUTF8", "1");
            command
                .envs(base_url.map(|url| ("BASE_URL", url)))
                .envs(self.browser.as_ref().map(|path| ("BROWSER_EXECUTABLE", from_here(path))));
            process::run(&mut command, Duration::from_secs(self.timeout))
        };
        let started = pythons
            .iter()
            .map(start)
            .find(|started| !started.as_ref().is_err_and(|error| error.kind() == ErrorKind::NotFound));
        let finished = started.ok_or_else(|| {
            Error::Environment(format!(
                "{} was not found. Install Python, or name one with --python.",
                pythons[0].display()
            ))
        })?;
        let finished =
            finished.map_err(|error| Error::Environment(format!("Python could not be started: {error}.")))?;
        let result = folder.path().join(RESULT);
        let speaks_of_pytest = finished.stdout.contains("pytest") || finished.stderr.contains("pytest");
        if finished.exit_code.is_some() && !speaks_of_pytest && !result.exists() {
            // Windows has a `python` that only offers to install one.
            return Err(Error::Environment(
                "Python ended without running pytest, so it may be only a stub. Name a real one with --python."
                    .to_owned(),
            ));
        }
        Ok(PytestOutput {
            exit_code: finished.exit_code,
            stopped_after: finished.timed_out.then_some(self.timeout),
            duration_seconds: finished.seconds,
            stdout: finished.stdout,
            stderr: finished.stderr,
            junit: files::read_text(&result).unwrap_or_default(),
        })
    }
}
