//! A scene with the text that it came from, which gives messages their lines and saves their comments.

use std::path::{Path as FilePath, PathBuf};

use anyhow::Result;
use toml_edit::DocumentMut;

use super::{Assets, Scene, Text, patch, write_atomically};

#[derive(Clone, Debug)]
pub struct SceneFile {
    /// `None` for a built-in scene, or one that was never saved.
    pub path: Option<PathBuf>,
    pub text: Text,
    /// What the text holds.
    pub scene: Scene,
}

impl SceneFile {
    pub fn parse(text: Text) -> Result<Self> {
        let scene = Scene::checked(&text.root()?).map_err(|mistake| text.error(mistake))?;
        Ok(Self { path: None, text, scene })
    }

    pub fn open(path: &FilePath) -> Result<Self> {
        Ok(Self { path: Some(std::path::absolute(path)?), ..Self::parse(Text::read(path)?)? })
    }

    /// The folder that the scene's paths are relative to.
    pub fn folder(&self) -> PathBuf {
        folder_of(self.path.as_deref().unwrap_or(FilePath::new("unsaved")))
    }

    pub fn assets(&self) -> Assets {
        Assets::new(self.folder())
    }

    /// This file's text, changed to hold `scene`.
    pub fn holding(&self, scene: &Scene) -> Self {
        let mut document: DocumentMut = self.text.content.parse().expect("the text was parsed before");
        patch::patch(&mut document, &self.scene, scene);
        // toml_edit writes line feeds and no byte-order mark, which would make every line differ.
        let mut content = document.to_string();
        if self.text.content.contains("\r\n") {
            content = content.replace("\r\n", "\n").replace('\n', "\r\n");
        }
        if self.text.content.starts_with('\u{feff}') {
            content.insert(0, '\u{feff}');
        }
        Self { path: self.path.clone(), text: Text::new(&self.text.name, &content), scene: scene.clone() }
    }

    /// Saves `scene`, whose paths are relative to this file, at `path`, and returns what is there now.
    pub fn save(&self, scene: &Scene, path: &FilePath) -> Result<Self> {
        let mut saved = self.holding(&scene.relocated(&self.folder(), &folder_of(path)));
        write_atomically(path, saved.text.content.as_bytes())?;
        saved.text.name = path.display().to_string();
        saved.path = Some(std::path::absolute(path)?);
        Ok(saved)
    }
}

fn folder_of(file: &FilePath) -> PathBuf {
    let folder = std::path::absolute(file).ok().and_then(|file| Some(file.parent()?.to_owned())).unwrap_or_default();
    folder.canonicalize().unwrap_or(folder)
}
