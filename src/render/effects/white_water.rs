//! Emits the spray and bubbles of breaking waves and of waterfalls.

use glam::DVec3;

use super::particles::{Particle, ParticleKind, Particles, RANGE, random_in_cube};
use crate::geometry::{at_height, horizontal};
use crate::render::water::falls_near;
use crate::water::{Fall, Mode, Water};

/// This many places around the eye are sampled each second for breaking waves.
const SAMPLES_PER_SECOND: f64 = 2400.0;

pub fn emit_white_water(particles: &mut Particles, water: &Water, eye: DVec3, seconds: f64) {
    if particles.is_half_full() {
        return;
    }
    for fall in falls_near(water, eye, 3.0 * RANGE).filter(|fall| fall.foot.center.distance(eye) < 3.0 * RANGE) {
        emit_waterfall(particles, fall, seconds);
    }
    let around = water.registry.bodies_in(horizontal(eye) - RANGE, horizontal(eye) + RANGE);
    for body in around.filter(|body| body.settings.shoals()) {
        for _ in 0..(SAMPLES_PER_SECOND * seconds) as usize {
            // The samples crowd toward the eye, where single drops show.
            let offset = particles.random_in_cube();
            emit_breaking_wave(
                particles,
                water,
                (eye + offset * offset.length() * 0.7 * RANGE).with_y(body.settings.level),
            );
        }
    }
}

fn emit_breaking_wave(particles: &mut Particles, water: &Water, near: DVec3) {
    let sample = water.sample(near + DVec3::Y * 3.0, Mode::Default);
    let top = near.with_y(sample.height);
    let size = sample.depth.min(3.0);
    let vigour = sample.breaking * sample.breaking * size;
    particles.emit(2.0 * vigour, |random| {
        let velocity =
            sample.velocity + random_in_cube(random) * 0.9 + DVec3::Y * (0.7 + 1.6 * random.f64()) * size.sqrt();
        Particle::new(
            ParticleKind::Spray,
            top + random_in_cube(random) * 0.2,
            velocity,
            0.012 + 0.035 * random.f64().powi(2),
            0.55,
        )
    });
    particles.emit(0.5 * vigour, |random| {
        let velocity = sample.velocity + random_in_cube(random) * 0.4 + DVec3::Y * 1.6;
        Particle::new(ParticleKind::Spray, top, velocity, (0.1 + 0.12 * random.f64()) * size, 0.5).faded(0.4)
    });
    // This is the cloud by which a diver sees the wave pass.
    particles.emit(1.3 * vigour, |random| {
        let position = top + random_in_cube(random) * 0.3 - DVec3::Y * 0.3 * size;
        let velocity = 0.4 * sample.velocity - DVec3::Y * 0.5;
        Particle::new(ParticleKind::Cloud, position, velocity, (0.2 + 0.2 * random.f64()) * size, 1.2).faded(0.35)
    });
    particles.emit(1.5 * vigour, |random| {
        let position = top + random_in_cube(random) * 0.3 - DVec3::Y * 0.4 * size;
        Particle::new(
            ParticleKind::Bubble,
            position,
            0.5 * sample.velocity - DVec3::Y,
            0.008 + 0.03 * random.f64().powi(2),
            1.5,
        )
    });
}

fn emit_waterfall(particles: &mut Particles, fall: &Fall, seconds: f64) {
    let foot = &fall.foot;
    let lip = &fall.lip;
    let size = fall.height().min(25.0).sqrt();
    let onward = at_height(foot.tangent, 0.0);
    let count = seconds * size * foot.half_width.min(10.0);
    let across = |random: &mut fastrand::Rng| 1.7 * random.f64() - 0.85;
    particles.emit(45.0 * count, |random| {
        let velocity =
            (onward * 0.8 * random.f64() + random_in_cube(random) * 0.4 + DVec3::Y * (0.6 + 1.2 * random.f64())) * size;
        Particle::new(
            ParticleKind::Spray,
            foot.bank(across(random)),
            velocity,
            0.015 + 0.04 * random.f64().powi(2),
            0.3 * size,
        )
    });
    particles.emit(5.0 * count, |random| {
        let velocity = (onward * 0.4 + random_in_cube(random) * 0.2 + DVec3::Y * 0.3) * size;
        let position = foot.bank(across(random)) + onward * 0.4;
        Particle::new(ParticleKind::Mist, position, velocity, (0.25 + 0.3 * random.f64()) * size, 1.8).faded(0.3)
    });
    // Drops that leave the lip fall clear of the sheet.
    particles.emit(12.0 * count, |random| {
        let velocity = onward * (0.3 + 0.5 * random.f64()) * lip.speed.abs().max(2.0);
        Particle::new(ParticleKind::Spray, lip.bank(across(random)), velocity, 0.02 + 0.04 * random.f64(), 0.5 * size)
    });
    particles.emit(16.0 * count, |random| {
        let position = foot.bank(across(random)) + onward * (0.5 + size * random.f64()) - DVec3::Y * 0.8;
        let velocity = (random_in_cube(random) - DVec3::Y * 2.0) * size;
        Particle::new(ParticleKind::Bubble, position, velocity, 0.01 + 0.035 * random.f64().powi(2), 2.5)
    });
}
