//! The character controller: moves the capsule against solids, terrain and props.

mod cleft;
mod closest;
mod contacts;
pub mod ground_contact;
pub mod hold_back;
mod mover;
mod obstacles;
mod push_out;
mod slide;
mod stair;
pub mod steep_slope;
pub mod travel;

pub use contacts::Capsule;
pub use ground_contact::GroundContact;
pub use mover::{CollisionMode, Mover, Ride};
pub use obstacles::Obstacles;
