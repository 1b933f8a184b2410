//! The `World` trait: the read-only view of the simulation that a Luau script gets.

use serde::Serialize;

use super::helix::SensedCharacter;
use crate::character::Input;
use crate::scene::Scene;
use crate::water::Water;

/// The state after the tick that has just ended. The `sim` module implements it.
pub trait World {
    /// The tick's number, the time in seconds, and the tick's length in seconds.
    fn clock(&self) -> (u64, f64, f64);
    fn scene(&self) -> &Scene;
    fn water(&self) -> &Water;
    fn input(&self) -> &Input;
    /// What the player or the timeline holds, before any script has driven the character.
    fn player_input(&self) -> Input;
    /// The player's character and its water sensor's reading, if the scene has a character.
    fn sensed(&self) -> Option<&SensedCharacter<'_>>;
    /// The `traced_` methods give the same fields as the trace, the per-tick output of a run.
    fn traced_character(&self) -> Option<impl Serialize>;
    fn traced_prop(&self, id: &str) -> Option<impl Serialize>;
    fn traced_swimmer(&self, id: &str) -> Option<impl Serialize>;
    fn traced_events(&self) -> impl Serialize;
}
