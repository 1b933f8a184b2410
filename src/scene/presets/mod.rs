//! Presets and tunings: the character's and the camera's settings, apart from any level.

pub mod json_tuning;
mod named;
pub mod preset;
pub mod tuning;
