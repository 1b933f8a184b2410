//! One Gerstner wave, and what a list of them does together.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};

use crate::kernel::math::{at_height, heading_vector};

/// The water's clock starts over after this many seconds.
pub const CLOCK_PERIOD: f64 = 3600.0;

/// One Gerstner wave. The water that rests at a place moves up by `amplitude * cos(angle)`, and along `direction` by
/// `-sideways * sin(angle)`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wave {
    pub direction: DVec2,
    pub wavenumber: f64,
    /// Radians a second, and a whole number of turns in each period of the clock.
    pub frequency: f64,
    /// The phase, in radians.
    pub phase: f64,
    pub amplitude: f64,
    pub sideways: f64,
}

impl Wave {
    /// The wave that travels along `heading`. Its `half_height` is its amplitude, and its phase is in degrees.
    pub fn create(
        wavelength: f64,
        half_height: f64,
        heading: f64,
        steepness: f64,
        phase_degrees: f64,
        gravity: f64,
    ) -> Self {
        Self {
            direction: heading_vector(heading),
            wavenumber: TAU / wavelength,
            frequency: Self::frequency_of(TAU / wavelength, gravity),
            phase: phase_degrees.to_radians(),
            amplitude: half_height,
            sideways: steepness * half_height,
        }
    }

    /// Deep-water dispersion, rounded so that nothing jumps when the clock starts over.
    pub fn frequency_of(radians_per_metre: f64, gravity: f64) -> f64 {
        let step = TAU / CLOCK_PERIOD;
        ((gravity * radians_per_metre).sqrt() / step).round() * step
    }

    /// How far through its cycle the water that lies at `rest` is, in radians.
    pub fn angle(&self, rest: DVec2, time: f64) -> f64 {
        self.wavenumber * self.direction.dot(rest) - self.frequency * time + self.phase
    }
}

/// Past a total of 1, the surface would fold over itself.
pub fn total_steepness(waves: &[Wave]) -> f64 {
    let mut total = 0.0;
    for wave in waves {
        total += wave.sideways * wave.wavenumber;
    }
    total
}

pub fn limit_steepness(waves: &mut [Wave], limit: f64) {
    let total = total_steepness(waves);
    if total > limit {
        for wave in waves {
            wave.sideways *= limit / total;
        }
    }
}

/// The velocity of the water `depth` below the surface point that lies at `rest` when still.
pub fn orbital_velocity(waves: &[Wave], rest: DVec2, depth: f64, time: f64) -> DVec3 {
    let mut total = DVec3::ZERO;
    for wave in waves {
        let (sine, cosine) = libm::sincos(wave.angle(rest, time));
        let rate = wave.frequency * libm::exp(-wave.wavenumber * depth);
        total += at_height(wave.direction * (wave.sideways * cosine), wave.amplitude * sine) * rate;
    }
    total
}
