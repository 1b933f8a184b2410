//! Reading glTF and GLB files.

mod clip;
mod file;
mod json;
mod look;
mod materials;
mod model;
mod rig;
mod sanitize;

pub use file::{files_of_gltf, has_skin};
pub use model::load_model;
pub use rig::load_rig;
