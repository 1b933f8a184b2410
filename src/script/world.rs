//! What a script can read of the run.

use serde::Serialize;

use super::helix::Sensed;
use crate::character::Input;
use crate::scene::Scene;
use crate::water::Water;

/// The tick that has just ended. The simulation, which lies above this module, supplies it.
pub trait World {
    /// The tick, the time and the tick's length.
    fn clock(&self) -> (u64, f64, f64);
    fn scene(&self) -> &Scene;
    fn water(&self) -> &Water;
    fn input(&self) -> &Input;
    fn sensed(&self) -> Option<&Sensed<'_>>;
    fn traced_character(&self) -> Option<impl Serialize>;
    fn traced_prop(&self, id: &str) -> Option<impl Serialize>;
    fn traced_events(&self) -> impl Serialize;
}
