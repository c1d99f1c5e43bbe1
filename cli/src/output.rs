//! Writes results to standard output, and messages to standard error.

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::error::{Error, Result};
use crate::status::Status;

/// A reader that has closed the pipe has all that it wants, so that is no error.
fn ignoring_closed_pipe(written: io::Result<()>) -> Result<()> {
    match written {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => IS_CLOSED.store(true, Ordering::Relaxed),
        Err(cause) => return Err(Error::Io { action: "write to", place: "standard output".to_owned(), cause }),
        Ok(()) => {}
    }
    Ok(())
}

static IS_CLOSED: AtomicBool = AtomicBool::new(false);

/// Whether the reader of standard output has gone.
pub fn is_closed() -> bool {
    IS_CLOSED.load(Ordering::Relaxed)
}

/// A line on a terminal that says which of several plans is being read, until it is dropped.
#[derive(Debug)]
pub struct Progress(usize);

impl Progress {
    pub fn show(done: usize, total: usize, path: &Path) -> Option<Self> {
        const WIDEST_LINE: usize = 79;
        const LONGEST_NAME: usize = 30;
        (total > 1 && io::stderr().is_terminal()).then(|| {
            let name: String =
                printable(&path.file_name().unwrap_or_default().to_string_lossy()).chars().take(LONGEST_NAME).collect();
            let line = format!("[{}/{total}] {name}", done + 1);
            let _ = write!(io::stderr(), "{line}\r");
            Self(line.len().min(WIDEST_LINE))
        })
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        let _ = write!(io::stderr(), "{}\r", " ".repeat(self.0));
    }
}

pub fn print(text: &str) -> Result<()> {
    print_bytes(text.as_bytes())
}

pub fn print_bytes(bytes: &[u8]) -> Result<()> {
    ignoring_closed_pipe(io::stdout().lock().write_all(bytes))
}

/// Prints text with colours, which are dropped unless a terminal wants them.
pub fn print_styled(text: &str) -> Result<()> {
    ignoring_closed_pipe(anstream::stdout().lock().write_all(text.as_bytes()))
}

/// Says nothing once the pipe is closed, as after `| head`.
pub fn say(message: &str) {
    if !is_closed() {
        let _ = writeln!(io::stderr(), "{}", printable(message));
    }
}

/// Puts a question to the person at the terminal. `None` if there is nobody.
pub fn agrees(question: &str) -> Option<bool> {
    (io::stdin().is_terminal() && io::stderr().is_terminal()).then(|| {
        say(&format!("{question} [y/N]"));
        let mut reply = String::new();
        io::stdin().read_line(&mut reply).is_ok() && reply.trim_start().starts_with(['y', 'Y'])
    })
}

/// Waits for the word `confirm` before something is written where others see it, unless that was given as a flag.
pub fn confirm(is_approved: bool) -> Result<()> {
    if is_approved {
        return Ok(());
    }
    say("Type confirm to write this.");
    let mut reply = String::new();
    match io::stdin().read_line(&mut reply) {
        Ok(_) if reply.trim().eq_ignore_ascii_case("confirm") => Ok(()),
        _ => Err(Error::usage("Nothing was written. Type confirm, or add --auto-approve.")),
    }
}

/// `1 plan`, `2 plans`
pub fn counted(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

pub fn complain(error: &Error) -> Status {
    say(&format!("planproof: {error}"));
    Status::NoAnswer
}

/// `text` without the control characters that could steer a terminal.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n' && c != '\t', "\u{fffd}")
}

pub fn json_line(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default() + "\n"
}

pub fn indented_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string_pretty(value).unwrap_or_default() + "\n"
}
