//! Finds or installs the tools. What is installed is used first. The rest comes ready-built where it can.
//!
//! Tools go in the user's cache folder, so that a fresh clone does not build them again.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::Result;
use crate::shell::{self, command, find, output, run, step};

const TARGET: &str = "wasm32-unknown-unknown";
const TRUNK_VERSION: &str = "0.21.14";
/// conda-forge has no wasm standard library for our oldest supported Rust, and the library must match its compiler.
const CONDA_RUST: &str = "rust=1.96.0 rust-std-wasm32-unknown-unknown=1.96.0";
const LEPTOSFMT_VERSION: &str = "0.1.33";
const WASM_SPLIT_VERSION: &str = "0.2.4";
const OPENSPEC_VERSION: &str = "1.13.2";
const NPM_BINARYEN: &str = "binaryen@121.0.0";

fn cache() -> Result<PathBuf> {
    let named = ["XDG_CACHE_HOME", "LOCALAPPDATA"].iter().find_map(env::var_os).map(PathBuf::from);
    let folder = named
        .or_else(|| Some(env::home_dir()?.join(".cache")))
        .ok_or("There is no home folder to keep tools in. Set XDG_CACHE_HOME.")?;
    Ok(folder.join("planproof"))
}

pub fn node_modules() -> Result {
    const STAMP: &str = "node_modules/.installed-lock";
    let lock = shell::read("package-lock.json")?;
    if shell::read(STAMP).is_ok_and(|installed| installed == lock) {
        return Ok(());
    }
    output(&mut command("npm --version"))
        .map_err(|_| "npm is missing. Install Node.js 20.19 or later from https://nodejs.org.")?;
    step("Installing the npm packages");
    run(&mut command("npm ci --ignore-scripts"))?;
    shell::write(STAMP, &lock)
}

/// A Rust that builds for wasm, with Trunk, wasm-bindgen and wasm-opt.
#[derive(Debug)]
pub struct WebTools {
    /// Folders that go before the `PATH`.
    folders: Vec<PathBuf>,
}

impl WebTools {
    pub fn set_up() -> Result<Self> {
        let mut tools = Self { folders: Vec::new() };
        tools.add_wasm_target()?;
        tools.add_trunk_and_wasm_opt()?;
        // The program and the crate have to be of exactly the same version.
        let lock = shell::read("Cargo.lock")?;
        let version =
            lock.split("name = \"wasm-bindgen\"\nversion = \"").nth(1).and_then(|rest| rest.split('"').next());
        let version = version.ok_or("Cargo.lock does not list wasm-bindgen.")?;
        if tools.version("wasm-bindgen").as_deref() != Some(version)
            || tools.version("wasm-bindgen-test-runner").is_none()
        {
            tools.cargo_install("wasm-bindgen-cli", "wasm-bindgen", version)?;
        }
        Ok(tools)
    }

    /// A command that finds these tools first. It has its own target folder, since its compiler may be another.
    pub fn command(&self, line: &str) -> Command {
        let inherited = env::var_os("PATH").unwrap_or_default();
        let path =
            env::join_paths(self.folders.iter().cloned().chain(env::split_paths(&inherited))).unwrap_or(inherited);
        let mut command = shell::command_on(Some(&path), line);
        command.env("PATH", path).env("CARGO_TARGET_DIR", shell::root().join("target/web")).env_remove("CARGO");
        // Trunk reads NO_COLOR as true or false, and refuses the usual 1.
        command.envs(env::var_os("NO_COLOR").map(|_| ("NO_COLOR", "true")));
        command
    }

    /// Offline, Trunk uses the tools that are here and looks for no others.
    pub fn trunk(&self, subcommand: &str) -> Command {
        // It passes --offline on to Cargo, which may still have crates to fetch.
        let _ = run(&mut self.command("cargo fetch --locked"));
        self.command(&format!("trunk {subcommand} --release --offline --skip-version-check"))
    }

    fn version(&self, program: &str) -> Option<String> {
        output(&mut self.command(&format!("{program} --version"))).ok()?.split_whitespace().nth(1).map(str::to_owned)
    }

    fn has_wasm_target(&self) -> bool {
        output(&mut self.command(&format!("rustc --print target-libdir --target {TARGET}")))
            .is_ok_and(|folder| PathBuf::from(folder.trim()).is_dir())
    }

    fn add_wasm_target(&mut self) -> Result {
        if self.has_wasm_target() {
            return Ok(());
        }
        let conda = cache()?.join("rust");
        self.folders.push(conda.join("bin"));
        if self.has_wasm_target() {
            return Ok(());
        }
        step("Adding Rust's wasm target");
        if run(&mut command(&format!("rustup target add {TARGET}"))).is_err() {
            from_conda_forge(CONDA_RUST, &conda);
        }
        self.has_wasm_target().then_some(()).ok_or(format!(
            "Rust's wasm target could not be installed. Run `rustup target add {TARGET}` where rustup can download it, \
             or put micromamba on the PATH and run this again."
        ))
    }

    fn add_trunk_and_wasm_opt(&mut self) -> Result {
        let lacks = |tools: &Self, program| tools.version(program).is_none();
        let (conda, npm) = (cache()?.join("trunk-and-binaryen"), cache()?.join("binaryen"));
        if lacks(self, "trunk") || lacks(self, "wasm-opt") {
            self.folders.extend([conda.join("bin"), npm.join("node_modules/.bin")]);
            if !conda.exists() {
                from_conda_forge(&format!("trunk={TRUNK_VERSION} binaryen"), &conda);
            }
        }
        if lacks(self, "trunk") {
            self.cargo_install("trunk", "trunk", TRUNK_VERSION)?;
        }
        if lacks(self, "wasm-opt") {
            step("Installing wasm-opt");
            run(command(&format!("npm install --ignore-scripts {NPM_BINARYEN} --prefix")).arg(&npm))
                .map_err(|error| format!("{error} Install Binaryen yourself, and put wasm-opt on the PATH."))?;
        }
        Ok(())
    }

    /// Only `dist` needs it. It cannot say its version, so one that is on the `PATH` is not used.
    pub fn add_wasm_splitter(&mut self) -> Result {
        let folder = cache()?.join(format!("wasm-split-cli-{WASM_SPLIT_VERSION}"));
        if !program_in(&folder, "wasm-split-cli").is_file() {
            build_with_cargo("wasm_split_cli_support --features build-binary", WASM_SPLIT_VERSION, &folder)?;
        }
        self.folders.insert(0, folder.join("bin"));
        Ok(())
    }

    fn cargo_install(&mut self, package: &str, program: &str, version: &str) -> Result {
        let folder = cache()?.join(format!("{program}-{version}"));
        self.folders.insert(0, folder.join("bin"));
        if self.version(program).as_deref() == Some(version) {
            return Ok(());
        }
        build_with_cargo(package, version, &folder)
    }
}

/// The formatter of `view!` bodies. Its version is fixed, since another may lay them out differently.
pub fn leptosfmt() -> Result<Command> {
    let folder = cache()?.join(format!("leptosfmt-{LEPTOSFMT_VERSION}"));
    let program = program_in(&folder, "leptosfmt");
    if !program.is_file() {
        build_with_cargo("leptosfmt", LEPTOSFMT_VERSION, &folder)?;
    }
    let mut command = Command::new(program);
    command.current_dir(shell::root());
    Ok(command)
}

/// The linter of GitHub's workflows, which has ShellCheck read their scripts.
pub fn actionlint() -> Result<Command> {
    let folder = cache()?.join("actionlint");
    let mut folders: Vec<PathBuf> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    folders.push(folder.join("bin"));
    let path = env::join_paths(folders).map_err(|error| format!("The PATH cannot be added to: {error}."))?;
    let is_there = || output(&mut shell::command_on(Some(&path), "actionlint --version")).is_ok();
    if !is_there() {
        from_conda_forge("actionlint shellcheck", &folder);
    }
    let mut actionlint = shell::command_on(Some(&path), "actionlint");
    actionlint.env("PATH", &path);
    is_there().then_some(actionlint).ok_or("Put actionlint on the PATH, or micromamba, which installs it.".to_owned())
}

fn program_in(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!("bin/{name}{}", env::consts::EXE_SUFFIX))
}

fn build_with_cargo(package: &str, version: &str, folder: &Path) -> Result {
    step(&format!("Building {package} {version}, which takes a few minutes, once"));
    let install = |flags: &str| {
        // Optimising these tools takes more time than it saves in using them.
        let mut install = command(&format!("cargo install {package} --version {version}{flags} --root"));
        run(install.arg(folder).env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0"))
    };
    // A package's own lock file can name versions that a mirror lacks.
    install(" --locked")
        .or_else(|_| install(""))
        .map_err(|error| format!("{error} Install {package} {version} yourself, with `--root {}`.", folder.display()))
}

/// Installs `packages` in `folder`, if there is an installer for conda-forge. The caller checks what has arrived.
fn from_conda_forge(packages: &str, folder: &Path) {
    if let Some(installer) = find(&["micromamba", "mamba", "conda"]) {
        step(&format!("Installing {packages} from conda-forge"));
        let create = ["create", "-y", "-q", "-c", "conda-forge", "-p"];
        if let Err(reason) = run(Command::new(installer).args(create).arg(folder).args(packages.split(' '))) {
            eprintln!("{reason}");
        }
    }
}

/// A Python environment with the packages in `tests/requirements.txt`. The answer is its folder of programs.
pub fn python() -> Result<PathBuf> {
    let (wanted, folder) = (shell::read("tests/requirements.txt")?, cache()?.join("python"));
    let (programs, stamp) = (folder.join(if cfg!(windows) { "Scripts" } else { "bin" }), folder.join("installed.txt"));
    if std::fs::read_to_string(&stamp).ok().as_ref() != Some(&wanted) {
        step("Installing the Python packages for the tests");
        let python = find(&["python3", "python"]).ok_or("The tests need Python 3.10 or later on the PATH.")?;
        run(Command::new(python).args(["-m", "venv"]).arg(&folder))?;
        let install = "-m pip install --quiet --disable-pip-version-check -r tests/requirements.txt";
        run(Command::new(programs.join("python")).args(install.split(' ')).current_dir(shell::root()))?;
        std::fs::write(&stamp, wanted).map_err(|error| format!("Cannot write {}: {error}.", stamp.display()))?;
    }
    Ok(programs)
}

/// The script of the OpenSpec command, which the benchmarks run beside ours.
pub fn openspec() -> Result<PathBuf> {
    let folder = cache()?.join(format!("openspec-{OPENSPEC_VERSION}"));
    let script = folder.join("node_modules/@fission-ai/openspec/bin/openspec.js");
    if !script.exists() {
        step("Installing OpenSpec");
        let install = format!("npm install --ignore-scripts @fission-ai/openspec@{OPENSPEC_VERSION} --prefix");
        run(command(&install).arg(&folder))?;
    }
    Ok(script)
}

/// The folder with the commands of the three agents that `--ask` can use.
pub fn agents() -> Result<PathBuf> {
    const PACKAGES: &str = "@anthropic-ai/claude-code@2.1.358 @openai/codex@0.177.3 @google/gemini-cli@0.72.0";
    let folder = cache()?.join("agents");
    step("Installing the agents' commands");
    run(command(&format!("npm install {PACKAGES} --prefix")).arg(&folder))?;
    Ok(folder.join("node_modules/.bin"))
}

/// The browsers that the tests drive. The variables CHROMIUM, CHROMEDRIVER and FIREFOX can name them.
#[derive(Debug)]
pub struct Browsers {
    pub chromium: PathBuf,
    pub chromedriver: PathBuf,
    pub firefox: PathBuf,
}

impl Browsers {
    pub fn set_up() -> Result<Self> {
        const PACKAGES: &str = "chromium chromium-driver firefox-esr fonts-noto-color-emoji";
        if Self::find().is_none() && find(&["apt-get"]).is_some() {
            step("Installing the browsers for the tests");
            let sudo = if is_root() { "" } else { "sudo " };
            let _ = run(&mut command(&format!("{sudo}apt-get update")));
            let _ =
                run(command(&format!("{sudo}apt-get install -y {PACKAGES}")).env("DEBIAN_FRONTEND", "noninteractive"));
        }
        Self::find().ok_or(format!(
            "The tests need Chromium, its ChromeDriver, and Firefox (on Debian: {PACKAGES}). Install them, and if they \
             are not on the PATH, name them in CHROMIUM, CHROMEDRIVER and FIREFOX."
        ))
    }

    fn find() -> Option<Self> {
        let locate = |variable: &str, names: &[&str]| env::var_os(variable).map(PathBuf::from).or_else(|| find(names));
        Some(Self {
            chromium: locate("CHROMIUM", &["chromium", "chromium-browser", "google-chrome"])?,
            chromedriver: locate("CHROMEDRIVER", &["chromedriver"])?,
            firefox: locate("FIREFOX", &["firefox-esr", "firefox"])?,
        })
    }
}

pub fn is_root() -> bool {
    output(&mut command("id -u")).is_ok_and(|id| id.trim() == "0")
}
