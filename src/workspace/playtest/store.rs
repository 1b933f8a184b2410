//! Saves a playtester's result as a JSON file, and finds earlier ones so that an unfinished session can be resumed.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::exchange::playtest::{Results, result_files};
use crate::scene::{SceneFile, make_folder};

/// Where a tester's results are kept. Their names start with `prefix`, which tells one test's from another's.
pub trait ResultStore {
    /// The results that can be read, the newest first.
    fn results(&self, prefix: &str) -> Box<dyn Iterator<Item = Results>>;

    /// Keeps `results` under the file `name`, and returns where they went.
    fn save(&self, name: &str, results: &mut Results) -> Result<PathBuf>;

    /// Whether the tester can reach a result only through the last page, so that a finished test opens there again.
    fn needs_collecting(&self) -> bool {
        false
    }
}

/// The folders to try: the one that holds the test's pack file, where a tester will look, and then the user's, in case
/// that cannot be written.
pub struct ResultFolders(Vec<PathBuf>);

impl ResultFolders {
    pub fn new(file: &SceneFile, home: &Path) -> Self {
        let beside = file.pack.as_ref().map(|pack| &pack.path).or(file.path.as_ref()).and_then(|path| path.parent());
        Self(beside.map(Path::to_owned).into_iter().chain([home.join("results")]).collect())
    }
}

impl ResultStore for ResultFolders {
    fn results(&self, prefix: &str) -> Box<dyn Iterator<Item = Results>> {
        let is_ours = |path: &PathBuf| path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(prefix));
        let mut files: Vec<PathBuf> = self.0.iter().flat_map(|folder| result_files(folder)).filter(is_ours).collect();
        files.sort_by_cached_key(|path| path.metadata().and_then(|it| it.modified()).ok());
        Box::new(files.into_iter().rev().filter_map(|path| Results::read(&path).ok()))
    }

    fn save(&self, name: &str, results: &mut Results) -> Result<PathBuf> {
        let mut write = |folder: &PathBuf| {
            let path = folder.join(name);
            make_folder(folder).and_then(|_| results.write(&path)).map(|()| path)
        };
        let (home, beside) = self.0.split_last().context("there is no folder to save in")?;
        for folder in beside {
            if let Ok(path) = write(folder) {
                return Ok(path);
            }
        }
        write(home)
    }
}
