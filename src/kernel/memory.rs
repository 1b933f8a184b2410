//! What the character carries from tick to tick, besides its place and velocity. Each part is declared where it is used.

use super::body::BodyPose;
use super::ground_memory::GroundMemory;
use super::input::Buttons;
use super::moves::Moves;
use super::swim::plan::SwimMemory;
use crate::property::tunables;

tunables! {
    /// What the character carries from tick to tick, besides its place and velocity.
    pub struct Memory {
        /// The buttons that were held in the last tick.
        held: Buttons = Buttons::default() => flatten();
        /// How the body lies and turns.
        pose: BodyPose = BodyPose::default() => flatten();
        /// The swim's own state.
        swim: SwimMemory = SwimMemory::default() => flatten();
        /// The state of each move.
        moves: Moves = Moves::default() => flatten();
        /// The state of walking and climbing.
        ground: GroundMemory = GroundMemory::default() => flatten();
    }
}
