//! `StillWater`: a body of water's level, bottom and current at one place, before waves are added. `Blend` is its
//! weight where it fades into another body.

use glam::{DVec2, DVec3};

use crate::geometry::smoothstep;

#[derive(Clone, Copy, Debug)]
pub struct StillWater {
    pub level: f64,
    pub bottom: f64,
    /// The still surface's gradient along X and Z.
    pub slope: DVec2,
    pub flow: DVec3,
    pub blend: Blend,
    /// The factor on a river's waves near its mouth and its joints. It is 1 in other bodies.
    pub wave_scale: f64,
    /// Whether a river has merged into another here, and gives way to it.
    pub has_merged: bool,
}

/// A body's share of the surface, where it eases into a body of lower priority.
#[derive(Clone, Copy, Debug)]
pub struct Blend {
    pub weight: f64,
    /// The weight's gradient along X and Z.
    pub gradient: DVec2,
}

impl Blend {
    pub const WHOLE: Self = Self { weight: 1.0, gradient: DVec2::ZERO };

    /// The blend at `distance` from an edge, which grows along `inward`.
    pub fn from_edge(distance: f64, inward: DVec2, band: f64) -> Self {
        if distance >= band || band == 0.0 {
            return Self::WHOLE;
        }
        let t = distance / band;
        Self { weight: smoothstep(t), gradient: inward * (6.0 * t * (1.0 - t) / band) }
    }

    /// Scales the blend by `fade`: it is unchanged where `fade` has full weight, and absent where that weight is 0.
    pub fn faded_by(self, fade: Self) -> Self {
        let lower = 1.0 - self.weight;
        Self { weight: 1.0 - lower * fade.weight, gradient: self.gradient * fade.weight - fade.gradient * lower }
    }
}
