//! Waves that feel the floor: a chart of the depths, and what becomes of each swell that crosses it.

mod breaking;
mod chart;
mod field;
mod march;
mod recipe;
mod refraction;
mod sources;

pub use breaking::{SURF_CONSTANTS, Shoaled};
pub use field::{Surf, SurfPoint};
pub use recipe::{MAX_FELT, Recipe};
pub use refraction::MAX_GAIN;
