//! A moment in time. The core has no clock, so callers supply it.

use time::UtcDateTime;

/// Seconds since the start of 1970, in UTC.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Timestamp(pub i64);

impl Timestamp {
    /// `2026-01-31 09:05:00`
    pub(crate) fn plain(self) -> String {
        let at = UtcDateTime::from_unix_timestamp(self.0).unwrap_or(UtcDateTime::UNIX_EPOCH);
        let (hour, minute, second) = at.as_hms();
        format!("{:04}-{:02}-{:02} {hour:02}:{minute:02}:{second:02}", at.year(), u8::from(at.month()), at.day())
    }

    /// `2026-01-31T09:05:00Z`
    pub fn iso(self) -> String {
        self.plain().replace(' ', "T") + "Z"
    }
}
