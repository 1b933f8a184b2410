//! Reads glTF and GLB files as static models or as rigs.

mod clip;
mod file;
mod json;
mod material;
mod model;
mod rig;
mod sanitize;
mod sanitize_materials;

pub use file::{files_of_gltf, has_skin};
pub use model::load_model;
pub use rig::load_rig;
