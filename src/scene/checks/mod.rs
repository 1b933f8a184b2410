//! What a scene is refused for, and warned of.

mod character_warnings;
pub mod size_limits;
mod timeline_fit;
pub mod validate;
mod warnings;
