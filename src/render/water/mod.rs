//! Draws water: the surfaces of bodies, fluid volumes, and the view from under them.

mod foam;
mod gpu_patch;
mod immersion;
mod mesh;
mod patch;
mod pocket;
mod surfaces;
#[cfg(test)]
mod tests;
mod tile;
mod triangulate;
mod uniforms;
mod volumes;
mod wall;
mod wave_uniforms;
mod wind_sea;

pub use foam::falls_near;
pub use immersion::{EyeImmersion, daylight};
pub use surfaces::{SurfacePass, Surfaces, same_bodies};
pub use uniforms::fluid_uniform;
pub use volumes::draw_volumes;
pub use wind_sea::WindSea;
