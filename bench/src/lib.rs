//! What the measures of speed and of memory share: the plans, the jobs, and how growth is shown.

use std::hint::black_box;

use planproof::report::{self, HtmlOptions};
use planproof::{Input, Settings};

/// One format's plans, each ten times the size of the one before, with the names of their sizes.
pub type Plans = Vec<(String, Input)>;

/// Reads the plans that the arguments name: a folder, and then each size.
pub fn plans(extension: &str) -> Plans {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (folder, sizes) = arguments.split_first().expect("run this through `cargo xtask bench`");
    let read = |size: &String| {
        let path = format!("{folder}/{size}.{extension}");
        let text = std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("cannot read {path}: {error}"));
        (size.clone(), Input::text("", text))
    };
    sizes.iter().map(read).collect()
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
