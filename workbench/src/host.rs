//! What the workbench needs from the world around it, apart from storage.

use async_trait::async_trait;
use futures::future::LocalBoxFuture;
use planproof::{Stamp, Timestamp};

pub type Task = LocalBoxFuture<'static, ()>;

/// The time, and randomness.
pub trait Clock {
    /// Seconds since 1970.
    fn now(&self) -> i64;

    fn random_bytes(&self) -> [u8; 16];

    /// An id that no other tab will come up with.
    fn new_id(&self) -> String {
        format!("{:032x}", u128::from_be_bytes(self.random_bytes()))
    }

    /// For a new version in a test project.
    fn stamp(&self) -> Stamp {
        Stamp(self.random_bytes(), Timestamp(self.now()))
    }
}

/// One tab of a browser.
#[async_trait(?Send)]
pub trait Host: Clock {
    fn spawn(&self, task: Task);

    async fn sleep(&self, milliseconds: u32);

    /// Gives `request` to an [`Engine`](crate::engine::Engine) on another thread. `None` means that it crashed.
    async fn ask(&self, request: Vec<u8>) -> Option<Vec<u8>>;

    /// The state has changed, and is to be drawn again.
    fn redraw(&self);

    /// Puts `text` in the editor. Each file has an undo history of its own, which lasts as long as `opening` does.
    fn show_text(&self, opening: u32, file: &str, text: &str);

    /// Takes the editor's last step back if that leads to `text`, so that its next undo goes further back.
    fn undo_to(&self, text: &str);

    /// Selects a stretch of the editor's text, and scrolls to it.
    fn reveal(&self, from: u32, to: u32);

    /// Whether only one pane fits on the screen.
    fn is_narrow(&self) -> bool;

    /// The id of the plan that was open in this tab before it was reloaded.
    fn remembered_plan(&self) -> Option<String>;

    fn remember_plan(&self, id: &str);

    fn decoder(&self) -> planproof::Decoder;

    fn download(&self, name: &str, media_type: &str, bytes: &[u8]);

    /// The answer is false if the browser refused.
    async fn copy(&self, text: &str) -> bool;

    /// The page's address, unless it was opened from disk.
    fn address(&self) -> Option<String>;

    /// Compresses `text` for a share link.
    async fn pack(&self, text: &str) -> Option<String>;

    /// The reverse of [`Host::pack`]. The error is a message for the user.
    async fn unpack(&self, packed: &str) -> Result<String, String>;
}
