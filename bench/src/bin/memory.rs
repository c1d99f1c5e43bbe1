//! The most heap that a review and a report hold at once. Counting slows allocation, so nothing is timed here.

use peak_alloc::PeakAlloc;
use planproof::Input;
use planproof_bench::{html_report, lifelike_plans, plans, print_growth, review, scaled, verdict};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

/// In bytes.
fn peak(job: &dyn Fn()) -> f64 {
    HEAP.reset_peak_usage();
    let before = HEAP.current_usage();
    job();
    (HEAP.peak_usage() - before) as f64
}

fn main() {
    let size_of = |input: &Input| input.plan_file().text.len() as f64;
    for (format, plans) in [("JSON", plans("json")), ("Markdown", plans("md")), ("half code", lifelike_plans())] {
        println!("\nPeak memory, {format}");
        let (size, largest) = &plans[plans.len() - 1];
        for (name, job) in [("review", review as fn(&Input)), ("report", html_report)] {
            let peaks: Vec<f64> = plans.iter().map(|(_, input)| peak(&|| job(input)) + size_of(input)).collect();
            let ratio = peaks[peaks.len() - 1] / size_of(largest);
            println!("  The {name} at {size}: {ratio:.1} times the input  {}", verdict(ratio, 12.0));
            print_growth(&format!("Memory of the {name}"), &peaks);
        }
    }
    println!("\nPeak memory for what comes with a plan");
    for (name, jobs) in scaled::jobs() {
        let megabytes = jobs.map(|job| peak(&job) / 1e6);
        print_growth(&format!("{name}, {megabytes:.1?} MB:"), &megabytes);
    }
}
