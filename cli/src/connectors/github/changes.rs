//! A pull request's changes as a diff.

use serde_json::Value;

use super::{GitHub, Item};
use crate::connectors::json::text;
use crate::error::Result;
use crate::output;

impl GitHub {
    pub fn diff(&self, pull_request: &Item) -> Result<String> {
        let expected = self.get(pull_request, "pulls")?["changed_files"].as_u64().unwrap_or(0);
        let files = self.all("changed files", &format!("{}/files", pull_request.path("pulls")))?;
        if (files.len() as u64) < expected {
            return Err(self.0.error(&format!(
                "It lists only {} of the {expected} files that {pull_request} changes. Check it out, and use --base.",
                files.len()
            )));
        }
        let has_unseen_lines = |file: &&Value| !file["patch"].is_string() && file["changes"].as_u64() > Some(0);
        let unseen = files.iter().filter(has_unseen_lines).count();
        if unseen > 0 {
            let files = output::counted(unseen, "file");
            output::say(&format!(
                "warning: GitHub gives no lines for {files} of great size, so tests in them go unseen."
            ));
        }
        Ok(files.iter().filter(|file| file["status"] != "unchanged").map(part).collect())
    }
}

/// One file's part of the diff, as Git would write it.
fn part(file: &Value) -> String {
    let path = text(&file["filename"]);
    let earlier = file["previous_filename"].as_str().unwrap_or(&path);
    let (mut old, mut new) = (quoted(&format!("a/{earlier}")), quoted(&format!("b/{path}")));
    let mut part = format!("diff --git {old} {new}\n");
    match file["status"].as_str() {
        Some("added") => {
            part += "new file mode 100644\n";
            "/dev/null".clone_into(&mut old);
        }
        Some("removed") => {
            part += "deleted file mode 100644\n";
            "/dev/null".clone_into(&mut new);
        }
        Some("renamed") => part += &format!("rename from {}\nrename to {}\n", quoted(earlier), quoted(&path)),
        Some("copied") => part += &format!("copy from {}\ncopy to {}\n", quoted(earlier), quoted(&path)),
        _ => {}
    }
    match file["patch"].as_str() {
        Some(patch) => format!("{part}--- {old}\n+++ {new}\n{}\n", patch.trim_end_matches('\n')),
        None if file["status"] == "renamed" && file["changes"] == 0 => part,
        None => format!("{part}Binary files {old} and {new} differ\n"),
    }
}

/// In Git's quotes where it has to be, so that no name can end its line.
fn quoted(path: &str) -> String {
    if !path.contains(|c: char| c.is_control() || c == '"' || c == '\\') {
        return path.to_owned();
    }
    format!("\"{}\"", path.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, "?"))
}
