//! Where files come from: the disk, or memory. A browser has no disk, so there a pack's files are held here.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek};
use std::path::{Component, Path, PathBuf};
use std::sync::OnceLock;
use std::time::SystemTime;

static IN_MEMORY: OnceLock<BTreeMap<PathBuf, Vec<u8>>> = OnceLock::new();

pub trait Contents: BufRead + Seek {}

impl<T: BufRead + Seek> Contents for T {}

/// Makes `files` readable at their paths, for as long as the program runs.
#[cfg(target_arch = "wasm32")]
pub fn hold_in_memory(files: BTreeMap<PathBuf, Vec<u8>>) {
    IN_MEMORY.set(files).expect("a page plays one pack");
}

fn in_memory(path: &Path) -> Option<&'static [u8]> {
    let files = IN_MEMORY.get()?;
    let mut plain = PathBuf::new();
    for part in path.components() {
        if part == Component::ParentDir {
            plain.pop();
        } else {
            plain.push(part);
        }
    }
    files.get(&plain).map(Vec::as_slice)
}

/// The file's contents, and its length. A pipe or a device has a length of 0.
pub fn open(path: &Path) -> io::Result<(Box<dyn Contents>, u64)> {
    if let Some(bytes) = in_memory(path) {
        return Ok((Box::new(Cursor::new(bytes)), bytes.len() as u64));
    }
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    Ok((Box::new(BufReader::new(file)), length))
}

pub fn read_all(mut contents: Box<dyn Contents>) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    contents.read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// When the file was last written.
pub fn modified(path: &Path) -> io::Result<SystemTime> {
    if in_memory(path).is_some() { Ok(SystemTime::UNIX_EPOCH) } else { fs::metadata(path)?.modified() }
}
