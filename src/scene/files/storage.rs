//! Reads users' files within a size limit, saves them atomically, and finds the user's data folder.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::import::source;

pub const MAX_FILE_BYTES: u64 = 64 << 20;
/// The prefix of a temporary file that is being written. Six random characters follow it.
pub(super) const TEMPORARY_PREFIX: &str = ".swimlab-";

pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let read = || {
        let (file, length) = source::open(path)?;
        let too_large = "it is larger than the limit of 64 MiB";
        ensure!(length <= MAX_FILE_BYTES, too_large);
        let mut bytes = Vec::new();
        // A pipe or a device reports no size.
        file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 <= MAX_FILE_BYTES, too_large);
        Ok(bytes)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// Reads a text file. All text that swimlab reads is UTF-8, and anything else is refused.
pub fn read_text(path: &Path) -> Result<String> {
    String::from_utf8(read_bytes(path)?).with_context(|| {
        format!(
            "cannot read {}: it is not UTF-8 text. If it was saved as UTF-16 or ANSI, save it as UTF-8",
            path.display()
        )
    })
}

/// Whether both paths lead to one plain file, by any spelling or link.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    // Comparing opens both, and opening a pipe would wait for its writer.
    a.is_file() && b.is_file() && same_file::is_same_file(a, b).unwrap_or(false)
}

/// Copies the file at `path` to the first free `NAME.replaced-N`, and returns that.
pub fn keep_copy(path: &Path) -> Result<PathBuf> {
    let mut names = (1..).map(|number| path.with_added_extension(format!("replaced-{number}")));
    let copy = names.find(|name| !name.exists()).expect("numbers never run out");
    copy_atomically(path, &copy)?;
    Ok(copy)
}

/// Copies the contents and the permissions of the file `from`, as safely as [`write_atomically`].
pub(super) fn copy_atomically(from: &Path, to: &Path) -> Result<()> {
    let context = || format!("cannot read {}", from.display());
    let permissions = fs::metadata(from).with_context(context)?.permissions();
    replace_atomically(to, &fs::read(from).with_context(context)?, Some(permissions))
}

/// Writes beside `path` and then renames, so that a failure or a crash leaves the old file whole.
pub fn write_atomically(path: &Path, contents: &[u8]) -> Result<()> {
    replace_atomically(path, contents, None)
}

/// Writes through a temporary file. Without `permissions`, the file keeps those that it had.
fn replace_atomically(path: &Path, contents: &[u8], permissions: Option<fs::Permissions>) -> Result<()> {
    let write = || {
        // If the path is a link, the file that it names is replaced.
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let existing = fs::metadata(&target).ok();
        ensure!(existing.as_ref().is_none_or(fs::Metadata::is_file), "it is not a plain file");
        ensure!(existing.as_ref().is_none_or(|file| !file.permissions().readonly()), "the file is read-only");
        let folder = target.parent().context("it has no folder")?;
        // `File::create_new` gives the usual permissions, where a temporary file's are private.
        let mut file = tempfile::Builder::new()
            .prefix(TEMPORARY_PREFIX)
            .make_in(folder, |path| File::create_new(path))
            .map_err(|error| io::Error::from(error.kind()))?;
        // The lock tells `remove_stale_temporaries` that the file is in use. Where there are no locks, nothing is
        // removed.
        let _ = file.as_file().try_lock();
        file.as_file_mut().write_all(contents)?;
        if let Some(permissions) = permissions.or(existing.map(|existing| existing.permissions())) {
            file.as_file().set_permissions(permissions)?;
        }
        file.as_file().sync_all()?;
        let (_lock, mut file) = file.into_parts();
        with_retries(|| fs::rename(&file, &target), std::thread::sleep)?;
        file.disable_cleanup(true);
        remove_stale_temporaries(folder);
        Ok(())
    };
    write().with_context(|| format!("cannot save {} (nothing was changed)", path.display()))
}

/// Retries with a growing delay. On Windows, a virus scanner or a sync client holds a file for a moment after it is
/// written.
fn with_retries(mut attempt: impl FnMut() -> io::Result<()>, mut wait: impl FnMut(Duration)) -> io::Result<()> {
    for milliseconds in [10, 20, 40, 80, 160, 320, 640] {
        match attempt() {
            Err(_) => wait(Duration::from_millis(milliseconds)),
            done => return done,
        }
    }
    attempt()
}

/// Deletes the temporary files that killed saves have left in `folder`.
fn remove_stale_temporaries(folder: &Path) {
    let has_temporary_name = |entry: &fs::DirEntry| {
        let name = entry.file_name();
        let rest = name.to_str().and_then(|name| name.strip_prefix(TEMPORARY_PREFIX));
        rest.is_some_and(|rest| rest.len() == 6 && rest.bytes().all(|byte| byte.is_ascii_alphanumeric()))
    };
    // An empty one may be so new that it is not locked yet.
    let is_past_creation = |it: fs::Metadata| {
        let age = it.modified().ok().and_then(|time| time.elapsed().ok());
        it.is_file() && (it.len() > 0 || age > Some(Duration::from_secs(60)))
    };
    for entry in folder.read_dir().into_iter().flatten().flatten().filter(has_temporary_name) {
        if entry.metadata().is_ok_and(is_past_creation)
            && File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok())
        {
            let _ = fs::remove_file(entry.path());
        }
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_is_held_for_a_moment_is_waited_for() {
        let wait_for = |mut refusals: u32| {
            let mut waited = Duration::ZERO;
            let attempt = || {
                refusals = refusals.checked_sub(1).unwrap_or(u32::MAX);
                if refusals == u32::MAX { Ok(()) } else { Err(io::ErrorKind::PermissionDenied.into()) }
            };
            (with_retries(attempt, |time| waited += time).is_ok(), waited.as_millis())
        };
        assert_eq!([0, 3, 100].map(wait_for), [(true, 0), (true, 70), (false, 1270)]);
    }

    #[test]
    fn a_save_clears_up_after_one_that_was_killed_but_not_after_one_that_is_running() {
        let folder = tempfile::tempdir().unwrap();
        let names = [".swimlab-Killed", ".swimlab-Living", ".swimlab-notes.txt"].map(|name| folder.path().join(name));
        for name in &names {
            fs::write(name, "format").unwrap();
        }
        let running = File::open(&names[1]).unwrap();
        running.lock().unwrap();
        write_atomically(&folder.path().join("pool.toml"), b"format = 1").unwrap();
        assert_eq!(names.map(|name| name.exists()), [false, true, true]);
    }
}
