//! The scene, which is the document that the user edits: its objects, the edits and commands that act on it, and its
//! TOML file.

mod checks;
mod files;
mod migration;
mod model;
mod presets;
#[cfg(test)]
mod reference;
mod toml;

pub use files::assets::{Asset, Assets};
pub use files::examples::{DEFAULT_EXAMPLE, example, example_names};
pub use files::pack::{PACK_BESIDE_PROGRAM, PACK_EXTENSION, Pack};
pub use files::packing::{ProgramFolder, files_to_copy, pack_bytes, write_pack};
pub use files::relocate::Relocation;
pub use files::storage::{is_same_file, keep_copy, make_folder, read_bytes, read_text, user_folder, write_atomically};
pub use migration::FileKind;
pub use model::changes::{Changes, ObjectChange};
pub use model::collection::Collection;
pub use model::command::{Command, InputChange, Meter, renamed_path};
pub use model::document::Scene;
pub use model::entry::Entry as TimelineEntry;
pub use model::figure::{BuiltInModel, CLIP_ROLES, ClipRole, FigureSettings};
pub use model::group::Group;
pub use model::group_index::GroupIndex;
pub use model::labels::label_of;
pub use model::object::ObjectId;
pub use model::playtest::{CourseProgress, Plan};
pub use model::rope::RopeSettings;
pub use model::script_settings::{Parameter, ScriptMemory, ScriptProgress, ScriptSettings};
pub use model::settings::{ControlSettings, WorldSettings};
pub use model::sound::{SoundName, SoundSettings};
pub use model::steps::Steps;
pub use model::swimmer::{Behavior, SwimmerMemory, SwimmerSettings};
pub use model::timeline::Timeline;
pub use model::trigger::{Appearance, TriggerMemory, TriggerSettings, TriggerShape};
pub use model::tuning::Tuning;
pub use presets::json_tuning::{Units, exported_values};
pub use presets::preset::Preset;
pub use presets::tuning::{append_leaf_edits, is_tuning, tuning_edits};
pub use toml::file::SceneFile;
pub use toml::text::{FORMAT, Text, check_format};
pub use toml::value::{parse_assignment, parse_value};
