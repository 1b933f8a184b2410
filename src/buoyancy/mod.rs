//! What water does to props: submerged volume, lift and drag.

mod cut;
mod energy;
mod facets;
mod floater;
mod hollow;
mod hull;
mod immersion;
mod lane_hull;
mod open;
mod palette;
mod part;
mod pass;
mod piece;
mod precision;
mod settings;
#[cfg(test)]
mod tests;

pub use floater::{Around, Drive, ExternalForce, Floater, Outcome, Pressure, Submersion};
pub use hollow::{air_in, filling_rate};
pub use hull::Hull;
pub use palette::{Material, PropKind};
pub use pass::Pass;
pub use precision::double::forces::{SpatialVector, Tick};
pub use settings::{PartSettings, PropSettings};
