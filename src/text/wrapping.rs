//! What editors and chat replies put around a text.

pub(crate) fn without_bom(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}

/// What stands before the first fence, between it and the last, and after that.
pub(crate) fn split_at_fences(text: &str) -> Option<[&str; 3]> {
    let (before, rest) = text.split_once("```")?;
    let (code, after) = rest.split_once('\n')?.1.rsplit_once("```")?;
    Some([before, code, after])
}
