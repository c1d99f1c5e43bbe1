//! Lets a model write what rules cannot: missing scenarios, scores with reasons, test cases, and browser steps.
//!
//! ```
//! use planproof::{Input, Settings, design, testing};
//!
//! let mut story = Input::text("story.md", "A customer can cancel a paid order, and is refunded.");
//! let settings = Settings::default();
//! assert!(design::request(&story, &settings, design::USUAL_BATCH)?.contains("1| A customer can cancel"));
//!
//! let reply = r#"{"planproof_tests": 1, "cases": [{
//!     "title": "A second cancellation refunds nothing", "quote": "cancel a paid order", "kind": "negative",
//!     "level": "e2e", "test_type": "Negative", "steps": ["Cancel it twice"], "expected_result": "One refund",
//!     "risk": {"impact": 5, "probability": 3, "reason": "Money is lost."}}]}"#;
//! design::add_answer(&mut story, &settings, reply, Some("my-model"))?;
//! let plan = testing::plan(&story, &settings)?;
//! assert_eq!(plan.statement_of(&plan.tests[1]), "A second cancellation refunds nothing");
//! # Ok::<(), planproof::Error>(())
//! ```
//!
//! Nothing here sends anything. An answer becomes an [attachment](crate::Attachment::ModelTests) of its plan.

mod fields;
mod merging;
mod reply;
mod request;
mod steps;

pub use self::merging::{Added, add_answer, shortfall};
pub(crate) use self::reply::is_answer;
#[doc(hidden)]
pub use self::request::schema;
pub use self::request::{USUAL_BATCH, request};
#[doc(hidden)]
pub use self::steps::steps_schema;
pub use self::steps::{read_steps, steps_request};
