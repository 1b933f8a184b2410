//! Opening a pack: one zip file with a scene and all that it needs. It is someone else's file, so nothing in it may
//! reach outside it.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;
use zip::ZipArchive;

use crate::import::files_of_gltf;
use crate::scene::{Scene, make_folder, user_folder, write_atomically};

pub const PACK_EXTENSION: &str = "swimlab";
/// The program opens this for a tester when it is started beside it.
pub const PACK_BESIDE_PROGRAM: &str = "playtest.swimlab";
pub(super) const SCENE_NAME: &str = "scene.toml";
pub(super) const MAX_BYTES: u64 = 1 << 30;
pub(super) const MAX_FILES: usize = 10_000;

/// Unpacked in a temporary folder, for as long as this lives.
#[derive(Debug)]
pub struct Pack {
    /// Follows from what is in it.
    pub id: String,
    pub path: PathBuf,
    folder: TempDir,
    names: Vec<PathBuf>,
}

impl Pack {
    pub fn is_named(path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(PACK_EXTENSION))
    }

    pub(in crate::scene) fn unpack(path: &Path) -> Result<Self> {
        let mut archive = ZipArchive::new(BufReader::new(File::open(path)?)).context("it is not a whole pack")?;
        ensure!(archive.len() <= MAX_FILES, "it holds {} files; the limit is 10,000", archive.len());
        let (mut id, mut bytes, mut entries) = (crc32fast::Hasher::new(), 0_u64, Vec::new());
        for index in 0..archive.len() {
            let entry = archive.by_index_raw(index)?;
            let name = entry.name()?.into_owned();
            let inside =
                within(Path::new(""), &name).with_context(|| format!("{name:?} would lie outside the pack"))?;
            bytes = bytes.saturating_add(entry.size());
            ensure!(bytes <= MAX_BYTES, "it unpacks to more than the limit of 1 GiB");
            id.update(name.as_bytes());
            id.update(&entry.crc32().to_le_bytes());
            entries.extend((!entry.is_dir()).then_some((index, inside)));
        }
        ensure!(entries.iter().any(|(_, name)| name == Path::new(SCENE_NAME)), "it has no {SCENE_NAME}");
        let folder = tempfile::tempdir()?;
        for (index, name) in &entries {
            let mut write = || -> Result<()> {
                let (entry, target) = (archive.by_index(*index)?, folder.path().join(name));
                target.parent().map(make_folder).transpose()?;
                let size = entry.size();
                // A link becomes a plain file, and no file gets more room than it has declared.
                ensure!(
                    io::copy(&mut entry.take(size + 1), &mut File::create_new(target)?)? == size,
                    "its size is not as it says"
                );
                Ok(())
            };
            write().with_context(|| format!("{} in it is broken", name.display()))?;
        }
        let names = entries.into_iter().map(|(_, name)| name).collect();
        Ok(Self { id: format!("{:08x}", id.finalize()), path: std::path::absolute(path)?, folder, names })
    }

    pub(in crate::scene) fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub(in crate::scene) fn scene_path(&self) -> PathBuf {
        self.folder().join(SCENE_NAME)
    }

    /// Refuses a `file` that lies outside the pack, without looking there.
    pub(super) fn admit(&self, file: &str) -> Result<PathBuf> {
        within(Path::new(""), file)
            .with_context(|| format!("{file} lies outside the pack, and a pack reads only its own files"))
    }

    /// The same for a glTF file, and for the files that it refers to.
    pub(super) fn admit_model(&self, file: &str) -> Result<()> {
        let inside = self.admit(file)?;
        // One that does not read is refused by whatever loads it.
        for name in files_of_gltf(&self.folder().join(&inside)).unwrap_or_default() {
            let found = within(inside.parent().unwrap_or(Path::new("")), &name);
            found.with_context(|| format!("{file} refers to {name}, which lies outside the pack"))?;
        }
        Ok(())
    }

    pub(in crate::scene) fn admit_all(&self, scene: &Scene) -> Result<()> {
        scene.file_names().iter().try_for_each(|file| self.admit_model(file))
    }

    /// A copy of its files that outlasts the program, for a scene that is saved from it to refer to.
    pub(in crate::scene) fn lasting_folder(&self) -> Result<PathBuf> {
        let folder = std::path::absolute(user_folder().join("packs").join(&self.id))?;
        for name in self.names.iter().filter(|name| *name != Path::new(SCENE_NAME) && !folder.join(name).exists()) {
            let target = folder.join(name);
            target.parent().map(make_folder).transpose()?;
            let bytes = fs::read(self.folder().join(name));
            write_atomically(
                &target,
                &bytes.with_context(|| format!("cannot read {} from the pack", name.display()))?,
            )?;
        }
        Ok(folder)
    }
}

/// Where `name` leads from the folder `base`, unless it leaves the root of both on the way.
pub(super) fn within(base: &Path, name: &str) -> Option<PathBuf> {
    let mut path = base.to_owned();
    // A colon starts a drive or a scheme.
    for part in Path::new(&Some(name.replace('\\', "/")).filter(|name| !name.contains(':'))?).components() {
        match part {
            Component::Normal(part) => path.push(part),
            Component::ParentDir => path.pop().then_some(())?,
            Component::CurDir => {}
            Component::RootDir | Component::Prefix(_) => return None,
        }
    }
    Some(path)
}
