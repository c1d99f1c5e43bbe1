//! A temporary folder to run the command in.

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;

pub const SOUND: &str = include_str!("../../../samples/sound.json");
pub const FLAWED: &str = include_str!("../../../samples/flawed.json");

/// A folder with the two samples in it.
pub struct Project(pub tempfile::TempDir);

#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    /// The files of a review in JSON lines.
    pub fn files_reviewed(&self) -> Vec<String> {
        let file = |line| serde_json::from_str::<Value>(line).unwrap()["file"].as_str().unwrap().replace("./", "");
        self.out.lines().map(file).collect()
    }
}

impl Project {
    pub fn new() -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        project.write("sound.json", SOUND);
        project.write("plans/flawed.json", FLAWED);
        project
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    #[track_caller]
    pub fn git(&self, line: &str) -> String {
        let mut git = away_from_the_users_git("git");
        git.args(["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]);
        let output = git.args(line.split(' ')).current_dir(self.0.path()).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// Commits everything, in a repository that is made if there is none.
    pub fn commit(&self) {
        for line in ["init -q -b main", "add -A", "commit -q -m Test"] {
            self.git(line);
        }
    }

    pub fn run(&self, line: &str) -> Ran {
        self.pipe("", line)
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = away_from_the_users_git(env!("CARGO_BIN_EXE_planproof"));
        command.args(line.split(' ')).current_dir(self.0.path());
        command.env("SOURCE_DATE_EPOCH", "1772442300").env("NO_COLOR", "1");
        command.env("XDG_STATE_HOME", self.0.path().join(".state")).env("XDG_DATA_HOME", self.0.path().join(".data"));
        command.env_remove("PLANPROOF_DATABASE").env_remove("PLANPROOF_PAGE");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn pipe(&self, input: &str, line: &str) -> Ran {
        let mut child = self.command(line).spawn().unwrap();
        // A command that refuses its arguments has gone before it reads.
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        let output = child.wait_with_output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { status: output.status.code().unwrap(), out, err }
    }

    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{line} --format json")).out).unwrap()
    }
}

/// Under a Git hook, these variables would point the tests at the real repository.
fn away_from_the_users_git(program: &str) -> Command {
    let mut command = Command::new(program);
    command.env_remove("GIT_DIR").env_remove("GIT_INDEX_FILE").env_remove("GIT_WORK_TREE");
    command.env("GIT_CONFIG_GLOBAL", "/dev/null").env("GIT_CONFIG_NOSYSTEM", "1");
    command
}
