//! One file for each thing that a swimmer can do besides swim.

pub mod breach;
pub mod breath;
pub mod dash;
pub mod duck_dive;
pub mod mantle;
pub mod stamina;
pub mod water_jump;
