//! The time of a review against that of parsing alone, and how it grows.

use std::hint::black_box;
use std::time::Instant;

use planproof_bench::{html_report, plans, print_growth, review, verdict};
use pulldown_cmark::{Options, Parser};

fn parse_json(text: &str) {
    black_box(serde_json::from_str::<serde_json::Value>(text).expect("a generated plan is JSON"));
}

fn parse_markdown(text: &str) {
    black_box(Parser::new_ext(text, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH).count());
}

/// The median time of each job, in milliseconds. They take turns, so that a busy machine slows all alike.
fn medians<const N: usize>(jobs: [&dyn Fn(); N]) -> [f64; N] {
    let mut times = [const { Vec::new() }; N];
    let began = Instant::now();
    while times[0].len() < 7 || began.elapsed().as_secs() < 2 {
        for (job, times) in jobs.iter().zip(&mut times) {
            let start = Instant::now();
            job();
            times.push(start.elapsed().as_secs_f64() * 1000.0);
        }
    }
    times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    })
}

fn main() {
    for (extension, yardstick, parse) in
        [("json", "serde_json", parse_json as fn(&str)), ("md", "pulldown-cmark", parse_markdown)]
    {
        println!("\nNative review against {yardstick}");
        let (mut reviews, mut reports) = (Vec::new(), Vec::new());
        for (size, input) in plans(extension) {
            let [theirs, ours] = medians([&|| parse(&input.files[0].text), &|| review(&input)]);
            let [report] = medians([&|| html_report(&input)]);
            let (ratio, verdict) = (ours / theirs, verdict(ours / theirs, 10.0));
            println!(
                "  {size:>7}  {ours:7.2} ms against {theirs:6.2} ms  {ratio:4.1} times  {verdict}  (report {report:.1} ms)"
            );
            reviews.push(ours);
            reports.push(report);
        }
        print_growth("Time of the review", &reviews);
        print_growth("Time of the report", &reports);
    }
}
