//! Lets a piece of work learn that whoever asked for it no longer wants it. It holds for one thread.

use std::cell::RefCell;

use crate::error::{Error, Result};

type Sign = Box<dyn Fn() -> bool>;

thread_local! {
    static IS_CANCELLED: RefCell<Option<Sign>> = RefCell::default();
}

/// Does `work`, for which [`is_cancelled`] is what `sign` says.
pub fn watching<T>(sign: impl Fn() -> bool + 'static, work: impl FnOnce() -> T) -> T {
    IS_CANCELLED.set(Some(Box::new(sign)));
    let done = work();
    IS_CANCELLED.set(None);
    done
}

pub fn is_cancelled() -> bool {
    IS_CANCELLED.with_borrow(|sign| sign.as_ref().is_some_and(|sign| sign()))
}

/// For the moment before something is written.
pub fn check() -> Result<()> {
    if is_cancelled() { Err(Error::usage("The call was cancelled, and nothing was written.")) } else { Ok(()) }
}
