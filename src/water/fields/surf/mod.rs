//! Surf: how waves shoal, refract and break over the floor. It is baked from a depth map, one swell at a time.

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
