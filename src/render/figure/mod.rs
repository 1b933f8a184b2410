//! The figure that stands for the character and for ghosts: the built-in one, or a rig.

mod animation;
mod body;
mod history;
mod rigged;
mod skins;
mod stance;
mod swim_stances;
#[cfg(test)]
mod tests;

pub use animation::Animation;
pub use body::add_figure;
pub use history::History;
pub use skins::Skins;
