//! Planproof reviews implementation plans: text in, a score and located issues out.
//!
//! ```
//! use planproof::{Input, Settings, review};
//!
//! let plan = "- [ ] T001 Add the export route to src/routes.rs (depends on T009)";
//! let review = review(&Input::text("tasks.md", plan), &Settings::default())?;
//! assert_eq!(review.issues[0].rule, "unknown-dependency");
//! assert!(!review.approved);
//! # Ok::<(), planproof::Error>(())
//! ```
//!
//! For a file of unknown kind, ask [`identify`]. To get more than the review from one reading, keep an [`Analysis`].
//!
//! Whatever these pages show keeps working in later releases. Hidden items serve Planproof's own page, and may change.
//!
//! This crate has no I/O, clock or randomness: the same input and settings give the same bytes everywhere.

mod analysis;
mod anchor;
mod answer;
mod brief;
mod check;
mod comment;
pub mod design;
mod error;
pub mod evidence;
pub mod feedback;
mod folder_layout;
mod input;
mod intake;
mod labelled;
mod lens;
mod limits;
pub mod opinion;
mod order;
mod own_output;
mod plan;
mod project;
mod reading;
pub mod report;
mod review;
mod rules;
mod settings;
mod sign_off;
mod source;
mod stamp;
pub mod store;
mod syntax;
pub mod template;
pub mod testing;
mod text;
mod timestamp;
pub mod verify;

pub use analysis::{
    Analysis, Change, ChangedPassage, Comparison, FixLevel, Fixed, Piece, Remark, TextChanges, compare, fix, review,
};
pub use check::Check;
pub use error::{Error, ErrorKind};
pub use input::Input;
pub use intake::{
    FileKind, Gathered, Identified, LINK_PREFIX, gather, identify, identify_found, is_document_name, passes_over_file,
    passes_over_folder,
};
pub use limits::MAX_BYTES;
pub use own_output::{OwnOutput, VERIFICATION_START};
pub use plan::{Format, Status, Syntax, TasksFrom};
pub use project::{LookedUp, Project, ProjectFiles};
pub use reading::Reading;
pub use review::{
    AnswerSummary, CHECKLIST, CheckState, ChecklistItem, ChecklistResults, Checks, Edit, Excerpt, Fix, Ignored, Issue,
    LensCard, LensVerdict, Location, LooseConcern, Opinion, Origin, PlanSummary, PossibleReading, Progress,
    Recommendation, Review, Seconding, TaskSummary, Verdict,
};
pub use rules::{CONCERN, Lens, RULES, Rule, Severity, WORK_RULES, rule};
pub use settings::{Ignore, PlanSearch, ReportSettings, RuleSetting, ScenarioEdit, Settings, TestLink, TestSettings};
pub use source::{Attachment, Encoding, File, FileRole, mask_secrets};
#[doc(hidden)]
pub use source::{Decoder, decode};
pub use stamp::Stamp;
pub use text::is_generic_name;
pub use timestamp::Timestamp;

/// The version of Planproof.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The `format_version` of every review, report and settings file that this version writes.
pub const FORMAT_VERSION: u32 = 1;
