//! The particle system: spray, bubbles, the streaks that show a stream, and the specks that drift under water.

use std::f64::consts::TAU;

use anyhow::Result;
use glam::{DVec2, DVec3, Vec3, Vec4};

use super::surface_contact::SurfaceContact;
use crate::geometry::{at_height, horizontal, look_vector, smoothstep};
use crate::render::gl::{Buffer, DrawState};
use crate::render::pass_context::PassContext;
use crate::render::targets::FrameTargets;
use crate::render::{Figure, Frame, Splash};
use crate::water::{Member, Mode, Sample, SplashSettings, Volume, Water};

/// Nothing further from the eye leaves a wake or shows its stream.
pub const RANGE: f64 = 30.0;
const WHITE: Vec3 = Vec3::new(0.92, 0.97, 1.0);

#[derive(Clone, Copy, PartialEq)]
pub enum ParticleKind {
    /// A drop that falls.
    Spray,
    /// A puff that hangs in the air.
    Mist,
    /// A bubble that rises, and bursts at the surface.
    Bubble,
    /// Bubbles too fine to tell apart, which hang in the water.
    Cloud,
    /// A short line that shows which way the water moves.
    Streak,
}

#[derive(Clone, Copy)]
pub struct Particle {
    kind: ParticleKind,
    position: DVec3,
    velocity: DVec3,
    radius: f64,
    /// The colour in sRGB.
    color: Vec3,
    opacity: f64,
    age: f64,
    lifetime: f64,
}

impl Particle {
    pub fn new(kind: ParticleKind, position: DVec3, velocity: DVec3, radius: f64, lifetime: f64) -> Self {
        Self { kind, position, velocity, radius, color: WHITE, opacity: 1.0, age: 0.0, lifetime }
    }

    pub fn faded(self, opacity: f64) -> Self {
        Self { opacity, ..self }
    }
}

pub struct Particles {
    all: Vec<Particle>,
    max_count: usize,
    random: fastrand::Rng,
    /// How far the water at the eye has carried the specks.
    drift: DVec3,
}

impl Default for Particles {
    fn default() -> Self {
        Self { all: Vec::new(), max_count: 0, random: fastrand::Rng::with_seed(2), drift: DVec3::ZERO }
    }
}

fn still_water(water: &Water, point: DVec3) -> Sample {
    water.sample_without_depth(point, Mode::StillWater)
}

/// A random point of the cube from -1 to 1.
pub fn random_in_cube(random: &mut fastrand::Rng) -> DVec3 {
    DVec3::new(random.f64(), random.f64(), random.f64()) * 2.0 - 1.0
}

impl Particles {
    /// Adds about `count` particles, as far as there is room.
    pub fn emit(&mut self, count: f64, mut make: impl FnMut(&mut fastrand::Rng) -> Particle) {
        let count = ((count + self.random.f64()) as usize).min(self.max_count.saturating_sub(self.all.len()));
        self.all.extend((0..count).map(|_| make(&mut self.random)));
    }

    /// Continuous effects stop at half of the budget, which leaves the other half for splashes.
    pub fn is_half_full(&self) -> bool {
        self.all.len() > self.max_count / 2
    }

    /// A random point of the cube from -1 to 1.
    pub fn random_in_cube(&mut self) -> DVec3 {
        random_in_cube(&mut self.random)
    }

    pub fn advance(&mut self, frame: &Frame, seconds: f64, max_count: usize) {
        let water = &frame.water;
        let eye = frame.camera.position;
        self.max_count = max_count;
        if seconds == 0.0 {
            return;
        }
        let at_eye = water.sample_without_depth(eye, Mode::Default);
        self.drift +=
            (at_eye.velocity + stream_velocity(at_eye.stream_force) + DVec3::new(0.02, -0.015, 0.01)) * seconds;
        self.all.retain_mut(|particle| {
            particle.age += seconds;
            particle.position += particle.velocity * seconds;
            let stays = if particle.kind == ParticleKind::Spray {
                particle.velocity += (DVec3::NEG_Y * frame.gravity - 0.6 * particle.velocity) * seconds;
                true
            } else if particle.kind == ParticleKind::Mist {
                true
            } else {
                let sample = still_water(water, particle.position);
                let rise = if particle.kind == ParticleKind::Bubble { 0.3 + 25.0 * particle.radius } else { 0.0 };
                let carried = sample.flow + stream_velocity(sample.stream_force) + DVec3::Y * rise;
                particle.velocity = particle.velocity.lerp(carried, 1.0 - (-4.0 * seconds).exp());
                sample.inside
            };
            stays && particle.age < particle.lifetime
        });
        for member in water.registry.members_in(horizontal(eye) - RANGE, horizontal(eye) + RANGE) {
            if let Member::Volume(index) = member {
                self.emit_stream_streaks(&water.registry.volumes[index], eye, seconds);
            }
        }
    }

    fn emit_stream_streaks(&mut self, volume: &Volume, eye: DVec3, seconds: f64) {
        // Only the part near the eye is seeded, so a large stream shows as well as a small one.
        let own_eye = volume.pose.inverse_transform_point(eye);
        let low = (own_eye - RANGE).max(-volume.half_extents);
        let high = (own_eye + RANGE).min(volume.half_extents);
        if volume.settings.stream_strength == 0.0 || low.cmpge(high).any() || self.is_half_full() {
            return;
        }
        self.emit(seconds * (2.0 * (high - low).element_product()).clamp(20.0, 160.0), |random| {
            let position = volume.pose * (low.midpoint(high) + random_in_cube(random) * (high - low) / 2.0);
            let is_inside =
                volume.crossing(horizontal(position)).is_some_and(|crossing| crossing.span.contains(position.y));
            let velocity = stream_velocity(volume.stream_force(position));
            Particle::new(ParticleKind::Streak, position, velocity, 0.018, if is_inside { 1.4 } else { 0.0 })
        });
    }

    pub fn emit_splash(&mut self, water: &Water, splash: &Splash, settings: &SplashSettings) {
        let size = splash.size.min(10.0);
        let sample = water.sample_without_depth(splash.position, Mode::HeightOnly);
        let is_at_top = sample.water.is_some() && (sample.height - splash.position.y).abs() < 2.0 * size + 0.5;
        let center = if is_at_top { splash.position.with_y(sample.height) } else { splash.position };
        let count = settings.count as f64 * size;
        let speed = settings.speed * size.sqrt();
        let color = DVec3::from(settings.color.0).as_vec3();
        // Each particle of the count is a drop with its droplets: a crown around a taller plume.
        self.emit(7.0 * count, |random| {
            let outward = at_height(DVec2::from_angle(TAU * random.f64()), 0.0);
            let ring = random.f64().sqrt();
            let velocity = (outward * 0.5 * ring + DVec3::Y * (1.7 - 0.8 * ring)) * speed * (0.3 + 0.7 * random.f64());
            let radius = (0.01 + 0.045 * random.f64().powi(3)) * size.sqrt();
            let lifetime = 0.25 + (0.2 * velocity.y).min(2.0);
            Particle {
                color,
                ..Particle::new(ParticleKind::Spray, center + outward * 0.5 * size * ring, velocity, radius, lifetime)
            }
        });
        self.emit(0.8 * count, |random| {
            let outward = random_in_cube(random).with_y(0.0);
            let velocity = (0.3 * outward + DVec3::Y * (0.15 + random.f64()) * (1.3 - 0.5 * outward.length())) * speed;
            let mist = Particle::new(
                ParticleKind::Spray,
                center + 0.3 * size * outward,
                velocity,
                (0.12 + 0.16 * random.f64()) * size,
                0.3 + (0.13 * velocity.y).min(2.0),
            );
            Particle { color, opacity: 0.35, ..mist }
        });
        self.emit(2.0 * count, |random| {
            let position = center + (random_in_cube(random) - DVec3::Y) * 0.35 * size;
            let velocity = (random_in_cube(random) * 0.3 - DVec3::Y * random.f64()) * speed;
            Particle {
                color,
                ..Particle::new(ParticleKind::Bubble, position, velocity, 0.008 + 0.025 * random.f64().powi(2), 3.0)
            }
        });
    }

    /// Emits the spray and bubbles of a swimmer or wader, from where it cuts the surface back to `heels`.
    pub(super) fn emit_kick_spray(&mut self, contact: &SurfaceContact, heels: DVec3, seconds: f64) {
        let effort = smoothstep((horizontal(contact.velocity).length() - 0.8) / 2.5);
        let somewhere = |random: &mut fastrand::Rng| {
            contact.position
                + heels * (1.1 - 1.5 * random.f64().powi(2))
                + random_in_cube(random).with_y(0.0) * contact.radius
        };
        self.emit(130.0 * effort * seconds, |random| {
            let velocity = contact.current + 0.3 * contact.velocity + random_in_cube(random) * 0.8 + DVec3::Y * 1.7;
            Particle::new(ParticleKind::Spray, somewhere(random), velocity, 0.008 + 0.02 * random.f64().powi(2), 0.45)
        });
        self.emit(45.0 * effort * seconds, |random| {
            let velocity = random_in_cube(random) - DVec3::Y * 1.5;
            Particle::new(
                ParticleKind::Bubble,
                somewhere(random) - DVec3::Y * 0.3,
                velocity,
                0.005 + 0.012 * random.f64(),
                1.5,
            )
        });
    }

    /// Emits a diver's bubbles: a breath now and then, and a trail that thickens with speed.
    pub fn emit_diver_bubbles(&mut self, figure: &Figure, frame: &Frame, seconds: f64) {
        let speed = figure.velocity.length().min(10.0);
        let middle = figure.feet + DVec3::Y * 0.58 * figure.capsule.height;
        let ahead = if figure.follows_collider {
            figure.capsule.axis * 1.4
        } else {
            look_vector(figure.look).lerp(DVec3::Y, 1.0 - smoothstep(speed / 1.5))
        };
        let breath = if figure.choking { 90.0 } else { 30.0 * f64::from(frame.water.elapsed.rem_euclid(3.0) < 0.4) };
        self.emit(if frame.character_model.is_fish() { 0.0 } else { breath * seconds }, |random| {
            let position = middle + ahead * 0.27 * figure.height + random_in_cube(random) * 0.05;
            Particle::new(
                ParticleKind::Bubble,
                position,
                random_in_cube(random) * 0.4,
                0.008 + 0.022 * random.f64(),
                5.0,
            )
        });
        self.emit(9.0 * speed * seconds, |random| {
            let position = middle + random_in_cube(random) * 0.25 - ahead * random.f64();
            Particle::new(
                ParticleKind::Bubble,
                position,
                random_in_cube(random) * 0.3,
                0.004 + 0.01 * random.f64(),
                2.5,
            )
        });
    }

    /// The drifting specks. They fill a cube that wraps around the eye, so each keeps its place in the water.
    fn specks(&self, water: &Water, eye: DVec3) -> impl Iterator<Item = Particle> {
        const SIDE: f64 = 10.0;
        let mut random = fastrand::Rng::with_seed(3);
        let speck = move |_| {
            let offset =
                (random_in_cube(&mut random) * SIDE + self.drift - eye).rem_euclid(DVec3::splat(SIDE)) - SIDE / 2.0;
            // A speck's age only fades it, toward the edge of the cube.
            let age = 0.5 + offset.length() / SIDE;
            Particle {
                age,
                ..Particle::new(ParticleKind::Streak, eye + offset, DVec3::ZERO, 0.003 + 0.006 * random.f64(), 1.0)
            }
        };
        (0..900).map(speck).filter(|speck| speck.age < speck.lifetime && still_water(water, speck.position).inside)
    }

    pub fn draw(&self, pass: &PassContext<'_>, water: &Water, targets: &FrameTargets) -> Result<()> {
        let view = pass.view;
        let eye = pass.view.eye();
        let at_eye = water.sample_without_depth(eye, Mode::HeightOnly);
        // The side view looks into the water from outside, wherever its eye is.
        let is_under = at_eye.inside && !view.camera.is_cutaway();
        let specks: Vec<Particle> = if is_under { self.specks(water, eye).collect() } else { Vec::new() };
        // The first list has the particles on the eye's side of the surface, and the second those seen down through it.
        let mut instances: [Vec<[Vec4; 3]>; 2] = Default::default();
        for particle in self.all.iter().copied().chain(specks).filter(|particle| particle.age < particle.lifetime) {
            let Particle { kind, position, velocity, .. } = particle;
            // The swimmer's own spray flies a little way out of the cut.
            if view.camera.cuts_away(position - DVec3::Z) {
                continue;
            }
            let life_left = 1.0 - particle.age / particle.lifetime;
            let (mut opacity, streak_seconds) = match kind {
                ParticleKind::Spray => (smoothstep(3.0 * life_left) * 0.9, 0.012),
                ParticleKind::Mist | ParticleKind::Cloud => (6.0 * life_left * life_left * (1.0 - life_left), 0.0),
                ParticleKind::Bubble => (smoothstep(3.0 * life_left) * 0.8, 0.0),
                ParticleKind::Streak => (2.4 * life_left * (1.0 - life_left), 0.09),
            };
            let is_airborne = matches!(kind, ParticleKind::Spray | ParticleKind::Mist);
            let is_beyond = !is_airborne && !is_under;
            if is_beyond && !view.camera.is_cutaway() {
                opacity *= (0.2 * (position.y - still_water(water, position).height)).exp();
            } else if is_under {
                opacity *= if is_airborne { 0.0 } else { (-position.distance(eye) / 12.0).exp() };
            }
            instances[usize::from(is_beyond)].push([
                view.local(position).extend(particle.radius as f32),
                (velocity * streak_seconds).as_vec3().extend(f32::from(kind == ParticleKind::Bubble)),
                particle.color.extend((opacity * particle.opacity) as f32),
            ]);
        }
        pass.program("particle.glsl", &[])?;
        DrawState::TRANSLUCENT.apply();
        for (instances, target) in instances.iter().zip([&targets.wet, &targets.wet_over_dry]).rev() {
            target.bind();
            pass.resources.square.draw_instances(&Buffer::new(instances));
        }
        Ok(())
    }
}

/// The velocity at which a stream of this force is shown: about what it gives the default swimmer.
pub fn stream_velocity(force: DVec3) -> DVec3 {
    (force / 2000.0).clamp_length_max(6.0)
}
