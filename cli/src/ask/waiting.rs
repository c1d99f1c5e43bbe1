//! Shows that an answer is still being waited for.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use planproof::opinion::providers::Failure;

/// Counts the seconds on a terminal, and now and then in a log, until it is dropped.
#[derive(Debug)]
pub struct Waiting(Option<(Sender<()>, JoinHandle<()>)>);

impl Waiting {
    pub fn show(timeout: Duration) -> Self {
        let (stop, stopped) = mpsc::channel();
        let is_terminal = io::stderr().is_terminal();
        let (pause, ending) = if is_terminal { (1, '\r') } else { (30, '\n') };
        let thread = std::thread::spawn(move || {
            let (started, mut line) = (Instant::now(), String::new());
            while stopped.recv_timeout(Duration::from_secs(pause)) == Err(RecvTimeoutError::Timeout) {
                line = format!("Waiting: {} s of at most {}", started.elapsed().as_secs(), timeout.as_secs());
                let _ = write!(io::stderr(), "{line}{ending}");
            }
            if is_terminal {
                let _ = write!(io::stderr(), "{}\r", " ".repeat(line.len()));
            }
        });
        Self(Some((stop, thread)))
    }
}

impl Drop for Waiting {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.0.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}

pub fn timed_out(timeout: Duration) -> Failure {
    Failure::lasting(format!("No answer came within {} s. --timeout allows more.", timeout.as_secs()))
}
