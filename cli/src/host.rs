//! What the core has to be given: the time, and random bytes.

use std::time::{SystemTime, UNIX_EPOCH};

use planproof::{Stamp, Timestamp};

use crate::error::{Error, Result};

/// The time for a report: `SOURCE_DATE_EPOCH` if it is set, so that builds can be reproduced.
pub fn now() -> Result<Timestamp> {
    match std::env::var("SOURCE_DATE_EPOCH") {
        Ok(seconds) if !seconds.is_empty() => seconds.parse().map(Timestamp).map_err(|_| {
            Error::Environment(format!("SOURCE_DATE_EPOCH is \"{seconds}\", which is not a number of seconds."))
        }),
        _ => Ok(Timestamp(SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs() as i64))),
    }
}

pub fn stamp() -> Result<Stamp> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(|error| Error::Environment(format!("Cannot make an id: {error}.")))?;
    Ok(Stamp(bytes, now()?))
}
