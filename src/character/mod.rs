//! The character: a sensor, one file for each state and move, and the choice among the states.
//!
//! A step is a function of the settings, the surroundings, the character and the input. It knows
//! no engine, so ghosts and feel measures run exactly what is played.

mod body;
mod choice;
mod collision;
mod input;
mod moves;
mod posture;
mod riding;
mod sensor;
mod settings;
mod states;
mod step;
mod surroundings;
mod tick;

pub use body::Character;
pub use choice::why_not;
pub use input::Input;
pub use moves::{breath, dash, stamina};
pub use sensor::{Reading, is_waterfall};
pub use settings::{
    BodyFacing, CharacterSettings, DiveBy, Memory, RespawnPoint, State, Steering, SwimSettings, Thrust, WhenEmpty,
};
pub use states::swim::SWIM_CONSTANTS;
pub use step::{Happening, Outcome};
pub use surroundings::{Load, Obstacle, Squeeze, Stop, Surroundings};
pub use tick::{at_rest, reconsider, spawn, step};
