//! Copies a scene's glTF files into the project, for Godot's own importer to read.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result};

use super::paths::{MODELS, plain_name};
use super::update::{Owner, PlainFile};
use crate::scene::{Assets, Scene, files_to_copy};

/// The folder in the project for each file that the scene names.
pub struct Models(BTreeMap<String, String>);

impl Models {
    pub fn of(scene: &Scene) -> Self {
        let mut folders = BTreeMap::new();
        // Windows and macOS take names that differ only in case to be the same.
        let mut taken = BTreeSet::new();
        for file in scene.file_names() {
            let mut name = stem(&file);
            while !taken.insert(name.to_lowercase()) {
                name.push('_');
            }
            folders.insert(file, format!("{MODELS}/{name}"));
        }
        Self(folders)
    }

    /// Where the model `file` lies in the project.
    pub fn path(&self, assets: &Assets, file: &str) -> Result<String> {
        Ok(self.copies(assets, file)?.0)
    }

    /// Reads each model whose path is among the `referenced`, with its buffers and images.
    pub fn read(&self, assets: &Assets, referenced: &[String]) -> Result<Vec<PlainFile>> {
        let mut files = Vec::new();
        for (file, folder) in &self.0 {
            if referenced.iter().any(|path| Path::new(path).starts_with(folder)) {
                for (name, source) in self.copies(assets, file)?.1 {
                    let bytes = std::fs::read(&source).with_context(|| format!("cannot read {}", source.display()))?;
                    files.push(PlainFile { name, bytes, owner: Owner::Swimlab });
                }
            }
        }
        Ok(files)
    }

    fn copies(&self, assets: &Assets, file: &str) -> Result<(String, BTreeMap<String, std::path::PathBuf>)> {
        let folder = self.0.get(file).with_context(|| format!("{file} is not one of the scene's files"))?;
        let extension = if file.to_lowercase().ends_with(".glb") { "glb" } else { "gltf" };
        files_to_copy(&assets.resolve(file), Path::new(folder), &format!("{}.{extension}", stem(file)))
            .with_context(|| format!("cannot copy {file}"))
    }
}

fn stem(file: &str) -> String {
    plain_name(Path::new(&file.replace('\\', "/")).file_stem().unwrap_or_default().to_string_lossy().trim())
}
