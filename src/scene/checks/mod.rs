//! What a scene is refused for, and warned of.

pub mod size_limits;
pub mod validate;
mod warnings;
