//! Reads users' files: glTF models and rigs, height maps and sounds. It also strips the byte-order mark from text.

mod byte_order_mark;
mod gltf_file;
mod height_map;
pub mod source;
mod waveform;

pub use byte_order_mark::{BYTE_ORDER_MARK, without_byte_order_mark};
pub use gltf_file::{files_of_gltf, has_skin, load_model, load_rig};
pub use height_map::load_height_map;
pub use waveform::Waveform;
