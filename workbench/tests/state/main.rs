//! The page's state, driven as a user drives it, in a stand-in for a browser.

mod arrivals;
mod browser;
mod drafts;
mod editing;
mod keeping;
mod opinions;
mod people;
mod plans;
mod random_use;
mod settings;
mod tab;
mod testing;
