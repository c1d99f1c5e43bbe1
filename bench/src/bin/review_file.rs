//! Writes the 50 concerns and 50 comments that the page has open while its typing is measured.

use planproof::feedback::ReviewFile;
use planproof::{Analysis, Settings};
use planproof_bench::{folder, plan, with_feedback};

const PLAN: &str = "80 KB.code.md";

fn main() -> std::io::Result<()> {
    let analysis = Analysis::new(with_feedback(plan(PLAN), 50, 50), Settings::default()).expect("it is a plan");
    std::fs::write(format!("{}/{PLAN}{}", folder(), ReviewFile::ENDING), ReviewFile::of(&analysis).to_json())
}
