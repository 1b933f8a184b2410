//! Waves that feel the floor: a chart of the depths, and what becomes of each swell that crosses it.

mod breaking;
mod chart;
mod field;
mod march;
mod recipe;
mod refraction;
mod sources;

pub use self::breaking::{SURF_CONSTANTS, Shoaled};
pub use self::refraction::MOST_GAIN;
pub use field::{Surf, SurfPoint};
pub use recipe::{MOST_FELT, Recipe};
