//! The authored document: its objects, the edits and commands that act on it, and its TOML file.

mod assets;
mod census;
mod command;
mod commented_array;
mod document;
mod examples;
mod file;
mod identity;
mod interchange;
mod movement;
mod object;
mod patch;
mod preset;
#[cfg(test)]
mod reference;
mod relocate;
mod script_settings;
mod settings;
mod storage;
mod text;
mod timeline;
mod toml_value;
mod tuning;
mod validate;
mod warnings;

pub use assets::Assets;
pub use command::{Command, InputChange};
pub use document::Scene;
pub use examples::{DEFAULT_EXAMPLE, example, example_names};
pub use file::SceneFile;
pub use interchange::{Units, exported_values};
pub use object::{Collection, ObjectId};
pub use preset::Preset;
pub use script_settings::{ScriptMemory, ScriptProgress, ScriptSettings};
pub use settings::{CameraSettings, ControlSettings, View, WorldSettings};
pub use storage::{make_folder, read_text, user_folder, write_atomically};
pub use text::{FORMAT, Text};
pub use timeline::Timeline;
pub use toml_value::{parse_assignment, parse_value};
pub use tuning::{Tuning, is_tuning, tuning_edits};
