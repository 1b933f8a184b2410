//! `Assets`: loads and caches the models, sounds, height maps and scripts that a scene refers to.

use std::any::Any;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use anyhow::{Context, Result};

use crate::geometry::{HeightMap, Model, Rig};
use crate::import::{Waveform, load_height_map, load_model, load_rig, source};
use crate::scene::{Pack, read_bytes, read_text};
use crate::water::BakeCaches;

/// What was loaded from each file, and when the file was last written.
type Cache<T> = Arc<Mutex<HashMap<PathBuf, (SystemTime, Arc<T>)>>>;

/// The loaded contents of a file.
pub trait Asset: Any + Send + Sync {
    /// Warnings about what was left out of the file, or may have been misread.
    fn warnings(&self) -> &[String] {
        &[]
    }
}

impl Asset for String {}

impl Asset for Waveform {}

impl Asset for Model {
    fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

impl Asset for Rig {
    fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

impl Asset for HeightMap {
    fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

#[derive(Clone, Default)]
pub struct Assets {
    folder: PathBuf,
    /// The pack (a zip file of a scene and its assets) that the scene came in, if any. No file outside it is read.
    pack: Option<Arc<Pack>>,
    models: Cache<Model>,
    rigs: Cache<Rig>,
    waveforms: Cache<Waveform>,
    height_maps: Cache<HeightMap>,
    texts: Cache<String>,
    /// The baked water fields. They are kept here because they too outlive a run, so that a restart bakes nothing.
    pub fields: BakeCaches,
}

impl Assets {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, ..Self::default() }
    }

    pub(in crate::scene) fn in_pack(pack: Arc<Pack>) -> Self {
        Self { folder: pack.folder().to_owned(), pack: Some(pack), ..Self::default() }
    }

    /// The same loaded files, for a scene that has moved to the folder of `other`.
    pub(super) fn moved_beside(&self, other: &Self) -> Self {
        Self { folder: other.folder.clone(), pack: None, ..self.clone() }
    }

    /// The path of a `file` that the scene names. Both kinds of slash are accepted, so that a scene works on any
    /// system.
    pub fn resolve(&self, file: &str) -> PathBuf {
        let path = self.folder.join(file.replace('\\', "/"));
        dunce::canonicalize(&path).unwrap_or(path)
    }

    /// The name by which a scene refers to the file at the absolute `path`.
    pub fn name_for(&self, path: &Path) -> String {
        // The folder is canonical, so the path must be too, or a link on the way to both would lead out and back in.
        let path = dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let relative = pathdiff::diff_paths(&path, &self.folder).unwrap_or(path);
        relative.to_string_lossy().replace('\\', "/")
    }

    pub fn model(&self, file: &str) -> Result<Arc<Model>> {
        if let Some(pack) = &self.pack {
            pack.check_model_inside(file)?;
        }
        self.load(&self.models, file, load_model)
    }

    pub fn rig(&self, file: &str) -> Result<Arc<Rig>> {
        if let Some(pack) = &self.pack {
            pack.check_model_inside(file)?;
        }
        self.load(&self.rigs, file, load_rig)
    }

    pub fn waveform(&self, file: &str) -> Result<Arc<Waveform>> {
        self.load(&self.waveforms, file, load_waveform)
    }

    pub fn height_map(&self, file: &str) -> Result<Arc<HeightMap>> {
        self.load(&self.height_maps, file, load_height_map)
    }

    pub fn text(&self, file: &str) -> Result<Arc<String>> {
        self.load(&self.texts, file, read_text)
    }

    fn load<T>(&self, cache: &Cache<T>, file: &str, load: fn(&Path) -> Result<T>) -> Result<Arc<T>> {
        if let Some(pack) = &self.pack {
            pack.check_inside(file)?;
        }
        let path = self.resolve(file);
        let context = || format!("cannot load {file}");
        let written = source::modified(&path).with_context(context)?;
        let entries = || cache.lock().expect("nothing panics while the cache is locked");
        if let Some((_, loaded)) = entries().get(&path).filter(|(loaded_from, _)| *loaded_from == written) {
            return Ok(loaded.clone());
        }
        let loaded = Arc::new(load(&path).with_context(context)?);
        entries().insert(path, (written, loaded.clone()));
        Ok(loaded)
    }
}

fn load_waveform(path: &Path) -> Result<Waveform> {
    let bytes = read_bytes(path)?;
    let is_ogg = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ogg"));
    if is_ogg { Waveform::from_ogg(&bytes) } else { Waveform::from_wav(&bytes) }
}
