//! The capsule against solids, terrain and props.

mod cleft;
mod contacts;
pub mod footing;
mod mover;
mod obstacles;
mod push_out;
mod slide;
mod stair;
pub mod travel;

pub use contacts::Capsule;
pub use footing::Footing;
pub use mover::{Gait, Mover, Ride};
