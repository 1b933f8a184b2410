//! The sum of a body's waves, and its inverse.

mod averaged;
pub(super) mod footprint;
mod gerstner;
mod sea;
mod spectrum;

pub use averaged::{FrozenWaves, MeanWave, MeanWaveLanes, Place, Probe, ProbeLanes, average};
pub use sea::Sea;
pub use spectrum::Spectrum;

pub use crate::kernel::waves::swell::{Swell, swell_at};
pub use crate::kernel::waves::wave::{Wave, limit_steepness, orbital_velocity, total_steepness};
