//! The state of the review page, and everything that can be done to it.
//!
//! This crate knows no browser and no view library, so `cargo test` reaches all the logic that could lose someone's
//! work. The page implements [`Host`] and [`Storage`], draws the [`State`], and calls the [`Workbench`].

mod actions;
mod comment_form;
mod decisions;
pub mod engine;
mod host;
mod issue_list;
mod library;
mod notice;
mod open_plan;
mod record;
mod screen;
mod storage;

pub use actions::{Dropped, OpinionRequest, ProjectFolder, Workbench};
pub use comment_form::CommentForm;
pub use host::{Clock, Host, Task};
pub use issue_list::{Filter, IssueList};
pub use library::DAYS_TO_RESTORE;
pub use notice::{Notice, Offer};
pub use open_plan::{Mark, OpenPlan, Outcome, Version};
pub use record::{Record, Revision, Summary};
pub use screen::{Dialog, OpenFolder, Screen, Tab};
pub use storage::{Commit, Entry, Shelf, Storage, Unavailable};

/// All that the page draws.
#[derive(Debug)]
pub struct State {
    pub plan: OpenPlan,
    pub screen: Screen,
}
