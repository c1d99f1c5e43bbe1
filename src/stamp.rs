//! What makes a new record unique. The core has no randomness, so callers supply it.

use crate::timestamp::Timestamp;

/// The random bytes for a new record's UUID, and its time.
#[derive(Debug, Clone, Copy)]
pub struct Stamp(pub [u8; 16], pub Timestamp);

impl Stamp {
    /// Its bytes as a UUID of version 4.
    pub fn uuid(self) -> String {
        let mut bytes = self.0;
        (bytes[6], bytes[8]) = (bytes[6] & 0x0f | 0x40, bytes[8] & 0x3f | 0x80);
        let dash = |at: usize| if [4, 6, 8, 10].contains(&at) { "-" } else { "" };
        bytes.iter().enumerate().map(|(at, byte)| format!("{}{byte:02x}", dash(at))).collect()
    }
}
