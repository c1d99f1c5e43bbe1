//! The time of a review against that of parsing alone, and how it grows.

use std::hint::black_box;
use std::time::Instant;

use planproof_bench::{Plans, growth, html_report, lifelike_plans, plans, print_growth, review, scaled, verdict};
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
    for _ in 0..7 {
        for ((_, input), times) in plans.iter().zip(&mut times) {
            let jobs: [&dyn Fn(); 3] = [&|| parse(&input.plan_file().text), &|| review(input), &|| html_report(input)];
            for (job, best) in jobs.iter().zip(times) {
                *best = best.min(milliseconds(job));
            }
        }
    }
    times
}

fn compare(title: &str, plans: &Plans, parse: fn(&str)) {
    println!("\n{title}");
    let times = best_times(plans, parse);
    for (index, ((size, _), [theirs, ours, report])) in plans.iter().zip(&times).enumerate() {
        let mark = if index == 0 { 10.0 } else { 7.0 };
        let (ratio, of_report) = (ours / theirs, report / ours);
        print!("  {size:>7}  {ours:7.2} ms against {theirs:6.2} ms  {ratio:4.1} times  {}", verdict(ratio, mark));
        println!("  The report: {of_report:.1} reviews  {}", verdict(of_report, 4.0));
    }
    let of_job = |job: usize| Vec::from_iter(times.iter().map(|times| times[job]));
    print_growth("Time of the review", &of_job(1));
    print_growth("Time of the report", &of_job(2));
    println!("  For comparison, that of the parser alone: {:.1?} times", growth(&of_job(0)));
}

fn main() {
    compare("Native review against serde_json", &plans("json"), parse_json);
    compare("Native review against pulldown-cmark", &plans("md"), parse_markdown);
    compare("The same, half code and with concerns and comments", &lifelike_plans(), parse_markdown);
    println!("\nTime for what comes with a plan");
    for (name, jobs) in scaled::jobs() {
        let best = jobs.map(|job| (0..5).map(|_| milliseconds(&job)).fold(f64::MAX, f64::min));
        print_growth(&format!("{name}, {best:.0?} ms:"), &best);
    }
}
