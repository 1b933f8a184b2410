//! Keeps the lying collider from shaking.
//!
//! The pose that the body should have depends on what it senses, and moving changes what it senses. At an edge, that can
//! move it to and fro in every tick. So each reversal slows the motion, which recovers while it keeps its direction.

use glam::DVec3;

use crate::property::tunables;

/// This many reversals are forgotten each second, so a shake that is faster than 3 Hz dies away.
const RECOVERY_RATE: f64 = 6.0;
/// No more reversals than this are counted, so that the motion recovers within a second.
const MAX_REVERSALS: f64 = 5.0;

tunables! {
    /// Slows a motion of the collider while that keeps reversing.
    pub struct ShakeDamper {
        /// The direction in which it last moved.
        direction: DVec3 = DVec3::ZERO => range(-2.0, 2.0);
        /// How many times it has lately reversed. Each after the first slows it by a factor of e.
        reversals: f64 = 0.0 => range(0.0, 100.0);
    }
}

impl ShakeDamper {
    /// Returns the share of its full speed at which the motion may make the `wanted` change.
    pub fn update(&mut self, wanted: DVec3, dt: f64) -> f64 {
        self.reversals = (self.reversals - RECOVERY_RATE * dt).max(0.0);
        if wanted.length_squared() > 1e-8 {
            if wanted.dot(self.direction) < 0.0 {
                self.reversals = (self.reversals + 1.0).min(MAX_REVERSALS);
            }
            self.direction = wanted.normalize();
        }
        if self.reversals > 1.0 { libm::exp(1.0 - self.reversals) } else { 1.0 }
    }
}
