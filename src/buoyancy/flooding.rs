//! Flooding: the air in a boat's hollow part, and how fast water pours in over its rim.

use glam::DVec3;

use super::PartSettings;
use crate::geometry::{Pose, pose_from};
use crate::water::{Exclusion, Mode, Query, Water};

/// A part fills in this many steps. Its hull is rebuilt at each, and not in every tick.
const FILLING_STEPS: f64 = 32.0;
/// The flow over each metre of a rim, in m³/s, where the water stands 1 m above it. It is that of a broad-crested weir.
const WEIR_COEFFICIENT: f64 = 1.7;
/// A part that is lifted out and tipped empties in this time.
const POURING_SECONDS: f64 = 2.0;

/// The air that is left in `part` when the share `filled` of it is flooded, in its prop's axes.
pub fn air_in(part: &PartSettings, filled: f64) -> Option<Exclusion> {
    let water = part.size.y * (filled * FILLING_STEPS).floor() / FILLING_STEPS;
    let pose = pose_from(part.position, part.rotation) * Pose::from_translation(DVec3::Y * water / 2.0);
    (part.hollow && filled < 1.0).then(|| Exclusion { pose, half_extents: (part.size - DVec3::Y * water) / 2.0 })
}

/// The share of a hollow `part` that fills each second, on a prop at `pose`. It is negative as it is poured out.
pub fn filling_rate(part: &PartSettings, pose: &Pose, water: &Water) -> f64 {
    let pose = pose * pose_from(part.position, part.rotation);
    let half = part.size / 2.0;
    let query = Query { through_hulls: true, ..Mode::HeightOnly.into() };
    let inflow_at = |(x, z): (f64, f64)| {
        let point = pose * (half * DVec3::new(x, 1.0, z));
        let sample = water.sample_without_depth(point, query);
        // A corner stands for a quarter of two sides, and a middle for half of one.
        let length = (z.abs() * half.x + x.abs() * half.z) / (x.abs() + z.abs());
        if sample.inside { WEIR_COEFFICIENT * length * libm::pow(sample.height - point.y, 1.5) } else { 0.0 }
    };
    let rim = [(-1.0, -1.0), (0.0, -1.0), (1.0, -1.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0), (-1.0, 1.0), (-1.0, 0.0)];
    let inflow: f64 = rim.into_iter().map(inflow_at).sum();
    let is_tipped = (pose.rotation * DVec3::Y).y < 0.5;
    if inflow == 0.0 && is_tipped { -1.0 / POURING_SECONDS } else { inflow / part.size.element_product() }
}
