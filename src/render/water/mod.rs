//! Drawing water: the surfaces of bodies, fluid volumes, and the view from under them.

mod churn;
mod immersion;
mod mesh;
mod patch;
mod piece;
mod pocket;
mod surfaces;
mod swell;
#[cfg(test)]
mod tests;
mod tile;
mod triangulate;
mod uniforms;
mod volumes;
mod wall;
mod wind_sea;

pub use churn::falls_near;
pub use immersion::{Immersion, daylight};
pub use surfaces::{Side, Surfaces, same_bodies};
pub use volumes::draw_volumes;
pub use wind_sea::WindSea;
