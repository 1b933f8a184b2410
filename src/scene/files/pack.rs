//! Opens a pack: one zip file with a scene and all that it needs. It is someone else's file, so no path in it may lead
//! outside it.

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;
use zip::ZipArchive;

use crate::import::files_of_gltf;
use crate::scene::{Scene, make_folder, user_folder, write_atomically};

pub const PACK_EXTENSION: &str = "swimlab";
/// If a pack of this name lies beside the program, the program starts in playtest mode with it.
pub const PACK_BESIDE_PROGRAM: &str = "playtest.swimlab";
pub(super) const SCENE_NAME: &str = "scene.toml";
pub(super) const MAX_BYTES: u64 = 1 << 30;
pub(super) const MAX_FILES: usize = 10_000;

/// An open pack. Its files are unpacked in a temporary folder for as long as this lives.
#[derive(Debug)]
pub struct Pack {
    /// A checksum of the names and contents of the pack's files.
    pub id: String,
    pub path: PathBuf,
    /// The folder is `None` in a browser, where the files are in memory.
    folder: Option<TempDir>,
    names: Vec<PathBuf>,
}

impl Pack {
    pub fn is_named(path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(PACK_EXTENSION))
    }

    pub(in crate::scene) fn unpack(path: &Path) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let pack = Self::read(BufReader::new(File::open(path)?), |name, contents| {
            let target = folder.path().join(name);
            if let Some(parent) = target.parent() {
                make_folder(parent)?;
            }
            // A symbolic link is written as a plain file.
            Ok(io::copy(contents, &mut File::create_new(target)?)?)
        })?;
        Ok(Self { path: std::path::absolute(path)?, folder: Some(folder), ..pack })
    }

    #[cfg(target_arch = "wasm32")]
    pub fn unpack_in_memory(bytes: &[u8]) -> Result<Self> {
        let mut files = std::collections::BTreeMap::new();
        let pack = Self::read(io::Cursor::new(bytes), |name, contents| {
            Ok(io::copy(contents, files.entry(name.to_owned()).or_insert_with(Vec::new))?)
        })?;
        crate::import::source::hold_in_memory(files);
        Ok(pack)
    }

    /// Checks the zip file, and then hands each file in it to `store`, which returns how many bytes it has read.
    fn read(zip: impl Read + Seek, mut store: impl FnMut(&Path, &mut dyn Read) -> Result<u64>) -> Result<Self> {
        let mut archive = ZipArchive::new(zip).context("it is not a whole pack")?;
        ensure!(archive.len() <= MAX_FILES, "it holds {} files; the limit is 10,000", archive.len());
        let mut id = crc32fast::Hasher::new();
        let mut bytes = 0_u64;
        let mut entries = Vec::new();
        for index in 0..archive.len() {
            let entry = archive.by_index_raw(index)?;
            let name = entry.name()?.into_owned();
            let inside =
                join_inside(Path::new(""), &name).with_context(|| format!("{name:?} would lie outside the pack"))?;
            bytes = bytes.saturating_add(entry.size());
            ensure!(bytes <= MAX_BYTES, "it unpacks to more than the limit of 1 GiB");
            id.update(name.as_bytes());
            id.update(&entry.crc32().to_le_bytes());
            if !entry.is_dir() {
                entries.push((index, inside));
            }
        }
        ensure!(entries.iter().any(|(_, name)| name == Path::new(SCENE_NAME)), "it has no {SCENE_NAME}");
        for (index, name) in &entries {
            let mut write = || -> Result<()> {
                let entry = archive.by_index(*index)?;
                let size = entry.size();
                // No entry may unpack to more than its declared size.
                ensure!(store(name, &mut entry.take(size + 1))? == size, "its size is not as it says");
                Ok(())
            };
            write().with_context(|| format!("{} in it is broken", name.display()))?;
        }
        let names = entries.into_iter().map(|(_, name)| name).collect();
        Ok(Self { id: format!("{:08x}", id.finalize()), path: PACK_BESIDE_PROGRAM.into(), folder: None, names })
    }

    pub(in crate::scene) fn folder(&self) -> &Path {
        self.folder.as_ref().map_or(Path::new(""), TempDir::path)
    }

    pub(in crate::scene) fn scene_path(&self) -> PathBuf {
        self.folder().join(SCENE_NAME)
    }

    /// Refuses a `file` that lies outside the pack, without looking there.
    pub(super) fn check_inside(&self, file: &str) -> Result<PathBuf> {
        join_inside(Path::new(""), file)
            .with_context(|| format!("{file} lies outside the pack, and a pack reads only its own files"))
    }

    /// Refuses a glTF `file` that lies outside the pack, or that refers to a file outside it.
    pub(super) fn check_model_inside(&self, file: &str) -> Result<()> {
        let inside = self.check_inside(file)?;
        // An unreadable file is refused by whatever loads it.
        for name in files_of_gltf(&self.folder().join(&inside)).unwrap_or_default() {
            let found = join_inside(inside.parent().unwrap_or(Path::new("")), &name);
            found.with_context(|| format!("{file} refers to {name}, which lies outside the pack"))?;
        }
        Ok(())
    }

    pub(in crate::scene) fn check_all_inside(&self, scene: &Scene) -> Result<()> {
        for file in scene.file_names() {
            self.check_model_inside(&file)?;
        }
        Ok(())
    }

    /// Copies the pack's files to a folder that outlasts the program, for a scene that is saved from the pack to refer
    /// to.
    pub(in crate::scene) fn persistent_folder(&self) -> Result<PathBuf> {
        let folder = std::path::absolute(user_folder().join("packs").join(&self.id))?;
        for name in self.names.iter().filter(|name| *name != Path::new(SCENE_NAME) && !folder.join(name).exists()) {
            let target = folder.join(name);
            if let Some(parent) = target.parent() {
                make_folder(parent)?;
            }
            let bytes = fs::read(self.folder().join(name));
            write_atomically(
                &target,
                &bytes.with_context(|| format!("cannot read {} from the pack", name.display()))?,
            )?;
        }
        Ok(folder)
    }
}

/// Joins `name` onto `base`. Returns `None` if it is absolute, or climbs above the start of `base`.
pub(super) fn join_inside(base: &Path, name: &str) -> Option<PathBuf> {
    let mut path = base.to_owned();
    // A colon starts a drive or a scheme.
    if name.contains(':') {
        return None;
    }
    for part in Path::new(&name.replace('\\', "/")).components() {
        match part {
            Component::Normal(part) => path.push(part),
            Component::ParentDir => {
                if !path.pop() {
                    return None;
                }
            }
            Component::CurDir => {}
            Component::RootDir | Component::Prefix(_) => return None,
        }
    }
    Some(path)
}
