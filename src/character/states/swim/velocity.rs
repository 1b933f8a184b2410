//! What the water and the stroke do to the velocity.

use super::sense::Swim;
use crate::character::Thrust;
use crate::character::step::Step;

pub fn drag(swim: &mut Swim, step: &Step<'_>) {
    let (settings, dt) = (&step.settings.swim, step.around.dt);
    let friction = swim.handling.friction + if swim.has_input() { 0.0 } else { settings.braking };
    let kept = (1.0 - friction * swim.fluid_friction * dt).max(0.0);
    let carved_toward =
        swim.wished_velocity.try_normalize().filter(|_| settings.turn_friction > 0.0 && swim.has_input());
    for motion in swim.motions() {
        motion.velocity *= kept;
        motion.velocity /= 1.0 + settings.quadratic_drag * motion.velocity.length() * dt;
        if let Some(direction) = carved_toward {
            let carved = direction * motion.velocity.length();
            motion.velocity = motion.velocity.lerp(carved, (settings.turn_friction * dt).min(1.0));
        }
        motion.coasting_speed = motion.velocity.length();
    }
}

fn has_constant_thrust(swim: &Swim, step: &Step<'_>) -> bool {
    step.settings.swim.thrust == Thrust::Constant && swim.has_input()
}

/// Adds speed toward the wished velocity.
pub fn thrust(swim: &mut Swim, step: &Step<'_>) {
    let (direction, speed) = (swim.wished_velocity.normalize_or_zero(), swim.wished_velocity.length());
    let most = swim.handling.acceleration * speed * step.around.dt;
    let least = if has_constant_thrust(swim, step) { most } else { 0.0 };
    for motion in swim.motions() {
        motion.velocity += direction * (speed - motion.velocity.dot(direction)).clamp(least, most);
    }
}

pub fn limit(swim: &mut Swim, step: &Step<'_>) {
    let most = match (has_constant_thrust(swim, step), step.settings.swim.limit_speed) {
        (true, _) => swim.wished_velocity.length(),
        (false, true) => swim.top_speed.max(swim.wished_velocity.length()),
        (false, false) => return,
    };
    for motion in swim.motions() {
        motion.velocity = motion.velocity.clamp_length_max(most.max(motion.coasting_speed));
    }
}

/// From the water's frame to the world's, with the push of streams and of the fluid's lift.
pub fn carry(swim: &mut Swim) {
    let (water, pushed) = (swim.water_velocity, swim.pushed);
    swim.motions().for_each(|motion| motion.velocity = motion.velocity + water + pushed);
}
