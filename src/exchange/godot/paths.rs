//! Where the exported files lie in a Godot project.

pub const PROJECT_FILE: &str = "project.godot";
pub const MAIN_SCENE: &str = "swimlab/main.tscn";
pub const TUNING: &str = "swimlab/tuning.tres";
/// The folder of the add-on.
pub const FOLDER: &str = "addons/swimlab";
