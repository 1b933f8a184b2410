//! Rivers: their cross-sections, their shape along the course, and how they join each other.

mod band;
mod confluence;
mod joints;
mod junctions;
mod section;
mod surface;

pub use band::River;
pub use joints::Joints;
pub use junctions::joints_of_rivers;
pub use section::{Fall, Section};
pub use surface::river_still_water;
