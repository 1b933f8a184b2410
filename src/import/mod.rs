//! Reads users' files: glTF models and rigs, height maps and sounds.

mod gltf_file;
mod height_map;
mod waveform;

pub use gltf_file::{files_of_gltf, has_skin, load_model, load_rig};
pub use height_map::load_height_map;
pub use waveform::Waveform;
