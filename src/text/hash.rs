//! FNV-1a, in 64 bits. People store fingerprints that are made of it, so it must never change.

const START: u64 = 0xcbf2_9ce4_8422_2325;
const PRIME: u64 = 0x0100_0000_01b3;

pub(crate) fn hash(text: &str) -> u64 {
    of_bytes(text.bytes())
}

/// One hash of several, whose order matters.
pub(crate) fn hash_all(hashes: impl IntoIterator<Item = u64>) -> u64 {
    of_bytes(hashes.into_iter().flat_map(u64::to_le_bytes))
}

fn of_bytes(bytes: impl Iterator<Item = u8>) -> u64 {
    bytes.fold(START, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(PRIME))
}
