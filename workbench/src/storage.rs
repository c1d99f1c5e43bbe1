//! Storage as the workbench sees it: three shelves of texts by key, which all tabs share.

use async_trait::async_trait;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shelf {
    /// Each plan's [`Record`](crate::Record), by its id.
    Records,
    /// Drafts by their plan's id, revisions by their own, and the settings for new plans.
    Texts,
    /// Test projects by id, each as its export file.
    Projects,
}

impl Shelf {
    pub const ALL: [Self; 3] = [Self::Records, Self::Texts, Self::Projects];

    /// The name of its object store.
    pub fn name(self) -> &'static str {
        match self {
            Self::Records => "records",
            Self::Texts => "texts",
            Self::Projects => "projects",
        }
    }
}

/// What a key holds. `None` is nothing, and writing that deletes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Entry {
    pub shelf: Shelf,
    pub key: String,
    pub json: Option<String>,
}

impl Entry {
    pub(crate) fn new(shelf: Shelf, key: &str, json: Option<String>) -> Self {
        Self { shelf, key: key.to_owned(), json }
    }
}

/// Storage is full or blocked.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Unavailable;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Commit {
    Done,
    /// Another tab has written meanwhile, so nothing was changed.
    Outdated,
}

#[async_trait(?Send)]
pub trait Storage {
    async fn read(&self, shelf: Shelf, key: &str) -> Result<Option<String>, Unavailable>;

    async fn read_all(&self, shelf: Shelf) -> Result<Vec<Entry>, Unavailable>;

    /// Makes all of `writes`, if storage still holds `expected`. No other tab can come between the check and the
    /// writes.
    async fn commit(&self, expected: Option<&Entry>, writes: &[Entry]) -> Result<Commit, Unavailable>;
}
