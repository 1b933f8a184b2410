//! A scene's text: reading it, and saving changes into it with its comments kept.

mod commented_array;
pub mod file;
mod patch;
pub mod text;
pub mod value;
