//! `SceneFile`: opens and saves a scene. It keeps the file's text, so that errors have line numbers and saves keep
//! comments.

use std::path::{Path as FilePath, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use toml_edit::DocumentMut;

use super::patch;
use crate::import::{BYTE_ORDER_MARK, files_of_gltf};
use crate::scene::checks::size_limits::check_limits;
use crate::scene::files::storage::MAX_FILE_BYTES;
use crate::scene::{Assets, FileKind, ObjectId, Pack, Scene, Text, read_text, write_atomically};

#[derive(Clone, Debug)]
pub struct SceneFile {
    /// The path is `None` for a built-in scene, a pack, or a scene that was never saved.
    pub path: Option<PathBuf>,
    pub pack: Option<Arc<Pack>>,
    pub text: Text,
    /// The scene that the text describes.
    pub scene: Scene,
    /// Each renaming since the text was read, oldest first.
    renames: Vec<(ObjectId, Arc<str>)>,
}

impl SceneFile {
    pub fn parse(text: Text) -> Result<Self> {
        Self::parse_to_edit(text)?.with_timeline_checked()
    }

    pub fn open(path: &FilePath) -> Result<Self> {
        Self::open_to_edit(path)?.with_timeline_checked()
    }

    /// Opens a scene even if its timeline refers to objects that it lacks. Editing can leave it so, and what was saved
    /// must open again.
    pub fn open_to_edit(path: &FilePath) -> Result<Self> {
        if Pack::is_named(path) {
            return Pack::unpack(path)
                .and_then(Self::in_pack)
                .with_context(|| format!("cannot open {}", path.display()));
        }
        Ok(Self { path: Some(std::path::absolute(path)?), ..Self::parse_to_edit(Text::read(path)?)? })
    }

    /// The scene in an open `pack`.
    pub fn in_pack(pack: Pack) -> Result<Self> {
        let name = pack.path.file_name().unwrap_or_default().display();
        let file = Self::parse_to_edit(Text::new(name, &read_text(&pack.scene_path())?))?;
        pack.check_all_inside(&file.scene)?;
        Ok(Self { pack: Some(Arc::new(pack)), ..file })
    }

    fn parse_to_edit(text: Text) -> Result<Self> {
        let scene = Scene::checked(&text.root(FileKind::Scene)?).map_err(|diagnostic| text.error(diagnostic))?;
        Ok(Self { path: None, pack: None, text, scene, renames: Vec::new() })
    }

    fn with_timeline_checked(self) -> Result<Self> {
        self.scene.check_timeline().map_err(|diagnostic| self.text.error(diagnostic))?;
        Ok(self)
    }

    /// Records that an object was renamed, so that saving renames its table in place and keeps its comments.
    pub fn note_rename(&mut self, id: &ObjectId, name: Arc<str>) {
        self.renames.push((id.clone(), name));
    }

    /// This file's text and scene, with the name and the location of `other`.
    pub fn placed_as(&self, other: &Self) -> Self {
        let text = Text { name: other.text.name.clone(), ..self.text.clone() };
        Self { path: other.path.clone(), pack: other.pack.clone(), text, ..self.clone() }
    }

    /// A three-way merge: this text with the changes that turned `old` into `new`, or `None` if they conflict with its
    /// own.
    pub fn merged(&self, old: &Self, new: &Self) -> Option<Self> {
        // With all three in one format, a save's migration does not conflict with what was typed beside it.
        let [old, own, new] = [old, self, new].map(|file| file.patched_to(&file.scene).text.content);
        let content = diffy::merge(&old, &own, &new).ok()?;
        let merged = Self::parse_to_edit(Text::new(&self.text.name, &content)).ok()?;
        Some(Self { text: merged.text, scene: merged.scene, ..self.clone() })
    }

    /// The folder that the scene's paths are relative to.
    pub fn folder(&self) -> PathBuf {
        folder_of(self.path.as_deref().unwrap_or(FilePath::new("unsaved")))
    }

    pub fn assets(&self) -> Assets {
        self.pack.clone().map_or_else(|| Assets::new(self.folder()), Assets::in_pack)
    }

    /// The file or pack itself, and every file that `scene` refers to, directly or through a glTF file.
    pub fn inputs(&self, scene: &Scene) -> Vec<PathBuf> {
        let mut inputs: Vec<PathBuf> =
            self.path.iter().chain(self.pack.iter().map(|pack| &pack.path)).cloned().collect();
        let assets = self.assets();
        // The file on disk still refers to what an unsaved edit has replaced.
        for name in scene.file_names().union(&self.scene.file_names()) {
            let path = assets.resolve(name);
            if path.is_file() {
                let folder = path.with_file_name("");
                inputs.extend(files_of_gltf(&path).unwrap_or_default().iter().map(|other| folder.join(other)));
            }
            inputs.push(path);
        }
        inputs
    }

    /// The folder that the scene's paths are relative to, for a copy of it that is saved.
    pub fn persistent_folder(&self) -> Result<PathBuf> {
        self.pack.as_ref().map_or_else(|| Ok(self.folder()), |pack| pack.persistent_folder())
    }

    /// This file with its text patched to describe `scene`, in the current format.
    pub fn patched_to(&self, scene: &Scene) -> Self {
        let mut document: DocumentMut = self.text.content.parse().expect("the text was parsed before");
        let was_older = patch::upgrade(&mut document);
        // toml_edit does not write every text back as it was: it gathers dotted keys, for one.
        if !was_older && *scene == self.scene {
            return Self { renames: Vec::new(), ..self.clone() };
        }
        let mut old_scene = self.scene.clone();
        for (id, name) in &self.renames {
            patch::rename(&mut document, &mut old_scene, id, &ObjectId::new(id.collection, name.clone()));
        }
        patch::patch(&mut document, &old_scene, scene);
        // toml_edit writes line feeds and no byte-order mark, which would make every line differ.
        let mut content = document.to_string();
        if self.text.content.contains("\r\n") {
            content = content.replace("\r\n", "\n").replace('\n', "\r\n");
        }
        if self.text.content.starts_with(BYTE_ORDER_MARK) {
            content.insert_str(0, BYTE_ORDER_MARK);
        }
        Self {
            path: self.path.clone(),
            pack: self.pack.clone(),
            text: Text::new(&self.text.name, &content),
            scene: scene.clone(),
            renames: Vec::new(),
        }
    }

    /// Saves `scene`, whose paths are relative to this file, at `path`, and returns what is there now.
    pub fn save(&self, scene: &Scene, path: &FilePath) -> Result<Self> {
        let saved = self.prepare_save(scene, path)?;
        write_atomically(path, saved.text.content.as_bytes())?;
        Ok(saved)
    }

    /// What [`Self::save`] would write.
    pub fn prepare_save(&self, scene: &Scene, path: &FilePath) -> Result<Self> {
        ensure!(!Pack::is_named(path), "cannot save a scene as {}: that is the name of a pack", path.display());
        let mut saved = self.patched_to(&scene.relocated(&self.persistent_folder()?, &folder_of(path)));
        ensure!(
            saved.text.content.len() as u64 <= MAX_FILE_BYTES,
            "cannot save {} (nothing was changed): it would pass the limit of 64 MiB, and so not open again",
            path.display()
        );
        if let Err((_, diagnostic)) = check_limits(&saved.text.content) {
            bail!("cannot save {} (nothing was changed), since it would not open again: {diagnostic}", path.display());
        }
        saved.text.name = path.display().to_string();
        saved.path = Some(std::path::absolute(path)?);
        saved.pack = None;
        Ok(saved)
    }
}

fn folder_of(file: &FilePath) -> PathBuf {
    // If the path is a link, this is the folder of the file that it names.
    let file = dunce::canonicalize(file).or_else(|_| std::path::absolute(file));
    let folder = file.ok().and_then(|file| Some(file.parent()?.to_owned())).unwrap_or_default();
    dunce::canonicalize(&folder).unwrap_or(folder)
}
