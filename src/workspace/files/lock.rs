//! A file lock on an autosave, so that no other swimlab window writes over it or offers to recover it.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

/// The operating system releases the lock when the program ends, however that happens.
pub struct AutosaveLock {
    pub path: PathBuf,
    /// The lock is on a file beside the autosave, since each write replaces the autosave itself. It is `None` where the
    /// folder or the disk allows no lock.
    lock: Option<File>,
}

fn lock_file_of(path: &Path) -> PathBuf {
    path.with_added_extension("lock")
}

fn is_held(lock: &File) -> bool {
    matches!(lock.try_lock(), Err(TryLockError::WouldBlock))
}

impl AutosaveLock {
    /// Locks the autosave at `path`. Returns `None` if another window holds its lock.
    pub fn take(path: PathBuf) -> Option<Self> {
        let lock = File::options().create(true).truncate(false).write(true).open(lock_file_of(&path)).ok();
        if lock.as_ref().is_some_and(is_held) {
            return None;
        }
        Some(Self { path, lock })
    }

    pub fn is_taken(path: &Path) -> bool {
        File::open(lock_file_of(path)).is_ok_and(|lock| is_held(&lock))
    }
}

impl Drop for AutosaveLock {
    fn drop(&mut self) {
        if let Some(lock) = &self.lock {
            let _ = std::fs::remove_file(lock_file_of(&self.path));
            // A child process that is just starting may share the handle, so closing it is not enough.
            let _ = lock.unlock();
        }
    }
}
