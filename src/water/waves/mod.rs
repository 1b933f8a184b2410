//! The sum of a body's waves, and its inverse.

mod averaged;
mod gerstner;
mod inverse;
mod sea;
mod spectrum;

pub use averaged::{FrozenWaves, MeanWave, MeanWaveLanes, Place, Probe, ProbeLanes, average};
pub use gerstner::{Wave, limit_steepness, orbital_velocity, total_steepness};
pub use inverse::{Swell, swell_at};
pub use sea::Sea;
pub use spectrum::Spectrum;
