//! Imports a model or a height map into the scene. The file is loaded in the background, and the object is added only
//! once that has worked.

use std::path::PathBuf;

use anyhow::Result;
use glam::DVec3;

use super::build::add_objects;
use crate::geometry::Shape;
use crate::import::has_skin;
use crate::property::{Diagnostic, Edit, Field, Value, rounded_vector};
use crate::scene::{Assets, Collection, FigureSettings, ObjectId, Scene};
use crate::workspace::arranging::names::free_id;
use crate::workspace::import::{Import, ImportAs};
use crate::workspace::job_result::JobResult;
use crate::workspace::jobs::{Jobs, Lane};
use crate::workspace::sketch::DECIMALS;
use crate::workspace::{Document, Selection};

pub fn start(import: Import, assets: &Assets, jobs: &mut Jobs) {
    let assets = assets.clone();
    jobs.start_cancellable(Lane::Import, move |cancelled| JobResult::Imported(load(import, &assets, cancelled)));
}

/// Leaves the file in the cache of `assets`, so that placing it is quick.
fn load(Import { path, role }: Import, assets: &Assets, cancelled: &dyn Fn() -> bool) -> Result<Import> {
    let path = std::path::absolute(path)?;
    let file = assets.name_for(&path);
    match role {
        ImportAs::Undecided(at) if !has_skin(&path) => {
            return load(Import { path, role: ImportAs::Mesh(Collection::Solids, at) }, assets, cancelled);
        }
        ImportAs::Undecided(_) => {}
        ImportAs::Figure => {
            assets.rig(&file)?;
        }
        ImportAs::Mesh(Collection::Solids, _) => {
            let model = assets.model(&file)?;
            if !cancelled() {
                model.collider(1.0);
            }
        }
        ImportAs::Mesh(..) => {
            assets.model(&file)?;
        }
        ImportAs::HeightMap => {
            assets.height_map(&file)?;
        }
    }
    Ok(Import { path, role })
}

/// Adds a file that has loaded to the scene. A model whose role is undecided joins `skinned_models` instead.
pub fn place_import(
    Import { path, role }: Import,
    document: &mut Document,
    selection: &mut Selection,
    skinned_models: &mut Vec<(PathBuf, DVec3)>,
    assets: &Assets,
) -> Result<(), Diagnostic> {
    let scene = document.scene();
    let name = assets.name_for(&path);
    let file = ("file", Value::Text(name.clone()));
    let edit = match role {
        ImportAs::Mesh(collection, at) => {
            let id = free_id(scene, collection, &path.file_stem().unwrap_or_default().to_string_lossy());
            let position = ("position", rounded_vector(at, DECIMALS).into());
            Edit::spawn(id.path(), Value::table([("shape", Shape::Mesh.to_value()), file, position]))
        }
        ImportAs::Undecided(at) => {
            skinned_models.push((path, at));
            return Ok(());
        }
        // The last model's animation clips and scale would mean nothing to this one.
        ImportAs::Figure => {
            let figure = FigureSettings { file: name, ..FigureSettings::default() };
            let edits = scene.edits_to(&Scene { figure, ..scene.clone() });
            *selection = ObjectId::only(Collection::Figure).into();
            return document.commit("changing the figure".to_owned(), edits);
        }
        ImportAs::HeightMap => Edit::set("terrain", Value::table([file])),
    };
    add_objects(document, selection, vec![edit])
}
