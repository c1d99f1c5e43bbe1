//! The project's files, which the engine holds in memory for as long as the folder is open.

use std::collections::BTreeMap;

use planproof::{Decoder, File, ProjectFiles};

#[derive(Debug, Default)]
pub(super) struct Held {
    texts: BTreeMap<String, String>,
    /// What Git ignores. A folder ends with a slash.
    pub passed_over: Vec<String>,
}

impl Held {
    /// `files` are paths and lengths, and `contents` their bytes in a row.
    pub fn add(&mut self, files: &[(String, usize)], mut contents: &[u8], decode: Decoder) {
        for (path, length) in files {
            let bytes = contents.split_off(..*length).unwrap_or_default();
            if let Ok(file) = File::decoded_by(String::new(), bytes, decode) {
                self.texts.insert(path.clone(), file.text);
            }
        }
    }
}

impl ProjectFiles for Held {
    fn read(&self, path: &str) -> Option<String> {
        self.texts.read(path)
    }

    fn is_passed_over(&self, path: &str) -> bool {
        self.passed_over.iter().any(|ignored| ignored == path || (ignored.ends_with('/') && path.starts_with(ignored)))
    }
}
