//! What the `[plans]` of the settings keep out of a search.

use std::path::{Path, PathBuf};

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use crate::error::{Error, Result};
use crate::files;
use crate::loader::Loader;

#[derive(Debug)]
pub struct Filter {
    /// The folder that is searched: as it was named, and where it really is.
    named_root: PathBuf,
    root: PathBuf,
    include: Gitignore,
    exclude: Gitignore,
    /// Those of the folders above the latest path, the outermost first. `None` if Git's rules do not count.
    gitignores: Option<Vec<Gitignore>>,
}

impl Filter {
    pub fn new(named_root: &Path, loader: &Loader) -> Result<Self> {
        let (wanted, root) = (loader.settings_for(named_root)?.plans, files::real_path(named_root));
        let settings_path = loader.settings_path(named_root).unwrap_or_default();
        // Settings from elsewhere, which --settings names, speak of the folder that is searched.
        let home = files::real_path(&settings_path).parent().filter(|home| root.starts_with(home)).map(Path::to_owned);
        let matcher = |patterns: &[String]| {
            let mut builder = GitignoreBuilder::new(home.as_ref().unwrap_or(&root));
            let added = patterns
                .iter()
                .try_for_each(|pattern| builder.add_line(None, pattern.trim_start_matches("./")).map(drop));
            added.and_then(|()| builder.build()).map_err(|cause| {
                Error::Usage(format!("{}: a pattern in [plans] cannot be read: {cause}.", settings_path.display()))
            })
        };
        let repository = files::repository_around(&root);
        let mut above: Vec<Gitignore> =
            root.ancestors().take_while(|outer| outer.starts_with(repository)).map(rules_of).collect();
        above.reverse();
        Ok(Self {
            include: matcher(&wanted.include)?,
            exclude: matcher(&wanted.exclude)?,
            gitignores: wanted.gitignore.then_some(above),
            named_root: named_root.to_owned(),
            root,
        })
    }

    /// Why `path` is passed over, if it is. A folder has to be asked about before what is in it.
    pub fn keeps_out(&mut self, path: &Path, is_a_folder: bool) -> Option<&'static str> {
        let path = self.root.join(path.strip_prefix(&self.named_root).unwrap_or(path));
        let matches = |rules: &Gitignore| rules.matched_path_or_any_parents(&path, is_a_folder).is_ignore();
        if matches(&self.exclude) {
            return Some("The settings exclude it.");
        }
        if !is_a_folder && !self.include.is_empty() && !matches(&self.include) {
            return Some("It is not among what the settings include.");
        }
        let gitignores = self.gitignores.as_mut()?;
        gitignores.retain(|rules| path.starts_with(rules.path()));
        let nearest =
            gitignores.iter().rev().map(|rules| rules.matched(&path, is_a_folder)).find(|found| !found.is_none());
        let is_ignored = nearest.is_some_and(|found| found.is_ignore());
        if is_a_folder {
            gitignores.push(rules_of(&path));
        }
        is_ignored.then_some("Git ignores it.")
    }
}

fn rules_of(folder: &Path) -> Gitignore {
    Gitignore::new(folder.join(".gitignore")).0
}
