//! Jobs whose input is not the plan, each at one size and at ten times that.

use std::hint::black_box;

use planproof::store::{QaProject, VersionedProject};
use planproof::verify::Diff;
use planproof::{Analysis, Settings, Timestamp, evidence};

use crate::{plan, review, with_feedback};

pub type Job = Box<dyn Fn()>;

pub fn jobs() -> [(&'static str, [Job; 2]); 4] {
    [
        ("100 and 1,000 concerns", [100, 1000].map(|count| reviewing(count, 0))),
        ("100 and 1,000 comments", [100, 1000].map(|count| reviewing(0, count))),
        ("A diff of 2,000 and 20,000 files", [2000, 20_000].map(verifying)),
        ("One more run after 200 and 2,000", [200, 2000].map(adding_a_run)),
    ]
}

fn reviewing(concerns: usize, comments: usize) -> Job {
    let input = with_feedback(plan("150 KB.md"), concerns, comments);
    Box::new(move || review(&input))
}

fn verifying(files: usize) -> Job {
    let lines = "+let total = rows.iter().map(|row| row.amount).sum();\n".repeat(20);
    let file = |number| format!("--- /dev/null\n+++ b/src/ledger/part_{number}.rs\n@@ -0,0 +1,20 @@\n{lines}");
    let diff: String = (0..files).map(file).collect();
    let plan = Analysis::new(plan("150 KB.md"), Settings::default()).expect("a generated plan is a plan");
    Box::new(move || {
        let changes = Diff::read(&diff).expect("it is a diff").changes_for(&plan, "plan.md", None);
        black_box(plan.verify(&changes, &[]).expect("it is within the limits"));
    })
}

/// As the page does it: reads the project, adds a file of 50 results, works out the history, and writes it again.
fn adding_a_run(stored: usize) -> Job {
    let run = |number: usize| {
        let case = |test| format!(r#"<testcase classname="tests.export" name="test_{test}" time="0.{number}"/>"#);
        let results = format!("<testsuite>{}</testsuite>", (0..50).map(case).collect::<String>());
        evidence::read_results("junit.xml", &results).expect("these are results")
    };
    let mut project = VersionedProject::new(QaProject::named("export")).expect("it has a name");
    for number in 0..stored {
        project.keep_run(&run(number), Timestamp(number as i64));
    }
    let json = project.to_json();
    Box::new(move || {
        let mut project = VersionedProject::from_json(&json).expect("it was just written");
        project.keep_run(&run(stored), Timestamp(stored as i64));
        black_box((project.evidence(Vec::new()).history(), project.to_json()));
    })
}
