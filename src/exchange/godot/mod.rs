//! Exports a Godot 4 project that plays the scene, and updates one that was exported before.

mod addon;
mod compare;
mod level;
mod merge;
mod paths;
mod sections;
mod text;
mod tuning;
mod update;

use std::path::Path;

use anyhow::{Context, Result, ensure};

pub use self::tuning::resource as tuning_resource;
pub use paths::PROJECT_FILE;

use self::paths::{MAIN_SCENE, TUNING};
use self::update::{Owner, PlainFile, Update};
use crate::scene::Scene;
use crate::sim::Environment;

/// The oldest Godot that runs the add-on. An older one warns before it opens the project.
const MIN_VERSION: &str = "4.4";

/// Writes `addons/swimlab` and `swimlab` in `folder`, and makes that a project if it is none yet. Returns a warning for
/// each kind of thing that is left out, and for each edit in the project that clashes with the export.
pub fn write_project(scene: &Scene, world: &Environment, folder: &Path) -> Result<Vec<String>> {
    let character = scene.character.as_ref().context("the scene has no character to export")?;
    let scripts = addon::files();
    let mut files = vec![
        PlainFile { name: PROJECT_FILE.to_owned(), text: project_settings(scene), owner: Owner::Godot },
        PlainFile {
            name: ".godot/global_script_class_cache.cfg".to_owned(),
            text: addon::class_list(&scripts),
            owner: Owner::Godot,
        },
    ];
    files.extend(scripts.into_iter().map(|(name, text)| PlainFile { name, text, owner: Owner::Swimlab }));
    let mut update = Update::of(folder);
    update.write_plain_files(&files)?;
    update.write_resource(TUNING, &tuning::resource(scene))?;
    update.write_scene(MAIN_SCENE, &level::main_scene(scene, character, world))?;
    Ok([level::left_out(scene), update.warnings].concat())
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
    let name = text::string(if scene.name.is_empty() { "swimlab" } else { &scene.name });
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

[rendering]

renderer/rendering_method=\"gl_compatibility\"
",
        scene.world.tick_rate
    )
}
