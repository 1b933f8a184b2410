//! Narrows the built-in figure's stroke near solids, before its hands and feet would meet them.

use glam::{FloatExt, Quat, Vec3};

use super::solids::NearbySolids;
use super::stance::{SIDES, Stance};

/// The tuck follows the room with this time constant.
const EASE_SECONDS: f32 = 0.08;
/// Each direction in the body's axes, with the distances from the chest at which the tuck is whole and begins.
/// The last two find the mouth of a tunnel before the hands do.
const FEELERS: [(Vec3, f32, f32); 7] = [
    (Vec3::X, 0.35, 0.95),
    (Vec3::NEG_X, 0.35, 0.95),
    (Vec3::Z, 0.25, 0.7),
    (Vec3::NEG_Z, 0.2, 0.5),
    (Vec3::Y, 0.5, 1.3),
    (Vec3::new(0.436, 0.9, 0.0), 1.1, 1.6),
    (Vec3::new(-0.436, 0.9, 0.0), 1.1, 1.6),
];
/// A post slips between the feelers, so each arm also feels round these points from the chest, as far as this.
const ARM_POINTS: [Vec3; 2] = [Vec3::new(0.45, 1.0, 0.0), Vec3::new(0.45, 0.3, 0.0)];
const ARM_RANGE: f32 = 0.6;

/// How little room there is, from 0 to 1, along each of the feelers.
#[derive(Clone, Copy, Default)]
pub struct Tuck([f32; 7]);

impl Tuck {
    /// Feels for room from the `chest` of a body with this `turn` and `scale`.
    pub fn feel(&mut self, solids: &NearbySolids, chest: Vec3, turn: Quat, scale: f32, seconds: f32) {
        let mut wanted = [0.0; 7];
        for (share, (direction, near, far)) in wanted.iter_mut().zip(FEELERS) {
            let wall = solids.first_between(chest, chest + turn * direction * far * scale);
            let room = wall.map_or(far, |wall| wall.point.distance(chest) / scale);
            *share = f32::inverse_lerp(far, near, room).min(1.0);
        }
        for (share, side) in wanted.iter_mut().zip(SIDES) {
            for offset in ARM_POINTS {
                let point = chest + turn * offset.with_x(side * offset.x) * scale;
                solids.planes_near(point, ARM_RANGE * scale, |plane| {
                    let is_floor_or_roof = plane.normal.dot(turn * Vec3::Z).abs() > 0.5;
                    let room = plane.normal.dot(point - plane.point) / scale;
                    if !is_floor_or_roof {
                        *share = share.max((2.0 * (1.0 - room / ARM_RANGE)).min(1.0));
                    }
                });
            }
        }
        for (share, wanted) in self.0.iter_mut().zip(wanted) {
            *share = share.lerp(wanted, 1.0 - (-seconds / EASE_SECONDS).exp());
        }
    }

    /// Draws in the hands and the feet of a `stance`, by a `weight` from 0 to 1. `prone` is how stretched out it is.
    pub fn apply(&self, stance: &mut Stance, weight: f32, prone: f32) {
        let [left, right, belly, back, ahead, ahead_left, ahead_right] = self.0.map(|share| share * weight);
        for (index, beside) in [left.max(ahead_left), right.max(ahead_right)].into_iter().enumerate() {
            let side = SIDES[index];
            let hand = &mut stance.hands[index];
            // In a narrow place the hands scull ahead. Drawn straight in, they would pass through the shoulders.
            hand.y = hand.y.lerp(0.88 + 0.12 * hand.y, beside * prone);
            hand.x = hand.x.lerp(side * (0.27 - 0.13 * prone), 0.85 * beside);
            // A hand that cannot reach ahead stays beside the head.
            let reach = (hand.y - 0.55).max(0.0);
            hand.y -= 0.6 * ahead * reach;
            hand.x += side * 0.3 * ahead * reach;
            hand.z *= 1.0 - 0.6 * if hand.z > 0.0 { belly } else { back };
            stance.ankles[index].x = stance.ankles[index].x.lerp(side * 0.08, beside);
        }
    }
}
