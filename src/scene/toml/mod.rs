//! Reads a scene's TOML, and saves changes into it with its comments kept.

mod commented_array;
pub mod file;
mod patch;
pub mod text;
pub mod value;
