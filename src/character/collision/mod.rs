//! The capsule against solids, terrain and props.

mod contacts;
mod mover;

pub use contacts::{Capsule, top_below};
pub use mover::{Footing, Gait, Mover};
