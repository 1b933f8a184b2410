//! Gerstner waves, and the query that undoes their sideways motion.

use std::f64::consts::TAU;

use glam::{DMat2, DVec2, DVec3};

use super::{CLOCK_PERIOD, WaveSettings};
use crate::geometry::{heading_vector, lift};

/// With `θ = wavenumber (direction · p) − frequency · t + phase`, the water at rest position `p`
/// moves by `−sideways · direction · sin θ` and by `amplitude · cos θ` upward.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wave {
    pub direction: DVec2,
    pub wavenumber: f64,
    /// Radians a second, and a whole number of turns in each period of the clock.
    pub frequency: f64,
    pub phase: f64,
    pub amplitude: f64,
    pub sideways: f64,
}

impl Wave {
    pub fn new(settings: &WaveSettings, gravity: f64) -> Self {
        let wavenumber = TAU / settings.wavelength;
        Self {
            direction: heading_vector(settings.direction),
            wavenumber,
            frequency: Self::frequency_of(wavenumber, gravity),
            phase: settings.phase.to_radians(),
            amplitude: settings.amplitude,
            sideways: settings.steepness * settings.amplitude,
        }
    }

    /// Deep-water dispersion, rounded so that nothing jumps when the clock starts over.
    pub fn frequency_of(wavenumber: f64, gravity: f64) -> f64 {
        let step = TAU / CLOCK_PERIOD;
        ((gravity * wavenumber).sqrt() / step).round() * step
    }

    pub fn angle(&self, rest: DVec2, time: f64) -> f64 {
        self.wavenumber * self.direction.dot(rest) - self.frequency * time + self.phase
    }

    pub fn scaled(self, factor: f64) -> Self {
        Self { amplitude: self.amplitude * factor, sideways: self.sideways * factor, ..self }
    }
}

/// Past 1 the surface would fold over itself.
pub fn total_steepness(waves: &[Wave]) -> f64 {
    waves.iter().map(|wave| wave.sideways * wave.wavenumber).sum()
}

pub fn limit_steepness(waves: &mut [Wave], limit: f64) {
    let total = total_steepness(waves);
    if total > limit {
        waves.iter_mut().for_each(|wave| wave.sideways *= limit / total);
    }
}

/// The waves' surface over one place.
#[derive(Clone, Copy, Debug, Default)]
pub struct Swell {
    /// Where the water that is here now lies at rest.
    pub rest: DVec2,
    pub height: f64,
    /// The height's gradient along X and Z.
    pub slope: DVec2,
}

struct Displacement {
    sideways: DVec2,
    height: f64,
    /// How the moved position changes with the rest position. Symmetric.
    stretch: DMat2,
    height_gradient: DVec2,
}

fn displacement(waves: &[Wave], rest: DVec2, time: f64) -> Displacement {
    let mut total =
        Displacement { sideways: DVec2::ZERO, height: 0.0, stretch: DMat2::IDENTITY, height_gradient: DVec2::ZERO };
    for wave in waves {
        let (sin, cos) = wave.angle(rest, time).sin_cos();
        let d = wave.direction;
        total.sideways -= d * (wave.sideways * sin);
        total.height += wave.amplitude * cos;
        total.stretch -= DMat2::from_cols(d * d.x, d * d.y) * (wave.sideways * wave.wavenumber * cos);
        total.height_gradient -= d * (wave.amplitude * wave.wavenumber * sin);
    }
    // At total steepness 1 a crest is a cusp, where the stretch has no inverse.
    total.stretch += DMat2::IDENTITY * 1e-6;
    total
}

/// Finds the water that is over `place` by Newton's method, shortening any step that does not help.
pub fn swell_at(waves: &[Wave], place: DVec2, time: f64) -> Swell {
    const CLOSE_ENOUGH: f64 = 1e-5;
    const MOST_STEPS: usize = 40;
    let mut rest = place;
    let mut moved = displacement(waves, rest, time);
    let mut miss = moved.sideways;
    let mut stride = 1.0;
    for _ in 0..MOST_STEPS {
        if miss.length_squared() < CLOSE_ENOUGH * CLOSE_ENOUGH {
            break;
        }
        let trial_rest = rest - moved.stretch.inverse() * miss * stride;
        let trial = displacement(waves, trial_rest, time);
        let trial_miss = trial_rest - place + trial.sideways;
        if trial_miss.length_squared() < miss.length_squared() {
            (rest, moved, miss, stride) = (trial_rest, trial, trial_miss, 1.0);
        } else {
            stride *= 0.25;
        }
    }
    Swell { rest, height: moved.height, slope: moved.stretch.inverse() * moved.height_gradient }
}

/// The velocity of the water `depth` below the surface point that lies at `rest` when still.
pub fn orbital_velocity(waves: &[Wave], rest: DVec2, depth: f64, time: f64) -> DVec3 {
    let velocity = |wave: &Wave| {
        let (sin, cos) = wave.angle(rest, time).sin_cos();
        let rate = wave.frequency * (-wave.wavenumber * depth).exp();
        lift(wave.direction * (wave.sideways * cos), wave.amplitude * sin) * rate
    };
    waves.iter().map(velocity).sum()
}
