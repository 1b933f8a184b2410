//! The figure that stands for the character and for ghosts: the built-in human or fish, or a rig.

mod animation;
mod arch;
mod armature;
mod body;
mod clearance;
#[cfg(test)]
mod clearance_tests;
mod distant;
mod fish;
#[cfg(test)]
mod godot_models;
mod history;
mod orientation;
mod posing;
mod rigged;
mod skins;
mod solids;
mod spine;
mod stance;
mod swim_stances;
#[cfg(test)]
mod tests;
mod tuck;

pub use animation::Animation;
pub use body::add_figure;
pub use distant::add_if_distant;
pub use history::History;
pub use posing::PosedFigure;
pub use skins::Skins;
