//! How a project runs its tests: its commands, its frameworks and its coverage thresholds.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::plan::Plan;
use crate::project::{Project, name_of};
use crate::rules::Context;
use crate::source::mask_secrets;
use crate::text::{Words, length, list, shorten};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct TestSetup {
    /// What runs all the tests, if that is known.
    pub command: Option<String>,
    /// Sentences on the coverage that the project's files ask for.
    pub thresholds: Vec<String>,
    /// Sentences on its frameworks and commands.
    pub tools: Vec<String>,
}

/// How a file's name starts, what it sets up, and the command that runs that.
pub(super) const CONFIGURATIONS: &[(&str, &str, &str)] = &[
    ("jest.config.", "Jest", "npx jest"),
    ("vitest.config.", "Vitest", "npx vitest run"),
    ("playwright.config.", "Playwright", "npx playwright test"),
    ("cypress.config.", "Cypress", "npx cypress run"),
    (".mocharc", "Mocha", "npx mocha"),
    ("pytest.ini", "pytest", "python -m pytest"),
    ("conftest.py", "pytest's fixtures", "python -m pytest"),
    ("phpunit.xml", "PHPUnit", "vendor/bin/phpunit"),
    ("Cargo.toml", "Rust's tests", "cargo test"),
    ("go.mod", "Go's tests", "go test ./..."),
];
const PACKAGES: &[&str] = &["vitest", "jest", "mocha", "@playwright/test", "cypress", "supertest"];
const PYTHON_SETTINGS: [&str; 5] = ["pyproject.toml", "pytest.ini", "setup.cfg", "tox.ini", ".coveragerc"];
const MOST_COMMANDS: usize = 5;

impl TestSetup {
    pub(super) fn of(plan: Option<&Plan<'_>>, project: Option<&Project>) -> Self {
        let mut setup = Self::default();
        if let Some(project) = project {
            setup.add_targets(project);
            setup.add_package(project);
            setup.add_python(project);
            setup.add_configurations(project);
        }
        if let Some(plan) = plan {
            setup.add_commands_of(plan);
        }
        setup
    }

    fn add_command(&mut self, command: &str, sentence: String) {
        self.command.get_or_insert_with(|| command.to_owned());
        self.tools.push(sentence);
    }

    fn add_targets(&mut self, project: &Project) {
        for (file, command) in [("Makefile", "make test"), ("justfile", "just test")] {
            if project.read(file).is_some_and(|text| text.lines().any(|line| line.starts_with("test:"))) {
                self.add_command(command, format!("`{file}` has `{command}`."));
            }
        }
    }

    fn add_package(&mut self, project: &Project) {
        let Some(text) = project.read("package.json") else { return };
        let package: Value = serde_json::from_str(crate::text::without_bom(&text)).unwrap_or_default();
        let locks = [("pnpm-lock.yaml", "pnpm"), ("yarn.lock", "yarn"), ("bun.lock", "bun"), ("bun.lockb", "bun")];
        let manager = locks.into_iter().find(|(lock, _)| project.paths().any(|path| path == *lock));
        let manager = manager.map_or("npm", |(_, manager)| manager);

        let scripts = package["scripts"].as_object().into_iter().flatten();
        let scripts = scripts.filter_map(|(name, script)| Some((name, script.as_str()?)));
        // `npm init` writes a script that only fails.
        let runs_tests = |(name, script): &(&String, &str)| {
            Words::new(name).has(&["^test", "^e2e"]) && !name.contains("watch") && !script.contains("no test specified")
        };
        for (name, script) in scripts.filter(runs_tests).take(MOST_COMMANDS) {
            let command = format!("{manager} run {}", as_code(name));
            let sentence = format!("`{command}` runs `{}`.", as_code(script));
            if name == "test" { self.add_command(&command, sentence) } else { self.tools.push(sentence) }
        }
        let version = |name: &&str| {
            let version = package["devDependencies"][name].as_str().or(package["dependencies"][name].as_str())?;
            Some(format!("`{name}` {}", as_code(version)))
        };
        let versions: Vec<String> = PACKAGES.iter().filter_map(version).collect();
        if !versions.is_empty() {
            self.tools.push(format!("`package.json` has {}.", list(&versions, PACKAGES.len())));
        }
        self.add_script_thresholds("package.json", &text, "coverageThreshold");
    }

    fn add_python(&mut self, project: &Project) {
        for (file, text) in PYTHON_SETTINGS.into_iter().filter_map(|file| Some((file, project.read(file)?))) {
            let lines = || text.lines().filter(|line| !line.trim_start().starts_with(['#', ';']));
            let has_a_section = lines().any(|line| line.starts_with('[') && line.contains("pytest"));
            if has_a_section && file != "pytest.ini" {
                self.add_command("python -m pytest", format!("`{file}` sets up pytest (`python -m pytest`)."));
            }
            let least = |line| number_after(line, "fail_under").or_else(|| number_after(line, "--cov-fail-under"));
            if let Some(least) = lines().find_map(least) {
                self.thresholds.push(format!("`{file}` asks for a coverage of {least}%."));
            }
        }
    }

    fn add_configurations(&mut self, project: &Project) {
        for (start, what, command) in CONFIGURATIONS {
            let named_so = project.paths().filter(|path| name_of(path).starts_with(start));
            let Some(path) = named_so.min_by_key(|path| path.len()) else { continue };
            let sentence = format!("`{path}` already sets up {what} (`{command}`).");
            // In a package further down, the command would have to be run from there.
            if path.contains('/') {
                self.tools.push(sentence);
            } else {
                self.add_command(command, sentence);
            }
            let text = project.read(path).unwrap_or_default();
            self.add_script_thresholds(path, &text, if *what == "Jest" { "coverageThreshold" } else { "thresholds" });
        }
    }

    /// Jest's and Vitest's settings are code, so only plain numbers in the first object after `key` are read.
    fn add_script_thresholds(&mut self, file: &str, text: &str, key: &str) {
        let code: String = text.lines().filter(|line| !line.trim_start().starts_with(['/', '*'])).collect();
        let Some((object, _)) = code.split_once(key).and_then(|(_, after)| after.split_once('}')) else { return };
        let least = |what: &&str| Some(format!("{}% of {what}", number_after(object, what)?));
        let least: Vec<String> = ["lines", "statements", "functions", "branches"].iter().filter_map(least).collect();
        if !least.is_empty() {
            self.thresholds.push(format!("`{file}` asks for a coverage of {}.", list(&least, 4)));
        }
    }

    fn add_commands_of(&mut self, plan: &Plan<'_>) {
        const RUNNERS: &[&str] = &[
            "pytest", "vitest", "jest", "playwright test", "cargo test", "cargo nextest", "go test", "npm test",
            "run test", "pnpm test", "yarn test", "bun test", "make test", "dotnet test", "mvn test", "gradlew test",
            "swift test", "flutter test", "mix test", "rspec", "phpunit", "node test",
        ];
        const SET_UP: &[&str] = &["install", "add", "i", "git", "init", "grep", "echo", "mkdir"];
        let mut commands: Vec<String> = Vec::new();
        for command in Context::new(plan, &[], None).named_commands() {
            let (words, shown) = (Words::new(&command.text), format!("`{}`", as_code(&command.text)));
            if words.has(RUNNERS) && !words.has(SET_UP) && commands.len() < MOST_COMMANDS && !commands.contains(&shown)
            {
                commands.push(shown);
            }
        }
        if !commands.is_empty() {
            self.tools.push(format!("The plan's test commands include {}.", list(&commands, MOST_COMMANDS)));
        }
    }
}

/// A stranger's text, fit to stand between backticks.
fn as_code(text: &str) -> String {
    shorten(&mask_secrets(text), length::LINE).replace('`', "'")
}

/// The 80 of `lines: 80`, `"lines": 80` or `fail_under = 80`.
fn number_after<'t>(text: &'t str, key: &str) -> Option<&'t str> {
    let rest = text.split_once(key)?.1.trim_start_matches([' ', '\t', '=', ':', '"', '\'']);
    rest.split(|c: char| !c.is_ascii_digit() && c != '.').next().filter(|number| !number.is_empty())
}
