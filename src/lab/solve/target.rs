//! `Target`: a measure of feel, such as top speed, and the value that the solver should reach for it by changing
//! settings.

use crate::lab::Measure;
use crate::scene::Scene;

#[derive(Clone, Copy, Debug)]
pub struct Target {
    pub measure: Measure,
    pub value: f64,
}

impl Target {
    /// The value to aim for. It is a little over a ledge's height, since falling just short would not get onto it.
    pub(super) fn aim(&self) -> f64 {
        if self.measure == Measure::LedgeReach { self.value + 0.0015 } else { self.value }
    }

    /// How near counts as met. A time moves in steps of a tick, so it cannot be met more closely than that.
    pub(super) fn tolerance(&self, scene: &Scene) -> f64 {
        let step = if self.measure.unit() == "s" { 0.6 / scene.world.tick_rate } else { 0.0 };
        step.max(0.002 + 0.002 * self.value.abs())
    }
}
