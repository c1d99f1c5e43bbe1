//! The verdict, written into the plan's file for the moment in which Claude Code reads it for its dialog.
//!
//! Nothing else that a hook can give is shown before the person has answered.

use std::path::Path;

use crate::error::Result;
use crate::save;

const START: &str = "> **Planproof:** ";

/// At both ends, since one of Claude Code's renderers shows the top of a long plan, and the other the bottom.
pub fn add(file: &Path, message: &str) -> Result<()> {
    let Ok(text) = std::fs::read_to_string(file) else { return Ok(()) };
    let line = format!("{START}{}", message.replace(char::is_control, " "));
    save::replace(file, format!("{line}\n\n{text}\n\n{line}\n").as_bytes())
}

pub fn remove(file: &Path) -> Result<()> {
    match std::fs::read_to_string(file) {
        Ok(text) if without(&text) != text => save::replace(file, without(&text).as_bytes()),
        _ => Ok(()),
    }
}

/// `text` exactly as it was before [`add`].
pub fn without(text: &str) -> String {
    let after_first =
        text.strip_prefix(START).and_then(|rest| rest.split_once("\n\n")).filter(|(line, _)| !line.contains('\n'));
    let text = after_first.map_or(text, |(_, rest)| rest);
    let before_last = text.rsplit_once(&format!("\n\n{START}")).filter(|(_, line)| !line.trim_end().contains('\n'));
    before_last.map_or(text, |(rest, _)| rest).to_owned()
}
