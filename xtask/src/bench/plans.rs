//! Plans of any size, with about one task to a kilobyte. The same size always gives the same plan.

use std::fmt::Write;

use fastrand::Rng;

const VERBS: &str = "Add Extend Replace Move Split Rewrite Wire Expose Convert Store Render Parse Validate Migrate";
const ACTS: &str = "reads writes caches rejects retries sorts merges formats loads skips counts signs queues expires";
const KINDS: &str = "pending archived nightly regional partial overdue shared draft signed weekly inbound stale";
const THINGS: &str = "invoice ledger shipment customer coupon warehouse refund receipt supplier basket voucher tariff \
    parcel courier quote contract account reminder catalogue booking statement discount currency timesheet";
const PARTS: &str = "repository handler exporter scheduler parser service importer adapter validator worker endpoint \
    cache table dialog client";
/// Each `{…}` is filled from the list of that name.
const SENTENCES: &[&str] = &[
    "The {thing} {part} {act} each {kind} {thing} before the {part} {act} it.",
    "{Verb} `{thing}_{part}` in {file} so that it {act} the {kind} {thing} only once.",
    "When a {thing} is {kind}, the {part} {act} the {thing} and returns status {number}.",
    "Keep the existing {part} for {kind} entries, because the {thing} {part} still {act} them.",
    "Pass the {thing} id and a limit of {number} to the {part}, which {act} the rest in batches.",
    "If the {part} fails, log the error with the {thing} number and leave the {kind} {thing} as it was.",
    "{Verb} the {kind} {thing} fields (name, total, date) and document the change for users of the {part}.",
    "This requires the {thing} {part} to be configured, as it is for every {kind} {thing} today.",
];
const CHECK: &str = "Run `cargo test {thing}_{part}` and confirm that the {part} {act} {number} {kind} {thing} rows.";
const FAULTS: &[&str] = &[
    "The limit for a {kind} {thing} is TBD.",
    "We might need another {part} for the {thing}.",
    "Should the {part} keep a {kind} {thing}?",
    "Owner of the {thing} {part}: TBD.",
];
/// It is written twice for each task, which makes about half of such a plan.
const CODE: &str = "```ts
export async function {act}_{thing}(id: string, limit = {number}): Promise<Row[]> (
  // Only the {kind} ones, since the {part} {act} the rest.
  const rows = await database.{thing}.findMany(id, '{kind}');
  if (rows.length > limit) throw new RangeError('too many {kind} rows');
  const total = rows.reduce((sum, row) => sum + row.{thing}_count, 0);
  await {part}.record(id, total, {number});
  return rows.filter((row) => row.state !== '{kind}').slice(0, limit);
)
```";
const GOAL: &str = "Let the finance team export every invoice and refund without help from an engineer.";

#[derive(Debug)]
struct Task {
    title: String,
    summary: String,
    steps: Vec<String>,
    file: String,
    check: String,
    /// Tasks are numbered from 1.
    needs: Vec<usize>,
}

#[derive(Debug)]
pub struct Plan(Vec<Task>);

fn fill(template: &str, random: &mut Rng) -> String {
    let mut pieces = template.split(['{', '}']);
    let mut text = String::new();
    while let Some(plain) = pieces.next() {
        text += plain;
        let list = match pieces.next() {
            Some("Verb") => VERBS,
            Some("act") => ACTS,
            Some("kind") => KINDS,
            Some("thing") => THINGS,
            Some("part") => PARTS,
            Some("file") => &fill("src/{thing}/{kind}_{part}.rs", random),
            Some(_) => &random.u32(2..500).to_string(),
            None => break,
        };
        text += random.choice(list.split(' ').collect::<Vec<_>>()).unwrap_or_default();
    }
    text
}

impl Plan {
    /// `faults` sentences that a rule objects to are spread evenly over the tasks.
    pub fn new(tasks: usize, faults: usize) -> Self {
        let random = &mut Rng::with_seed(1);
        let task = |index: usize| {
            let mut sentence = || fill(SENTENCES[random.usize(..SENTENCES.len())], random);
            let summary = format!("{} {}", sentence(), sentence());
            let mut steps: Vec<String> = (0..6).map(|_| sentence()).collect();
            for fault in index * faults / tasks..(index + 1) * faults / tasks {
                steps[fault % 6] = fill(FAULTS[fault % FAULTS.len()], random);
            }
            let mut needs: Vec<usize> = (0..index.min(2)).map(|_| index - random.usize(..index.min(20))).collect();
            needs.dedup();
            let title = fill("{Verb} the {kind} {thing} {part} for each {thing}", random);
            Task { title, summary, steps, file: fill("{file}", random), check: fill(CHECK, random), needs }
        };
        Self((0..tasks).map(task).collect())
    }

    fn numbered(&self) -> impl Iterator<Item = (usize, &Task)> {
        (1..).zip(&self.0)
    }

    /// As Task Master writes it. No text needs escaping.
    pub fn json(&self) -> String {
        let task = |(id, Task { title, summary, steps, file, check, needs }): (usize, &Task)| {
            let details = steps.join("\\n");
            format!(
                r#"    {{
      "id": {id},
      "title": "{title}",
      "description": "{summary}",
      "details": "{details}",
      "files": ["{file}"],
      "testStrategy": "{check}",
      "priority": "medium",
      "dependencies": {needs:?},
      "status": "pending"
    }}"#
            )
        };
        let tasks: Vec<String> = self.numbered().map(task).collect();
        format!("{{\n  \"goal\": \"{GOAL}\",\n  \"tasks\": [\n{}\n  ]\n}}\n", tasks.join(",\n"))
    }

    pub fn markdown(&self) -> String {
        self.markdown_with(String::new)
    }

    /// As agents write plans today: about two kilobytes to a task, of which half is code.
    pub fn markdown_with_code(&self) -> String {
        let random = &mut Rng::with_seed(2);
        // In a template, braces are taken.
        let mut listing = || fill(CODE, random).replace("> (\n", "> {\n").replace("\n)\n", "\n}\n");
        self.markdown_with(|| format!("{}\n\nThen add:\n\n{}\n\n", listing(), listing()))
    }

    fn markdown_with(&self, mut code: impl FnMut() -> String) -> String {
        let mut text = format!("# Export plan\n\n## Goal\n\n{GOAL}\n\n## Tasks\n");
        for (id, Task { title, summary, steps, file, check, needs }) in self.numbered() {
            let needs: Vec<String> = needs.iter().map(|needed| format!("Task {needed}")).collect();
            let needs = if needs.is_empty() { "none".to_owned() } else { needs.join(", ") };
            let (steps, code) = (steps.join("\n- "), code());
            let _ = write!(
                text,
                "\n### Task {id}: {title}\n\n{summary}\n\n**Files:** `{file}`\n\n**Depends on:** {needs}\n\n\
                 - {steps}\n\n{code}**Verification:** {check}\n"
            );
        }
        text
    }

    /// The files of an OpenSpec change, by their paths inside its folder.
    pub fn openspec(&self) -> [(&'static str, String); 3] {
        let mut tasks = "## 1. Export\n\n".to_owned();
        for (id, Task { title, summary, steps, check, .. }) in self.numbered() {
            let _ = writeln!(tasks, "- [ ] 1.{id} {title}\n  - {summary}\n  - {}\n  - {check}", steps.join("\n  - "));
        }
        let proposal = format!("## Why\n\n{GOAL}\n\n## What Changes\n\n- Add the invoice export.\n");
        let spec = "## ADDED Requirements\n\n### Requirement: Invoice export\n\nThe system SHALL export invoices.\n\n\
            #### Scenario: One invoice\n\n- **WHEN** an invoice is exported\n- **THEN** the file has 1 row\n";
        [("tasks.md", tasks), ("proposal.md", proposal), ("specs/export/spec.md", spec.to_owned())]
    }
}
