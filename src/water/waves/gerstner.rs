//! Converts between a scene's settings for a Gerstner wave, such as its wavelength, and the `Wave` that is evaluated at
//! runtime.

use std::f64::consts::TAU;

use crate::geometry::heading_of;
use crate::kernel::waves::wave::Wave;
use crate::water::settings::WaveSettings;

impl Wave {
    pub fn new(settings: &WaveSettings, gravity: f64) -> Self {
        let WaveSettings { wavelength, amplitude, direction, steepness, phase } = *settings;
        Self::create(wavelength, amplitude, direction, steepness, phase, gravity)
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

    pub fn scaled(self, factor: f64) -> Self {
        Self { amplitude: self.amplitude * factor, sideways: self.sideways * factor, ..self }
    }
}
