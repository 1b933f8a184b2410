//! The character: a sensor, one file for each state, and the choice among them.
//!
//! A step is a function of the settings, the surroundings, the character and the input. It knows
//! no engine, so ghosts and feel measures run exactly what is played.

mod body;
mod choice;
mod climb;
mod contacts;
mod fall;
mod input;
mod mantle;
mod mover;
mod sensor;
mod settings;
mod surroundings;
mod swim;
mod swim_settings;
mod walk;

pub use body::{Character, Happening, Outcome};
pub use input::Input;
pub use sensor::Reading;
pub use settings::{BodyFacing, CharacterSettings, Memory, State};
pub use surroundings::{Load, Obstacle, Surroundings};
pub use swim_settings::{Steering, SwimSettings};
