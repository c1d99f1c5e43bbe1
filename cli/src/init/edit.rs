//! The files that `init` would write. It only ever adds to one that is there.

use std::path::Path;

use ignore::gitignore::Gitignore;
use jsonc_parser::ParseOptions;
use jsonc_parser::cst::{CstObject, CstRootNode};
use similar::TextDiff;

use crate::boundary::Boundary;
use crate::error::{Error, Result};
use crate::save;

#[derive(Debug)]
pub struct Edits {
    boundary: Boundary,
    edits: Vec<Edit>,
}

#[derive(Debug)]
struct Edit {
    /// From the root.
    path: String,
    before: Option<String>,
    after: String,
}

impl Edits {
    pub fn new(root: &Path) -> Result<Self> {
        Ok(Self { boundary: Boundary::new(&root.to_string_lossy())?, edits: Vec::new() })
    }

    pub fn root(&self) -> &Path {
        self.boundary.root()
    }

    pub fn len(&self) -> usize {
        self.edits.len()
    }

    /// What the file holds, with the edits so far. `None` if there is none.
    pub fn text_of(&self, path: &str) -> Result<Option<String>> {
        if let Some(edit) = self.edits.iter().find(|edit| edit.path == path) {
            return Ok(Some(edit.after.clone()));
        }
        let file = self.boundary.resolve(path)?;
        file.exists()
            .then(|| std::fs::read_to_string(&file).map_err(|cause| Error::io("read", &file, cause)))
            .transpose()
    }

    pub fn set(&mut self, path: &str, after: String) -> Result<()> {
        let before = self.text_of(path)?;
        match self.edits.iter_mut().find(|edit| edit.path == path) {
            Some(edit) => edit.after = after,
            None if before.as_ref() == Some(&after) => {}
            None => self.edits.push(Edit { path: path.to_owned(), before, after }),
        }
        Ok(())
    }

    /// Makes the file, unless there is one.
    pub fn create(&mut self, path: &str, text: &str) -> Result<()> {
        if self.text_of(path)?.is_some() { Ok(()) } else { self.set(path, text.to_owned()) }
    }

    /// Adds `text` at the end, with the file's own line endings.
    pub fn append(&mut self, path: &str, text: &str) -> Result<()> {
        let before = self.text_of(path)?.unwrap_or_default();
        let gap = match before.as_str() {
            "" => "",
            _ if before.ends_with('\n') => "\n",
            _ => "\n\n",
        };
        let ending = if before.contains("\r\n") { "\r\n" } else { "\n" };
        self.set(path, before + &format!("{gap}{text}").replace('\n', ending))
    }

    /// Like [`Edits::append`]. The answer is false, and nothing is added, if the file would then be no TOML.
    pub fn append_toml(&mut self, path: &str, text: &str) -> Result<bool> {
        let whole = format!("{}\n{text}", self.text_of(path)?.unwrap_or_default());
        let fits = toml::de::DeTable::parse(&whole).is_ok();
        if fits { self.append(path, text).map(|()| true) } else { Ok(false) }
    }

    /// Those of the files that the repository's own `.gitignore` keeps out of a commit.
    pub fn ignored(&self) -> Vec<&str> {
        let (rules, _) = Gitignore::new(self.root().join(".gitignore"));
        let paths = self.edits.iter().map(|edit| edit.path.as_str());
        paths.filter(|path| rules.matched_path_or_any_parents(path, false).is_ignore()).collect()
    }

    /// Has `change` add to a JSON file, whose order, layout and comments stay. It gives `None` if a key is in its way.
    pub fn change_json(&mut self, path: &str, change: impl FnOnce(&CstObject) -> Option<()>) -> Result<()> {
        let text = self.text_of(path)?.filter(|text| !text.trim().is_empty()).unwrap_or("{}\n".to_owned());
        let json = text.trim_start_matches('\u{feff}');
        let refusal =
            |reason: String| Error::Usage(format!("{path} cannot be added to, so nothing was written: {reason}."));
        let root = CstRootNode::parse(json, &ParseOptions::default()).map_err(|error| refusal(error.to_string()))?;
        let changed = root.object_value().and_then(|object| change(&object));
        changed.ok_or_else(|| refusal("it does not have the shape that its agent reads".to_owned()))?;
        self.set(path, format!("{}{root}", &text[..text.len() - json.len()]))
    }

    /// Each edit as a diff.
    pub fn describe(&self) -> String {
        let describe = |Edit { path, before, after }: &Edit| {
            let old_name = if before.is_some() { path.as_str() } else { "/dev/null" };
            let diff = TextDiff::from_lines(before.as_deref().unwrap_or_default(), after.as_str());
            format!("{}\n", diff.unified_diff().header(old_name, path)).replace('\r', "")
        };
        self.edits.iter().map(describe).collect()
    }

    pub fn write(&self) -> Result<()> {
        for edit in &self.edits {
            let file = self.boundary.resolve(&edit.path)?;
            let folder = file.with_file_name("");
            std::fs::create_dir_all(&folder).map_err(|cause| Error::io("make", &folder, cause))?;
            save::replace(&file, edit.after.as_bytes())?;
        }
        Ok(())
    }
}
