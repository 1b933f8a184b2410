//! Rivers: their cross-sections, the band that those make, and how they meet each other.

mod band;
mod junctions;
mod section;

pub use band::{Joints, River};
pub use junctions::joints_of_rivers;
pub use section::{Fall, Section};
