//! What the water and the stroke do to the velocity.

use super::sense::Swim;
use crate::character::step::Step;

pub fn drag(swim: &mut Swim, step: &Step<'_>) {
    let kept = (1.0 - step.settings.swim.friction * swim.fluid_friction * step.around.dt).max(0.0);
    for motion in swim.motions() {
        motion.velocity *= kept;
        motion.coasting_speed = motion.velocity.length();
    }
}

/// Adds speed toward the wished velocity, up to its own.
pub fn thrust(swim: &mut Swim, step: &Step<'_>) {
    let (direction, speed) = (swim.wished_velocity.normalize_or_zero(), swim.wished_velocity.length());
    let most = step.settings.swim.acceleration * speed * step.around.dt;
    for motion in swim.motions() {
        motion.velocity += direction * (speed - motion.velocity.dot(direction)).clamp(0.0, most);
    }
}

pub fn limit(swim: &mut Swim, step: &Step<'_>) {
    let most = swim.top_speed.max(swim.wished_velocity.length());
    for motion in swim.motions().filter(|_| step.settings.swim.limit_speed) {
        motion.velocity = motion.velocity.clamp_length_max(most.max(motion.coasting_speed));
    }
}

/// From the water's frame to the world's, with the push of streams and of the fluid's lift.
pub fn carry(swim: &mut Swim) {
    let (water, pushed) = (swim.water_velocity, swim.pushed);
    swim.motions().for_each(|motion| motion.velocity = motion.velocity + water + pushed);
}
