//! The commands that a plan tells the agent to run, and the files and packages that they name.

use super::listings::{Listing, Purpose};
use crate::plan::{Passage, Plan, Role};
use crate::project::Runner;
use crate::source::Text;
use crate::text::{code_spans, contains_any, is_one_of, paths_in, start_of};

/// One line of a shell, with the lines that it continues on.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Command<'a> {
    pub text: Text<'a>,
    pub passage: &'a Passage<'a>,
}

const PROGRAMS: &[&str] = &[
    "npm", "npx", "pnpm", "yarn", "bun", "bunx", "node", "deno", "cargo", "go", "git", "gh", "make", "just", "pytest",
    "python", "python3", "pip", "uv", "poetry", "ruff", "mypy", "docker", "kubectl", "helm", "terraform", "curl",
    "wget", "cd", "rm", "mkdir", "sudo", "chmod", "dotnet", "mvn", "gradle", "swift", "xcodebuild", "flutter", "dart",
    "bundle", "rails", "php", "composer", "mix", "tsc", "vitest", "jest", "eslint", "grep", "psql", "echo", "bash",
    "sh", "ssh",
];

/// No command is longer, so an endless line costs no more than this.
const LONGEST: usize = 2000;

pub(super) fn starts_with_a_program(line: &str) -> bool {
    let line = line.trim_start_matches("$ ");
    line.split_once(' ').is_some_and(|(program, _)| PROGRAMS.contains(&program) || program.starts_with("./"))
}

pub(super) fn find<'a>(plan: &'a Plan<'a>, listings: &[Listing<'a>], only_orders: bool) -> Vec<Command<'a>> {
    let mut listings = listings.iter().peekable();
    let mut commands = Vec::new();
    for (index, passage) in plan.passages.iter().enumerate() {
        let mut add =
            |line: &'a str| commands.push(Command { text: passage.text.part(start_of(line, LONGEST)), passage });
        let is_of_the_work = matches!(passage.role, Role::Instruction | Role::Test);
        if let Some(listing) = listings.next_if(|listing| listing.index == index) {
            // One line under a key such as `command` is run, whatever it starts with.
            let is_a_field = listing.passage.role.is_check() && plan.fences.is_empty() && !listing.code.contains('\n');
            if listing.purpose == Purpose::Commands || is_a_field {
                for line in lines_of(listing.code.as_str()) {
                    add(line);
                }
            }
        } else if (is_of_the_work || (passage.role == Role::Criterion && !only_orders)) && has_code(passage) {
            let mut before = "";
            for (piece, is_code) in code_spans(passage.text.as_str()) {
                if is_code && starts_with_a_program(piece) && (!only_orders || is_an_order_to_run(before)) {
                    add(piece);
                }
                before = piece;
            }
        }
    }
    commands
}

fn has_code(passage: &Passage<'_>) -> bool {
    memchr::memchr(b'`', passage.text.as_bytes()).is_some()
}

/// `before` are the words since the last piece of code. A plan also names commands that its product will run or block.
fn is_an_order_to_run(before: &str) -> bool {
    const CUES: &[&str] =
        &["run", "execute", "then", "with", "via", "verify", "command", "commit", "check", "validate"];
    const DENIALS: &[&str] = &["not", "never", "no", "don", "avoid", "without", "if", "when", "block", "blocks"];
    let clause = before.rsplit(". ").next().unwrap_or(before);
    let mut words = clause.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let has_a_cue = words.clone().next_back().is_none_or(|last| is_one_of(last, CUES));
    has_a_cue && (clause.contains("forget") || !words.any(|word| is_one_of(word, DENIALS)))
}

/// Without comments, and without the text of a here-document, which is a file that is written.
fn lines_of(code: &str) -> Vec<&str> {
    let mut lines: Vec<&str> = Vec::new();
    let (mut document_end, mut goes_on, mut is_in_quotes) = (None, false, false);
    for line in code.lines() {
        let words = line.trim();
        if let Some(end) = document_end {
            document_end = Some(end).filter(|&end| words != end);
            continue;
        }
        if let (true, Some(last)) = (goes_on, lines.last_mut()) {
            let offset = |part: &str| part.as_ptr() as usize - code.as_ptr() as usize;
            *last = &code[offset(last)..offset(line) + line.len()];
        } else if !words.is_empty() && !words.starts_with('#') {
            lines.push(words.trim_start_matches("$ "));
        }
        // The message of a commit may go on for lines.
        is_in_quotes ^= !words.starts_with('#') && words.matches('"').count() % 2 == 1;
        goes_on = words.ends_with('\\') || is_in_quotes;
        let marker = words.split_once("<<").map(|(_, rest)| rest.trim_start_matches(['-', ' ', '\'', '"']));
        document_end =
            marker.and_then(|marker| marker.split(['\'', '"', ' ', ')']).next()).filter(|end| is_a_marker(end));
    }
    lines
}

fn is_a_marker(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_')
}

fn script_in<'a>(words: &[&'a str]) -> Option<(Option<Runner>, &'a str)> {
    const FLAGS_WITH_A_VALUE: &[&str] =
        &["--filter", "-F", "--prefix", "-C", "--dir", "--cwd", "-w", "--workspace", "workspace", "-f"];
    // `CI=1 npm test`
    let (&program, arguments) = words[words.iter().position(|word| !word.contains('='))?..].split_first()?;
    let is_a_value = |at: usize| at > 0 && FLAGS_WITH_A_VALUE.contains(&arguments[at - 1]);
    let is_plain = |&(at, word): &(usize, &&str)| {
        !word.starts_with('-') && !word.contains('=') && !is_a_value(at) && *word != "workspace"
    };
    let plain: Vec<&'a str> = arguments.iter().enumerate().filter(is_plain).map(|(_, word)| *word).collect();
    let is_a_file = |word: &str| paths_in(word).next() == Some(word) && !word.starts_with('/');
    match (program, plain.as_slice()) {
        ("npm" | "pnpm" | "yarn" | "bun", ["run", name, ..]) if !is_a_file(name) => Some((Some(Runner::Npm), name)),
        ("npm", [name @ ("test" | "start"), ..]) | ("pnpm" | "yarn", [name, ..]) => Some((Some(Runner::Npm), name)),
        ("make", [name, ..]) => Some((Some(Runner::Make), name)),
        ("just", [name, ..]) => Some((Some(Runner::Just), name)),
        ("cargo", [verb, ..]) if *verb != "update" => {
            let flag = arguments.iter().position(|word| matches!(*word, "-p" | "--package"))?;
            Some((Some(Runner::Cargo), arguments.get(flag + 1)?))
        }
        ("bash" | "sh" | "node" | "python" | "python3", [file, ..]) | ("npx" | "uv", ["tsx" | "run", file, ..])
            if is_a_file(file) =>
        {
            Some((None, file))
        }
        _ => (program.starts_with("./") && is_a_file(program)).then_some((None, program)),
    }
}

impl<'a> Command<'a> {
    /// Each word that stands outside quotation marks, up to a comment.
    pub fn words(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        let outside_quotes = self.text.as_str().split('"').step_by(2).flat_map(|part| part.split('\'').step_by(2));
        outside_quotes.flat_map(str::split_whitespace).filter(|word| *word != "\\").take_while(|word| *word != "#")
    }

    /// The words of each command in the line.
    fn parts(&self) -> Vec<Vec<&'a str>> {
        let (mut parts, mut part) = (Vec::new(), Vec::new());
        for word in self.words() {
            let is_a_separator = ["&&", "||", "|", ";"].contains(&word);
            if !is_a_separator {
                part.push(word.trim_end_matches(';'));
            }
            if is_a_separator || word.ends_with(';') {
                parts.push(std::mem::take(&mut part));
            }
        }
        parts.push(part);
        parts
    }

    /// The words after each `program verb`, up to the end of that part of the line.
    pub fn arguments_of(&self, program: &str, verbs: &[&str]) -> Option<Vec<&'a str>> {
        if !self.text.contains(program) {
            return None;
        }
        let mut arguments = None;
        for part in self.parts() {
            if let [first, verb, rest @ ..] = part.strip_prefix(&["sudo"]).unwrap_or(&part)
                && *first == program
                && verbs.contains(verb)
            {
                arguments.get_or_insert_with(Vec::new).extend(rest);
            }
        }
        arguments
    }

    /// What `git add` or `git rm` is given, flags too.
    pub fn staged(&self) -> Option<Vec<&'a str>> {
        self.arguments_of("git", &["add", "rm", "mv"])
    }

    /// The packages that it installs.
    pub fn packages(&self) -> Vec<&'a str> {
        const MANAGERS: &[&str] =
            &["npm", "pnpm", "yarn", "bun", "cargo", "go", "uv", "poetry", "pip", "bundle", "composer"];
        let named = MANAGERS
            .iter()
            .filter_map(|manager| self.arguments_of(manager, &["add", "install", "i", "get", "require"]));
        named.flatten().filter(|word| !word.starts_with('-')).collect()
    }

    /// What it runs by name, and by which runner. A script file has none.
    pub fn scripts(&self) -> Vec<(Option<Runner>, &'a str)> {
        let script = |part: Vec<&'a str>| {
            let words = part.iter().map(|word| word.trim_matches(['(', ')'])).filter(|word| !word.is_empty());
            script_in(&words.collect::<Vec<_>>())
        };
        let is_a_name = |name: &str| {
            name.chars().all(|c| c.is_ascii_alphanumeric() || "/._-:".contains(c)) && !name.contains("...")
        };
        self.parts().into_iter().filter_map(script).filter(|(_, name)| is_a_name(name)).collect()
    }

    /// Whether it starts as a command does, and is no output that stands among commands.
    pub fn is_plainly_one(&self) -> bool {
        self.text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '.') && !self.text.starts_with("..")
    }

    /// Whether it runs tests, a linter or a build.
    pub fn is_a_check(&self) -> bool {
        const SIGNS: &[&str] =
            &["test", "lint", "tsc", "typecheck", "clippy", "mypy", "ruff", "jest", " build", " vet"];
        const HOUSEKEEPING: &[&str] =
            &["git", "rm", "kill", "pkill", "killall", "docker", "grep", "egrep", "mkdir", "cp", "scp", "cat", "ls"];
        let start = self.text.split(['|', '"']).next().unwrap_or_default();
        let is_housekeeping = start.split([' ', '(']).any(|word| HOUSEKEEPING.contains(&word));
        contains_any(start, SIGNS) && !is_housekeeping
    }
}
