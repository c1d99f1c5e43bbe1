//! The review page: a browser for the workbench to run in, and the components that draw it.

mod browser;
mod database;
mod files;
mod page;
mod project;
mod script;
mod views;

pub use script::decode;
pub use views::App;
