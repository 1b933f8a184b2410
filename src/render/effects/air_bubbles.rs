//! The small bubbles that stream up from an air bubble, and those that it bursts into when it is used.

use glam::DVec3;

use super::particles::{Particle, ParticleKind, Particles, RANGE, random_in_cube};
use crate::render::Frame;
use crate::render::triggers::bubble_radius;
use crate::scene::Appearance;
use crate::sim::EventKind;

const TRICKLE_PER_SECOND: f64 = 7.0;
const BURST: f64 = 70.0;

pub fn emit_air_bubbles(frame: &Frame, particles: &mut Particles, seconds: f64) {
    for trigger in frame.triggers.iter().filter(|trigger| trigger.settings.appearance == Appearance::Bubble) {
        let center = trigger.pose.translation;
        let radius = bubble_radius(trigger);
        let has_burst = frame
            .events
            .iter()
            .any(|event| matches!(&event.kind, EventKind::Trigger { trigger: id, entered: true } if *id == trigger.id));
        let is_trickling =
            trigger.is_ready() && center.distance(frame.camera.position) < RANGE && !particles.is_half_full();
        let (count, speed) = if has_burst { (BURST, 2.5) } else { (TRICKLE_PER_SECOND * seconds, 0.1) };
        if has_burst || is_trickling {
            particles.emit(count, |random| {
                let outward = (random_in_cube(random) + DVec3::Y * f64::from(!has_burst) * 2.0).normalize_or(DVec3::Y);
                Particle::new(
                    ParticleKind::Bubble,
                    center + outward * radius,
                    outward * speed,
                    0.015 + 0.035 * random.f64(),
                    3.0,
                )
            });
        }
    }
}
