//! A scene with the text that it came from, which gives messages their lines and saves their comments.

use std::path::{Path as FilePath, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use toml_edit::DocumentMut;

use super::patch;
use crate::scene::files::storage::LARGEST_FILE;
use crate::scene::{Assets, ObjectId, Pack, Scene, Text, read_text, write_atomically};

#[derive(Clone, Debug)]
pub struct SceneFile {
    /// `None` for a built-in scene, a pack, or one that was never saved.
    pub path: Option<PathBuf>,
    pub pack: Option<Arc<Pack>>,
    pub text: Text,
    /// What the text holds.
    pub scene: Scene,
    /// Each new name that an object of the text has been given, oldest first.
    renames: Vec<(ObjectId, Arc<str>)>,
}

impl SceneFile {
    pub fn parse(text: Text) -> Result<Self> {
        Self::parse_to_edit(text)?.with_timeline_checked()
    }

    pub fn open(path: &FilePath) -> Result<Self> {
        Self::open_to_edit(path)?.with_timeline_checked()
    }

    /// Takes a timeline that does not fit the scene. Editing can leave it so, and what was saved must open again.
    pub fn open_to_edit(path: &FilePath) -> Result<Self> {
        if Pack::is_named(path) {
            return Self::unpack(path).with_context(|| format!("cannot open {}", path.display()));
        }
        Ok(Self { path: Some(std::path::absolute(path)?), ..Self::parse_to_edit(Text::read(path)?)? })
    }

    fn unpack(path: &FilePath) -> Result<Self> {
        let pack = Pack::unpack(path)?;
        let name = path.file_name().unwrap_or_default().display();
        let file = Self::parse_to_edit(Text::new(name, &read_text(&pack.scene_path())?))?;
        pack.admit_all(&file.scene)?;
        Ok(Self { pack: Some(Arc::new(pack)), ..file })
    }

    fn parse_to_edit(text: Text) -> Result<Self> {
        let scene = Scene::checked(&text.root()?).map_err(|mistake| text.error(mistake))?;
        Ok(Self { path: None, pack: None, text, scene, renames: Vec::new() })
    }

    fn with_timeline_checked(self) -> Result<Self> {
        self.scene.check_timeline().map_err(|mistake| self.text.error(mistake))?;
        Ok(self)
    }

    /// Lets the object's table, with its comments, be found again under its new `name`.
    pub fn note_rename(&mut self, id: &ObjectId, name: Arc<str>) {
        let earlier =
            self.renames.iter().rfind(|(first, named)| first.collection == id.collection && *named == id.name);
        self.renames.push((earlier.map_or(id, |(first, _)| first).clone(), name));
    }

    /// The folder that the scene's paths are relative to.
    pub fn folder(&self) -> PathBuf {
        folder_of(self.path.as_deref().unwrap_or(FilePath::new("unsaved")))
    }

    pub fn assets(&self) -> Assets {
        self.pack.clone().map_or_else(|| Assets::new(self.folder()), Assets::within)
    }

    /// The folder that the scene's paths are relative to, for a copy of it that is saved.
    pub fn lasting_folder(&self) -> Result<PathBuf> {
        self.pack.as_ref().map_or_else(|| Ok(self.folder()), |pack| pack.lasting_folder())
    }

    /// This file's text, changed to hold `scene`.
    pub fn holding(&self, scene: &Scene) -> Self {
        let mut document: DocumentMut = self.text.content.parse().expect("the text was parsed before");
        let mut held = self.scene.clone();
        for (id, name) in self.renames.iter().rev() {
            // Undo may have taken it back, or the name may have gone to another object since.
            let renamed = ObjectId::new(id.collection, name.clone());
            if scene.contains(&renamed) && !scene.contains(id) && !held.contains(&renamed) {
                patch::rename(&mut document, &mut held, id, &renamed);
            }
        }
        patch::patch(&mut document, &held, scene);
        // toml_edit writes line feeds and no byte-order mark, which would make every line differ.
        let mut content = document.to_string();
        if self.text.content.contains("\r\n") {
            content = content.replace("\r\n", "\n").replace('\n', "\r\n");
        }
        if self.text.content.starts_with('\u{feff}') {
            content.insert(0, '\u{feff}');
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
        ensure!(!Pack::is_named(path), "cannot save a scene as {}: that is the name of a pack", path.display());
        let mut saved = self.holding(&scene.relocated(&self.lasting_folder()?, &folder_of(path)));
        ensure!(
            saved.text.content.len() as u64 <= LARGEST_FILE,
            "cannot save {} (nothing was changed): it would pass the limit of 64 MiB, and so not open again",
            path.display()
        );
        write_atomically(path, saved.text.content.as_bytes())?;
        saved.text.name = path.display().to_string();
        (saved.path, saved.pack) = (Some(std::path::absolute(path)?), None);
        Ok(saved)
    }
}

fn folder_of(file: &FilePath) -> PathBuf {
    // Through a link, to the file that it names.
    let file = dunce::canonicalize(file).or_else(|_| std::path::absolute(file));
    let folder = file.ok().and_then(|file| Some(file.parent()?.to_owned())).unwrap_or_default();
    dunce::canonicalize(&folder).unwrap_or(folder)
}
