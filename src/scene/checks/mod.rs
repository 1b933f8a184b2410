//! Validation of a scene: the errors that refuse it, and the warnings that do not.

mod character_warnings;
pub mod size_limits;
mod timeline_fit;
pub mod validate;
mod warnings;
