//! Reading and writing users' files safely.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

pub const LARGEST_FILE: u64 = 64 << 20;

pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let read = || {
        let file = File::open(path)?;
        let too_large = "it is larger than the limit of 64 MiB";
        ensure!(file.metadata()?.len() <= LARGEST_FILE, too_large);
        let mut bytes = Vec::new();
        // A pipe or a device reports no size.
        file.take(LARGEST_FILE + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 <= LARGEST_FILE, too_large);
        Ok(bytes)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

pub fn read_text(path: &Path) -> Result<String> {
    String::from_utf8(read_bytes(path)?)
        .with_context(|| format!("cannot read {}: it is not UTF-8 text", path.display()))
}

/// Writes beside `path` and then renames, so that a failure or a crash leaves the old file whole.
pub fn write_atomically(path: &Path, contents: &[u8]) -> Result<()> {
    let write = || {
        // Through a link, to the file that it names.
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let existing = fs::metadata(&target).ok();
        ensure!(existing.as_ref().is_none_or(fs::Metadata::is_file), "it is not a plain file");
        ensure!(existing.as_ref().is_none_or(|file| !file.permissions().readonly()), "the file is read-only");
        let folder = target.parent().context("it has no folder")?;
        // `File::create_new` gives the usual permissions, where a temporary file's are private.
        let mut file = tempfile::Builder::new()
            .prefix(".swimlab-")
            .make_in(folder, |path| File::create_new(path))
            .map_err(|error| std::io::Error::from(error.kind()))?;
        file.as_file_mut().write_all(contents)?;
        if let Some(existing) = existing {
            file.as_file().set_permissions(existing.permissions())?;
        }
        file.as_file().sync_all()?;
        file.persist(&target).map_err(|failure| failure.error)?;
        Ok(())
    };
    write().with_context(|| format!("cannot save {} (nothing was changed)", path.display()))
}

/// Where scenes, presets and preferences are kept: `SWIMLAB_HOME` if that is set, `saves` when
/// cargo runs a checkout, and otherwise the user's data folder.
pub fn user_folder() -> PathBuf {
    let chosen = std::env::var_os("SWIMLAB_HOME").map(PathBuf::from);
    let checkout = || {
        std::env::var_os("CARGO_MANIFEST_DIR").map(|root| Path::new(&root).join("saves")).filter(|saves| saves.is_dir())
    };
    let data = || directories::ProjectDirs::from("", "", "swimlab").map(|folders| folders.data_dir().to_owned());
    chosen.or_else(checkout).or_else(data).unwrap_or_else(|| "saves".into())
}

pub fn make_folder(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))
}
