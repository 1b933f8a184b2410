//! Gerstner waves.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};

use crate::geometry::{at_height, heading_of, heading_vector};
use crate::water::{CLOCK_PERIOD, WaveSettings};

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

    /// The settings that give this wave, kept within what a scene allows.
    pub fn settings(&self) -> WaveSettings {
        WaveSettings {
            wavelength: (TAU / self.wavenumber).clamp(0.01, 100_000.0),
            amplitude: self.amplitude.min(1000.0),
            direction: heading_of(self.direction),
            steepness: if self.amplitude > 0.0 { (self.sideways / self.amplitude).min(100.0) } else { 0.0 },
            phase: self.phase.to_degrees() % 360.0,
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

/// The velocity of the water `depth` below the surface point that lies at `rest` when still.
pub fn orbital_velocity(waves: &[Wave], rest: DVec2, depth: f64, time: f64) -> DVec3 {
    let velocity = |wave: &Wave| {
        let (sin, cos) = libm::sincos(wave.angle(rest, time));
        let rate = wave.frequency * libm::exp(-wave.wavenumber * depth);
        at_height(wave.direction * (wave.sideways * cos), wave.amplitude * sin) * rate
    };
    waves.iter().map(velocity).sum()
}
