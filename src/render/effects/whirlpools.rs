//! Shows a vortex: spiral arms of foam where it reaches the surface, and a funnel of bubbles down its axis.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};

use super::particles::{Particle, ParticleKind, Particles, RANGE, stream_velocity};
use super::wakes::Wakes;
use crate::geometry::{at_height, horizontal};
use crate::render::Frame;
use crate::water::{Member, Mode, StreamType, Volume};

const ARMS: u32 = 3;
const PATCHES_IN_AN_ARM: u32 = 56;
/// An arm winds this many times round the axis on its way out.
const WINDINGS: f64 = 1.1;
/// No more whirlpools than this are shown at once.
const MAX_SHOWN: usize = 4;

pub fn show_whirlpools(frame: &Frame, particles: &mut Particles, wakes: &mut Wakes, seconds: f64) {
    let registry = &frame.water.registry;
    let eye = horizontal(frame.camera.position);
    let mut shown = 0;
    for member in registry.members_in(eye - 2.0 * RANGE, eye + 2.0 * RANGE) {
        let Member::Volume(index) = member else { continue };
        let volume = &registry.volumes[index];
        if volume.settings.stream_type == StreamType::Vortex
            && volume.settings.stream_strength != 0.0
            && shown < MAX_SHOWN
        {
            shown += 1;
            add_foam_arms(volume, frame, wakes);
            emit_funnel(volume, frame, particles, seconds);
        }
    }
}

fn radius_of(volume: &Volume) -> f64 {
    horizontal(volume.half_extents).min_element()
}

/// The speed at which the water is shown to go round, which is negative for a clockwise vortex.
fn speed_of(volume: &Volume) -> f64 {
    stream_velocity(DVec3::X * volume.settings.stream_strength).x
}

fn add_foam_arms(volume: &Volume, frame: &Frame, wakes: &mut Wakes) {
    let center = volume.pose.translation;
    let surface = frame.water.sample_without_depth(center, Mode::StillWater);
    let reaches_surface =
        |place: DVec2| volume.crossing(place).is_some_and(|it| it.span.contains(surface.height - 0.3));
    if surface.water.is_none() || !reaches_surface(horizontal(center)) {
        return;
    }
    let radius = radius_of(volume);
    let speed = speed_of(volume);
    let vigour = (speed.abs() / 1.5).min(1.0);
    let turned = frame.water.elapsed * speed / (0.45 * radius);
    for arm in 0..ARMS {
        for patch in 0..PATCHES_IN_AN_ARM {
            let out = ((f64::from(patch) + 1.0) / f64::from(PATCHES_IN_AN_ARM)).powf(0.7);
            // The outer end of an arm trails behind. Anticlockwise from above is from +Z toward +X.
            let angle = turned + TAU * (f64::from(arm) / f64::from(ARMS) - WINDINGS * out * speed.signum());
            let place = horizontal(center) + DVec2::new(angle.sin(), angle.cos()) * (out * radius);
            let width = radius * (0.03 + 0.06 * out);
            wakes.add_foam(place, width, 0.42 * vigour * (1.0 - out * out * out));
        }
    }
}

fn emit_funnel(volume: &Volume, frame: &Frame, particles: &mut Particles, seconds: f64) {
    if particles.is_half_full() {
        return;
    }
    let radius = radius_of(volume);
    let speed = speed_of(volume);
    let half_height = volume.half_extents.y;
    particles.emit(260.0 * (speed.abs() / 1.5).min(1.0) * seconds, |random| {
        let height = random.f64().sqrt();
        let around = DVec2::from_angle(TAU * random.f64());
        let own = at_height(around * radius * (0.04 + 0.4 * height.powi(3)), half_height * (2.0 * height - 1.0));
        let position = volume.pose * own;
        let is_wet = frame.water.sample_without_depth(position, Mode::StillWater).inside;
        let lifetime = if is_wet { 1.1 } else { 0.0 };
        let velocity = stream_velocity(volume.stream_force(position));
        if random.f64() < 0.3 {
            Particle::new(ParticleKind::Cloud, position, velocity, 0.25 + 0.2 * random.f64(), lifetime).faded(0.25)
        } else {
            Particle::new(ParticleKind::Streak, position, velocity, 0.03, lifetime)
        }
    });
}
