//! The particle effects of the swimmer's special moves: a dash, a breach (a leap out of the water), and a duck dive (a
//! head-first dive from the surface).

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};

use super::particles::{Particle, ParticleKind, Particles, random_in_cube};
use crate::character::State;
use crate::render::{Figure, Splash};
use crate::sim::PLAYER_NAME;
use crate::water::{Mode, Water};

#[derive(Default)]
pub struct MoveEffects {
    was_dashing: bool,
    was_breaking_surface: bool,
    /// How much water still runs off a body in the air, from 1 to 0.
    dripping: f64,
}

impl MoveEffects {
    /// Returns the splash of a move that has just broken the surface.
    pub fn advance(
        &mut self,
        figure: &Figure,
        water: &Water,
        particles: &mut Particles,
        seconds: f64,
    ) -> Option<Splash> {
        let body = SwimmerBody::of(figure);
        let is_dashing = figure.dashing && figure.state == State::Swim;
        if is_dashing && !self.was_dashing {
            body.emit_bubble_ring(particles);
        }
        self.was_dashing = is_dashing;
        if is_dashing {
            body.emit_slipstream(particles, seconds);
            if !figure.diving {
                body.emit_bow_wave(particles, seconds);
            }
        }
        self.dripping = if figure.breaching { self.dripping * (-2.0 * seconds).exp() } else { 1.0 };
        if figure.breaching {
            body.emit_drips(particles, self.dripping * seconds);
        }

        let is_breaking = figure.breaching || figure.duck_diving;
        let has_broken = is_breaking && !self.was_breaking_surface;
        self.was_breaking_surface = is_breaking;
        if !has_broken {
            return None;
        }
        let sample = water.sample_without_depth(figure.feet, Mode::HeightOnly);
        let size = figure.height * if figure.breaching { 0.55 } else { 0.25 };
        Some(Splash {
            water: sample.water?,
            object: PLAYER_NAME.into(),
            position: figure.feet.with_y(sample.height),
            size,
        })
    }
}

struct SwimmerBody {
    middle: DVec3,
    velocity: DVec3,
    ahead: DVec3,
    height: f64,
}

impl SwimmerBody {
    fn of(figure: &Figure) -> Self {
        let is_at_surface = figure.state == State::Swim && !figure.diving;
        let middle = if is_at_surface { figure.immersion * figure.height } else { 0.55 * figure.capsule.height };
        let velocity = figure.velocity.clamp_length_max(25.0);
        let height = figure.height;
        Self { middle: figure.feet + DVec3::Y * middle, velocity, ahead: velocity.normalize_or(DVec3::Y), height }
    }

    /// A place between the head and the heels, anywhere along this frame's travel.
    fn random_point(&self, random: &mut fastrand::Rng, seconds: f64) -> DVec3 {
        let along = self.ahead * (0.4 - random.f64()) + random_in_cube(random) * 0.08;
        self.middle + along * self.height - self.velocity * (seconds * random.f64())
    }

    /// The ring of bubbles that the first kick leaves behind.
    fn emit_bubble_ring(&self, particles: &mut Particles) {
        let (across, up) = self.ahead.any_orthonormal_pair();
        particles.emit(110.0, |random| {
            let around = DVec2::from_angle(TAU * random.f64());
            let outward = (across * around.x + up * around.y + random_in_cube(random) * 0.1) * self.height;
            Particle::new(ParticleKind::Bubble, self.middle + outward * 0.15, outward, 0.012 + 0.02 * random.f64(), 1.0)
        });
    }

    fn emit_slipstream(&self, particles: &mut Particles, seconds: f64) {
        particles.emit(50.0 * self.velocity.length() * seconds, |random| {
            let velocity = random_in_cube(random) * 0.5 + self.velocity * 0.2;
            Particle::new(
                ParticleKind::Bubble,
                self.random_point(random, seconds),
                velocity,
                0.007 + 0.02 * random.f64().powi(2),
                1.4,
            )
        });
        particles.emit(160.0 * seconds, |random| {
            let position = self.random_point(random, seconds) + random_in_cube(random) * 0.25 * self.height;
            Particle::new(ParticleKind::Streak, position, self.velocity * 0.7, 0.012, 0.3)
        });
    }

    fn emit_bow_wave(&self, particles: &mut Particles, seconds: f64) {
        let aside = self.ahead.cross(DVec3::Y);
        particles.emit(70.0 * self.velocity.length() * seconds, |random| {
            let thrown =
                aside * if random.bool() { 1.0 } else { -1.0 } + DVec3::Y * 1.2 + random_in_cube(random) * 0.25;
            let velocity = self.velocity * 0.45 + thrown * (1.0 + 1.5 * random.f64());
            Particle::new(
                ParticleKind::Spray,
                self.random_point(random, seconds),
                velocity,
                0.01 + 0.03 * random.f64().powi(2),
                0.55,
            )
        });
    }

    fn emit_drips(&self, particles: &mut Particles, seconds: f64) {
        particles.emit(500.0 * seconds, |random| {
            let velocity = self.velocity * (0.45 + 0.4 * random.f64()) + random_in_cube(random) * 0.4;
            Particle::new(
                ParticleKind::Spray,
                self.random_point(random, seconds),
                velocity,
                0.01 + 0.025 * random.f64().powi(2),
                0.9,
            )
        });
    }
}
