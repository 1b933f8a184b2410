//! Narrows the built-in figure's stroke near solids, before its hands and feet would meet them.
//!
//! Lengths are in metres, for a figure 1.8 m tall. Directions are in the body's axes: X is to its left, Y runs up its
//! spine, and Z is ahead of its belly.

use glam::{FloatExt, Quat, Vec3, vec3};

use super::solids::NearbySolids;
use super::stance::{SIDES, Stance};

/// The tuck follows the room with this time constant.
const EASE_SECONDS: f32 = 0.08;
/// A post slips between the rays, so each arm also feels around these points from the chest, as far as this.
const ARM_POINTS: [Vec3; 2] = [vec3(0.45, 1.0, 0.0), vec3(0.45, 0.3, 0.0)];
const ARM_RANGE: f32 = 0.6;

/// How little room the body has in each direction, from 0 in the open to 1 where it must tuck in fully.
#[derive(Clone, Copy, Default)]
pub struct Tuck {
    /// Beside the left arm, and then the right.
    sides: [f32; 2],
    belly: f32,
    back: f32,
    ahead: f32,
}

impl Tuck {
    /// Feels for room from the `chest` of a body with this `turn` and `scale`.
    pub fn feel(&mut self, solids: &NearbySolids, chest: Vec3, turn: Quat, scale: f32, seconds: f32) {
        // The tuck along a ray is whole with a solid at the distance `near`, and begins with one at `far`.
        let ray = |direction: Vec3, near: f32, far: f32| {
            let wall = solids.first_between(chest, chest + turn * direction * far * scale);
            let room = wall.map_or(far, |wall| wall.point.distance(chest) / scale);
            f32::inverse_lerp(far, near, room).min(1.0)
        };
        let ease = 1.0 - (-seconds / EASE_SECONDS).exp();
        for (tuck, side) in self.sides.iter_mut().zip(SIDES) {
            // The slanting ray finds the mouth of a tunnel before the hand does.
            let mut wanted = ray(Vec3::X * side, 0.35, 0.95).max(ray(vec3(0.436 * side, 0.9, 0.0), 1.1, 1.6));
            for offset in ARM_POINTS {
                let point = chest + turn * offset.with_x(side * offset.x) * scale;
                solids.planes_near(point, ARM_RANGE * scale, |plane| {
                    // What faces the belly or the back leaves the arms free to spread.
                    if plane.normal.dot(turn * Vec3::Z).abs() < 0.5 {
                        let room = plane.normal.dot(point - plane.point) / scale;
                        wanted = wanted.max((2.0 * (1.0 - room / ARM_RANGE)).min(1.0));
                    }
                });
            }
            *tuck = tuck.lerp(wanted, ease);
        }
        self.belly = self.belly.lerp(ray(Vec3::Z, 0.25, 0.7), ease);
        self.back = self.back.lerp(ray(Vec3::NEG_Z, 0.2, 0.5), ease);
        self.ahead = self.ahead.lerp(ray(Vec3::Y, 0.5, 1.3), ease);
    }

    /// Draws in the hands and the feet of a `stance`, by a `weight` from 0 to 1. `prone` is how stretched out it is.
    pub fn apply(&self, stance: &mut Stance, weight: f32, prone: f32) {
        for (index, side) in SIDES.into_iter().enumerate() {
            let beside = self.sides[index] * weight;
            let hand = &mut stance.hands[index];
            // In a narrow place the hands scull ahead. Drawn straight in, they would pass through the shoulders.
            hand.y = hand.y.lerp(0.88 + 0.12 * hand.y, beside * prone);
            hand.x = hand.x.lerp(side * (0.27 - 0.13 * prone), 0.85 * beside);
            // Halfway to that, a hand bows outward. Close to its shoulder it would make the elbow flip.
            hand.x += side * 0.6 * beside * (1.0 - beside) * prone;
            // A hand that cannot reach ahead stays beside the head.
            let overreach = (hand.y - 0.55).max(0.0) * self.ahead * weight;
            hand.y -= 0.6 * overreach;
            hand.x += side * 0.3 * overreach;
            hand.z *= 1.0 - 0.6 * weight * if hand.z > 0.0 { self.belly } else { self.back };
            stance.ankles[index].x = stance.ankles[index].x.lerp(side * 0.08, beside);
        }
    }
}
