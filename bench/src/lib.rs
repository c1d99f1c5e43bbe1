//! What the measures of speed and of memory share: the plans, the jobs, and how growth is shown.

mod feedback;
pub mod scaled;

use std::hint::black_box;

use planproof::report::{self, HtmlOptions};
use planproof::{Input, Settings};

pub use self::feedback::with_feedback;

/// One format's plans, each ten times the size of the one before, with the names of their sizes.
pub type Plans = Vec<(String, Input)>;

/// The generated plan called `name`, from the folder that the first argument names.
pub fn plan(name: &str) -> Input {
    let path = format!("{}/{name}", folder());
    Input::text("", std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("cannot read {path}: {error}")))
}

pub fn folder() -> String {
    std::env::args().nth(1).expect("run this through `cargo xtask bench`")
}

/// The plan of each size that the further arguments name.
pub fn plans(extension: &str) -> Plans {
    std::env::args().skip(2).map(|size| (size.clone(), plan(&format!("{size}.{extension}")))).collect()
}

/// Like real ones: half code, and with ten concerns and ten comments that were made on an earlier draft.
pub fn lifelike_plans() -> Plans {
    plans("code.md").into_iter().map(|(size, input)| (size, with_feedback(input, 10, 10))).collect()
}

pub fn review(input: &Input) {
    black_box(planproof::review(input, &Settings::default()).expect("a generated plan is a plan"));
}

/// The report as the page and the command write it, with the test plan.
pub fn html_report(input: &Input) {
    let options = HtmlOptions::default().with_tests();
    black_box(report::html(input, &Settings::default(), &options).expect("a generated plan is a plan"));
}

pub fn verdict(ratio: f64, mark: f64) -> &'static str {
    if ratio <= mark { "meets the mark" } else { "MISSES the mark" }
}

/// How each of `costs` compares with the one before it.
pub fn growth(costs: &[f64]) -> Vec<f64> {
    costs.windows(2).map(|pair| pair[1] / pair[0]).collect()
}

pub fn print_growth(what: &str, costs: &[f64]) {
    let steps = growth(costs);
    let worst = steps.iter().copied().fold(0.0, f64::max);
    println!("  {what} for ten times the input: {steps:.1?} times  {}", verdict(worst, 12.0));
}
