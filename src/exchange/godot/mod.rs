//! Exports a Godot 4 project that plays the scene, and updates one that was exported before.

mod addon;
mod baked;
mod format;
mod level;
mod models;
mod nodes;
mod paths;
mod roster;
mod steps;
mod tuning;
mod update;

use std::path::Path;

use anyhow::{Result, ensure};

pub use paths::PROJECT_FILE;

use self::baked::Baked;
use self::format::{SceneText, quoted, resource_text, scene_text};
use self::level::Level;
use self::paths::{MAIN_SCENE, TUNING};
use self::update::{Owner, PlainFile, Update};
use crate::scene::{Assets, Scene};

/// The oldest Godot that runs the add-on. An older one warns before it opens the project.
const MIN_VERSION: &str = "4.4";

/// The name of each thing in `scene` that its project would leave out. It fails if a model does not load.
pub fn left_out(scene: &Scene, assets: &Assets) -> Result<Vec<String>> {
    Ok(Level::of(scene, assets, &Baked::default())?.left_out)
}

/// Writes `addons/swimlab` and `swimlab` in `folder`, and makes that a project if it is none yet. Returns a warning for
/// each edit in the project that clashes with the export. Nothing is written until every model has been read.
pub fn write_project(scene: &Scene, assets: &Assets, folder: &Path) -> Result<Vec<String>> {
    let baked = Baked::of(scene, assets)?;
    let level = Level::of(scene, assets, &baked)?;
    let SceneText { text, stored, files: referenced } = scene_text(&level.root);

    let scripts = addon::files();
    let mut files = vec![
        PlainFile::text(PROJECT_FILE, project_settings(scene), Owner::Godot),
        PlainFile::text(".godot/global_script_class_cache.cfg", addon::class_list(&scripts), Owner::Godot),
    ];
    files.extend(scripts.into_iter().map(|(name, text)| PlainFile::text(&name, text, Owner::Swimlab)));
    for (name, resource) in &baked.files {
        files.push(PlainFile::text(name, resource_text(resource), Owner::Baked));
    }
    files.extend(level.models.read(assets, &referenced)?);

    let mut update = Update::of(folder);
    update.write_plain_files(&files)?;
    for (name, resource) in &stored {
        update.write_resource(name, &resource_text(resource))?;
    }
    update.write_scene(MAIN_SCENE, &text)?;
    Ok(update.warnings)
}

/// The text of the character's tuning file.
pub fn tuning_resource(scene: &Scene) -> String {
    resource_text(&tuning::resource(scene))
}

/// Refuses a `folder` that holds no exported project, since the live link only rewrites the tuning in one.
pub fn check_exported(folder: &Path) -> Result<()> {
    ensure!(folder.join(TUNING).is_file(), "{} has no {TUNING}; export the Godot project first", folder.display());
    Ok(())
}

/// Writes a [`tuning_resource`] in a project that has been exported. Returns a warning if it had been edited there.
pub fn write_tuning(folder: &Path, resource: &str) -> Result<Vec<String>> {
    check_exported(folder)?;
    let mut update = Update::of(folder);
    update.write_resource(TUNING, resource)?;
    Ok(update.warnings)
}

fn project_settings(scene: &Scene) -> String {
    let name = quoted(if scene.name.is_empty() { "swimlab" } else { &scene.name });
    format!(
        "config_version=5

[application]

config/name={name}
run/main_scene=\"res://{MAIN_SCENE}\"
config/features=PackedStringArray(\"{MIN_VERSION}\", \"GL Compatibility\")

[physics]

common/physics_ticks_per_second={:.0}
common/physics_interpolation=true
3d/physics_engine=\"Jolt Physics\"
jolt_physics_3d/simulation/penetration_slop=0.005

[rendering]

renderer/rendering_method=\"gl_compatibility\"
anti_aliasing/quality/msaa_3d=1
",
        scene.world.tick_rate
    )
}
