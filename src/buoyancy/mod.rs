//! Buoyancy physics for props, the level's floating rigid bodies: submerged volume, lift, drag and flooding.

mod cut;
mod energy;
mod facets;
mod fast_path;
mod floater;
mod flooding;
mod hull;
mod immersion;
mod lane_hull;
mod palette;
mod part;
mod pass;
mod piece;
mod precision;
mod settings;
#[cfg(test)]
mod tests;

pub use floater::{ContactLoad, Drive, ExternalForce, Floater, NearbyWater, Outcome, Submersion};
pub use flooding::{air_in, filling_rate};
pub use hull::Hull;
pub use palette::{Material, PropKind};
pub use pass::Pass;
pub use precision::double::forces::{SpatialVector, Tick};
pub use settings::{PartSettings, PropSettings};
