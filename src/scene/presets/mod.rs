//! Tunings apart from any level.

pub mod json_tuning;
pub mod preset;
pub mod tuning;
