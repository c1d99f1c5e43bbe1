//! Messages as lines of standard input and output. The library's own transport drops a line that does not parse.

use std::io::{self, BufRead, Read, Write};

use rmcp::model::{ClientJsonRpcMessage, RequestId, ServerJsonRpcMessage};
use rmcp::transport::Transport;
use rmcp::{ErrorData, RoleServer};
use serde::Deserialize;
use serde::de::IgnoredAny;
use tokio::sync::mpsc;

/// The largest plan, with room for its escapes.
const LONGEST_LINE: u64 = 2 * planproof::MAX_BYTES as u64;

pub struct Lines(mpsc::Receiver<ClientJsonRpcMessage>);

/// What can be read of a message even where one of its strings cannot.
#[derive(Deserialize)]
struct Envelope {
    id: Option<RequestId>,
    method: Option<IgnoredAny>,
}

impl Lines {
    pub fn new() -> Self {
        let (sender, receiver) = mpsc::channel(1);
        std::thread::spawn(move || pass_on_messages(&sender));
        Self(receiver)
    }
}

fn pass_on_messages(sender: &mpsc::Sender<ClientJsonRpcMessage>) -> io::Result<()> {
    let mut input = io::stdin().lock();
    loop {
        let mut line = Vec::new();
        match input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)? as u64 {
            0 => return Ok(()),
            LONGEST_LINE if !line.ends_with(b"\n") => {
                input.skip_until(b'\n')?;
                write(&ServerJsonRpcMessage::error(
                    ErrorData::invalid_request("The request is over 64 MB.", None),
                    None,
                ))?;
            }
            _ if line.trim_ascii().is_empty() => {}
            _ => match read(String::from_utf8_lossy(&line).trim_start_matches('\u{feff}')) {
                Ok(message) => sender.blocking_send(message).map_err(io::Error::other)?,
                Err(Some(refusal)) => write(&refusal)?,
                Err(None) => {}
            },
        }
    }
}

/// The error is the reply, where one is due: a notification and a response get none.
fn read(line: &str) -> Result<ClientJsonRpcMessage, Option<Box<ServerJsonRpcMessage>>> {
    serde_json::from_str(line).map_err(|cause| {
        let message = format!("The request cannot be read: {cause}.");
        let (error, id) = match serde_json::from_str(line) {
            Ok(Envelope { id: Some(id), method: Some(_) }) => (ErrorData::invalid_request(message, None), Some(id)),
            Ok(_) => return None,
            Err(_) => (ErrorData::parse_error(message, None), None),
        };
        Some(Box::new(ServerJsonRpcMessage::error(error, id)))
    })
}

fn write(message: &ServerJsonRpcMessage) -> io::Result<()> {
    io::stdout().lock().write_all(crate::output::json_line(message).as_bytes())
}

impl Transport<RoleServer> for Lines {
    type Error = io::Error;

    fn send(&mut self, message: ServerJsonRpcMessage) -> impl Future<Output = io::Result<()>> + Send + 'static {
        // On a thread of its own, a client that is slow to read cannot keep its next request from being read.
        let writing = tokio::task::spawn_blocking(move || write(&message));
        async move { writing.await? }
    }

    async fn receive(&mut self) -> Option<ClientJsonRpcMessage> {
        self.0.recv().await
    }

    async fn close(&mut self) -> io::Result<()> {
        Ok(())
    }
}
