//! The simulation: an ECS world (hecs), the resources beside it, and the fixed tick as one list of systems. One
//! simulation from its start is called a "run".
//!
//! A tick is a function of the state and that tick's commands. It reads no wall clock, global or
//! hash order, so a run repeats bit for bit, and a copy of a [`Sim`] is a point to rewind to.

mod commands;
mod components;
mod easing;
mod entities;
mod environment_sync;
mod moment;
mod objects;
mod readouts;
mod resources;
mod script_benchmark;
mod simulation;
mod start;
mod systems;
#[cfg(test)]
mod tests;
mod tick;
mod world;

pub use components::{CharacterModel, CharacterTick, PLAYER_NAME, Pawn, PawnPose, SoundBank, Trigger};
pub use moment::Moment;
pub use objects::{Addition, KINDS, ObjectKind, additions};
pub use readouts::{CharacterState, ColliderState, PropState, PropView, SolidState, TickState};
pub use resources::{Environment, Event, EventKind, FileRead, RunFiles};
pub use script_benchmark::benchmark_script;
pub use simulation::Sim;
pub use tick::TickStage;
pub use world::World;
