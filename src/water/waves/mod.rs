//! A body's Gerstner waves: building them from settings or a spectrum, fading between edits, and averaging them.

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
