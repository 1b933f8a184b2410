//! Surf: how waves grow, bend and break in shallow water. It is baked from a map of depths, for each of a body of
//! water's tallest waves (its swells).

mod breaking;
mod depth_map;
mod field;
mod march;
mod recipe;
mod refraction;
mod sources;

pub use breaking::{SURF_CONSTANTS, Shoaled};
pub use field::{Surf, SurfPoint};
pub use recipe::{MAX_SHOALED_WAVES, Recipe};
pub use refraction::MAX_GAIN;
