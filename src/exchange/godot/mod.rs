//! A Godot 4 project that plays the scene.

mod addon;
mod level;
mod text;
mod tuning;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

pub use self::tuning::resource as tuning_resource;
use crate::scene::{Scene, make_folder, write_atomically};
use crate::sim::Environment;

pub const PROJECT_FILE: &str = "project.godot";
const MAIN_SCENE: &str = "swimlab/main.tscn";
const TUNING: &str = "swimlab/tuning.tres";

/// Writes `addons/swimlab` and `swimlab` in `folder`, and makes that a project if it is none yet. Returns a warning for
/// each kind of thing that is left out.
pub fn write_project(scene: &Scene, world: &Environment, folder: &Path) -> Result<Vec<String>> {
    let character = scene.character.as_ref().context("the scene has no character to export")?;
    let write = |name: &str, text: &str| {
        let path = folder.join(name);
        path.parent().map(make_folder).transpose()?;
        write_atomically(&path, text.as_bytes())
    };
    let scripts = addon::files();
    scripts.iter().try_for_each(|(name, text)| write(name, text))?;
    write(TUNING, &tuning::resource(scene))?;
    write(MAIN_SCENE, &level::main_scene(scene, character, world))?;
    // These two are Godot's once it has them.
    let own = [
        (PROJECT_FILE, project_settings(scene)),
        (".godot/global_script_class_cache.cfg", addon::class_list(&scripts)),
    ];
    own.iter().filter(|(name, _)| !folder.join(name).exists()).try_for_each(|(name, text)| write(name, text))?;
    Ok(level::left_out(scene))
}

/// The file that the live link keeps up to date, in a project that has been exported.
pub fn tuning_file(folder: &Path) -> Result<PathBuf> {
    ensure!(folder.join(TUNING).is_file(), "{} has no {TUNING}; export the Godot project first", folder.display());
    Ok(folder.join(TUNING))
}

fn project_settings(scene: &Scene) -> String {
    let name = text::string(if scene.name.is_empty() { "swimlab" } else { &scene.name });
    format!(
        "config_version=5

[application]

config/name={name}
run/main_scene=\"res://{MAIN_SCENE}\"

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
