//! The review page: a browser for the workbench to run in, and the components that draw it.

mod browser;
mod database;
mod files;
mod later;
mod page;
mod project;
mod script;
mod views;
mod worker;

pub use later::load_the_rest;
pub use views::App;
pub use worker::{answer, warm_up};
