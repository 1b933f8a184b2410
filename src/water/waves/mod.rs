//! A body's Gerstner waves: building them from settings or a spectrum, fading between edits, and averaging them.

mod averaged;
pub(super) mod footprint;
mod gerstner;
mod packed;
mod sea;
mod spectrum;

pub use averaged::{FrozenWaves, MeanWave, MeanWaveLanes, Place, Probe, ProbeLanes, average};
pub use packed::{WavePack, orbital_velocity, pack, swell_at};
pub use sea::Sea;
pub use spectrum::Spectrum;

pub use crate::kernel::waves::swell::Swell;
pub use crate::kernel::waves::wave::{Wave, limit_steepness, total_steepness};
