//! The jointed figure that stands for the character and for ghosts.

mod animation;
mod body;
mod stance;
mod swim_stances;

pub use animation::Animation;
pub use body::add_figure;
