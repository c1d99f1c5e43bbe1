//! Inputs made to exhaust time, memory or the stack.

use serde_json::{Value, json};

use crate::{Result, shell};

pub const FOLDER: &str = "build/hostile";

#[derive(Debug)]
pub struct Case {
    /// The name of its file. One that ends in `.xml` holds test results, and the others plans.
    pub name: &'static str,
    pub size: usize,
    pub make: fn(usize) -> String,
    pub expected: Expected,
}

#[derive(Debug, Clone, Copy)]
pub enum Expected {
    /// Words of the refusal.
    Refusal(&'static str),
    /// A rule, and the least number of its issues and notes.
    Issues(&'static str, usize),
    Tasks(usize),
}

use Expected::{Issues, Refusal, Tasks};

const fn case(name: &'static str, size: usize, expected: Expected, make: fn(usize) -> String) -> Case {
    Case { name, size, make, expected }
}

pub fn each(count: usize, between: &str, item: impl Fn(usize) -> String) -> String {
    (1..=count).map(item).collect::<Vec<_>>().join(between)
}

fn json_tasks(count: usize, between: &str, fields: impl Fn(usize) -> String) -> String {
    let task = |n| format!(r#"{{"id": "T-{n}", "title": "Add part {n} of the export to the ledger", {}}}"#, fields(n));
    format!(r#"{{"tasks": [{}]}}"#, each(count, between, task))
}

fn boxes(count: usize, rest: impl Fn(usize) -> String) -> String {
    each(count, "\n", |n| format!("- [ ] T{n:06} {}", rest(n)))
}

fn one_task(rest: &str) -> String {
    format!("- [ ] T001 Add the export to the ledger. {rest}")
}

/// Each level repeats the one before it nine times.
fn aliases(levels: usize) -> String {
    let level = |n| format!("l{n}: &l{n} [{}]", format!("*l{},", n - 1).repeat(9));
    format!("tasks: [Add a]\nl0: &l0 [a]\n{}", each(levels, "\n", level))
}

pub const CASES: &[Case] = &[
    case("staged-files.md", 20_000, Issues("unlisted-file", 1), |n| {
        each(n, "\n", |n| format!("### Task {n}: Add part {n}\n- Modify: `src/a{n}.rs`\n\nRun `git add src/b{n}.rs`."))
    }),
    case("names-used-early.md", 20_000, Issues("used-before-created", 1), |n| {
        boxes(n, |at| format!("Create `PartTable{at}` and render `PartTable{}`\n  as in Task {at}", at + 1))
    }),
    case("too-large.md", 33 << 20, Refusal("32 MB"), |n| "a".repeat(n)),
    case("too-deep.json", 1_000_000, Refusal("256 levels"), |n| "[{\"a\":".repeat(n)),
    case("too-deep.yaml", 1_000_000, Refusal("256 levels"), |n| format!("tasks: {}", "[".repeat(n))),
    case("too-deep-list.md", 1_000_000, Refusal("256 levels"), |n| format!("{}[ ] T001 Add a", "- ".repeat(n))),
    case("too-deep-quote.md", 1_000_000, Refusal("256 levels"), |n| one_task(&format!("\n\n{} a", ">".repeat(n)))),
    case("too-many-tasks.json", 300_000, Refusal("100,000 tasks"), |n| json_tasks(n, ",", |_| "\"a\": 1".into())),
    case("too-many-tasks.md", 300_000, Refusal("100,000 tasks"), |n| boxes(n, |_| "Add a".into())),
    case("too-many-issues.md", 3_000_000, Refusal("500,000 issues"), |n| one_task(&"TBD. ".repeat(n))),
    case("too-many-errors.json", 3_000_000, Refusal("500,000 issues"), |n| {
        format!(r#"{{"tasks": ["Add a"], "b": [{}1]}}"#, "1,2 3,".repeat(n))
    }),
    case("aliases.yaml", 12, Refusal("aliases"), aliases),
    case("aliases-in-a-large-file.yaml", 12, Refusal("aliases"), |n| {
        format!("{}\n# {}", aliases(n), "a".repeat(30 << 20))
    }),
    case("aliases-of-long-text.yaml", 100_000, Refusal("aliases"), |n| {
        format!("a: &a {}\ntasks: [{}]", "Add it ".repeat(n), "*a,".repeat(n / 2))
    }),
    case("entities.xml", 12, Refusal("entities"), |n| {
        let entity = |n| format!("<!ENTITY e{n} \"{}\">", format!("&e{};", n - 1).repeat(9));
        format!(
            "<!DOCTYPE t [<!ENTITY e0 \"a\">{}]><testsuite><testcase name=\"&e{n};\"/></testsuite>",
            each(n, "", entity)
        )
    }),
    case("too-deep.xml", 1_000_000, Refusal("256 levels"), |n| {
        format!("{}<testcase/>{}", "<testsuite>".repeat(n), "</testsuite>".repeat(n))
    }),
    case("ranges.md", 20_000, Refusal("2,000,000 dependencies"), |n| {
        boxes(n, |_| format!("Add a (depends on T000001-T{n:06})"))
    }),
    case("ranges-in-one-field.json", 20_000, Refusal("2,000,000 dependencies"), |n| {
        json_tasks(n, ",", |at| {
            format!(r#""depends_on": "{}""#, format!("T-1 through T-{n}, ").repeat(if at == n { n } else { 0 }))
        })
    }),
    case("range-of-millions.md", 999_999_999, Issues("unknown-dependency", 1), |n| {
        boxes(3, |_| format!("Add a (depends on T000001-T{n})"))
    }),
    case("chain.json", 100_000, Tasks(100_000), |n| {
        json_tasks(n, ",\n", |at| format!(r#""depends_on": ["T-{}"]"#, at.max(2) - 1))
    }),
    case("chain.md", 100_000, Tasks(100_000), |n| {
        boxes(n, |at| format!("Add part {at} of the export (depends on T{:06})", (at + 1).min(n)))
    }),
    case("chain.yaml", 100_000, Tasks(100_000), |n| {
        let title = |at| format!("Add part {at} of the export to the ledger");
        let task = |at: usize| format!("- id: T-{at}\n  title: {}\n  depends_on: [T-{}]\n", title(at), at.max(2) - 1);
        format!("tasks:\n{}", each(n, "", task))
    }),
    case("tags.md", 50_000, Tasks(50_000), |n| {
        each(n, "\n", |at| format!("<task>\n<name>Task {at}: Add a</name>\n<action><a><task</action>\n</task>"))
    }),
    case("tags-on-one-line.md", 50_000, Tasks(50_000), |n| "<task><name>Add the export</name></task>".repeat(n)),
    case("rendered.txt", 50_000, Tasks(50_000), |n| {
        each(n, "\n\n", |at| format!("Task {at}: Add a\n\nFiles\n\n1. One\n\n{}• Two", " ".repeat(at % 200)))
    }),
    case("framed.txt", 50_000, Tasks(50_000), |n| each(n, "\n", |at| format!("│ │ ☐ Add part {at} │ │"))),
    case("tasks-in-code.md", 50_000, Tasks(50_000), |n| {
        format!("## Tasks\n```\n{}\n```", each(n, "\n", |at| format!("Task {at}: Add a")))
    }),
    case("todos.md", 50_000, Tasks(50_000), |n| {
        format!(
            "---\ntodos:\n{}---\n",
            each(n, "", |at| format!("- id: a-{at}\n  content: Add a\n  dependencies: [a-1]\n"))
        )
    }),
    case("issues.jsonl", 100_000, Tasks(100_000), |n| {
        let link = |at| format!(r#"[{{"depends_on_id": "a-{}", "type": "parent-child"}}]"#, at - 1);
        each(n, "\n", |at| {
            format!(r#"{{"id": "a-{at}", "title": "Add a", "issue_type": "task", "dependencies": {}}}"#, link(at))
        })
    }),
    case("waves.md", 4000, Refusal("2,000,000 dependencies"), |n| {
        let wave = |first: usize| format!("[{}]", each(n / 2, ",", |at| format!(r#""T{:06}""#, first + at)));
        format!("{}\n```json\n{{\"waves\": [{}, {}]}}\n```", boxes(n, |_| "Add a".to_owned()), wave(0), wave(n / 2))
    }),
    case("cycle.md", 100_000, Issues("dependency-cycle", 1), |n| {
        boxes(n, |at| format!("Add part {at} of the export (depends on T{:06})", at % n + 1))
    }),
    case("one-line.json", 5000, Issues("placeholder", 5000), |n| {
        json_tasks(n, ",", |_| format!(r#""details": "{}Size: TBD.""#, "Read the café ledger. ".repeat(87)))
    }),
    case("one-line.md", 5000, Issues("placeholder", 5000), |n| {
        one_task(&format!("{}Size: TBD. ", "Read the café ledger. ".repeat(87)).repeat(n))
    }),
    case("unknown-ids.json", 10_000, Issues("unknown-dependency", 10_000), |n| {
        json_tasks(n, ",\n", |at| format!(r#""depends_on": ["T-0{at}", "TT-{at}"]"#))
    }),
    case("one-file.md", 10_000, Issues("parallel-conflict", 1), |n| {
        boxes(n, |at| format!("[P] Add part {at} of the export to src/export.rs"))
    }),
    case("missing-commas.json", 10_000, Issues("malformed-json", 9999), |n| {
        json_tasks(n, "\n", |_| "\"size\": 1".into())
    }),
    case("missing-brackets.json", 10_000, Issues("malformed-json", 5000), |n| {
        json_tasks(n, ",", |_| "\"files\": [\"a.rs\", \"size\": 1".into())
    }),
    case("unclosed-fences.md", 10_000, Issues("unclosed-fence", 10_000), |n| {
        boxes(n, |_| "Add a\n\n```rust\nlet a;\n".into())
    }),
    case("many-keys.json", 100_000, Tasks(1), |n| {
        json_tasks(1, "", |_| each(n, ",", |at| format!(r#""question_{at}": "a", "list_{at}": []"#)))
    }),
    case("many-values.json", 2_000_000, Tasks(1), |n| {
        json_tasks(1, "", |_| format!(r#""sizes": [{}1]"#, "1,".repeat(n)))
    }),
    case("many-subtasks.json", 20_000, Tasks(20_001), |n| {
        json_tasks(1, "", |_| {
            format!(
                r#""tags": [{}], "subtasks": [{}]"#,
                each(n, ",", |_| "\"a\"".into()),
                each(n, ",", |at| format!(r#"{{"id": {at}, "title": "Add a"}}"#))
            )
        })
    }),
    case("long-id.json", 10_000, Tasks(10_001), |n| {
        let subtasks = each(n, ",", |at| format!(r#"{{"id": {at}, "title": "Add a"}}"#));
        format!(r#"{{"tasks": [{{"id": "{}", "title": "Add a", "subtasks": [{subtasks}]}}]}}"#, "a".repeat(100 * n))
    }),
    case("long-key.json", 10_000, Issues("placeholder", 10_000), |n| {
        json_tasks(1, "", |_| format!(r#""{}": "{}""#, "a".repeat(100 * n), "Size: TBD. ".repeat(n)))
    }),
    case("long-title.md", 10_000, Issues("duplicate-id", 10_000), |n| {
        format!("- [ ] T001 {}\n{}", "a".repeat(100 * n), "- [ ] T001 Add a\n".repeat(n))
    }),
    case("many-cues.md", 200_000, Tasks(1), |n| one_task(&"deps: ".repeat(n))),
    case("many-tokens.md", 100_000, Tasks(1), |n| one_task(&"eyJaaaaaaaaaaaaaaaaaaaaaaaa.".repeat(n))),
    case("deep-emphasis.md", 100_000, Tasks(1), |n| {
        one_task(&format!("{}a{}", "*a [b ".repeat(n), "](c) d*".repeat(n)))
    }),
];

/// Writes each case to [`FOLDER`], with `cases.json`, which says what each should come to.
pub fn write() -> Result {
    let mut listed = Vec::new();
    for Case { name, size, make, expected } in CASES {
        shell::write(&format!("{FOLDER}/{name}"), make(*size))?;
        listed.push(match expected {
            Refusal(words) => json!({"name": name, "refusal": words}),
            Issues(rule, least) => json!({"name": name, "rule": rule, "least": least}),
            Tasks(tasks) => json!({"name": name, "tasks": tasks}),
        });
    }
    shell::write(&format!("{FOLDER}/cases.json"), Value::from(listed).to_string())
}
