//! The most heap that a review and a report hold at once. Counting slows allocation, so nothing is timed here.

use peak_alloc::PeakAlloc;
use planproof::Input;
use planproof_bench::{html_report, plans, print_growth, review, verdict};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

/// In bytes, with the input itself.
fn peak(job: fn(&Input), input: &Input) -> f64 {
    HEAP.reset_peak_usage();
    let before = HEAP.current_usage();
    job(input);
    (HEAP.peak_usage() - before + input.plan_file().text.len()) as f64
}

fn main() {
    for (extension, format) in [("json", "JSON"), ("md", "Markdown")] {
        println!("\nPeak memory, {format}");
        let plans = plans(extension);
        let (size, largest) = &plans[plans.len() - 1];
        for (name, job) in [("review", review as fn(&Input)), ("report", html_report)] {
            let peaks: Vec<f64> = plans.iter().map(|(_, input)| peak(job, input)).collect();
            let ratio = peaks[peaks.len() - 1] / largest.plan_file().text.len() as f64;
            println!("  The {name} at {size}: {ratio:.1} times the input  {}", verdict(ratio, 12.0));
            print_growth(&format!("Memory of the {name}"), &peaks);
        }
    }
}
