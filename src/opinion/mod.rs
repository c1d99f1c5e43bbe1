//! A second opinion: the request for one, and the reading of what a model replies.
//!
//! ```
//! use planproof::{Analysis, Input, Settings, opinion};
//!
//! let plan = "- [ ] T001 Upgrade to Postgres 18. The data migrates automatically.";
//! let analysis = Analysis::new(Input::text("tasks.md", plan), Settings::default())?;
//! let request = opinion::request(analysis.input(), analysis.review())?;
//! assert!(request.contains("1| - [ ] T001 Upgrade"));
//!
//! let reply = r#"{"concerns": [{"quote": "migrates automatically", "severity": "blocker", "concern": "No."}]}"#;
//! let answer = opinion::read_answer(reply, analysis.reading())?;
//! assert!(!analysis.with_answers(vec![answer])?.review().approved);
//! # Ok::<(), planproof::Error>(())
//! ```
//!
//! Nothing here sends anything. [`providers`] only builds calls and reads responses, for a host to make them.

mod belonging;
mod excerpts;
mod material;
mod model_text;
mod plan_id;
#[doc(hidden)]
pub mod providers;
mod reply;
mod request;
mod shape;

pub(crate) use self::belonging::read_about;
pub use self::belonging::read_answer;
#[doc(hidden)]
pub use self::belonging::{draft_id, read_asked};
pub use self::excerpts::project_files;
pub(crate) use self::material::Request;
pub(crate) use self::model_text::{after_the_request, json_in, own_words};
pub(crate) use self::reply::is_answer;
pub use self::request::{request, request_with_files};
#[doc(hidden)]
pub use self::shape::schema;
pub(crate) use self::shape::{LAST_LINE, object};
pub use crate::answer::Answer;
