//! Saves a playtester's result as a JSON file, and finds earlier ones so that an unfinished session can be resumed.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::exchange::playtest::{Results, result_files};
use crate::scene::{SceneFile, make_folder};

pub struct ResultStore {
    /// The folders to try: the one that holds the test's pack file, where a tester will look, and then the user's, in
    /// case that cannot be written.
    folders: Vec<PathBuf>,
    /// How the names of this pack's results start.
    prefix: String,
}

impl ResultStore {
    pub fn new(file: &SceneFile, id: &str, home: &Path) -> Self {
        let beside = file.pack.as_ref().map(|pack| &pack.path).or(file.path.as_ref()).and_then(|path| path.parent());
        Self {
            folders: beside.map(Path::to_owned).into_iter().chain([home.join("results")]).collect(),
            prefix: format!("result-{id}-"),
        }
    }

    /// The results that can be read, the newest first.
    pub fn results(&self) -> impl Iterator<Item = Results> {
        let is_ours =
            |path: &PathBuf| path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(&self.prefix));
        let mut files: Vec<PathBuf> =
            self.folders.iter().flat_map(|folder| result_files(folder)).filter(is_ours).collect();
        files.sort_by_cached_key(|path| path.metadata().and_then(|it| it.modified()).ok());
        files.into_iter().rev().filter_map(|path| Results::read(&path).ok())
    }

    /// Writes `results` in the first folder that takes it, and returns the file's path.
    pub fn save(&self, results: &mut Results) -> Result<PathBuf> {
        // The id may have come from a file, and must not lead out of the folder.
        let id: String =
            results.id.iter().flat_map(|id| id.chars()).filter(char::is_ascii_alphanumeric).take(8).collect();
        let mut write = |folder: &PathBuf| {
            let path = folder.join(format!("{}{id}.json", self.prefix));
            make_folder(folder).and_then(|_| results.write(&path)).map(|()| path)
        };
        let (home, beside) = self.folders.split_last().context("there is no folder to save in")?;
        for folder in beside {
            if let Ok(path) = write(folder) {
                return Ok(path);
            }
        }
        write(home)
    }
}
