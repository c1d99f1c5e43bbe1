//! The time of a review against that of parsing alone, and how it grows.

use std::hint::black_box;
use std::time::Instant;

use planproof_bench::{Plans, growth, html_report, plans, print_growth, review, verdict};
use pulldown_cmark::{Options, Parser};

fn parse_json(text: &str) {
    black_box(serde_json::from_str::<serde_json::Value>(text).expect("a generated plan is JSON"));
}

fn parse_markdown(text: &str) {
    black_box(Parser::new_ext(text, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH).count());
}

/// The mean time of `job` in milliseconds, over at least a tenth of a second.
fn milliseconds(job: &dyn Fn()) -> f64 {
    let (start, mut runs) = (Instant::now(), 0);
    while runs == 0 || start.elapsed().as_millis() < 100 {
        job();
        runs += 1;
    }
    start.elapsed().as_secs_f64() * 1000.0 / f64::from(runs)
}

/// For each plan, the best times of parsing, the review and the report. Other work on a machine only ever adds time,
/// and all take turns, so that it slows all alike.
fn best_times(plans: &Plans, parse: fn(&str)) -> Vec<[f64; 3]> {
    let mut times = vec![[f64::MAX; 3]; plans.len()];
    for _ in 0..15 {
        for ((_, input), times) in plans.iter().zip(&mut times) {
            let jobs: [&dyn Fn(); 3] = [&|| parse(&input.plan_file().text), &|| review(input), &|| html_report(input)];
            for (job, best) in jobs.iter().zip(times) {
                *best = best.min(milliseconds(job));
            }
        }
    }
    times
}

fn main() {
    for (extension, yardstick, parse) in
        [("json", "serde_json", parse_json as fn(&str)), ("md", "pulldown-cmark", parse_markdown)]
    {
        println!("\nNative review against {yardstick}");
        let plans = plans(extension);
        let times = best_times(&plans, parse);
        for ((size, _), [theirs, ours, report]) in plans.iter().zip(&times) {
            let (ratio, verdict) = (ours / theirs, verdict(ours / theirs, 10.0));
            println!(
                "  {size:>7}  {ours:7.2} ms against {theirs:6.2} ms  {ratio:4.1} times  {verdict}  (report \
                 {report:.1} ms)"
            );
        }
        let of_job = |job: usize| Vec::from_iter(times.iter().map(|times| times[job]));
        print_growth("Time of the review", &of_job(1));
        print_growth("Time of the report", &of_job(2));
        println!("  For comparison, that of {yardstick} alone: {:.1?} times", growth(&of_job(0)));
    }
}
