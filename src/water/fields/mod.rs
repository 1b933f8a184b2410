//! What water takes from the ground.

mod depth;
mod shore;

pub use depth::{Depths, SHORE_CELL};
