//! Runs a program with bounded time and output, and leaves none of its processes behind.

use std::io::{self, Read};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, Once};
use std::time::{Duration, Instant};

/// So much of the end of each of a test's streams is kept.
const MOST_OUTPUT: usize = 32 * 1024;
const PAUSE: Duration = Duration::from_millis(20);
/// Playwright starts the browser in a group of its own, and closes it when it is asked to end.
const GRACE: Duration = Duration::from_secs(2);

static RUNNING: AtomicUsize = AtomicUsize::new(0);
static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

#[derive(Debug)]
pub struct Finished {
    pub exit_code: Option<i32>,
    pub timed_out: bool,
    pub stdout: String,
    pub stderr: String,
    pub seconds: f64,
}

pub fn run(command: &mut Command, timeout: Duration) -> io::Result<Finished> {
    let finished = run_keeping(command.stdin(Stdio::null()), timeout, MOST_OUTPUT);
    exit_if_interrupted();
    // A test that was ended for that has no result to keep.
    if crate::cancellation::is_cancelled() { Err(io::Error::other("the call was cancelled")) } else { finished }
}

/// Ends Planproof if Ctrl+C has ended the program.
pub fn exit_if_interrupted() {
    if IS_INTERRUPTED.load(Ordering::SeqCst) {
        wait(2 * GRACE, || RUNNING.load(Ordering::SeqCst) == 0);
        std::process::exit(130);
    }
}

/// Keeps `most_output` bytes of the end of each stream. The caller cleans up, and then calls [`exit_if_interrupted`].
pub fn run_keeping(command: &mut Command, timeout: Duration, most_output: usize) -> io::Result<Finished> {
    end_with_us();
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    let started = Instant::now();
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    RUNNING.fetch_add(1, Ordering::SeqCst);
    let streams = [
        child.stdout.take().map(|stream| drain(stream, most_output)),
        child.stderr.take().map(|stream| drain(stream, most_output)),
    ];
    let is_unwanted = || IS_INTERRUPTED.load(Ordering::SeqCst) || crate::cancellation::is_cancelled();
    let has_ended = wait(timeout, || !matches!(child.try_wait(), Ok(None)) || is_unwanted());
    let seconds = started.elapsed().as_millis() as f64 / 1000.0;
    end_group(&mut child);
    let status = child.wait();
    RUNNING.fetch_sub(1, Ordering::SeqCst);
    // A process that has left the group may still hold the pipes, so their ends are not waited for for long.
    wait(GRACE, || streams.iter().flatten().all(|stream| Arc::strong_count(stream) == 1));
    let text = |stream: Option<Arc<Mutex<Vec<u8>>>>| Some(String::from_utf8_lossy(&stream?.lock().ok()?).into_owned());
    let [stdout, stderr] = streams.map(|stream| text(stream).unwrap_or_default());
    let status = status?;
    let exit_code = if has_ended { status.code() } else { None };
    Ok(Finished { exit_code, timed_out: !has_ended, stdout, stderr, seconds })
}

/// Ctrl+C does not reach another process group by itself.
fn end_with_us() {
    static HANDLER: Once = Once::new();
    let interrupt = || {
        IS_INTERRUPTED.store(true, Ordering::SeqCst);
        if RUNNING.load(Ordering::SeqCst) == 0 {
            std::process::exit(130);
        }
    };
    HANDLER.call_once(|| _ = ctrlc::set_handler(interrupt));
}

/// Whether `is_over` came true in time.
fn wait(patience: Duration, mut is_over: impl FnMut() -> bool) -> bool {
    let started = Instant::now();
    while !is_over() {
        if started.elapsed() >= patience {
            return false;
        }
        std::thread::sleep(PAUSE);
    }
    true
}

fn drain(mut stream: impl Read + Send + 'static, most_output: usize) -> Arc<Mutex<Vec<u8>>> {
    let kept = Arc::new(Mutex::new(Vec::new()));
    let shared = Arc::clone(&kept);
    std::thread::spawn(move || {
        let mut chunk = [0; 8192];
        while let Ok(length @ 1..) = stream.read(&mut chunk)
            && let Ok(mut kept) = shared.lock()
        {
            kept.extend_from_slice(&chunk[..length]);
            let excess = kept.len().saturating_sub(most_output);
            kept.drain(..excess);
        }
    });
    kept
}

#[cfg(unix)]
fn end_group(child: &mut Child) {
    use rustix::process::{Pid, Signal, kill_process_group, test_kill_process_group};
    let group = Pid::from_child(child);
    let _ = kill_process_group(group, Signal::TERM);
    if !wait(GRACE, || child.try_wait().is_ok() && test_kill_process_group(group).is_err()) {
        let _ = kill_process_group(group, Signal::KILL);
    }
}

#[cfg(not(unix))]
fn end_group(child: &mut Child) {
    if matches!(child.try_wait(), Ok(None)) {
        let _ = Command::new("taskkill").args(["/F", "/T", "/PID", &child.id().to_string()]).output();
        let _ = child.kill();
    }
}
