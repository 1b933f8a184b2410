//! Keeps the lying collider from shaking.
//!
//! The axis that the body should have depends on what its rays meet, and turning moves those rays. At an edge, that can
//! turn it to and fro in every tick. So each reversal slows the turn, which then recovers while it keeps its direction.

use glam::DVec3;

use crate::property::tunables;

/// This many reversals are forgotten each second, so a shake that is faster than 3 Hz dies away.
const RECOVERY_RATE: f64 = 6.0;
/// No more reversals than this are counted, so that the turn recovers within a second.
const MAX_REVERSALS: f64 = 5.0;

tunables! {
    /// Slows the collider's turn while that keeps reversing.
    pub struct TurnDamper {
        /// The way that the head end of the collider last turned.
        last_turn: DVec3 = DVec3::ZERO => range(-2.0, 2.0);
        /// How many times the turn has lately reversed. Each after the first slows it by a factor of e.
        reversals: f64 = 0.0 => range(0.0, 100.0);
    }
}

impl TurnDamper {
    /// Returns the share of its full speed at which `axis` may turn toward `wanted`.
    pub fn update(&mut self, axis: DVec3, wanted: DVec3, dt: f64) -> f64 {
        let turn = wanted - axis * axis.dot(wanted);
        self.reversals = (self.reversals - RECOVERY_RATE * dt).max(0.0);
        if turn.length_squared() > 1e-8 {
            if turn.dot(self.last_turn) < 0.0 {
                self.reversals = (self.reversals + 1.0).min(MAX_REVERSALS);
            }
            self.last_turn = turn;
        }
        libm::exp(1.0 - self.reversals).min(1.0)
    }
}
