//! The kernel's host: the sensor, the choice among states, walking, falling, climbing and collision.
//!
//! A step is a function of the settings, the surroundings, the character and the input. It knows
//! no engine, so ghosts and feel measures run exactly what is played.

pub mod autopilot;
mod body;
mod bump;
mod choice;
mod collision;
mod placement;
mod riding;
mod sensor;
mod settings;
mod states;
mod step;
mod surroundings;
mod terminal_speed;
mod tick;

pub use body::Character;
pub use bump::bump_velocity;
pub use choice::why_not;
pub use collision::{Capsule, Mover};
pub use placement::make_room;
pub use sensor::{Reading, still_normal};
pub use settings::is_move_table;
pub use step::{CharacterEvent, MoveEvent, Outcome};
pub use surroundings::{Growth, Load, Obstacle, Squeeze, Stop, Surroundings};
pub use terminal_speed::terminal_speed;
pub use tick::{at_rest, reconsider, spawn, step};

pub use crate::kernel::body::State;
pub use crate::kernel::input::{Button, Input};
pub use crate::kernel::memory::Memory;
pub use crate::kernel::moves::breath::WhenEmpty;
pub use crate::kernel::plane::SwimPlane;
pub use crate::kernel::respawn_point::RespawnPoint;
pub use crate::kernel::settings::{BodyFacing, CharacterSettings};
pub use crate::kernel::swim::plan::Steering;
