//! Keeps test projects in SQLite. Each change is one transaction, which waits for any other writer.

use std::path::PathBuf;
use std::time::Duration;

use planproof::store::{QaProject, RequirementVersion, SuiteVersion, VersionedProject};
use rusqlite::{Connection, TransactionBehavior, params};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use crate::error::{Error, Result};
use crate::files;

/// Each takes the schema one version further, and `user_version` counts those that have run. Never edit a released one.
const MIGRATIONS: &[&str] = &[
    "
    CREATE TABLE projects (id TEXT PRIMARY KEY, json TEXT NOT NULL) STRICT;
    CREATE TABLE requirement_versions (
        id TEXT PRIMARY KEY, project_id TEXT NOT NULL REFERENCES projects, version INTEGER NOT NULL, json TEXT NOT NULL,
        UNIQUE (project_id, version)
    ) STRICT;
    CREATE TABLE suite_versions (
        id TEXT PRIMARY KEY, project_id TEXT NOT NULL REFERENCES projects, version INTEGER NOT NULL, json TEXT NOT NULL,
        requirement_version_id TEXT NOT NULL REFERENCES requirement_versions,
        UNIQUE (project_id, version)
    ) STRICT;
    CREATE TRIGGER requirement_versions_never_change BEFORE UPDATE ON requirement_versions
        BEGIN SELECT RAISE(ABORT, 'a version never changes'); END;
    CREATE TRIGGER suite_versions_never_change BEFORE UPDATE ON suite_versions
        BEGIN SELECT RAISE(ABORT, 'a version never changes'); END;
",
    "
    CREATE TABLE records (
        project_id TEXT NOT NULL REFERENCES projects, list TEXT NOT NULL, id TEXT NOT NULL, json TEXT NOT NULL,
        PRIMARY KEY (project_id, list, id)
    ) STRICT;
",
];
/// The project of automation for which none is named.
pub const DEFAULT_PROJECT: &str = "default";
/// "PlPr", in the file's header, so that another program's database is never written to.
const APPLICATION_ID: i64 = 0x506c_5072;

#[derive(Debug, Clone, clap::Args)]
pub struct Place {
    /// The SQLite file of test projects, made on first use [default: planproof/planproof.db in your data folder]
    #[arg(long, global = true, value_name = "PATH", env = "PLANPROOF_DATABASE")]
    database: Option<PathBuf>,
}

impl Place {
    pub fn path(&self) -> Result<PathBuf> {
        match &self.database {
            // As an absolute path, `:memory:` and `file:…` are files like any other.
            Some(path) if !path.as_os_str().is_empty() => {
                std::path::absolute(path).map_err(|cause| Error::io("open", path, cause))
            }
            _ => Ok(files::data_folder()?.join("planproof.db")),
        }
    }
}

/// A failure of SQLite, or a refusal in our own words.
#[derive(Debug)]
enum Failure {
    Sqlite(rusqlite::Error),
    Refusal(String),
}

impl From<rusqlite::Error> for Failure {
    fn from(error: rusqlite::Error) -> Self {
        Self::Sqlite(error)
    }
}

type Attempt<T> = std::result::Result<T, Failure>;

#[derive(Debug)]
pub struct Database {
    connection: Connection,
    path: PathBuf,
}

impl Database {
    pub fn open(place: &Place) -> Result<Self> {
        let path = place.path()?;
        let cannot_open = |error: &dyn std::fmt::Display| {
            Error::Database(format!("Cannot open the database {}: {error}.", path.display()))
        };
        std::fs::create_dir_all(path.with_file_name("")).map_err(|error| cannot_open(&error))?;
        let connection = Connection::open(&path).map_err(|error| cannot_open(&error))?;
        connection.busy_timeout(Duration::from_secs(60)).map_err(|error| cannot_open(&error))?;
        connection.pragma_update(None, "foreign_keys", true).map_err(|error| cannot_open(&error))?;
        let database = Self { connection, path };
        if database.within(TransactionBehavior::Deferred, schema_version)? < MIGRATIONS.len() {
            database.within(TransactionBehavior::Immediate, |connection| {
                // Another process may have got there first.
                for sql in &MIGRATIONS[schema_version(connection)?..] {
                    connection.execute_batch(sql)?;
                }
                connection.pragma_update(None, "application_id", APPLICATION_ID)?;
                Ok(connection.pragma_update(None, "user_version", MIGRATIONS.len() as i64)?)
            })?;
        }
        Ok(database)
    }

    fn within<T>(&self, behavior: TransactionBehavior, work: impl FnOnce(&Connection) -> Attempt<T>) -> Result<T> {
        let attempt = || {
            let transaction = rusqlite::Transaction::new_unchecked(&self.connection, behavior)?;
            let answer = work(&transaction)?;
            transaction.commit()?;
            Ok(answer)
        };
        let path = self.path.display();
        attempt().map_err(|failure| match failure {
            Failure::Sqlite(error) => {
                Error::Database(format!("The database {path} failed, and nothing was changed: {error}."))
            }
            Failure::Refusal(message) => Error::Database(format!("{message} (The database is {path}.)")),
        })
    }

    pub fn projects(&self) -> Result<Vec<QaProject>> {
        self.within(TransactionBehavior::Deferred, |connection| {
            rows(connection, "SELECT json FROM projects ORDER BY id", &[])
        })
    }

    pub fn project(&self, id: &str) -> Result<VersionedProject> {
        self.within(TransactionBehavior::Deferred, |connection| {
            load(connection, id, Runs::All)?.ok_or_else(|| unknown("project", id))
        })
    }

    pub fn requirement(&self, id: &str) -> Result<RequirementVersion> {
        self.one("SELECT json FROM requirement_versions WHERE id = ?", "requirement version", id)
    }

    pub fn suite(&self, id: &str) -> Result<SuiteVersion> {
        self.one("SELECT json FROM suite_versions WHERE id = ?", "suite version", id)
    }

    fn one<T: DeserializeOwned>(&self, sql: &str, what: &str, id: &str) -> Result<T> {
        self.within(TransactionBehavior::Deferred, |connection| {
            rows(connection, sql, &[id])?.pop().ok_or_else(|| unknown(what, id))
        })
    }

    /// One of the lists that projects keep beside their versions, over all projects: each record with its project's id,
    /// the latest added first.
    pub fn records<T: DeserializeOwned>(&self, list: &str) -> Result<Vec<(String, T)>> {
        let sql = "SELECT json_array(project_id, json(json)) FROM records WHERE list = ? ORDER BY rowid DESC";
        self.within(TransactionBehavior::Deferred, |connection| rows(connection, sql, &[list]))
    }

    /// Adds a project whole. One that is already there is an error, unless the two copies are to be merged.
    pub fn import(&self, project: &VersionedProject, merges: bool) -> Result<()> {
        let id = &project.project.project_id;
        self.within(TransactionBehavior::Immediate, |connection| match load(connection, id, Runs::All)? {
            Some(stored) if merges => store(
                connection,
                &stored.merged(project).map_err(|error| Failure::Refusal(error.message))?,
                Some(&stored),
            ),
            Some(_) => Err(Failure::Refusal(format!(
                "The project {id:?} already exists, so nothing was added. \
                 `planproof suite import --merge` adds what is new."
            ))),
            None => store(connection, project, None),
        })
    }

    /// Keeps what `add` adds to a project. If there is none of that id, it starts as `new`. Its old result
    /// files come without their tests.
    pub fn change<T>(
        &self,
        id: &str,
        new: Option<QaProject>,
        add: impl FnOnce(&mut VersionedProject) -> std::result::Result<T, planproof::Error>,
    ) -> Result<T> {
        let refusal = |error: planproof::Error| Failure::Refusal(error.message);
        self.within(TransactionBehavior::Immediate, |connection| {
            let stored = load(connection, id, Runs::Latest)?;
            let mut project = match stored.clone() {
                Some(stored) => stored,
                None => VersionedProject::new(new.ok_or_else(|| unknown("project", id))?).map_err(refusal)?,
            };
            let answer = add(&mut project).map_err(refusal)?;
            store(connection, &project, stored.as_ref()).map(|()| answer)
        })
    }
}

fn unknown(what: &str, id: &str) -> Failure {
    Failure::Refusal(format!("There is no {what} with the id {id:?}."))
}

fn schema_version(connection: &Connection) -> Attempt<usize> {
    let number = |sql| connection.query_row(sql, [], |row| row.get::<_, i64>(0));
    let version = number("PRAGMA user_version")?;
    let is_empty = version == 0 && number("SELECT count(*) FROM sqlite_schema")? == 0;
    if !is_empty && number("PRAGMA application_id")? != APPLICATION_ID {
        return Err(Failure::Refusal(
            "This database belongs to another program. Name another with --database.".to_owned(),
        ));
    }
    let known = usize::try_from(version).ok().filter(|&version| version <= MIGRATIONS.len());
    known.ok_or(Failure::Refusal(format!(
        "A newer Planproof wrote this database, in format {version}. Update to open it."
    )))
}

fn rows<T: DeserializeOwned>(connection: &Connection, sql: &str, values: &[&str]) -> Attempt<Vec<T>> {
    let mut statement = connection.prepare(sql)?;
    let texts = statement.query_map(rusqlite::params_from_iter(values), |row| row.get::<_, String>(0))?;
    let damaged = |error| Failure::Refusal(format!("A record is damaged: {error}."));
    texts.map(|json| serde_json::from_str(&json?).map_err(damaged)).collect()
}

/// Which result files are loaded with their tests.
#[derive(Debug, Clone, Copy)]
enum Runs {
    All,
    /// Those that evidence is drawn from, so that a long history takes no more memory than a short one.
    Latest,
}

fn load(connection: &Connection, id: &str, runs: Runs) -> Attempt<Option<VersionedProject>> {
    let Some(project) = rows(connection, "SELECT json FROM projects WHERE id = ?", &[id])?.pop() else {
        return Ok(None);
    };
    let mut project = VersionedProject::new(project).map_err(|error| Failure::Refusal(error.message))?;
    project.requirement_versions =
        rows(connection, "SELECT json FROM requirement_versions WHERE project_id = ? ORDER BY version", &[id])?;
    project.suite_versions =
        rows(connection, "SELECT json FROM suite_versions WHERE project_id = ? ORDER BY version", &[id])?;
    let records = "SELECT json FROM records WHERE project_id = ? AND list = ? ORDER BY rowid";
    project.automation_cases = rows(connection, records, &[id, "automation_cases"])?;
    project.artifacts = rows(connection, records, &[id, "artifacts"])?;
    project.executions = rows(connection, records, &[id, "executions"])?;
    project.scenario_edits = rows(connection, records, &[id, "scenario_edits"])?;
    project.test_links = rows(connection, records, &[id, "test_links"])?;
    project.findings = rows(connection, records, &[id, "findings"])?;
    let latest_runs = format!(
        "SELECT iif(rowid <= (SELECT rowid FROM records WHERE project_id = ?1 AND list = ?2
                              ORDER BY rowid DESC LIMIT 1 OFFSET {}), json_set(json, '$.tests', json_array()), json)
         FROM records WHERE project_id = ?1 AND list = ?2 ORDER BY rowid",
        VersionedProject::MOST_RUNS
    );
    let sql = match runs {
        Runs::All => records,
        Runs::Latest => &latest_runs,
    };
    project.test_runs = rows(connection, sql, &[id, "test_runs"])?;
    Ok(Some(project))
}

/// Writes what `project` has beyond what is `stored`. Its lists start with the stored ones.
fn store(connection: &Connection, project: &VersionedProject, stored: Option<&VersionedProject>) -> Attempt<()> {
    let (id, nothing) = (&project.project.project_id, VersionedProject::default());
    if stored.is_none() {
        connection.execute("INSERT INTO projects VALUES (?, ?)", params![id, json!(project.project).to_string()])?;
    }
    let added = |version_id: &str, rows: usize| match rows {
        0 => Err(Failure::Refusal(format!(
            "Another project has a version with the id {version_id:?}, so nothing was added."
        ))),
        _ => Ok(()),
    };
    let stored = stored.unwrap_or(&nothing);
    for version in &project.requirement_versions[stored.requirement_versions.len()..] {
        let values = params![version.version_id, id, version.version, json!(version).to_string()];
        added(
            &version.version_id,
            connection
                .execute("INSERT INTO requirement_versions VALUES (?, ?, ?, ?) ON CONFLICT (id) DO NOTHING", values)?,
        )?;
    }
    for version in &project.suite_versions[stored.suite_versions.len()..] {
        let values =
            params![version.suite_id, id, version.version, json!(version).to_string(), version.requirement_version_id];
        added(
            &version.suite_id,
            connection
                .execute("INSERT INTO suite_versions VALUES (?, ?, ?, ?, ?) ON CONFLICT (id) DO NOTHING", values)?,
        )?;
    }
    let lists = Lists { connection, project_id: id };
    lists
        .store("automation_cases", [&project.automation_cases, &stored.automation_cases], |_, case| case.id.clone())?;
    lists.store("artifacts", [&project.artifacts, &stored.artifacts], |_, artifact| artifact.id.clone())?;
    lists.store("executions", [&project.executions, &stored.executions], |_, run| run.execution_id.clone())?;
    lists.store("test_runs", [&project.test_runs, &stored.test_runs], |_, run| run.run_id.clone())?;
    // These have no ids, and never get shorter, so each is known by its position.
    lists.store("scenario_edits", [&project.scenario_edits, &stored.scenario_edits], |at, _| at.to_string())?;
    lists.store("test_links", [&project.test_links, &stored.test_links], |at, _| at.to_string())?;
    lists.store("findings", [&project.findings, &stored.findings], |at, _| at.to_string())
}

/// The lists that one project keeps beside its versions.
struct Lists<'c> {
    connection: &'c Connection,
    project_id: &'c str,
}

impl Lists<'_> {
    fn store<T: Serialize + PartialEq>(
        &self,
        list: &str,
        [records, stored]: [&[T]; 2],
        id: fn(usize, &T) -> String,
    ) -> Attempt<()> {
        const UPSERT: &str = "INSERT INTO records VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET json = excluded.json";
        for (index, record) in records.iter().enumerate().filter(|&(index, record)| stored.get(index) != Some(record)) {
            self.connection
                .execute(UPSERT, params![self.project_id, list, id(index, record), json!(record).to_string()])?;
        }
        Ok(())
    }
}
