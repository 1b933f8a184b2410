//! Gates: the ring-shaped checkpoints of a timed course. Holds their settings, and the test of whether a movement
//! passes through one.

use std::sync::Arc;

use glam::DVec3;

use super::{Pose, pose_from};
use crate::property::{Rotation, tunables};

tunables! {
    pub struct GateSettings {
        /// When off, the gate is left out of the course.
        enabled: bool = true;
        /// The gate's place in the course. Gates are passed from the lowest number to the highest, and ties go by name.
        order: i64 = 0 => slider(0.0, 30.0);
        /// The centre of the ring that the middle of the character must enter. The ring is not solid.
        position: DVec3 = DVec3::ZERO => unit("m");
        /// The gate's rotation, about the world's Z first, then its X, then its Y.
        rotation: Rotation = DVec3::ZERO => unit("°");
        /// The gate's full size along each axis. The ring spans X and Y.
        size: DVec3 = DVec3::new(3.0, 3.0, 0.5) => at_least(0.001).unit("m");
    }
}

#[derive(Clone, Debug)]
pub struct Gate {
    pub id: Arc<str>,
    pub order: i64,
    pub pose: Pose,
    pub half_extents: DVec3,
}

impl Gate {
    pub fn new(id: Arc<str>, settings: &GateSettings) -> Self {
        Self {
            id,
            order: settings.order,
            pose: pose_from(settings.position, settings.rotation),
            half_extents: settings.size / 2.0,
        }
    }

    /// The fraction of the segment `from`..`to` at which it enters the ring, if it does.
    pub fn entry(&self, from: DVec3, to: DVec3) -> Option<f64> {
        // In these units the ring is a cylinder of radius 1, from -1 to 1 along Z.
        let start = self.pose.inverse_transform_point(from) / self.half_extents;
        let step = self.pose.inverse_transform_point(to) / self.half_extents - start;
        let (enters_circle, leaves_circle) = within_unit_ball(start.with_z(0.0), step.with_z(0.0))?;
        let (enters_slab, leaves_slab) = within_unit_ball(DVec3::Z * start.z, DVec3::Z * step.z)?;
        let enters = enters_circle.max(enters_slab).max(0.0);
        let leaves = leaves_circle.min(leaves_slab).min(1.0);
        if enters <= leaves { Some(enters) } else { None }
    }
}

/// The first and last `t` for which `start + t * step` is within 1 of the origin.
fn within_unit_ball(start: DVec3, step: DVec3) -> Option<(f64, f64)> {
    if step.length_squared() == 0.0 {
        return (start.length_squared() <= 1.0).then_some((f64::NEG_INFINITY, f64::INFINITY));
    }
    let nearest = -start.dot(step) / step.length_squared();
    let room = 1.0 - (start + step * nearest).length_squared();
    let half = (room / step.length_squared()).sqrt();
    (room >= 0.0).then_some((nearest - half, nearest + half))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_way_through_the_ring_enters_it_at_any_size_rotation_and_speed() {
        for size in [DVec3::new(3.0, 3.0, 0.5), DVec3::new(8.0, 0.5, 0.001), DVec3::new(0.01, 0.02, 4.0)] {
            for rotation in [DVec3::ZERO, DVec3::X * 90.0, DVec3::new(20.0, -130.0, 45.0)] {
                let settings = GateSettings { size, rotation, position: DVec3::X * 1e4, ..GateSettings::default() };
                let gate = Gate::new("gate".into(), &settings);
                let at = |x: f64, y: f64, z: f64| gate.pose * (DVec3::new(x, y, z) * gate.half_extents);
                for reach in [2.0, 1e4] {
                    let entry = |x, y| gate.entry(at(x, y, -reach), at(x, y, reach));
                    for [x, y] in [[0.0, 0.0], [0.99, 0.0], [0.7, -0.7]] {
                        assert!((entry(x, y).unwrap() - (reach - 1.0) / (2.0 * reach)).abs() < 1e-6);
                    }
                    assert_eq!([entry(0.72, 0.72), entry(-0.95, 0.95), entry(0.0, 1.01)], [None; 3]);
                }
                assert_eq!(gate.entry(at(0.5, 0.0, 0.0), at(0.5, 0.0, 0.0)), Some(0.0));
                // It is in line with the ring only once it is past it.
                assert_eq!(gate.entry(at(3.0, 0.0, -2.0), at(0.0, 0.0, 4.0)), None);
            }
        }
    }
}
