//! Loops that every byte of a plan passes through. They are plain, so that they stay quick in a build made for size.

/// For each byte, whether it is an ASCII letter or digit.
pub(crate) static IS_WORD_BYTE: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0);
    while byte < 128 {
        table[byte] = (byte as u8).is_ascii_alphanumeric();
        byte += 1;
    }
    table
};

/// Gives `visit` the offset of each run of ASCII letters and digits, a batch at a time.
pub(super) fn word_starts(bytes: &[u8], mut visit: impl FnMut(&[u32])) {
    const BATCH_BYTES: usize = 64;
    let mut starts = [0; BATCH_BYTES];
    let (mut at, mut was_in_word) = (0, false);
    while at < bytes.len() {
        let (end, mut count) = (bytes.len().min(at + BATCH_BYTES), 0);
        // Without a branch for each word, which a processor would mostly guess wrong.
        while at < end {
            let is_in_word = IS_WORD_BYTE[bytes[at] as usize];
            starts[count] = at as u32;
            count += (is_in_word & !was_in_word) as usize;
            was_in_word = is_in_word;
            at += 1;
        }
        visit(&starts[..count]);
    }
}

/// Up to eight bytes from `at`, the first in the lowest place, and zeros past the end.
#[inline(always)]
pub(crate) fn eight_bytes(bytes: &[u8], at: usize) -> u64 {
    match *bytes.split_at(at).1 {
        [a, b, c, d, e, f, g, h, ..] => u64::from_le_bytes([a, b, c, d, e, f, g, h]),
        ref few => few.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)),
    }
}

/// Like [`str::find`], and much quicker where the first byte of `needle` is rare.
pub(crate) fn find_rare(text: &str, needle: &str) -> Option<usize> {
    let (bytes, needle) = (text.as_bytes(), needle.as_bytes());
    memchr::memchr_iter(*needle.first()?, bytes).find(|&at| bytes[at..].starts_with(needle))
}
